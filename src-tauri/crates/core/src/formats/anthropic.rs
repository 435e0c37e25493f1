//! Tools as Anthropic's Messages API has them.

use serde_json::Value;

use super::{Clue, Entry, ExportOutput, FileFormat, ImportedTool, ToolPart, Writer, function};
use crate::{
    Result,
    lint::LintTarget,
    model::{Bundle, Language},
};

pub(super) struct Anthropic;

impl FileFormat for Anthropic {
    fn name(&self) -> &'static str {
        "anthropic"
    }

    fn parts(&self) -> &'static [ToolPart] {
        function::PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        function::member(entry, &["input_schema"]).map(|_| Clue::SchemaKey)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        Ok(super::imported_function(entry, function::read_definition(entry, language)?))
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = writer.entries(bundle, LintTarget::Anthropic.name_rule(), |writer, tool| {
            let schema = writer.adapt(LintTarget::Anthropic, &tool)?.schema;
            Ok(function::entry(&tool.name, writer.description(&tool), "input_schema", schema))
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}
