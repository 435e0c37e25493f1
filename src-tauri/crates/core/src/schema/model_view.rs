//! What the model sees of a tool when a new job starts.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    Message,
    json::JsonText,
    model::{Tool, Toolset},
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SeenTool {
    pub name: String,
    pub description: String,
    pub schema: JsonText,
}

/// The tool as the model gets it, or the reason why the model does not.
pub fn as_seen(toolset: &Toolset, tool: &Tool) -> Result<SeenTool, Message> {
    if let Some(reason) = toolset.left_out(tool) {
        return Err(reason);
    }
    let schema = super::for_platform(toolset.platform, tool).map_err(|error| error.message)?;
    Ok(SeenTool {
        name: toolset.rules().wire_name(tool).into_owned(),
        description: toolset.model_description(tool).to_owned(),
        schema: JsonText::pretty(&schema),
    })
}
