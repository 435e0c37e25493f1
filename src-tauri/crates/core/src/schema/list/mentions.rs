//! Every keyword that names a property. They follow it when it is renamed, and forget it when it is removed.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::{
    Result,
    json::pointer_to,
    message,
    schema::{
        Refs, SchemaPlace, Shape,
        rewrite::{self, Keywords},
        walk::{Applies, children, walk, walk_mut},
    },
};

/// One step from the arguments towards the object that has the property.
pub(super) enum Step {
    Member(String),
    EachItem,
}

const KEYED_BY_NAME: [&str; 4] = ["properties", "dependentRequired", "dependentSchemas", "dependencies"];
const LISTS_OF_NAMES: [&str; 2] = ["required", "propertyOrdering"];

/// Renames the property, or with no `new` name removes it. `holder` points at the schema that the list shows it in.
pub(super) fn change(root: &mut Value, holder: &str, steps: &[Step], old: &str, new: Option<&str>) -> Result<()> {
    if new.is_none() {
        keep_for_references(root, &pointer_to(&format!("{holder}/properties"), old), old);
    }
    let uses = uses(root);
    let renamed = change_with(root, &uses, NameChange::new(holder, steps, old, new))?;
    rewrite::follow_renames(root, &renamed);
    Ok(())
}

/// Removes the properties that these keys lead to, with the definitions that only they used.
pub fn withhold<'p>(root: &mut Value, paths: impl Iterator<Item = &'p [String]>) {
    let mut paths = paths.peekable();
    if paths.peek().is_none() {
        return;
    }
    let mut names = HashSet::new();
    walk(root, |_, schema| {
        names.extend(
            schema.get("properties").and_then(Value::as_object).into_iter().flat_map(|all| all.keys().cloned()),
        );
    });
    let mut used = used_definitions(root);
    for path in paths {
        let Some((name, way)) = path.split_last().filter(|(name, _)| names.contains(*name)) else { continue };
        used.extend(copy_shared_definitions(root, path, |shape, rest| shape.declares(rest)));
        let holder = crate::json::pointer_of(way.iter().flat_map(|key| ["properties", key.as_str()]));
        let steps: Vec<_> = way.iter().cloned().map(Step::Member).collect();
        // Only a rename can fail.
        change(root, &holder, &steps, name, None).ok();
    }
    for pointer in used.difference(&used_definitions(root)) {
        let Some((keyword, name)) = pointer[1..].split_once('/') else { continue };
        let Some(Value::Object(all)) = root.get_mut(keyword) else { continue };
        all.shift_remove(&crate::json::pointer_key(name));
        if all.is_empty() {
            root.as_object_mut().and_then(|root| root.shift_remove(keyword));
        }
    }
}

/// Gives the way to this property its own copy of each schema that other objects use too. Returns the copies' pointers.
/// `leads_on` says whether a schema has what is left of the path.
fn copy_shared_definitions(
    root: &mut Value,
    path: &[String],
    leads_on: impl Fn(&Shape<'_>, &[String]) -> bool,
) -> Vec<String> {
    // A definition may include itself.
    const MOST_COPIES: usize = 64;
    let (mut copies, mut waiting) = (Vec::new(), vec![(String::new(), path)]);
    while let Some((at, path)) = waiting.pop().filter(|_| copies.len() < MOST_COPIES) {
        let Some(Value::Object(schema)) = root.pointer(&at) else { continue };
        for keyword in ["allOf", "anyOf", "oneOf"] {
            let count = schema.get(keyword).and_then(Value::as_array).map_or(0, Vec::len);
            waiting.extend((0..count).map(|index| (format!("{at}/{keyword}/{index}"), path)));
        }
        waiting.extend((path.len() > 1).then(|| (pointer_to(&format!("{at}/properties"), &path[0]), &path[1..])));
        let has_it = |target: &String| leads_on(&Shape::new(&Refs::new(root), root.pointer(target)), path);
        let Some(mut target) = reference(schema).filter(has_it) else { continue };
        if uses(root).get(&target) != Some(&1) || definition(&target).is_none() {
            let Some(mut copy) = root.pointer(&target).and_then(Value::as_object).cloned() else { continue };
            copy.retain(|keyword, _| !rewrite::names_a_schema(keyword));
            let name = target.rsplit('/').next().unwrap_or_default();
            let Some((own, schema)) = define(root, name, copy.into()).zip(root.pointer_mut(&at)) else { continue };
            target = own[1..].to_owned();
            schema["$ref"] = own.into();
            copies.push(target.clone());
        }
        waiting.push((target, path));
    }
    copies
}

/// The root's definition that this pointer is in.
fn definition(pointer: &str) -> Option<String> {
    let head = pointer.splitn(4, '/').take(3).collect::<Vec<_>>();
    matches!(head[..], [_, "$defs" | "definitions", _]).then(|| head.join("/"))
}

/// The pointers of the root's definitions that the arguments reach.
fn used_definitions(root: &Value) -> HashSet<String> {
    let mut targets = HashMap::<_, Vec<_>>::new();
    walk(root, |place, schema| {
        targets.entry(definition(&place.pointer)).or_default().extend(reference(schema).and_then(|to| definition(&to)));
    });
    let (mut used, mut waiting) = (HashSet::new(), targets.remove(&None).unwrap_or_default());
    while let Some(pointer) = waiting.pop() {
        waiting.extend(targets.remove(&Some(pointer.clone())).unwrap_or_default());
        used.insert(pointer);
    }
    used
}

/// Each rename goes over the lists of names again, and no vendor takes more properties than this.
pub const MOST_RENAMES: usize = 5_000;

/// The root's properties, with those that its references, parts and branches add.
pub fn argument_names(root: &Value) -> Vec<String> {
    let (mut names, mut followed, mut waiting) = (IndexSet::new(), HashSet::new(), vec![root]);
    while let Some(schema) = waiting.pop() {
        let Value::Object(schema) = schema else { continue };
        names.extend(schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Keywords::keys));
        let parts = children(&SchemaPlace::default(), schema).into_iter().filter(|it| it.applies == Applies::SameValue);
        waiting.extend(parts.rev().map(|part| part.schema));
        waiting.extend(reference(schema).filter(|to| followed.insert(to.clone())).and_then(|to| root.pointer(&to)));
    }
    names.into_iter().cloned().collect()
}

/// Gives the root's properties their new names, each of which is free by its turn.
pub fn rename_arguments(root: &mut Value, renames: &IndexMap<String, String>) {
    if renames.is_empty() {
        return;
    }
    keep_for_recursion(root);
    let has_any = |shape: &Shape<'_>| shape.properties().keys().any(|name| renames.contains_key(*name));
    copy_shared_definitions(root, &[], |shape, _| shape.alternatives().iter().any(has_any));
    let uses = uses(root);
    let renamed =
        renames.iter().filter_map(|(old, new)| change_with(root, &uses, NameChange::new("", &[], old, Some(new))).ok());
    let renamed = renamed.flatten().collect();
    rewrite::follow_renames(root, &renamed);
}

/// Only the arguments themselves are mapped back, so objects that borrow the root's schema keep it as a definition.
fn keep_for_recursion(root: &mut Value) {
    let is_root = |schema: &Keywords| schema.get("$ref").is_some_and(|to| to == "#");
    let mut is_borrowed = false;
    walk(root, |_, schema| is_borrowed |= is_root(schema));
    let Some(mut kept) = root.as_object().filter(|_| is_borrowed).cloned() else { return };
    kept.retain(|keyword, _| !rewrite::names_a_schema(keyword));
    let Some(definition) = define(root, "nested", kept.into()) else { return };
    walk_mut(root, |_, schema| {
        if is_root(schema) {
            schema["$ref"] = definition.as_str().into();
        }
    });
}

/// Adds a definition under a free name like this one, and returns the reference to it.
fn define(root: &mut Value, name: &str, schema: Value) -> Option<String> {
    let definitions = root.as_object_mut()?.entry("$defs").or_insert_with(|| json!({})).as_object_mut()?;
    let mut name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    while definitions.contains_key(&name) {
        name.push('_');
    }
    definitions.insert(name.clone(), schema);
    Some(format!("#/$defs/{name}"))
}

/// How many references point at each place.
fn uses(root: &Value) -> HashMap<String, usize> {
    let mut uses = HashMap::new();
    for target in references(root) {
        *uses.entry(target).or_default() += 1;
    }
    uses
}

/// Returns the renamed keys, for references to follow.
fn change_with(
    root: &mut Value,
    uses: &HashMap<String, usize>,
    mut change: NameChange<'_>,
) -> Result<HashMap<String, String>> {
    let mut seen = HashSet::new();
    while let Some((pointer, steps)) = change.referenced.pop() {
        // A definition that is used elsewhere too describes other objects, which keep the property.
        let is_own = pointer.is_empty() || uses.get(&pointer) == Some(&1) && seen.insert(pointer.clone());
        if let Some(Value::Object(schema)) = root.pointer_mut(&pointer).filter(|_| is_own) {
            change.in_schema(schema, &pointer, steps, false)?;
        }
    }
    Ok(change.renamed)
}

/// The pointer in a schema's `$ref`, unless that is the root or another document.
fn reference(schema: &Keywords) -> Option<String> {
    let pointer = schema.get("$ref")?.as_str()?.strip_prefix('#').filter(|pointer| pointer.starts_with('/'))?;
    Some(percent_decode_str(pointer).decode_utf8_lossy().into_owned())
}

fn references(root: &Value) -> Vec<String> {
    let mut found = Vec::new();
    walk(root, |_, schema| found.extend(reference(schema)));
    found
}

/// Other parameters may borrow the schema of one that is going. They get it as a definition.
fn keep_for_references(root: &mut Value, going: &str, name: &str) {
    let inside = |pointer: &str| {
        pointer.strip_prefix(going).filter(|rest| rest.is_empty() || rest.starts_with('/')).map(str::to_owned)
    };
    let mut is_borrowed = false;
    walk(root, |place, schema| {
        is_borrowed |= inside(&place.pointer).is_none() && reference(schema).is_some_and(|to| inside(&to).is_some());
    });
    let Some(kept) = root.pointer(going).filter(|_| is_borrowed).cloned() else { return };
    let Some(definition) = define(root, name, kept) else { return };
    walk_mut(root, |_, schema| {
        if let Some(rest) = reference(schema).and_then(|to| inside(&to)) {
            schema["$ref"] = format!("{definition}{rest}").into();
        }
    });
}

struct NameChange<'a> {
    holder: &'a str,
    old: &'a str,
    new: Option<&'a str>,
    /// As [`rewrite::follow_renames`] takes them.
    renamed: HashMap<String, String>,
    /// The schemas still to change, each with the steps that are left from there.
    referenced: Vec<(String, &'a [Step])>,
}

impl<'a> NameChange<'a> {
    fn new(holder: &'a str, steps: &'a [Step], old: &'a str, new: Option<&'a str>) -> Self {
        Self { holder, old, new, renamed: HashMap::new(), referenced: vec![(String::new(), steps)] }
    }

    /// Says whether a constraint named the property.
    fn in_schema(&mut self, schema: &mut Keywords, at: &str, steps: &'a [Step], in_condition: bool) -> Result<bool> {
        self.referenced.extend(reference(schema).map(|pointer| (pointer, steps)));
        for (keyword, value) in schema.iter_mut() {
            match (keyword.as_str(), value) {
                ("default" | "const" | "example", value) => self.in_value(value, steps),
                ("examples" | "enum", Value::Array(values)) => {
                    values.iter_mut().for_each(|value| self.in_value(value, steps));
                }
                _ => {}
            }
        }
        let here = match steps {
            [] => self.in_names(schema, at)?,
            [step, rest @ ..] => {
                let (inner, at) = match step {
                    Step::EachItem => (schema.get_mut("items"), format!("{at}/items")),
                    Step::Member(name) => (
                        schema.get_mut("properties").and_then(|properties| properties.get_mut(name)),
                        pointer_to(&format!("{at}/properties"), name),
                    ),
                };
                match inner {
                    Some(Value::Object(inner)) => self.in_schema(inner, &at, rest, in_condition)?,
                    _ => false,
                }
            }
        };
        Ok(self.in_branches(schema, at, steps, in_condition)? || here)
    }

    /// The subschemas that apply to the same value. A removal takes with it each rule that was about the property
    /// alone: an emptied `not` would refuse every call, and an emptied `if` or `oneOf` branch would match every one.
    fn in_branches(&mut self, schema: &mut Keywords, at: &str, steps: &'a [Step], in_condition: bool) -> Result<bool> {
        let removes = self.new.is_none();
        let mut named = false;
        let mut is_spent = |branch: &mut Value, at: String, in_condition: bool| -> Result<bool> {
            let Value::Object(branch) = branch else { return Ok(false) };
            let names_it = self.in_schema(branch, &at, steps, in_condition)?;
            let is_empty = branch.keys().all(|keyword| rewrite::is_annotation(keyword));
            let spent = removes && names_it && (in_condition || is_empty);
            // A choice of conditions stands for as long as one of them is left.
            named |= names_it && !(in_condition && at.rsplit('/').nth(1) == Some("anyOf"));
            Ok(spent)
        };
        let mut spent = Vec::new();
        for (keyword, value) in schema.iter_mut() {
            let at = pointer_to(at, keyword);
            let goes = match (keyword.as_str(), value) {
                ("if" | "not", condition) => is_spent(condition, at, true)?,
                ("then" | "else", branch) => is_spent(branch, at, in_condition)?,
                ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) if !branches.is_empty() => {
                    for index in (0..branches.len()).rev() {
                        if is_spent(&mut branches[index], format!("{at}/{index}"), in_condition)? {
                            branches.remove(index);
                        }
                    }
                    branches.is_empty()
                }
                ("dependentSchemas" | "dependencies", Value::Object(branches)) if !branches.is_empty() => {
                    for name in Vec::from_iter(branches.keys().cloned()) {
                        if is_spent(&mut branches[&name], pointer_to(&at, &name), in_condition)? {
                            branches.shift_remove(&name);
                        }
                    }
                    branches.is_empty()
                }
                _ => false,
            };
            spent.extend(goes.then(|| keyword.clone()));
        }
        let has = |keyword: &str| schema.contains_key(keyword) && !spent.iter().any(|gone| gone == keyword);
        if !spent.is_empty() && !(has("if") && (has("then") || has("else"))) {
            spent.extend(["if", "then", "else"].map(str::to_owned));
        }
        schema.retain(|keyword, _| !spent.contains(keyword));
        Ok(named || !spent.is_empty())
    }

    /// The keywords of a schema of the very object that has the property.
    fn in_names(&mut self, schema: &mut Keywords, at: &str) -> Result<bool> {
        let mut named = Vec::new();
        for (keyword, value) in schema.iter_mut() {
            let names_it = match (keyword.as_str(), value) {
                (keyword, Value::Array(names)) if LISTS_OF_NAMES.contains(&keyword) => self.in_list(names),
                (keyword, Value::Object(keyed)) if KEYED_BY_NAME.contains(&keyword) => {
                    self.in_keys(keyed, &pointer_to(at, keyword))?
                }
                ("propertyNames", names) => {
                    names.get_mut("enum").and_then(Value::as_array_mut).is_some_and(|names| self.in_list(names))
                }
                ("discriminator", Value::Object(tag)) if tag.get("propertyName").is_some_and(|it| it == self.old) => {
                    match self.new {
                        Some(new) => tag["propertyName"] = new.into(),
                        None => tag.clear(),
                    }
                    true
                }
                _ => false,
            };
            named.extend(names_it.then(|| keyword.clone()));
        }
        schema.retain(|keyword, value| {
            let is_empty = [json!([]), json!({}), json!({"enum": []})].contains(value);
            !(is_empty && named.contains(keyword)) || (at == self.holder && keyword == "properties")
        });
        Ok(!named.is_empty())
    }

    fn in_keys(&mut self, keyed: &mut Keywords, at: &str) -> Result<bool> {
        let mut named = keyed.contains_key(self.old);
        match self.new.filter(|_| named) {
            Some(new) if keyed.contains_key(new) => return Err(message!("schema-name-taken", name = new).into()),
            Some(new) => drop(self.renamed.insert(pointer_to(at, self.old), new.to_owned())),
            None => {}
        }
        self.in_members(keyed);
        keyed.retain(|_, needed| {
            let Value::Array(names) = needed else { return true };
            let is_listed = self.in_list(names);
            named |= is_listed;
            !(is_listed && names.is_empty())
        });
        Ok(named)
    }

    fn in_list(&self, names: &mut Vec<Value>) -> bool {
        let is_listed = names.iter().any(|name| name == self.old);
        match self.new.filter(|_| is_listed) {
            Some(new) => {
                names.retain(|name| name != new);
                names.iter_mut().filter(|name| *name == self.old).for_each(|name| *name = new.into());
            }
            None => names.retain(|name| name != self.old),
        }
        is_listed
    }

    fn in_value(&self, value: &mut Value, steps: &[Step]) {
        match (steps, value) {
            ([], Value::Object(members)) => self.in_members(members),
            ([Step::Member(name), rest @ ..], Value::Object(members)) if members.contains_key(name) => {
                self.in_value(&mut members[name], rest);
            }
            ([Step::EachItem, rest @ ..], Value::Array(items)) => {
                items.iter_mut().for_each(|item| self.in_value(item, rest));
            }
            _ => {}
        }
    }

    fn in_members(&self, members: &mut Keywords) {
        match self.new {
            Some(new) => rewrite::rename_key(members, self.old, new),
            None => drop(members.shift_remove(self.old)),
        }
    }
}
