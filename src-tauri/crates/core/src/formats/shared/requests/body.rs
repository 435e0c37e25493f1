//! What kind of body a request has, and the schema that an example of it suggests.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::{
    NamedValue, Variables,
    dynamic::{Dynamic, Open},
    variables::{VARIABLE, is_unquoted, name_of, unquoted},
};
use crate::{Result, formats::text, json, model::BodyKind};

pub enum ExampleBody {
    None,
    /// Its content type, or else its look, says whether it is JSON, a form or text.
    Raw(String),
    Form(Vec<NamedValue>),
    Multipart(Vec<NamedValue>),
    GraphQl {
        query: String,
        variables: String,
    },
    /// A file that is sent as it is. The one that the request names is never read.
    File,
    /// JSON, a form or text that the request keeps in a file.
    InFile,
}

pub fn body_kind(media_type: &str) -> BodyKind {
    let essence = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    let (family, subtype) = essence.split_once('/').unwrap_or((&essence, ""));
    match (family, subtype.rsplit('+').next().unwrap_or_default()) {
        (_, "json" | "*") if matches!(family, "application" | "text" | "*") => BodyKind::Json,
        (_, "x-www-form-urlencoded") => BodyKind::Form,
        ("multipart", _) => BodyKind::Multipart,
        ("text", _)
        | (
            _,
            "xml" | "yaml" | "x-yaml" | "graphql" | "x-ndjson" | "jsonl" | "json-seq" | "jwt" | "sql" | "javascript",
        ) => BodyKind::Text,
        _ => BodyKind::Binary,
    }
}

pub fn default_media_type(kind: BodyKind) -> &'static str {
    match kind {
        BodyKind::None | BodyKind::Json => "application/json",
        BodyKind::Form => "application/x-www-form-urlencoded",
        BodyKind::Text => "text/plain",
        BodyKind::Multipart => "multipart/form-data",
        BodyKind::Binary => "application/octet-stream",
    }
}

pub fn looks_like_form(raw: &str) -> bool {
    let is_field =
        |pair: &str| pair.split_once('=').is_some_and(|(name, _)| !name.contains([' ', '<', '"', ',', '\n']));
    raw.split('&').filter(|pair| !pair.is_empty()).all(is_field)
}

/// Replaces the matches that stand in JSON text outside its strings and comments.
pub fn outside_strings(json: &str, pattern: &Regex, mut replace: impl FnMut(&Captures) -> String) -> String {
    static INERT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?s:[^"\\]|\\.)*"|//.*|(?s:/\*.*?\*/)"#).expect("the pattern is valid"));
    let mut inert = INERT.find_iter(json).peekable();
    let replaced = pattern.replace_all(json, |found: &Captures| {
        let start = found.get_match().start();
        while inert.next_if(|span| span.end() <= start).is_some() {}
        if inert.peek().is_some_and(|span| span.start() < start) { found[0].to_owned() } else { replace(found) }
    });
    replaced.into_owned()
}

/// An object or a list. A variable may stand for a whole value, without quotes.
pub fn parse_json(raw: &str, variables: &Variables) -> Result<Option<Value>> {
    if !raw.trim_start().starts_with(['{', '[']) {
        return Ok(None);
    }
    let raw = outside_strings(raw, &VARIABLE, |found| match variables.fill(&found[0]) {
        // A secret that is no JSON would spoil the whole body.
        filled if filled.is_secret && serde_json::from_str::<Value>(&filled.text).is_err() => found[0].to_owned(),
        filled => filled.text,
    });
    // A variable that is all of the text could as well be no JSON.
    if VARIABLE.find(raw.trim_start()).is_some_and(|found| found.start() == 0) {
        return Ok(None);
    }
    let raw = outside_strings(&raw, &VARIABLE, unquoted);
    let is_data = |value: &Value| {
        (value.is_object() || value.is_array()) && json::depth(value) < crate::limits::JSON_DEPTH / 2 - 2
    };
    match text::parse(&raw) {
        // It is JSON, and must not pass for a body of text.
        Err(error) if matches!(error.code(), "json-repeated-key" | "json-too-many-values") => Err(error),
        parsed => Ok(parsed.ok().filter(is_data)),
    }
}

/// The loosest schema that still says what the value is: a whole number may as well be a price.
pub fn schema_of(value: &Value) -> Value {
    match value {
        Value::Null => json!({}),
        Value::String(text) if let Some(variable) = VARIABLE.captures(text).filter(|found| &found[0] == text) => {
            match Dynamic::named(name_of(&variable)) {
                Some(dynamic) => dynamic.schema(is_unquoted(text)),
                None if is_unquoted(text) => json!({}),
                None => json!({"type": "string"}),
            }
        }
        Value::Array(items) => {
            let first = items.first().map(schema_of);
            let alike = first.filter(|first| items.iter().skip(1).all(|item| schema_of(item) == *first));
            json!({"type": "array", "items": alike.unwrap_or_else(|| json!({}))})
        }
        Value::Object(members) => {
            let properties: Map<_, _> =
                members.iter().map(|(name, member)| (name.clone(), schema_of(member))).collect();
            let mut schema = json!({"type": "object", "properties": properties});
            // The example has no value for these, and a call must not go without them.
            let open: Vec<_> = members.iter().filter(|(_, it)| Open::of(it).is_any()).map(|(name, _)| name).collect();
            if !open.is_empty() {
                schema["required"] = json!(open);
            }
            schema
        }
        scalar => json!({"type": json::type_name(scalar)}),
    }
}
