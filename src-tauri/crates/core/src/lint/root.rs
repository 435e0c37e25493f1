//! Rules for the root of a schema, which every target wants to be a plain object.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{
    Target, common,
    pass::{Pass, Rewrite},
};
use crate::{
    Finding, message,
    schema::{
        Kind, Refs,
        rewrite::{self, Keywords},
    },
};

pub(super) fn object(pass: &mut Pass<'_>, schema: &mut Value) {
    let problem = || message!("lint-root-type").error().at("");
    let Value::Object(root) = &*schema else { return pass.report(problem()) };
    if Kind::declared(root) == [Kind::Object] && root["type"].is_string() {
        return;
    }
    let mut typed = opened(&Refs::new(schema), schema);
    if let Some(finding) = not_an_object(&typed) {
        return pass.report(finding);
    }
    if pass.mends(problem(), Rewrite::safe(message!("lint-fix-root-type"))) {
        rewrite::set_type(&mut typed, "object".into());
        if typed.len() == 1 {
            typed.insert("properties".to_owned(), json!({}));
        }
        *schema = Value::Object(typed);
    }
}

pub(super) fn not_an_object(root: &Keywords) -> Option<Finding> {
    let kinds = Kind::declared(root);
    (!kinds.is_empty() && !kinds.contains(&Kind::Object))
        .then(|| message!("lint-arguments-not-object").error().at("/type"))
}

/// A schema with its own `$ref` replaced by what that points at. Deeper ones stay, so recursion does no harm.
fn opened(refs: &Refs<'_>, schema: &Value) -> Keywords {
    const MOST_HOPS: usize = 8;
    let mut keywords = schema.as_object().cloned().unwrap_or_default();
    for _ in 0..MOST_HOPS {
        let target = keywords.get("$ref").and_then(Value::as_str).and_then(|reference| refs.resolve(reference));
        let Some(Value::Object(target)) = target else { break };
        keywords.shift_remove("$ref");
        rewrite::merge(&mut keywords, target);
    }
    keywords
}

pub(super) fn no_combinators(target: Target, pass: &mut Pass<'_>, schema: &mut Value) {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let Some(Value::Array(parts)) = schema.get(keyword) else { continue };
        let parts = open_all(&Refs::new(schema), parts);
        let Value::Object(root) = schema else { return };
        let problem = message!("lint-root-combinator", target = target.label(), keyword = keyword);
        let problem = problem.error().at(format!("/{keyword}"));
        match parts {
            Some(parts) if keyword == "allOf" => common::fold(pass, problem, root, keyword, &parts),
            Some(parts) => flatten_union(pass, problem, root, keyword, &parts),
            None => pass.report(problem),
        }
    }
}

/// `None` for more parts than it is sensible to copy.
fn open_all(refs: &Refs<'_>, parts: &[Value]) -> Option<Vec<Value>> {
    (parts.len() <= 200).then(|| parts.iter().map(|part| Value::Object(opened(refs, part))).collect())
}

/// One object takes the properties of all branches, and its description says which go together.
pub(super) fn flatten_union(
    pass: &mut Pass<'_>,
    problem: Finding,
    schema: &mut Keywords,
    keyword: &str,
    branches: &[Value],
) {
    if !pass.mends(problem, Rewrite::lossy(message!("lint-fix-flatten", keyword = keyword))) {
        return;
    }
    let branches: Vec<_> = branches.iter().filter_map(Value::as_object).collect();
    let mut forms: IndexMap<&String, IndexSet<&Value>> = IndexMap::new();
    for (name, form) in branches.iter().filter_map(|branch| branch.get("properties")?.as_object()).flatten() {
        forms.entry(name).or_default().insert(form);
    }
    let required: Vec<_> = branches.iter().map(|branch| rewrite::required_names(branch)).collect();
    let always: Vec<_> = forms.keys().filter(|name| required.iter().all(|it| it.contains(name.as_str()))).collect();
    let mut common = json!({"properties": {}});
    if !always.is_empty() {
        common["required"] = json!(always);
    }
    for (name, forms) in &forms {
        common["properties"][name] = common::any_of(forms.iter().copied().cloned().collect());
    }
    let groups: IndexSet<_> = branches.iter().filter_map(|branch| branch.get("required")).collect();
    if groups.len() > 1 {
        schema[keyword] = groups.into_iter().map(|names| json!({"required": names})).collect();
        rewrite::move_to_description(schema, keyword);
    }
    schema.shift_remove(keyword);
    rewrite::merge(schema, common.as_object().unwrap_or(&Keywords::new()));
}
