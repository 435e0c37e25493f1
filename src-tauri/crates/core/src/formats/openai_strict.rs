//! Chat Completions tools in strict mode. They are read back as `openai`.

use super::{FileFormat, Part, function, openai};
use crate::{
    Result,
    export::{Entry, Output, Writer},
    lint::Target,
    model::Bundle,
};

pub(super) struct OpenaiStrict;

impl FileFormat for OpenaiStrict {
    fn name(&self) -> &'static str {
        "openai-strict"
    }

    fn parts(&self) -> &'static [Part] {
        function::PARTS
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<Output> {
        let entries = writer.entries(bundle, Target::OpenaiStrict.name_rule(), |writer, tool| {
            let mut definition = openai::definition(writer, Target::OpenaiStrict, &tool)?;
            definition.insert("strict".to_owned(), true.into());
            Ok(function::wrapped(definition))
        })?;
        Ok(Entry::list(entries, |list| list))
    }
}
