//! Tools as OpenAI's Responses API has them.

use serde_json::Value;

use super::{Clue, Entry, ExportOutput, FileFormat, ImportedTool, ToolPart, Writer, function, openai};
use crate::{
    Result,
    lint::LintTarget,
    model::{Bundle, Language},
};

pub(super) struct OpenaiResponses;

impl FileFormat for OpenaiResponses {
    fn name(&self) -> &'static str {
        "openai-responses"
    }

    fn parts(&self) -> &'static [ToolPart] {
        function::PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        (entry["type"] == "function").then_some(Clue::Type)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        Ok(super::imported_function(entry, function::read_definition(entry, language)?))
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = writer.entries(bundle, LintTarget::Openai.name_rule(), |writer, tool| {
            let mut definition = openai::definition(writer, LintTarget::Openai, &tool)?;
            definition.shift_insert(0, "type".to_owned(), "function".into());
            // This API is strict unless told otherwise.
            definition.insert("strict".to_owned(), false.into());
            Ok(definition)
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}
