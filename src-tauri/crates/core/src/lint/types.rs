//! Rules by which a subschema must say what it holds.

use serde_json::{Value, json};

use super::{
    LintTarget,
    pass::{Pass, SchemaRewrite},
};
use crate::{
    Basis, Finding,
    json::pointer_to,
    message,
    schema::{
        Refs, SchemaPlace, Shape, ValueKind,
        rewrite::{self, Keywords},
    },
};

/// It has no type, and takes none from another schema.
pub(super) fn is_untyped(schema: &Keywords) -> bool {
    ["type", "$ref", "anyOf", "oneOf", "allOf"].iter().all(|keyword| !schema.contains_key(*keyword))
}

/// The types that a schema's values or keywords point to.
pub(super) fn implied(schema: &Keywords) -> Vec<ValueKind> {
    if !schema.contains_key("enum") && !schema.contains_key("const") {
        return Vec::from_iter(schema.keys().find_map(|keyword| rewrite::subject_of(keyword)));
    }
    let listed =
        Value::from_iter(["const", "enum"].into_iter().filter_map(|key| Some((key, schema.get(key)?.clone()))));
    Shape::new(&Refs::new(&listed), [&listed]).alternatives().iter().map(Shape::kind).collect()
}

pub(super) fn untyped(pass: &Pass<'_>, place: &SchemaPlace) -> Finding {
    message!("lint-untyped", target = pass.target.label()).error().at(&place.pointer)
}

/// Gives a schema the type that it implies. Only the tool's author knows what else an open one should hold.
pub(super) fn give_type(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords) {
    let names: Vec<_> = implied(schema).into_iter().map(ValueKind::name).collect();
    let rewrite = match names.is_empty() {
        true => SchemaRewrite::lossy(message!("lint-fix-any-string")),
        false => SchemaRewrite::safe(message!("lint-fix-type", kind = names.join(", "))),
    };
    if pass.mends(problem, rewrite) {
        rewrite::set_type(
            schema,
            if names.len() > 1 { names.into() } else { names.first().map_or("string", |it| it).into() },
        );
    }
}

pub(super) fn array_items(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    if !ValueKind::declared(schema).contains(&ValueKind::Array) || schema.contains_key("items") {
        return;
    }
    let problem = message!("lint-array-items", target = pass.target.label()).error().at(&place.pointer);
    // The others need to be told a type, and only the tool's author knows which.
    let (rewrite, items) = match pass.target {
        LintTarget::Openai => (SchemaRewrite::safe(message!("lint-fix-items-any")), json!({})),
        _ => (SchemaRewrite::lossy(message!("lint-fix-items-string")), json!({"type": "string"})),
    };
    if pass.mends(problem, rewrite) {
        schema.insert("items".to_owned(), items);
    }
}

pub(super) fn no_boolean_schemas(pass: &mut Pass<'_>, basis: Basis, place: &SchemaPlace, schema: &mut Keywords) {
    let mut keeps = |pointer: &dyn Fn() -> String, held: &mut Value| {
        let Value::Bool(allows) = *held else { return true };
        let problem = message!("lint-boolean-schema", target = pass.target.label()).error().at(pointer()).per(basis);
        if !pass.mends(problem, SchemaRewrite::safe_if(allows, message!("lint-fix-boolean-schema"))) {
            return true;
        }
        *held = json!({});
        allows
    };
    for (keyword, held) in schema.iter_mut() {
        let inside = |name: &str| pointer_to(&place.pointer_to(keyword), name);
        match (keyword.as_str(), held) {
            ("items", held) => drop(keeps(&|| place.pointer_to(keyword), held)),
            ("properties" | "$defs" | "definitions", Value::Object(named)) => {
                named.retain(|name, held| keeps(&|| inside(name), held));
            }
            ("anyOf", Value::Array(branches)) if !branches.is_empty() => {
                let mut indexes = 0..;
                let mut is_kept =
                    |held: &mut Value| indexes.next().is_none_or(|at: usize| keeps(&|| inside(&at.to_string()), held));
                branches.retain_mut(&mut is_kept);
                // A union may not be empty.
                if branches.is_empty() {
                    branches.push(json!({}));
                }
            }
            _ => {}
        }
    }
}

/// Whether it describes an object by itself, and not through a `$ref` or a union.
pub(super) fn is_object(place: &SchemaPlace, schema: &Keywords) -> bool {
    let is_described_elsewhere = ["$ref", "anyOf", "oneOf", "allOf"].iter().any(|key| schema.contains_key(*key));
    let is_declared = ValueKind::declared(schema).contains(&ValueKind::Object) || schema.contains_key("properties");
    is_declared && !is_described_elsewhere && !place.in_condition
}

/// A name in `required` that is no property gets one, unless the object could never have it.
pub(super) fn declare_required(pass: &mut Pass<'_>, basis: Basis, place: &SchemaPlace, schema: &mut Keywords) {
    let Some(Value::Array(required)) = schema.get("required") else { return };
    let properties = schema.get("properties").and_then(Value::as_object);
    if properties.is_none() && schema.contains_key("properties") {
        return;
    }
    let names = required.iter().enumerate().filter_map(|(index, name)| Some((index, name.as_str()?)));
    let is_closed = schema.get("additionalProperties") == Some(&Value::Bool(false));
    let mut mended = indexmap::IndexSet::new();
    for (index, name) in names.filter(|(_, name)| properties.is_none_or(|all| !all.contains_key(*name))) {
        let problem = message!("lint-required-undeclared", target = pass.target.label(), name = name);
        let problem = problem.error().at(format!("{}/required/{index}", place.pointer)).per(basis);
        let change = match is_closed {
            true => message!("lint-fix-unrequire", name = name),
            false => message!("lint-fix-declare", name = name),
        };
        mended.extend(pass.mends(problem, SchemaRewrite::lossy(change)).then(|| name.to_owned()));
    }
    if let Some(Value::Array(required)) = schema.get_mut("required").filter(|_| is_closed) {
        return required.retain(|name| name.as_str().is_none_or(|name| !mended.contains(name)));
    }
    for name in mended {
        schema.entry("properties").or_insert_with(|| json!({}))[name] = json!({"type": "string"});
    }
}

pub(super) fn close(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    let others = schema.get("additionalProperties");
    if others == Some(&Value::Bool(false)) {
        return;
    }
    let names_none = schema.get("properties").and_then(Value::as_object).is_none_or(Keywords::is_empty);
    let rewrite = match others.is_some() || names_none && !place.is_root() {
        true => SchemaRewrite::lossy(message!("lint-fix-close-map")),
        false => SchemaRewrite::safe(message!("lint-fix-close")),
    };
    if pass.mends(message!("lint-strict-open").error().at(&place.pointer), rewrite) {
        schema.entry("properties").or_insert_with(|| json!({}));
        schema.insert("additionalProperties".to_owned(), false.into());
    } else {
        pass.leave_unjudged(place.pointer_to("additionalProperties"));
    }
}

pub(super) fn has_properties(pass: &mut Pass<'_>, basis: Basis, place: &SchemaPlace, schema: &mut Keywords) {
    if schema.contains_key("properties") {
        return;
    }
    let problem = message!("lint-no-properties", target = pass.target.label()).error().at(&place.pointer).per(basis);
    if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-no-properties"))) {
        schema.insert("properties".to_owned(), json!({}));
    }
}
