//! From a vendor's documents to tools, with whatever is not carried in the report.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Outgoing, VoiceFormat, other_keys, search::FoundTools, stand_ins, values};
use crate::{
    Finding, Message, Result,
    formats::{Imported, ImportedTool, requests::first_permission, stored_json},
    json, limits, message,
    model::Tool,
    platforms::PlatformId,
};

/// How many names a finding lists.
const NAMED: usize = 20;

pub fn read(format: &dyn VoiceFormat, documents: &[Value]) -> Result<Imported> {
    let (vendor, mut found) = (format.vendor(), FoundTools::default());
    documents.iter().for_each(|document| found.search(format, document, &Value::Null));
    found.resolve(documents);
    limits::check_tool_count(found.entries.len())?;

    let mut imported = Imported::for_platform(vendor.platform());
    let (mut others, mut earlier, mut repeated) = (IndexSet::new(), HashSet::new(), IndexSet::new());
    for (index, (entry, agent)) in found.entries.into_iter().enumerate() {
        let (mut entry, mut findings) = (entry.clone(), Vec::new());
        let Some(members) = entry.as_object_mut() else {
            let reason = message!("formats-entry-not-object", found = json::type_name(&entry));
            imported.add(format!("#{}", index + 1), Err(reason.into()));
            continue;
        };
        members.retain(|key, _| !vendor.server_keys.contains(&key.as_str()));
        format.prepare(&mut entry, agent, &mut findings);
        let name = name_of(&entry).map_or_else(|| format!("#{}", index + 1), str::to_owned);
        let kind = entry.get("tool_config").unwrap_or(&entry)["type"].as_str().unwrap_or(vendor.types[0].0);
        let letters = kind.replace(|letter: char| !letter.is_alphanumeric(), "");
        match vendor.types.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letters)) {
            None if name_of(&entry).is_some_and(|name| name != kind) => _ = others.insert(format!("{name} ({kind})")),
            None => _ = others.insert(kind.to_owned()),
            Some((meant, _)) if *meant != kind => {
                imported.add(name, Err(message!("voice-type-misspelt", kind = kind, meant = meant).into()));
            }
            Some(_) if !earlier.insert(in_any_order(&entry)) => _ = repeated.insert(name),
            Some((_, platform)) => imported.add(name, import_tool(format, &entry, *platform, findings)),
        }
    }
    choose_platform(&mut imported);
    documents.iter().rev().for_each(|document| format.settings(document, &mut imported.toolset));

    let label = vendor.label;
    let missing = listed(&found.references).map(|ids| message!("voice-references", platform = label, ids = ids));
    let others = listed(&others).map(|names| message!("voice-other-tools", platform = label, names = names));
    if let Some(reason) = missing.as_ref().or(others.as_ref()).filter(|_| imported.entry_count() == 0) {
        return Err(reason.clone().into());
    }
    imported.findings.extend(missing.map(Message::warning).into_iter().chain(others.map(Message::note)));
    imported.findings.extend(listed(&repeated).map(|names| message!("voice-repeated", names = names).note()));
    Ok(imported)
}

fn name_of(entry: &Value) -> Option<&str> {
    let mut names =
        ["/name", "/function/name", "/tool_config/name"].iter().filter_map(|at| entry.pointer(at)?.as_str());
    names.find(|name| !name.trim().is_empty())
}

fn in_any_order(entry: &Value) -> String {
    let mut sorted = entry.clone();
    sorted.sort_all_objects();
    sorted.to_string()
}

pub(super) fn listed(names: &IndexSet<impl AsRef<str>>) -> Option<String> {
    let shown: Vec<_> = names.iter().take(NAMED).map(AsRef::as_ref).collect();
    (!names.is_empty()).then(|| shown.join(", ") + if names.len() > NAMED { ", …" } else { "" })
}

/// Only where a file has tools of two platforms does each need its own. Plain requests always do.
fn choose_platform(imported: &mut Imported) {
    let is_plain = |tool: &ImportedTool| tool.needs_binding == Some(true);
    let plain = imported.tools.iter().filter(|tool| is_plain(tool)).count();
    if imported.toolset.platform == PlatformId::Http || plain == 0 {
        imported.tools.iter_mut().for_each(|tool| tool.needs_binding = None);
    } else if plain == imported.tools.len() {
        imported.toolset.platform = PlatformId::Http;
    }
}

pub(super) fn read_tool(
    format: &dyn VoiceFormat,
    entry: &Value,
    is_request: bool,
    flaws: &mut Vec<Finding>,
) -> Result<Tool> {
    let mut tool = format.read_tool(entry, flaws)?;
    stand_ins::protect(&mut tool, is_request);
    Ok(tool)
}

fn import_tool(
    format: &dyn VoiceFormat,
    entry: &Value,
    platform: PlatformId,
    mut findings: Vec<Finding>,
) -> Result<ImportedTool> {
    let (vendor, is_request) = (format.vendor(), platform == PlatformId::Http);
    let mut tool = read_tool(format, entry, is_request, &mut findings)?;
    findings.extend(format.remarks(entry));
    findings.extend(listed(&values::variables(&tool)).map(|it| message!("voice-variables", names = it).warning()));
    let protected: IndexSet<_> = tool.http.protected().map(|it| it.name).collect();
    findings.extend(listed(&protected).map(|it| message!("voice-secret-unknown", names = it).warning()));

    let written = |other_keys| format.write_tool(&mut Outgoing::new(vendor, &tool, is_request, other_keys));
    let as_imported = written(Some(entry))?;
    let others = other_keys::beyond(entry, &as_imported);
    // Having other keys, even none, is what spares a tool the rewrites that one from elsewhere gets.
    if others.as_object().is_some_and(|keys| !keys.is_empty()) || written(None)? != as_imported {
        tool.other_keys.insert(vendor.format.to_owned(), stored_json(&others)?);
    }
    if is_request {
        tool.permission = first_permission(&tool.http.method);
    }
    Ok(ImportedTool { findings, needs_binding: Some(is_request), ..ImportedTool::new(tool, vendor.parts) })
}
