//! Which tools are taken for which.

use std::{cmp::Reverse, collections::HashMap};

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::{RunVerdict, SeenTools, TrialRecord, TrialTool};
use crate::{
    Message, message,
    model::{Language, ToolId, Trial},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Confusion {
    pub expected: Option<DescribedTool>,
    pub chosen: Option<DescribedTool>,
    pub count: usize,
    /// The judged runs of the trials that expect it.
    pub of: usize,
    pub message: Message,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DescribedTool {
    pub id: Option<ToolId>,
    pub name: String,
    /// As the model reads it now.
    pub description: String,
    /// In the other language, where that differs.
    pub other_description: Option<String>,
}

pub(super) fn expected_by(trial: &Trial) -> Option<TrialTool> {
    trial.expect.tool.as_ref().map(|tool| TrialTool { id: tool.id, name: tool.name.clone() })
}

/// The most frequent first.
pub(super) fn confusions(records: &[&TrialRecord], seen: &SeenTools, language: Language) -> Vec<Confusion> {
    let as_now = |tool: &TrialTool| seen.find(tool).map_or(tool, |(now, _)| now).clone();
    let (mut counts, mut judged) = (IndexMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for record in records {
        let expected = expected_by(&record.trial).as_ref().map(as_now);
        *judged.entry(expected.clone()).or_default() += record.score().judged;
        for run in record.runs.iter().flatten() {
            if matches!(run.verdict, RunVerdict::WrongTool | RunVerdict::NoTool | RunVerdict::UnwantedTool) {
                *counts.entry((expected.clone(), run.instead.as_ref().map(as_now))).or_default() += 1;
            }
        }
    }
    let described = |tool: TrialTool| {
        let text = seen.find(&tool).map(|(_, text)| text.clone()).unwrap_or_default();
        let other_description = (text.en != text.ru).then(|| text.get(language.other()).to_owned());
        DescribedTool { id: tool.id, name: tool.name, description: text.get(language).to_owned(), other_description }
    };
    let confusion = |((expected, chosen), count): ((Option<TrialTool>, Option<TrialTool>), usize)| {
        let of = judged[&expected];
        let message = match (expected.as_ref().map(|it| &it.name), chosen.as_ref().map(|it| &it.name)) {
            (Some(expected), Some(chosen)) => {
                message!("trials-took-for", chosen = chosen, expected = expected, times = count, count = of)
            }
            (Some(expected), None) => message!("trials-took-none", expected = expected, times = count, count = of),
            (None, chosen) => {
                message!("trials-took-unwanted", chosen = chosen.map_or("", |it| it), times = count, count = of)
            }
        };
        Confusion { expected: expected.map(described), chosen: chosen.map(described), count, of, message }
    };
    let mut all = Vec::from_iter(counts.into_iter().map(confusion));
    all.sort_by_key(|confusion| Reverse(confusion.count));
    all
}
