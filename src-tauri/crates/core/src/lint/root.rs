//! Rules for the root of a schema, which every target wants to be a plain object.

use serde_json::{Value, json};

use super::{
    composition,
    pass::{Pass, SchemaRewrite},
};
use crate::{
    Basis, Finding, message,
    schema::{
        Inliner, Refs, SchemaPlace, ValueKind,
        rewrite::{self, Keywords},
    },
};

pub(super) fn object(pass: &mut Pass<'_>, schema: &mut Value) {
    let problem = || message!("lint-root-type").error().at("");
    let Value::Object(root) = &*schema else { return pass.report(problem()) };
    if ValueKind::declared(root) == [ValueKind::Object] && root["type"].is_string() {
        return;
    }
    let mut typed = opened(&Refs::new(schema), schema);
    if let Some(finding) = not_an_object(&typed) {
        return pass.report(finding);
    }
    if pass.mends(problem(), SchemaRewrite::safe(message!("lint-fix-root-type"))) {
        rewrite::set_type(&mut typed, "object".into());
        if typed.len() == 1 {
            typed.insert("properties".to_owned(), json!({}));
        }
        *schema = Value::Object(typed);
    }
}

pub(super) fn not_an_object(root: &Keywords) -> Option<Finding> {
    let kinds = ValueKind::declared(root);
    (!kinds.is_empty() && !kinds.contains(&ValueKind::Object))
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

pub(super) fn problem(pass: &Pass<'_>, basis: Basis, keyword: &str) -> Finding {
    let problem = message!("lint-root-combinator", target = pass.target.label(), keyword = keyword);
    problem.error().at(format!("/{keyword}")).per(basis)
}

pub(super) fn no_combinators(pass: &mut Pass<'_>, basis: Basis, schema: &mut Value) {
    if ["allOf", "anyOf", "oneOf"].iter().any(|keyword| schema[keyword].is_array()) {
        pass.copying(schema, |pass, schema, inliner| {
            schema.as_object_mut().into_iter().for_each(|root| combine(pass, basis, root, inliner));
        });
    }
}

pub(super) fn combine(pass: &mut Pass<'_>, basis: Basis, root: &mut Keywords, inliner: &mut Inliner<'_>) {
    let place = SchemaPlace::default();
    composition::fold_all_of(pass, problem(pass, basis, "allOf"), &place, root, inliner);
    for keyword in composition::UNIONS {
        if root.get(keyword).is_some_and(Value::is_array) {
            composition::flatten_union(pass, problem(pass, basis, keyword), &place, root, keyword, inliner);
        }
    }
}
