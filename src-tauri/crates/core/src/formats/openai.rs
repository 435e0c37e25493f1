//! Tools as OpenAI's Chat Completions API has them. Bare definitions are read as these.

use serde_json::{Map, Value};

use super::{Clue, Entry, ExportOutput, FileFormat, ImportedTool, ToolPart, ToolWriter, Writer, function};
use crate::{
    Result,
    lint::LintTarget,
    model::{Bundle, Language, Tool},
};

pub(super) struct Openai;

impl FileFormat for Openai {
    fn name(&self) -> &'static str {
        "openai"
    }

    fn parts(&self) -> &'static [ToolPart] {
        function::PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        function::is_wrapped(entry).then_some(Clue::Wrapper)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        Ok(super::imported_function(entry, function::read_definition(entry, language)?))
    }

    fn is_generic(&self) -> bool {
        true
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = writer.entries(bundle, LintTarget::Openai.name_rule(), |writer, tool| {
            definition(writer, LintTarget::Openai, &tool).map(function::wrapped)
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}

pub(super) fn definition(writer: &mut ToolWriter, target: LintTarget, tool: &Tool) -> Result<Map<String, Value>> {
    let schema = writer.adapt(target, tool)?.schema;
    Ok(function::entry(&tool.name, writer.description(tool), "parameters", schema))
}
