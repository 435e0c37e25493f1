use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::json::JsonText;

/// How a webhook platform wraps a call, and how it reads the reply. The toolset's recipe says how it signs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Envelope {
    /// JSON whose strings may hold placeholders.
    pub body: JsonText,
    /// Points at what the model reads. Empty for the whole reply, or the whole row.
    pub result: String,
    /// Points at an error's text. Where that is set, and not null or false, the call failed and the model reads it.
    pub error: String,
    /// Points at a flag. Where that is true, the call failed and the model reads `result`.
    pub failed: String,
    /// The reply has a row for each call, and the three pointers above are read inside it.
    pub rows: Option<EnvelopeRows>,
    /// The statuses that count as an answer. Empty for any 2xx.
    pub success: Vec<u16>,
    pub retry: EnvelopeRetry,
    /// The model reads no more than this of a result.
    pub max_characters: Option<u32>,
    pub escapes: Escapes,
    pub content_type: String,
    /// The form of `{id}`.
    pub id_form: IdForm,
}

impl Default for Envelope {
    fn default() -> Self {
        Self {
            body: JsonText::pretty(
                &serde_json::json!({"tool": "{tool}", "call_id": "{id}", "arguments": "{arguments}"}),
            ),
            result: String::new(),
            error: String::new(),
            failed: String::new(),
            rows: None,
            success: Vec::new(),
            retry: EnvelopeRetry::default(),
            max_characters: None,
            escapes: Escapes::default(),
            content_type: "application/json".to_owned(),
            id_form: IdForm::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EnvelopeRows {
    /// Points at the list. Empty where the reply is the list.
    #[serde(default)]
    pub list: String,
    /// Points at the call's id inside a row.
    pub id: String,
}

/// What follows a network failure, a timeout or a status outside 2xx.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct EnvelopeRetry {
    /// The pause before each further attempt.
    pub waits_s: Vec<u32>,
    /// Only these are retried. Empty for all.
    pub statuses: Vec<Statuses>,
    pub except: Vec<Statuses>,
}

/// One status, or all of a hundred, as `5xx`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "serde_json::Value", into = "serde_json::Value")]
#[ts(type = "number | string")]
pub enum Statuses {
    One(u16),
    Class(u16),
}

impl Statuses {
    pub fn includes(self, status: u16) -> bool {
        match self {
            Self::One(one) => one == status,
            Self::Class(hundreds) => hundreds == status / 100,
        }
    }
}

impl TryFrom<serde_json::Value> for Statuses {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_ascii_lowercase);
        match text.strip_suffix("xx").map_or_else(|| text.parse().map(Self::One), |it| it.parse().map(Self::Class)) {
            Ok(known @ (Self::One(300..600) | Self::Class(3..6))) => Ok(known),
            _ => Err(format!("{value} is not a status from 300 to 599, or one of 3xx, 4xx and 5xx")),
        }
    }
}

impl From<Statuses> for serde_json::Value {
    fn from(statuses: Statuses) -> Self {
        match statuses {
            Statuses::One(status) => status.into(),
            Statuses::Class(hundreds) => format!("{hundreds}xx").into(),
        }
    }
}

/// Which characters the body's strings escape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Escapes {
    /// Only those that JSON demands, as JavaScript does.
    #[default]
    Minimal,
    /// Also all past ASCII, as Python and PHP do.
    Ascii,
    /// As .NET's `System.Text.Json` does.
    Dotnet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum IdForm {
    #[default]
    Uuid,
    Ulid,
    /// Digits alone.
    Digits,
    /// The same digits, as a JSON number where `{id}` stands alone.
    Number,
}
