//! Carries a change of meaning over to what a file spells. A file may say the same as an export in other words: a
//! default written out, a number for a text, one language in braces.

use std::{collections::HashMap, sync::LazyLock};

use serde_json::{Map, Value, json};

use super::{
    super::{TOOL, record},
    identity, unfaithful,
};
use crate::{
    Result,
    formats::text::{
        self,
        edit::{is_same, pair},
    },
    model::{HttpBinding, Language},
};

type Members = Map<String, Value>;

/// Without one of these there is none, which is not the same as one with its defaults.
const OPTIONAL: [&str; 3] = ["auth", "envelope", "signing"];

pub fn settings(spelled: Value, after: &Value, meaning: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
    settle(spelled, after, meaning, |spelled, before| respell(spelled, before, after, &mut Vec::new()))
}

pub fn tool(
    spelled: Option<&Value>,
    after: &Value,
    language: Language,
    meaning: impl Fn(&Value) -> Result<Value>,
) -> Result<Value> {
    let spelled = spelled.cloned().unwrap_or_else(|| in_the_manner_of(&Value::Null, after, language));
    settle(spelled, after, meaning, |spelled, before| {
        let [before, after] = [before, after].map(|tool| in_the_manner_of(spelled, tool, language));
        respell(spelled, &before, &after, &mut vec!["tools".to_owned()])
    })
}

/// One change can give a meaning to a key that had none, as a new name does to an `id` that repeated the old one.
/// A second round takes that away.
fn settle(
    mut spelled: Value,
    after: &Value,
    meaning: impl Fn(&Value) -> Result<Value>,
    round: impl Fn(&Value, &Value) -> Value,
) -> Result<Value> {
    for _ in 0..3 {
        let before = meaning(&spelled)?;
        if is_same(&before, after) {
            return Ok(spelled);
        }
        spelled = round(&spelled, &before);
    }
    Err(unfaithful())
}

/// A tool as an export has it, less the defaults of `http`, and with a text in braces where the file has it so.
fn in_the_manner_of(spelled: &Value, tool: &Value, language: Language) -> Value {
    static USUAL_HTTP: LazyLock<Members> = LazyLock::new(record::blank::<HttpBinding>);
    let mut tool = tool.clone();
    for (key, value) in tool.as_object_mut().into_iter().flatten() {
        match value {
            Value::Object(http) if key == "http" => http.retain(|key, value| USUAL_HTTP.get(key) != Some(value)),
            Value::String(text) if TOOL.is_text(key) && spelled[key].is_object() => {
                *value = json!({language.code(): text})
            }
            _ => {}
        }
    }
    tool
}

/// `spelled` means `before`, and the result means `after`.
fn respell(spelled: &Value, before: &Value, after: &Value, path: &mut Vec<String>) -> Value {
    match (spelled, before, after) {
        _ if is_same(before, after) => spelled.clone(),
        (Value::Object(spelled), _, Value::Object(after)) => {
            members(spelled, before.as_object().unwrap_or(&Members::new()), after, path).into()
        }
        (Value::Array(spelled), Value::Array(before), Value::Array(after)) if spelled.len() == before.len() => {
            let pairs = pair(before, after, identity::matching(path)).into_iter().zip(after);
            let item = |(index, item): (Option<usize>, &Value)| {
                index.map_or_else(|| item.clone(), |index| respell(&spelled[index], &before[index], item, path))
            };
            pairs.map(item).collect()
        }
        (Value::String(text), Value::Object(_) | Value::Array(_), Value::Object(_) | Value::Array(_)) => {
            as_text(text, before, after, path).map_or_else(|| after.clone(), Value::from)
        }
        _ => after.clone(),
    }
}

/// Scopes on one line, or JSON in a string.
fn as_text(text: &str, before: &Value, after: &Value, path: &[String]) -> Option<String> {
    if path.last()? == "scopes" {
        let scope = |scope: &Value| Some(scope.as_str().filter(|it| it.split_whitespace().eq([*it]))?.to_owned());
        return Some(after.as_array()?.iter().map(scope).collect::<Option<Vec<_>>>()?.join(" "));
    }
    let (edited, _) = text::edit::edit(text, before, after, |_| identity::matching(&["schema".to_owned()]))?;
    Some(edited)
}

fn members(spelled: &Members, before: &Members, after: &Members, path: &mut Vec<String>) -> Members {
    // One way of authenticating does not take another's keys.
    let keeps_defaults = path.last().is_none_or(|key| key != "auth") || spelled.get("type") == after.get("type");
    let mut respelled = Members::new();
    for key in order(spelled, before, after) {
        path.push(key.clone());
        let value = match (spelled.get(key), before.get(key), after.get(key)) {
            (Some(spelled), before, Some(after)) => Some(match before {
                None if !after.is_object() => after.clone(),
                _ => respell(spelled, before.unwrap_or(&Value::Null), after, path),
            }),
            (None, before, after) => after.filter(|after| !before.is_some_and(|it| is_same(it, after))).cloned(),
            (Some(default), None, None) => keeps_defaults.then(|| default.clone()),
            (Some(Value::Object(spelled)), Some(Value::Object(before)), None) if !OPTIONAL.contains(&key.as_str()) => {
                Some(members(spelled, before, &Members::new(), path)).filter(|left| !left.is_empty()).map(Value::from)
            }
            (Some(_), Some(_), None) => None,
        };
        path.pop();
        respelled.extend(value.map(|value| (key.clone(), value)));
    }
    respelled
}

/// The file's order, unless the change is one of order. A new key follows the one that an export has before it.
fn order<'a>(spelled: &'a Members, before: &Members, after: &'a Members) -> Vec<&'a String> {
    if !before.keys().filter(|key| after.contains_key(*key)).eq(after.keys().filter(|key| before.contains_key(*key))) {
        return after.keys().chain(spelled.keys().filter(|key| !after.contains_key(*key))).collect();
    }
    let leading_defaults = spelled.keys().take_while(|key| !before.contains_key(*key) && !after.contains_key(*key));
    let (mut followers, mut leader) = (HashMap::<_, Vec<_>>::new(), leading_defaults.last());
    for key in after.keys() {
        if spelled.contains_key(key) {
            leader = Some(key);
        } else {
            followers.entry(leader).or_default().push(key);
        }
    }
    let leaders = [None].into_iter().chain(spelled.keys().map(Some));
    leaders.flat_map(|leader| leader.into_iter().chain(followers.remove(&leader).unwrap_or_default())).collect()
}
