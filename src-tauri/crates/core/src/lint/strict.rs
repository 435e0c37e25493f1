//! OpenAI's strict mode.

use serde_json::{Value, json};

use super::{
    Target, common,
    pass::{Pass, Rewrite},
    root,
};
use crate::{
    json::pointer_to,
    message,
    schema::{
        Inliner, Kind, Place, Refs, Shape,
        rewrite::{self, Keywords},
        walk, walk_mut,
    },
};

const TARGET: Target = Target::OpenaiStrict;
const MOST_PROPERTIES: usize = 5_000;
const MOST_LEVELS: usize = 10;
const MOST_ENUM_VALUES: usize = 1_000;

/// `allOf` comes first, because folding it in can bring any of the others.
const REFUSED: [&str; 20] = [
    "allOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
    "dependentRequired",
    "dependentSchemas",
    "patternProperties",
    "propertyNames",
    "minProperties",
    "maxProperties",
    "prefixItems",
    "contains",
    "uniqueItems",
    "unevaluatedItems",
    "unevaluatedProperties",
    "contentEncoding",
    "contentMediaType",
    "contentSchema",
];

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    let original = schema.clone();
    let refs = Refs::new(&original);
    let mut inliner = Inliner::new(&refs);
    root::no_combinators(TARGET, pass, schema);
    walk_mut(schema, |place, schema| keywords(pass, place, schema, &mut inliner));
    pass.follow_renames(schema);
    common::array_items(TARGET, pass, schema);
    walk_mut(schema, |place, schema| {
        let is_described_elsewhere = schema.contains_key("$ref") || schema.contains_key("anyOf");
        let is_object = Kind::declared(schema).contains(&Kind::Object) && !is_described_elsewhere;
        if !place.in_condition && (is_object || schema.contains_key("properties")) {
            close(pass, place, schema);
            require_all(pass, place, schema, &refs);
        }
    });
    sizes(pass, schema);
}

fn keywords(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords, inliner: &mut Inliner<'_>) {
    // Making a property nullable would also change whatever points at it.
    if schema.get("$ref").and_then(Value::as_str).is_some_and(|reference| reference.contains("/properties/")) {
        let problem = message!("lint-strict-inner-ref").warning().at(place.pointer_to("$ref"));
        common::inline(pass, problem, schema, inliner);
    }
    let is_shared_object = !place.is_root() && schema.contains_key("properties");
    for keyword in ["anyOf", "oneOf"].into_iter().filter(|_| is_shared_object) {
        let Some(Value::Array(branches)) = schema.get(keyword) else { continue };
        if let Some(branches) = branches.iter().map(|branch| inliner.copy(branch)).collect::<Option<Vec<_>>>() {
            let problem = message!("lint-strict-shared-union", keyword = keyword).error().at(place.pointer_to(keyword));
            root::flatten_union(pass, problem, schema, keyword, &branches);
        }
    }
    for keyword in REFUSED {
        let is_judged_above = place.is_root() && matches!(keyword, "allOf" | "oneOf");
        if !is_judged_above && schema.contains_key(keyword) {
            common::replace_keyword(TARGET, pass, place, schema, keyword, inliner);
        }
    }
}

fn close(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) {
    let others = schema.get("additionalProperties");
    if others == Some(&Value::Bool(false)) {
        return;
    }
    let names_none = schema.get("properties").and_then(Value::as_object).is_none_or(Keywords::is_empty);
    let rewrite = match others.is_some() || names_none && !place.is_root() {
        true => Rewrite::lossy(message!("lint-fix-close-map")),
        false => Rewrite::safe(message!("lint-fix-close")),
    };
    if pass.mends(message!("lint-strict-open").error().at(&place.pointer), rewrite) {
        schema.entry("properties").or_insert_with(|| json!({}));
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}

fn require_all(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords, refs: &Refs<'_>) {
    let required = rewrite::required_names(schema);
    let names = schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Keywords::keys);
    let optional: Vec<_> = names.filter(|name| !required.contains(name.as_str())).cloned().collect();
    for name in optional {
        let problem = message!("lint-strict-optional", name = name);
        let problem = problem.error().at(pointer_to(&place.pointer_to("properties"), &name));
        if !pass.mends(problem, Rewrite::safe(message!("lint-fix-optional", name = name))) {
            continue;
        }
        let property = &mut schema["properties"][&name];
        let takes_null = Shape::new(refs, [&*property]).alternatives().iter().any(|it| it.kind() == Kind::Null);
        if !takes_null && let Value::Object(property) = property {
            rewrite::allow_null(property);
        }
        rewrite::push_required(schema, &name);
    }
}

fn sizes(pass: &mut Pass<'_>, schema: &Value) {
    let (mut properties, mut values) = (0, 0);
    walk(schema, |place, schema| {
        values += schema.get("enum").and_then(Value::as_array).map_or(0, Vec::len);
        let Some(Value::Object(named)) = schema.get("properties") else { return };
        properties += named.len();
        if place.level == MOST_LEVELS {
            pass.report(message!("lint-strict-levels", limit = MOST_LEVELS).error().at(&place.pointer));
        }
    });
    if properties > MOST_PROPERTIES {
        pass.report(message!("lint-strict-properties", found = properties, limit = MOST_PROPERTIES).error().at(""));
    }
    if values > MOST_ENUM_VALUES {
        pass.report(message!("lint-strict-enum-values", found = values, limit = MOST_ENUM_VALUES).error().at(""));
    }
}
