//! JSON Schema's keywords.

use super::ValueKind;

pub(super) struct Keyword {
    pub name: &'static str,
    /// The type of value that it is about.
    pub about: ValueKind,
    /// It can refuse a value.
    pub constrains: bool,
    /// What completion writes as its value, with `|` for the cursor. Empty for one that is not offered.
    pub template: &'static str,
}

const fn rule(name: &'static str, about: ValueKind, template: &'static str) -> Keyword {
    Keyword { name, about, constrains: true, template }
}

const fn note(name: &'static str, template: &'static str) -> Keyword {
    Keyword { name, about: ValueKind::Any, constrains: false, template }
}

/// The most used first.
pub(super) const KEYWORDS: &[Keyword] = &[
    rule("type", ValueKind::Any, "\"|\""),
    note("description", "\"|\""),
    rule("properties", ValueKind::Object, "{|}"),
    rule("required", ValueKind::Object, "[|]"),
    rule("items", ValueKind::Array, "{|}"),
    rule("enum", ValueKind::Any, "[|]"),
    note("default", "|"),
    rule("additionalProperties", ValueKind::Object, "false|"),
    Keyword { about: ValueKind::String, ..note("format", "\"|\"") },
    rule("pattern", ValueKind::String, "\"|\""),
    rule("minLength", ValueKind::String, "|"),
    rule("maxLength", ValueKind::String, "|"),
    rule("minimum", ValueKind::Number, "|"),
    rule("maximum", ValueKind::Number, "|"),
    rule("exclusiveMinimum", ValueKind::Number, "|"),
    rule("exclusiveMaximum", ValueKind::Number, "|"),
    rule("multipleOf", ValueKind::Number, "|"),
    rule("minItems", ValueKind::Array, "|"),
    rule("maxItems", ValueKind::Array, "|"),
    rule("uniqueItems", ValueKind::Array, "true|"),
    note("title", "\"|\""),
    note("examples", "[|]"),
    rule("const", ValueKind::Any, "|"),
    rule("anyOf", ValueKind::Any, "[{|}]"),
    rule("oneOf", ValueKind::Any, "[{|}]"),
    rule("allOf", ValueKind::Any, "[{|}]"),
    rule("$ref", ValueKind::Any, "\"|\""),
    note("$defs", "{|}"),
    rule("not", ValueKind::Any, "{|}"),
    rule("if", ValueKind::Any, "{|}"),
    rule("then", ValueKind::Any, "{|}"),
    rule("else", ValueKind::Any, "{|}"),
    rule("prefixItems", ValueKind::Array, "[{|}]"),
    rule("contains", ValueKind::Array, "{|}"),
    rule("minContains", ValueKind::Array, "|"),
    rule("maxContains", ValueKind::Array, "|"),
    rule("unevaluatedItems", ValueKind::Array, "false|"),
    rule("minProperties", ValueKind::Object, "|"),
    rule("maxProperties", ValueKind::Object, "|"),
    rule("patternProperties", ValueKind::Object, "{|}"),
    rule("propertyNames", ValueKind::Object, "{|}"),
    rule("dependentRequired", ValueKind::Object, "{|}"),
    rule("dependentSchemas", ValueKind::Object, "{|}"),
    rule("unevaluatedProperties", ValueKind::Object, "false|"),
    note("deprecated", "true|"),
    note("readOnly", "true|"),
    note("writeOnly", "true|"),
    note("$comment", "\"|\""),
    note("$schema", "\"https://json-schema.org/draft/2020-12/schema\"|"),
    rule("additionalItems", ValueKind::Array, ""),
    rule("dependencies", ValueKind::Object, ""),
    rule("$dynamicRef", ValueKind::Any, ""),
    rule("$recursiveRef", ValueKind::Any, ""),
];

pub(super) fn find(name: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name == name)
}

/// The keyword that an unknown one is probably a slip for.
pub(crate) fn meant_keyword(written: &str) -> Option<&'static str> {
    const OF_OTHER_DIALECTS: [&str; 5] = ["example", "id", "definitions", "comment", "schema"];
    if find(written).is_some()
        || OF_OTHER_DIALECTS.contains(&written)
        || written.starts_with("x-")
        || written.len() > 24
    {
        return None;
    }
    let plain = written.replace(['_', '-'], "");
    let names: Vec<_> = KEYWORDS.iter().map(|keyword| keyword.name).collect();
    let respelled = names.iter().copied().find(|name| name.eq_ignore_ascii_case(&plain));
    respelled.or_else(|| similar::get_close_matches(written, &names, 1, 0.85).pop())
}

pub(super) fn constrains(name: &str) -> bool {
    find(name).is_some_and(|keyword| keyword.constrains)
}
