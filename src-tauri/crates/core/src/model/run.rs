use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Environment, Received, RunId, SecretSource, ServerLine, TokenStep, ids::id_defaults_to_name};
use crate::{
    Finding, Message, Problem, ProblemKind,
    json::JsonText,
    limits, message,
    signing::SignatureTrace,
    wire::{Header, RedactedRequest},
};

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

/// Where calls go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", tag = "type", rename_all = "snake_case")]
#[ts(tag = "type", rename_all = "snake_case")]
pub enum Destination {
    /// The URL that the tool or its toolset has.
    #[default]
    Own,
    Environment {
        #[serde(default)]
        id: String,
        /// As it was when it was chosen, for showing only.
        name: String,
    },
    Origin {
        origin: String,
    },
}

id_defaults_to_name!(Destination, |it| match it {
    Destination::Environment { id, name } => Some((id, name)),
    _ => None,
});

impl From<&Environment> for Destination {
    fn from(environment: &Environment) -> Self {
        Self::Environment { id: environment.id.clone(), name: environment.name.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Call {
    /// The platform's id for it: `invocationId`, `event_id` or `tool_call_id`.
    pub id: String,
    pub tool: String,
    pub arguments: JsonText,
    pub result: Option<CallResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct CallResult {
    pub ok: bool,
    /// `None` when the model reads nothing, as with a background operation.
    pub model_text: Option<String>,
    /// The result's parts, on platforms whose results have parts.
    pub blocks: Vec<Block>,
    /// The result's `_meta`, which an app gets and the model does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub meta: Option<JsonText>,
    /// The `annotations` and `_meta` of text and image blocks, by the block's index. They are passed on, and not kept.
    #[serde(skip)]
    pub block_extras: BTreeMap<usize, JsonText>,
    /// What the platform cut from the end of `model_text`. Masking needs it, for a secret that the cut runs through.
    #[serde(skip)]
    pub unread: String,
}

impl CallResult {
    pub fn success(model_text: impl Into<String>) -> Self {
        Self { ok: true, model_text: Some(model_text.into()), ..Self::default() }
    }

    pub fn failure(model_text: impl Into<String>) -> Self {
        Self { ok: false, ..Self::success(model_text) }
    }

    /// With the `_meta` of a result in MCP's shape, less what the protocol itself puts there, and its blocks' extras.
    pub fn with_meta_of(self, result: &Value) -> Self {
        let mut meta = result["_meta"].as_object().cloned().unwrap_or_default();
        meta.retain(|key, _| !key.starts_with("io.modelcontextprotocol/"));
        let extras = result["content"].as_array().into_iter().flatten().enumerate().filter_map(|(index, block)| {
            let own = ["annotations", "_meta"].into_iter().filter_map(|key| Some((key, block.get(key)?.clone())));
            let own = Vec::from_iter(own.filter(|_| block["type"] == "text" || block["type"] == "image"));
            (!own.is_empty()).then(|| (index, JsonText::compact(&Value::from_iter(own))))
        });
        Self {
            meta: (!meta.is_empty()).then(|| JsonText::compact(&meta.into())),
            block_extras: extras.collect(),
            ..self
        }
    }

    /// Says whether the model's text was longer.
    pub fn cut_to(&mut self, characters: usize) -> bool {
        if let Some(text) = &mut self.model_text
            && let Some((end, _)) = text.char_indices().nth(characters)
        {
            self.unread = text.split_off(end);
        }
        !self.unread.is_empty()
    }

    /// The result in MCP's shape: its parts if it has any, else the model's text.
    pub fn to_mcp(&self) -> Value {
        let text = |text: &String| json!({"type": "text", "text": text});
        let exact = |json: &JsonText| serde_json::from_str::<Value>(&json.0).ok();
        let mut result = json!({"content": [], "isError": !self.ok});
        let mut content: Vec<_> = self.model_text.iter().filter(|_| self.blocks.is_empty()).map(text).collect();
        for block in &self.blocks {
            match block {
                Block::Text { text: part } => content.push(text(part)),
                Block::Image { mime_type, base64 } => {
                    content.push(json!({"type": "image", "mimeType": mime_type, "data": base64}))
                }
                Block::Other { json } => content.extend(exact(json)),
                Block::Structured { json } => {
                    exact(json).into_iter().for_each(|value| result["structuredContent"] = value)
                }
            }
        }
        for (block, extras) in self.block_extras.iter().filter(|_| !self.blocks.is_empty()) {
            if let (Some(Value::Object(block)), Some(Value::Object(extras))) = (content.get_mut(*block), exact(extras))
            {
                block.extend(extras);
            }
        }
        result["content"] = content.into();
        result
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Text {
        text: String,
    },
    Image {
        mime_type: String,
        base64: String,
    },
    Structured {
        json: JsonText,
    },
    /// Audio, a resource or a kind that Tooldesk does not know, as it came.
    Other {
        json: JsonText,
    },
}

impl Block {
    fn size(&self) -> usize {
        match self {
            Self::Text { text } | Self::Image { base64: text, .. } => text.len(),
            Self::Structured { json } | Self::Other { json } => json.0.len(),
        }
    }

    /// The parts of a result in MCP's shape, which AgentBlit shares: `content`, then `structuredContent`.
    pub fn of_result(result: &Value) -> Vec<Self> {
        let content = result["content"].as_array().into_iter().flatten().map(|block| {
            let text = |key: &str| block[key].as_str().map(str::to_owned);
            match (block["type"].as_str(), text("text"), text("mimeType").zip(text("data"))) {
                (Some("text"), Some(text), _) => Self::Text { text },
                (Some("image"), _, Some((mime_type, base64))) => Self::Image { mime_type, base64 },
                _ => Self::Other { json: JsonText::compact(block) },
            }
        });
        let structured = result.get("structuredContent").filter(|value| !value.is_null());
        content.chain(structured.map(|value| Self::Structured { json: JsonText::compact(value) })).collect()
    }
}

/// One HTTP request, or one message to a program, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Exchange {
    pub started_at: i64,
    pub request: RedactedRequest,
    pub signature: Option<SignatureTrace>,
    pub outcome: Outcome,
    pub timings: Timings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outcome {
    Replied {
        reply: ShownReply,
    },
    Failed {
        failure: Failure,
    },
    /// On its way, or cut short: the endpoint may or may not have acted.
    Unknown,
    NotSent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ShownReply {
    /// A program's has [`NO_STATUS`], and its reason is `result`, `error`, or `sent` where no answer is due.
    pub status: u16,
    pub reason: String,
    pub headers: Vec<Header>,
    /// Empty if it is not text.
    pub body: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub media: Option<Media>,
    /// Bytes after decompression, before any cut.
    pub size: usize,
    /// History has kept only the start of the body, or has left its image out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub cut: bool,
}

pub const NO_STATUS: u16 = 0;

impl ShownReply {
    pub fn http_status(&self) -> Option<u16> {
        Some(self.status).filter(|status| *status != NO_STATUS)
    }
}

/// A body that is not text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Media {
    pub mime_type: String,
    /// Only an image's bytes are kept.
    pub base64: Option<String>,
}

/// Why there is no reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Failure {
    pub step: FailedStep,
    pub message: Message,
}

impl Failure {
    /// Whether the endpoint did answer, with something that cannot be read.
    pub fn was_answered(&self) -> bool {
        matches!(self.step, FailedStep::TooLarge | FailedStep::Decoding)
    }

    /// What a model is told, after "the endpoint" or the tool's name.
    pub fn for_model(&self) -> &'static str {
        match self.step {
            FailedStep::Timeout => "did not answer in time",
            FailedStep::Transfer => "broke off the exchange",
            FailedStep::TooLarge => "sent a reply that is too large to read",
            FailedStep::Decoding => "sent a reply whose content encoding could not be decoded",
            _ => "could not be reached",
        }
    }

    /// As the end of a piece of work.
    pub fn into_error(self) -> Problem {
        let kind = if self.was_answered() { ProblemKind::Failed } else { ProblemKind::Unreachable };
        self.message.because(kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailedStep {
    /// Tooldesk does not call this address.
    Refused,
    Dns,
    Connect,
    Tls,
    Timeout,
    /// The connection broke, or the reply was not HTTP.
    Transfer,
    TooLarge,
    /// The reply's content encoding is unknown, or its body is not in it.
    Decoding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Timings {
    pub dns_ms: f64,
    /// With TLS. `None` when an open connection was reused.
    pub connect_ms: Option<f64>,
    pub first_byte_ms: f64,
    pub download_ms: f64,
}

impl Timings {
    pub fn total_ms(&self) -> f64 {
        self.dns_ms + self.connect_ms.unwrap_or(0.0) + self.first_byte_ms + self.download_ms
    }
}
