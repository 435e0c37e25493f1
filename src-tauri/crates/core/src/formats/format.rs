//! The formats by name, and what each can hold.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Part, agentblit, drupal, function, mcp, openapi, senler};
use crate::{Error, Result, message};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "FileFormat")]
pub enum Format {
    #[default]
    Tooldesk,
    Openai,
    OpenaiResponses,
    OpenaiStrict,
    Anthropic,
    Gemini,
    Mcp,
    Agentblit,
    Senler,
    Drupal,
    Openapi,
    Postman,
    Curl,
    /// Sheets to copy from, for the two consoles that have no import.
    BridgemcpConsole,
    SenlerConsole,
}

impl Format {
    pub const WRITABLE: [Self; 13] = [
        Self::Tooldesk,
        Self::Openai,
        Self::OpenaiResponses,
        Self::OpenaiStrict,
        Self::Anthropic,
        Self::Gemini,
        Self::Mcp,
        Self::Agentblit,
        Self::Senler,
        Self::Drupal,
        Self::Openapi,
        Self::BridgemcpConsole,
        Self::SenlerConsole,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tooldesk => "tooldesk",
            Self::Openai => "openai",
            Self::OpenaiResponses => "openai-responses",
            Self::OpenaiStrict => "openai-strict",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
            Self::Mcp => "mcp",
            Self::Agentblit => "agentblit",
            Self::Senler => "senler",
            Self::Drupal => "drupal",
            Self::Openapi => "openapi",
            Self::Postman => "postman",
            Self::Curl => "curl",
            Self::BridgemcpConsole => "bridgemcp-console",
            Self::SenlerConsole => "senler-console",
        }
    }

    /// The parts of a tool that an export keeps.
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Tooldesk => Part::ALL,
            Self::Openai | Self::OpenaiResponses | Self::OpenaiStrict | Self::Anthropic => function::PARTS,
            Self::Gemini => &[Part::Description, Part::InputSchema, Part::OutputSchema],
            Self::Mcp => mcp::PARTS,
            Self::Agentblit => agentblit::PARTS,
            Self::Senler | Self::SenlerConsole => senler::PARTS,
            Self::Drupal => drupal::PARTS,
            Self::Openapi => openapi::PARTS,
            Self::BridgemcpConsole => &[Part::Description, Part::Url, Part::InputSchema, Part::Enabled],
            Self::Postman | Self::Curl => &[],
        }
    }

    /// It says which language each text is in, so an import need not ask and an export drops neither.
    pub fn is_bilingual(self) -> bool {
        matches!(self, Self::Tooldesk | Self::Senler | Self::SenlerConsole)
    }

    pub(crate) fn unwritable(name: &str) -> Error {
        match name {
            "curl" => message!("formats-curl-per-call"),
            _ => message!("formats-unknown", name = name, known = Self::WRITABLE.map(Self::name).join(", ")),
        }
        .into()
    }

    /// An export may be spelled as YAML instead of JSON.
    pub fn offers_yaml(self) -> bool {
        matches!(self, Self::Tooldesk | Self::Openapi)
    }
}

impl FromStr for Format {
    type Err = Error;

    /// A format to export to.
    fn from_str(name: &str) -> Result<Self> {
        Self::WRITABLE.into_iter().find(|format| format.name() == name).ok_or_else(|| Self::unwritable(name))
    }
}
