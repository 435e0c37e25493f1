use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Call, Destination, Exchange, Outcome, Received, RunId, SecretSource, ServerLine, ShownReply, TokenStep};
use crate::{Finding, json::JsonText, limits, message};

/// One press of Send, with its secrets masked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Run {
    /// Absent until history has it, and with `--file`.
    pub id: Option<RunId>,
    pub trigger: Trigger,
    pub state: RunState,
    /// Unix milliseconds, as are all times.
    pub started_at: i64,
    pub destination: Destination,
    /// The instance's `id` at the time.
    pub instance: Option<String>,
    /// Where it is absent, the instance's `id` was its `uid`.
    pub instance_uid: Option<String>,
    /// The `uid` of the case that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub case: Option<String>,
    pub secret: Option<SecretSource>,
    /// Each `--var` that it was made with, as it was typed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, String>>", optional)]
    pub variables: BTreeMap<String, String>,
    /// The captured values in its URL and fixed values. A name that it was to capture itself has none.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, Option<JsonText>>>", optional)]
    pub captured: BTreeMap<String, Option<JsonText>>,
    /// Several in a batch.
    pub calls: Vec<Call>,
    /// The `ui://` URI of each call's app at the time, by the call's index.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, String>>", optional)]
    pub apps: BTreeMap<String, String>,
    /// Several with retries or elicitation.
    pub exchanges: Vec<Exchange>,
    /// What it took to get their OAuth token.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<TokenStep>>", optional)]
    pub token_steps: Vec<TokenStep>,
    /// The latest of what an MCP server said on the way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<ServerLine>>", optional)]
    pub server_log: Vec<ServerLine>,
    /// How many attempts the retry window allows.
    pub attempts_allowed: u32,
    /// When the next attempt is due, while the run is queued.
    pub next_attempt_at: Option<i64>,
    pub findings: Vec<Finding>,
    /// A platform sent its request, and Tooldesk at most passed it on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub received: Option<Box<Received>>,
    /// For the window: the texts of which this has only the start, by `reply/EXCHANGE`, `result/CALL`,
    /// `result/CALL/BLOCK` or `result/CALL/meta`. `result/CALL/rest` is a list of the blocks that it leaves out.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, HeldText>>", optional)]
    pub held: BTreeMap<String, HeldText>,
}

/// A masked text that stays in the engine, which gives the window the part that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct HeldText {
    pub id: u32,
    pub bytes: usize,
    pub characters: usize,
}

impl Run {
    pub fn ok(&self) -> bool {
        self.state == RunState::Succeeded
    }

    pub fn last_reply(&self) -> Option<&ShownReply> {
        match &self.exchanges.last()?.outcome {
            Outcome::Replied { reply } => Some(reply),
            _ => None,
        }
    }

    pub fn status(&self) -> Option<u16> {
        self.last_reply()?.http_status()
    }

    /// What the model reads of the first call.
    pub fn model_text(&self) -> Option<&str> {
        self.calls.first()?.result.as_ref()?.model_text.as_deref()
    }

    /// How long the last exchange took.
    pub fn duration_ms(&self) -> Option<f64> {
        self.exchanges.last().filter(|last| last.outcome != Outcome::NotSent).map(|last| last.timings.total_ms())
    }

    /// Cuts each reply and result to what history keeps, and says so.
    pub fn cut_for_history(&mut self) {
        let cut = |text: &mut String| {
            let is_long = text.len() > limits::HISTORY_BYTES;
            if is_long {
                *text = text[..text.floor_char_boundary(limits::HISTORY_BYTES)].to_owned();
            }
            is_long
        };
        let mut was_cut = false;
        // Half an image or half a JSON value shows nothing, so each is kept whole or not at all.
        for exchange in &mut self.exchanges {
            if let Outcome::Replied { reply } = &mut exchange.outcome {
                let is_large = |image: &mut String| image.len() > limits::HISTORY_BYTES;
                reply.cut |= reply.media.as_mut().and_then(|media| media.base64.take_if(is_large)).is_some();
                reply.cut |= cut(&mut reply.body);
                was_cut |= reply.cut;
            }
        }
        for result in self.calls.iter_mut().filter_map(|call| call.result.as_mut()) {
            was_cut |= result.model_text.as_mut().is_some_and(cut);
            let (mut kept, count) = (0, result.blocks.len());
            result.blocks.retain(|block| {
                kept += block.size();
                kept <= limits::HISTORY_BYTES
            });
            was_cut |= result.blocks.len() < count;
            was_cut |= result.meta.take_if(|meta| meta.0.len() > limits::HISTORY_BYTES).is_some();
        }
        let note = message!("history-cut", limit = limits::HISTORY_BYTES / limits::MIB).note();
        if was_cut && !self.findings.contains(&note) {
            self.findings.push(note);
        }
    }

    /// Whether the last attempt ended without a reply, or the program to send it to could not start.
    pub fn unreachable(&self) -> bool {
        let is_about_program = |it: &Finding| it.is_error() && it.message.code.starts_with("program-");
        self.findings.iter().any(is_about_program)
            || matches!(
                self.exchanges.last().or(self.token_steps.last().map(|step| &step.exchange)).map(|last| &last.outcome),
                Some(Outcome::Failed { failure }) if !failure.was_answered()
            )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    #[default]
    Window,
    Terminal,
    Case,
    Serve,
    App,
    /// A model chose it, and the user let it go.
    Try,
    /// A platform's own request.
    Incoming,
}

impl Trigger {
    /// A model wrote the arguments, and reads the result.
    pub fn is_models(self) -> bool {
        matches!(self, Self::Serve | Self::Try)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    /// An attempt is on its way, or a question waits for its answer.
    #[default]
    Running,
    /// Waiting for its next attempt.
    Queued,
    Succeeded,
    Failed,
    Cancelled,
    /// What history has from just before the request is sent. It stays if the process ends before the reply.
    Unknown,
    /// A dry run: built and signed, but not sent.
    NotSent,
    /// The schema refused the arguments, so nothing was sent. The findings say why.
    Invalid,
    /// An agent's call could not be made, or any call got no token, so nothing was sent. The findings say why.
    Refused,
    /// An agent asked for a call that the user did not agree to, so nothing was sent.
    Declined,
}

impl RunState {
    /// The call was stopped before it was sent.
    pub fn is_turned_away(self) -> bool {
        matches!(self, Self::Invalid | Self::Refused | Self::Declined)
    }
}
