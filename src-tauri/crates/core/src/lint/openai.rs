//! OpenAI's function tools, plain and in strict mode.

use serde_json::Value;

use super::{
    composition, keywords,
    pass::{Pass, SchemaRewrite},
    root, types,
};
use crate::{
    Basis, Message,
    json::pointer_to,
    message,
    schema::{
        Inliner, SchemaPlace, ValueKind,
        rewrite::{self, Keywords},
        walk, walk_mut,
    },
};

const MOST_PROPERTIES: usize = 5_000;
const MOST_LEVELS: usize = 10;
const MOST_ENUM_VALUES: usize = 1_000;
/// In the names of properties and definitions, and the values of `enum` and `const`.
const MOST_CHARACTERS: usize = 120_000;
/// An `enum` with more values than the first may have as many characters as the second.
const LONG_ENUM: (usize, usize) = (250, 15_000);

const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

fn refusal_of(place: &SchemaPlace, keyword: &str) -> Option<Basis> {
    match keyword {
        "oneOf" | "not" if place.is_root() => None,
        "oneOf"
        | "not"
        | "if"
        | "then"
        | "else"
        | "dependentRequired"
        | "dependentSchemas"
        | "patternProperties"
        | "propertyNames"
        | "minProperties"
        | "maxProperties"
        | "prefixItems"
        | "contains"
        | "uniqueItems"
        | "unevaluatedItems"
        | "unevaluatedProperties"
        | "contentEncoding"
        | "contentMediaType"
        | "contentSchema" => Some(Basis::Docs),
        "dependencies" | "additionalItems" | "minContains" | "maxContains" | "$anchor" | "$dynamicAnchor"
        | "$dynamicRef" | "$recursiveAnchor" | "$recursiveRef" => Some(Basis::Sdk),
        "$id" if !place.is_root() => Some(Basis::Sdk),
        _ => None,
    }
}

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    root::no_combinators(pass, Basis::Reported, schema);
    walk_mut(schema, |place, schema| {
        if place.is_root() {
            plain_root(pass, place, schema);
            if types::is_object(place, schema) {
                types::has_properties(pass, Basis::Reported, place, schema);
            }
        }
        keywords::plain_pattern(pass, place, schema);
        types::array_items(pass, place, schema);
    });
}

fn plain_root(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    for keyword in ["enum", "not"] {
        keywords::replace(pass, root::problem(pass, Basis::Reported, keyword), place, schema, keyword);
    }
}

pub(super) fn check_strict(pass: &mut Pass<'_>, schema: &mut Value) {
    pass.copying(schema, |pass, schema, inliner| {
        pass.settle(schema, |pass, place, schema| structure(pass, place, schema, inliner));
        walk_mut(schema, |place, schema| {
            if types::is_object(place, schema) {
                types::declare_required(pass, Basis::Sdk, place, schema);
                if schema.get("additionalProperties") == Some(&Value::Bool(false)) {
                    types::has_properties(pass, Basis::Reported, place, schema);
                }
                types::close(pass, place, schema);
                require_all(pass, place, schema, inliner);
            }
        });
    });
    sizes(pass, schema);
}

fn structure(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, inliner: &mut Inliner<'_>) {
    let before = pass.made;
    if place.is_root() {
        root::combine(pass, Basis::Docs, schema, inliner);
        plain_root(pass, place, schema);
    } else {
        composition::fold_all_of(pass, keywords::refused(pass, place, "allOf"), place, schema, inliner);
    }
    composition::lone_reference(pass, Basis::Reported, place, schema, &[], inliner);
    // The other rules wait for all that these bring in.
    if pass.made > before {
        return;
    }
    if let Some(keyword) =
        composition::union_of(schema).filter(|keyword| !place.is_root() && leans_on_siblings(schema, keyword))
    {
        let problem = composition::union_problem(pass, place, keyword, &composition::shared_keywords(schema));
        composition::isolate_union(pass, problem.per(Basis::Sdk), place, schema, keyword, inliner);
    }
    let refused = schema.keys().filter_map(|keyword| Some((keyword.clone(), refusal_of(place, keyword)?)));
    for (keyword, basis) in refused.collect::<Vec<_>>() {
        keywords::replace(pass, keywords::refused(pass, place, &keyword).per(basis), place, schema, &keyword);
    }
    types::no_boolean_schemas(pass, Basis::Sdk, place, schema);
    if types::is_untyped(schema) && !place.is_root() && place.keyword != "additionalProperties" {
        types::give_type(pass, types::untyped(pass, place).per(Basis::Reported), schema);
    }
    keywords::only_formats(pass, Basis::Reported, place, schema, &FORMATS);
    keywords::plain_pattern(pass, place, schema);
    if composition::union_of(schema).is_none() {
        types::array_items(pass, place, schema);
    }
}

/// Strict mode judges each branch, and the schema around them, as if the others were not there.
fn leans_on_siblings(schema: &Keywords, keyword: &str) -> bool {
    let (shared, kinds) = (composition::shared_keywords(schema), ValueKind::declared(schema));
    let mut branches = schema[keyword].as_array().into_iter().flatten().filter_map(Value::as_object);
    let subjects = shared.iter().filter_map(|keyword| rewrite::subject_of(keyword));
    subjects.chain(kinds).any(|kind| matches!(kind, ValueKind::Object | ValueKind::Array))
        || !shared.is_empty() && branches.any(types::is_untyped)
}

fn require_all(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, inliner: &Inliner<'_>) {
    let required = rewrite::required_names(schema);
    let names = schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Keywords::keys);
    let optional: Vec<_> = names.filter(|name| !required.contains(name.as_str())).cloned().collect();
    for name in optional {
        let problem = message!("lint-strict-optional", name = name);
        let problem = problem.error().at(pointer_to(&place.pointer_to("properties"), &name));
        if !pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-optional", name = name))) {
            continue;
        }
        let property = &mut schema["properties"][&name];
        if !inliner.kinds(property).contains(&ValueKind::Null)
            && let Value::Object(property) = property
        {
            rewrite::allow_null(property);
        }
        rewrite::push_required(schema, &name);
    }
}

fn sizes(pass: &mut Pass<'_>, schema: &Value) {
    let length = |text: &str| text.chars().count();
    let (mut properties, mut values, mut characters) = (0, 0, 0);
    let mut report = |problem: Message, pointer: &str| pass.report(problem.error().at(pointer));
    walk(schema, |place, schema| {
        let listed = schema.get("enum").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let in_enum: usize = listed.iter().filter_map(Value::as_str).map(length).sum();
        if listed.len() > LONG_ENUM.0 && in_enum > LONG_ENUM.1 {
            let problem = message!("lint-strict-long-enum", values = LONG_ENUM.0, limit = LONG_ENUM.1, found = in_enum);
            report(problem, &place.pointer_to("enum"));
        }
        let holders = ["properties", "$defs", "definitions"].into_iter().filter_map(|key| schema.get(key)?.as_object());
        let names = holders.flat_map(Keywords::keys).map(String::as_str);
        characters += in_enum + names.chain(schema.get("const").and_then(Value::as_str)).map(length).sum::<usize>();
        values += listed.len();
        let Some(Value::Object(named)) = schema.get("properties") else { return };
        properties += named.len();
        if place.level == MOST_LEVELS {
            report(message!("lint-strict-levels", limit = MOST_LEVELS), &place.pointer);
        }
    });
    if properties > MOST_PROPERTIES {
        report(message!("lint-strict-properties", found = properties, limit = MOST_PROPERTIES), "");
    }
    if values > MOST_ENUM_VALUES {
        report(message!("lint-strict-enum-values", found = values, limit = MOST_ENUM_VALUES), "");
    }
    if characters > MOST_CHARACTERS {
        report(message!("lint-strict-characters", found = characters, limit = MOST_CHARACTERS), "");
    }
}
