//! Users' JSON. It is kept as text, so that digits and key order survive storage and the window.

mod raw;
mod scan;
mod stored;
mod survey;

use std::borrow::Cow;

pub use raw::*;
pub use scan::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use stored::stored_json;
pub use survey::*;
use ts_rs::TS;

use crate::{Problem, Result, limits, message};

/// JSON as the user wrote it. It may be invalid until [`JsonText::parse`] has accepted it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct JsonText(pub String);

impl Default for JsonText {
    fn default() -> Self {
        Self("{}".to_owned())
    }
}

impl From<&str> for JsonText {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl JsonText {
    pub fn pretty(value: &Value) -> Self {
        Self(format!("{value:#}"))
    }

    pub fn compact(value: &Value) -> Self {
        Self(value.to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads a schema or one call's arguments, within their limits. Blank text is `{}`.
    pub fn parse(&self) -> Result<Value> {
        let text = self.0.trim_start_matches('\u{feff}');
        if text.len() > limits::JSON_BYTES {
            return Err(message!("json-too-large", limit = limits::JSON_BYTES / limits::MIB).into());
        }
        if text.trim().is_empty() {
            return Ok(Value::Object(Map::new()));
        }
        let Survey { repeated, .. } = survey(text, limits::JSON_VALUES)?;
        let value = serde_json::from_str(text).map_err(|error| syntax_error(text, &error))?;
        match repeated {
            Some(repeat) => Err(repeat.into()),
            None if depth(&value) > limits::JSON_DEPTH => Err(too_deep()),
            None => Ok(value),
        }
    }

    pub fn parse_object(&self) -> Result<Map<String, Value>> {
        match self.parse()? {
            Value::Object(object) => Ok(object),
            other => Err(message!("json-not-object", found = type_name(&other)).into()),
        }
    }
}

/// Bytes as text: UTF-8, or what a byte order mark says. The mark itself is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some()
}

/// A reply that has to be built whole, within the limit on values. Of a repeated key the last counts.
pub fn parse_reply(text: &str) -> Result<Value> {
    survey(text, limits::VALUES)?;
    serde_json::from_str(text).map_err(|error| syntax_error(text, &error))
}

/// Whether [`parse_reply`] refused a text for its size, and not for being other than JSON.
pub fn is_past_limit(error: &Problem) -> bool {
    matches!(error.code(), "json-too-many-values" | "json-too-deep")
}

/// A reply or result indented for reading, if it is a JSON object or array and indenting would hide nothing of it.
pub fn indented(text: &str) -> Option<String> {
    let survey = survey(text, limits::VALUES).ok().filter(|survey| survey.repeated.is_none())?;
    let value = serde_json::from_str(text).ok().filter(|value: &Value| value.is_object() || value.is_array())?;
    (survey.values * depth(&value) <= limits::REPLY_BYTES).then(|| format!("{value:#}"))
}

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Itself and all that it holds.
pub fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        _ => 0,
    }
}

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Appends one key to a JSON pointer.
pub fn pointer_to(parent: &str, key: &str) -> String {
    match key.bytes().any(|byte| byte == b'~' || byte == b'/') {
        true => [parent, "/", &key.replace('~', "~0").replace('/', "~1")].concat(),
        false => [parent, "/", key].concat(),
    }
}

/// The pointer that these keys lead to.
pub fn pointer_of(keys: impl IntoIterator<Item: AsRef<str>>) -> String {
    keys.into_iter().fold(String::new(), |parent, key| pointer_to(&parent, key.as_ref()))
}

/// The key that one token of a JSON pointer stands for.
pub fn pointer_key(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

/// Makes the objects and lists that lead to `pointer`, unless another value is in the way.
pub fn make_place<'a>(root: &'a mut Value, pointer: &str) -> Option<&'a mut Value> {
    /// A greater number is a key, not a place in a list of nulls.
    const LAST_INDEX: usize = 20;
    pointer.split('/').skip(1).try_fold(root, |parent, token| {
        let index = token.parse::<usize>().ok().filter(|index| *index <= LAST_INDEX && index.to_string() == token);
        if parent.is_null() {
            *parent = if index.is_some() { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
        }
        match (parent, index) {
            (Value::Array(items), Some(index)) => {
                items.resize(items.len().max(index + 1), Value::Null);
                items.get_mut(index)
            }
            (Value::Object(members), _) => Some(members.entry(pointer_key(token)).or_insert(Value::Null)),
            _ => None,
        }
    })
}

fn too_deep() -> Problem {
    message!("json-too-deep", limit = limits::JSON_DEPTH).into()
}

/// Words a parser's complaint, with `line` and `column` counted in characters from 1.
pub fn syntax_error(text: &str, error: &serde_json::Error) -> Problem {
    let described = error.to_string();
    let cause = described.rsplit_once(" at line ").map_or(described.as_str(), |(cause, _)| cause);
    if cause.contains("recursion limit") {
        return too_deep();
    }
    let line = error.line();
    let line_text = text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
    let (before, rest) = line_text.split_at(line_text.floor_char_boundary(error.column().saturating_sub(1)));
    let column = before.chars().count() + 1;
    match rest.chars().next() {
        _ if error.is_eof() => message!("json-unfinished", line = line, column = column),
        Some(quote @ ('“' | '”' | '„' | '‘' | '’' | '«' | '»')) => {
            message!("json-curly-quote", quote = quote, line = line, column = column)
        }
        Some('\'') => message!("json-single-quote", line = line, column = column),
        _ if cause == "trailing comma" => message!("json-trailing-comma", line = line, column = column),
        _ => message!("json-invalid", expected = expected_by(cause), cause = cause, line = line, column = column),
    }
    .into()
}

/// The common slips, which each language words itself. serde_json tells them apart only in its text.
fn expected_by(cause: &str) -> &'static str {
    match cause {
        "expected `,` or `}`" | "expected `,` or `]`" => "comma",
        "expected `:`" => "colon",
        "key must be a string" => "key",
        "expected value" | "expected ident" => "value",
        "trailing characters" => "end",
        "invalid escape" => "escape",
        "invalid number" => "number",
        _ if cause.starts_with("control character") => "quote",
        _ => "other",
    }
}
