//! Tools as Anthropic's Messages API has them.

use serde_json::Value;

use super::{Clue, FileFormat, ImportedTool, Part, function};
use crate::{
    Result,
    export::{Entry, Output, Writer},
    lint::Target,
    model::{Bundle, Language},
};

pub(super) struct Anthropic;

impl FileFormat for Anthropic {
    fn name(&self) -> &'static str {
        "anthropic"
    }

    fn parts(&self) -> &'static [Part] {
        function::PARTS
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        function::member(entry, &["input_schema"]).map(|_| Clue::SchemaKey)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        Ok(function::imported(entry, function::read_definition(entry, language)?))
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<Output> {
        let entries = writer.entries(bundle, Target::Anthropic.name_rule(), |writer, tool| {
            let schema = writer.adapt(Target::Anthropic, &tool)?.schema;
            Ok(function::entry(&tool.name, writer.description(&tool), "input_schema", schema))
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}
