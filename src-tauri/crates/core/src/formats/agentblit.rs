//! A tool in an AgentBlit connector's catalogue.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Part, function};
use crate::{
    Result, message,
    model::{Language, Permission, Tool},
};

pub(crate) const PARTS: &[Part] = &[Part::Description, Part::InputSchema, Part::Permission, Part::App];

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

pub(crate) fn write_tool(tool: &Tool, description: &str, schema: Value) -> Value {
    let mut entry = function::wrapped(function::entry(&tool.name, description, "parameters", schema));
    entry.insert("permission_mode".to_owned(), json!(tool.permission));
    function::put_app(&mut entry, &tool.app);
    entry.into()
}
