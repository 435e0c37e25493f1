//! `tools/call`: a server's questions, and what a result means.

use serde_json::Value;

use crate::{
    Finding, Message,
    json::{self, JsonText},
    message,
    model::{Block, CallResult, Elicitation, FixedValue, HttpPlace, Tool},
    schema::Validator,
};

/// MCP writes the body, and its own headers.
pub fn fixed_problems(all: &[FixedValue]) -> impl Iterator<Item = Message> {
    let is_own = |name: &str| name.starts_with("mcp-") || ["accept", "content-type", "last-event-id"].contains(&name);
    all.iter().filter_map(move |fixed| match fixed.place {
        HttpPlace::Header if is_own(&fixed.name.to_ascii_lowercase()) => {
            Some(message!("http-client-header", name = fixed.name))
        }
        HttpPlace::Path => fixed.problem(),
        _ => fixed.problem_beside_body(),
    })
}

/// The form that a server's request asks the user to fill in. The error says what else it asks for.
pub fn read_question(tool: &str, request: &Value) -> Result<Elicitation, Finding> {
    let (method, params) = (request["method"].as_str().unwrap_or_default(), &request["params"]);
    if method != "elicitation/create" {
        return Err(message!("mcp-asks-unsupported", method = method).error());
    }
    if params["mode"] == "url" {
        return Err(message!("mcp-asks-for-url", url = params["url"].as_str().unwrap_or_default()).error());
    }
    let schema = &params["requestedSchema"];
    let has_fields = schema["properties"].as_object().is_some_and(|properties| !properties.is_empty());
    Ok(Elicitation {
        tool: tool.to_owned(),
        message: params["message"].as_str().unwrap_or_default().to_owned(),
        schema: has_fields.then(|| JsonText::compact(schema)),
    })
}

/// A result that breaks the protocol or the output schema is a failure: the official clients refuse it too.
pub fn read_result(tool: &Tool, result: &Value, findings: &mut Vec<Finding>) -> CallResult {
    let mut blocks = Block::of_result(result);
    // From 2026-07-28 on it may be any JSON. Where no schema expects a null, that is an older server's way to say "none".
    let allows_null = || tool.output_schema.as_ref().is_some_and(|it| check_output(it, Some(&Value::Null)).is_empty());
    let structured = result.get("structuredContent").filter(|value| !value.is_null() || allows_null());
    blocks.extend(structured.filter(|it| it.is_null()).map(|null| Block::Structured { json: JsonText::compact(null) }));
    let mut problems = Vec::new();
    let has_flag_or_none = result.get("isError").is_none_or(|flag| flag.is_boolean() || flag.is_null());
    if !result["content"].is_array() && structured.is_none() {
        problems.push(message!("mcp-result-shape").error());
    }
    if !has_flag_or_none {
        problems.push(message!("mcp-is-error-not-boolean", found = json::type_name(&result["isError"])).error());
    }
    let is_error = result["isError"] == true;
    if let Some(schema) = tool.output_schema.as_ref().filter(|_| !is_error) {
        problems.extend(check_output(schema, structured));
    }
    let ok = !is_error && !problems.iter().any(Finding::is_error);
    findings.append(&mut problems);
    CallResult { ok, model_text: Some(model_text(&blocks)), blocks, ..CallResult::default() }.with_meta_of(result)
}

fn check_output(schema: &JsonText, structured: Option<&Value>) -> Vec<Finding> {
    let Some(structured) = structured else { return vec![message!("mcp-output-missing").error()] };
    let Ok(validator) = schema.parse().and_then(|schema| Validator::new(&schema)) else {
        return vec![message!("mcp-output-unchecked").warning()];
    };
    let violations = validator.violations(structured);
    let heading = (!violations.is_empty()).then(|| message!("mcp-output-mismatch").error());
    let placed = violations.into_iter().map(|violation| Finding {
        field: None,
        pointer: violation.pointer.map(|pointer| format!("/structuredContent{pointer}")),
        ..violation
    });
    heading.into_iter().chain(placed).collect()
}

/// Each client decides this for itself. Most give the model the content, and the structured result only in its absence.
pub fn model_text(blocks: &[Block]) -> String {
    let parts = blocks.iter().filter_map(|block| match block {
        Block::Text { text } => Some(text.clone()),
        Block::Image { mime_type, .. } => Some(format!("[{mime_type}]")),
        Block::Other { json } => Some(binary_type(json).map_or_else(|| json.0.clone(), |kind| format!("[{kind}]"))),
        Block::Structured { json } => (blocks.len() == 1).then(|| json.0.clone()),
    });
    parts.collect::<Vec<_>>().join("\n")
}

/// The media type of a block whose payload is base64: audio, or a resource with a blob.
fn binary_type(block: &JsonText) -> Option<String> {
    let at = |pointer| json::text_at(block.as_str(), pointer);
    let (_, mime_type) = [("/data", "/mimeType"), ("/resource/blob", "/resource/mimeType")]
        .into_iter()
        .find(|(bytes, _)| at(bytes).is_some())?;
    serde_json::from_str(at(mime_type)?).ok()
}
