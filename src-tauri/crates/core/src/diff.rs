//! Line differences, for previews, fixes and versions.

use std::{fmt, time::Duration};

use serde::Serialize;
use serde_json::{Map, Value};
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::model::Tool;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct DiffLine {
    pub kind: DiffKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DiffKind {
    Same,
    Added,
    Removed,
}

/// The changed lines with three around each run of them. `…` stands for the lines between.
pub fn lines(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    // Past the deadline the difference is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&old, &new);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(3) {
        if !lines.is_empty() {
            lines.push(DiffLine { kind: DiffKind::Same, text: "…".to_owned() });
        }
        lines.extend(group.iter().flat_map(|operation| diff.iter_changes(operation)).map(|change| DiffLine {
            kind: match change.tag() {
                ChangeTag::Equal => DiffKind::Same,
                ChangeTag::Insert => DiffKind::Added,
                ChangeTag::Delete => DiffKind::Removed,
            },
            text: change.value().to_owned(),
        }));
    }
    lines
}

/// As a terminal shows it.
impl fmt::Display for DiffLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.kind {
            DiffKind::Same => ' ',
            DiffKind::Added => '+',
            DiffKind::Removed => '-',
        };
        write!(formatter, "{sign} {}", self.text)
    }
}

pub fn unified(lines: &[DiffLine]) -> String {
    lines.iter().map(DiffLine::to_string).collect::<Vec<_>>().join("\n")
}

/// The fields in which two tools differ. How a schema is indented is no difference, so empty means unchanged.
pub fn tools(old: &Tool, new: &Tool) -> Vec<DiffLine> {
    let (old, new) = (fields(old), fields(new));
    let show = |fields: &Map<String, Value>, name: &str| format!("{name}: {:#}", fields[name]);
    let mut changes = Vec::new();
    for name in old.keys() {
        let changed = lines(&show(&old, name), &show(&new, name));
        if changed.first().is_some_and(|line| !line.text.starts_with(name)) {
            changes.push(DiffLine { kind: DiffKind::Same, text: format!("{name}: …") });
        }
        changes.extend(changed);
    }
    changes
}

fn fields(tool: &Tool) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(tool) else { unreachable!("a tool is an object") };
    for (name, text) in [("input_schema", Some(&tool.input_schema)), ("output_schema", tool.output_schema.as_ref())] {
        if let Some(Ok(schema)) = text.map(|text| text.parse()) {
            fields[name] = schema;
        }
    }
    fields
}
