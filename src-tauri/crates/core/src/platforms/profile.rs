//! What a platform is like, as data that the window and the engine read instead of matching on its name.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{PlatformId, Transport};
use crate::{
    model::{Language, Toolset},
    signing::Preset,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ShownProfile {
    #[serde(flatten)]
    pub profile: Profile,
    /// Its calls go in an envelope.
    pub webhook: bool,
    pub can_listen: bool,
    /// The recipes to start from, where it can sign and has none of its own.
    pub presets: &'static [Preset],
    pub handler_code: bool,
    /// Its calls go in a session with the server.
    pub sessions: bool,
}

impl From<PlatformId> for ShownProfile {
    fn from(platform: PlatformId) -> Self {
        let (profile, rules) = (platform.profile().clone(), platform.rules());
        let needs_recipe = profile.settings.contains(&Setting::Signing) && rules.recipe(&Toolset::default()).is_none();
        let presets = if needs_recipe { &Preset::ALL[..] } else { &[] };
        Self {
            profile,
            webhook: rules.transport().webhook().is_some(),
            can_listen: platform.can_listen(),
            presets,
            handler_code: platform.has_handler_code(),
            sessions: matches!(rules.transport(), Transport::Mcp),
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Profile {
    pub id: PlatformId,
    pub label: &'static str,
    /// It calls from the internet, so it could not reach a local address.
    pub hosted: bool,
    /// The fields that its own console has. The form says of any other that it stays in Tooldesk.
    pub fields: &'static [ToolField],
    /// The HTTP methods on offer, where a tool has a choice.
    pub methods: &'static [&'static str],
    pub settings: &'static [Setting],
    pub ids: &'static [EnvelopeId],
    /// A new toolset's authentication is a signature, until the user chooses another.
    pub starts_signed: bool,
    /// Whose secret the form edits.
    pub secret_scope: SecretScope,
    pub parameter_types: ParameterTypes,
    /// The language that the model reads, where the platform fixes it.
    pub model_language: Option<Language>,
    /// The attempt timeouts on offer, in seconds, where the console has a list of them.
    pub timeouts: &'static [u32],
    /// A new tool's timeout, and every call's where the user has no choice.
    pub timeout_s: u32,
    /// The names of the ways in which its own sources write the envelope.
    pub variants: &'static [&'static str],
    /// Several calls can share one request. On a webhook platform the envelope says so, as it does of `probes`.
    #[serde(skip)]
    pub(super) batches: bool,
    #[serde(skip)]
    pub(super) probes: &'static [ProbeId],
}

impl Profile {
    pub(super) const PLAIN: Self = Self {
        id: PlatformId::Custom,
        label: "",
        hosted: false,
        fields: &[],
        methods: &[],
        settings: &[],
        ids: &[],
        starts_signed: false,
        secret_scope: SecretScope::Toolset,
        parameter_types: ParameterTypes::JsonSchema,
        model_language: None,
        timeouts: &[],
        timeout_s: 30,
        variants: &[],
        batches: false,
        probes: &[],
    };

    pub fn offers_timeout(&self, seconds: u32) -> bool {
        self.timeouts.contains(&seconds) || (!self.hosted || self.has(ToolField::Timeout)) && seconds > 0
    }

    pub fn lets_choose_timeout(&self) -> bool {
        !self.hosted || !self.timeouts.is_empty() || self.has(ToolField::Timeout)
    }

    pub fn has(&self, field: ToolField) -> bool {
        self.fields.contains(&field)
    }
}

/// A part of the tool form. The system name and the parameters are on every form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolField {
    Title,
    Description,
    /// Title and description exist in both languages.
    SecondLanguage,
    ResponseDescription,
    AgentDescription,
    Url,
    Enabled,
    Execution,
    /// Any number of seconds.
    Timeout,
    /// The background mode, as a switch.
    Async,
    Strict,
    RetryCount,
    /// The rest of a retry plan.
    Backoff,
    /// The HTTP method, without the rest of a binding.
    Method,
    ArgumentsAtRoot,
    Instances,
    Permission,
    App,
    Hints,
    HttpBinding,
    FixedValues,
    /// The fields of a JSON reply that the model gets.
    Reply,
    DrupalPlugin,
}

/// A part of the toolset's settings. Name, platform, language and environments are always there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    BaseUrl,
    /// A program to start, in place of the base URL.
    Command,
    DashboardUrl,
    Envelope,
    Auth,
    /// Among the ways of authenticating.
    Oauth,
    /// The server tells what OAuth's settings leave out.
    OauthDiscovery,
    Signing,
    ReservedNames,
    /// Tools are read from a live catalogue.
    Sync,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct EnvelopeId {
    /// Its key in the toolset's `ids`.
    pub key: &'static str,
    pub kind: IdKind,
    /// Sent only when set, and empty in a new toolset.
    pub optional: bool,
    /// It names the customer, so a handler should check it.
    pub tenant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum IdKind {
    Ulid,
    /// The platform publishes no form. Tooldesk starts with a UUID.
    Free,
    Phone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SecretScope {
    Tool,
    Toolset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ParameterTypes {
    JsonSchema,
    /// A flat list of strings, numbers and booleans.
    Scalars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ProbeId {
    Valid,
    Unsigned,
    WrongSecret,
    Tampered,
    Stale,
    RawBytes,
    Replay,
    WrongTenant,
    EventId,
    BadArguments,
    Batch,
    OldSecret,
    Latency,
    Leak,
}

impl ProbeId {
    pub const ALL: [Self; 14] = [
        Self::Valid,
        Self::Unsigned,
        Self::WrongSecret,
        Self::Tampered,
        Self::Stale,
        Self::RawBytes,
        Self::Replay,
        Self::WrongTenant,
        Self::EventId,
        Self::BadArguments,
        Self::Batch,
        Self::OldSecret,
        Self::Latency,
        Self::Leak,
    ];
}
