//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::protocol::{Call, Protocol, Returned, Stop, Turn, arguments, reason, text, usage};
use crate::{formats::Format, lint::LintTarget, model::Auth};

/// The API requires a limit, and every model takes this one.
const MOST_TOKENS: u32 = 4096;

pub(super) struct Anthropic;

impl Protocol for Anthropic {
    fn format(&self) -> Format {
        Format::Anthropic
    }

    fn target(&self) -> LintTarget {
        LintTarget::Anthropic
    }

    fn path(&self, _model: &str) -> String {
        "/messages".to_owned()
    }

    fn auth(&self) -> Auth {
        Auth::Bearer
    }

    /// The version of the SDK whose types the requests and replies are checked against.
    fn headers(&self) -> &'static [(&'static str, &'static str)] {
        &[("Anthropic-Version", "2026-10-21")]
    }

    fn definitions_at(&self) -> (&'static str, &'static str) {
        ("", "")
    }

    fn user_message(&self, text: &str) -> Value {
        json!({"role": "user", "content": text})
    }

    fn body(&self, model: &str, system: Option<&str>, messages: &[Value]) -> Value {
        let mut body = json!({"model": model, "max_tokens": MOST_TOKENS});
        if let Some(system) = system {
            body["system"] = system.into();
        }
        body["messages"] = messages.into();
        body
    }

    fn read(&self, reply: &Value) -> Option<Turn> {
        let blocks = reply["content"].as_array()?;
        let of_type = |kind: &'static str| blocks.iter().filter(move |block| block["type"] == kind);
        let call = |block: &Value| {
            let (id, name) = (block["id"].as_str()?.to_owned(), block["name"].as_str()?.to_owned());
            Some(Call { id: Some(id), name, arguments: arguments(&block["input"]) })
        };
        let calls = of_type("tool_use").map(call).collect::<Option<Vec<_>>>()?;
        let stop = match text(&reply["stop_reason"]) {
            code @ ("max_tokens" | "model_context_window_exceeded") => Some(Stop::CutOff(code.to_owned())),
            code @ "refusal" => Some(Stop::Declined(reason(code, &reply["stop_details"]["explanation"]))),
            code @ "tool_use" if calls.is_empty() => Some(Stop::MalformedCall(code.to_owned())),
            // The last two are OpenAI's, which some gateways pass on.
            "" | "end_turn" | "stop_sequence" | "tool_use" | "stop" | "tool_calls" => None,
            code => Some(Stop::Other(code.to_owned())),
        };
        // The API can write an empty text block, and refuses one.
        let is_empty = |block: &Value| block["type"] == "text" && text(&block["text"]).trim().is_empty();
        let content = Vec::from_iter(blocks.iter().filter(|block| !is_empty(block)));
        let input = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
        Some(Turn {
            message: json!({"role": "assistant", "content": content}),
            text: of_type("text").map(|block| text(&block["text"])).collect(),
            calls,
            usage: usage(&reply["usage"], &input, &["output_tokens"]),
            stop,
        })
    }

    fn result_messages(&self, results: &[Returned]) -> Vec<Value> {
        let block = |Returned { call, text, is_failure }: &Returned| json!({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": is_failure});
        vec![json!({"role": "user", "content": Vec::from_iter(results.iter().map(block))})]
    }
}
