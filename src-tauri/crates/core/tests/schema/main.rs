#[path = "../support/corpus.rs"]
mod corpora;
mod corpus;
mod examples;
mod form;
mod hostile;
mod lint;
mod list;
mod look_alikes;
mod properties;
mod renaming;
mod scalars;
mod table;
mod text;
mod typing;
mod undeclared;
mod validation;
mod vendors;

use serde_json::{Value, json};
use tooldesk_core::Finding;

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// Each finding as `code pointer`.
fn brief(findings: &[Finding]) -> Vec<String> {
    let line = |it: &Finding| format!("{} {}", it.message.code, it.pointer.as_deref().unwrap_or_default());
    findings.iter().map(|finding| line(finding).trim_end().to_owned()).collect()
}
