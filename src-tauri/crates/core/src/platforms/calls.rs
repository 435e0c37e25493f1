//! What a platform that speaks plain HTTP says to send, and how it reads the reply.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::webhook::Webhook;
use crate::{
    Finding, Result, Stamp,
    model::{Answer, Call, CallResult, Elicitation, Envelope, Failure, Instance, Mode, Tool, Toolset},
    wire::{OutgoingRequest, Reply},
};

/// What the user asked to have called.
pub struct CallInput<'a> {
    pub toolset: &'a Toolset,
    /// The platform's endpoint for the first tool, with the environment's origin.
    pub url: &'a str,
    /// One, unless the platform batches.
    pub calls: &'a [(&'a Tool, &'a Map<String, Value>)],
    pub instance: Option<&'a Instance>,
}

/// What a platform makes of a [`CallInput`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallPlan {
    /// Queued deliveries hold it under this key.
    #[serde(rename = "draft")]
    pub outgoing: OutgoingRequest,
    /// The platform's id for each call, in the input's order.
    pub ids: Vec<String>,
    pub mode: Mode,
    /// When each attempt falls, in seconds from the first.
    pub offsets: Vec<u32>,
    /// Each pause is counted from the end of the attempt before it.
    #[serde(default)]
    pub waits_between: bool,
    /// What reads the reply, on a webhook platform.
    #[serde(default)]
    pub envelope: Option<Envelope>,
    /// The fields of the reply that the model gets.
    #[serde(default)]
    pub keep: Option<Vec<String>>,
    pub findings: Vec<Finding>,
}

impl CallPlan {
    pub fn single_attempt(outgoing: OutgoingRequest, ids: Vec<String>) -> Self {
        let (mode, findings) = (Mode::Instant, Vec::new());
        Self { outgoing, ids, mode, offsets: vec![0], waits_between: false, envelope: None, keep: None, findings }
    }

    /// Adds an attempt after each of these pauses.
    pub fn wait_between(&mut self, waits_s: &[u32]) {
        self.waits_between = !waits_s.is_empty();
        self.offsets.extend(waits_s.iter().scan(0, |offset, wait| {
            *offset += wait;
            Some(*offset)
        }));
    }
}

/// What a platform makes of one attempt.
#[derive(Debug, Default)]
pub struct AttemptOutcome {
    /// One for each call that the request carried.
    pub verdicts: Vec<CallOutcome>,
    /// The platform would try again, if its window allows.
    pub retry: bool,
    pub findings: Vec<Finding>,
}

impl From<CallResult> for AttemptOutcome {
    fn from(result: CallResult) -> Self {
        Self { verdicts: vec![CallOutcome::Result(result)], ..Self::default() }
    }
}

impl AttemptOutcome {
    pub fn with(mut self, finding: Finding) -> Self {
        self.findings.push(finding);
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum CallOutcome {
    Result(CallResult),
    Ask(Elicitation),
}

/// The call logic of a platform that speaks plain HTTP.
pub trait HttpCalls: Sync {
    fn plan(&self, input: &CallInput, stamp: &Stamp) -> Result<CallPlan>;

    fn webhook(&self) -> Option<&dyn Webhook> {
        None
    }

    fn read(&self, plan: &CallPlan, calls: &[&Call], outcome: Result<&Reply, &Failure>) -> AttemptOutcome;

    /// The request that carries the user's answer, on a platform whose readings ask.
    fn answer(&self, first: &OutgoingRequest, _call: &Call, _answer: &Answer) -> Result<OutgoingRequest> {
        Ok(first.clone())
    }
}
