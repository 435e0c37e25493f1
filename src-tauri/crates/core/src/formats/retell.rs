//! Retell's custom functions, alone or in an LLM, a conversation flow or an exported agent.

use serde_json::{Value, json};

use super::{
    ToolPart, function,
    shared::voice::{Narrowed, Outgoing, Vendor, VoiceDialect, VoiceFormat, values},
};
use crate::{
    Finding, Result,
    json::JsonText,
    message,
    model::{BodyKind, Execution, HttpBinding, HttpPlace, Language, Mode, RetryPlan, Tool, Toolset},
    platforms::{PlatformId, http::RequestLayout},
    schema::{Inliner, Refs},
};

static VENDOR: Vendor = Vendor {
    format: "retell",
    label: "Retell",
    types: &[("custom", PlatformId::Retell)],
    parts: &[
        ToolPart::Description,
        ToolPart::Url,
        ToolPart::InputSchema,
        ToolPart::Execution,
        ToolPart::Retries,
        ToolPart::ArgumentsAtRoot,
        ToolPart::Http,
        ToolPart::OtherKeys,
    ],
    lists: &["general_tools", "tools"],
    references: &["tool_id", "tool_ids", "llm_id", "conversation_flow_id"],
    // A flow's nodes point at a tool's `tool_id`, so that stays.
    server_keys: &[],
    usual_timeout_s: 120,
};

const MOST_RETRIES: u32 = 5;
/// At a schema's root these say nothing that a model needs.
const IDLE_KEYWORDS: [&str; 6] = ["$schema", "$id", "$defs", "definitions", "title", "description"];

pub(super) struct Retell;

impl VoiceFormat for Retell {
    fn vendor(&self) -> &'static Vendor {
        &VENDOR
    }

    fn is_tool(&self, value: &Value) -> bool {
        let is_built_in = ["end_call", "transfer_call", "press_digit"].iter().any(|kind| value["type"] == *kind);
        // A flow's node has these types too, and an id.
        (value["type"] == "custom" || value["speak_after_execution"].is_boolean()) && value["url"].is_string()
            || is_built_in && value["name"].is_string() && value.get("id").is_none()
    }

    fn is_agent(&self, value: &Value) -> bool {
        let is_engine =
            ["retell-llm", "conversation-flow"].iter().any(|kind| value["response_engine"]["type"] == *kind);
        let is_flow =
            value["nodes"].is_array() && function::member(value, &["conversation_flow_id", "start_speaker"]).is_some();
        is_engine || is_flow || function::member(value, &["general_tools", "general_prompt", "retellLlmData"]).is_some()
    }

    fn settings(&self, document: &Value, toolset: &mut Toolset) {
        document["agent_name"].as_str().unwrap_or_default().clone_into(&mut toolset.name);
        let id = document["agent_id"].as_str().filter(|id| !id.is_empty());
        toolset.ids.extend(id.map(|id| ("agent_id".to_owned(), id.to_owned())));
    }

    fn read_tool(&self, entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
        let headers = values::fixed_under(entry, "headers", HttpPlace::Header)?;
        let fixed = [headers, values::fixed_under(entry, "query_params", HttpPlace::Query)?].concat();
        let timeout_s = function::count(entry, "timeout_ms", 1000, flaws)?.unwrap_or(VENDOR.usual_timeout_s);
        Ok(Tool {
            url: function::text(entry, "url")?.to_owned(),
            http: HttpBinding { method: values::method(entry, "POST")?, fixed, ..HttpBinding::default() },
            execution: Execution { timeout_s, ..Execution::default() },
            retries: RetryPlan {
                count: function::count(entry, "max_retry", 1, flaws)?.unwrap_or(0),
                ..RetryPlan::default()
            },
            arguments_at_root: values::flag(entry, "args_at_root")?,
            ..function::read(entry, &["parameters"], Language::En)?
        })
    }

    fn write_tool(&self, out: &mut Outgoing) -> Result<Value> {
        let (tool, method, url) = (out.tool, out.method(), out.url());
        let parameters = out.parameters(narrow)?;
        if out.is_request {
            note_places(out, &parameters);
        }
        out.cannot_fix(&[HttpPlace::Body, HttpPlace::WholeBody]);
        if tool.execution.mode == Mode::Background {
            out.setting_lost("execution");
        }
        if tool.retries != (RetryPlan { count: tool.retries.count, ..RetryPlan::default() }) {
            out.setting_lost("retries");
        }
        let retries = out.within("retries.count", tool.retries.count, 0..=MOST_RETRIES);
        Ok(values::object([
            ("type", "custom".into()),
            ("name", tool.name.as_str().into()),
            ("description", tool.description.en.as_str().into()),
            ("url", out.with_fixed_path(url).into()),
            ("method", (method != "POST").then_some(method).into()),
            ("headers", out.fixed_members(HttpPlace::Header).into()),
            ("query_params", out.fixed_members(HttpPlace::Query).into()),
            ("parameters", parameters),
            ("args_at_root", (tool.arguments_at_root || out.is_request && out.other_keys.is_none()).into()),
            ("timeout_ms", out.timeout_s(1..=600).map(|seconds| seconds * 1000).into()),
            ("max_retry", (retries > 0).then_some(retries).into()),
        ]))
    }
}

/// Retell sends all arguments together: as JSON, or where there is no body, in the query.
fn note_places(out: &mut Outgoing, parameters: &Value) {
    let (tool, layout) = (out.tool, RequestLayout::new(&out.tool.http, &out.tool.url));
    let has_body = !["GET", "DELETE"].contains(&tool.http.verb().as_str());
    let usual = if has_body { HttpPlace::Body } else { HttpPlace::Query };
    let names = parameters["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
    out.unsent.extend(names.filter(|name| layout.placement(name) != usual.into()).cloned());
    if has_body && !matches!(tool.http.body, BodyKind::Json | BodyKind::None) {
        out.unsent.insert("http.body".to_owned());
    }
    if !has_body && tool.input_schema != JsonText::default() {
        out.findings.push(message!("voice-retell-query-assumed").note());
    }
}

/// Its properties may be any schemas, but the root has only `type`, `properties` and `required`.
fn narrow(schema: &Value) -> Narrowed {
    let has_room = |keyword: &str| ["type", "properties", "required", "additionalProperties"].contains(&keyword);
    let mut keywords = schema.as_object().into_iter().flat_map(|root| root.keys());
    let is_plain =
        schema["type"] == "object" && keywords.all(|it| has_room(it) || IDLE_KEYWORDS.contains(&it.as_str()));
    let refs = Refs::new(schema);
    let mut root = json!({"type": "object", "properties": schema.get("properties").unwrap_or(&json!({}))});
    if let Some(required) = schema.get("required").filter(|required| required.is_array()) {
        root["required"] = required.clone();
    }
    match is_plain.then(|| Inliner::new(&refs).copy(&root)).flatten() {
        Some(root) => Narrowed {
            schema: root,
            lost: schema.get("additionalProperties").map(|_| "additionalProperties").into_iter().collect(),
        },
        None => VoiceDialect { takes: |_, _| true }.narrow(schema),
    }
}
