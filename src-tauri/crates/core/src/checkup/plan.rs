//! Which of a platform's probes apply to one tool, and what each sends.

use jiff::SignedDuration;
use serde::Serialize;
use ts_rs::TS;

use super::{Subject, Trial, Tried, forge, judge::Seen, probe_name, spoil};
use crate::{
    Message, Result, Stamp,
    json::JsonText,
    message,
    model::{SecretKind, ToolEntry, Toolset},
    platforms::{self, ProbeId, Transport},
    schema,
    wire::Draft,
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

/// The arguments of the first case that should succeed, or else an example made from the schema.
pub fn default_arguments(toolset: &Toolset, entry: &ToolEntry) -> Result<JsonText> {
    match entry.cases.iter().find(|case| case.expect.ok && case.validate) {
        Some(case) => Ok(case.arguments.clone()),
        None => {
            Ok(JsonText::pretty(&schema::example(&platforms::input_schema(toolset.platform, &entry.tool)?).arguments))
        }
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
    time: bool,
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
        match Seen::of(&valid.run) {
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

    /// The request of the correct call, on a platform whose requests Tooldesk writes itself.
    pub(super) fn draft(&self, stamp: &Stamp) -> Result<Option<Draft>> {
        match self.toolset.rules().transport() {
            Transport::Http(_) => Ok(Some(self.call(stamp)?.plan.draft)),
            Transport::Mcp => Ok(None),
        }
    }

    fn material(&self, known: KnownSecrets) -> Result<Material> {
        let stamp = Stamp::derived_from("");
        let draft = self.draft(&stamp)?;
        let earlier = self.draft(&Stamp { now: stamp.now - SignedDuration::from_hours(1), ..stamp })?;
        let request = draft.as_ref().map(|draft| &draft.request);
        let recipe = draft.as_ref().and_then(|draft| draft.signing.as_ref()).map(|signing| &signing.recipe);
        let in_headers = |part: &str| recipe.is_some_and(|it| it.headers.iter().any(|one| one.value.contains(part)));
        let time_in_body = request.map(|it| &it.body) != earlier.as_ref().map(|it| &it.request.body);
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
            // A redelivered body keeps its first time, so a handler cannot judge freshness by that.
            time: in_headers("{timestamp}") || time_in_body && !self.redelivers(),
            id_header: in_headers("{id}"),
            bad_arguments: spoil::bad_arguments(self)?,
        })
    }

    fn trials(&self, id: ProbeId, material: &Material) -> Result<Vec<Trial>, Message> {
        let keyed = || material.no_secret.clone().map_or(Ok(()), Err);
        let signed = |trial: Trial, possible: bool, reason: Option<Message>| {
            keyed()?;
            match reason {
                _ if !material.signs => Err(message!("proof-skip-not-signed")),
                Some(reason) if !possible => Err(reason),
                _ => Ok(vec![trial]),
            }
        };
        match id {
            ProbeId::Valid => Ok(vec![Trial::Valid]),
            // Without a secret the correct call is this probe's too.
            ProbeId::Unsigned => Ok(Vec::from_iter(keyed().ok().map(|()| Trial::Unsigned))),
            ProbeId::WrongSecret => keyed().map(|()| vec![Trial::WrongSecret]),
            ProbeId::Tampered => signed(Trial::Tampered, material.body, Some(message!("proof-skip-no-body"))),
            ProbeId::Stale => signed(Trial::Stale, material.time, Some(message!("proof-skip-no-timestamp"))),
            ProbeId::RawBytes => signed(Trial::Respelled, material.json_body, Some(message!("proof-skip-no-json"))),
            ProbeId::Replay if self.redelivers() => Ok(vec![Trial::Repeated, Trial::Redelivered]),
            ProbeId::Replay => Ok(vec![Trial::Repeated]),
            ProbeId::WrongTenant => signed(Trial::WrongTenant, true, None),
            ProbeId::EventId => signed(Trial::WrongEventId, material.id_header, Some(message!("proof-skip-no-id"))),
            ProbeId::BadArguments if material.bad_arguments.is_empty() => Err(message!("proof-skip-no-arguments")),
            ProbeId::BadArguments => Ok(material.bad_arguments.clone()),
            ProbeId::Batch => {
                let bad = material.bad_arguments.first().and_then(Trial::arguments).cloned();
                Ok(vec![Trial::MixedBatch { bad }, Trial::NotJson, Trial::WrongShape])
            }
            ProbeId::OldSecret => {
                signed(Trial::OldSecret, material.previous_secret, Some(message!("proof-skip-no-rotation")))
            }
            ProbeId::Latency | ProbeId::Leak => Ok(Vec::new()),
        }
    }
}
