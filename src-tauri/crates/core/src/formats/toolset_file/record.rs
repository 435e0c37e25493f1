//! How one of the model's structs differs between its serde form and the file.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    Result,
    formats::{function::wrong_type, stored_json},
    json::JsonText,
    message,
    model::{Bilingual, Language},
};

type Members = Map<String, Value>;

pub struct Record {
    /// Every key, in order, with its default.
    blank: LazyLock<Members>,
    required: &'static [&'static str],
    /// Serde has no defaults for this struct, so the blank supplies them.
    fills: bool,
    /// The keys whose form differs. The others are written as serde has them.
    shapes: &'static [(&'static str, RecordShape)],
}

static TEXT: Record = Record::new(blank::<Bilingual>, &[]);

pub enum RecordShape {
    /// A string, which YAML may have read as a number or a boolean.
    Words,
    /// A list of [`Self::Words`]. One string would need a shell to say where each ends.
    Command,
    /// Both languages, or a plain string in the one that the model reads.
    Text,
    /// A schema or arguments, in place. A string holds the JSON as text, which is how an unfinished one is kept.
    Json,
    /// Any JSON value, strings and null included.
    AnyJson,
    Record(&'static Record),
    List(&'static Record),
    Map(&'static RecordShape),
}

pub fn members(value: &impl Serialize) -> Members {
    match serde_json::to_value(value) {
        Ok(Value::Object(members)) => members,
        _ => unreachable!("the model's structs serialise as objects"),
    }
}

pub fn blank<T: Default + Serialize>() -> Members {
    members(&T::default())
}

pub fn within(place: &str, key: &str) -> String {
    if place.is_empty() { key.to_owned() } else { format!("{place}.{key}") }
}

impl Record {
    pub const fn new(blank: fn() -> Members, shapes: &'static [(&'static str, RecordShape)]) -> Self {
        Self::requiring(&[], blank, shapes)
    }

    pub const fn requiring(
        required: &'static [&'static str],
        blank: fn() -> Members,
        shapes: &'static [(&'static str, RecordShape)],
    ) -> Self {
        Self { blank: LazyLock::new(blank), required, fills: false, shapes }
    }

    pub const fn filling(blank: fn() -> Members, shapes: &'static [(&'static str, RecordShape)]) -> Self {
        Self { blank: LazyLock::new(blank), required: &[], fills: true, shapes }
    }

    fn shape(&self, key: &str) -> Option<&RecordShape> {
        self.shapes.iter().find(|(name, _)| *name == key).map(|(_, shape)| shape)
    }

    pub fn is_text(&self, key: &str) -> bool {
        matches!(self.shape(key), Some(RecordShape::Text))
    }

    pub fn to_model(&self, written: Value, place: &str, language: Language) -> Result<Members> {
        let Value::Object(written) = written else { return Err(wrong_type(place, "object", &written)) };
        let mut model = if self.fills { self.blank.clone() } else { Members::with_capacity(written.len()) };
        let missing =
            self.required.iter().find(|key| written.get(**key).is_none_or(|value| value.is_null() || value == ""));
        for (key, value) in written {
            let Some(default) = self.blank.get(&key) else {
                let known = self.blank.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                return Err(message!("formats-unknown-key", place = within(place, &key), known = known).into());
            };
            let value = match self.shape(&key) {
                _ if value.is_null() => continue,
                Some(shape) => shape.to_model(value, &within(place, &key), language)?,
                None if default.is_string() => words(value),
                None => value,
            };
            model.insert(key, value);
        }
        missing.map_or(Ok(model), |key| Err(message!("formats-key-missing", place = within(place, key)).into()))
    }

    pub fn to_file(&self, model: Members, language: Language) -> Members {
        (model.into_iter())
            .filter_map(|(key, value)| {
                let default = self.blank.get(&key).filter(|_| !self.required.contains(&key.as_str()));
                if default == Some(&value) {
                    return None;
                }
                let Some(shape) = self.shape(&key) else { return Some((key, value)) };
                let written = shape.to_file(value, language);
                // Users' JSON can spell the default in other ways, but the order of its keys counts.
                let is_default =
                    (default.map(|default| shape.to_file(default.clone(), language))).is_some_and(|default| {
                        default == written && JsonText::compact(&default) == JsonText::compact(&written)
                    });
                (!is_default).then_some((key, written))
            })
            .collect()
    }
}

fn words(value: Value) -> Value {
    if value.is_number() || value.is_boolean() { value.to_string().into() } else { value }
}

impl RecordShape {
    fn to_model(&self, written: Value, place: &str, language: Language) -> Result<Value> {
        Ok(match (self, written) {
            (Self::Words, written) => words(written),
            (Self::Command, Value::Array(items)) => items.into_iter().map(words).collect(),
            (Self::Command, Value::String(_)) => return Err(message!("program-command-is-text").into()),
            (Self::Text, both @ Value::Object(_)) => TEXT.to_model(both, place, language)?.into(),
            (Self::Text, plain) => json!({ language.code(): words(plain) }),
            (Self::Json, text @ Value::String(_)) => text,
            (Self::Json, value) => stored_json(&value).map_err(|error| error.in_field(place))?.0.into(),
            (Self::AnyJson, value) => value.to_string().into(),
            (Self::Record(record), written) => record.to_model(written, place, language)?.into(),
            (Self::List(record), Value::Array(items)) => (items.into_iter().enumerate())
                .map(|(index, item)| record.to_model(item, &format!("{place}[{index}]"), language))
                .collect::<Result<_>>()?,
            (Self::Map(shape), Value::Object(members)) => (members.into_iter())
                .map(|(key, value)| Ok((key, shape.to_model(value, place, language)?)))
                .collect::<Result<_>>()?,
            (Self::List(_) | Self::Command, other) => return Err(wrong_type(place, "array", &other)),
            (Self::Map(_), other) => return Err(wrong_type(place, "object", &other)),
        })
    }

    fn to_file(&self, model: Value, language: Language) -> Value {
        match (self, model) {
            (Self::Text, Value::Object(mut both)) => {
                both.retain(|_, version| version != "");
                match both.get(language.code()).cloned() {
                    Some(only) if both.len() == 1 => only,
                    _ => both.into(),
                }
            }
            (Self::Json, Value::String(text)) => {
                let text = JsonText(text);
                text.parse().ok().filter(|value| !value.is_string() && !value.is_null()).unwrap_or(text.0.into())
            }
            (Self::AnyJson, Value::String(text)) => serde_json::from_str(&text).unwrap_or(text.into()),
            (Self::Record(record), Value::Object(members)) => record.to_file(members, language).into(),
            (Self::List(record), Value::Array(items)) => (items.into_iter())
                .filter_map(|item| {
                    if let Value::Object(members) = item { Some(record.to_file(members, language)) } else { None }
                })
                .collect(),
            (Self::Map(shape), Value::Object(members)) => {
                members.into_iter().map(|(key, value)| (key, shape.to_file(value, language))).collect()
            }
            (_, same) => same,
        }
    }
}
