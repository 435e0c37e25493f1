//! Gets a token for a call: the one that is kept while it is good, and else a new one.

use std::time::Instant;

use tooldesk_core::{
    Finding, Problem, ProblemKind, Result, message,
    model::{
        Destination, OAuth, Outcome, Secret, SecretKind, SecretOwner, SecretSlot, SecretSource, TokenFacts, TokenStep,
        ToolsetId,
    },
    oauth::{self, Challenge, Endpoints, TokenGrant},
    wire::{Masker, address},
};

use super::{
    Held,
    discovery::Server,
    requests::Errand,
    store::{Place, Store, Turn},
};
use crate::{Desk, Job, OpenTool, Source, sender::Sender};

/// One OAuth's settings at one destination.
#[derive(Clone)]
pub struct Client {
    pub(super) desk: Desk,
    pub(super) sender: Sender,
    pub(super) oauth: OAuth,
    pub(super) endpoints: Endpoints,
    /// On MCP, where the rest of the settings is discovered.
    pub(crate) server: Option<Server>,
    /// No authentication is set, so it acts only if the server asks for it.
    pub(crate) is_unset: bool,
    pub(super) store: Store,
    /// What its tokens' facts have in common.
    pub(super) blank: TokenFacts,
    /// The API's origin.
    pub(super) origin: String,
    /// A public client has none.
    pub(crate) secret: Option<Secret>,
    pub(super) field: &'static str,
    /// The arguments of `tooldesk login` for it.
    pub(super) login: String,
    made: Instant,
}

/// What getting a token has to show. It is masked.
#[derive(Default)]
pub(crate) struct Trail {
    pub steps: Vec<TokenStep>,
    pub findings: Vec<Finding>,
}

/// A failure that other calls take for their own, so that a wrong password is not tried once for each of them.
pub(crate) struct Setback {
    error: Problem,
    steps: Vec<TokenStep>,
    at: Instant,
    /// The digests of the settings and of the secret.
    with: (String, String),
}

impl Desk {
    /// The branches of a linked file may differ in their settings, and then each has tokens of its own.
    fn token_slot(&self, id: ToolsetId, owner: SecretOwner, audience: String, basis: &str) -> Result<SecretSlot> {
        let (vault, slot) =
            (self.vault()?, |audience| SecretSlot { owner: owner.clone(), kind: SecretKind::Tokens { audience } });
        let (apart, usual) = (slot(format!("{audience} {basis}")), slot(audience));
        let is_apart = vault.is_linked(id)?
            && (vault.token_facts(id, &apart)?.is_some()
                || vault.token_facts(id, &usual)?.is_some_and(|facts| facts.basis != basis));
        Ok(if is_apart { apart } else { usual })
    }

    /// For calls to `url`. `used` says whose secret it will have.
    pub(crate) fn oauth_client(
        &self,
        source: &Source,
        open: Option<&OpenTool>,
        destination: &Destination,
        url: &str,
        used: Option<&SecretSource>,
    ) -> Result<Client> {
        let (toolset, tool) = (source.toolset(), open.map(OpenTool::tool));
        let oauth = toolset.possible_oauth(tool).ok_or(message!("oauth-not-used"))?;
        let (url, used) = (address::parse_url(url)?, used.filter(|_| !oauth.registers()));
        let origin = url.origin().ascii_serialization();
        let server = toolset.discovers_oauth().then(|| Server::new(&url, toolset.fixed_values(tool))).transpose()?;
        let moved_to = source.origin(destination)?;
        let endpoints = toolset.oauth_endpoints(&oauth, tool, moved_to.as_deref())?;
        let environment = if let Destination::Environment { id, .. } = destination { Some(id.clone()) } else { None };
        let secret_owner = if let Some(SecretSource::Stored { owner }) = used { Some(owner.clone()) } else { None };
        let urls = [endpoints.token.as_ref(), endpoints.authorize.as_ref(), server.as_ref().map(|it| &it.url)];
        let basis =
            oauth::digest(&serde_json::json!([oauth, urls.map(|url| url.map(url::Url::as_str)), used]).to_string());

        // One sign-in serves all of a toolset's origins.
        let audience = if oauth.signs_in() { moved_to.unwrap_or_default() } else { origin.clone() };
        let audience = serde_json::json!([environment, oauth.signs_in(), audience]).to_string();
        let is_tools_own = tool.is_some_and(|tool| toolset.has_own_auth(tool))
            || matches!(secret_owner, Some(SecretOwner::Tool { .. }));
        let owner = match open.filter(|_| is_tools_own) {
            Some(open) => open.id.map(|id| SecretOwner::Tool { id }),
            None => Some(SecretOwner::Toolset),
        };
        let place = match source.id().zip(owner).filter(|_| used != Some(&SecretSource::Unsaved)) {
            Some((id, owner)) => Place::Vault(id, self.token_slot(id, owner, audience, &basis)?),
            None => Place::Memory(format!("{:?} {basis} {audience}", source.id())),
        };

        let mut login = vec![match tool.filter(|_| is_tools_own) {
            Some(tool) => format!("{}/{}", toolset.name, tool.name),
            None => toolset.name.clone(),
        }];
        match destination {
            Destination::Own => {}
            Destination::Environment { name, .. } => login.extend(["--env".to_owned(), name.clone()]),
            Destination::Origin { origin } => login.extend(["--origin".to_owned(), origin.clone()]),
        }
        let quoted = |word: String| if word.contains(' ') { format!("'{word}'") } else { word };
        Ok(Client {
            desk: self.clone(),
            sender: self.sender(source)?,
            store: self.token_store(place)?,
            blank: TokenFacts {
                basis,
                environment,
                secret_owner,
                origins: vec![origin.clone()],
                ..TokenFacts::default()
            },
            field: toolset.auth_field(tool),
            login: Vec::from_iter(login.into_iter().map(quoted)).join(" "),
            made: Instant::now(),
            secret: None,
            is_unset: toolset.oauth(tool).is_none(),
            server,
            oauth,
            endpoints,
            origin,
        })
    }
}

impl Client {
    pub(super) fn is_its_own(&self, facts: &TokenFacts) -> bool {
        facts.basis == self.blank.basis && facts.origins.contains(&self.origin)
    }

    pub(super) fn secret_digest(&self) -> String {
        self.secret.as_ref().map(|secret| oauth::digest(secret.expose())).unwrap_or_default()
    }

    pub(super) fn kept(&self, masker: &Masker) -> Result<Option<Held>> {
        let held = self.store.load()?.inspect(|held| held.hide_in(masker));
        Ok(held.filter(|held| self.is_its_own(&held.facts) && held.tokens.secret_digest == self.secret_digest()))
    }

    pub(super) fn can_renew(&self, facts: &TokenFacts) -> bool {
        !self.oauth.signs_in() || facts.has_refresh_token
    }

    pub(super) fn sign_in_needed(&self) -> Problem {
        let message = match self.store.outlives_process() {
            true => message!("oauth-sign-in-needed", origin = self.origin, arguments = self.login),
            false if self.server.is_some() => message!("oauth-sign-in-for-run", origin = self.origin),
            false => message!("oauth-sign-in-unkept"),
        };
        Problem::from(message).in_field(self.field)
    }

    /// Refuses early, before the user is asked to approve a call that could not be made. An MCP call offers a sign-in.
    pub(crate) fn check_signed_in(&self) -> Result<()> {
        let is_ready = !self.oauth.signs_in()
            || self.server.is_some()
            || self.store.facts()?.is_some_and(|facts| self.is_its_own(&facts));
        if is_ready { Ok(()) } else { Err(self.sign_in_needed()) }
    }

    /// A token that is good now, and is not the one that the API has `rejected`. `masker` learns it.
    pub(crate) async fn token(
        &self,
        job: &Job,
        masker: &Masker,
        rejected: Option<&Held>,
        trail: &mut Trail,
    ) -> Result<Held> {
        self.token_for(&mut Errand { job, masker, trail }, rejected, None).await
    }

    /// The same, where the API's refusal may have said what it wants.
    pub(super) async fn token_for(
        &self,
        errand: &mut Errand<'_>,
        rejected: Option<&Held>,
        challenge: Option<&Challenge>,
    ) -> Result<Held> {
        let (job, masker) = (errand.job, errand.masker);
        let is_rejected = |held: &Held| rejected.is_some_and(|it| it.facts.serial == held.facts.serial);
        let will_do = |held: &Held| !is_rejected(held) && !held.facts.has_expired(self.desk.now());
        let is_good =
            |held: &Held| will_do(held) && !(self.can_renew(&held.facts) && held.facts.is_due(self.desk.now()));
        let before = self.kept(masker)?;
        if let Some(held) = before.clone().filter(is_good) {
            return Ok(held);
        }
        let waiting_since = Instant::now();
        let mut turn = self.store.turn(job).await?;
        let old = self.kept(masker)?;
        // Another call got it during the wait. It is the newest to be had, however short its life.
        let is_new = |held: &Held| !is_rejected(held) && before.as_ref().is_none_or(|it| it.facts != held.facts);
        if let Some(held) = old.clone().filter(is_new) {
            return Ok(held);
        }

        let with = (self.blank.basis.clone(), self.secret_digest());
        let shared = turn.setback.as_ref().filter(|it| {
            it.with == with && it.at > if is_passing(&it.error, &it.steps) { waiting_since } else { self.made }
        });
        let renewed = if let Some(setback) = shared {
            errand.trail.steps.extend(setback.steps.iter().cloned());
            Err(setback.error.clone())
        } else {
            let first_step = errand.trail.steps.len();
            let renewed = self.renew(errand, &turn, old.as_ref(), challenge).await;
            let (error, steps) = (renewed.as_ref().err().cloned(), errand.trail.steps[first_step..].to_vec());
            let error = error.filter(|error| error.kind != ProblemKind::Cancelled && !steps.is_empty());
            *turn.setback = error.map(|error| Setback { error, steps, at: Instant::now(), with });
            renewed
        };
        match (renewed, old.filter(will_do)) {
            (Err(error), Some(old)) if is_passing(&error, &errand.trail.steps) => {
                errand.trail.findings.extend([message!("oauth-not-renewed").warning(), error.message.warning()]);
                Ok(old)
            }
            (renewed, _) => renewed,
        }
    }

    async fn renew(
        &self,
        errand: &mut Errand<'_>,
        turn: &Turn,
        old: Option<&Held>,
        challenge: Option<&Challenge>,
    ) -> Result<Held> {
        // A refresh token gives no further scope.
        let renewable = old.filter(|_| challenge.is_none_or(|challenge| !challenge.lacks_scope));
        if let Some((old, refresh)) = renewable.and_then(|old| Some((old, old.tokens.refresh.as_ref()?))) {
            // Not cancelled: once a rotating token is spent, only this reply has the next one.
            let mut steady = Errand { job: &Job::unattended(), masker: errand.masker, trail: errand.trail };
            match self.ask(&mut steady, &old.asker(), TokenGrant::Refresh(refresh), Some(old)).await {
                Ok(new) => return Ok(self.keep(turn, new, errand.trail)),
                Err(error) if is_passing(&error, &errand.trail.steps) => return Err(error),
                Err(error) if self.oauth.signs_in() => {
                    let is_forgotten = self.oauth.registers() && oauth::is_unknown_client(&error.message);
                    if is_forgotten || error.message.args.get("error").is_some_and(|name| name == "invalid_grant") {
                        self.store.clear(turn)?;
                        self.desk.changed.notify_one();
                    } else if !self.oauth.registers() {
                        // The user can mend their own client. For Tooldesk's, a new sign-in is the only way on.
                        return Err(error);
                    }
                    errand.trail.findings.push(match is_forgotten {
                        true => message!("oauth-client-forgotten").note(),
                        false => error.message.error(),
                    });
                }
                Err(_) => {}
            }
        }
        if self.oauth.signs_in() {
            let ended = || Problem::from(message!("oauth-sign-in-ended", arguments = self.login)).in_field(self.field);
            return Err(if old.is_some() { ended() } else { self.sign_in_needed() });
        }
        // What the server asked for earlier it will ask for again.
        let earlier = old.into_iter().flat_map(|old| &old.facts.terms.oauth.scopes);
        let wanted = earlier.chain(challenge.into_iter().flat_map(|challenge| &challenge.scopes));
        let more = oauth::scope_list(wanted.filter(|_| self.oauth.scopes.is_empty()));
        let found = self.find(errand, challenge, &more).await?;
        self.agree_to_provider(errand.job, &found).await?;
        let new = self.ask(errand, &found.asker, TokenGrant::Secret, old).await?;
        Ok(self.keep(turn, new, errand.trail))
    }

    /// A vault that cannot take a token stops no call.
    pub(super) fn keep(&self, turn: &Turn, new: Held, trail: &mut Trail) -> Held {
        if let Err(error) = self.store.save(turn, &new) {
            trail.findings.extend([message!("oauth-not-kept").warning(), error.message.warning()]);
        }
        self.desk.changed.notify_one();
        new
    }
}

/// Whether [`Client::token`] has no token to give until the user signs in.
pub(super) fn asks_for_sign_in(error: &Problem) -> bool {
    matches!(
        error.code(),
        "oauth-sign-in-needed" | "oauth-sign-in-for-run" | "oauth-sign-in-unkept" | "oauth-sign-in-ended"
    )
}

/// Whether the provider was out of reach or out of order, as opposed to saying no.
pub(crate) fn is_passing(error: &Problem, steps: &[TokenStep]) -> bool {
    let is_busy = |step: &TokenStep| matches!(&step.exchange.outcome, Outcome::Replied { reply } if matches!(reply.status, 408 | 429 | 500..));
    error.kind == ProblemKind::Unreachable || error.kind == ProblemKind::Failed && steps.last().is_some_and(is_busy)
}
