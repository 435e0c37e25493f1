//! What other dialects, and common slips, write differently from draft 2020-12.

use serde_json::{Value, json};

use super::{
    LintTarget,
    pass::{Pass, SchemaRewrite},
};
use crate::{
    json::pointer_to,
    message,
    schema::{
        SchemaPlace, ValueKind,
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

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    let target = pass.target;
    let names_old_draft = schema["$schema"].as_str().is_some_and(|uri| uri.contains("draft-0") || uri.contains("2019"));
    let takes_old_drafts = names_old_draft && matches!(target, LintTarget::Openai | LintTarget::Mcp);
    let mut modernised = false;
    walk_mut(schema, |place, schema| {
        lists(pass, place, schema);
        if !takes_old_drafts {
            modernised |= old_draft(pass, place, schema);
        }
        if target != LintTarget::Gemini {
            open_api(pass, place, schema);
        }
    });
    pass.follow_renames(schema);
    if modernised && let Value::Object(root) = schema {
        root.shift_remove("$schema");
    }
}

fn old_draft(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) -> bool {
    let mends = |pass: &mut Pass<'_>, keyword: &str| {
        let problem = message!("lint-old-draft", keyword = keyword).error().at(place.pointer_to(keyword));
        pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-old-draft", keyword = keyword)))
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

fn open_api(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    let mut lowered = Keywords::from_iter(schema.get("type").map(|name| ("type".to_owned(), name.clone())));
    lower_type(&mut lowered);
    if lowered.get("type") != schema.get("type") && !ValueKind::declared(schema).is_empty() {
        let problem = message!("lint-type-case").error().at(place.pointer_to("type"));
        if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-type-case"))) {
            lower_type(schema);
        }
    }
    if schema.get("nullable") == Some(&Value::Bool(true)) {
        let problem = message!("lint-nullable").warning().at(place.pointer_to("nullable"));
        if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-nullable"))) {
            schema.shift_remove("nullable");
            // The arguments themselves are never null.
            if !place.is_root() {
                rewrite::allow_null(schema);
            }
        }
    }
}

/// `required` as one name or as a property's own flag, and PHP's way to write no properties.
fn lists(pass: &mut Pass<'_>, place: &SchemaPlace, schema: &mut Keywords) {
    let mends_required = |pass: &mut Pass<'_>, pointer: String| {
        pass.mends(
            message!("lint-required-list").error().at(pointer),
            SchemaRewrite::safe(message!("lint-fix-required-list")),
        )
    };
    if let Some(name @ Value::String(_)) = schema.get_mut("required")
        && mends_required(pass, place.pointer_to("required"))
    {
        *name = json!([name.take()]);
    }
    let mut flagged = Vec::new();
    match schema.get_mut("properties") {
        Some(Value::Object(properties)) => {
            for (name, property) in properties.iter_mut().filter(|(_, property)| property["required"].is_boolean()) {
                let pointer = pointer_to(&place.pointer_to("properties"), name) + "/required";
                let property = property.as_object_mut().filter(|_| mends_required(pass, pointer));
                if property.and_then(|property| property.shift_remove("required")) == Some(Value::Bool(true)) {
                    flagged.push(name.clone());
                }
            }
        }
        Some(list) if *list == json!([]) => {
            let problem = message!("lint-properties-list").error().at(place.pointer_to("properties"));
            if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-no-properties"))) {
                *list = json!({});
            }
        }
        _ => {}
    }
    if !flagged.is_empty() {
        let listed = rewrite::required_names(schema);
        flagged.retain(|name| !listed.contains(name.as_str()));
        flagged.iter().for_each(|name| rewrite::push_required(schema, name));
    }
}
