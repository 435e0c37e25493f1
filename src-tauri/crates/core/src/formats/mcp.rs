//! A tool in MCP's `tools/list`.

use serde_json::{Map, Value, json};

use super::{Clue, Entry, ExportOutput, FileFormat, ImportedTool, ToolPart, Writer, function};
use crate::{
    Result,
    lint::LintTarget,
    model::{Bundle, Language, Tool, Toolset},
    platforms::{
        self, PlatformId,
        mcp::{PARTS, read_tool},
    },
};

pub(super) struct Mcp;

impl FileFormat for Mcp {
    fn name(&self) -> &'static str {
        "mcp"
    }

    fn parts(&self) -> &'static [ToolPart] {
        PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        function::member(entry, &["inputSchema", "outputSchema", "annotations"]).map(|_| Clue::SchemaKey)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        let mut tool = read_tool(entry, language)?;
        // In MCP, silence means that a tool that writes may destroy. An export must not say otherwise.
        tool.hints.destructive.get_or_insert(tool.hints.read_only != Some(true));
        Ok(ImportedTool::new(tool, PARTS))
    }

    fn platform(&self) -> PlatformId {
        PlatformId::Mcp
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = writer.entries(bundle, LintTarget::Mcp.name_rule(), |writer, tool| {
            let schema = writer.adapt(LintTarget::Mcp, &tool)?.schema;
            entry(writer.toolset, &tool, &tool.name, writer.description(&tool), schema)
        })?;
        Ok(Entry::list(entries, |list| json!({"tools": list})))
    }
}

/// The tool as the toolset's platform offers it to the model.
pub fn write_tool(toolset: &Toolset, tool: &Tool) -> Result<Value> {
    let schema = function::object_schema(platforms::input_schema(toolset, tool)?);
    entry(toolset, tool, &toolset.rules().wire_name(tool), toolset.model_description(tool), schema)
}

fn entry(toolset: &Toolset, tool: &Tool, name: &str, description: &str, schema: Value) -> Result<Value> {
    let mut entry = Map::new();
    function::put_text(&mut entry, "name", name);
    function::put_text(&mut entry, "title", tool.title.preferring(toolset.model_language()));
    function::put_text(&mut entry, "description", description);
    entry.insert("inputSchema".to_owned(), schema);
    if let Some(output) = &tool.output_schema {
        entry.insert("outputSchema".to_owned(), output.parse()?);
    }
    let hints = toolset.hints(tool);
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
