use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Case, Envelope, FixedValue, HttpPlace, Language, OAuth, PlatformId, Recipe, Tool, Trial, ids::id_defaults_to_name,
};
use crate::json::JsonText;

/// The settings that a group of tools shares: a BridgeMCP agent, a Senler application, a connector or a server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Toolset {
    pub name: String,
    pub platform: PlatformId,
    /// The language that the model reads, where the platform does not fix it.
    pub language: Language,
    /// The ids that the envelope carries. Those of other platforms stay when the platform changes.
    pub ids: IndexMap<String, String>,
    pub base_url: String,
    /// A program to start and its arguments, in place of `base_url`.
    pub command: Vec<String>,
    /// Where that program runs.
    pub folder: String,
    pub dashboard_url: String,
    /// The user's own, on a platform that has none.
    pub envelope: Option<Envelope>,
    /// Which of its envelope's variants the platform was seen to send. Empty while that is assumed.
    pub envelope_variant: String,
    /// Replaces the platform's own recipe, where the platform allows that.
    pub signing: Option<Recipe>,
    /// Applies where the platform leaves the choice to the user.
    pub auth: Auth,
    /// What `{{name}}` stands for. They are plain text, and no place for a secret.
    pub variables: IndexMap<String, JsonText>,
    /// For each tool that has their place, and no value of its own there.
    pub fixed: Vec<FixedValue>,
    pub environments: Vec<Environment>,
    /// Names that the agent already has from elsewhere, such as its Virtual MCP.
    pub reserved_names: Vec<String>,
    /// Where the user has overruled what imports take for a credential.
    #[ts(as = "IndexMap<String, CredentialRuling>")]
    pub credentials: Rulings,
}

/// By a value's place and name, as `query:sig`.
pub type Rulings = IndexMap<String, CredentialRuling>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CredentialRuling {
    Secret,
    Ordinary,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Environment {
    pub name: String,
    /// A file has it only where it is not the name.
    #[serde(default)]
    pub id: String,
    /// Replaces the scheme, host and port of a tool's URL.
    #[serde(default)]
    pub origin: String,
    /// In place of `origin`: it stands in for the toolset's base URL, path and all.
    #[serde(default)]
    pub base_url: String,
    /// They win over the toolset's.
    #[serde(default)]
    pub variables: IndexMap<String, JsonText>,
}

id_defaults_to_name!(Environment, |it| Some((&mut it.id, &it.name)));

impl Environment {
    pub fn new(name: impl Into<String>, origin: impl Into<String>) -> Self {
        let name = name.into();
        Self { id: name.clone(), name, origin: origin.into(), ..Self::default() }
    }

    /// Whether two files mean the same one, although each has only the variables that it uses.
    pub fn is_like(&self, other: &Self) -> bool {
        let agrees = |(name, value)| other.variables.get::<String>(name).is_none_or(|it| it == value);
        let is_there = self.address() == other.address() && (self.address().is_some() || self.name == other.name);
        is_there && self.variables.iter().all(agrees)
    }

    /// Its base URL or origin, as it is written. One that only has variables has neither.
    pub fn address(&self) -> Option<&str> {
        [&self.base_url, &self.origin].into_iter().map(|text| text.trim()).find(|text| !text.is_empty())
    }
}

/// How a request proves who sent it. The secret itself is stored apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Auth {
    #[default]
    None,
    Bearer,
    Basic {
        username: String,
    },
    ApiKeyHeader {
        name: String,
    },
    ApiKeyQuery {
        name: String,
    },
    /// Signed by the toolset's recipe.
    Signature,
    /// A token that Tooldesk fetches and renews.
    Oauth2(Box<OAuth>),
}

impl Auth {
    /// The header or query parameter that carries the credential.
    pub fn carrier(&self) -> Option<(HttpPlace, &str)> {
        match self {
            Self::None | Self::Signature => None,
            Self::Oauth2(oauth) if oauth.token_in_query => Some((HttpPlace::Query, "access_token")),
            Self::Bearer | Self::Basic { .. } | Self::Oauth2(_) => Some((HttpPlace::Header, "Authorization")),
            Self::ApiKeyHeader { name } => Some((HttpPlace::Header, name)),
            Self::ApiKeyQuery { name } => Some((HttpPlace::Query, name)),
        }
    }
}

/// A tool with what travels beside it in a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolEntry {
    pub tool: Tool,
    /// Its `id` in a toolset file: the name that it was made with. Empty stands for the present name.
    #[serde(default)]
    pub file_id: String,
    pub cases: Vec<Case>,
    /// Its calls were signed or authenticated where it came from, so a missing secret is an error.
    pub signed: bool,
}

impl ToolEntry {
    pub fn file_id(&self) -> &str {
        if self.file_id.is_empty() { &self.tool.name } else { &self.file_id }
    }
}

impl From<Tool> for ToolEntry {
    fn from(tool: Tool) -> Self {
        Self { tool, ..Self::default() }
    }
}

/// A whole toolset without its secrets: what a format reads or writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub toolset: Toolset,
    pub tools: Vec<ToolEntry>,
    #[serde(default)]
    pub trials: Vec<Trial>,
}
