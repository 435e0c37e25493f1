//! One call of a tool: its result, or the question that it asks the user.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::{Result, json::JsonText};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Call {
    /// The platform's id for it: `invocationId`, `event_id` or `tool_call_id`.
    pub id: String,
    pub tool: String,
    pub arguments: JsonText,
    pub result: Option<CallResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct CallResult {
    pub ok: bool,
    /// `None` when the model reads nothing, as with a background operation.
    pub model_text: Option<String>,
    /// The result's parts, on platforms whose results have parts.
    pub blocks: Vec<Block>,
    /// The result's `_meta`, which an app gets and the model does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub meta: Option<JsonText>,
    /// The `annotations` and `_meta` of text and image blocks, by the block's index. They are passed on, and not kept.
    #[serde(skip)]
    pub block_extras: BTreeMap<usize, JsonText>,
    /// What the platform cut from the end of `model_text`. Masking needs it, for a secret that the cut runs through.
    #[serde(skip)]
    pub unread: String,
}

impl CallResult {
    pub fn success(model_text: impl Into<String>) -> Self {
        Self { ok: true, model_text: Some(model_text.into()), ..Self::default() }
    }

    pub fn failure(model_text: impl Into<String>) -> Self {
        Self { ok: false, ..Self::success(model_text) }
    }

    /// With the `_meta` of a result in MCP's shape, less what the protocol itself puts there, and its blocks' extras.
    pub fn with_meta_of(self, result: &Value) -> Self {
        let mut meta = result["_meta"].as_object().cloned().unwrap_or_default();
        meta.retain(|key, _| !key.starts_with("io.modelcontextprotocol/"));
        let extras = result["content"].as_array().into_iter().flatten().enumerate().filter_map(|(index, block)| {
            let own = ["annotations", "_meta"].into_iter().filter_map(|key| Some((key, block.get(key)?.clone())));
            let own = Vec::from_iter(own.filter(|_| block["type"] == "text" || block["type"] == "image"));
            (!own.is_empty()).then(|| (index, JsonText::compact(&Value::from_iter(own))))
        });
        Self {
            meta: (!meta.is_empty()).then(|| JsonText::compact(&meta.into())),
            block_extras: extras.collect(),
            ..self
        }
    }

    /// Says whether the model's text was longer.
    pub fn cut_to(&mut self, characters: usize) -> bool {
        if let Some(text) = &mut self.model_text
            && let Some((end, _)) = text.char_indices().nth(characters)
        {
            self.unread = text.split_off(end);
        }
        !self.unread.is_empty()
    }

    /// The result in MCP's shape: its parts if it has any, else the model's text.
    pub fn to_mcp(&self) -> Value {
        let text = |text: &String| json!({"type": "text", "text": text});
        let exact = |json: &JsonText| serde_json::from_str::<Value>(&json.0).ok();
        let mut result = json!({"content": [], "isError": !self.ok});
        let mut content: Vec<_> = self.model_text.iter().filter(|_| self.blocks.is_empty()).map(text).collect();
        for block in &self.blocks {
            match block {
                Block::Text { text: part } => content.push(text(part)),
                Block::Image { mime_type, base64 } => {
                    content.push(json!({"type": "image", "mimeType": mime_type, "data": base64}))
                }
                Block::Other { json } => content.extend(exact(json)),
                Block::Structured { json } => {
                    exact(json).into_iter().for_each(|value| result["structuredContent"] = value)
                }
            }
        }
        for (block, extras) in self.block_extras.iter().filter(|_| !self.blocks.is_empty()) {
            if let (Some(Value::Object(block)), Some(Value::Object(extras))) = (content.get_mut(*block), exact(extras))
            {
                block.extend(extras);
            }
        }
        result["content"] = content.into();
        result
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Text {
        text: String,
    },
    Image {
        mime_type: String,
        base64: String,
    },
    Structured {
        json: JsonText,
    },
    /// Audio, a resource or a kind that Tooldesk does not know, as it came.
    Other {
        json: JsonText,
    },
}

impl Block {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Text { text } | Self::Image { base64: text, .. } => text.len(),
            Self::Structured { json } | Self::Other { json } => json.0.len(),
        }
    }

    /// The parts of a result in MCP's shape, which AgentBlit shares: `content`, then `structuredContent`.
    pub fn of_result(result: &Value) -> Vec<Self> {
        let content = result["content"].as_array().into_iter().flatten().map(|block| {
            let text = |key: &str| block[key].as_str().map(str::to_owned);
            match (block["type"].as_str(), text("text"), text("mimeType").zip(text("data"))) {
                (Some("text"), Some(text), _) => Self::Text { text },
                (Some("image"), _, Some((mime_type, base64))) => Self::Image { mime_type, base64 },
                _ => Self::Other { json: JsonText::compact(block) },
            }
        });
        let structured = result.get("structuredContent").filter(|value| !value.is_null());
        content.chain(structured.map(|value| Self::Structured { json: JsonText::compact(value) })).collect()
    }
}

/// A tool's question to the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Elicitation {
    pub tool: String,
    pub message: String,
    /// Without one it is a plain confirmation.
    pub schema: Option<JsonText>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Answer {
    Accept { content: Option<JsonText> },
    Decline,
    Cancel,
}

impl Answer {
    /// An accepted form, with the default of each field that it leaves out.
    pub fn with_defaults(self, form: Option<&JsonText>) -> Self {
        let (Self::Accept { content }, Some(Ok(form))) = (&self, form.map(JsonText::parse)) else { return self };
        let Ok(mut given) = content.as_ref().map_or(Ok(Map::new()), JsonText::parse_object) else { return self };
        for (name, field) in form["properties"].as_object().into_iter().flatten() {
            // Generators write a null default for a field that is only optional.
            if !field["default"].is_null() {
                given.entry(name).or_insert_with(|| field["default"].clone());
            }
        }
        Self::Accept { content: Some(JsonText::pretty(&given.into())) }
    }

    /// `{action, content?}`, as MCP and AgentBlit both send it.
    pub fn to_wire(&self) -> Result<Value> {
        Ok(match self {
            Self::Accept { content: Some(content) } => {
                Value::from_iter([("action", Value::from("accept")), ("content", content.parse_object()?.into())])
            }
            Self::Accept { content: None } => json!({"action": "accept"}),
            Self::Decline => json!({"action": "decline"}),
            Self::Cancel => json!({"action": "cancel"}),
        })
    }
}
