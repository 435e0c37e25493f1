//! Whether one run is what its trial expects.

use jsonschema::json::cmp::equal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TrialTool;
use crate::{
    Message,
    chat::{Asked, ChosenCall},
    excerpt::excerpt,
    json::JsonText,
    message,
    model::TrialExpect,
};

const QUOTED_CHARS: usize = 200;
const REASONS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunVerdict {
    Right,
    WrongTool,
    NoTool,
    UnwantedTool,
    /// The right tool, and another call beside it.
    ExtraCall,
    InvalidArguments,
    OtherArguments,
    NotJson,
    /// The model was not reached, or did not get to choose. This is in no share.
    Error,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RunMark {
    pub verdict: RunVerdict,
    pub label: Message,
}

impl From<RunVerdict> for RunMark {
    fn from(verdict: RunVerdict) -> Self {
        let label = match verdict {
            RunVerdict::Right => message!("trials-mark-right"),
            RunVerdict::WrongTool => message!("trials-mark-wrong-tool"),
            RunVerdict::NoTool => message!("trials-mark-no-tool"),
            RunVerdict::UnwantedTool => message!("trials-mark-unwanted-tool"),
            RunVerdict::ExtraCall => message!("trials-mark-extra-call"),
            RunVerdict::InvalidArguments => message!("trials-mark-invalid-arguments"),
            RunVerdict::OtherArguments => message!("trials-mark-other-arguments"),
            RunVerdict::NotJson => message!("trials-mark-not-json"),
            RunVerdict::Error => message!("trials-mark-error"),
        };
        Self { verdict, label }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub verdict: RunVerdict,
    /// The tool that was chosen in place of the expected one, or of none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<TrialTool>,
}

/// With the reasons why it is not right. Without `expect` any choice is right that could be sent.
pub fn judge(expect: Option<&TrialExpect>, asked: &Asked) -> (Judged, Vec<Message>) {
    let calls = match asked {
        Asked::Chose { choice } => &choice.calls[..],
        Asked::Failed { fault } => return judged(RunVerdict::Error, vec![fault.error.message.clone()]),
    };
    let Some(expect) = expect else {
        return calls.iter().find_map(unsendable).unwrap_or_else(|| judged(RunVerdict::Right, Vec::new()));
    };
    let instead = |verdict, reason| {
        let (id, name) = (calls[0].tool.as_ref().and_then(|tool| tool.id), quote(&calls[0].name));
        (Judged { verdict, instead: Some(TrialTool { id, name }) }, vec![reason])
    };
    let Some(expected) = expect.tool.as_ref().map(|tool| &tool.name) else {
        return match calls {
            [] => judged(RunVerdict::Right, Vec::new()),
            _ => instead(RunVerdict::UnwantedTool, message!("trials-unwanted-tool", chosen = names(calls))),
        };
    };
    let is_expected = |call: &ChosenCall| call.tool.as_ref().is_some_and(|tool| tool.name == *expected);
    match (calls, calls.iter().position(is_expected)) {
        ([], _) => judged(RunVerdict::NoTool, vec![message!("trials-no-tool", expected = expected)]),
        ([call], None) if call.tool.is_none() => {
            instead(RunVerdict::WrongTool, message!("trials-made-up-tool", expected = expected, chosen = names(calls)))
        }
        (_, None) => {
            instead(RunVerdict::WrongTool, message!("trials-wrong-tool", expected = expected, chosen = names(calls)))
        }
        ([call], Some(_)) => unsendable(call).unwrap_or_else(|| {
            let reasons = expect.arguments.as_ref().map(|wanted| differences(wanted, call)).unwrap_or_default();
            judged(if reasons.is_empty() { RunVerdict::Right } else { RunVerdict::OtherArguments }, reasons)
        }),
        (_, Some(at)) => {
            let others = names(calls[..at].iter().chain(&calls[at + 1..]));
            judged(RunVerdict::ExtraCall, vec![message!("trials-extra-call", expected = expected, chosen = others)])
        }
    }
}

fn judged(verdict: RunVerdict, mut reasons: Vec<Message>) -> (Judged, Vec<Message>) {
    reasons.truncate(REASONS);
    (Judged { verdict, instead: None }, reasons)
}

fn unsendable(call: &ChosenCall) -> Option<(Judged, Vec<Message>)> {
    let mut reasons = Vec::new();
    for problem in call.problems.iter().filter(|problem| problem.is_error()) {
        let place = problem.pointer.as_ref().filter(|pointer| !pointer.is_empty());
        reasons.extend(place.map(|pointer| message!("proof-case-invalid-at", pointer = pointer)));
        reasons.push(problem.message.clone());
    }
    let verdict = match (&call.tool, call.is_readable()) {
        (None, _) => RunVerdict::WrongTool,
        (_, false) => RunVerdict::NotJson,
        _ if reasons.is_empty() => return None,
        _ => RunVerdict::InvalidArguments,
    };
    Some(judged(verdict, reasons))
}

/// Only the arguments that are named count. They compare as a case's values do, so 1 is 1.0.
fn differences(wanted: &JsonText, call: &ChosenCall) -> Vec<Message> {
    let given = call.arguments.parse_object().unwrap_or_default();
    let differ = |(name, wanted): (String, serde_json::Value)| {
        let found = given.get(&name);
        if found.is_some_and(|found| equal(found, &wanted)) {
            return None;
        }
        let wanted = quote(&wanted.to_string());
        Some(match found.map(|found| quote(&found.to_string())) {
            Some(found) => message!("trials-argument-differs", name = name, wanted = wanted, found = found),
            None => message!("trials-argument-absent", name = name, wanted = wanted),
        })
    };
    wanted.parse_object().unwrap_or_default().into_iter().filter_map(differ).collect()
}

fn names<'a>(calls: impl IntoIterator<Item = &'a ChosenCall>) -> String {
    quote(&Vec::from_iter(calls.into_iter().map(|call| call.name.as_str())).join(", "))
}

fn quote(text: &str) -> String {
    excerpt(text, QUOTED_CHARS)
}
