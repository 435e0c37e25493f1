//! What every writer returns.

use serde_json::Value;

use crate::Finding;

/// One document, which the export spells as JSON or YAML.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub document: Value,
    /// What the writer rewrote or left out, each `for_tool`. The export adds the parts that the format never holds.
    pub findings: Vec<Finding>,
}
