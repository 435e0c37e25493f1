//! A tool in an AgentBlit connector's catalogue.

use serde::Deserialize;
use serde_json::Value;

use super::function;
use crate::{
    Result, message,
    model::{Language, Permission, Tool},
};

pub fn read_tool(entry: &Value, language: Language) -> Result<Tool> {
    // An unknown mode must not pass for the default, which is the loosest.
    let permission = Option::<Permission>::deserialize(&entry["permission_mode"])
        .map_err(|cause| message!("formats-bad-value", place = "permission_mode", cause = cause))?;
    Ok(Tool {
        permission: permission.unwrap_or_default(),
        app: function::read_app(entry),
        ..function::read(entry.get("function").unwrap_or(entry), &["parameters"], language)?
    })
}
