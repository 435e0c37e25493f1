//! A tool in an AgentBlit connector's catalogue.

use serde_json::{Value, json};

use super::{Clue, ExportOutput, FileFormat, ImportedTool, ToolPart, ToolWriter, Writer, function};
use crate::{
    Result,
    model::{Bundle, Language, Tool},
    platforms::{
        PlatformId,
        agentblit::{PARTS, read_tool},
    },
};

pub(super) struct AgentBlit;

impl FileFormat for AgentBlit {
    fn name(&self) -> &'static str {
        "agentblit"
    }

    fn parts(&self) -> &'static [ToolPart] {
        PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        let is_own = function::is_wrapped(entry) && function::member(entry, &["permission_mode", "_meta"]).is_some();
        is_own.then_some(Clue::Wrapper)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        Ok(ImportedTool::new(read_tool(entry, language)?, PARTS))
    }

    fn platform(&self) -> PlatformId {
        PlatformId::Agentblit
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let rule = PlatformId::Agentblit.rules().name_rule();
        let entries = writer.each(bundle, rule, |writer, entry| write_tool(writer, &entry.tool));
        Ok(writer.document(Value::from_iter([("tools", entries)])))
    }
}

fn write_tool(writer: &mut ToolWriter, tool: &Tool) -> Result<Value> {
    let schema = function::input_schema(tool)?;
    writer.judge(PlatformId::Agentblit, tool);
    let mut entry = function::wrapped(function::entry(&tool.name, writer.description(tool), "parameters", schema));
    entry.insert("permission_mode".to_owned(), json!(tool.permission));
    function::put_app(&mut entry, &tool.app);
    Ok(entry.into())
}
