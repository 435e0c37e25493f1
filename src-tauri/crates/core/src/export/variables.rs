//! Another format has no place for Tooldesk's variables, so it gets their values.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::{
    Finding, Result,
    formats::ToolPart,
    message,
    model::{Bundle, ToolEntry, Toolset},
    variables::{Given, Scope},
    wire::address,
};

/// A name that nothing here defines may be the vendor's own, and stays. Each environment is left with its whole base URL.
pub(super) fn expand(bundle: &mut Bundle, given: &Given, parts: &[ToolPart]) -> Result<Vec<Finding>> {
    let Bundle { toolset: written, tools, .. } = bundle;
    let (scope, own) = (Scope::anywhere(written).with(given), Scope::new(written, None).with(given));
    let has_requests = parts.contains(&ToolPart::Url) || parts.contains(&ToolPart::Http);
    let captured: IndexSet<_> =
        tools.iter().flat_map(|it| &it.cases).flat_map(|it| it.capture.keys()).cloned().collect();
    let origins = Vec::from_iter(
        written.environments.iter().map(|it| origin_of(Scope::new(written, Some(it)).with(given), scope, tools)),
    );
    let settings = scope.all_settings();
    let mut notes = settings.notes;
    for entry in tools {
        let tool = scope.tool(&entry.tool);
        notes.append(tool.notes);
        if let Cow::Owned(tool) = tool.value {
            entry.tool = tool;
        }
    }
    let mut findings = Vec::new();
    if has_requests {
        notes.check()?;
        let (undefined, listed) =
            (notes.undefined(), |names: Vec<&str>| Some(names.join(", ")).filter(|it| !it.is_empty()));
        let (set, lent): (Vec<_>, _) =
            notes.names().into_iter().filter(|it| !undefined.contains(it)).partition(|it| own.get(it).is_some());
        let raw = undefined.into_iter().filter(|name| captured.contains(*name)).collect();
        findings.extend(listed(set).map(|names| message!("variable-exported", names = names).note()));
        findings.extend(listed(lent).map(|names| message!("variable-exported-lent", names = names).warning()));
        findings.extend(listed(raw).map(|names| message!("variable-exported-captured", names = names).warning()));
    }
    let mut toolset: Toolset = settings.value.into_owned();
    for ((environment, own), origin) in toolset.environments.iter_mut().zip(&written.environments).zip(origins) {
        let scope = Scope::new(written, Some(own)).with(given);
        environment.origin = origin.unwrap_or_default();
        environment.base_url.clone_from(&scope.all_settings().value.base_url);
    }
    *written = toolset;
    Ok(findings)
}

/// The environment's own, or else the one that its variables move every tool to, with the path that it has in `exported`.
fn origin_of(scope: Scope, exported: Scope, tools: &[ToolEntry]) -> Option<String> {
    scope.origin().ok()?.or_else(|| {
        let origin = address::origin_of(&scope.url(&tools.first()?.tool))?;
        let is_moved = |it: &ToolEntry| scope.url(&it.tool) == address::with_origin(&exported.url(&it.tool), &origin);
        tools.iter().all(is_moved).then_some(origin)
    })
}
