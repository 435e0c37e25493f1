//! Rules that several targets share.

use serde_json::{Value, json};

use super::{
    Target,
    pass::{Pass, Rewrite},
};
use crate::{
    Finding, message,
    schema::{
        Inliner, Kind, Place, holds_named_schemas,
        rewrite::{self, Keywords},
        walk_mut,
    },
};

pub(super) fn lower_type(schema: &mut Keywords) {
    let names = match schema.get_mut("type") {
        Some(Value::Array(names)) => names.as_mut_slice(),
        Some(name) => std::slice::from_mut(name),
        None => return,
    };
    for name in names {
        if let Value::String(name) = name {
            name.make_ascii_lowercase();
        }
    }
}

/// What other dialects write differently from draft 2020-12.
pub(super) fn spelling(target: Target, pass: &mut Pass<'_>, schema: &mut Value) {
    let names_old_draft = schema["$schema"].as_str().is_some_and(|uri| uri.contains("draft-0") || uri.contains("2019"));
    let takes_old_drafts = names_old_draft && matches!(target, Target::Openai | Target::Mcp);
    let mut modernised = false;
    walk_mut(schema, |place, schema| {
        if !takes_old_drafts {
            modernised |= old_draft(pass, place, schema);
        }
        if target != Target::Gemini {
            open_api(pass, place, schema);
        }
    });
    pass.follow_renames(schema);
    if modernised && let Value::Object(root) = schema {
        root.shift_remove("$schema");
    }
}

fn old_draft(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) -> bool {
    let mends = |pass: &mut Pass<'_>, keyword: &str| {
        let problem = message!("lint-old-draft", keyword = keyword).error().at(place.pointer_to(keyword));
        pass.mends(problem, Rewrite::safe(message!("lint-fix-old-draft", keyword = keyword)))
    };
    let mut changed = false;
    if schema.get("items").is_some_and(Value::is_array) && mends(pass, "items") {
        pass.rename(place, schema, "items", "prefixItems");
        pass.rename(place, schema, "additionalItems", "items");
        changed = true;
    }
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if schema.get(flag).is_some_and(Value::is_boolean) && mends(pass, flag) {
            if schema.shift_remove(flag) == Some(Value::Bool(true)) {
                rewrite::rename_key(schema, bound, flag);
            }
            changed = true;
        }
    }
    changed
}

fn open_api(pass: &mut Pass<'_>, place: &Place, schema: &mut Keywords) {
    let mut lowered = Keywords::from_iter(schema.get("type").map(|name| ("type".to_owned(), name.clone())));
    lower_type(&mut lowered);
    if lowered.get("type") != schema.get("type") && !Kind::declared(schema).is_empty() {
        let problem = message!("lint-type-case").error().at(place.pointer_to("type"));
        if pass.mends(problem, Rewrite::safe(message!("lint-fix-type-case"))) {
            lower_type(schema);
        }
    }
    if schema.get("nullable") == Some(&Value::Bool(true)) {
        let problem = message!("lint-nullable").warning().at(place.pointer_to("nullable"));
        if pass.mends(problem, Rewrite::safe(message!("lint-fix-nullable"))) {
            schema.shift_remove("nullable");
            rewrite::allow_null(schema);
        }
    }
}

pub(super) fn array_items(target: Target, pass: &mut Pass<'_>, schema: &mut Value) {
    walk_mut(schema, |place, schema| {
        if !Kind::declared(schema).contains(&Kind::Array) || schema.contains_key("items") {
            return;
        }
        let problem = message!("lint-array-items", target = target.label()).error().at(&place.pointer);
        // The others need to be told a type, and only the tool's author knows which.
        let (rewrite, items) = match target {
            Target::Openai => (Rewrite::safe(message!("lint-fix-items-any")), json!({})),
            _ => (Rewrite::lossy(message!("lint-fix-items-string")), json!({"type": "string"})),
        };
        if pass.mends(problem, rewrite) {
            schema.insert("items".to_owned(), items);
        }
    });
}

pub(super) fn refused(target: Target, place: &Place, keyword: &str) -> Finding {
    message!("lint-keyword", target = target.label(), keyword = keyword).error().at(place.pointer_to(keyword))
}

/// Rewrites a keyword that the target does not know into the nearest thing that it does.
pub(super) fn replace_keyword(
    target: Target,
    pass: &mut Pass<'_>,
    place: &Place,
    schema: &mut Keywords,
    keyword: &str,
    inliner: &mut Inliner<'_>,
) {
    let problem = refused(target, place, keyword);
    match (keyword, schema.get(keyword)) {
        (_, None) => {}
        ("allOf", Some(Value::Array(parts))) => {
            let parts = match &parts[..] {
                [only] => Some(vec![only.clone()]),
                many => many.iter().map(|part| inliner.copy(part)).collect(),
            };
            match parts {
                Some(parts) => fold(pass, problem, schema, "allOf", &parts),
                None => pass.report(problem),
            }
        }
        ("oneOf", _) if !schema.contains_key("anyOf") => {
            if pass.mends(problem, Rewrite::safe(message!("lint-fix-one-of"))) {
                pass.rename(place, schema, "oneOf", "anyOf");
            }
        }
        ("prefixItems", Some(Value::Array(leading))) => {
            let rest = schema.get("items").filter(|rest| rest.is_object());
            let forms = Vec::from_iter(leading.iter().chain(rest).cloned().collect::<indexmap::IndexSet<_>>());
            if pass.mends(problem, Rewrite::lossy(message!("lint-fix-tuple"))) {
                rewrite::replace_key(schema, "prefixItems", "items", any_of(forms));
            }
        }
        _ if holds_named_schemas(keyword).is_some() || rewrite::is_annotation(keyword) => {
            let removal = message!("lint-fix-remove", keyword = keyword);
            // A `$ref` may point at an `$id`, and a model reads examples.
            let is_unused = matches!(keyword, "$comment" | "$defs" | "definitions");
            let rewrite = match rewrite::is_annotation(keyword) {
                true => Rewrite { safe: is_unused, ..Rewrite::dialect(removal) },
                false => Rewrite::lossy(removal),
            };
            if pass.mends(problem, rewrite) {
                schema.shift_remove(keyword);
            }
        }
        _ => describe_instead(pass, problem, schema, keyword),
    }
}

pub(super) fn describe_instead(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords, keyword: &str) {
    if pass.mends(problem, Rewrite::lossy(message!("lint-fix-describe", keyword = keyword))) {
        rewrite::move_to_description(schema, keyword);
    }
}

pub(super) fn any_of(mut forms: Vec<Value>) -> Value {
    if forms.len() == 1 { forms.remove(0) } else { json!({"anyOf": forms}) }
}

/// Replaces `keyword` by what its `parts` say.
pub(super) fn fold(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords, keyword: &str, parts: &[Value]) {
    let mut folded = schema.clone();
    folded.shift_remove(keyword);
    let mut exact = true;
    for part in parts {
        exact &= part.as_object().map_or(part == &Value::Bool(true), |part| rewrite::merge(&mut folded, part));
    }
    if pass.mends(problem, Rewrite::safe_if(exact, message!("lint-fix-fold", keyword = keyword))) {
        *schema = folded;
    }
}

/// Writes a subschema's `$ref` out in place, unless it is recursive.
pub(super) fn inline(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords, inliner: &mut Inliner<'_>) -> bool {
    let target = schema.get("$ref").and_then(|reference| inliner.copy(&json!({"$ref": reference})));
    target.map(|target| fold(pass, problem, schema, "$ref", &[target])).is_some()
}
