//! Saved cases: their order, what they capture, and whether a run is what its case expects.

mod captures;
mod checks;
mod expansion;
mod expect;
pub mod junit;
mod plan;
mod queue;
mod result;
mod suggest;

pub use captures::{CaseCapture, Taken, sent_as_credentials};
pub use checks::findings;
pub use expansion::first_arguments;
pub use plan::{CasePlan, CaseStep, Need};
pub use queue::{Dropped, Queue};
use serde::Serialize;
pub use suggest::PickedFor;
use ts_rs::TS;

use crate::{
    Message, Problem, ProblemKind,
    diff::DiffLine,
    excerpt::excerpt,
    grade::{Grade, Tally},
    message,
    model::{Case, Expect, Run, RunId, RunState, ToolId},
    wire::Masker,
};

const QUOTED_CHARS: usize = 200;
const REPORTED_CHARS: usize = 2000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct CaseReport {
    pub tool: String,
    pub tool_id: Option<ToolId>,
    pub uid: String,
    pub name: String,
    pub result: Grade,
    /// Why it failed or was skipped.
    pub reasons: Vec<Message>,
    /// About names that stayed text.
    pub warnings: Vec<Message>,
    pub status: Option<u16>,
    pub duration_ms: Option<f64>,
    pub unreachable: bool,
    /// The start of what the model read, if the case failed.
    pub model_text: Option<String>,
    /// The start of a failed case's reply, if it says what the model did not read.
    pub reply_text: Option<String>,
    /// What was expected is removed, and what came is added.
    pub diff: Vec<DiffLine>,
    pub captured: Vec<CapturedValue>,
    /// It is in the run only because another case needs what it captures.
    pub pulled_in: bool,
    /// The captured name for want of which it was skipped.
    pub lacks: Option<String>,
    /// Where history keeps the whole call.
    pub run: Option<RunId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CapturedValue {
    pub name: String,
    /// The start of its JSON, masked.
    pub value: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CasesReport {
    pub ok: bool,
    pub toolset: String,
    pub summary: Tally,
    pub duration_ms: f64,
    pub cases: Vec<CaseReport>,
    /// Each chosen case lacked a value before the run began.
    #[serde(skip)]
    pub had_none_to_send: bool,
}

impl CaseReport {
    pub fn skipped(tool: &str, tool_id: Option<ToolId>, index: usize, case: &Case, reason: Message) -> Self {
        Self {
            tool: tool.to_owned(),
            tool_id,
            uid: case.uid.clone(),
            name: case.shown_name(index),
            result: Grade::Skip,
            reasons: vec![reason],
            warnings: Vec::new(),
            status: None,
            duration_ms: None,
            unreachable: false,
            model_text: None,
            reply_text: None,
            diff: Vec::new(),
            captured: Vec::new(),
            pulled_in: false,
            lacks: None,
            run: None,
        }
    }

    /// Takes in why the case's request could not be made.
    pub fn fail(&mut self, error: &Problem, masker: &Masker) {
        self.result = if error.kind == ProblemKind::Cancelled { Grade::Skip } else { Grade::Fail };
        self.reasons = vec![masker.masked_message(error.message.clone())];
        self.unreachable = error.kind == ProblemKind::Unreachable;
    }

    /// Takes in the case's run as it came. What it quotes is masked.
    pub fn judge(&mut self, expect: &Expect, taken: &Taken, run: &Run, masker: &Masker) {
        let mut unmet = expect.unmet(run, masker);
        // A call that went wrong has no values, and that is no news.
        if unmet.reasons.is_empty() || run.ok() && expect.ok {
            unmet.reasons.extend(taken.missing.iter().cloned());
        }
        self.reasons = unmet.reasons.into_iter().map(|reason| masker.masked_message(reason)).collect();
        self.result = match run.state {
            RunState::Cancelled => Grade::Skip,
            _ if self.reasons.is_empty() => Grade::Pass,
            _ => Grade::Fail,
        };
        (self.status, self.duration_ms, self.unreachable) = (run.status(), run.duration_ms(), run.unreachable());
        let quote = |text: &str, chars| excerpt(&masker.mask(text), chars);
        if self.result == Grade::Fail {
            self.model_text = run.model_text().filter(|text| !text.is_empty()).map(|text| quote(text, REPORTED_CHARS));
            self.reply_text = result::unread_reply(run).map(|text| quote(text, REPORTED_CHARS));
            self.diff = unmet.diff;
        } else if self.result == Grade::Pass {
            let shown = |(name, value): (&String, &serde_json::Value)| CapturedValue {
                name: name.clone(),
                value: quote(&value.to_string(), QUOTED_CHARS),
            };
            self.captured = taken.values.iter().map(shown).collect();
        }
    }

    /// The handler's words and the diff, as a terminal and JUnit show them under the reasons.
    pub fn details(&self, say: &dyn Fn(&Message) -> String) -> Vec<String> {
        let read = self.model_text.iter().map(|text| message!("proof-cli-model-read", text = text));
        let replied = self.reply_text.iter().map(|text| message!("proof-cli-replied", text = text));
        let diff = (!self.diff.is_empty())
            .then(|| format!("{}\n{}", say(&message!("proof-cli-diff")), crate::diff::unified(&self.diff)));
        read.chain(replied).map(|message| say(&message)).chain(diff).collect()
    }
}

impl Case {
    /// One that has no name goes by its place.
    pub fn shown_name(&self, index: usize) -> String {
        if self.name.is_empty() { format!("#{}", index + 1) } else { self.name.clone() }
    }
}
