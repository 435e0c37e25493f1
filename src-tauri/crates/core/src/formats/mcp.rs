//! A tool in MCP's `tools/list`.

use serde_json::{Map, Value, json};

use super::function;
use crate::{
    Result,
    model::{Hints, Language, Text, Tool, Toolset},
};

pub fn read_tool(entry: &Value, language: Language) -> Result<Tool> {
    let annotations = &entry["annotations"];
    let title = entry["title"].as_str().or(annotations["title"].as_str());
    Ok(Tool {
        title: Text::only(language, title.unwrap_or_default()),
        output_schema: function::schema(entry, &["outputSchema", "output_schema"])?,
        hints: Hints {
            read_only: annotations["readOnlyHint"].as_bool(),
            destructive: annotations["destructiveHint"].as_bool(),
            idempotent: annotations["idempotentHint"].as_bool(),
            open_world: annotations["openWorldHint"].as_bool(),
        },
        app: function::read_app(entry),
        ..function::read(entry, &["inputSchema", "input_schema"], language)?
    })
}

/// The tool as the toolset's platform offers it to the model.
pub fn write_tool(toolset: &Toolset, tool: &Tool) -> Result<Value> {
    let schema = function::object_schema(tool.input_schema.parse()?);
    entry(toolset, tool, &toolset.rules().wire_name(tool), schema)
}

pub(super) fn entry(toolset: &Toolset, tool: &Tool, name: &str, schema: Value) -> Result<Value> {
    let mut entry = Map::new();
    function::put_text(&mut entry, "name", name);
    function::put_text(&mut entry, "title", tool.title.preferring(toolset.model_language()));
    function::put_text(&mut entry, "description", toolset.model_description(tool));
    entry.insert("inputSchema".to_owned(), schema);
    if let Some(output) = &tool.output_schema {
        entry.insert("outputSchema".to_owned(), output.parse()?);
    }
    let hints = tool.full_hints();
    let annotations = json!({
        "readOnlyHint": hints.read_only,
        "destructiveHint": hints.destructive,
        "idempotentHint": hints.idempotent,
        "openWorldHint": hints.open_world,
    });
    entry.insert("annotations".to_owned(), annotations);
    function::put_app(&mut entry, &tool.app);
    Ok(entry.into())
}
