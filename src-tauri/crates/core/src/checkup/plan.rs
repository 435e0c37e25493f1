//! Which of a platform's probes apply to one tool, and what each sends.

use serde::Serialize;
use ts_rs::TS;

use super::{Subject, Trial, Tried, forge, probe_name, seen::Seen, spoil};
use crate::{
    Message, Result,
    cases::{Capture, first_arguments},
    json::JsonText,
    message,
    model::{SecretKind, ToolEntry, Toolset},
    platforms::{self, ProbeId, webhook::Clock},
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
    pub trials: Vec<Trial>,
}

/// The arguments of the first case that should succeed and needs no capture, or else an example made from the schema.
pub fn default_arguments(toolset: &Toolset, scope: Scope, entry: &ToolEntry, captures: &[Capture]) -> Result<JsonText> {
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
    bad_arguments: Vec<Trial>,
}

impl Subject<'_> {
    pub fn plan(&self, known: KnownSecrets) -> Result<Vec<PlannedProbe>> {
        let material = self.material(known)?;
        let planned = self.toolset.probes(self.tool).into_iter().map(|id| {
            let (trials, skip) = match self.trials(id, &material) {
                Ok(trials) => (trials, None),
                Err(reason) => (Vec::new(), Some(reason)),
            };
            PlannedProbe { id, title: message!("proof-probe", probe = probe_name(id)), skip, trials }
        });
        Ok(planned.collect())
    }

    /// What is left to send, once the correct call has its reply.
    pub fn trials_after(&self, valid: &Tried, probes: &[PlannedProbe]) -> Vec<Trial> {
        let planned = probes.iter().flat_map(|probe| &probe.trials).filter(|trial| **trial != Trial::Valid);
        match self.seen(&valid.run) {
            Seen::Accepted => planned.cloned().collect(),
            // A verifier that re-serialises refuses a platform's own escapes too, so it never gets further than this.
            Seen::Refused(_) if planned.into_iter().any(|trial| *trial == Trial::Respelled) => {
                let sent = valid.run.exchanges.first().map(|exchange| &exchange.request.body);
                let differs = sent.is_some_and(|sent| forge::plainly_spelled(sent).is_some_and(|plain| plain != *sent));
                Vec::from_iter(differs.then_some(Trial::PlainlySpelled))
            }
            _ => Vec::new(),
        }
    }

    fn material(&self, known: KnownSecrets) -> Result<Material> {
        let draft = self.draft()?;
        let request = draft.as_ref().map(|draft| &draft.request);
        let recipe = draft.as_ref().and_then(|draft| draft.signing.as_ref()).map(|signing| &signing.recipe);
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

    fn trials(&self, id: ProbeId, material: &Material) -> Result<Vec<Trial>, Message> {
        let keyed = || material.no_secret.clone().map_or(Ok(()), Err);
        let signed = |trial: Trial, obstacle: Option<Message>| {
            keyed()?;
            let obstacle = if material.signs { obstacle } else { Some(message!("proof-skip-not-signed")) };
            obstacle.map_or(Ok(vec![trial]), Err)
        };
        let unless = |possible: bool, reason: Message| (!possible).then_some(reason);
        // An MCP server may check the key at the handshake, at the call, or at both.
        let on_mcp_also = |trial: Trial, in_session: Trial| {
            Vec::from_iter([trial].into_iter().chain(self.is_on_mcp().then_some(in_session)))
        };
        match id {
            ProbeId::Valid => Ok(vec![Trial::Valid]),
            ProbeId::Unsigned | ProbeId::WrongSecret if self.toolset.has_program() => {
                Err(message!("proof-skip-program"))
            }
            // Without a secret the correct call is this probe's too.
            ProbeId::Unsigned if keyed().is_err() => Ok(Vec::new()),
            ProbeId::Unsigned => Ok(on_mcp_also(Trial::Unsigned, Trial::UnsignedInSession)),
            ProbeId::WrongSecret => keyed().map(|()| on_mcp_also(Trial::WrongSecret, Trial::WrongSecretInSession)),
            ProbeId::Tampered => signed(Trial::Tampered, unless(material.body, message!("proof-skip-no-body"))),
            ProbeId::Stale => signed(Trial::Stale, self.why_ageless()),
            ProbeId::RawBytes => signed(Trial::Respelled, unless(material.json_body, message!("proof-skip-no-json"))),
            ProbeId::Replay => self.repeats(material),
            ProbeId::WrongTenant => keyed().map(|()| vec![Trial::WrongTenant]),
            ProbeId::EventId => signed(Trial::WrongEventId, unless(material.id_header, message!("proof-skip-no-id"))),
            ProbeId::BadArguments if material.bad_arguments.is_empty() => Err(message!("proof-skip-no-arguments")),
            ProbeId::BadArguments => Ok(material.bad_arguments.clone()),
            ProbeId::Batch => self.batches(material),
            ProbeId::OldSecret => {
                signed(Trial::OldSecret, unless(material.previous_secret, message!("proof-skip-no-rotation")))
            }
            ProbeId::Latency | ProbeId::Leak => Ok(Vec::new()),
        }
    }

    /// Why no handler could tell how old a request is.
    fn why_ageless(&self) -> Option<Message> {
        match self.toolset.clock(self.tool) {
            Clock::Header | Clock::Body => None,
            Clock::Unsigned => Some(message!("proof-skip-time-unsigned")),
            Clock::Retried => Some(message!("proof-skip-time-retried")),
            Clock::Absent => Some(message!("proof-skip-no-timestamp")),
        }
    }

    fn repeats(&self, material: &Material) -> Result<Vec<Trial>, Message> {
        match self.toolset.retry_window_s(self.tool) {
            _ if !self.toolset.sends_call_id(self.tool) => Err(message!("proof-skip-no-call-id")),
            None => Ok(vec![Trial::Repeated]),
            Some(_) if material.time_header => Ok(vec![Trial::Repeated, Trial::Redelivered]),
            // A retry is the very same bytes, so refusing those would be wrong.
            Some(_) => Ok(vec![Trial::Redelivered]),
        }
    }

    fn batches(&self, material: &Material) -> Result<Vec<Trial>, Message> {
        let unknown_tool = self.toolset.names_tool_of_each_call();
        match material.bad_arguments.first().and_then(Trial::arguments).cloned() {
            _ if self.is_background() => Err(message!("proof-skip-background")),
            None if !unknown_tool => Err(message!("proof-skip-no-bad-call")),
            bad => Ok(vec![Trial::MixedBatch { unknown_tool, bad }, Trial::NotJson, Trial::WrongShape]),
        }
    }
}
