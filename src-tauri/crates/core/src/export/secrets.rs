//! Keeps secrets out of an export.

use serde::Serialize;
use serde_json::Value;

use crate::{
    Error, Finding, Result,
    import::credentials,
    message,
    model::{Bundle, ToolEntry},
    wire::Masker,
};

pub(super) fn strip_credentials(bundle: &mut Bundle, has_urls: bool) -> Vec<Finding> {
    let stripped = || message!("formats-credential-stripped").warning();
    let mut findings = Vec::from_iter((!credentials::take_from_toolset(&mut bundle.toolset).is_empty()).then(stripped));
    let keys_in = |url: &str| {
        let keys = credentials::take_from_query(&mut url.to_owned()).into_iter().filter(|_| has_urls);
        Vec::from_iter(keys.map(|key| message!("formats-key-in-url", name = key.name).warning()))
    };
    credentials::hand_down_keys(&mut bundle.toolset, bundle.tools.iter_mut().map(|entry| &mut entry.tool));
    for (field, url) in [("base_url", &bundle.toolset.base_url), ("dashboard_url", &bundle.toolset.dashboard_url)] {
        findings.extend(keys_in(url).into_iter().map(|finding| finding.in_field(field)));
    }
    for ToolEntry { tool, .. } in &mut bundle.tools {
        if !credentials::take_from_tool(&bundle.toolset, tool).is_empty() {
            findings.push(stripped().for_tool(&tool.name));
        }
        findings.extend(keys_in(&tool.url).into_iter().map(|finding| finding.for_tool(&tool.name)));
    }
    findings
}

/// Stops an export whose definitions hold a stored secret. Leaving it out would write a tool that does something else.
pub fn refuse_secrets(bundle: &Bundle, masker: &Masker) -> Result<()> {
    let masker = masker.for_definitions();
    if let Some(field) = field_with_secret(&bundle.toolset, &masker) {
        return Err(Error::from(message!("formats-secret-in-toolset", field = field)).in_field(field));
    }
    for ToolEntry { tool, cases, .. } in &bundle.tools {
        let in_cases = || Some(format!("cases.{}", field_with_secret(cases, &masker)?));
        if let Some(field) = field_with_secret(tool, &masker).or_else(in_cases) {
            let tool = masker.mask(&tool.name);
            return Err(Error::from(message!("formats-secret-in-tool", tool = tool, field = field)).in_field(field));
        }
    }
    Ok(())
}

/// The dotted path to the first text that holds a secret.
fn field_with_secret(part: &impl Serialize, masker: &Masker) -> Option<String> {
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
