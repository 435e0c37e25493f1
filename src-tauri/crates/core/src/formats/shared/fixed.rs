//! A fixed value as files spell it: its `value` is JSON in place, and there is none where it is protected.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::model::{FixedValue, HttpPlace};

/// For the values that `value` alone cannot spell.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Type {
    /// `value: null` has always meant a protected value.
    Null,
    /// The secret, or a text that is not finished, is JSON.
    Json,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenFixedValue {
    place: HttpPlace,
    name: String,
    #[serde(default)]
    value: Value,
    #[serde(default, rename = "type", deserialize_with = "type_or_null")]
    kind: Option<Type>,
    #[serde(default)]
    omit: Option<bool>,
}

/// YAML reads a bare `null` as no text.
fn type_or_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Type>, D::Error> {
    Ok(Some(Option::deserialize(deserializer)?.unwrap_or(Type::Null)))
}

impl From<WrittenFixedValue> for FixedValue {
    fn from(WrittenFixedValue { place, name, value, kind, omit }: WrittenFixedValue) -> Self {
        let omit = omit.unwrap_or_default();
        let fixed = match (value, &kind) {
            (Value::Null, _) if omit => Self::new(place, name, Some(String::new())),
            (Value::Null, None | Some(Type::Json)) => Self::new(place, name, None),
            (value, _) => Self::of(place, name, &value),
        };
        Self { json: fixed.json || matches!(kind, Some(Type::Json)), omit, ..fixed }
    }
}

pub fn write(fixed: &FixedValue) -> Value {
    let mut written =
        Map::from_iter([("place".to_owned(), json!(fixed.place)), ("name".to_owned(), json!(fixed.name))]);
    let (value, kind) = match fixed.typed() {
        _ if fixed.omit && fixed.value.as_deref() == Some("") => (None, None),
        Some(Value::Null) => (None, Some("null")),
        Some(value) => (Some(value), None),
        None => (fixed.value.clone().map(Value::from), fixed.json.then_some("json")),
    };
    written.extend(value.map(|value| ("value".to_owned(), value)));
    written.extend(kind.map(|kind| ("type".to_owned(), kind.into())));
    written.extend(fixed.omit.then(|| ("omit".to_owned(), true.into())));
    written.into()
}
