//! Where a case looks in a run.

use std::iter;

use serde_json::Value;

use crate::{
    json, limits,
    model::{Block, Run},
    wire::without_json_escapes,
};

/// A result is often JSON in a JSON string.
const JSON_LAYERS: usize = 2;
/// A longer reply is not searched for its words.
const ERROR_BYTES: usize = 64 * 1024;

pub(super) struct Texts<'r> {
    /// What the model reads, then the text and structured parts.
    pub result: Vec<&'r str>,
    pub body: &'r str,
}

impl<'r> Texts<'r> {
    /// `None` without a reply.
    pub fn of(run: &'r Run) -> Option<Self> {
        let body = run.last_reply()?.body.as_str();
        let blocks = run.calls.iter().filter_map(|call| call.result.as_ref()).flat_map(|result| &result.blocks);
        let parts = blocks.filter_map(|block| match block {
            Block::Text { text } => Some(text.as_str()),
            Block::Structured { json } => Some(json.as_str()),
            Block::Image { .. } | Block::Other { .. } => None,
        });
        // The model reads nothing of a background operation, so there the reply stands in.
        let mut result = Vec::from_iter(iter::once(run.model_text().unwrap_or(body)).chain(parts));
        result.dedup();
        Some(Self { result, body })
    }

    pub fn contain(&self, wanted: &str) -> bool {
        self.result.iter().any(|text| contains(text, wanted))
    }

    /// The first text that is JSON and has the pointer decides. Nothing is built.
    pub fn at(&self, pointer: &str) -> Option<&'r str> {
        let body = Some(self.body).filter(|body| self.result.last() != Some(body));
        self.result.iter().copied().chain(body).find_map(|text| json::text_at(text, pointer))
    }

    /// The first text of the result that is a JSON object or list.
    pub fn structure(&self) -> Option<&'r str> {
        self.result.iter().copied().find(|text| text.trim_start().starts_with(['{', '[']) && is_json(text))
    }
}

pub(super) fn is_json(text: &str) -> bool {
    json::text_at(text, "").is_some()
}

/// `None` if it has more values than an expectation or an argument can.
pub(super) fn built(text: &str) -> Option<Value> {
    json::survey(text, limits::JSON_VALUES).ok().and_then(|_| serde_json::from_str(text).ok())
}

/// In the text as it came, as its JSON's strings read, or as the Result pane lays it out.
fn contains(text: &str, wanted: &str) -> bool {
    let is_json = || text.trim_start().starts_with(['{', '[', '"']);
    let is_laid_out = wanted.contains(": ") || wanted.contains('\n');
    let unescaped = || iter::successors(without_json_escapes(text), |plain| without_json_escapes(plain));
    text.contains(wanted)
        || is_json() && unescaped().take(JSON_LAYERS).any(|plain| plain.contains(wanted))
        || is_laid_out && text.len() <= limits::JSON_BYTES && json::indented(text).is_some_and(|it| it.contains(wanted))
}

/// The reply's body, where the model read nothing, or only the platform's words for a failure.
pub(super) fn unread_reply(run: &Run) -> Option<&str> {
    let body = Some(run.last_reply()?.body.trim()).filter(|body| !body.is_empty())?;
    let Some(read) = run.model_text().map(str::trim).filter(|read| !read.is_empty()) else { return Some(body) };
    if run.ok() || read.contains(body) {
        return None;
    }
    if body.len() > ERROR_BYTES {
        return Some(body);
    }
    let has_words = || built(body).is_some_and(|reply| longest_string(&reply).is_some_and(|it| read.contains(it)));
    (!contains(body, read) && !has_words()).then_some(body)
}

fn longest_string(value: &Value) -> Option<&str> {
    match value {
        Value::String(text) => Some(text.trim()).filter(|text| !text.is_empty()),
        Value::Array(items) => items.iter().filter_map(longest_string).max_by_key(|text| text.len()),
        Value::Object(members) => members.values().filter_map(longest_string).max_by_key(|text| text.len()),
        _ => None,
    }
}
