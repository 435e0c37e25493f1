//! The `parameters` of a Gemini function, which is a subset of OpenAPI's schema.

use serde_json::{Value, json};

use super::{
    composition, keywords,
    pass::{Pass, SchemaRewrite},
    root, types,
};
use crate::{
    Basis, Finding, Severity, message,
    schema::{
        Inliner, SchemaPlace, ValueKind,
        rewrite::{self, Keywords},
        walk_mut,
    },
};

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
    pass.copying(schema, |pass, schema, inliner| {
        let has_references = inline(pass, schema, inliner);
        pass.settle(schema, |pass, place, schema| subschema(pass, place, schema, has_references, inliner));
    });
}

/// Writes each `$ref` out in place, and says whether any is left.
fn inline(pass: &mut Pass<'_>, schema: &mut Value, inliner: &mut Inliner<'_>) -> bool {
    let mut has_references = false;
    walk_mut(schema, |place, schema| {
        // Definitions go once nothing else points at them.
        if !schema.contains_key("$ref") || ["/$defs/", "/definitions/"].iter().any(|it| place.pointer.starts_with(it)) {
            return;
        }
        match inliner.copy(&json!({"$ref": schema["$ref"]})) {
            Some(target) => composition::fold(pass, keywords::refused(pass, place, "$ref"), schema, "$ref", &[target]),
            None => pass.report(message!("lint-gemini-recursive").error().at(place.pointer_to("$ref"))),
        }
        has_references |= schema.contains_key("$ref");
    });
    has_references
}

fn subschema(
    pass: &mut Pass<'_>,
    place: &SchemaPlace,
    schema: &mut Keywords,
    has_references: bool,
    inliner: &mut Inliner<'_>,
) {
    let before = pass.made;
    if place.is_root() {
        root::combine(pass, Basis::Reported, schema, inliner);
    } else {
        composition::fold_all_of(pass, keywords::refused(pass, place, "allOf"), place, schema, inliner);
        lone_union(pass, place, schema, inliner);
    }
    // The other rules wait for all that these bring in.
    if pass.made > before {
        return;
    }
    for keyword in keywords::untaken(schema, is_known) {
        let problem = keywords::refused(pass, place, &keyword);
        match keyword.as_str() {
            "$ref" | "allOf" => {}
            "oneOf" if place.is_root() => {}
            "$defs" | "definitions" if has_references => {
                pass.report(problem);
                pass.leave_unjudged(place.pointer_to(&keyword));
            }
            _ if respell(pass, place, schema, &keyword) => {}
            _ => keywords::replace(pass, problem, place, schema, &keyword),
        }
    }
    types::no_boolean_schemas(pass, Basis::Sdk, place, schema);
    typed(pass, place, schema);
    one_type(pass, place, schema);
    string_enum(pass, place, schema);
    if types::is_object(place, schema) {
        types::declare_required(pass, Basis::Reported, place, schema);
    }
    if composition::union_of(schema).is_none() {
        types::array_items(pass, place, schema);
    }
}

fn is_known(schema: &Keywords, keyword: &str) -> bool {
    match (keyword, &schema[keyword]) {
        ("nullable", value) => value.is_boolean(),
        ("propertyOrdering", value) => value.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
        _ => KNOWN.contains(&keyword),
    }
}

/// Vertex AI takes nothing beside `anyOf`, not even a description.
fn lone_union(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, inliner: &mut Inliner<'_>) {
    let Some(keyword) = composition::union_of(schema) else { return };
    let shared = composition::shared_keywords(schema);
    if !shared.is_empty() {
        let problem = composition::union_problem(pass, place, keyword, &shared).per(Basis::Reported);
        return composition::isolate_union(pass, problem, place, schema, keyword, inliner);
    }
    let notes: Vec<_> = schema.keys().filter(|key| *key != keyword && is_known(schema, key)).cloned().collect();
    let Some(Value::Array(branches)) = schema.get("anyOf").filter(|_| !notes.is_empty()) else { return };
    let is_null =
        |branch: &Value| branch.as_object().is_some_and(|branch| ValueKind::declared(branch) == [ValueKind::Null]);
    let is_nullable = schema.get("nullable") == Some(&Value::Bool(true)) || branches.iter().any(is_null);
    if !branches.iter().all(Value::is_object) || branches.iter().all(is_null) {
        return;
    }
    let problem = composition::union_problem(pass, place, keyword, &notes).per(Basis::Reported);
    if !pass.mends(problem, SchemaRewrite::dialect(message!("lint-fix-spread", keyword = keyword))) {
        return;
    }
    let Some(Value::Array(mut branches)) = schema.shift_remove(keyword) else { return };
    branches.retain(|branch| !is_null(branch));
    for (key, mut note) in std::mem::take(schema) {
        if let (Value::String(ours), Some(own)) =
            (&mut note, branches[0][&key].as_str().filter(|_| key == "description"))
        {
            *ours = format!("{ours}\n{own}");
        }
        branches[0][&key] = note;
    }
    if is_nullable {
        branches[0]["nullable"] = true.into();
    }
    if let Value::Object(mended) = keywords::any_of(branches) {
        *schema = mended;
    }
}

fn typed(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    if types::is_untyped(schema) && !place.is_root() && !schema.contains_key("const") {
        let problem = types::untyped(pass, place).per(Basis::Reported);
        if ["enum", "properties", "required", "items"].iter().any(|keyword| schema.contains_key(*keyword)) {
            types::give_type(pass, problem, schema);
        } else {
            pass.report(Finding { severity: Severity::Warning, message: message!("lint-gemini-untyped"), ..problem });
        }
    }
    let kinds = ValueKind::declared(schema);
    for keyword in ["properties", "required"].into_iter().filter(|keyword| !rewrite::is_about(keyword, &kinds)) {
        let problem = message!("lint-gemini-not-object", keyword = keyword).error().at(place.pointer_to(keyword));
        let removal = SchemaRewrite::safe(message!("lint-fix-remove", keyword = keyword));
        if schema.contains_key(keyword) && pass.replaces(problem.per(Basis::Reported), removal) {
            schema.shift_remove(keyword);
        }
    }
}

/// Where Gemini has another keyword for the same thing.
fn respell(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, keyword: &str) -> bool {
    let Some(value) = schema.get(keyword) else { return false };
    let is_integer = ValueKind::declared(schema).first() == Some(&ValueKind::Integer);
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
    let rewrite = if keyword == "examples" { SchemaRewrite::dialect(change) } else { SchemaRewrite::safe(change) };
    if pass.mends(keywords::refused(pass, place, keyword), rewrite) {
        if keyword == "const" && !schema.contains_key("type") {
            rewrite::set_type(schema, ValueKind::of(&new_value[0]).name().into());
        }
        rewrite::replace_key(schema, keyword, known, new_value);
    }
    true
}

fn one_type(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    if !schema.get("type").is_some_and(Value::is_array) {
        return;
    }
    let problem = message!("lint-gemini-types").error().at(place.pointer_to("type"));
    let (nulls, kinds): (Vec<_>, Vec<_>) =
        ValueKind::declared(schema).into_iter().partition(|kind| *kind == ValueKind::Null);
    if kinds.len() + nulls.len() == 0 || kinds.len() > 1 && schema.contains_key("anyOf") {
        return pass.report(problem);
    }
    let change = message!("lint-fix-types");
    if !pass.mends(problem, if nulls.is_empty() { SchemaRewrite::safe(change) } else { SchemaRewrite::dialect(change) })
    {
        return;
    }
    composition::split_types(schema, if kinds.is_empty() { &nulls } else { &kinds });
    if !nulls.is_empty() && !kinds.is_empty() {
        schema.insert("nullable".to_owned(), true.into());
    }
}

fn string_enum(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    let kinds = ValueKind::declared(schema);
    let is_on_union = composition::union_of(schema).is_some();
    let Some(Value::Array(values)) = schema.get_mut("enum").filter(|_| !is_on_union) else { return };
    let at = place.pointer_to("enum");
    if values.iter().any(|value| value == "") {
        let problem = message!("lint-gemini-empty-enum").error().at(at).per(Basis::Reported);
        return keywords::describe_instead(pass, problem, schema, "enum");
    }
    let problem = message!("lint-gemini-enum").error().at(at);
    if values.iter().all(Value::is_string) {
        if !kinds.is_empty() && !kinds.contains(&ValueKind::String) {
            keywords::describe_instead(pass, problem.per(Basis::Reported), schema, "enum");
        }
    } else if values.len() == 1 || !values.iter().all(|value| value.is_string() || value.is_null()) {
        keywords::describe_instead(pass, problem, schema, "enum");
    } else if pass.mends(problem, SchemaRewrite::dialect(message!("lint-fix-enum-null"))) {
        values.retain(Value::is_string);
        schema.insert("nullable".to_owned(), true.into());
    }
}
