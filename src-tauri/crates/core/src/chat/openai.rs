//! OpenAI's Chat Completions, as it and the compatible servers speak it.

use serde_json::{Value, json};

use super::protocol::{Call, Protocol, Returned, Stop, Turn, arguments, items, text, usage};
use crate::{formats::Format, lint::LintTarget, model::Auth};

pub(super) struct Openai;

impl Protocol for Openai {
    fn format(&self) -> Format {
        Format::Openai
    }

    fn target(&self) -> LintTarget {
        LintTarget::Openai
    }

    fn path(&self, _model: &str) -> String {
        "/chat/completions".to_owned()
    }

    fn auth(&self) -> Auth {
        Auth::Bearer
    }

    fn definitions_at(&self) -> (&'static str, &'static str) {
        ("", "/function")
    }

    fn user_message(&self, text: &str) -> Value {
        json!({"role": "user", "content": text})
    }

    /// It sets no limit on the answer: servers disagree on the name of that field, and refuse the other.
    fn body(&self, model: &str, system: Option<&str>, messages: &[Value]) -> Value {
        let system = system.map(|text| json!({"role": "system", "content": text}));
        json!({"model": model, "messages": Vec::from_iter(system.iter().chain(messages))})
    }

    fn read(&self, reply: &Value) -> Option<Turn> {
        let choice = &reply["choices"][0];
        let mut message = choice["message"].as_object()?.clone();
        // A request has no place for these, and strict servers refuse them.
        message.retain(|key, value| match key.as_str() {
            "content" => true,
            "annotations" => false,
            "tool_calls" => !items(value).is_empty(),
            _ => !value.is_null(),
        });
        message.insert("role".to_owned(), "assistant".into());
        let entries = message.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten();
        let calls = entries.enumerate().map(|(index, entry)| read_call(index, entry)).collect::<Option<Vec<_>>>()?;
        let message = Value::Object(message);
        let stop = match (text(&message["refusal"]), text(&choice["finish_reason"])) {
            ("", reason @ ("length" | "model_length")) => Some(Stop::CutOff(reason.to_owned())),
            ("", reason @ "content_filter") => Some(Stop::Declined(reason.to_owned())),
            ("", reason @ "tool_calls") if calls.is_empty() => Some(Stop::MalformedCall(reason.to_owned())),
            ("", reason @ ("error" | "abort" | "insufficient_system_resource")) => Some(Stop::Other(reason.to_owned())),
            ("", _) => None,
            (refusal, _) => Some(Stop::Declined(refusal.to_owned())),
        };
        let parts = items(&message["content"]).iter().map(|part| text(&part["text"]));
        let text = parts.chain([text(&message["content"])]).collect();
        let usage = usage(&reply["usage"], &["prompt_tokens"], &["completion_tokens"]);
        Some(Turn { message, text, calls, usage, stop })
    }

    /// The API has no mark for a failure, so the text says it.
    fn result_messages(&self, results: &[Returned]) -> Vec<Value> {
        let message = |Returned { call, text, is_failure }: &Returned| {
            let content = if *is_failure { format!("Error: {text}") } else { (*text).to_owned() };
            json!({"role": "tool", "tool_call_id": call.id, "content": content})
        };
        results.iter().map(message).collect()
    }
}

/// Some servers leave out the id, or give the arguments as a value. The entry is completed, to be sent back.
fn read_call(index: usize, entry: &mut Value) -> Option<Call> {
    let name = entry["function"]["name"].as_str()?.to_owned();
    let arguments = match &entry["function"]["arguments"] {
        Value::String(blank) if blank.trim().is_empty() => arguments(&Value::Null),
        Value::String(written) => written.as_str().into(),
        value => arguments(value),
    };
    let id = match text(&entry["id"]) {
        "" => format!("call_{index}"),
        id => id.to_owned(),
    };
    entry["id"] = id.as_str().into();
    entry["type"] = "function".into();
    entry["function"]["arguments"] = arguments.as_str().into();
    Some(Call { id: Some(id), name, arguments })
}
