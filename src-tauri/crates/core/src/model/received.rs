use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Finding, Message};

/// What a run has more when its request was someone else's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Received {
    pub arrival: Arrival,
    pub fit: Fit,
    pub proof: AuthCheck,
    /// `proof` in words.
    pub proof_message: Message,
    /// From the request that Tooldesk would send. A warning is one that a handler could notice.
    pub differences: Vec<Finding>,
    /// The request's headers that prove who sent it.
    pub marked_headers: Vec<String>,
    /// Pointers to the values that Tooldesk read in each body.
    pub marked_in_request: Vec<String>,
    pub marked_in_reply: Vec<String>,
    pub kept: Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Listener,
    Pasted,
    SentAgain,
}

/// The first thing to know about a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    NotCall,
    WrongSignature,
    WrongKey,
    UnknownTool,
    Differs,
    BadArguments,
    /// It has the right form, but there is no secret to check it with.
    Unverified,
    Matches,
}

/// What a request's signature or key shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuthCheck {
    /// The toolset's calls have neither.
    NotAsked,
    /// It is not where the toolset's calls have it, or has another form.
    Absent,
    NoSecret,
    SecretUnusable,
    Wrong,
    /// By the secret before the current one.
    Previous,
    Verified,
}

/// How much of the request is in the record as it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    Whole,
    /// All but some headers.
    PathAndBody,
    Part,
}
