//! Keywords that a target does not take, and the nearest thing to each that it does.

use serde_json::{Value, json};

use super::pass::{Pass, SchemaRewrite};
use crate::{
    Basis, Finding, message,
    schema::{
        SchemaPlace, holds_named_schemas,
        rewrite::{self, Keywords},
    },
};

pub(super) fn refused(pass: &Pass<'_>, place: &SchemaPlace, keyword: &str) -> Finding {
    message!("lint-keyword", target = pass.target.label(), keyword = keyword).error().at(place.pointer_to(keyword))
}

/// The keywords that a target does not take, in the order to replace them in.
pub(super) fn untaken(schema: &Keywords, takes: fn(&Keywords, &str) -> bool) -> Vec<String> {
    const MOST_IN_ORDER: usize = 1_000;
    let mut untaken: Vec<_> = schema.keys().filter(|keyword| !takes(schema, keyword)).cloned().collect();
    // Removing one moves all that follow it.
    if untaken.len() > MOST_IN_ORDER {
        untaken.reverse();
    }
    untaken
}

pub(super) fn replace(
    pass: &mut Pass<'_>,
    problem: Finding,
    place: &SchemaPlace,
    schema: &mut Keywords,
    keyword: &str,
) {
    match (keyword, schema.get(keyword)) {
        (_, None) => {}
        ("oneOf", _) if !schema.contains_key("anyOf") => {
            if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-one-of"))) {
                pass.rename(place, schema, "oneOf", "anyOf");
            }
        }
        ("prefixItems", Some(Value::Array(leading))) => {
            let rest = schema.get("items").filter(|rest| rest.is_object());
            if pass.replaces(problem, SchemaRewrite::lossy(message!("lint-fix-tuple"))) {
                let forms = leading.iter().chain(rest).collect::<indexmap::IndexSet<_>>();
                rewrite::replace_key(schema, "prefixItems", "items", any_of(forms.into_iter().cloned().collect()));
            }
        }
        (_, Some(value)) if holds_named_schemas(keyword).is_some() || rewrite::is_annotation(keyword) => {
            let removal = message!("lint-fix-remove", keyword = keyword);
            // A `$ref` may point at an `$id`, and a model reads examples.
            let is_unused = matches!(keyword, "$comment" | "$defs" | "definitions");
            // A target without this keyword lets its model write only the properties that are listed.
            let is_implied = keyword == "additionalProperties" && value == false;
            let rewrite = match rewrite::is_annotation(keyword) || is_implied {
                true => SchemaRewrite { safe: is_unused, ..SchemaRewrite::dialect(removal) },
                false => SchemaRewrite::lossy(removal),
            };
            if pass.replaces(problem, rewrite) {
                schema.shift_remove(keyword);
            }
        }
        _ => describe_instead(pass, problem, schema, keyword),
    }
}

pub(super) fn describe_instead(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords, keyword: &str) {
    let rewrite = match rewrite::is_annotation(keyword) {
        true => SchemaRewrite::dialect(message!("lint-fix-mention", keyword = keyword)),
        false => SchemaRewrite::lossy(message!("lint-fix-describe", keyword = keyword)),
    };
    if pass.replaces(problem, rewrite) {
        rewrite::move_to_description(schema, keyword);
    }
}

pub(super) fn any_of(mut forms: Vec<Value>) -> Value {
    if forms.len() == 1 { forms.remove(0) } else { json!({"anyOf": forms}) }
}

pub(super) fn only_formats(
    pass: &mut Pass<'_>,
    basis: Basis,
    place: &SchemaPlace,
    schema: &mut Keywords,
    known: &[&str],
) {
    let Some(format) = schema.get("format").and_then(Value::as_str).filter(|format| !known.contains(format)) else {
        return;
    };
    let problem = message!("lint-format", target = pass.target.label(), format = format, known = known.join(", "));
    describe_instead(pass, problem.error().at(place.pointer_to("format")).per(basis), schema, "format");
}

/// The first construct of a pattern that is not a plain regular expression: `\p{…}`, or a look-around.
pub(super) fn unportable_construct(pattern: &str) -> Option<&'static str> {
    let (mut rest, mut in_class) = (pattern, false);
    loop {
        let starts = |openings: &[&'static str]| openings.iter().copied().find(|opening| rest.starts_with(opening));
        let look_around = starts(&["(?=", "(?!", "(?<=", "(?<!"]).filter(|_| !in_class);
        if let Some(found) = starts(&[r"\p{", r"\P{"]).or(look_around) {
            return Some(found);
        }
        let mut letters = rest.chars();
        match letters.next()? {
            '\\' => drop(letters.next()),
            '[' => in_class = true,
            ']' => in_class = false,
            _ => {}
        }
        rest = letters.as_str();
    }
}

pub(super) fn plain_pattern(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    for keyword in ["pattern", "patternProperties"] {
        let found = match schema.get(keyword) {
            Some(Value::String(pattern)) => unportable_construct(pattern),
            Some(Value::Object(by_pattern)) => by_pattern.keys().find_map(|pattern| unportable_construct(pattern)),
            _ => None,
        };
        let Some(opening) = found else { continue };
        let construct = format!("{opening}…{}", if opening.ends_with('{') { '}' } else { ')' });
        let problem = message!("lint-pattern", target = pass.target.label(), construct = construct);
        replace(pass, problem.error().at(place.pointer_to(keyword)).per(Basis::Reported), place, schema, keyword);
    }
}
