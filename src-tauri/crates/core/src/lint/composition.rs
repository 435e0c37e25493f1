//! `$ref`, `allOf` and unions, for targets that take them only on their own or not at all.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{
    keywords,
    pass::{Pass, SchemaRewrite},
};
use crate::{
    Basis, Finding, message,
    schema::{
        Inliner, SchemaPlace, ValueKind,
        rewrite::{self, Keywords},
    },
};

pub(super) const UNIONS: [&str; 2] = ["anyOf", "oneOf"];
/// Opening a definition that extends itself never ends, so it stops at this many steps from the root.
const DEEPEST_OPENED: usize = 40;
const MOST_BRANCHES: usize = 200;

fn may_open(place: &SchemaPlace) -> bool {
    place.pointer.matches('/').count() < DEEPEST_OPENED
}

/// Replaces `keyword` by what its `parts` say.
pub(super) fn fold(pass: &mut Pass<'_>, problem: Finding, schema: &mut Keywords, keyword: &str, parts: &[Value]) {
    let is_copied = |key: &String| key != keyword && key != "$defs" && key != "definitions";
    let mut folded: Keywords =
        schema.iter().filter(|(key, _)| is_copied(key)).map(|(key, value)| (key.clone(), value.clone())).collect();
    let exact = rewrite::merge_all(&mut folded, parts);
    if pass.replaces(problem, SchemaRewrite::safe_if(exact, message!("lint-fix-fold", keyword = keyword))) {
        schema.shift_remove(keyword);
        schema.extend(folded);
    }
}

pub(super) fn fold_all_of(
    pass: &mut Pass<'_>,
    problem: Finding,
    place: &SchemaPlace,
    schema: &mut Keywords,
    inliner: &mut Inliner<'_>,
) {
    let parts = match schema.get("allOf").and_then(Value::as_array).map(Vec::as_slice) {
        None => return,
        Some([only]) if !schema.contains_key("$ref") && !place.is_root() => Some(vec![only.clone()]),
        Some(many) => may_open(place).then(|| inliner.parts(many)).flatten(),
    };
    match parts {
        Some(parts) => fold(pass, problem, schema, "allOf", &parts),
        None => pass.report(problem),
    }
}

/// Replaces a `$ref` by the keywords that it points at. The references inside those stay.
fn open(pass: &mut Pass<'_>, problem: Finding, place: &SchemaPlace, schema: &mut Keywords, inliner: &mut Inliner<'_>) {
    match may_open(place).then(|| inliner.parts(&[json!({"$ref": schema["$ref"]})])).flatten() {
        Some(parts) => fold(pass, problem, schema, "$ref", &parts),
        None => pass.report(problem),
    }
}

/// A `$ref` must be a pointer to something that no other rewrite changes, with nothing but `allowed` beside it.
pub(super) fn lone_reference(
    pass: &mut Pass<'_>,
    basis: Basis,
    place: &SchemaPlace,
    schema: &mut Keywords,
    allowed: &[&str],
    inliner: &mut Inliner<'_>,
) {
    let Some(reference) = schema.get("$ref").and_then(Value::as_str) else { return };
    let (target, at) = (pass.target.label(), place.pointer_to("$ref"));
    let is_sibling = |keyword: &&String| *keyword != "$ref" && !allowed.contains(&keyword.as_str());
    let siblings: Vec<_> = schema.keys().filter(is_sibling).map(String::as_str).collect();
    if reference != "#" && !reference.starts_with("#/") {
        let problem = message!("lint-ref-not-pointer", target = target).error().at(at).per(Basis::Sdk);
        open(pass, problem, place, schema, inliner);
    } else if !siblings.is_empty() {
        let problem = message!("lint-ref-siblings", target = target, keywords = siblings.join(", "));
        let problem = problem.error().at(at).per(basis);
        if !siblings.iter().all(|keyword| rewrite::is_annotation(keyword)) || reference.contains("/properties/") {
            open(pass, problem, place, schema, inliner);
        } else if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-wrap-ref"))) {
            let wrapped = json!([{"$ref": reference}]);
            rewrite::replace_key(schema, "$ref", "anyOf", wrapped);
        }
    } else if reference.contains("/properties/") {
        open(pass, message!("lint-strict-inner-ref").warning().at(at), place, schema, inliner);
    }
}

/// The schema's union, if it is all that the schema composes.
pub(super) fn union_of(schema: &Keywords) -> Option<&'static str> {
    let keyword = UNIONS.into_iter().find(|keyword| schema.get(*keyword).is_some_and(Value::is_array))?;
    (!schema.contains_key("$ref") && !schema.contains_key("allOf")).then_some(keyword)
}

/// The keywords beside a union that can refuse a value, or that say what kind of value it is.
pub(super) fn shared_keywords(schema: &Keywords) -> Vec<String> {
    let is_shared = |keyword: &&String| {
        !UNIONS.contains(&keyword.as_str()) && (!rewrite::is_annotation(keyword) || *keyword == "format")
    };
    schema.keys().filter(is_shared).cloned().collect()
}

pub(super) fn union_problem(pass: &Pass<'_>, place: &SchemaPlace, keyword: &str, shared: &[String]) -> Finding {
    let (target, keywords) = (pass.target.label(), shared.join(", "));
    let problem = message!("lint-union-siblings", target = target, keyword = keyword, keywords = keywords);
    problem.error().at(place.pointer_to(keyword))
}

/// Leaves no constraint beside the union: each moves into the branches, or the branches of an object merge.
pub(super) fn isolate_union(
    pass: &mut Pass<'_>,
    problem: Finding,
    place: &SchemaPlace,
    schema: &mut Keywords,
    keyword: &str,
    inliner: &mut Inliner<'_>,
) {
    if schema.get("properties").and_then(Value::as_object).is_some_and(|properties| !properties.is_empty()) {
        return flatten_union(pass, problem, place, schema, keyword, inliner);
    }
    let shared: Keywords = shared_keywords(schema).into_iter().map(|key| (key.clone(), schema[&key].clone())).collect();
    let Some(branches) = schema[keyword].as_array() else { return };
    let (mut narrowed, mut exact) = (Vec::new(), true);
    for branch in branches {
        let is_said_already = shared.len() == 1 && inliner.is_of_kinds(branch, &ValueKind::declared(&shared));
        if branch.get("$ref").is_some() && is_said_already {
            narrowed.push(branch.clone());
            continue;
        }
        let parts = may_open(place).then(|| inliner.parts(std::slice::from_ref(branch))).flatten();
        let Some(parts) = parts.filter(|_| inliner.spend_on(&shared)) else { return pass.report(problem) };
        let mut merged = Keywords::new();
        exact &= rewrite::merge_all(&mut merged, &parts) || branch == false;
        if let Some(is_exact) = narrow(&mut merged, &shared).filter(|_| branch != false) {
            exact &= is_exact;
            narrowed.push(merged.into());
        }
    }
    if narrowed.is_empty() {
        return pass.report(problem);
    }
    if pass.replaces(problem, SchemaRewrite::safe_if(exact, message!("lint-fix-spread", keyword = keyword))) {
        schema.retain(|key, _| !shared.contains_key(key));
        schema[keyword] = narrowed.into();
    }
}

/// Adds the shared keywords to a branch, and says whether none was lost. `None` if no value could satisfy both.
fn narrow(branch: &mut Keywords, shared: &Keywords) -> Option<bool> {
    let mut shared = shared.clone();
    let (ours, theirs) = (ValueKind::declared(branch), ValueKind::declared(&shared));
    if !ours.is_empty() && !theirs.is_empty() {
        let of_both = |one: &[ValueKind], other: &[ValueKind]| -> Vec<_> {
            one.iter().filter(|kind| other.iter().any(|it| it.includes(**kind))).map(|kind| kind.name()).collect()
        };
        let common: IndexSet<_> = of_both(&ours, &theirs).into_iter().chain(of_both(&theirs, &ours)).collect();
        branch["type"] = if common.len() > 1 { common.into_iter().collect() } else { (*common.first()?).into() };
        shared.shift_remove("type");
    }
    let kinds = if ours.is_empty() { theirs } else { ValueKind::declared(branch) };
    shared.retain(|keyword, _| rewrite::is_about(keyword, &kinds));
    // An empty `enum` is a generator's slip, and would leave no branch.
    let is_slip = shared.get("enum") == Some(&json!([])) && shared.shift_remove("enum").is_some();
    if let Some(Value::Array(allowed)) = shared.get_mut("enum") {
        let own = branch.get("const").map(std::slice::from_ref).or_else(|| Some(branch.get("enum")?.as_array()?));
        let own: Option<IndexSet<_>> = own.map(|own| own.iter().collect());
        let is_typed = |value: &Value| kinds.is_empty() || kinds.iter().any(|kind| kind.includes(ValueKind::of(value)));
        allowed.retain(|value| is_typed(value) && own.as_ref().is_none_or(|own| own.contains(value)));
        allowed.first()?;
        branch.shift_remove("enum");
        if branch.contains_key("const") {
            shared.shift_remove("enum");
        }
    }
    if let Some(kind) = shared.shift_remove("type") {
        rewrite::set_type(branch, kind);
    }
    Some(rewrite::merge(branch, &shared) && !is_slip)
}

/// One object takes the properties of all branches, and its description says which go together.
pub(super) fn flatten_union(
    pass: &mut Pass<'_>,
    problem: Finding,
    place: &SchemaPlace,
    schema: &mut Keywords,
    keyword: &str,
    inliner: &mut Inliner<'_>,
) {
    let Some(branches) = may_open(place).then(|| leaves(&schema[keyword], inliner)).flatten() else {
        return pass.report(problem);
    };
    if !pass.replaces(problem, SchemaRewrite::lossy(message!("lint-fix-flatten", keyword = keyword))) {
        return;
    }
    let mut forms: IndexMap<&String, Vec<&Value>> = IndexMap::new();
    for (name, form) in branches.iter().filter_map(|branch| branch.get("properties")?.as_object()).flatten() {
        forms.entry(name).or_default().push(form);
    }
    let required: Vec<_> = branches.iter().map(rewrite::required_names).collect();
    let always: Vec<_> = forms.keys().filter(|name| required.iter().all(|it| it.contains(name.as_str()))).collect();
    let mut common = json!({"properties": {}});
    if !always.is_empty() {
        common["required"] = json!(always);
    }
    for (name, forms) in &forms {
        // What only some branches ask of a shared property must not bind the others.
        if forms.len() == branches.len() || schema.get("properties").and_then(|own| own.get(name)).is_none() {
            let distinct: IndexSet<_> = forms.iter().copied().collect();
            common["properties"][name] = keywords::any_of(distinct.into_iter().cloned().collect());
        }
    }
    let groups: IndexSet<_> = branches.iter().filter_map(|branch| branch.get("required")).collect();
    if groups.len() > 1 {
        schema[keyword] = groups.into_iter().map(|names| json!({"required": names})).collect();
        rewrite::move_to_description(schema, keyword);
    }
    schema.shift_remove(keyword);
    rewrite::merge(schema, common.as_object().unwrap_or(&Keywords::new()));
}

/// A union's branches, each as one schema. A branch that is itself a union gives its own.
fn leaves(union: &Value, inliner: &mut Inliner<'_>) -> Option<Vec<Keywords>> {
    let mut waiting: Vec<_> = union.as_array()?.iter().rev().map(|branch| (Keywords::new(), branch.clone())).collect();
    let (mut found, mut opened) = (Vec::new(), 0);
    while let Some((mut merged, branch)) = waiting.pop() {
        opened += 1;
        rewrite::merge_all(&mut merged, &inliner.parts(&[branch]).filter(|_| opened <= MOST_BRANCHES)?);
        match UNIONS.iter().find_map(|keyword| merged.shift_remove(*keyword)) {
            Some(Value::Array(inner)) => {
                for branch in inner.into_iter().rev() {
                    waiting.push((inliner.spend_on(&merged).then(|| merged.clone())?, branch));
                }
            }
            _ => found.push(merged),
        }
    }
    Some(found)
}

/// Writes a list of types as one type or a union. Each branch takes the subschemas that are about its type.
pub(super) fn split_types(schema: &mut Keywords, kinds: &[ValueKind]) {
    if let [only] = kinds {
        schema["type"] = only.name().into();
        return;
    }
    let mut branches: Vec<_> = kinds.iter().map(|kind| json!({"type": kind.name()})).collect();
    for (kind, keyword) in [
        (ValueKind::Array, "items"),
        (ValueKind::Object, "properties"),
        (ValueKind::Object, "required"),
        (ValueKind::Object, "additionalProperties"),
    ] {
        if let Some(index) = kinds.iter().position(|listed| *listed == kind)
            && let Some(value) = schema.shift_remove(keyword)
        {
            branches[index][keyword] = value;
        }
    }
    rewrite::replace_key(schema, "type", "anyOf", branches.into());
}
