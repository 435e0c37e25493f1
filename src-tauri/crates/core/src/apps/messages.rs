//! What an app is given, and what is shown of what it says.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    ProblemKind, Result,
    json::{self, JsonText},
    message,
    model::{Block, CallResult, Toolset},
    platforms::{Transport, mcp::model_text},
    wire::Masker,
};

/// The result of the call that the app is shown for. The error is the reason that the app hears in its place.
pub fn first_result(toolset: &Toolset, result: &CallResult) -> Result<JsonText> {
    // On a connector the model gets a result whatever happens, and so does the app.
    if is_mcp(toolset) { reply_to_call(toolset, result) } else { Ok(with_meta(toolset, result)) }
}

/// The reply to an app's own call. An app takes any result for the tool's answer, so a call without one fails.
pub fn reply_to_call(toolset: &Toolset, result: &CallResult) -> Result<JsonText> {
    let text = result.model_text.as_deref().unwrap_or_default();
    if result.ok || !result.blocks.is_empty() || text.is_empty() {
        return Ok(with_meta(toolset, result));
    }
    let row_error = connector_member(toolset, result, "/error").and_then(|it| serde_json::from_str::<String>(it).ok());
    Err(message!("app-call-failed", cause = row_error.as_deref().unwrap_or(text)).because(ProblemKind::Failed))
}

fn with_meta(toolset: &Toolset, result: &CallResult) -> JsonText {
    let mut whole = result.to_mcp();
    if let Some(meta) = result.meta.as_ref().and_then(|meta| serde_json::from_str(meta.as_str()).ok()) {
        whole["_meta"] = meta;
    }
    if connector_member(toolset, result, "/isError") == Some("true") {
        whole["isError"] = true.into();
    }
    JsonText::compact(&whole)
}

/// A connector's model reads the row's result or error as JSON.
fn connector_member<'r>(toolset: &Toolset, result: &'r CallResult, pointer: &str) -> Option<&'r str> {
    json::text_at(result.model_text.as_deref().filter(|_| !is_mcp(toolset))?, pointer)
}

fn is_mcp(toolset: &Toolset) -> bool {
    matches!(toolset.rules().transport(), Transport::Mcp)
}

/// A result of `resources/…`. A blob cannot be masked in part, so one that holds a secret is refused.
pub fn masked_resources(mut result: Value, masker: &Masker) -> Result<JsonText> {
    let blobs: Vec<_> = blobs_in(&mut result).map(Value::take).collect();
    if blobs.iter().any(|blob| masker.is_in_data(blob.as_str().unwrap_or_default())) {
        return Err(message!("app-blob-holds-secret").because(ProblemKind::Failed));
    }
    let mut rest = JsonText::compact(&result);
    masker.mask_json(&mut rest);
    let mut masked = json::parse_reply(rest.as_str())?;
    let texts = blobs.into_iter().map(|blob| if blob.is_string() { blob } else { Value::Null });
    blobs_in(&mut masked).zip(texts).for_each(|(place, blob)| *place = blob);
    Ok(JsonText::compact(&masked))
}

fn blobs_in(result: &mut Value) -> impl Iterator<Item = &mut Value> {
    let contents = result.get_mut("contents").and_then(Value::as_array_mut).into_iter().flatten();
    contents.filter_map(|entry| entry.get_mut("blob"))
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Said {
    Text {
        text: String,
    },
    /// The `content` and `structuredContent` of a message or a context update.
    ForModel {
        json: JsonText,
    },
}

impl Said {
    pub fn text(&self) -> String {
        match self {
            Self::Text { text } => text.clone(),
            Self::ForModel { json } => {
                let blocks = Block::of_result(&json::parse_reply(json.as_str()).unwrap_or_default());
                Vec::from_iter(blocks.chunks(1).map(model_text)).join("\n")
            }
        }
    }
}
