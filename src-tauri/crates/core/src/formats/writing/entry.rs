//! A list of tools, spelled one at a time. As values they would all together take twenty times the memory.

use serde_json::{Value, json};

use super::ExportOutput;

pub(crate) struct Entry(String);

fn spell(value: &Value) -> String {
    serde_json::to_string_pretty(value).expect("JSON values have string keys")
}

impl Entry {
    pub(super) fn new(tool: impl Into<Value>) -> Self {
        Self(spell(&tool.into()))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The JSON document that `around` makes of the list.
    pub fn list(entries: Vec<Self>, around: impl Fn(Value) -> Value) -> ExportOutput {
        let frame = spell(&around(if entries.is_empty() { json!([]) } else { json!([null]) })) + "\n";
        let Some((before, after)) = frame.split_once("null") else { return ExportOutput::Text(frame) };
        let new_line = &before[before.trim_end().len()..];
        let mut text = before.to_owned();
        for (index, Self(entry)) in entries.into_iter().enumerate() {
            text.extend([",", new_line].into_iter().filter(|_| index > 0));
            text.push_str(&entry.replace('\n', new_line));
        }
        ExportOutput::Text(text + after)
    }
}
