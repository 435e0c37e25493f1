//! Which secrets a tool's calls use, and whose they are.

use std::sync::LazyLock;

use crate::{
    model::{
        Auth, Destination, Environment, FixedValue, Instance, ProtectedValue, SecretKind, SecretOwner, SecretSlot,
        Tool, ToolId, Toolset,
    },
    oauth::leave_for_tokens,
    platforms::{Setting, ToolField},
    variables::Scope,
    wire::address,
};

impl Toolset {
    /// The protected values that a call of this tool sends. Without a tool, those of a request for the catalogue.
    pub fn protected_values<'a>(
        &'a self,
        tool: Option<&'a Tool>,
        instance: Option<&'a Instance>,
    ) -> Vec<ProtectedValue<'a>> {
        static NO_TOOL: LazyLock<Tool> = LazyLock::new(Tool::default);
        let tool = tool.filter(|_| !self.has_program()).unwrap_or(&NO_TOOL);
        let own = tool.http.fixed.iter().filter(|_| self.platform.profile().has(ToolField::FixedValues));
        let fixed = self.inherited(tool).chain(own).filter_map(FixedValue::protected);
        fixed.chain(instance.into_iter().flat_map(Instance::protected)).collect()
    }

    /// Its own protected values, on any platform.
    pub fn protected(&self) -> impl Iterator<Item = ProtectedValue<'_>> {
        self.fixed.iter().filter_map(FixedValue::protected)
    }

    /// Whether its webhook platform lets the user set up how it proves itself: by which credential or signature.
    pub fn chooses_platform_auth(&self) -> bool {
        self.webhook().is_some() && self.platform.profile().settings.contains(&Setting::Auth)
    }

    /// Whether the tool replaces the toolset's authentication. Then the toolset's secret is never used for it.
    pub fn has_own_auth(&self, tool: &Tool) -> bool {
        self.platform.profile().has(ToolField::HttpBinding) && tool.http.auth.is_some()
    }

    /// The authentication that `TOOLDESK_SECRET` is for: the toolset's, or else one that its tools leave no doubt about.
    pub fn general_auth<'a>(&self, tools: impl Iterator<Item = &'a Tool>) -> Auth {
        let own = self.rules().auth(self, None);
        let mut of_tools: Vec<_> =
            tools.map(|tool| self.rules().auth(self, Some(tool))).filter(|it| *it != Auth::None).collect();
        of_tools.dedup();
        match of_tools.as_slice() {
            _ if own != Auth::None => own,
            [only] => only.clone(),
            several if several.contains(&Auth::Signature) => Auth::Signature,
            _ => Auth::None,
        }
    }

    /// The owners whose secret of this kind a call may use. The first that has one wins.
    pub fn secret_owners(
        &self,
        (id, tool): (Option<ToolId>, Option<&Tool>),
        kind: &SecretKind,
        destination: &Destination,
    ) -> Vec<SecretOwner> {
        let replaces = |tool: &&Tool| self.has_own_auth(tool) && !matches!(kind, SecretKind::Protected { .. });
        let own_auth = tool.filter(replaces).and_then(|tool| tool.http.auth.as_ref());
        // An environment's secret is for its own server, and suits any tool that authenticates as the toolset does.
        let environment = match destination {
            Destination::Environment { id, .. } if own_auth.is_none_or(|auth| *auth == self.auth) => {
                Some(SecretOwner::Environment { id: id.clone() })
            }
            _ => None,
        };
        let shared = own_auth.is_none().then_some(SecretOwner::Toolset);
        // A tool keeps the secret of a value that it once had, which must not stand in for the toolset's.
        let is_inherited = self.protected().any(|value| value.kind == *kind)
            && tool.is_none_or(|tool| tool.protected().all(|value| value.kind != *kind));
        let own = id.filter(|_| !is_inherited).map(|id| SecretOwner::Tool { id });
        environment.into_iter().chain(own).chain(shared).collect()
    }

    /// Whether the secret that the tool's calls to its own URL use is set.
    pub fn has_secret(&self, id: ToolId, tool: &Tool, is_set: impl Fn(&SecretSlot) -> bool) -> bool {
        self.secret_slot(id, tool, is_set).is_some()
    }

    /// Where that secret is.
    pub fn secret_slot(&self, id: ToolId, tool: &Tool, is_set: impl Fn(&SecretSlot) -> bool) -> Option<SecretSlot> {
        let kind = self.secret_kind(Some(tool))?;
        let owners = self.secret_owners((Some(id), Some(tool)), &kind, &Destination::Own);
        owners.into_iter().map(|owner| SecretSlot { owner, kind: kind.clone() }).find(is_set)
    }

    /// The kind of secret that calls of this tool use, if any.
    pub fn secret_kind(&self, tool: Option<&Tool>) -> Option<SecretKind> {
        match self.rules().auth(self, tool) {
            Auth::None => None,
            Auth::Signature => Some(SecretKind::Signing),
            Auth::Oauth2(oauth) => Some(oauth.secret_kind()),
            _ => Some(SecretKind::Credential),
        }
    }

    /// What setting a secret of this kind agrees to, for one tool or for the base URL, with variables expanded.
    pub fn secret_origins(&self, kind: &SecretKind, tool: Option<&Tool>, at: Option<&Environment>) -> Vec<String> {
        let scope = Scope::new(self, at);
        let Ok(origin) = scope.origin() else { return Vec::new() };
        let tool = tool.map(|tool| scope.tool(tool).value);
        scope.all_settings().value.expanded_secret_origins(kind, tool.as_deref(), origin.as_deref())
    }

    fn expanded_secret_origins(&self, kind: &SecretKind, tool: Option<&Tool>, origin: Option<&str>) -> Vec<String> {
        let own =
            || address::origin_of(&tool.map_or(self.base_url.as_str().into(), |it| self.rules().endpoint(self, it)));
        let api = origin.map_or_else(own, address::origin_of);
        if !kind.buys_tokens() {
            return Vec::from_iter(api);
        }
        let Some(oauth) = self.oauth(tool).filter(|oauth| oauth.secret_kind() == *kind) else { return Vec::new() };
        let endpoints = self.oauth_endpoints(&oauth, tool, origin.and(api.as_deref())).ok();
        let provider = endpoints.and_then(|it| it.token).map(|url| url.origin().ascii_serialization());
        provider.into_iter().chain(api.as_deref().map(leave_for_tokens)).collect()
    }
}
