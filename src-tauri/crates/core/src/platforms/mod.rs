//! One folder per platform. Nothing outside this folder matches on which platform a toolset has.

pub mod agentblit;
mod bridgemcp;
mod calls;
mod catalogue;
mod custom;
pub mod drupal;
mod fixed;
pub mod http;
pub mod mcp;
pub mod model_view;
mod profile;
mod retell;
mod senler;
mod vapi;
pub mod webhook;

use std::{borrow::Cow, str::FromStr};

pub use calls::*;
pub use catalogue::*;
pub use profile::*;
use serde_json::{Map, Value};

use crate::{
    Finding, Message, Problem, Result, Stamp, message,
    model::{Auth, Envelope, Execution, Language, Permission, Tool, Toolset},
    schema::{self, scalars},
    signing::Recipe,
    wire::OutgoingRequest,
};
pub use crate::{model::PlatformId, names::NameRule};

/// Each platform's id, folder and type, in the order in which a user is offered them.
macro_rules! platforms {
    ($($id:ident => $folder:ident::$rules:ident,)*) => {
        impl PlatformId {
            pub const ALL: &[Self] = &[$(Self::$id),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$id => stringify!($folder),)*
                }
            }

            pub fn rules(self) -> &'static dyn Platform {
                match self {
                    $(Self::$id => &$folder::$rules,)*
                }
            }
        }
    };
}

platforms! {
    Custom => custom::Custom,
    Http => http::Http,
    Mcp => mcp::Mcp,
    Vapi => vapi::Vapi,
    Retell => retell::Retell,
    Bridgemcp => bridgemcp::BridgeMcp,
    Senler => senler::Senler,
    Agentblit => agentblit::AgentBlit,
    Drupal => drupal::Drupal,
}

impl PlatformId {
    pub fn profile(self) -> &'static Profile {
        self.rules().profile()
    }

    /// The others leave the request's form to the user, or to an MCP SDK.
    pub fn has_handler_code(self) -> bool {
        self.rules().transport().webhook().is_some() || self.rules().connector().is_some()
    }

    /// Its calls are plain HTTP requests, which a listener can read.
    pub fn can_listen(self) -> bool {
        matches!(self.rules().transport(), Transport::Http(_))
    }
}

impl FromStr for PlatformId {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self> {
        (Self::ALL.iter().copied().find(|platform| platform.name() == name)).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|platform| platform.name()).collect();
            message!("platform-unknown", name = name, known = known.join(", ")).into()
        })
    }
}

/// The input schema as the model gets it on this platform. Calls are validated against it.
pub fn input_schema(toolset: &Toolset, tool: &Tool) -> Result<Value> {
    let mut schema = Value::Object(tool.input_schema.parse_object().map_err(|error| error.in_field(schema::FIELD))?);
    toolset.withhold(tool, &mut schema);
    Ok(match toolset.platform.profile().parameter_types {
        ParameterTypes::JsonSchema => schema,
        ParameterTypes::Scalars => scalars::to_schema(&scalars::from_schema(&schema).0),
    })
}

pub enum Transport {
    Http(&'static dyn HttpCalls),
    Mcp,
}

impl Transport {
    pub fn webhook(&self) -> Option<&'static dyn webhook::Webhook> {
        if let Self::Http(calls) = self { calls.webhook() } else { None }
    }
}

/// A service that lists its tools at one path and takes their calls at another.
pub struct Connector {
    pub list_path: &'static str,
    pub call_path: &'static str,
    /// Its `result` points at an MCP tool result.
    pub envelope: Envelope,
}

pub trait Platform: Sync {
    fn profile(&self) -> &'static Profile;

    fn transport(&self) -> Transport;

    /// The system names that it takes. Every model vendor takes these.
    fn name_rule(&self) -> NameRule {
        NameRule { longest: 64, punctuation: "_-", upper_case: true }
    }

    /// What is wrong with a tool's fields, less its name's form and its schema's contents, which lint judges.
    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        webhook::check_tool(toolset, tool)
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        let of_auth = http::auth_finding(toolset, &self.auth(toolset, None), "auth");
        of_auth.into_iter().chain(toolset.oauth_findings(None, None)).collect()
    }

    /// What the platform would do to these arguments that the user might not expect.
    fn check_arguments(&self, _tool: &Tool, _arguments: &Map<String, Value>) -> Vec<Finding> {
        Vec::new()
    }

    /// What the platform's own wording in a failed result means.
    fn explain_failure(&self, _tool: &Tool, _model_text: &str) -> Vec<Finding> {
        Vec::new()
    }

    /// How a call of this tool proves who sent it.
    fn auth(&self, toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        if self.profile().settings.contains(&Setting::Auth) { toolset.auth.clone() } else { Auth::Signature }
    }

    /// The status that it asks for when a key is missing or wrong, where not any 4xx will do.
    fn refusal_status(&self) -> Option<u16> {
        None
    }

    /// The recipe that signs, where `auth` is a signature.
    fn recipe(&self, toolset: &Toolset) -> Option<Recipe> {
        let own = toolset.signing.clone().filter(|_| self.profile().settings.contains(&Setting::Signing));
        own.or_else(|| self.transport().webhook()?.built_in().signing.clone())
    }

    /// The URL or URL template that calls go to, before an environment replaces its origin.
    fn endpoint<'a>(&self, toolset: &'a Toolset, tool: &'a Tool) -> Cow<'a, str> {
        Cow::Borrowed(if self.profile().has(ToolField::Url) { &tool.url } else { &toolset.base_url })
    }

    /// The request that reads an app's `ui://` resource, on a platform that serves them over plain HTTP.
    fn resource_request(&self, _base_url: &str, _uri: &str) -> Option<Result<OutgoingRequest>> {
        None
    }

    /// What a handler must serve, on a platform that has fixed paths in place of a webhook.
    fn connector(&self) -> Option<Connector> {
        None
    }

    /// How its live catalogue is read and compared, where it has one.
    fn catalogue(&self) -> Option<&'static dyn Catalogue> {
        None
    }

    /// The name that the model calls.
    fn wire_name<'a>(&self, tool: &'a Tool) -> Cow<'a, str> {
        let is_listed = self.catalogue().is_some() && tool.synced && !tool.listed_name.is_empty();
        Cow::Borrowed(if is_listed { &tool.listed_name } else { &tool.name })
    }

    /// A reason of the platform's own to keep an enabled tool from the model.
    fn drops(&self, _toolset: &Toolset, _tool: &Tool) -> Option<Message> {
        None
    }
}

impl Toolset {
    /// A toolset whose envelope ids are valid from the start.
    pub fn new(name: impl Into<String>, platform: PlatformId) -> Self {
        let mut toolset = Self { name: name.into(), platform, ..Self::default() };
        toolset.fill_ids();
        toolset
    }

    /// Gives each id that the platform needs, and the toolset lacks, a value.
    pub fn fill_ids(&mut self) {
        for id in self.platform.profile().ids.iter().filter(|id| !id.optional) {
            let value = self.id(id).into_owned();
            self.ids.insert(id.key.to_owned(), value);
        }
    }

    /// An envelope id. A missing one is derived from the toolset's name, so a file without `ids` sends the same each run.
    pub fn id(&self, id: &EnvelopeId) -> Cow<'_, str> {
        match self.ids.get(id.key).filter(|value| !value.is_empty()) {
            Some(value) => Cow::Borrowed(value),
            None if id.optional => Cow::Borrowed(""),
            None => Cow::Owned(id.generate(&Stamp::derived_from(&format!("{}/{}", self.name, id.key)))),
        }
    }

    /// A tool with this platform's defaults.
    pub fn new_tool(&self) -> Tool {
        let execution = Execution { timeout_s: self.platform.profile().timeout_s, ..Execution::default() };
        Tool { execution, ..Tool::default() }
    }

    /// Its calls go to a program that Tooldesk starts, and not to a URL.
    pub fn has_program(&self) -> bool {
        !self.command.is_empty() && self.platform.profile().settings.contains(&Setting::Command)
    }

    pub fn rules(&self) -> &'static dyn Platform {
        self.platform.rules()
    }

    pub fn model_language(&self) -> Language {
        self.platform.profile().model_language.unwrap_or(self.language)
    }

    /// The language whose description the model reads, or `None` where the agent's own description replaces it.
    pub fn model_reads(&self, tool: &Tool) -> Option<Language> {
        let profile = self.platform.profile();
        if profile.has(ToolField::AgentDescription) && !tool.agent_description.trim().is_empty() {
            return None;
        }
        let written =
            [self.language, self.language.other()].into_iter().find(|language| tool.description.has(*language));
        profile.model_language.or(written).or(Some(self.language))
    }

    /// The description that the model reads on this platform.
    pub fn model_description<'a>(&self, tool: &'a Tool) -> &'a str {
        self.model_reads(tool).map_or(&tool.agent_description, |language| tool.description.get(language))
    }

    /// The URL that a tool calls, unless that is its server's and not its own.
    pub(crate) fn own_url(&self, tool: &Tool) -> String {
        let has_own = self.platform.profile().has(ToolField::Url) && !tool.url.is_empty();
        if has_own { self.rules().endpoint(self, tool).into_owned() } else { tool.url.clone() }
    }

    /// Why a new job would not offer this tool to the model.
    pub fn left_out(&self, tool: &Tool) -> Option<Message> {
        if !tool.enabled {
            Some(message!("left-out-disabled"))
        } else if tool.permission == Permission::Blocked {
            Some(message!("left-out-blocked"))
        } else if !tool.app.visible_to_model {
            Some(message!("left-out-app-only"))
        } else {
            self.rules().drops(self, tool)
        }
    }

    /// A tool that a catalogue lists is still called by its listed name after a rename.
    pub fn keep_listed_name(&self, before: &Tool, tool: &mut Tool) {
        let is_listed = self.rules().catalogue().is_some_and(|catalogue| catalogue.owns_the_list());
        let is_told = !tool.listed_name.is_empty() && tool.listed_name != before.listed_name;
        if is_listed && before.synced && tool.synced && !is_told {
            let listed = self.rules().wire_name(before);
            tool.listed_name = if listed == tool.name { String::new() } else { listed.into_owned() };
        }
    }
}

impl EnvelopeId {
    pub fn generate(&self, stamp: &Stamp) -> String {
        match self.kind {
            IdKind::Ulid => stamp.ulid(),
            IdKind::Free => stamp.uuid_v7(),
            // North America keeps these numbers for fiction.
            IdKind::Phone => format!("+120255501{:02}", stamp.random % 100),
        }
    }
}
