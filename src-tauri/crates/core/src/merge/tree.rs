//! A definition as one JSON value, in which users' JSON is parsed and each list is an object keyed by its items' ids.

use std::collections::HashMap;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::schemas;
use crate::{json::JsonText, model::free_id};

/// The lists, each with the keys that identify an item and the key that names it.
const LISTS: [(&[&str], &[&str], &str); 6] = [
    (&["instances"], &["uid"], "id"),
    (&["cases"], &["uid"], "name"),
    (&["trials"], &["uid"], "prompt"),
    (&["environments"], &["id"], "name"),
    (&["http", "fixed"], &["place", "uid"], "name"),
    (&["fixed"], &["place", "uid"], "name"),
];

/// Where users' JSON stands as text. `*` is any key.
const JSON_TEXTS: [&[&str]; 12] = [
    &["variables", "*"],
    &["environments", "*", "variables", "*"],
    &["envelope", "body"],
    &["input_schema"],
    &["output_schema"],
    &["drupal", "other_keys"],
    &["other_keys", "*"],
    &["instances", "*", "configuration"],
    &["cases", "*", "arguments"],
    &["cases", "*", "expect", "json", "*"],
    &["cases", "*", "expect", "schema"],
    &["trials", "*", "expect", "arguments"],
];

/// How the value at a path is merged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    /// As a whole.
    Leaf,
    /// Member by member, if all three sides have it.
    Record,
    /// Member by member. Where it is absent, it is empty.
    Members,
    /// A list of names, name by name.
    Set,
    Schema,
}

pub(super) fn node_at(path: &[&str]) -> Node {
    match path {
        ["input_schema" | "output_schema", inside @ ..] => schemas::node_at(inside),
        [] | ["title" | "description" | "response_description" | "execution" | "hints" | "app" | "drupal" | "http"] => {
            Node::Record
        }
        ["retries"] | ["instances" | "cases" | "environments" | "fixed", _] | ["http", "fixed", _] => Node::Record,
        ["instances" | "cases" | "environments" | "fixed" | "ids"] | ["http", "fixed" | "arguments"] => Node::Members,
        ["variables"] | ["environments", _, "variables"] => Node::Members,
        ["envelope"] | ["envelope", "rows" | "retry"] => Node::Record,
        ["cases", _, "expect"] => Node::Record,
        // Its `expect` is one value, since arguments mean nothing to another tool.
        ["trials", _] => Node::Record,
        ["trials"] => Node::Members,
        ["other_keys", ..] | ["cases", _, "capture"] | ["cases", _, "expect", "json"] => Node::Members,
        ["instances", _, "private_keys"] | ["reserved_names"] => Node::Set,
        _ => Node::Leaf,
    }
}

/// OAuth's settings are merged one by one, where every side has OAuth: a source never knows the user's client id.
pub(super) fn node_of(path: &[&str], sides: &[Option<&Value>]) -> Node {
    let is_oauth = |side: &Option<&Value>| side.is_some_and(|auth| auth["type"] == "oauth2");
    if matches!(path, ["auth"] | ["http", "auth"]) && sides.iter().all(is_oauth) { Node::Record } else { node_at(path) }
}

pub(super) fn at<'v>(tree: &'v Value, path: &[&str]) -> Option<&'v Value> {
    path.iter().try_fold(tree, |value, key| value.get(key))
}

/// The path in the user's terms: list items by name, and parameters without the keywords that lead to them.
pub(super) fn legible(path: &[&str], trees: [&Value; 2]) -> String {
    let named = (1..path.len()).filter_map(|end| {
        let list = LISTS.iter().find(|(list, ..)| **list == path[..end]);
        let name = list.and_then(|(.., key)| trees.iter().find_map(|tree| at(tree, &path[..=end])?[key].as_str()));
        let is_step = path[end] == "properties" && end + 1 < path.len() && node_at(&path[..end]) == Node::Schema;
        (!is_step).then(|| name.unwrap_or(path[end]))
    });
    named.collect::<Vec<_>>().join(".")
}

/// Equal, and with their keys in the same order too.
pub(super) fn identical(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|((a, one), (b, other))| a == b && identical(one, other))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| identical(one, other))
        }
        _ => one == other,
    }
}

/// Makes trees, and turns them back with users' JSON spelled as the first definition that had it spelled it.
#[derive(Default)]
pub(super) struct Trees {
    spellings: HashMap<(usize, String), String>,
}

impl Trees {
    pub fn grow(&mut self, definition: &impl Serialize) -> Value {
        let mut tree = serde_json::to_value(definition).expect("the model has string keys");
        for (path, ids, _) in LISTS {
            visit(&mut tree, path, &mut |list| {
                let mut keyed = Map::new();
                for item in list.as_array_mut().map(std::mem::take).unwrap_or_default() {
                    let id = ids.iter().filter_map(|key| item[key].as_str()).collect::<Vec<_>>().join("/");
                    keyed.insert(free_id(&id, |id| keyed.contains_key(id)), item);
                }
                *list = keyed.into();
            });
        }
        for (place, path) in JSON_TEXTS.iter().enumerate() {
            visit(&mut tree, path, &mut |value| {
                let Value::String(text) = value else { return };
                // Text that is not JSON yet stays a string, as does a JSON string, in its quotes.
                let parsed = JsonText::from(text.as_str()).parse().ok().filter(|it| !it.is_string() && !it.is_null());
                if let Some(parsed) = parsed {
                    self.spellings.entry((place, parsed.to_string())).or_insert_with(|| std::mem::take(text));
                    *value = parsed;
                }
            });
        }
        tree
    }

    pub fn definition<T: DeserializeOwned>(&self, mut tree: Value) -> T {
        for (place, path) in JSON_TEXTS.iter().enumerate() {
            visit(&mut tree, path, &mut |value| {
                if !value.is_string() && !value.is_null() {
                    let known = self.spellings.get(&(place, value.to_string())).cloned();
                    *value = known.unwrap_or_else(|| JsonText::pretty(value).0).into();
                }
            });
        }
        for (path, ..) in LISTS {
            visit(&mut tree, path, &mut |list| {
                *list = list.as_object_mut().map(std::mem::take).unwrap_or_default().into_values().collect();
            });
        }
        serde_json::from_value(tree).expect("each field comes whole from a definition")
    }
}

fn visit(value: &mut Value, path: &[&str], act: &mut impl FnMut(&mut Value)) {
    match (path, value) {
        ([], value) => act(value),
        (["*", rest @ ..], Value::Object(members)) => members.values_mut().for_each(|member| visit(member, rest, act)),
        ([key, rest @ ..], value) => value.get_mut(key).into_iter().for_each(|member| visit(member, rest, act)),
    }
}
