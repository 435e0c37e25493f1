//! What a platform is like, as data that the window and the engine read instead of matching on its name.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::PlatformId;
use crate::model::Language;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Profile {
    pub id: PlatformId,
    pub label: &'static str,
    /// It calls from the internet, so it could not reach a local address.
    pub hosted: bool,
    /// The fields that its own console has. The form says of any other that it stays in Tooldesk.
    pub fields: &'static [Field],
    pub settings: &'static [Setting],
    pub ids: &'static [EnvelopeId],
    /// Whose secret the form edits.
    pub secret_scope: SecretScope,
    pub parameter_types: ParameterTypes,
    /// The language that the model reads, where the platform fixes it.
    pub model_language: Option<Language>,
    /// The attempt timeouts on offer, in seconds. Empty where the user has no choice.
    pub timeouts: &'static [u32],
    /// Several calls can share one request.
    pub batches: bool,
    pub probes: &'static [ProbeId],
}

impl Profile {
    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }
}

/// A part of the tool form. The system name and the parameters are on every form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Title,
    Description,
    /// Title and description exist in both languages.
    SecondLanguage,
    ResponseDescription,
    AgentDescription,
    Url,
    Enabled,
    Execution,
    Instances,
    Permission,
    App,
    Hints,
    HttpBinding,
    FixedValues,
    DrupalPlugin,
}

/// A part of the toolset's settings. Name, platform, language and environments are always there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    BaseUrl,
    DashboardUrl,
    Auth,
    Signing,
    ReservedNames,
    /// Tools are read from a live catalogue.
    Sync,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct EnvelopeId {
    /// Its key in the toolset's `ids`.
    pub key: &'static str,
    pub form: IdForm,
    /// Sent only when set, and empty in a new toolset.
    pub optional: bool,
    /// It names the customer, so a handler should check it.
    pub tenant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum IdForm {
    Ulid,
    /// The platform publishes no form. Tooldesk starts with a UUID.
    Free,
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
