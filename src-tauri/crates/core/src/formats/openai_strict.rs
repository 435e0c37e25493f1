//! Chat Completions tools in strict mode. They are read back as `openai`.

use super::{Entry, ExportOutput, FileFormat, ToolPart, Writer, function, openai};
use crate::{Result, lint::LintTarget, model::Bundle};

pub(super) struct OpenaiStrict;

impl FileFormat for OpenaiStrict {
    fn name(&self) -> &'static str {
        "openai-strict"
    }

    fn parts(&self) -> &'static [ToolPart] {
        function::PARTS
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = writer.entries(bundle, LintTarget::OpenaiStrict.name_rule(), |writer, tool| {
            let mut definition = openai::definition(writer, LintTarget::OpenaiStrict, &tool)?;
            definition.insert("strict".to_owned(), true.into());
            Ok(function::wrapped(definition))
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}
