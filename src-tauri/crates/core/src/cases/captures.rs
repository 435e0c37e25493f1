//! The values that a case takes from its result, and which of them are secrets.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::result::{Texts, built};
use crate::{
    Message,
    credentials::{CredentialReason, is_credential_name, recognise},
    json, limits, message,
    model::{Case, HttpPlace, Run, Secret, Tool, ToolEntry, Toolset},
    variables::references,
    wire::Masker,
};

/// A name that a case captures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseCapture {
    pub name: String,
    pub tool: String,
    pub case: String,
}

impl ToolEntry {
    pub fn captures(&self) -> impl Iterator<Item = CaseCapture> {
        self.cases.iter().enumerate().flat_map(move |(index, case)| {
            let capture = move |name: &String| CaseCapture {
                name: name.clone(),
                tool: self.tool.name.clone(),
                case: case.shown_name(index),
            };
            case.capture.keys().map(capture)
        })
    }
}

/// What a run had of its case's captures. It is not masked.
#[derive(Default)]
pub struct Taken {
    pub values: IndexMap<String, Value>,
    pub missing: Vec<Message>,
    /// The credentials among the values, which everything after must hide.
    pub secrets: Vec<Secret>,
}

impl Case {
    /// `credentials` are the names that some call sends as one.
    pub fn take(&self, run: &Run, masker: &Masker, credentials: &HashSet<String>) -> Taken {
        let mut taken = Taken::default();
        let Some(texts) = (!self.capture.is_empty()).then(|| Texts::of(run)).flatten() else { return taken };
        for (name, pointer) in &self.capture {
            let Some(text) = texts.at(pointer) else {
                taken.missing.push(message!("proof-capture-absent", name = name, pointer = pointer));
                continue;
            };
            let Some(value) = Some(text).filter(|text| text.len() <= limits::JSON_BYTES).and_then(built) else {
                taken.missing.push(message!("proof-capture-large", name = name, pointer = pointer));
                continue;
            };
            let mut search = Search { name, masker, found: &mut taken.secrets };
            search.look(&last_key(pointer).unwrap_or_default(), &value, credentials.contains(name));
            taken.values.insert(name.clone(), value);
        }
        taken
    }
}

/// The last step of a pointer that is not a place in a list.
pub(super) fn last_key(pointer: &str) -> Option<String> {
    pointer.rsplit('/').find(|step| !step.bytes().all(|byte| byte.is_ascii_digit())).map(json::pointer_key)
}

struct Search<'a> {
    name: &'a str,
    masker: &'a Masker,
    found: &'a mut Vec<Secret>,
}

impl Search<'_> {
    fn look(&mut self, key: &str, value: &Value, is_sent_as_one: bool) {
        let text = match value {
            Value::Object(members) => return members.iter().for_each(|(key, member)| self.look(key, member, false)),
            Value::Array(items) => return items.iter().for_each(|item| self.look(key, item, is_sent_as_one)),
            Value::String(text) => text.as_str(),
            Value::Number(number) => number.as_str(),
            Value::Bool(_) | Value::Null => return,
        };
        // An id looks random too, so either name may explain that.
        let is_credential = !matches!(
            [key, self.name].map(|name| recognise(HttpPlace::Body, name, text)),
            [None, None | Some(CredentialReason::Random)] | [Some(CredentialReason::Random), None]
        );
        if !text.trim().is_empty() && (is_sent_as_one || is_credential || self.masker.finds_secret(text)) {
            self.found.push(text.into());
        }
    }
}

/// The names in fixed values such as `Authorization`, whose values are credentials whatever they look like.
pub fn sent_as_credentials<'t>(toolset: &'t Toolset, tools: impl Iterator<Item = &'t Tool>) -> HashSet<String> {
    let fixed = toolset.fixed.iter().chain(tools.flat_map(|tool| &tool.http.fixed));
    let named = fixed.filter(|it| it.value.as_deref().is_some_and(|text| text.contains("{{")));
    let texts = named.filter(|it| is_credential_name(it.place, &it.name)).filter_map(|it| it.value.as_deref());
    texts.flat_map(references).map(|reference| reference.name.to_owned()).collect()
}
