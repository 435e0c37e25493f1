//! What is allowed, but probably not meant.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use crate::{
    Finding, message,
    schema::{Refs, SchemaPlace, Shape, Validator, excerpt, meant_keyword, walk},
};

pub(super) fn advise(schema: &Value) -> Vec<Finding> {
    let refs = Refs::new(schema);
    let mut findings = Vec::new();
    let mut samples = Vec::new();
    walk(schema, |place, keywords| {
        let Some(subschema) = schema.pointer(&place.pointer).filter(|_| !place.in_condition) else { return };
        let shape = Shape::new(&refs, [subschema]);
        if place.keyword == "properties" && !is_described(&shape) {
            let name = place.name.as_deref().unwrap_or_default();
            findings.push(message!("lint-no-parameter-description", name = name).note().at(&place.pointer));
        }
        findings.extend(keywords.keys().filter_map(|keyword| {
            let slip = message!("lint-keyword-slip", keyword = keyword, meant = meant_keyword(keyword)?);
            Some(slip.warning().at(place.pointer_to(keyword)))
        }));
        findings.extend(unknown_required(place, keywords, &shape));
        let default = keywords.get("default").map(|value| (place.pointer_to("default"), value, true));
        let listed = keywords.get("enum").and_then(Value::as_array).into_iter().flatten().enumerate();
        let listed = listed.map(|(index, value)| (format!("{}/enum/{index}", place.pointer), value, false));
        let values: Vec<_> = default.into_iter().chain(listed).collect();
        if !values.is_empty() {
            samples.push(Samples { of: place.pointer.clone(), values });
        }
    });
    findings.extend(refused_samples(schema, &samples));
    findings
}

fn is_described(shape: &Shape<'_>) -> bool {
    let says_something = |shape: &Shape<'_>| !shape.text("description").trim().is_empty();
    says_something(shape) || shape.get("const").is_some() || shape.alternatives().iter().any(says_something)
}

fn unknown_required(place: &SchemaPlace, keywords: &Map<String, Value>, shape: &Shape<'_>) -> Vec<Finding> {
    // A branch may require what the schema around it defines.
    let is_branch = matches!(place.keyword, "allOf" | "anyOf" | "oneOf" | "dependentSchemas" | "dependencies");
    let Some(Value::Array(required)) = keywords.get("required").filter(|_| !is_branch) else { return Vec::new() };
    if keywords.contains_key("patternProperties") {
        return Vec::new();
    }
    let known: std::collections::HashSet<_> =
        shape.alternatives().iter().chain([shape]).flat_map(|shape| shape.properties().into_keys()).collect();
    let names = required.iter().enumerate().filter_map(|(index, name)| Some((index, name.as_str()?)));
    (names.filter(|(_, name)| !known.contains(name)))
        .map(|(index, name)| {
            message!("lint-required-unknown", name = name).warning().at(format!("{}/required/{index}", place.pointer))
        })
        .collect()
}

/// The values that one subschema suggests: each with its pointer, and whether it is the default.
struct Samples<'a> {
    of: String,
    values: Vec<(String, &'a Value, bool)>,
}

/// All samples are checked in one go, against a schema that holds the tool's and points into it.
fn refused_samples(schema: &Value, samples: &[Samples<'_>]) -> Vec<Finding> {
    const ID: &str = "urn:tooldesk:tool";
    if samples.is_empty() {
        return Vec::new();
    }
    let mut tool = schema.clone();
    tool["$id"] = ID.into();
    let lists = samples.iter().map(|samples| {
        let fragment = utf8_percent_encode(&samples.of, NON_ALPHANUMERIC).to_string().replace("%2F", "/");
        json!({"items": {"$ref": format!("{ID}#{fragment}")}})
    });
    let lists: Map<_, _> = lists.enumerate().map(|(index, list)| (index.to_string(), list)).collect();
    let Ok(validator) = Validator::new(&json!({"$defs": {"tool": tool}, "properties": lists})) else {
        return Vec::new();
    };
    let values = |samples: &Samples<'_>| samples.values.iter().map(|(_, value, _)| (*value).clone()).collect();
    let all = samples.iter().enumerate().map(|(index, samples)| (index.to_string(), Value::Array(values(samples))));
    let mut findings: Vec<Finding> = Vec::new();
    for violation in validator.violations(&Value::Object(all.collect())) {
        let mut indexes = violation.pointer.iter().flat_map(|it| it.split('/').skip(1)).map(str::parse::<usize>);
        let (Some(Ok(list)), Some(Ok(index))) = (indexes.next(), indexes.next()) else { continue };
        let (pointer, value, is_default) = &samples[list].values[index];
        let problem = match is_default {
            true => message!("lint-default-refused", value = excerpt(value)),
            false => message!("lint-enum-refused", value = excerpt(value)),
        };
        findings.push(problem.warning().at(pointer));
    }
    findings.dedup();
    findings
}
