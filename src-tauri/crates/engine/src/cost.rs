//! What definitions cost in tokens. Each count is a command of its own, so that nothing else waits for the tokenizer.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::Mutex,
};

use serde::Serialize;
use tooldesk_core::{
    Message, Result, cost,
    model::{Language, Tool, ToolId, Toolset},
    platforms::model_view::as_seen_in,
};
use ts_rs::TS;

use crate::{Desk, Job, Source, lock};

const MOST_REMEMBERED: usize = 100_000;

/// Counts by the hash of their text. The window asks for all of a toolset's again after every change to the vault.
#[derive(Default)]
pub(crate) struct KnownCounts {
    hasher: RandomState,
    counts: Mutex<HashMap<u64, usize>>,
}

impl KnownCounts {
    fn count(&self, text: &str) -> usize {
        let counts = || lock(&self.counts);
        let hash = self.hasher.hash_one(text);
        if let Some(known) = counts().get(&hash) {
            return *known;
        }
        let count = cost::count(text);
        let mut counts = counts();
        if counts.len() >= MOST_REMEMBERED {
            counts.clear();
        }
        counts.insert(hash, count);
        count
    }
}

/// To two digits, for a count that another model's tokenizer will only come near.
pub(crate) fn rounded(tokens: usize) -> usize {
    let step = 10_usize.pow(tokens.max(1).ilog10().saturating_sub(1));
    (tokens + step / 2) / step * step
}

#[derive(Default, Serialize, TS)]
pub struct ToolsetCost {
    pub tokens: usize,
    /// The tools that the model gets, the costliest first.
    pub tools: Vec<ToolCost>,
    /// The names of the others, each with the reason.
    #[serde(skip)]
    #[ts(skip)]
    pub left_out: Vec<(String, Message)>,
}

#[derive(Serialize, TS)]
pub struct ToolCost {
    /// A file's tool has none.
    pub id: Option<ToolId>,
    pub name: String,
    pub tokens: usize,
}

impl Desk {
    /// 0 if the model does not get the tool, and `None` while its schema cannot be read.
    pub fn tool_tokens(&self, toolset: &Toolset, tool: &Tool) -> Option<usize> {
        self.definition_tokens(toolset, tool, None).ok().or_else(|| toolset.left_out(tool).map(|_| 0))
    }

    /// With no `language`, the descriptions are those that the platform's model reads.
    pub fn toolset_cost(&self, job: &Job, source: &Source, language: Option<Language>) -> Result<ToolsetCost> {
        let mut cost = ToolsetCost::default();
        for open in source.tools()? {
            job.check()?;
            match self.definition_tokens(source.toolset(), open.tool(), language) {
                Ok(tokens) => cost.tools.push(ToolCost { id: open.id, name: open.entry.tool.name, tokens }),
                Err(reason) => cost.left_out.push((open.entry.tool.name, reason)),
            }
        }
        cost.tools.sort_by_key(|tool| Reverse(tool.tokens));
        cost.tokens = cost.tools.iter().map(|tool| tool.tokens).sum();
        Ok(cost)
    }

    fn definition_tokens(
        &self,
        toolset: &Toolset,
        tool: &Tool,
        language: Option<Language>,
    ) -> std::result::Result<usize, Message> {
        Ok(self.known_counts.count(&as_seen_in(language, toolset, tool)?.counted_text()))
    }
}
