use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Bilingual, HttpBinding, ProtectedValue, SecretKind, ids::id_defaults_to_name};
use crate::{Finding, json::JsonText, limits, message};

/// Every platform's fields side by side, so that changing a toolset's platform loses none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Tool {
    /// The system name. For Drupal it is the config's `id`.
    pub name: String,
    pub title: Bilingual,
    pub description: Bilingual,
    pub response_description: Bilingual,
    /// Senler's technical description and Drupal's override: the model reads it instead of `description`.
    pub agent_description: String,
    pub url: String,
    /// The only stored form of the parameters.
    pub input_schema: JsonText,
    pub output_schema: Option<JsonText>,
    pub enabled: bool,
    pub permission: Permission,
    pub execution: Execution,
    /// For a platform that counts retries. One that has windows for them reads `execution`.
    pub retries: RetryPlan,
    /// The body is the arguments alone.
    pub arguments_at_root: bool,
    /// The platform asks the model's vendor to hold the arguments to the schema.
    pub strict: bool,
    /// What the user says that the tool does. Until they say, it counts as modifying.
    pub operation: Option<Operation>,
    pub destructive: bool,
    /// The hints that an MCP server or file declared.
    pub hints: Hints,
    pub configurable: bool,
    pub allow_multiple: bool,
    pub instances: Vec<Instance>,
    pub app: AppLink,
    pub http: HttpBinding,
    pub reply: ReplyFields,
    pub drupal: DrupalConfig,
    /// By format: the imported entry's keys that Tooldesk does not edit, written back on export.
    pub other_keys: IndexMap<String, JsonText>,
    /// A live catalogue lists it.
    pub synced: bool,
    /// The name that a live catalogue lists it under, where that is not its system name.
    pub listed_name: String,
}

impl Default for Tool {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: Bilingual::default(),
            description: Bilingual::default(),
            response_description: Bilingual::default(),
            agent_description: String::new(),
            url: String::new(),
            input_schema: JsonText::default(),
            output_schema: None,
            enabled: true,
            permission: Permission::default(),
            execution: Execution::default(),
            retries: RetryPlan::default(),
            arguments_at_root: false,
            strict: false,
            operation: None,
            destructive: false,
            hints: Hints::default(),
            configurable: false,
            allow_multiple: false,
            instances: Vec::new(),
            app: AppLink::default(),
            http: HttpBinding::default(),
            reply: ReplyFields::default(),
            drupal: DrupalConfig::default(),
            other_keys: IndexMap::new(),
            synced: false,
            listed_name: String::new(),
        }
    }
}

impl Tool {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Its protected values on any platform and in any instance.
    pub fn protected(&self) -> impl Iterator<Item = ProtectedValue<'_>> {
        self.http.protected().chain(self.instances.iter().flat_map(Instance::protected))
    }

    /// Whether the user, not a server's hint, has marked the tool as changing nothing.
    pub fn is_read_only(&self) -> bool {
        !self.destructive && self.operation.is_some_and(Operation::is_read_only)
    }

    /// From the operation where the user chose one, as Drupal's bridge derives them; else as declared, else as `implied`.
    pub(crate) fn full_hints(&self, implied: Hints) -> Hints {
        let open_world = self.hints.open_world.or(implied.open_world);
        match self.operation.map(Operation::is_read_only) {
            read_only @ Some(_) => {
                Hints { read_only, destructive: Some(self.destructive), idempotent: read_only, open_world }
            }
            None => Hints {
                read_only: self.hints.read_only.or(implied.read_only),
                destructive: self.destructive.then_some(true).or(self.hints.destructive).or(implied.destructive),
                idempotent: self.hints.idempotent.or(implied.idempotent),
                open_world,
            },
        }
    }
}

/// Ordered from the loosest to the strictest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    #[default]
    AlwaysAllow,
    NeedsApproval,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Execution {
    pub mode: Mode,
    pub timeout_s: u32,
    pub retry: RetryWindow,
}

impl Default for Execution {
    fn default() -> Self {
        Self { mode: Mode::Instant, timeout_s: 30, retry: RetryWindow::None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Instant,
    WaitResult,
    Background,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum RetryWindow {
    #[default]
    #[serde(rename = "none")]
    None,
    #[serde(rename = "5m")]
    FiveMinutes,
    #[serde(rename = "3h")]
    ThreeHours,
    #[serde(rename = "1d")]
    OneDay,
}

impl RetryWindow {
    /// When each attempt falls, in seconds from the first.
    pub fn offsets(self) -> &'static [u32] {
        match self {
            Self::None => &[0],
            Self::FiveMinutes => &[0, 15, 60, 180, 300],
            Self::ThreeHours => &[0, 60, 300, 900, 1800, 3600, 7200, 10800],
            Self::OneDay => &[0, 60, 300, 900, 1800, 3600, 7200, 14400, 28800, 43200, 64800, 86400],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct RetryPlan {
    /// Attempts after the first.
    pub count: u32,
    /// The pause before the first retry.
    pub delay_s: u32,
    pub backoff: Backoff,
    pub except_statuses: Vec<u16>,
}

impl Default for RetryPlan {
    fn default() -> Self {
        Self { count: 0, delay_s: 1, backoff: Backoff::Fixed, except_statuses: Vec::new() }
    }
}

impl RetryPlan {
    /// The pause before each retry.
    pub fn waits_s(&self) -> Vec<u32> {
        let factor = |retry: u32| if self.backoff == Backoff::Exponential { 1 << retry } else { 1 };
        let wait = |retry| self.delay_s.saturating_mul(factor(retry)).min(limits::RETRY_WAIT_S);
        (0..self.count).take(limits::RETRIES).map(wait).collect()
    }

    pub fn count_finding(&self, most: usize) -> Option<Finding> {
        let too_many = message!("retries-too-many", count = most).error().in_field("retries.count");
        (self.count as usize > most).then_some(too_many)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Backoff {
    Fixed,
    /// Each pause is twice the one before.
    Exponential,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Explain,
    Read,
    Transform,
    Trigger,
    Write,
}

impl Operation {
    pub fn is_read_only(self) -> bool {
        matches!(self, Self::Explain | Self::Read | Self::Transform)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Hints {
    pub read_only: Option<bool>,
    pub destructive: Option<bool>,
    pub idempotent: Option<bool>,
    pub open_world: Option<bool>,
}

/// One configured copy of a Senler tool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self")]
pub struct Instance {
    /// Its id in the vault. Files do not have it.
    #[serde(default)]
    pub uid: String,
    /// What Senler sends as `tool_instance_id`. The user may change it.
    pub id: String,
    pub configuration: JsonText,
    /// The keys of `private_data`. Their values are secrets.
    pub private_keys: Vec<String>,
}

id_defaults_to_name!(Instance, |it| Some((&mut it.uid, &it.id)));

impl Instance {
    pub fn protected(&self) -> impl Iterator<Item = ProtectedValue<'_>> {
        self.private_keys.iter().map(|key| ProtectedValue {
            kind: SecretKind::Protected { instance: self.uid.clone(), key: key.clone() },
            name: key,
            instance: Some(&self.id),
        })
    }
}

/// What the model gets of a JSON reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ReplyFields {
    /// Pointers, in which `*` is every item or member. Without a list the model gets all; with an empty one, nothing.
    pub keep: Option<Vec<String>>,
}

/// The tool's MCP App, and who may call the tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct AppLink {
    /// A `ui://` URI, or empty.
    pub resource_uri: String,
    pub visible_to_model: bool,
    pub visible_to_app: bool,
}

impl Default for AppLink {
    fn default() -> Self {
        Self { resource_uri: String::new(), visible_to_model: true, visible_to_app: true }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct DrupalConfig {
    /// The Tool API plugin that the config points at.
    pub tool_id: String,
    /// The imported file's keys that Tooldesk does not edit, written back on export.
    pub other_keys: Option<JsonText>,
}
