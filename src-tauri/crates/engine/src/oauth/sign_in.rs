//! Signing in and out, and what there is to tell of a token.

use std::{collections::BTreeSet, time::Duration};

use serde::Serialize;
use tooldesk_core::{
    Problem, Result, message,
    model::{Destination, Grant, SecretSource, TokenStep},
    oauth::TokenGrant,
    variables,
    wire::address,
};
use ts_rs::TS;

use super::{Client, Trail, requests::Errand};
use crate::{Desk, Job, OpenTool, Source, calls::SecretLookup};

/// How long a sign-in waits for the browser, unless it is told.
pub const SIGN_IN_SECONDS: u64 = 300;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TokenStatus {
    pub grant: Grant,
    pub state: TokenState,
    /// Unix milliseconds: when the token renews, or else when it ends. Its provider may not have told.
    pub until: Option<i64>,
    /// Whose token it is, where that was discovered.
    pub issuer: Option<String>,
}

/// How to go about a sign-in.
pub struct SignInOptions {
    /// How long the browser has to answer.
    pub patience: Duration,
    /// Further ones, which a server has asked for.
    pub scopes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TokenState {
    /// Calls are refused until the user signs in.
    SignedOut,
    /// The next call gets one.
    NotFetched,
    Renews,
    /// It cannot be renewed.
    Ends,
}

impl Client {
    async fn start_anew(&self, errand: &mut Errand<'_>, options: SignInOptions) -> Result<()> {
        let found = self.find(errand, None, &options.scopes).await?;
        if self.oauth.signs_in() {
            return self.visit(errand, found, options.patience).await.map(drop);
        }
        self.agree_to_provider(errand.job, &found).await?;
        let mut turn = self.store.turn(errand.job).await?;
        self.store.save(&turn, &self.ask(errand, &found.asker, TokenGrant::Secret, None).await?)?;
        *turn.setback = None;
        Ok(())
    }

    fn status(&self) -> Result<TokenStatus> {
        let facts = self.store.facts()?.filter(|facts| self.is_its_own(facts));
        let issuer = facts.as_ref().map(|facts| facts.terms.issuer.clone()).filter(|issuer| !issuer.is_empty());
        let (state, until) = match facts {
            Some(facts) if self.can_renew(&facts) => (TokenState::Renews, facts.renew_at()),
            Some(facts) if !facts.has_expired(self.desk.now()) => (TokenState::Ends, facts.expires_at),
            _ if self.oauth.signs_in() => (TokenState::SignedOut, None),
            _ => (TokenState::NotFetched, None),
        };
        Ok(TokenStatus { grant: self.oauth.grant(), state, until, issuer })
    }
}

/// Whose OAuth is meant: a tool's, or without one the toolset's.
struct Subject {
    source: Source,
    tool: Option<OpenTool>,
    destination: Destination,
    url: String,
}

impl Subject {
    fn new(source: &Source, tool: Option<&OpenTool>, destination: Destination) -> Result<Self> {
        let (source, destination) = (source.at(&destination)?, source.current(destination)?);
        let (toolset, mut tool) = (source.toolset(), tool.map(|open| source.expand(open.clone()).value));
        if toolset.possible_oauth(tool.as_ref().map(OpenTool::tool)).is_none() {
            let own =
                source.tools()?.into_iter().find(|open| tool.is_none() && toolset.oauth(Some(open.tool())).is_some());
            let of_tool =
                |open: OpenTool| message!("oauth-only-tools", toolset = toolset.name, tool = open.tool().name);
            return Err(own.map_or(message!("oauth-not-used"), of_tool).into());
        }
        // A toolset with no URL of its own is where its tools are. Without its id, a tool's own secret plays no part.
        if tool.is_none() && source.url(None, &Destination::Own).ok().and_then(|url| address::origin_of(&url)).is_none()
        {
            let first = source.tools()?.into_iter().find(|open| !toolset.has_own_auth(open.tool()));
            tool = first.map(|open| OpenTool { id: None, ..open });
        }
        let url = source.url(tool.as_ref().map(OpenTool::tool), &destination)?;
        variables::check_host(&url)?;
        Ok(Self { source, tool, destination, url })
    }

    fn lookup(&self) -> Result<SecretLookup<'_>> {
        SecretLookup::new(&self.source, self.tool.as_ref(), &self.destination)
    }

    /// It has no secret, so it can only look at what is kept.
    fn onlooker(&self, desk: &Desk) -> Result<Client> {
        let kind = self.source.toolset().secret_kind(self.tool.as_ref().map(OpenTool::tool));
        let lookup = self.lookup()?;
        let used = kind.and_then(|kind| lookup.owner(&kind)).map(|owner| SecretSource::Stored { owner });
        desk.oauth_client(&self.source, self.tool.as_ref(), &self.destination, &self.url, used.as_ref())
    }

    /// Those of all the tools that share its sign-in.
    fn origins(&self) -> Result<Vec<String>> {
        let shares = |open: &OpenTool| !self.source.toolset().has_own_auth(open.tool());
        let tools = if self.tool.as_ref().is_none_or(shares) { self.source.tools()? } else { Vec::new() };
        let urls =
            tools.iter().filter(|open| shares(open)).map(|it| self.source.url(Some(it.tool()), &self.destination));
        let origins = urls.flatten().chain([self.url.clone()]).filter_map(|url| address::origin_of(&url));
        Ok(origins.collect::<BTreeSet<_>>().into_iter().collect())
    }
}

impl Desk {
    /// It reads no secret and sends nothing.
    pub fn token_status(
        &self,
        source: &Source,
        tool: Option<&OpenTool>,
        destination: Destination,
    ) -> Result<TokenStatus> {
        let subject = Subject::new(source, tool, destination)?;
        subject.lookup()?.token_url()?;
        subject.onlooker(self)?.status()
    }

    /// Gets a new token now: through the browser, or else with the secret. `steps` takes what it sends, masked.
    pub async fn sign_in(
        &self,
        job: &Job,
        (source, tool): (&Source, Option<&OpenTool>),
        destination: Destination,
        options: SignInOptions,
        steps: &mut Vec<TokenStep>,
    ) -> Result<TokenStatus> {
        let subject = Subject::new(source, tool, destination)?;
        let (lookup, toolset) = (subject.lookup()?, subject.source.toolset());
        // The server is asked how to sign in, and may want its protected values for that.
        let protected = if toolset.discovers_oauth() { toolset.protected_values(None, None) } else { Vec::new() };
        let kind = toolset.secret_kind(subject.tool.as_ref().map(OpenTool::tool));
        let kinds = Vec::from_iter(kind.into_iter().chain(protected.into_iter().map(|value| value.kind)));
        let call_secrets = lookup.for_kinds(job, &subject.url, kinds.into_iter()).await?;
        let call_secrets = lookup.with_oauth(self, &subject.url, call_secrets)?;
        let (mut client, mut trail) = (*call_secrets.oauth.ok_or(message!("oauth-not-used"))?, Trail::default());
        if client.oauth.signs_in() {
            if !client.store.outlives_process() {
                return Err(client.sign_in_needed());
            }
            client.blank.origins = subject.origins()?;
            lookup.agree_to_sign_in(job, &client.blank.origins).await?;
        }
        let outcome =
            client.start_anew(&mut Errand { job, masker: &call_secrets.masker, trail: &mut trail }, options).await;
        trail.findings.into_iter().for_each(|finding| job.note(call_secrets.masker.masked_message(finding.message)));
        steps.append(&mut trail.steps);
        outcome.map_err(|error| Problem { message: call_secrets.masker.masked_message(error.message), ..error })?;
        client.status()
    }

    /// Erases the tokens, and says whether there were any. A provider that was seen to offer it is asked to revoke them.
    pub async fn sign_out(
        &self,
        job: &Job,
        (source, tool): (&Source, Option<&OpenTool>),
        destination: Destination,
        steps: &mut Vec<TokenStep>,
    ) -> Result<bool> {
        let subject = Subject::new(source, tool, destination)?;
        let mut client = subject.onlooker(self)?;
        let turn = client.store.turn(job).await?;
        let facts = client.store.facts()?;
        // Neither a locked keyring nor a provider that is down keeps anyone signed in here.
        let is_revocable = facts.as_ref().is_some_and(|facts| facts.terms.revocation_url.is_some());
        let held = is_revocable.then(|| client.store.load().ok()).flatten().flatten();
        client.store.clear(&turn)?;
        drop(turn);
        self.changed.notify_one();
        if let Some(held) = held {
            let secret = subject.lookup()?.find(&client.oauth.secret_kind()).ok().flatten().map(|found| found.secret);
            client.secret = secret.filter(|it| tooldesk_core::oauth::digest(it.expose()) == held.tokens.secret_digest);
            let mut trail = Trail::default();
            let revoked = match source.masker() {
                Ok(masker) => client.revoke(&mut Errand { job, masker: &masker, trail: &mut trail }, &held).await,
                Err(error) => Err(error),
            };
            if let Err(error) = revoked {
                job.note(message!("oauth-not-revoked"));
                job.note(error.message);
            }
            steps.append(&mut trail.steps);
        }
        Ok(facts.is_some())
    }
}
