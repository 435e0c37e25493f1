//! The `parameters` of a Gemini function, which is a subset of OpenAPI's schema.

use serde_json::{Value, json};

use super::{
    Target, common,
    pass::{Pass, Rewrite},
};
use crate::{
    message,
    schema::{
        Inliner, Kind, Place, Refs,
        rewrite::{self, Keywords},
        walk_mut,
    },
};

const TARGET: Target = Target::Gemini;

const KNOWN: [&str; 22] = [
    "type",
    "format",
    "title",
    "description",
    "nullable",
    "default",
    "example",
    "enum",
    "items",
    "minItems",
    "maxItems",
    "properties",
    "required",
    "minProperties",
    "maxProperties",
    "propertyOrdering",
    "minLength",
    "maxLength",
    "pattern",
    "minimum",
    "maximum",
    "anyOf",
];

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    let original = schema.clone();
    let refs = Refs::new(&original);
    let mut inliner = Inliner::new(&refs);
    let mut has_references = false;
    walk_mut(schema, |place, schema| {
        // Definitions go once nothing else points at them.
        if !schema.contains_key("$ref") || ["/$defs/", "/definitions/"].iter().any(|it| place.pointer.starts_with(it)) {
            return;
        }
        if !common::inline(pass, common::refused(TARGET, place, "$ref"), schema, &mut inliner) {
            pass.report(message!("lint-gemini-recursive").error().at(place.pointer_to("$ref")));
        }
        has_references |= schema.contains_key("$ref");
    });
    walk_mut(schema, |place, schema| {
        common::replace_keyword(TARGET, pass, place, schema, "allOf", &mut inliner);
        let is_unknown = |keyword: &&String| !KNOWN.contains(&keyword.as_str());
        for keyword in schema.keys().filter(is_unknown).cloned().collect::<Vec<_>>() {
            match keyword.as_str() {
                "$ref" | "allOf" => {}
                "$defs" | "definitions" if has_references => pass.report(common::refused(TARGET, place, &keyword)),
                _ if respell(pass, place, schema, &keyword) => {}
                _ => common::replace_keyword(TARGET, pass, place, schema, &keyword, &mut inliner),
            }
        }
        one_type(pass, place, schema);
        string_enum(pass, place, schema);
        no_boolean_schemas(pass, place, schema);
    });
    common::array_items(TARGET, pass, schema);
}

/// Where Gemini has another keyword for the same thing.
fn respell(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords, keyword: &str) -> bool {
    let Some(value) = schema.get(keyword) else { return false };
    let is_integer = Kind::declared(schema).first() == Some(&Kind::Integer);
    let next = |step| value.as_i64().filter(|_| is_integer)?.checked_add(step).map(Value::from);
    let (known, new_value) = match keyword {
        "const" => ("enum", Some(json!([value]))),
        "examples" => ("example", value.get(0).cloned()),
        "exclusiveMinimum" => ("minimum", next(1)),
        "exclusiveMaximum" => ("maximum", next(-1)),
        _ => return false,
    };
    let Some(new_value) = new_value.filter(|_| keyword == "const" || !schema.contains_key(known)) else { return false };
    let change = message!("lint-fix-respell", keyword = keyword, known = known);
    let rewrite = if keyword == "examples" { Rewrite::dialect(change) } else { Rewrite::safe(change) };
    if pass.mends(common::refused(TARGET, place, keyword), rewrite) {
        if keyword == "const" && !schema.contains_key("type") {
            rewrite::set_type(schema, Kind::of(&new_value[0]).name().into());
        }
        rewrite::replace_key(schema, keyword, known, new_value);
    }
    true
}

fn one_type(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) {
    if !schema.get("type").is_some_and(Value::is_array) {
        return;
    }
    let problem = message!("lint-gemini-types").error().at(place.pointer_to("type"));
    let (nulls, kinds): (Vec<_>, Vec<_>) = Kind::declared(schema).into_iter().partition(|kind| *kind == Kind::Null);
    if kinds.is_empty() || kinds.len() > 1 && schema.contains_key("anyOf") {
        return pass.report(problem);
    }
    let change = message!("lint-fix-types");
    if !pass.mends(problem, if nulls.is_empty() { Rewrite::safe(change) } else { Rewrite::dialect(change) }) {
        return;
    }
    if let [only] = kinds[..] {
        schema["type"] = only.name().into();
    } else {
        let mut branches: Vec<_> = kinds.iter().map(|kind| json!({"type": kind.name()})).collect();
        for (kind, keyword) in [(Kind::Array, "items"), (Kind::Object, "properties"), (Kind::Object, "required")] {
            if let Some(index) = kinds.iter().position(|listed| *listed == kind)
                && let Some(value) = schema.shift_remove(keyword)
            {
                branches[index][keyword] = value;
            }
        }
        rewrite::replace_key(schema, "type", "anyOf", branches.into());
    }
    if !nulls.is_empty() {
        schema.insert("nullable".to_owned(), true.into());
    }
}

fn string_enum(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) {
    let Some(Value::Array(values)) = schema.get_mut("enum") else { return };
    if values.iter().all(Value::is_string) {
        return;
    }
    let problem = message!("lint-gemini-enum").error().at(place.pointer_to("enum"));
    if values.len() == 1 || !values.iter().all(|value| value.is_string() || value.is_null()) {
        common::describe_instead(pass, problem, schema, "enum");
    } else if pass.mends(problem, Rewrite::dialect(message!("lint-fix-enum-null"))) {
        values.retain(Value::is_string);
        schema.insert("nullable".to_owned(), true.into());
    }
}

fn no_boolean_schemas(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) {
    let mut keeps = |pointer: String, held: &mut Value| {
        let Value::Bool(allows) = *held else { return true };
        let rewrite = Rewrite::safe_if(allows, message!("lint-fix-boolean-schema"));
        if !pass.mends(message!("lint-gemini-boolean-schema").error().at(pointer), rewrite) {
            return true;
        }
        *held = json!({});
        allows
    };
    if let Some(items) = schema.get_mut("items") {
        keeps(place.pointer_to("items"), items);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        let holder = place.pointer_to("properties");
        properties.retain(|name, held| keeps(crate::json::pointer_to(&holder, name), held));
    }
}
