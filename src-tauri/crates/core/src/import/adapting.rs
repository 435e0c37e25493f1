//! Fits what was read to the toolset's platform.

use std::collections::HashSet;

use crate::{
    Finding,
    formats::{Imported, SkippedEntry, ToolPart},
    merge::Held,
    message,
    model::{Tool, Toolset},
    names,
    platforms::{NameRule, PlatformId, ToolField},
};

/// Skips the tools that the platform would call wrongly. Another platform's ids and defaults are not taken.
pub(super) fn suit_platform(imported: &mut Imported, platform: PlatformId) {
    let has_bindings = platform.profile().has(ToolField::HttpBinding);
    let own = imported.toolset.platform;
    for tool in imported.tools.extract_if(.., |tool| tool.needs_binding == Some(!has_bindings)) {
        let reason = match has_bindings {
            true => message!("formats-needs-envelope", platform = own.profile().label, name = own.name()),
            false => message!("formats-needs-http"),
        };
        imported.skipped.push(SkippedEntry { name: tool.entry.tool.name, reason });
    }
    if own != platform {
        imported.toolset.ids.clear();
    }
    for tool in &mut imported.tools {
        let timeout_s = &mut tool.entry.tool.execution.timeout_s;
        let is_foreign = *timeout_s == own.profile().timeout_s && !platform.profile().offers_timeout(*timeout_s);
        if is_foreign || !tool.carries.contains(&ToolPart::Execution) {
            *timeout_s = platform.profile().timeout_s;
        }
    }
}

/// A toolset file comes in whole, so that it can be mended here. What calls could not honour is said at once.
pub(super) fn setting_findings(toolset: &Toolset, tools: &[&Tool]) -> Vec<Finding> {
    let mut findings = toolset.setting_findings(tools);
    for tool in tools.iter().filter(|tool| !tool.http.fixed.is_empty() || !tool.http.arguments.is_empty()) {
        let of_request = toolset.check_tool(tool).into_iter();
        let of_request = of_request.filter(|it| matches!(it.field.as_deref(), Some("http.fixed" | "http.arguments")));
        findings.extend(of_request.map(|finding| finding.for_tool(&tool.name)));
    }
    findings
}

/// Gives each tool a name that the platform takes, and returns the names that the file gave.
pub(super) fn make_names_valid(imported: &mut Imported, rule: NameRule, held: &Held) -> Vec<String> {
    let given: Vec<_> = imported.tools.iter().map(|tool| tool.entry.tool.name.clone()).collect();
    let valid = names::valid_and_distinct(&given.iter().map(String::as_str).collect::<Vec<_>>(), rule);
    // A change of platform can leave a stored name invalid. The file's tool is still that tool.
    let stored = held.live().map(|tool| &tool.entry.tool.name);
    let mut invalid: HashSet<_> = stored.filter(|name| rule.problem(name).is_some()).collect();
    for (imported, valid) in imported.tools.iter_mut().zip(valid) {
        if !invalid.remove(&imported.entry.tool.name) {
            imported.entry.tool.name = valid;
        }
    }
    given
}
