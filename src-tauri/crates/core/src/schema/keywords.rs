//! JSON Schema's keywords.

use super::Kind;

pub(super) struct Keyword {
    pub name: &'static str,
    /// The type of value that it is about.
    pub about: Kind,
    /// It can refuse a value.
    pub constrains: bool,
    /// What completion writes as its value, with `|` for the cursor. Empty for one that is not offered.
    pub template: &'static str,
}

const fn rule(name: &'static str, about: Kind, template: &'static str) -> Keyword {
    Keyword { name, about, constrains: true, template }
}

const fn note(name: &'static str, template: &'static str) -> Keyword {
    Keyword { name, about: Kind::Any, constrains: false, template }
}

/// The most used first.
pub(super) const KEYWORDS: &[Keyword] = &[
    rule("type", Kind::Any, "\"|\""),
    note("description", "\"|\""),
    rule("properties", Kind::Object, "{|}"),
    rule("required", Kind::Object, "[|]"),
    rule("items", Kind::Array, "{|}"),
    rule("enum", Kind::Any, "[|]"),
    note("default", "|"),
    rule("additionalProperties", Kind::Object, "false|"),
    Keyword { about: Kind::String, ..note("format", "\"|\"") },
    rule("pattern", Kind::String, "\"|\""),
    rule("minLength", Kind::String, "|"),
    rule("maxLength", Kind::String, "|"),
    rule("minimum", Kind::Number, "|"),
    rule("maximum", Kind::Number, "|"),
    rule("exclusiveMinimum", Kind::Number, "|"),
    rule("exclusiveMaximum", Kind::Number, "|"),
    rule("multipleOf", Kind::Number, "|"),
    rule("minItems", Kind::Array, "|"),
    rule("maxItems", Kind::Array, "|"),
    rule("uniqueItems", Kind::Array, "true|"),
    note("title", "\"|\""),
    note("examples", "[|]"),
    rule("const", Kind::Any, "|"),
    rule("anyOf", Kind::Any, "[{|}]"),
    rule("oneOf", Kind::Any, "[{|}]"),
    rule("allOf", Kind::Any, "[{|}]"),
    rule("$ref", Kind::Any, "\"|\""),
    note("$defs", "{|}"),
    rule("not", Kind::Any, "{|}"),
    rule("if", Kind::Any, "{|}"),
    rule("then", Kind::Any, "{|}"),
    rule("else", Kind::Any, "{|}"),
    rule("prefixItems", Kind::Array, "[{|}]"),
    rule("contains", Kind::Array, "{|}"),
    rule("minContains", Kind::Array, "|"),
    rule("maxContains", Kind::Array, "|"),
    rule("unevaluatedItems", Kind::Array, "false|"),
    rule("minProperties", Kind::Object, "|"),
    rule("maxProperties", Kind::Object, "|"),
    rule("patternProperties", Kind::Object, "{|}"),
    rule("propertyNames", Kind::Object, "{|}"),
    rule("dependentRequired", Kind::Object, "{|}"),
    rule("dependentSchemas", Kind::Object, "{|}"),
    rule("unevaluatedProperties", Kind::Object, "false|"),
    note("deprecated", "true|"),
    note("readOnly", "true|"),
    note("writeOnly", "true|"),
    note("$comment", "\"|\""),
    note("$schema", "\"https://json-schema.org/draft/2020-12/schema\"|"),
    rule("additionalItems", Kind::Array, ""),
    rule("dependencies", Kind::Object, ""),
    rule("$dynamicRef", Kind::Any, ""),
    rule("$recursiveRef", Kind::Any, ""),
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
