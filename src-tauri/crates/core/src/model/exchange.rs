//! One request on the wire, and what came of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Header, RedactedRequest, SignatureTrace};
use crate::{Message, Problem, ProblemKind};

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
