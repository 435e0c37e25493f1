//! A tool's values in the order in which Senler's console asks for them.

use super::{
    ConsoleSheet, ExportOutput, FileFormat, Languages, SheetRow, ToolPart, Writer, senler,
    shared::console_rows::{choice, switch, text},
};
use crate::{
    Result, message,
    model::{Bundle, Language, Mode, RetryWindow, Tool},
    schema::scalars::{Scalar, ScalarParameter},
};

pub(super) struct SenlerConsole;

impl FileFormat for SenlerConsole {
    fn name(&self) -> &'static str {
        "senler-console"
    }

    fn parts(&self) -> &'static [ToolPart] {
        senler::PARTS
    }

    fn languages(&self) -> Languages {
        Languages::Both
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        Ok(ExportOutput::ConsoleSheets(senler::each_tool(bundle, writer, sheet)))
    }
}

fn sheet(tool: &Tool, parameters: &[ScalarParameter]) -> ConsoleSheet {
    let mut rows = Vec::new();
    for language in [Language::Ru, Language::En] {
        let code = language.code();
        rows.push(text(message!("formats-sheet-title", language = code), tool.title.get(language)));
        rows.push(text(message!("formats-sheet-short", language = code), tool.description.get(language)));
        if !tool.response_description.is_empty() {
            rows.push(text(
                message!("formats-sheet-response", language = code),
                tool.response_description.get(language),
            ));
        }
    }
    rows.push(text(message!("formats-sheet-system-name"), &tool.name));
    rows.push(text(message!("formats-sheet-handler"), &tool.url));
    rows.push(match tool.agent_description.trim() {
        "" => switch(message!("formats-sheet-for-agent"), false),
        _ => text(message!("formats-sheet-for-agent"), &tool.agent_description),
    });
    for (number, parameter) in (1..).zip(parameters) {
        let kind = match parameter.kind {
            Scalar::String => "string",
            Scalar::Number => "number",
            Scalar::Boolean => "boolean",
        };
        rows.extend([
            text(message!("formats-sheet-parameter-name", number = number), &parameter.name),
            choice(
                message!("formats-sheet-parameter-type", number = number),
                message!("formats-sheet-type", kind = kind),
            ),
            text(message!("formats-sheet-parameter-description", number = number), &parameter.description),
            switch(message!("formats-sheet-parameter-required", number = number), parameter.required),
        ]);
    }
    rows.push(switch(message!("formats-sheet-configurable"), tool.configurable));
    rows.push(switch(message!("formats-sheet-multiple"), tool.allow_multiple));
    rows.extend(execution(tool));
    ConsoleSheet { tool: tool.name.clone(), rows }
}

fn execution(tool: &Tool) -> Vec<SheetRow> {
    let mode = match tool.execution.mode {
        Mode::Instant => message!("formats-mode-instant"),
        Mode::WaitResult => message!("formats-mode-wait_result"),
        Mode::Background => message!("formats-mode-background"),
    };
    let retry = match tool.execution.retry {
        RetryWindow::None => message!("formats-retry-none"),
        RetryWindow::FiveMinutes => message!("formats-retry-5m"),
        RetryWindow::ThreeHours => message!("formats-retry-3h"),
        RetryWindow::OneDay => message!("formats-retry-1d"),
    };
    let mut rows = vec![
        choice(message!("formats-sheet-mode"), mode),
        choice(message!("formats-sheet-timeout"), message!("formats-seconds", count = tool.execution.timeout_s)),
    ];
    rows.extend((tool.execution.mode != Mode::Instant).then(|| choice(message!("formats-sheet-retry"), retry)));
    rows
}
