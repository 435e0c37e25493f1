//! Anthropic's tools in strict mode: what the schema transform of its SDK keeps.

use serde_json::Value;

use super::{
    composition, keywords,
    pass::{Pass, SchemaRewrite},
    root, types,
};
use crate::{
    Basis, Finding, Severity, message,
    schema::{
        self, Inliner, SchemaPlace, ValueKind,
        rewrite::{self, Keywords},
        walk, walk_mut,
    },
};

/// Each limit is for all the strict tools of a request together.
pub(super) const MOST_STRICT_TOOLS: usize = 20;
const MOST_OPTIONAL: usize = 24;
const MOST_UNIONS: usize = 16;

const FORMATS: [&str; 10] =
    ["date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"];

pub(super) fn check_strict(pass: &mut Pass<'_>, schema: &mut Value) {
    pass.copying(schema, |pass, schema, inliner| {
        pass.settle(schema, |pass, place, schema| structure(pass, place, schema, inliner));
    });
    walk_mut(schema, |place, schema| {
        if types::is_object(place, schema) {
            types::declare_required(pass, Basis::Sdk, place, schema);
            types::close(pass, place, schema);
        }
    });
    if let Some(pointer) = schema::recursion(schema) {
        pass.report(message!("lint-anthropic-recursive").error().at(pointer));
    }
    StrictLoad::of(schema).excesses(Severity::Error).for_each(|problem| pass.report(problem.at("")));
}

fn structure(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, inliner: &mut Inliner<'_>) {
    let before = pass.made;
    if place.is_root() {
        root::combine(pass, Basis::Docs, schema, inliner);
        for keyword in ["enum", "const"] {
            keywords::replace(pass, root::problem(pass, Basis::Sdk, keyword), place, schema, keyword);
        }
    } else if let Some(Value::Array(parts)) = schema.get("allOf") {
        let is_alone = parts.len() == 1 && composition::shared_keywords(schema) == ["allOf"];
        let problem =
            message!("lint-anthropic-all-of").finding(if is_alone { Severity::Note } else { Severity::Error });
        composition::fold_all_of(pass, problem.at(place.pointer_to("allOf")), place, schema, inliner);
    }
    composition::lone_reference(pass, Basis::Sdk, place, schema, &["description"], inliner);
    // The other rules wait for all that these bring in.
    if pass.made > before || schema.contains_key("$ref") {
        return;
    }
    if let Some(keyword) = composition::union_of(schema).filter(|_| !place.is_root()) {
        let shared = composition::shared_keywords(schema);
        if !shared.is_empty() {
            let problem = composition::union_problem(pass, place, keyword, &shared);
            return composition::isolate_union(pass, problem, place, schema, keyword, inliner);
        }
        keywords::replace(pass, keywords::refused(pass, place, "oneOf"), place, schema, "oneOf");
    }
    types::no_boolean_schemas(pass, Basis::Sdk, place, schema);
    if types::is_untyped(schema) && !has_literals(schema) && !place.is_root() && place.keyword != "additionalProperties"
    {
        types::give_type(pass, types::untyped(pass, place).per(Basis::Sdk), schema);
    }
    let kinds = ValueKind::declared(schema);
    if schema.get("type").is_some_and(Value::is_array)
        && kinds.contains(&ValueKind::Array)
        && schema.contains_key("items")
    {
        let problem = unkept(place, "items", Severity::Warning).at(place.pointer_to("type"));
        if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-split-types"))) {
            return composition::split_types(schema, &kinds);
        }
    }
    keywords::plain_pattern(pass, place, schema);
    for keyword in keywords::untaken(schema, is_kept) {
        replace(pass, place, schema, &keyword);
    }
    keywords::only_formats(pass, Basis::Sdk, place, schema, &FORMATS);
}

fn is_plain(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

fn has_literals(schema: &Keywords) -> bool {
    ["enum", "const"].iter().any(|keyword| schema.contains_key(*keyword) && is_kept(schema, keyword))
}

fn is_kept(schema: &Keywords, keyword: &str) -> bool {
    // Beside its allowed values a schema needs no type, and keeps no keyword of one.
    let is = |kind| {
        let kinds = if types::is_untyped(schema) { types::implied(schema) } else { ValueKind::declared(schema) };
        kinds.contains(&kind) && !has_literals(schema)
    };
    match (keyword, &schema[keyword]) {
        ("type" | "description" | "title" | "$defs" | "$schema" | "anyOf" | "oneOf" | "allOf", _) => true,
        ("enum", Value::Array(values)) => !values.is_empty() && values.iter().all(is_plain),
        ("const", value) => is_plain(value),
        ("properties" | "required" | "additionalProperties", _) => is(ValueKind::Object),
        ("format", _) => is(ValueKind::String),
        ("items", _) => is(ValueKind::Array),
        ("minItems", count) => is(ValueKind::Array) && (count == 0 || count == 1),
        _ => false,
    }
}

fn unkept(place: &SchemaPlace, keyword: &str, severity: Severity) -> Finding {
    message!("lint-anthropic-unkept", keyword = keyword).finding(severity).at(place.pointer_to(keyword)).per(Basis::Sdk)
}

fn replace(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords, keyword: &str) {
    // The API's own documentation lists these as supported, so they refuse nothing.
    let is_documented = matches!(keyword, "pattern" | "default" | "definitions");
    let problem = unkept(place, keyword, if is_documented { Severity::Warning } else { Severity::Error });
    match keyword {
        "definitions" if !schema.contains_key("$defs") => {
            if pass
                .mends(problem, SchemaRewrite::safe(message!("lint-fix-respell", keyword = keyword, known = "$defs")))
            {
                pass.rename(place, schema, keyword, "$defs");
            }
        }
        "default" | "format" | "example" | "examples" | "deprecated" => {
            keywords::describe_instead(pass, problem, schema, keyword);
        }
        _ => keywords::replace(pass, problem, place, schema, keyword),
    }
}

/// What strict tools count towards the limits of one request.
#[derive(Clone, Copy, Default)]
pub struct StrictLoad {
    tools: usize,
    optional: usize,
    unions: usize,
}

impl StrictLoad {
    pub fn of(schema: &Value) -> Self {
        let mut load = Self { tools: 1, ..Self::default() };
        walk(schema, |_, schema| {
            let required = rewrite::required_names(schema);
            for (name, property) in schema.get("properties").and_then(Value::as_object).into_iter().flatten() {
                load.optional += usize::from(!required.contains(name.as_str()));
                load.unions += usize::from(["type", "anyOf", "oneOf"].iter().any(|key| property[key].is_array()));
            }
        });
        load
    }

    pub fn add(&mut self, other: Self) {
        self.tools += other.tools;
        self.optional += other.optional;
        self.unions += other.unions;
    }

    /// The limits that it is over.
    pub fn excesses(self, severity: Severity) -> impl Iterator<Item = Finding> {
        let limits = [
            ("tools", self.tools, MOST_STRICT_TOOLS),
            ("optional", self.optional, MOST_OPTIONAL),
            ("unions", self.unions, MOST_UNIONS),
        ];
        limits.into_iter().filter(|(_, found, limit)| found > limit).map(move |(what, found, limit)| {
            message!("lint-anthropic-limit", what = what, found = found, limit = limit)
                .finding(severity)
                .per(Basis::Reported)
        })
    }
}
