//! What the model sees of a tool when a new job starts.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Message,
    json::{JsonText, compact_pieces},
    model::{Language, Tool, Toolset},
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SeenTool {
    pub name: String,
    pub description: String,
    pub schema: JsonText,
}

impl SeenTool {
    /// The text whose tokens are counted for it. Each vendor lays a definition out in its own, unpublished way.
    pub fn counted_text(&self) -> String {
        let (name, description) = (Value::from(&*self.name), Value::from(&*self.description));
        let schema: String = compact_pieces(self.schema.as_str()).collect();
        format!(r#"{{"name":{name},"description":{description},"parameters":{schema}}}"#)
    }
}

/// The tool as the model gets it, or the reason why the model does not.
pub fn as_seen(toolset: &Toolset, tool: &Tool) -> Result<SeenTool, Message> {
    if let Some(reason) = toolset.left_out(tool) {
        return Err(reason);
    }
    let schema = super::input_schema(toolset, tool).map_err(|error| error.message)?;
    let (name, description) =
        (toolset.rules().wire_name(tool).into_owned(), toolset.model_description(tool).to_owned());
    Ok(SeenTool { name, description, schema: JsonText::pretty(&schema) })
}

/// `language` replaces the one in which the model reads the description.
pub fn as_seen_in(language: Option<Language>, toolset: &Toolset, tool: &Tool) -> Result<SeenTool, Message> {
    Ok(SeenTool { description: description_in(language, toolset, tool).to_owned(), ..as_seen(toolset, tool)? })
}

pub fn description_in<'t>(language: Option<Language>, toolset: &Toolset, tool: &'t Tool) -> &'t str {
    match language.filter(|it| *it != toolset.model_language() && toolset.model_reads(tool).is_some()) {
        Some(other) => tool.description.preferring(other),
        None => toolset.model_description(tool),
    }
}
