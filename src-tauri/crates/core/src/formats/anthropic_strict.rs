//! Anthropic's tools in strict mode. They are read back as `anthropic`.

use std::sync::Mutex;

use super::{Entry, ExportOutput, FileFormat, ToolPart, Writer, function};
use crate::{
    Result, Severity,
    lint::{LintTarget, StrictLoad},
    model::Bundle,
};

pub(super) struct AnthropicStrict;

impl FileFormat for AnthropicStrict {
    fn name(&self) -> &'static str {
        "anthropic-strict"
    }

    fn parts(&self) -> &'static [ToolPart] {
        function::PARTS
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let together = Mutex::new(StrictLoad::default());
        let entries = writer.entries(bundle, LintTarget::AnthropicStrict.name_rule(), |writer, tool| {
            let schema = writer.adapt(LintTarget::AnthropicStrict, &tool)?.schema;
            together.lock().expect("adding does not panic").add(StrictLoad::of(&schema));
            let mut entry = function::entry(&tool.name, writer.description(&tool), "input_schema", schema);
            entry.insert("strict".to_owned(), true.into());
            Ok(entry)
        })?;
        // Only a warning, since not every request need carry them all.
        if entries.len() > 1 {
            writer.report(together.lock().expect("adding does not panic").excesses(Severity::Warning).collect());
        }
        Ok(Entry::list(entries, |list| list))
    }
}
