//! Schemas as MCP clients take them. The official clients refuse a whole list for one schema that they cannot read.

use serde_json::{Map, Value, json};

use super::{Validator, ValueKind, rewrite, walk};
use crate::{Finding, Result, message};

/// The same schema with a plain object at its root. The error says why it cannot have one.
pub fn input_for_clients(mut schema: Value) -> Result<Value> {
    Validator::new(&schema)?;
    let declared = schema.as_object().map(ValueKind::declared);
    if !declared.is_some_and(|kinds| kinds.is_empty() || kinds.contains(&ValueKind::Object)) {
        return Err(message!("serve-schema-not-object").into());
    }
    schema["type"] = "object".into();
    spell_out_properties(&mut schema);
    Ok(schema)
}

/// Clients compile an output schema as they read the list, so it must also be one that their validator compiles.
pub fn output_for_clients(mut schema: Value) -> Result<Value> {
    // A client keeps all the tools' schemas in one registry, where two with the same id collide.
    schema.as_object_mut().map(|keywords| keywords.shift_remove("$id"));
    Validator::new(&schema)?;
    let mut refusal: Option<Finding> = None;
    walk(&schema, |place, keywords| {
        if let Some(keyword) = uncompilable(keywords) {
            refusal.get_or_insert(message!("serve-schema-keyword", keyword = keyword).error().at(&place.pointer));
        }
    });
    spell_out_properties(&mut schema);
    refusal.map_or(Ok(schema), |refusal| Err(refusal.into()))
}

fn spell_out_properties(schema: &mut Value) {
    for property in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
        if let Value::Bool(allowed) = property {
            *property = rewrite::as_object(*allowed);
        }
    }
}

/// A keyword that is valid in its own draft, and on which Ajv may throw.
fn uncompilable(schema: &Map<String, Value>) -> Option<&str> {
    let throws = |keyword: &str, value: &Value| match keyword {
        "id" | "$id" | "$async" => true,
        "formatMinimum" | "formatMaximum" | "formatExclusiveMinimum" | "formatExclusiveMaximum" => true,
        "nullable" => {
            let kinds = ValueKind::declared(schema);
            kinds.is_empty() || !value.is_boolean() || value == false && kinds.contains(&ValueKind::Null)
        }
        "enum" => value.as_array().is_some_and(Vec::is_empty),
        "exclusiveMinimum" | "exclusiveMaximum" => value.is_boolean(),
        "pattern" => value.as_str().is_some_and(|pattern| !is_unicode_pattern(pattern)),
        "patternProperties" => value.as_object().is_some_and(|all| !all.keys().all(|it| is_unicode_pattern(it))),
        _ => false,
    };
    schema.iter().find(|(keyword, value)| throws(keyword, value)).map(|(keyword, _)| keyword.as_str())
}

/// Whether JavaScript takes it with the `u` flag, which has no inline flags and allows only the escapes that it needs.
fn is_unicode_pattern(pattern: &str) -> bool {
    let (mut letters, mut in_class) = (pattern.chars(), false);
    while let Some(letter) = letters.next() {
        let is_needed =
            |it: char| it.is_ascii_alphanumeric() || "^$\\.*+?()[]{}|/".contains(it) || in_class && it == '-';
        match letter {
            // Beyond the short names of categories, as in `\p{Lu}`, the two languages name properties differently.
            '\\' if letters.as_str().starts_with(['p', 'P'])
                && letters.as_str().find('}').is_none_or(|end| end > 4) =>
            {
                return false;
            }
            '\\' if !letters.next().is_some_and(is_needed) => return false,
            '(' if !in_class
                && letters.as_str().strip_prefix('?').is_some_and(|it| !it.starts_with([':', '=', '!', '<'])) =>
            {
                return false;
            }
            '[' | ']' => in_class = letter == '[',
            _ => {}
        }
    }
    let syntax = jsonschema::options().should_validate_formats(true).build(&json!({"format": "regex"}));
    syntax.is_ok_and(|syntax| syntax.is_valid(&pattern.into()))
}
