//! A tool's values in the order in which BridgeMCP's console asks for them.

use super::{
    ConsoleSheet, ExportOutput, FileFormat, ToolPart, Writer,
    shared::console_rows::{choice, switch, text},
};
use crate::{
    Result, message,
    model::{Bundle, ToolEntry},
    platforms::PlatformId,
};

pub(super) struct BridgeMcpConsole;

impl FileFormat for BridgeMcpConsole {
    fn name(&self) -> &'static str {
        "bridgemcp-console"
    }

    fn parts(&self) -> &'static [ToolPart] {
        &[ToolPart::Description, ToolPart::Url, ToolPart::InputSchema, ToolPart::Enabled]
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let sheets = writer.each(bundle, PlatformId::Bridgemcp.rules().name_rule(), |writer, mut entry| {
            entry.tool.url = writer.toolset.own_url(&entry.tool);
            writer.judge(PlatformId::Bridgemcp, &entry.tool);
            Ok(sheet(&entry, writer.description(&entry.tool)))
        });
        Ok(ExportOutput::ConsoleSheets(sheets))
    }
}

fn sheet(entry: &ToolEntry, description: &str) -> ConsoleSheet {
    let tool = &entry.tool;
    let secret =
        if entry.signed { message!("formats-sheet-secret-set") } else { message!("formats-sheet-secret-none") };
    let rows = vec![
        text(message!("formats-sheet-name"), &tool.name),
        text(message!("formats-sheet-description"), description),
        text(message!("formats-sheet-endpoint"), &tool.url),
        text(message!("formats-sheet-schema"), tool.input_schema.as_str()),
        choice(message!("formats-sheet-secret"), secret),
        switch(message!("formats-sheet-enabled"), tool.enabled),
    ];
    ConsoleSheet { tool: tool.name.clone(), rows }
}
