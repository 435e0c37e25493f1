//! What each thing in a toolset file is known by, so that its comments follow it.

use serde_json::{Map, Value};

use crate::formats::text::edit::Matching;

/// Under these, the keys are the user's and not Tooldesk's.
const FREE_KEYS: &[&str] = &[
    "arguments",
    "body",
    "capture",
    "configuration",
    "credentials",
    "ids",
    "input_schema",
    "json",
    "other_keys",
    "output_schema",
    "parameters",
    "schema",
    "value",
    "variables",
];

/// A tool or an environment keeps its id through a rename, so one with a new id and a new name is new.
pub const BY_ID: Matching = Matching { marks: &[id_and_name, id, name], by_place: false, has_free_keys: false };

/// Anything else may have been renamed without a trace.
const BY_LIKENESS: Matching = Matching { marks: &[whole, label, unlabelled], by_place: true, has_free_keys: false };

const BY_PROMPT: Matching = Matching { marks: &[whole, prompt], ..BY_LIKENESS };

pub fn matching(path: &[String]) -> Matching {
    match path {
        [list] if list == "tools" || list == "environments" => BY_ID,
        [list] if list == "trials" => BY_PROMPT,
        _ => Matching { has_free_keys: path.iter().any(|key| FREE_KEYS.contains(&key.as_str())), ..BY_LIKENESS },
    }
}

/// YAML may have read it as a number.
fn word(item: &Value, key: &str) -> Option<String> {
    match &item[key] {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

fn id(item: &Value) -> Option<String> {
    word(item, "id").or_else(|| name(item))
}

/// A tool that was copied by hand may have kept the other's id.
fn id_and_name(item: &Value) -> Option<String> {
    Some(format!("{}\n{}", id(item)?, name(item)?))
}

fn name(item: &Value) -> Option<String> {
    word(item, "name")
}

fn prompt(item: &Value) -> Option<String> {
    word(item, "prompt")
}

fn whole(item: &Value) -> Option<String> {
    Some(item.to_string())
}

/// A case's name, an instance's id, or a fixed value's place and name.
fn label(item: &Value) -> Option<String> {
    Some(format!("{} {}", item["place"], id(item)?))
}

fn unlabelled(item: &Value) -> Option<String> {
    let mut members: Map<_, _> = item.as_object()?.clone();
    members.retain(|key, _| key != "name" && key != "id");
    Some(Value::from(members).to_string())
}
