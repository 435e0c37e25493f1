//! Anthropic's tools in strict mode. They are read back as `anthropic`.

use super::{FileFormat, Part, function};
use crate::{
    Result, Severity,
    export::{Entry, Output, Writer},
    lint::{StrictLoad, Target},
    model::{Bundle, ToolEntry},
};

pub(super) struct AnthropicStrict;

impl FileFormat for AnthropicStrict {
    fn name(&self) -> &'static str {
        "anthropic-strict"
    }

    fn parts(&self) -> &'static [Part] {
        function::PARTS
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<Output> {
        let written = writer.each(bundle, Target::AnthropicStrict.name_rule(), |writer, ToolEntry { tool, .. }| {
            let schema = writer.adapt(Target::AnthropicStrict, &tool)?.schema;
            let load = StrictLoad::of(&schema);
            let mut entry = function::entry(&tool.name, writer.description(&tool), "input_schema", schema);
            entry.insert("strict".to_owned(), true.into());
            Ok((Entry::new(entry), load))
        });
        let (entries, loads): (Vec<_>, Vec<_>) = written.into_iter().unzip();
        // Not every request need carry them all.
        if let Some(together) = loads.into_iter().reduce(StrictLoad::and).filter(|_| entries.len() > 1) {
            writer.report(together.excesses(Severity::Warning).collect());
        }
        Ok(Entry::list(entries, |list| list))
    }
}
