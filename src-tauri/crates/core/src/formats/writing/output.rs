//! What every writer returns.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Finding, Message};

/// One document, which the export spells as JSON or YAML.
#[derive(Clone, Debug, Default)]
pub struct WrittenDocument {
    pub document: Value,
    /// What the writer rewrote or left out, each `for_tool`. The export adds the parts that the format never holds.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub enum ExportOutput {
    Text(String),
    /// One YAML file for each tool, under the name that its platform needs.
    Files(Vec<ExportedFile>),
    ConsoleSheets(Vec<ConsoleSheet>),
}

#[derive(Clone, Debug)]
pub struct ExportedFile {
    pub name: String,
    pub text: String,
}

/// One tool's values in the order of a console's form.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ConsoleSheet {
    pub tool: String,
    pub rows: Vec<SheetRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SheetRow {
    pub label: Message,
    pub value: SheetValue,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SheetValue {
    /// To copy and paste.
    Text { text: String },
    /// To pick, tick or do.
    Choice { choice: Message },
}
