//! A schema from example arguments. It takes their structure, and none of their values.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::ValueKind;

/// A key is required if every example of its object has it.
pub fn infer(example: &Value) -> Value {
    describe(&[example])
}

fn describe(values: &[&Value]) -> Value {
    let mut kinds: IndexSet<_> = values.iter().map(|value| ValueKind::of(value).name()).collect();
    if kinds.contains("number") {
        kinds.shift_remove("integer");
    }
    let nullable = kinds.shift_remove("null");
    // A null or an empty array does not say what goes there.
    if kinds.is_empty() {
        kinds.insert("string");
    }
    kinds.extend(nullable.then_some("null"));
    let mut schema = if kinds.len() == 1 { json!({"type": kinds[0]}) } else { json!({"type": kinds}) };

    let mut formats = values.iter().filter_map(|value| value.as_str()).map(format);
    if let Some(format) = formats.next().flatten().filter(|first| formats.all(|other| other == Some(first))) {
        schema["format"] = format.into();
    }
    if kinds.contains("array") {
        schema["items"] = describe(&values.iter().filter_map(|value| value.as_array()).flatten().collect::<Vec<_>>());
    }
    if kinds.contains("object") {
        let objects: Vec<_> = values.iter().filter_map(|value| value.as_object()).collect();
        let mut members: IndexMap<_, Vec<_>> = IndexMap::new();
        objects.iter().copied().flatten().for_each(|(name, member)| members.entry(name).or_default().push(member));
        schema["properties"] = members.iter().map(|(name, values)| (*name, describe(values))).collect();
        members.retain(|_, values| values.len() == objects.len());
        if !members.is_empty() {
            schema["required"] = members.keys().map(|name| name.as_str()).collect();
        }
    }
    schema
}

fn format(text: &str) -> Option<&'static str> {
    if text.parse::<jiff::Timestamp>().is_ok() {
        Some("date-time")
    } else if text.len() == 10 && text.parse::<jiff::civil::Date>().is_ok() {
        Some("date")
    } else {
        (text.len() == 36 && uuid::Uuid::try_parse(text).is_ok()).then_some("uuid")
    }
}
