//! A language model that the user has set up. It is theirs, and no toolset has a say in it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Secret;
use crate::{Problem, Result, message};

/// It is random, so it means the same model after a restore.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ModelId(pub String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelApi {
    /// Chat Completions, which most other servers speak too.
    #[default]
    Openai,
    Anthropic,
    Gemini,
}

impl ModelApi {
    pub const ALL: [Self; 3] = [Self::Openai, Self::Anthropic, Self::Gemini];

    pub fn name(self) -> &'static str {
        match self {
            Self::Openai => "openai",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Openai => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
        }
    }
}

impl FromStr for ModelApi {
    type Err = Problem;

    /// The error does not repeat the text, which may be a key in the wrong place.
    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|api| api.name().eq_ignore_ascii_case(text.trim()));
        Ok(found.ok_or(message!("model-api-unknown"))?)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Model {
    pub id: ModelId,
    /// What the user calls it. No two have the same.
    pub label: String,
    pub api: ModelApi,
    /// It may have a query, but never a key.
    pub base_url: String,
    /// What its server calls it.
    pub name: String,
}

/// A model with its key, ready to be asked.
#[derive(Clone, Debug)]
pub struct OpenModel {
    pub model: Model,
    /// It is valid in a header. A local server often needs none.
    pub key: Option<Secret>,
}
