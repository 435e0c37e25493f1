//! Expectations and captures from a run that the user is looking at. That run is masked.

use indexmap::{IndexMap, IndexSet};
use jsonschema::json::cmp::equal;
use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{
    captures::last_key,
    result::{Texts, built},
};
use crate::{
    Result,
    credentials::{looks_like_credential, words},
    json::{self, JsonText},
    message,
    model::{Case, Expect, Run},
    variables::{is_name, lone_name, references},
    wire::HIDDEN,
};

/// A suggested schema is for reading, so it describes only so many levels and properties.
const DEEPEST: usize = 4;
const MOST_PROPERTIES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PickedFor {
    Expectation,
    Capture,
}

impl Expect {
    /// The outcome, the status, and the shape of a result that is JSON.
    pub fn suggested(run: &Run) -> Self {
        let Some(texts) = Texts::of(run) else { return Self::default() };
        // What history has cut is not the result that a case would get.
        let is_whole = run.findings.iter().all(|finding| finding.message.code != "history-cut");
        let result = texts.structure().filter(|_| is_whole).and_then(|text| json::parse_reply(text).ok());
        Self {
            ok: run.calls.first().and_then(|call| call.result.as_ref()).is_none_or(|result| result.ok),
            status: run.status().filter(|status| (100..600).contains(status)),
            schema: result.map(|result| JsonText::pretty(&schema_of(&result))),
            ..Self::default()
        }
    }
}

/// The deepest description that is short enough.
fn schema_of(result: &Value) -> Value {
    let within = |depth| {
        let mut properties = 0;
        let schema = describe(&[result], depth, &mut properties);
        (properties <= MOST_PROPERTIES).then_some(schema)
    };
    (0..=DEEPEST).rev().find_map(within).expect("a type alone has no properties")
}

/// Types and presence, and no values, formats or lengths. A null or a hidden secret says nothing of what goes there.
fn describe(values: &[&Value], depth: usize, properties: &mut usize) -> Value {
    let mut schema = Map::new();
    let kinds: IndexSet<_> = values.iter().map(|value| json::type_name(value)).collect();
    if kinds.iter().all(|kind| *kind == "null") || values.iter().any(|value| value.as_str() == Some(HIDDEN)) {
        return schema.into();
    }
    schema.insert("type".into(), if kinds.len() == 1 { kinds[0].into() } else { kinds.iter().copied().collect() });
    if depth == 0 {
        return schema.into();
    }
    let items = Vec::from_iter(values.iter().filter_map(|value| value.as_array()).flatten());
    let objects = Vec::from_iter(values.iter().filter_map(|value| value.as_object()));
    let mut members: IndexMap<_, Vec<_>> = IndexMap::new();
    for (key, member) in objects.iter().copied().flatten().filter(|(key, _)| is_field(key)) {
        members.entry(key.as_str()).or_default().push(member);
    }
    let is_always = |all: &[&Value]| all.len() == objects.len() && !all.iter().any(|value| value.is_null());
    let required: Value = members.iter().filter(|(_, all)| is_always(all)).map(|(key, _)| *key).collect();
    *properties += members.len();
    let says_something = |value: &Value| json::count_values(value) > 1;
    let described = members.iter().map(|(key, all)| (*key, describe(all, depth - 1, properties)));
    let described: Value = described.filter(|(_, schema)| says_something(schema)).collect();
    let parts = [("required", required), ("properties", described), ("items", describe(&items, depth - 1, properties))];
    schema.extend(parts.into_iter().filter(|(_, it)| says_something(it)).map(|(key, it)| (key.to_owned(), it)));
    schema.into()
}

/// Whether a key is the author's word, and not data such as an id, a date or an address.
fn is_field(key: &str) -> bool {
    let word = key.trim_start_matches(['_', '$', '@']);
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|letter| letter.is_alphanumeric() || " _-./~:".contains(letter))
        && word.chars().filter(char::is_ascii_digit).count() < 3
        && !looks_like_credential(key)
}

impl Case {
    /// Adds the value that `text`, one of the run's, has at `pointer`. `is_taken` knows the names that are in use.
    pub fn add_picked(
        &mut self,
        picked: PickedFor,
        (run, text, pointer): (&Run, &str, &str),
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<()> {
        if pointer.contains(HIDDEN) {
            return Err(message!("proof-pick-secret-key").into());
        }
        let value = json::text_at(text, pointer).and_then(built).ok_or(message!("proof-pick-large"))?;
        match Texts::of(run).and_then(|texts| texts.at(pointer)).map(built) {
            Some(Some(seen)) if equal(&seen, &value) => {}
            Some(_) => return Err(message!("proof-pick-shadowed", pointer = pointer).into()),
            None => return Err(message!("proof-pick-unseen").into()),
        }
        match picked {
            PickedFor::Expectation => {
                let written = JsonText::compact(&value);
                if written.0.contains(HIDDEN) {
                    return Err(message!("proof-pick-secret").into());
                }
                let named = self.name_of_sent(run, &value);
                if let Some(known) = references(&written.0).find(|it| named.is_none() && is_taken(it.name)) {
                    return Err(message!("proof-pick-named", name = known.name).into());
                }
                self.expect.json.insert(pointer.to_owned(), named.unwrap_or(written));
            }
            PickedFor::Capture if self.capture.values().any(|known| known == pointer) => {}
            PickedFor::Capture => {
                let stem = name_for(pointer, run.calls.first().map_or("", |call| &call.tool));
                let mut names = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
                let name = names.find(|name| !is_taken(name) && !self.capture.contains_key(name));
                self.capture.insert(name.expect("only so many are taken"), pointer.to_owned());
            }
        }
        Ok(())
    }

    /// The `"{{name}}"` that the call sent this value for. The next run sends another, and gets that one back.
    fn name_of_sent(&self, run: &Run, value: &Value) -> Option<JsonText> {
        let (written, sent) = (self.arguments.parse_object().ok()?, run.calls.first()?.arguments.parse_object().ok()?);
        let named = written.iter().filter(|(_, written)| written.as_str().and_then(lone_name).is_some());
        let mut same =
            named.filter(|(key, _)| (value.is_string() || value.is_number()) && sent.get(*key) == Some(value));
        same.next().map(|(_, written)| JsonText::compact(written))
    }
}

/// The value's key. Many tools have an `id`, so that one says whose it is.
fn name_for(pointer: &str, tool: &str) -> String {
    let mut name = last_key(pointer).unwrap_or_default();
    if name == "id" {
        let parent = pointer.rsplit_once("/id").and_then(|(parent, _)| last_key(parent));
        let owner = parent.filter(|key| !["data", "result", "output", "items"].contains(&key.as_str()));
        name = owner.or_else(|| words(tool).pop()).map_or(name, |owner| format!("{owner}_id"));
    }
    let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
    Some(name.trim_matches('_')).filter(|name| is_name(name)).unwrap_or("value").to_owned()
}
