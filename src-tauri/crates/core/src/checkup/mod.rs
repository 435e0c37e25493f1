//! The checkup: which probes apply to a tool, the requests that they send, and what the replies prove.

mod forge;
mod judge;
mod leaks;
mod mcp;
mod plan;
mod seen;
mod spoil;

use std::borrow::Cow;

pub use forge::Forged;
pub use plan::{KnownSecrets, PlannedProbe, default_arguments};
use serde::Serialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::{
    Message, Result, Stamp,
    call::{CallInput, CallPlan, CallState},
    grade::Grade,
    message,
    model::{Envelope, Instance, Mode, Run, Tool, Toolset},
    platforms::{ProbeId, Transport},
    wire::{Masker, OutgoingRequest},
};

type Arguments = Map<String, Value>;

/// The correct call that every probe starts from.
#[derive(Clone, Copy)]
pub struct CheckupSubject<'a> {
    pub toolset: &'a Toolset,
    pub tool: &'a Tool,
    pub url: &'a str,
    pub instance: Option<&'a Instance>,
    pub arguments: &'a Arguments,
}

impl CheckupSubject<'_> {
    fn call(&self, stamp: &Stamp) -> Result<CallState> {
        self.batch(&[(self.tool, self.arguments)], stamp)
    }

    fn batch(&self, calls: &[(&Tool, &Arguments)], stamp: &Stamp) -> Result<CallState> {
        CallState::new(&CallInput { toolset: self.toolset, url: self.url, calls, instance: self.instance }, stamp)
    }

    /// The plan of the correct call, on a platform whose requests Tooldesk writes itself.
    fn call_plan(&self) -> Result<Option<CallPlan>> {
        match self.toolset.rules().transport() {
            Transport::Http(_) => Ok(Some(self.call(&Stamp::derived_from(""))?.plan)),
            Transport::Mcp => Ok(None),
        }
    }

    fn outgoing(&self) -> Result<Option<OutgoingRequest>> {
        Ok(self.call_plan()?.map(|plan| plan.outgoing))
    }

    /// The platform would try a failed call again.
    pub fn is_retried(&self) -> bool {
        self.call_plan().is_ok_and(|plan| plan.is_some_and(|plan| plan.offsets.len() > 1))
    }

    /// Nobody reads the reply.
    fn is_background(&self) -> bool {
        self.call_plan().is_ok_and(|plan| plan.is_some_and(|plan| plan.mode == Mode::Background))
    }

    /// The envelope, where it gives each call a row of the reply.
    fn envelope_with_rows(&self) -> Option<Cow<'_, Envelope>> {
        self.toolset.envelope_of(Some(self.tool)).filter(|envelope| envelope.rows.is_some())
    }
}

/// One request of the checkup.
#[derive(Clone, Debug, PartialEq)]
pub enum ProbeRequest {
    Valid,
    Unsigned,
    WrongSecret,
    /// As the two above, in an MCP session that was opened with the right key.
    UnsignedInSession,
    WrongSecretInSession,
    Tampered,
    Stale,
    Respelled,
    /// Spelled as most JSON libraries would write it. Sent only to explain why the correct call was refused.
    PlainlySpelled,
    /// The correct call's very bytes.
    Repeated,
    /// The correct call's body as a retry sends it: signed anew, if at all.
    Redelivered,
    WrongTenant,
    WrongEventId,
    Missing {
        name: String,
        arguments: Arguments,
    },
    Mistyped {
        name: String,
        arguments: Arguments,
    },
    /// An unknown tool if calls name theirs, then bad arguments if the schema has any, then the correct call.
    MixedBatch {
        unknown_tool: bool,
        bad: Option<Arguments>,
    },
    NotJson,
    WrongShape,
    OldSecret,
}

impl ProbeRequest {
    /// The arguments that it sends in place of the correct ones.
    pub fn arguments(&self) -> Option<&Arguments> {
        match self {
            Self::Missing { arguments, .. } | Self::Mistyped { arguments, .. } => Some(arguments),
            _ => None,
        }
    }

    pub fn is_in_session(&self) -> bool {
        matches!(self, Self::UnsignedInSession | Self::WrongSecretInSession)
    }

    /// What was sent, in words.
    pub fn label(&self) -> Message {
        match self {
            Self::Valid => message!("proof-sent-valid"),
            Self::Unsigned => message!("proof-sent-unsigned"),
            Self::WrongSecret => message!("proof-sent-wrong-secret"),
            Self::UnsignedInSession => message!("proof-sent-unsigned-in-session"),
            Self::WrongSecretInSession => message!("proof-sent-wrong-secret-in-session"),
            Self::Tampered => message!("proof-sent-tampered"),
            Self::Stale => message!("proof-sent-stale"),
            Self::Respelled => message!("proof-sent-respelled"),
            Self::PlainlySpelled => message!("proof-sent-plainly-spelled"),
            Self::Repeated => message!("proof-sent-repeated"),
            Self::Redelivered => message!("proof-sent-redelivered"),
            Self::WrongTenant => message!("proof-sent-wrong-tenant"),
            Self::WrongEventId => message!("proof-sent-wrong-event-id"),
            Self::Missing { name, .. } => message!("proof-sent-missing", name = name),
            Self::Mistyped { name, .. } => message!("proof-sent-mistyped", name = name),
            Self::MixedBatch { .. } => message!("proof-sent-mixed-batch"),
            Self::NotJson => message!("proof-sent-not-json"),
            Self::WrongShape => message!("proof-sent-wrong-shape"),
            Self::OldSecret => message!("proof-sent-old-secret"),
        }
    }
}

/// A probe request that was sent.
#[derive(Clone, Debug)]
pub struct SentProbe {
    pub request: ProbeRequest,
    /// Masked.
    pub run: Run,
    /// The signature that a wrongly signed request should have had, which its reply must not give away.
    pub right_signature: Option<String>,
    /// A secret that is an ordinary word does not count: any error may hold that word.
    repeats_secret: bool,
}

impl SentProbe {
    /// Takes the run as it came.
    pub fn new(probe_request: ProbeRequest, mut run: Run, right_signature: Option<String>, masker: &Masker) -> Self {
        let of_real_secrets = masker.for_definitions();
        let repeats_secret =
            leaks::replies(&run).any(|reply| leaks::holds(reply, |it| of_real_secrets.finds_secret(it)));
        masker.mask_run(&mut run);
        // All probe requests are held until the end, and only the last reply of each is judged whole.
        let last = run.exchanges.pop();
        run.cut_for_history();
        run.exchanges.extend(last);
        Self { request: probe_request, run, right_signature, repeats_secret }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProbeReport {
    pub id: ProbeId,
    pub result: Grade,
    pub title: Message,
    /// What happened.
    pub message: Message,
    /// How to mend it.
    pub fix: Option<Message>,
    /// The one that decided the result comes first.
    pub calls: Vec<ProbeCall>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProbeCall {
    pub label: Message,
    pub run: Run,
}

impl From<&SentProbe> for ProbeCall {
    fn from(tried: &SentProbe) -> Self {
        let mut run = tried.run.clone();
        run.cut_for_history();
        Self { label: tried.request.label(), run }
    }
}

/// A probe's id as reports spell it.
pub fn probe_name(id: ProbeId) -> String {
    json!(id).as_str().unwrap_or_default().to_owned()
}
