//! The replies in which an envelope's pointers find what they look for.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Subject, expressions::Writer};
use crate::{Problem, Result, json, message, model::Envelope, platforms::webhook::ReplyValues};

#[derive(Serialize)]
pub(super) struct Reply {
    status: u16,
    /// The reply, or the call's row. It reads `result`.
    success: String,
    /// The same of `message`. Without one, only a status can say that the call failed.
    failure: Option<String>,
    /// The reply around `rows`.
    rows: Option<String>,
    one_line: bool,
    max_characters: Option<u32>,
}

impl Subject<'_> {
    pub(super) fn reply(&self, writer: &mut Writer) -> Result<Reply> {
        let Envelope { result, error, failed, rows, max_characters, .. } = &self.envelope;
        let runtime = writer.runtime;
        let one_line = self.toolset.webhook().is_some_and(|webhook| webhook.wants_one_line());
        let mut as_text = |code: &str| writer.call(runtime.either("asText", "as_text"), code);
        let said = match self.toolset.rules().connector() {
            Some(_) => json!({"content": [{"type": r#""text""#, "text": as_text("result")}]}),
            None if result.is_empty() => runtime.either("result ?? null", "result").into(),
            // Every platform takes text there, and not all take other JSON.
            None => as_text("result").into(),
        };
        let message = Value::from(if one_line { as_text("message") } else { "message".to_owned() });

        // Each of these is a pointer, a name for the value where the pointer is to the whole, and the value.
        let id = rows.as_ref().map(|rows| (rows.id.as_str(), "id", runtime.either("id", "call_id").into()));
        let flag = |is_set: bool| (!failed.is_empty() && failed != error).then(|| (failed.as_str(), "", is_set.into()));
        let good = shape([id.clone(), flag(false).filter(|_| error.is_empty()), Some((result, "result", said))])?;
        let bad = match (error.is_empty(), failed.is_empty()) {
            (false, _) => Some((error.as_str(), "error", message)),
            (true, false) => Some((result.as_str(), "error", message)),
            (true, true) if rows.is_none() => None,
            (true, true) if result.is_empty() => Some(("", "error", message)),
            (true, true) => Some((result.as_str(), "result", json!({"error": message}))),
        };
        if ReplyValues::of(&self.envelope, &good.to_string()).is_ok_and(|parts| parts.is_failure()) {
            return Err(overlap(error));
        }
        let list = rows.as_ref().map(|rows| shape([Some((rows.list.as_str(), "", "rows".into()))])).transpose()?;
        Ok(Reply {
            status: self.envelope.usual_status(),
            success: runtime.structure(&good),
            failure: bad.map(|bad| shape([id, flag(true), Some(bad)])).transpose()?.map(|it| runtime.structure(&it)),
            rows: list.map(|list| runtime.structure(&list)),
            one_line,
            max_characters: *max_characters,
        })
    }
}

/// The smallest JSON that has each value at its pointer.
fn shape<const COUNT: usize>(parts: [Option<(&str, &str, Value)>; COUNT]) -> Result<Value> {
    let mut whole = Value::Null;
    for (pointer, name, value) in parts.into_iter().flatten() {
        match json::make_place(&mut whole, pointer) {
            Some(place @ Value::Null) => *place = value,
            // The model reads all of this, with the id or the flag in it.
            Some(Value::Object(members)) if !name.is_empty() && !members.contains_key(name) => {
                members.insert(name.to_owned(), value);
            }
            Some(Value::Array(items)) => items.push(value),
            _ => return Err(overlap(pointer)),
        }
    }
    Ok(whole)
}

fn overlap(pointer: &str) -> Problem {
    Problem::from(message!("proof-handler-pointers-overlap", pointer = pointer)).in_field("envelope")
}
