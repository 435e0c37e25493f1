//! Which of a platform's probes apply to one tool, and what each sends.

use serde::Serialize;
use ts_rs::TS;

use super::{CheckupSubject, ProbeRequest, SentProbe, forge, probe_name, seen::Seen, spoil};
use crate::{
    Message, Result,
    cases::{CaseCapture, first_arguments},
    json::JsonText,
    message,
    model::{SecretKind, ToolEntry, Toolset},
    platforms::{self, ProbeId, webhook::SignedTime},
    schema,
    variables::Scope,
};

/// Which secrets the tool has where it is being called.
#[derive(Clone, Copy, Debug)]
pub struct KnownSecrets {
    pub secret: bool,
    pub previous: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedProbe {
    pub id: ProbeId,
    pub title: Message,
    /// Why it cannot apply.
    pub skip: Option<Message>,
    #[serde(skip)]
    pub requests: Vec<ProbeRequest>,
}

/// The arguments of the first case that should succeed and needs no capture, or else an example made from the schema.
pub fn default_arguments(
    toolset: &Toolset,
    scope: Scope,
    entry: &ToolEntry,
    captures: &[CaseCapture],
) -> Result<JsonText> {
    let good = entry.cases.iter().filter(|case| case.expect.ok && case.validate);
    match first_arguments(good, scope, captures) {
        Some(arguments) => Ok(arguments),
        None => Ok(JsonText::pretty(&schema::example(&platforms::input_schema(toolset, &entry.tool)?).arguments)),
    }
}

/// What the probes can work with in the correct call.
struct Material {
    /// Why probes of the key or signature cannot apply.
    no_secret: Option<Message>,
    signs: bool,
    previous_secret: bool,
    body: bool,
    json_body: bool,
    time_header: bool,
    id_header: bool,
    bad_arguments: Vec<ProbeRequest>,
}

impl CheckupSubject<'_> {
    pub fn plan(&self, known: KnownSecrets) -> Result<Vec<PlannedProbe>> {
        let material = self.material(known)?;
        let planned = self.toolset.probes(self.tool).into_iter().map(|id| {
            let (requests, skip) = match self.requests(id, &material) {
                Ok(requests) => (requests, None),
                Err(reason) => (Vec::new(), Some(reason)),
            };
            PlannedProbe { id, title: message!("proof-probe", probe = probe_name(id)), skip, requests }
        });
        Ok(planned.collect())
    }

    /// What is left to send, once the correct call has its reply.
    pub fn requests_after(&self, valid: &SentProbe, probes: &[PlannedProbe]) -> Vec<ProbeRequest> {
        let planned = probes
            .iter()
            .flat_map(|probe| &probe.requests)
            .filter(|probe_request| **probe_request != ProbeRequest::Valid);
        match self.seen(&valid.run) {
            Seen::Accepted => planned.cloned().collect(),
            // A verifier that re-serialises refuses a platform's own escapes too, so it never gets further than this.
            Seen::Refused(_) if planned.into_iter().any(|probe_request| *probe_request == ProbeRequest::Respelled) => {
                let sent = valid.run.exchanges.first().map(|exchange| &exchange.request.body);
                let differs = sent.is_some_and(|sent| forge::plainly_spelled(sent).is_some_and(|plain| plain != *sent));
                Vec::from_iter(differs.then_some(ProbeRequest::PlainlySpelled))
            }
            _ => Vec::new(),
        }
    }

    fn material(&self, known: KnownSecrets) -> Result<Material> {
        let outgoing = self.outgoing()?;
        let request = outgoing.as_ref().map(|outgoing| &outgoing.request);
        let recipe = outgoing.as_ref().and_then(|outgoing| outgoing.signing.as_ref()).map(|signing| &signing.recipe);
        let in_headers = |part: &str| recipe.is_some_and(|recipe| recipe.header_with(part).is_some());
        let kind = self.toolset.secret_kind(Some(self.tool));
        Ok(Material {
            no_secret: match kind {
                None => Some(message!("proof-skip-no-auth")),
                Some(_) => (!known.secret).then(|| message!("proof-skip-no-secret")),
            },
            signs: kind == Some(SecretKind::Signing),
            previous_secret: known.previous,
            body: request.is_some_and(|request| !request.body.is_empty()),
            json_body: request.is_some_and(forge::has_json_body),
            time_header: in_headers("{timestamp}"),
            id_header: in_headers("{id}"),
            bad_arguments: spoil::bad_arguments(self)?,
        })
    }

    fn requests(&self, id: ProbeId, material: &Material) -> Result<Vec<ProbeRequest>, Message> {
        let keyed = || material.no_secret.clone().map_or(Ok(()), Err);
        let signed = |probe_request: ProbeRequest, obstacle: Option<Message>| {
            keyed()?;
            let obstacle = if material.signs { obstacle } else { Some(message!("proof-skip-not-signed")) };
            obstacle.map_or(Ok(vec![probe_request]), Err)
        };
        let unless = |possible: bool, reason: Message| (!possible).then_some(reason);
        // An MCP server may check the key at the handshake, at the call, or at both.
        let on_mcp_also = |probe_request: ProbeRequest, in_session: ProbeRequest| {
            Vec::from_iter([probe_request].into_iter().chain(self.is_on_mcp().then_some(in_session)))
        };
        match id {
            ProbeId::Valid => Ok(vec![ProbeRequest::Valid]),
            ProbeId::Unsigned | ProbeId::WrongSecret if self.toolset.has_program() => {
                Err(message!("proof-skip-program"))
            }
            // Without a secret the correct call is this probe's too.
            ProbeId::Unsigned if keyed().is_err() => Ok(Vec::new()),
            ProbeId::Unsigned => Ok(on_mcp_also(ProbeRequest::Unsigned, ProbeRequest::UnsignedInSession)),
            ProbeId::WrongSecret => {
                keyed().map(|()| on_mcp_also(ProbeRequest::WrongSecret, ProbeRequest::WrongSecretInSession))
            }
            ProbeId::Tampered => signed(ProbeRequest::Tampered, unless(material.body, message!("proof-skip-no-body"))),
            ProbeId::Stale => signed(ProbeRequest::Stale, self.why_ageless()),
            ProbeId::RawBytes => {
                signed(ProbeRequest::Respelled, unless(material.json_body, message!("proof-skip-no-json")))
            }
            ProbeId::Replay => self.repeats(material),
            ProbeId::WrongTenant => keyed().map(|()| vec![ProbeRequest::WrongTenant]),
            ProbeId::EventId => {
                signed(ProbeRequest::WrongEventId, unless(material.id_header, message!("proof-skip-no-id")))
            }
            ProbeId::BadArguments if material.bad_arguments.is_empty() => Err(message!("proof-skip-no-arguments")),
            ProbeId::BadArguments => Ok(material.bad_arguments.clone()),
            ProbeId::Batch => self.batches(material),
            ProbeId::OldSecret => {
                signed(ProbeRequest::OldSecret, unless(material.previous_secret, message!("proof-skip-no-rotation")))
            }
            ProbeId::Latency | ProbeId::Leak => Ok(Vec::new()),
        }
    }

    /// Why no handler could tell how old a request is.
    fn why_ageless(&self) -> Option<Message> {
        match self.toolset.clock(self.tool) {
            SignedTime::Header | SignedTime::Body => None,
            SignedTime::Unsigned => Some(message!("proof-skip-time-unsigned")),
            SignedTime::Retried => Some(message!("proof-skip-time-retried")),
            SignedTime::Absent => Some(message!("proof-skip-no-timestamp")),
        }
    }

    fn repeats(&self, material: &Material) -> Result<Vec<ProbeRequest>, Message> {
        match self.toolset.retry_window_s(self.tool) {
            _ if !self.toolset.sends_call_id(self.tool) => Err(message!("proof-skip-no-call-id")),
            None => Ok(vec![ProbeRequest::Repeated]),
            Some(_) if material.time_header => Ok(vec![ProbeRequest::Repeated, ProbeRequest::Redelivered]),
            // A retry is the very same bytes, so refusing those would be wrong.
            Some(_) => Ok(vec![ProbeRequest::Redelivered]),
        }
    }

    fn batches(&self, material: &Material) -> Result<Vec<ProbeRequest>, Message> {
        let unknown_tool = self.toolset.names_tool_of_each_call();
        match material.bad_arguments.first().and_then(ProbeRequest::arguments).cloned() {
            _ if self.is_background() => Err(message!("proof-skip-background")),
            None if !unknown_tool => Err(message!("proof-skip-no-bad-call")),
            bad => Ok(vec![
                ProbeRequest::MixedBatch { unknown_tool, bad },
                ProbeRequest::NotJson,
                ProbeRequest::WrongShape,
            ]),
        }
    }
}
