//! What differs between the APIs.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{TokenUsage, anthropic::Anthropic, gemini::Gemini, openai::Openai};
use crate::{
    formats::Format,
    json::JsonText,
    lint::LintTarget,
    model::{Auth, ModelApi},
};

impl ModelApi {
    pub(super) fn protocol(self) -> &'static dyn Protocol {
        match self {
            Self::Openai => &Openai,
            Self::Anthropic => &Anthropic,
            Self::Gemini => &Gemini,
        }
    }
}

pub(super) trait Protocol: Sync {
    /// The exporter that writes its definitions.
    fn format(&self) -> Format;

    fn target(&self) -> LintTarget;

    /// What follows the base URL.
    fn path(&self, model: &str) -> String;

    /// The header that carries the key.
    fn auth(&self) -> Auth;

    fn headers(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// JSON pointers: to the list of entries in an export, and to the definition in an entry.
    fn definitions_at(&self) -> (&'static str, &'static str);

    fn user_message(&self, text: &str) -> Value;

    /// A request's body, less its `tools`.
    fn body(&self, model: &str, system: Option<&str>, messages: &[Value]) -> Value;

    /// `None` for JSON that is no reply of this API.
    fn read(&self, reply: &Value) -> Option<Turn>;

    /// The messages that answer a turn's calls.
    fn result_messages(&self, results: &[Returned]) -> Vec<Value>;
}

/// What the model said, as it said it.
#[derive(Default)]
pub(super) struct Turn {
    /// To send back whole: thinking blocks and thought signatures are checked by the vendor.
    pub message: Value,
    pub text: String,
    pub calls: Vec<Call>,
    pub usage: Option<TokenUsage>,
    /// Why it is not a whole answer.
    pub stop: Option<Stop>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Call {
    /// Gemini's may have none.
    pub id: Option<String>,
    pub name: String,
    pub arguments: JsonText,
}

/// Each has the vendor's own words.
pub(super) enum Stop {
    CutOff(String),
    Declined(String),
    MalformedCall(String),
    Other(String),
}

/// What the model is told of one call.
pub(super) struct Returned<'a> {
    pub call: &'a Call,
    pub text: &'a str,
    pub is_failure: bool,
}

/// Servers write an absent member as null, or leave it out.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Arguments that came as a value, not as a text.
pub(super) fn arguments(value: &Value) -> JsonText {
    if value.is_null() { JsonText::default() } else { JsonText::compact(value) }
}

/// Adds up the counts under each list of keys. `None` if the server gave none.
pub(super) fn usage(counts: &Value, input: &[&str], output: &[&str]) -> Option<TokenUsage> {
    let sum = |keys: &[&str]| keys.iter().filter_map(|key| counts[key].as_u64()).reduce(u64::saturating_add);
    let (input, output) = (sum(input), sum(output));
    input.or(output).map(|_| TokenUsage { input: input.unwrap_or(0), output: output.unwrap_or(0) })
}

/// A reason's code, and its explanation if there is one.
pub(super) fn reason(code: &str, explanation: &Value) -> String {
    match text(explanation) {
        "" => code.to_owned(),
        explanation => format!("{code}: {explanation}"),
    }
}
