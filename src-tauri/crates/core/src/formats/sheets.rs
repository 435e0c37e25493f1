//! "Copy to console": a tool's values in the order in which a console without an import asks for them.

use crate::{
    Message,
    export::{Sheet, SheetRow, SheetValue},
    message,
    model::{Mode, RetryWindow, Tool, ToolEntry},
    schema::scalars::{Parameter, Scalar},
};

fn text(label: Message, text: &str) -> SheetRow {
    SheetRow { label, value: SheetValue::Text { text: text.to_owned() } }
}

fn choice(label: Message, choice: Message) -> SheetRow {
    SheetRow { label, value: SheetValue::Choice { choice } }
}

fn switch(label: Message, on: bool) -> SheetRow {
    choice(label, if on { message!("formats-sheet-on") } else { message!("formats-sheet-off") })
}

pub(crate) fn bridgemcp(entry: &ToolEntry, description: &str) -> Sheet {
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
    Sheet { tool: tool.name.clone(), rows }
}

pub(crate) fn senler(tool: &Tool, parameters: &[Parameter]) -> Sheet {
    let mut rows = Vec::new();
    for language in [crate::model::Language::Ru, crate::model::Language::En] {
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
    Sheet { tool: tool.name.clone(), rows }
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
