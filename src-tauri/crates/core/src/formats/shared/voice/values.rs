//! The values of an entry: fixed ones, which may hold `{{variables}}`, and settings.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use crate::{
    Finding, Result,
    credentials::{SECRET_VARIABLE, secret_variable},
    formats::{
        function::{self, wrong_type},
        requests::{MOST_PARAMETERS, too_many_parameters},
    },
    message,
    model::{FixedValue, HttpPlace, Tool},
    platforms::http::styles,
};

/// The name in a text that is one `{{variable}}`.
pub fn variable(text: &str) -> Option<&str> {
    text.strip_prefix("{{")?.strip_suffix("}}").map(str::trim).filter(|name| !name.contains(['{', '}']))
}

pub fn variables_in(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive("}}").filter_map(|piece| Some(&piece[piece.rfind("{{")?..])).filter(|it| it.ends_with("}}"))
}

pub(super) fn variables(tool: &Tool) -> IndexSet<&str> {
    let fixed = tool.http.fixed.iter().filter_map(|fixed| fixed.value.as_deref());
    let texts = [&tool.url, &tool.description.en, &tool.input_schema.0].map(String::as_str).into_iter().chain(fixed);
    texts.flat_map(variables_in).filter(|found| !found.contains(['"', '\n'])).collect()
}

pub fn fixed(place: HttpPlace, name: &str, value: &Value) -> FixedValue {
    let text = if value.is_string() { styles::text(value).into_owned() } else { value.to_string() };
    let is_secret = variable(&text).is_some_and(|name| name.starts_with(SECRET_VARIABLE));
    let json = place == HttpPlace::Body && !value.is_string();
    FixedValue { json, ..FixedValue::new(place, name, (!is_secret).then_some(text)) }
}

/// A protected value is a variable of its name.
pub fn written(fixed: &FixedValue) -> Value {
    match (&fixed.value, fixed.typed()) {
        (None, _) => secret_variable(&fixed.name).into(),
        (_, Some(value)) if matches!(fixed.place, HttpPlace::Body | HttpPlace::WholeBody) => value,
        // Outside the body the vendors take only text.
        (_, Some(value)) => styles::in_header(&value, &HttpPlace::Header.into()).into(),
        (Some(text), None) => text.as_str().into(),
    }
}

/// The members under `key`, less the null ones.
pub fn members<'a>(entry: &'a Value, key: &str) -> Result<Vec<(&'a String, &'a Value)>> {
    match &entry[key] {
        Value::Object(members) if members.len() > MOST_PARAMETERS => Err(too_many_parameters()),
        Value::Object(members) => Ok(members.iter().filter(|(_, value)| !value.is_null()).collect()),
        // PHP writes an empty object as a list.
        Value::Array(items) if items.is_empty() => Ok(Vec::new()),
        Value::Null => Ok(Vec::new()),
        other => Err(wrong_type(key, "object", other)),
    }
}

pub fn fixed_under(entry: &Value, key: &str, place: HttpPlace) -> Result<Vec<FixedValue>> {
    Ok(members(entry, key)?.into_iter().map(|(name, value)| fixed(place, name, value)).collect())
}

pub fn flag(entry: &Value, key: &str) -> Result<bool> {
    match &entry[key] {
        Value::Null => Ok(false),
        Value::Bool(flag) => Ok(*flag),
        other => Err(wrong_type(key, "boolean", other)),
    }
}

pub fn method(entry: &Value, usual: &str) -> Result<String> {
    let method = function::text(entry, "method")?.trim();
    Ok(if method.is_empty() { usual } else { method }.to_ascii_uppercase())
}

pub fn undeclared_required(schema: &Value) -> Option<Finding> {
    let mut required = schema["required"].as_array()?.iter().filter_map(Value::as_str);
    let name = required.find(|name| schema["properties"].get(name).is_none())?;
    Some(message!("voice-required-undeclared", name = name).warning())
}

/// An object of the members that say something: not null, false or empty. A `url` is required even while it is empty.
pub fn object<const COUNT: usize>(members: [(&str, Value); COUNT]) -> Value {
    let is_empty = |value: &Value| {
        value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty) || value == ""
    };
    members
        .into_iter()
        .filter(|(key, value)| !value.is_null() && *value != false && (*key == "url" || !is_empty(value)))
        .collect()
}
