//! What merging a JSON Schema keyword by keyword must know.

use serde_json::{Map, Value};

use super::tree::Node;

/// What stands at `path` inside a schema.
pub(super) fn node_at(path: &[&str]) -> Node {
    path.iter().fold(Node::Schema, |node, key| match (node, *key) {
        (Node::Schema, "properties" | "$defs" | "definitions" | "patternProperties") => Node::Members,
        (Node::Schema, "items" | "additionalProperties") | (Node::Members, _) => Node::Schema,
        (Node::Schema, "required") => Node::Set,
        _ => Node::Leaf,
    })
}

/// Keywords of schemas of different types do not mix, and nor do two schemas that were written apart.
pub(super) fn are_akin(base: &Value, mine: &Value, theirs: &Value) -> bool {
    let agree = |key: &str| mine.get(key) == theirs.get(key);
    let is_one_sided = base == mine || base == theirs;
    base.as_object().is_some_and(|base| !base.is_empty()) && (is_one_sided || agree("type") && agree("$ref"))
}

/// One side may require a property that the other has removed.
pub(super) fn drop_orphaned_requirements(merged: &mut Map<String, Value>, sides: [&Value; 2]) {
    let properties = merged.get("properties").cloned().unwrap_or_default();
    if let Some(Value::Array(required)) = merged.get_mut("required") {
        required.retain(|name| {
            let has = |properties: &Value| name.as_str().is_some_and(|name| properties.get(name).is_some());
            let is_orphaned = |side: &&Value| has(&side["properties"]) && !has(&properties);
            let is_meant = |side: &&Value| {
                !has(&side["properties"]) && side["required"].as_array().is_some_and(|all| all.contains(name))
            };
            !sides.iter().any(is_orphaned) || sides.iter().any(is_meant)
        });
    }
}

/// One side may refer to a definition that the other has removed.
pub(super) fn keep_used_definitions(merged: &mut Value, sides: [&Value; 2]) {
    // A side as it is stays so, even with a reference that leads nowhere.
    while !sides.contains(&&*merged) {
        let text = merged.to_string();
        let mut known = sides.iter().filter_map(|side| side["$defs"].as_object()).flatten();
        let is_missing =
            |name: &str| merged["$defs"].get(name).is_none() && text.contains(&format!("\"#/$defs/{name}\""));
        let Some((name, definition)) = known.find(|(name, _)| is_missing(name)) else { return };
        if !(merged["$defs"].is_object() || merged.is_object() && merged["$defs"].is_null()) {
            return;
        }
        merged["$defs"][name] = definition.clone();
    }
}
