//! A handler's validator holds only the checks that its schema needs. One that it cannot make is left out and
//! reported, so it never refuses arguments that the schema accepts.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::Runtime;
use crate::schema::walk;

/// Each has its lines in the validator's templates.
const CHECKED: &[&str] = &[
    "$ref",
    "const",
    "enum",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "items",
    "additionalProperties",
    "allOf",
    "anyOf",
    "oneOf",
];

const UNCHECKED: &[&str] = &[
    "$dynamicRef",
    "multipleOf",
    "uniqueItems",
    "contains",
    "prefixItems",
    "unevaluatedItems",
    "patternProperties",
    "propertyNames",
    "minProperties",
    "maxProperties",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
    "not",
    "if",
];

#[derive(Serialize)]
pub(super) struct Checks {
    made: Vec<&'static str>,
    /// Keywords, with commas between them.
    pub left_out: String,
    unicode_classes: bool,
}

pub(super) fn choose(schema: &Value, runtime: Runtime) -> Checks {
    let (mut used, mut unchecked) = (BTreeSet::new(), BTreeSet::new());
    let mut unicode_classes = false;
    walk(schema, |_, keywords| {
        unchecked.extend(UNCHECKED.iter().copied().filter(|keyword| keywords.contains_key(*keyword)));
        for (keyword, value) in CHECKED.iter().filter_map(|keyword| Some((*keyword, keywords.get(*keyword)?))) {
            let text = value.as_str().unwrap_or_default();
            let has_classes = keyword == "pattern" && (text.contains(r"\p{") || text.contains(r"\P{"));
            unicode_classes |= has_classes;
            let possible = match keyword {
                "$ref" => is_plain_pointer(text, schema),
                "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
                "items" => !value.is_array() && !keywords.contains_key("prefixItems"),
                "additionalProperties" => !keywords.contains_key("patternProperties"),
                "pattern" if runtime == Runtime::Python => !has_classes && !text.contains("(?<"),
                // Inline flags and Python's named groups.
                "pattern" => !text.split("(?").skip(1).any(|group| group.starts_with(char::is_alphabetic)),
                _ => true,
            };
            if possible { &mut used } else { &mut unchecked }.insert(keyword);
        }
    });
    let made = used.difference(&unchecked).copied().collect();
    Checks { made, left_out: Vec::from_iter(unchecked).join(", "), unicode_classes }
}

/// A reference that is a path of object keys from the root, with nothing to unescape.
fn is_plain_pointer(reference: &str, root: &Value) -> bool {
    let mut keys = reference.split('/');
    keys.next() == Some("#") && !reference.contains(['~', '%']) && keys.try_fold(root, Value::get).is_some()
}
