//! Changes to one subschema that the parameter list, fixes and exports share. Each keeps the order of what stays.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use super::{ValueKind, walk, walk_mut};
use crate::json::pointer_to;

pub type Keywords = Map<String, Value>;

/// Keywords that only say something about a schema: they never refuse a value.
pub fn is_annotation(keyword: &str) -> bool {
    !super::keywords::constrains(keyword)
}

/// The one type of value that a keyword is about.
pub fn subject_of(keyword: &str) -> Option<ValueKind> {
    super::keywords::find(keyword).map(|known| known.about).filter(|kind| *kind != ValueKind::Any)
}

/// Whether a keyword can bear on a value of one of these types. With none, the value may be of any.
pub fn is_about(keyword: &str, kinds: &[ValueKind]) -> bool {
    kinds.is_empty() || subject_of(keyword).is_none_or(|subject| kinds.iter().any(|kind| subject.includes(*kind)))
}

/// Puts `new` where `old` was. Without an `old`, it goes last.
pub fn replace_key(members: &mut Keywords, old: &str, new: &str, value: Value) {
    if old != new && members.contains_key(old) {
        members.shift_remove(new);
    }
    match members.keys().position(|key| key == old) {
        Some(index) => {
            members.shift_remove(old);
            members.shift_insert(index, new.to_owned(), value);
        }
        None => drop(members.insert(new.to_owned(), value)),
    }
}

pub fn rename_key(members: &mut Keywords, old: &str, new: &str) {
    if let Some(value) = members.get_mut(old).map(Value::take) {
        replace_key(members, old, new, value);
    }
}

/// Repoints each `$ref` that leads through a renamed key. `renamed` has the new names, each by its holder's present
/// pointer followed by the old name.
pub fn follow_renames(root: &mut Value, renamed: &HashMap<String, String>) {
    if renamed.is_empty() {
        return;
    }
    walk_mut(root, |_, schema| {
        let Some(Value::String(reference)) = schema.get_mut("$ref") else { return };
        let Some(steps) = reference.strip_prefix("#/") else { return };
        let (mut pointer, mut written) = (String::new(), "#".to_owned());
        for step in steps.split('/') {
            let old = format!("{pointer}/{}", percent_decode_str(step).decode_utf8_lossy());
            (pointer, written) = match renamed.get(&old) {
                Some(new) => (pointer_to(&pointer, new), pointer_to(&written, new)),
                None => (old, format!("{written}/{step}")),
            };
        }
        *reference = written;
    });
}

/// `type` reads best as a schema's first keyword.
pub fn set_type(schema: &mut Keywords, value: Value) {
    match schema.get_mut("type") {
        Some(existing) => *existing = value,
        None => drop(schema.shift_insert(usize::from(schema.contains_key("$schema")), "type".to_owned(), value)),
    }
}

pub fn required_names(schema: &Keywords) -> HashSet<&str> {
    schema.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).collect()
}

/// Adds a name that `required` does not have yet.
pub fn push_required(schema: &mut Keywords, name: &str) {
    match schema.get_mut("required") {
        Some(Value::Array(names)) => names.push(name.into()),
        _ => drop(schema.insert("required".to_owned(), json!([name]))),
    }
}

pub fn drop_required(schema: &mut Keywords, name: &str) {
    let Some(Value::Array(names)) = schema.get_mut("required") else { return };
    let before = names.len();
    names.retain(|required| required != name);
    if names.is_empty() && before > 0 {
        schema.shift_remove("required");
    }
}

/// A description with constraints added in JSON Schema's own words, which a model reads in any language.
pub fn described(description: &str, constraints: &[String]) -> String {
    match (description.trim_end(), constraints.join("; ")) {
        (_, added) if added.is_empty() => description.to_owned(),
        ("", added) => format!("({added})"),
        (text, added) => format!("{text} ({added})"),
    }
}

pub fn move_to_description(schema: &mut Keywords, keyword: &str) {
    let Some(value) = schema.shift_remove(keyword) else { return };
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    schema.insert("description".to_owned(), described(description, &[format!("{keyword}: {value}")]).into());
}

/// The schema `true` or `false`, written as an object.
pub fn as_object(allows: bool) -> Value {
    if allows { json!({}) } else { json!({"not": {}}) }
}

pub fn allow_null(keywords: &mut Keywords) {
    let has = |keyword| keywords.contains_key(keyword);
    let (kinds, opaque) = (ValueKind::declared(keywords), has("$ref") || has("const") || has("allOf") || has("oneOf"));
    if opaque || has("anyOf") && !kinds.is_empty() {
        let description = keywords.shift_remove("description");
        let either = json!([std::mem::take(keywords), {"type": "null"}]);
        keywords.insert("anyOf".to_owned(), either);
        keywords.extend(description.map(|description| ("description".to_owned(), description)));
        return;
    }
    if !kinds.is_empty() && !kinds.contains(&ValueKind::Null) {
        keywords["type"] = kinds.iter().chain([&ValueKind::Null]).map(|kind| kind.name()).collect();
    }
    for (keyword, null) in [("enum", Value::Null), ("anyOf", json!({"type": "null"}))] {
        if let Some(Value::Array(listed)) = keywords.get_mut(keyword)
            && !listed.contains(&null)
        {
            listed.push(null);
        }
    }
}

/// Folds `other` into `schema`, so that one schema says what both did. False if a constraint of `other` was lost.
pub fn merge(schema: &mut Keywords, other: &Keywords) -> bool {
    // A closed object refuses the properties of the other schema, which the merged one would take.
    let shuts_out = |closed: &Keywords, open: &Keywords| {
        closed.contains_key("additionalProperties") && open.contains_key("properties")
    };
    let mut exact = !shuts_out(schema, other) && !shuts_out(other, schema);
    for (keyword, theirs) in other.iter().filter(|(keyword, _)| !names_a_schema(keyword)) {
        match (keyword.as_str(), schema.get_mut(keyword), theirs) {
            (_, None, _) => drop(schema.insert(keyword.clone(), theirs.clone())),
            ("required" | "allOf", Some(Value::Array(ours)), Value::Array(theirs)) => {
                let known: HashSet<_> = ours.iter().cloned().collect();
                ours.extend(theirs.iter().filter(|entry| !known.contains(entry)).cloned());
            }
            ("properties", Some(Value::Object(ours)), Value::Object(theirs)) => {
                for (name, theirs) in theirs {
                    match (ours.entry(name).or_insert_with(|| theirs.clone()), theirs) {
                        (ours, theirs) if ours == theirs => {}
                        (Value::Object(ours), Value::Object(theirs)) => exact &= merge(ours, theirs),
                        _ => exact = false,
                    }
                }
            }
            (_, Some(ours), _) => exact &= ours == theirs || is_annotation(keyword),
        }
    }
    exact
}

/// [`merge`] for each part. It goes by halves, since every merge reads all that is required so far.
pub fn merge_all(schema: &mut Keywords, parts: &[Value]) -> bool {
    match parts {
        [] => true,
        [Value::Object(part)] => merge(schema, part),
        [other] => other == true,
        _ => {
            let ((first, second), mut rest) = (parts.split_at(parts.len().div_ceil(2)), Keywords::new());
            merge_all(schema, first) & merge_all(&mut rest, second) & merge(schema, &rest)
        }
    }
}

/// These belong to the place where a schema was written, and must not travel with a copy of it.
pub(super) fn names_a_schema(keyword: &str) -> bool {
    matches!(keyword, "$id" | "$anchor" | "$dynamicAnchor" | "$schema" | "$defs" | "definitions")
}

pub fn has_references(schema: &Value) -> bool {
    let mut found = false;
    walk(schema, |_, keywords| found |= keywords.contains_key("$ref"));
    found
}
