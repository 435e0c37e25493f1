//! Gemini's `generateContent`.

use percent_encoding::utf8_percent_encode;
use serde_json::{Value, json};

use super::protocol::{Call, Protocol, Returned, Stop, Turn, arguments, items, reason, text, usage};
use crate::{formats::Format, lint::LintTarget, model::Auth, wire::URL_COMPONENT};

pub(super) struct Gemini;

impl Protocol for Gemini {
    fn format(&self) -> Format {
        Format::Gemini
    }

    fn target(&self) -> LintTarget {
        LintTarget::Gemini
    }

    fn path(&self, model: &str) -> String {
        format!("/models/{}:generateContent", utf8_percent_encode(model, URL_COMPONENT))
    }

    fn auth(&self) -> Auth {
        Auth::ApiKeyHeader { name: "X-Goog-Api-Key".to_owned() }
    }

    fn definitions_at(&self) -> (&'static str, &'static str) {
        ("/0/functionDeclarations", "")
    }

    fn user_message(&self, text: &str) -> Value {
        json!({"role": "user", "parts": [{"text": text}]})
    }

    fn body(&self, _model: &str, system: Option<&str>, messages: &[Value]) -> Value {
        let system = system.map(|text| ("systemInstruction", json!({"parts": [{"text": text}]})));
        system.into_iter().chain([("contents", messages.into())]).collect()
    }

    fn read(&self, reply: &Value) -> Option<Turn> {
        let output = ["candidatesTokenCount", "thoughtsTokenCount"];
        let usage = usage(&reply["usageMetadata"], &["promptTokenCount"], &output);
        let (candidate, feedback) = (&reply["candidates"][0], &reply["promptFeedback"]);
        if !candidate.is_object() {
            let blocked = reason(feedback["blockReason"].as_str()?, &feedback["blockReasonMessage"]);
            return Some(Turn { usage, stop: Some(Stop::Declined(blocked)), ..Turn::default() });
        }
        let parts = items(&candidate["content"]["parts"]);
        let call = |call: &Value| {
            let (id, name) = (call["id"].as_str().map(str::to_owned), call["name"].as_str()?.to_owned());
            Some(Call { id, name, arguments: arguments(&call["args"]) })
        };
        let calls = parts.iter().map(|part| &part["functionCall"]).filter(|call| !call.is_null()).map(call);
        let code = text(&candidate["finishReason"]);
        let words = reason(code, &candidate["finishMessage"]);
        let stop = match code {
            "" | "STOP" => None,
            "MAX_TOKENS" => Some(Stop::CutOff(words)),
            "SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII" | "MODEL_ARMOR" => {
                Some(Stop::Declined(words))
            }
            "MALFORMED_FUNCTION_CALL" | "UNEXPECTED_TOOL_CALL" => Some(Stop::MalformedCall(words)),
            _ => Some(Stop::Other(words)),
        };
        Some(Turn {
            message: json!({"role": "model", "parts": parts}),
            text: parts.iter().filter(|part| part["thought"] != true).map(|part| text(&part["text"])).collect(),
            calls: calls.collect::<Option<_>>()?,
            usage,
            stop,
        })
    }

    fn result_messages(&self, results: &[Returned]) -> Vec<Value> {
        let part = |Returned { call, text, is_failure }: &Returned| {
            let key = if *is_failure { "error" } else { "output" };
            let mut response = json!({"name": call.name, "response": {key: text}});
            if let Some(id) = &call.id {
                response["id"] = id.as_str().into();
            }
            json!({"functionResponse": response})
        };
        vec![json!({"role": "user", "parts": Vec::from_iter(results.iter().map(part))})]
    }
}
