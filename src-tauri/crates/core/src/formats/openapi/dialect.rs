//! One subschema, from OpenAPI's dialects and their common misspellings into JSON Schema 2020-12.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use regex::Regex;
use serde_json::{Value, json};

use crate::schema::{
    Validator, ValueKind,
    rewrite::{self, Keywords},
};

static HYPHEN_AFTER_CLASS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\[wdsWDS])-").expect("the pattern is valid"));

/// Remembers which patterns compile, since a document repeats the same few.
#[derive(Default)]
pub struct SchemaConverter {
    patterns: HashMap<String, bool>,
}

impl SchemaConverter {
    /// Returns the constraints that had to go, because no validator could use them as they are written.
    pub fn convert(&mut self, keywords: &mut Keywords) -> Vec<String> {
        modernise(keywords);
        if let Some(Value::String(pattern)) = keywords.get_mut("pattern")
            && !self.compiles(pattern)
        {
            // In `[\w-.]`, JavaScript reads the hyphen as itself.
            *pattern = HYPHEN_AFTER_CLASS.replace_all(pattern, r"$1\-").into_owned();
        }
        let mut dropped = Vec::new();
        keywords.retain(|keyword, value| {
            let is_usable = self.is_usable(keyword, value);
            if !is_usable && !value.is_null() && !rewrite::is_annotation(keyword) {
                dropped.push(keyword.clone());
            }
            is_usable
        });
        if keywords.shift_remove("nullable") == Some(Value::Bool(true)) {
            rewrite::allow_null(keywords);
        }
        dropped
    }

    fn is_usable(&mut self, keyword: &str, value: &Value) -> bool {
        let is_schema = |value: &Value| value.is_object() || value.is_boolean();
        let all_members =
            |test: &dyn Fn(&Value) -> bool| value.as_object().is_some_and(|members| members.values().all(test));
        match keyword {
            // A copy of a schema must not take the original's identity, or its definitions, along.
            "$id" | "id" | "$schema" | "$anchor" | "$dynamicAnchor" | "$dynamicRef" | "$recursiveRef"
            | "$recursiveAnchor" | "$vocabulary" | "$defs" | "definitions" | "dependencies" => false,
            "pattern" => value.as_str().is_some_and(|pattern| self.compiles(pattern)),
            "patternProperties" => {
                all_members(&is_schema) && super::members(value).all(|(pattern, _)| self.compiles(pattern))
            }
            "properties" | "dependentSchemas" => all_members(&is_schema),
            "dependentRequired" => all_members(&is_set_of_names),
            "required" => is_set_of_names(value),
            "allOf" | "anyOf" | "oneOf" | "prefixItems" => {
                value.as_array().is_some_and(|all| !all.is_empty() && all.iter().all(is_schema))
            }
            "items"
            | "additionalItems"
            | "additionalProperties"
            | "unevaluatedItems"
            | "unevaluatedProperties"
            | "contains"
            | "propertyNames"
            | "not"
            | "if"
            | "then"
            | "else"
            | "contentSchema" => is_schema(value),
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" | "minContains"
            | "maxContains" => value.is_u64(),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
            "multipleOf" => value.as_f64().is_some_and(|step| step > 0.0),
            "enum" | "examples" => value.is_array(),
            "uniqueItems" | "readOnly" | "writeOnly" | "deprecated" => value.is_boolean(),
            "$ref" | "$comment" | "title" | "description" | "format" | "contentEncoding" | "contentMediaType" => {
                value.is_string()
            }
            "type" => !ValueKind::declared(&Keywords::from_iter([(keyword.to_owned(), value.clone())])).is_empty(),
            _ => true,
        }
    }

    fn compiles(&mut self, pattern: &str) -> bool {
        *self
            .patterns
            .entry(pattern.to_owned())
            .or_insert_with(|| Validator::new(&json!({ "pattern": pattern })).is_ok())
    }
}

fn is_set_of_names(value: &Value) -> bool {
    let mut seen = HashSet::new();
    value.as_array().is_some_and(|names| names.iter().all(|name| name.as_str().is_some_and(|name| seen.insert(name))))
}

fn modernise(keywords: &mut Keywords) {
    if let Some(spelled) = spelled_type(keywords) {
        keywords["type"] = spelled;
    }
    for (exclusive, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if let Some(&Value::Bool(is_exclusive)) = keywords.get(exclusive) {
            keywords.shift_remove(exclusive);
            if is_exclusive {
                rewrite::rename_key(keywords, bound, exclusive);
            }
        }
    }
    if keywords.get("items").is_some_and(Value::is_array) {
        rewrite::rename_key(keywords, "items", "prefixItems");
        rewrite::rename_key(keywords, "additionalItems", "items");
    }
    if let Some(Value::Object(dependencies)) = keywords.get_mut("dependencies").map(Value::take) {
        for (name, needed) in dependencies {
            let keyword = if needed.is_array() { "dependentRequired" } else { "dependentSchemas" };
            if let Value::Object(all) = keywords.entry(keyword).or_insert_with(|| json!({})) {
                all.insert(name, needed);
            }
        }
    }
    if let Some(Value::Array(names)) = keywords.get_mut("required") {
        let mut seen = HashSet::new();
        names.retain(|name| name.is_string() && seen.insert(name.clone()));
    }
    // Hand-written documents mark a property itself as required, or leave its schema blank.
    keywords.retain(|keyword, value| keyword != "required" || !value.is_boolean());
    let mut marked = Vec::new();
    for (name, property) in keywords.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        if !property.is_object() && !property.is_boolean() {
            *property = json!({});
        }
        marked.extend((property["required"] == true).then(|| name.clone()));
    }
    let listed = rewrite::required_names(keywords);
    marked.retain(|name| !listed.contains(name.as_str()));
    marked.iter().for_each(|name| rewrite::push_required(keywords, name));
}

/// `None` where it names no type that JSON has.
fn spelled_type(keywords: &Keywords) -> Option<Value> {
    let mut names: Vec<_> = ValueKind::declared(keywords).into_iter().map(ValueKind::name).collect();
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    match (keywords.get("type")?, names.first()) {
        (Value::Array(_), Some(_)) => Some(names.into()),
        (_, Some(name)) => Some((*name).into()),
        (declared, None) if declared == "file" => Some("string".into()),
        (_, None) => None,
    }
}

/// Drops what only OpenAPI's own tools read, and would cost the model tokens, and mends what no value could pass.
/// Returns a keyword that was lost.
pub fn tidy(keywords: &mut Keywords) -> Option<String> {
    if keywords.get("x-nullable") == Some(&Value::Bool(true)) {
        keywords.insert("nullable".to_owned(), true.into());
    }
    keywords.retain(|keyword, _| {
        let is_openapis = ["discriminator", "xml", "externalDocs", "collectionFormat"].contains(&keyword.as_str());
        !keyword.starts_with("x-") && !is_openapis
    });
    if let Some(example) = keywords.get("example").cloned() {
        rewrite::replace_key(keywords, "example", "examples", json!([example]));
    }
    mend_enum(keywords);

    // A JavaScript literal, as `/^a+$/i`. JSON Schema has no flags.
    let literal = keywords.get("pattern")?.as_str()?.strip_prefix('/').filter(|rest| rest.starts_with('^'))?;
    let (pattern, flags) = literal.rsplit_once('/')?;
    if flags.contains(['i', 'm', 's']) {
        return keywords.shift_remove_entry("pattern").map(|(keyword, _)| keyword);
    }
    keywords["pattern"] = pattern.into();
    None
}

/// YAML makes numbers of unquoted strings, and people write the choices for a list's items on the list.
fn mend_enum(keywords: &mut Keywords) {
    let kinds = ValueKind::declared(keywords);
    let Some(Value::Array(choices)) = keywords.get_mut("enum") else { return };
    if kinds == [ValueKind::String] {
        choices.iter_mut().filter(|it| it.is_number() || it.is_boolean()).for_each(|it| *it = it.to_string().into());
    } else if kinds == [ValueKind::Array] && !choices.iter().any(Value::is_array) {
        let choices = keywords.shift_remove("enum");
        if let (Value::Object(items), Some(choices)) = (keywords.entry("items").or_insert_with(|| json!({})), choices) {
            items.entry("enum").or_insert(choices);
        }
    }
}

/// Takes out the constraints beside a reference. Returns them, but for a type, which only repeats the target's.
pub fn drop_siblings(keywords: &mut Keywords) -> Vec<String> {
    let constrains = |keyword: &str| !rewrite::is_annotation(keyword) && !["$ref", "properties"].contains(&keyword);
    let is_said = |(keyword, value): &(&String, &Value)| *keyword != "type" && !value.is_boolean();
    let dropped =
        keywords.iter().filter(is_said).map(|(keyword, _)| keyword.clone()).filter(|it| constrains(it)).collect();
    // A property may mark itself as required, which its object has read by now.
    keywords.retain(|keyword, _| !constrains(keyword));
    dropped
}
