//! A body's members as arguments of their own, which a model fills in more easily than one nested object.

use std::ptr;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::list;
use crate::schema::{
    Refs,
    rewrite::{self, Keywords},
};

const MOST_PARTS: usize = 64;
/// These would judge the other arguments too, once they share the body's object.
const ON_WHOLE: [&str; 7] = ["oneOf", "anyOf", "not", "if", "minProperties", "maxProperties", "propertyNames"];

/// These schemas and the first of those that their `allOf` and `$ref` apply to the same value. `None` if one is missing.
pub fn parts<'a>(refs: &Refs<'a>, mut waiting: Vec<&'a Value>) -> Option<Vec<&'a Value>> {
    let mut parts = IndexMap::new();
    while let Some(part) = waiting.pop().filter(|_| parts.len() < MOST_PARTS) {
        if parts.insert(ptr::from_ref(part), part).is_none() {
            waiting.extend(list(&part["allOf"]).iter().take(MOST_PARTS).rev());
            if let Some(reference) = part["$ref"].as_str() {
                waiting.push(refs.resolve(reference)?);
            }
        }
    }
    Some(parts.into_values().collect())
}

/// One object's keywords, if `source` is an object with known properties, or an `allOf` of such objects.
pub fn flattened<'a>(refs: &Refs<'a>, source: &'a Value) -> Option<Keywords> {
    let parts = parts(refs, vec![source])?;
    let is_plain = |part: &&Value| {
        let is_object = part.get("type").is_none_or(|kind| kind == "object" || list(kind).contains(&json!("object")));
        is_object && ON_WHOLE.iter().all(|keyword| part.get(keyword).is_none())
    };
    let has_properties = |part: &&Value| part["properties"].as_object().is_some_and(|all| !all.is_empty());
    if parts.len() == MOST_PARTS || !parts.iter().all(is_plain) || !parts.iter().any(has_properties) {
        return None;
    }
    let mut merged = Keywords::new();
    for part in parts.into_iter().filter_map(Value::as_object) {
        let is_kept = |keyword: &str| {
            ["properties", "required", "additionalProperties", "patternProperties", "dependentRequired"]
                .contains(&keyword)
        };
        let kept = part.iter().filter(|(keyword, _)| is_kept(keyword));
        merge_part(&mut merged, kept.map(|(keyword, value)| (keyword.clone(), value.clone())).collect());
    }
    Some(merged)
}

/// A property that both parts describe must satisfy both.
fn merge_part(merged: &mut Keywords, mut part: Keywords) {
    if let (Some(Value::Object(ours)), Some(Value::Object(theirs))) =
        (merged.get_mut("properties"), part.get_mut("properties"))
    {
        for (name, theirs) in std::mem::take(theirs) {
            match ours.get_mut(&name) {
                Some(known) if *known == theirs => {}
                Some(known) => *known = json!({"allOf": [known.take(), theirs]}),
                None => drop(ours.insert(name, theirs)),
            }
        }
    }
    rewrite::merge(merged, &part);
}
