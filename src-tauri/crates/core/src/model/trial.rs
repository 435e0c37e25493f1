use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::{ToolEntry, ToolId};
use crate::{Problem, Result, excerpt::excerpt, json::JsonText, message};

/// A saved prompt, with what a model should choose for it. Its texts are never expanded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Trial {
    /// Its id in the vault. Files do not have it.
    pub uid: String,
    pub prompt: String,
    /// The system prompt, or empty.
    pub system: String,
    pub expect: TrialExpect,
    /// The share of right runs that is enough to pass.
    pub share: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct TrialExpect {
    /// Without one, no tool should be called.
    pub tool: Option<ExpectedTool>,
    pub arguments: Option<JsonText>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ExpectedTool {
    /// Absent in a file, and while no tool has had the name.
    pub id: Option<ToolId>,
    /// Its system name now, or the last that it had.
    pub name: String,
}

impl Default for Trial {
    fn default() -> Self {
        let (uid, prompt, system) = Default::default();
        Self { uid, prompt, system, expect: TrialExpect::default(), share: 1.0 }
    }
}

impl Trial {
    pub fn passes(&self, right: usize, judged: usize) -> bool {
        judged > 0 && right as f64 / judged as f64 >= self.share
    }

    pub fn tool_name(&self) -> Option<&str> {
        self.expect.tool.as_ref().map(|tool| tool.name.as_str())
    }

    pub fn tool_id(&self) -> Option<ToolId> {
        self.expect.tool.as_ref()?.id
    }

    /// What tells its tool from others, also after a rename: the id, or for want of one the name.
    pub fn tool_key(&self) -> Option<Result<ToolId, &str>> {
        self.tool_name().map(|name| self.tool_id().ok_or(name))
    }

    /// What a message calls it.
    pub fn label(&self) -> String {
        excerpt(&self.prompt.split_whitespace().collect::<Vec<_>>().join(" "), 60)
    }

    /// As it is kept, or else what is wrong with it, in its field.
    pub fn checked(mut self) -> Result<Self> {
        let refuse = |message, field| Err(Problem::from(message).in_field(field));
        if self.prompt.trim().is_empty() {
            return refuse(message!("trial-prompt-missing"), "prompt");
        }
        if !(self.share > 0.0 && self.share <= 1.0) {
            return refuse(message!("trial-share", share = self.share), "share");
        }
        if self.expect.tool.as_ref().is_some_and(|tool| tool.id.is_none() && tool.name.trim().is_empty()) {
            return refuse(message!("trial-tool-blank"), "expect.tool");
        }
        let arguments = self.expect.arguments.as_ref().map(JsonText::parse_object).transpose();
        let arguments = arguments.map_err(|error| error.in_field("expect.arguments"))?.filter(|it| !it.is_empty());
        if arguments.is_some() && self.expect.tool.is_none() {
            return refuse(message!("trial-arguments-without-tool"), "expect.arguments");
        }
        self.expect.arguments = arguments.map(|it| JsonText::compact(&it.into()));
        Ok(self)
    }
}

/// Gives out ids that come from the prompts, so that a file's trials have the same ones at each reading.
#[derive(Default)]
pub struct TrialUids {
    counts: HashMap<String, usize>,
}

impl TrialUids {
    pub fn next(&mut self, prompt: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let stem = hex::encode(&Sha256::digest(prompt)[..8]);
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let uid = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if !is_taken(&uid) {
                return uid;
            }
        }
    }
}

/// Each tool's index by what a file's trial may call it: its name, or else its `id`.
pub fn tools_by_label<'a>(tools: impl Iterator<Item = &'a ToolEntry> + Clone) -> HashMap<&'a str, usize> {
    let ids = tools.clone().map(ToolEntry::file_id).zip(0..);
    ids.chain(tools.map(|entry| entry.tool.name.as_str()).zip(0..)).collect()
}
