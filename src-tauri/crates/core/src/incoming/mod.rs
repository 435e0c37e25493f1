//! A request that a platform sent: its calls, its proof, how it differs from ours, and what of it may be kept.

mod auth_check;
mod calls;
mod differences;
mod hiding;
mod layout;
mod renewing;

pub use calls::IncomingCalls;
pub use differences::is_of_transport;
pub use layout::{Stretch, laid_out};
pub use renewing::renewed;
use serde_json::Value;

use crate::{
    Finding, Result, Stamp,
    call::{CallEvent, CallInput, CallState},
    diagnosis::CapturedRequest,
    json::JsonText,
    message,
    model::{
        Arrival, Auth, AuthCheck, Call, Exchange, Failure, Fit, Instance, Kept, Outcome, Received, Run, RunState,
        Timings, Tool, Trigger,
    },
    platforms::{self, webhook::Placeholder},
    schema::Validator,
    wire::{Header, Masker, RedactedRequest, Reply, Secrets, address},
};

/// Of each kind, for one request.
const MOST_FINDINGS: usize = 100;

/// A request and its answer, not masked.
pub struct Passage {
    pub arrival: Arrival,
    pub at: i64,
    pub request: CapturedRequest,
    /// `None` where it was not passed on.
    pub outcome: Option<Result<Reply, Failure>>,
    pub timings: Timings,
}

impl CapturedRequest {
    /// As raw HTTP, which [`CapturedRequest::parse`] reads back.
    pub fn to_http(&self) -> Vec<u8> {
        let is_framing = |name: &str| ["content-length", "transfer-encoding"].contains(&&*name.to_ascii_lowercase());
        let headers = self.headers.iter().filter(|header| !is_framing(&header.name));
        let headers: String = headers.map(|Header { name, value }| format!("{name}: {value}\r\n")).collect();
        let (method, path, length) = (&self.method, &self.path, self.body.len());
        [format!("{method} {path} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n").as_bytes(), &self.body]
            .concat()
    }

    fn query(&self) -> url::form_urlencoded::Parse<'_> {
        url::form_urlencoded::parse(self.path.split_once('?').map_or("", |(_, query)| query).as_bytes())
    }
}

impl Passage {
    /// Of both bodies.
    pub fn bytes(&self) -> usize {
        self.request.body.len() + self.outcome.iter().flatten().map(|reply| reply.body.len()).sum::<usize>()
    }

    /// Judges the raw request with `secrets`, and masks the result. `masker` knows the toolset's stored secrets.
    pub fn record(&self, found: &IncomingCalls, secrets: &Result<Secrets>, masker: Masker) -> Run {
        let (toolset, request) = (found.toolset, &self.request);
        let auth = toolset.rules().auth(toolset, found.first_tool());
        let (proof, proof_message) = auth_check::check(found, request, &auth, secrets);
        let mut findings = found.findings();
        let has_bad_arguments = findings.iter().any(Finding::is_error);
        findings.extend(request.findings.iter().cloned());

        let mut ours = found.as_our_call();
        let mut differences = differences::between(found, request, ours.as_ref().map(|state| &state.plan.outgoing));
        differences.truncate(MOST_FINDINGS);
        let mut calls = found.calls();
        match (&mut ours, &self.outcome) {
            (Some(state), Some(outcome)) => {
                // The listener passes the reply on whole.
                (state.calls, state.plan.offsets, state.plan.keep) = (calls, vec![0], None);
                let answered = outcome.as_ref().map_or_else(CallEvent::Failed, CallEvent::Replied);
                state.step(CallEvent::Due, 0).and_then(|_| state.step(answered, 0)).ok();
                findings.append(&mut state.findings);
                calls = std::mem::take(&mut state.calls);
            }
            (None, Some(Err(failure))) => findings.push(failure.message.clone().error()),
            _ => {}
        }
        findings.sort_by_key(|finding| finding.severity);
        findings.truncate(MOST_FINDINGS);

        let fit = match proof {
            _ if calls.is_empty() => Fit::NotCall,
            AuthCheck::Wrong if auth == Auth::Signature => Fit::WrongSignature,
            AuthCheck::Wrong => Fit::WrongKey,
            _ if found.tools.contains(&None) => Fit::UnknownTool,
            _ if differences.iter().any(|it| it.severity != crate::Severity::Note) => Fit::Differs,
            AuthCheck::Absent => Fit::Differs,
            _ if has_bad_arguments => Fit::BadArguments,
            AuthCheck::NoSecret | AuthCheck::SecretUnusable => Fit::Unverified,
            AuthCheck::NotAsked | AuthCheck::Previous | AuthCheck::Verified => Fit::Matches,
        };
        let (state, outcome) = match &self.outcome {
            None => (RunState::NotSent, Outcome::NotSent),
            Some(Err(failure)) => (RunState::Failed, Outcome::Failed { failure: failure.clone() }),
            Some(Ok(reply)) => {
                let ok = reply.is_success() && calls.iter().flat_map(|call| &call.result).all(|result| result.ok);
                (if ok { RunState::Succeeded } else { RunState::Failed }, Outcome::Replied { reply: reply.shown() })
            }
        };
        let received = Received {
            arrival: self.arrival,
            fit,
            proof,
            proof_message,
            differences,
            marked_headers: auth_check::header_names(toolset, &auth),
            marked_in_request: found.read_pointers(),
            marked_in_reply: if calls.is_empty() { Vec::new() } else { found.reply_pointers() },
            kept: Kept::Part,
        };
        let unfilled = RedactedRequest::new(&request.method, "");
        let mut run = Run {
            trigger: Trigger::Incoming,
            state,
            started_at: self.at,
            instance: found.instance().map(|instance| instance.id.clone()),
            instance_uid: found.instance().map(|instance| instance.uid.clone()),
            calls,
            exchanges: vec![Exchange {
                started_at: self.at,
                request: unfilled,
                signature: None,
                outcome,
                timings: self.timings,
            }],
            attempts_allowed: 1,
            findings,
            ..Run::default()
        };
        hiding::fill_and_mask(&mut run, received, request, found, masker);
        run
    }
}

impl Run {
    /// The request of a received run, with masks where it had secrets.
    pub fn stored_request(&self) -> Option<CapturedRequest> {
        let RedactedRequest { method, url, headers, body } = &self.exchanges.first()?.request;
        let headers = headers.iter().map(|header| Header::new(&header.name, header.value.to_string())).collect();
        Some(CapturedRequest::new(method, &url.to_string(), headers, body.to_string().into_bytes()))
    }
}

impl<'a> IncomingCalls<'a> {
    fn calls(&self) -> Vec<Call> {
        let call = |(call, tool): (&platforms::webhook::MatchedCall, &Option<&Tool>)| Call {
            id: call.id.clone().unwrap_or_default(),
            tool: call.name.clone().or_else(|| tool.map(|tool| tool.name.clone())).unwrap_or_default(),
            arguments: JsonText::compact(&Value::Object(call.arguments.clone().unwrap_or_default())),
            result: None,
        };
        self.matched.calls.iter().zip(&self.tools).map(call).collect()
    }

    /// An error is about arguments.
    fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (call, tool) in self.matched.calls.iter().zip(&self.tools) {
            let (Some(tool), Some(arguments)) = (tool, &call.arguments) else {
                let problem = match (tool, &call.name) {
                    (Some(_), _) => message!("incoming-arguments-not-found"),
                    (None, Some(name)) => message!("incoming-unknown-tool", name = crate::excerpt::excerpt(name, 80)),
                    (None, None) => message!("incoming-tool-not-found"),
                };
                findings.push(problem.warning());
                continue;
            };
            match platforms::input_schema(self.toolset, tool).and_then(|schema| Validator::new(&schema)) {
                Ok(validator) => {
                    let violations = validator.violations(&Value::Object(arguments.clone()));
                    findings.extend(violations.into_iter().map(|violation| violation.for_tool(&tool.name)));
                }
                Err(error) => findings.push(error.message.warning().for_tool(&tool.name)),
            }
        }
        findings
    }

    /// The same calls as Tooldesk would make them. It is never sent: it is what is compared, and what reads the answer.
    fn as_our_call(&self) -> Option<CallState> {
        let (stand_in, none) = (self.toolset.new_tool(), serde_json::Map::new());
        let pairs = self.matched.calls.iter().zip(&self.tools);
        let calls: Vec<_> =
            pairs.map(|(call, tool)| (tool.unwrap_or(&stand_in), call.arguments.as_ref().unwrap_or(&none))).collect();
        let url =
            address::with_origin(&self.toolset.rules().endpoint(self.toolset, calls.first()?.0), "http://localhost");
        let input = CallInput { toolset: self.toolset, url: &url, calls: &calls, instance: self.instance() };
        CallState::new(&input, &Stamp::derived_from("")).ok()
    }

    fn instance(&self) -> Option<&'a Instance> {
        let named = self.matched.values.iter().find(|it| it.placeholder == Placeholder::InstanceId)?;
        self.first_tool()?.instances.iter().find(|instance| named.value == instance.id)
    }

    fn read_pointers(&self) -> Vec<String> {
        let is_of_call = |it: &Placeholder| matches!(it, Placeholder::Tool | Placeholder::Id) || it.is_arguments();
        let read = self.matched.values.iter().filter(|it| is_of_call(&it.placeholder) && !it.pointer.is_empty());
        read.map(|it| it.pointer.clone()).take(MOST_FINDINGS).collect()
    }

    fn reply_pointers(&self) -> Vec<String> {
        let Some(envelope) = &self.envelope else { return Vec::new() };
        let rows: Vec<_> = match &envelope.rows {
            Some(rows) => (0..self.tools.len().min(MOST_FINDINGS)).map(|row| format!("{}/{row}", rows.list)).collect(),
            None => vec![String::new()],
        };
        let parts = [&envelope.result, &envelope.error].into_iter().filter(|part| !part.is_empty());
        parts.flat_map(|part| rows.iter().map(move |row| format!("{row}{part}"))).collect()
    }
}
