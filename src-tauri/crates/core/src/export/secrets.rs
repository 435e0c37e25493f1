//! Keeps secrets out of an export.

use serde::Serialize;
use serde_json::Value;

use crate::{
    Finding, Message, Problem, Result,
    formats::{Imported, ImportedTool, ToolPart},
    import::{SeenValue, ValueFate, ValueSpot, sweep_export},
    message,
    model::{Bundle, ToolEntry},
    wire::Masker,
};

pub(super) fn strip_credentials(bundle: &mut Bundle, parts: &[ToolPart]) -> Vec<Finding> {
    let tools = bundle.tools.drain(..).map(|entry| ImportedTool::new(entry, &[])).collect();
    let mut swept = Imported { toolset: std::mem::take(&mut bundle.toolset), tools, ..Imported::default() };
    sweep_export(&mut swept);
    let findings_of = |has_secrets: bool, seen: &[SeenValue]| {
        let staying = seen.iter().filter(|seen| seen.fate == ValueFate::Stays).filter_map(|seen| match seen.spot {
            ValueSpot::Variable => Some(message!("variable-holds-key", name = seen.name)),
            ValueSpot::Body => {
                parts.contains(&ToolPart::Envelope).then(|| message!("formats-key-in-envelope", name = seen.name))
            }
            _ => parts.contains(&ToolPart::Url).then(|| message!("formats-key-in-url", name = seen.name)),
        });
        let mut findings = Vec::from_iter(has_secrets.then(|| message!("formats-credential-stripped").warning()));
        let left_out = seen.iter().filter(|it| {
            it.spot == ValueSpot::Variable && it.fate != ValueFate::Stays && it.fate != ValueFate::Ordinary
        });
        let left_out = left_out.map(|seen| message!("variable-left-out", name = seen.name));
        findings.extend(staying.chain(left_out).map(Message::warning));
        findings
    };
    let mut findings = findings_of(!swept.secrets.is_empty(), &swept.seen);
    for ImportedTool { entry, secrets, seen, .. } in swept.tools {
        findings.extend(findings_of(!secrets.is_empty(), &seen).into_iter().map(|it| it.for_tool(&entry.tool.name)));
        bundle.tools.push(entry);
    }
    bundle.toolset = swept.toolset;
    findings
}

/// Stops an export whose definitions hold a stored secret. Leaving it out would write a tool that does something else.
pub fn refuse_secrets(bundle: &Bundle, masker: &Masker) -> Result<()> {
    let masker = masker.for_definitions();
    if let Some(field) = field_with_secret(&bundle.toolset, &masker) {
        return Err(Problem::from(message!("formats-secret-in-toolset", field = field)).in_field(field));
    }
    for ToolEntry { tool, cases, .. } in &bundle.tools {
        let in_cases = || Some(format!("cases.{}", field_with_secret(cases, &masker)?));
        if let Some(field) = field_with_secret(tool, &masker).or_else(in_cases) {
            let tool = masker.mask(&tool.name);
            return Err(Problem::from(message!("formats-secret-in-tool", tool = tool, field = field)).in_field(field));
        }
    }
    match bundle.trials.iter().position(|trial| field_with_secret(trial, &masker).is_some()) {
        Some(index) => Err(Problem::from(message!("trial-secret-exported", number = index + 1)).in_field("trials")),
        None => Ok(()),
    }
}

/// The dotted path to the first text that holds a secret.
pub(crate) fn field_with_secret(part: &impl Serialize, masker: &Masker) -> Option<String> {
    fn path(value: &Value, masker: &Masker) -> Vec<String> {
        let members: Vec<(String, &Value)> = match value {
            Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
            _ => Vec::new(),
        };
        let holder = members.into_iter().find(|(_, member)| masker.finds_secret(&member.to_string()));
        holder.map_or_else(Vec::new, |(key, member)| {
            [vec![masker.mask(&key).into_owned()], path(member, masker)].concat()
        })
    }

    if masker.is_empty() || !masker.finds_secret(&serde_json::to_string(part).ok()?) {
        return None;
    }
    Some(path(&serde_json::to_value(part).ok()?, masker).join("."))
}
