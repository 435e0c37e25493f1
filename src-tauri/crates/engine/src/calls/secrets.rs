//! Finds the secrets for a call, and asks before one is used on an origin that it was not set for.

use std::borrow::Cow;

use indexmap::IndexSet;
use tooldesk_core::{
    Finding, Result, message,
    model::{
        Auth, Destination, FoundSecret, Instance, OAuth, Secret, SecretKind, SecretOwner, SecretSlot, SecretSource,
        Tool, Trigger,
    },
    oauth::leave_for_tokens,
    wire::{
        HIDDEN, Masker, Secrets,
        address::{self, Reach},
    },
};
use tooldesk_vault::SecretInfo;

use crate::{
    Desk, Job, OpenTool, Source,
    oauth::{Client, Held},
    own_env,
    programs::Program,
    source::SourceStore,
};

/// The secrets within reach of one tool at one destination. Without a tool, those of the toolset.
pub(crate) struct SecretLookup<'a> {
    source: &'a Source,
    tool: Option<&'a OpenTool>,
    destination: &'a Destination,
    stored: Vec<SecretInfo>,
    unsaved: &'a Secrets,
}

/// What a call may use, and what must be hidden in whatever comes back.
#[derive(Clone, Default)]
pub(crate) struct CallSecrets {
    pub secrets: Secrets,
    /// Where the signing secret or credential came from.
    pub used: Option<SecretSource>,
    pub masker: Masker,
    pub findings: Vec<Finding>,
    /// What gets its tokens. It alone has OAuth's secret.
    pub oauth: Option<Box<Client>>,
    /// What calls go to, where that is no URL.
    pub program: Option<Program>,
}

impl CallSecrets {
    /// Only a call of Try pays for reading them.
    pub(crate) fn hide_model_keys(&mut self, source: &Source, trigger: Trigger) -> Result<()> {
        if trigger == Trigger::Try {
            self.masker = source.hiding_model_keys(self.masker.clone())?;
        }
        Ok(())
    }

    pub(crate) fn secrets_with(&self, token: Option<&Held>) -> Cow<'_, Secrets> {
        let mut secrets = Cow::Borrowed(&self.secrets);
        if self.oauth.is_some() {
            // A request that will not be sent needs no real one.
            let token = token.map_or_else(|| HIDDEN.into(), |held| held.tokens.access.clone());
            secrets.to_mut().insert(SecretKind::AccessToken, token);
        }
        secrets
    }
}

static NONE_UNSAVED: std::sync::LazyLock<Secrets> = std::sync::LazyLock::new(Secrets::new);

impl<'a> SecretLookup<'a> {
    pub fn new(source: &'a Source, tool: Option<&'a OpenTool>, destination: &'a Destination) -> Result<Self> {
        let stored = match source.in_vault() {
            Some((vault, id)) => vault.secrets_for(id, tool.and_then(|tool| tool.id))?,
            None => Vec::new(),
        };
        Ok(Self { source, tool, destination, stored, unsaved: &NONE_UNSAVED })
    }

    /// Values from a form, which stand in for the tool's and the toolset's.
    pub fn with_unsaved(self, unsaved: &'a Secrets) -> Self {
        Self { unsaved, ..self }
    }

    /// The environment's secret wins, then the tool's, then the toolset's. An unreadable one never falls back.
    pub fn find(&self, kind: &SecretKind) -> Result<Option<FoundSecret>> {
        if let SourceStore::File { bundle, .. } = &self.source.store {
            let found = self.find_variable(kind);
            if let Some(FoundSecret { source: SecretSource::Variable { name }, .. }) = &found
                && kind.is_sent()
                && *name != kind.variable()
            {
                // Names that differ only in punctuation or case have one variable.
                let signs = |tool: &&Tool| bundle.toolset.secret_kind(Some(tool)) == Some(SecretKind::Signing);
                let mut signing = bundle.tools.iter().map(|entry| &entry.tool).filter(signs);
                if let Some(other) = signing.find(|tool| kind.tool_variable(&tool.name).as_ref() == Some(name)) {
                    return Err(message!("secret-variable-shared", variable = name, tool = other.name).into());
                }
            }
            return Ok(found);
        }
        let winner = self.winner(kind);
        let from_environment = winner.is_some_and(|info| matches!(info.slot.owner, SecretOwner::Environment { .. }));
        if let Some(secret) = self.unsaved.get(kind).filter(|_| !from_environment) {
            return Ok(Some(FoundSecret { secret: secret.entered()?, source: SecretSource::Unsaved }));
        }
        let Some(SecretInfo { slot, .. }) = winner else { return Ok(None) };
        let source = SecretSource::Stored { owner: slot.owner.clone() };
        Ok(self.source.stored_secret(slot)?.map(|secret| FoundSecret { secret, source }))
    }

    /// Whose stored secret of this kind a call would use.
    pub fn owner(&self, kind: &SecretKind) -> Option<SecretOwner> {
        self.winner(kind).map(|info| info.slot.owner.clone())
    }

    fn winner(&self, kind: &SecretKind) -> Option<&SecretInfo> {
        // A previous secret belongs to the owner of the current one, not to whoever else has one.
        if *kind == SecretKind::PreviousSigning {
            let owner = self.winner(&SecretKind::Signing)?.slot.owner.clone();
            return self.info(&SecretSlot { owner, kind: kind.clone() });
        }
        let tool = (self.tool.and_then(|tool| tool.id), self.tool.map(OpenTool::tool));
        let mut owners = self.source.toolset().secret_owners(tool, kind, self.destination).into_iter();
        owners.find_map(|owner| self.info(&SecretSlot { owner, kind: kind.clone() }))
    }

    fn info(&self, slot: &SecretSlot) -> Option<&SecretInfo> {
        self.stored.iter().find(|info| info.slot == *slot)
    }

    fn variables(&self, kind: &SecretKind) -> impl Iterator<Item = String> + use<> {
        let (toolset, tool) = (self.source.toolset(), self.tool.map(OpenTool::tool));
        // The general variable has one meaning, so a secret that signs is never sent, nor one API's key to another.
        let is_general = match (&self.source.store, tool.filter(|tool| toolset.has_own_auth(tool))) {
            (SourceStore::File { general_auth, .. }, Some(tool)) if !matches!(kind, SecretKind::Protected { .. }) => {
                toolset.auth == Auth::None && tool.http.auth.as_ref() == Some(general_auth)
            }
            _ => true,
        };
        tool.and_then(|tool| kind.tool_variable(&tool.name)).into_iter().chain(is_general.then(|| kind.variable()))
    }

    /// The kind under the name that the user knows it by now, for a message.
    fn named(&self, kind: &SecretKind) -> SecretKind {
        let own = self.tool.into_iter().flat_map(|tool| tool.tool().protected());
        let value = own.chain(self.source.toolset().protected()).find(|value| value.kind == *kind);
        kind.called(value.map(|value| value.name))
    }

    fn find_variable(&self, kind: &SecretKind) -> Option<FoundSecret> {
        self.variables(kind).find_map(|name| {
            let secret = Secret::from(own_env::text(&name)?).entered().ok()?;
            Some(FoundSecret { secret, source: SecretSource::Variable { name } })
        })
    }

    /// Everything that a call to `url` needs: the tool's secret and its protected values.
    pub async fn for_call(&self, job: &Job, url: &str, instance: Option<&Instance>) -> Result<CallSecrets> {
        let toolset = self.source.toolset();
        let tool = self.tool.map(OpenTool::tool);
        let protected = toolset.protected_values(tool, instance);
        let protected: Vec<_> = protected.into_iter().map(|value| value.kind).collect();
        let call_secrets = self.for_kinds(job, url, toolset.secret_kind(tool).into_iter().chain(protected)).await?;
        let program = toolset.has_program().then(|| Program::new(self.source, &call_secrets)).transpose()?;
        Ok(CallSecrets { program, ..call_secrets })
    }

    pub async fn for_kinds(
        &self,
        job: &Job,
        url: &str,
        kinds: impl Iterator<Item = SecretKind> + Send,
    ) -> Result<CallSecrets> {
        let mut call_secrets = CallSecrets::default();
        let mut read = 0;
        for kind in kinds.collect::<IndexSet<_>>() {
            let oauth = kind.buys_tokens().then(|| self.oauth()).flatten();
            // A token URL that is yet to be discovered is asked about then.
            let goes_to = if kind.buys_tokens() { self.token_url()? } else { Some(url.to_owned()) };
            if oauth.as_ref().is_some_and(OAuth::registers) {
                continue;
            }
            let signs_in = oauth.is_some_and(|oauth| oauth.signs_in());
            let Some(found) = self.find(&kind)? else {
                // A client that users sign in to may be a public one, with no secret.
                call_secrets.findings.extend((!signs_in).then(|| self.missing(&kind)).transpose()?);
                continue;
            };
            if let (SecretSource::Stored { .. }, Some(info)) = (&found.source, self.winner(&kind)) {
                if let Some(url) = &goes_to {
                    self.agree_to_origin(job, info, url).await?;
                }
                // A sign-in's token knows its own origins.
                if kind.buys_tokens() && !signs_in {
                    self.agree_to_tokens(job, info, &address::parse_url(url)?.origin().ascii_serialization()).await?;
                }
                read += 1;
            }
            call_secrets.findings.extend(found.secret.findings());
            if matches!(kind, SecretKind::Signing | SecretKind::Credential) || kind.buys_tokens() {
                call_secrets.used = Some(found.source);
            }
            call_secrets.secrets.insert(kind, found.secret);
        }
        call_secrets.findings.dedup();
        let named: Vec<_> = call_secrets.secrets.iter().map(|(kind, secret)| (self.named(kind), secret)).collect();
        call_secrets.masker = Masker::new(named.iter().map(|(kind, secret)| (kind, *secret)));
        // Most toolsets have one secret, which has just been read.
        if !matches!(self.source.in_vault(), Some((vault, id)) if !vault.has_more_secrets(id, read)?) {
            call_secrets.masker = call_secrets.masker.and(self.source.fingerprints()?);
        }
        Ok(call_secrets)
    }

    /// Completes the secrets for `url` with what gets its tokens, if it needs any.
    pub(crate) fn with_oauth(&self, desk: &Desk, url: &str, mut call_secrets: CallSecrets) -> Result<CallSecrets> {
        let Some(oauth) = self.oauth() else { return Ok(call_secrets) };
        let mut client =
            desk.oauth_client(self.source, self.tool, self.destination, url, call_secrets.used.as_ref())?;
        client.secret = call_secrets.secrets.remove(&oauth.secret_kind());
        client.server.iter_mut().for_each(|server| server.secrets.clone_from(&call_secrets.secrets));
        desk.tokens.hide_in(&call_secrets.masker);
        Ok(CallSecrets { oauth: Some(Box::new(client)), ..call_secrets })
    }

    fn oauth(&self) -> Option<OAuth> {
        self.source.toolset().possible_oauth(self.tool.map(OpenTool::tool))
    }

    /// It refuses settings that could get no token.
    pub(crate) fn token_url(&self) -> Result<Option<String>> {
        let (toolset, tool) = (self.source.toolset(), self.tool.map(OpenTool::tool));
        let origin = self.source.origin(self.destination)?;
        if let Some(problem) = toolset.oauth_findings(tool, origin.as_deref()).into_iter().find(Finding::is_error) {
            return Err(problem.into());
        }
        let oauth = self.oauth().ok_or(message!("oauth-not-used"))?;
        Ok(toolset.oauth_endpoints(&oauth, tool, origin.as_deref())?.token.map(String::from))
    }

    /// Whoever has a token can do what its secret can, so a new token asks about a new origin as a secret does.
    async fn agree_to_tokens(&self, job: &Job, info: &SecretInfo, origin: &str) -> Result<()> {
        let (Some((vault, id)), leave) = (self.source.in_vault(), leave_for_tokens(origin)) else { return Ok(()) };
        if info.origins.contains(&leave) {
            return Ok(());
        }
        job.confirm(message!("oauth-confirm-token", origin = origin)).await?;
        vault.allow_origin(id, &info.slot, &leave)
    }

    pub(crate) async fn agree_to_sign_in(&self, job: &Job, origins: &[String]) -> Result<()> {
        let is_used = self.oauth().is_some_and(|oauth| !oauth.registers());
        let Some(info) = self.winner(&SecretKind::ClientSecret).filter(|_| is_used) else { return Ok(()) };
        for origin in origins {
            self.agree_to_tokens(job, info, origin).await?;
        }
        Ok(())
    }

    /// Only a signature may be left out, and only where the tool never had one.
    fn missing(&self, kind: &SecretKind) -> Result<Finding> {
        // In CI, a secret that was never configured arrives as an empty variable.
        let is_blank = self.source.id().is_none() && self.variables(kind).any(|name| own_env::get(&name).is_some());
        let expected = is_blank || self.tool.is_some_and(|tool| tool.entry.signed);
        let has_own_auth = self.tool.is_some_and(|tool| self.source.toolset().has_own_auth(tool.tool()));
        Err(match self.named(kind) {
            SecretKind::Signing if !expected => return Ok(message!("call-unsigned").warning()),
            _ if self.source.id().is_none() => {
                message!("secret-variable-missing", variables = self.variables(kind).collect::<Vec<_>>().join(" / "))
            }
            SecretKind::Protected { key, .. } => message!("protected-value-missing", key = key),
            _ if has_own_auth => message!("own-secret-missing"),
            SecretKind::ClientSecret | SecretKind::Registration { .. } => message!("oauth-no-client-secret"),
            SecretKind::Password => message!("oauth-no-password"),
            SecretKind::Credential | SecretKind::AccessToken | SecretKind::Tokens { .. } => {
                message!("credential-missing")
            }
            SecretKind::Signing | SecretKind::PreviousSigning => message!("signing-secret-missing"),
        }
        .into())
    }

    async fn agree_to_origin(&self, job: &Job, info: &SecretInfo, url: &str) -> Result<()> {
        let Some((vault, id)) = self.source.in_vault() else { return Ok(()) };
        // The consent to a program covers the secrets that it gets.
        if self.source.toolset().has_program() {
            return Ok(());
        }
        let url = address::parse_url(url)?;
        let origin = url.origin().ascii_serialization();
        let sent = info.slot.kind.is_sent();
        if info.origins.contains(&origin) || !sent && Reach::of_url(&url).is_this_machine() {
            return Ok(());
        }
        job.confirm(if sent {
            message!("confirm-send-secret", origin = origin)
        } else {
            message!("confirm-sign-for-origin", origin = origin)
        })
        .await?;
        vault.allow_origin(id, &info.slot, &origin)
    }
}
