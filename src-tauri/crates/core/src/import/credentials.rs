//! Whose secret each of a file's credentials becomes, and what the user has ruled of them.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{Fate, SeenValue};
use crate::{
    formats::{FoundSecret, Imported, ImportedTool, requests::authorization},
    merge::{Held, HeldTool},
    model::{
        FixedValue, Place, Ruling, Rulings, Secret, SecretKind, SecretOwner, SecretSlot, Tool, ToolEntry, Toolset,
    },
    wire::{Spelling, address},
};

/// Whether calls of the tool need a secret of this kind.
pub(super) fn uses(toolset: &Toolset, tool: &Tool, kind: &SecretKind) -> bool {
    toolset.secret_kind(Some(tool)).as_ref() == Some(kind)
        || tool.http.protected().any(|protected| protected.kind == *kind)
}

/// A credential from the file for a place that has no secret yet.
#[derive(Clone, Debug)]
pub struct PlannedSecret {
    pub found: FoundSecret,
    /// Where the file itself would have sent it.
    pub origins: Vec<String>,
}

/// Those of `found` that `owner` has not `set`, for the origins of `tools`. If it has any, `kept` is turned on.
pub(super) fn plan(
    file: &Toolset,
    (owner, set): (Option<SecretOwner>, &HashSet<SecretSlot>),
    found: Vec<FoundSecret>,
    tools: &[&ImportedTool],
    kept: &mut bool,
) -> Vec<PlannedSecret> {
    let mut planned = Vec::new();
    for found in found {
        if owner.clone().is_some_and(|owner| set.contains(&SecretSlot { owner, kind: found.kind.clone() })) {
            *kept = true;
            continue;
        }
        let origins: IndexSet<_> = (tools.iter())
            .filter(|tool| tool.secrets.iter().all(|own| own.kind != found.kind))
            .filter(|tool| uses(file, &tool.entry.tool, &found.kind))
            .filter_map(|tool| address::origin_of(&file.rules().endpoint(file, &tool.entry.tool)))
            .collect();
        planned.push(PlannedSecret { found, origins: origins.into_iter().collect() });
    }
    planned
}

/// Copies the file's shared credentials to the tools that would use them and must have their own.
pub(super) fn share_out(imported: &mut Imported, needs_own: impl Fn(usize, &Tool) -> bool) {
    for (index, tool) in imported.tools.iter_mut().enumerate() {
        for secret in imported.secrets.iter().filter(|secret| uses(&imported.toolset, &tool.entry.tool, &secret.kind)) {
            if needs_own(index, &tool.entry.tool) && tool.secrets.iter().all(|own| own.kind != secret.kind) {
                tool.secrets.push(secret.clone());
            }
        }
    }
}

/// Where the stored tool keeps its whole `Cookie` header as a secret, the file's cookies are that header again.
/// Beside it, each would be sent twice.
pub(super) fn keep_cookies_whole(imported: &mut ImportedTool, stored: &Tool) {
    let is_header = |it: &&FixedValue| it.place == Place::Header && it.name.eq_ignore_ascii_case("cookie");
    let Some(header) = stored.http.fixed.iter().filter(is_header).find(|it| it.value.is_none()) else { return };
    let ImportedTool { entry, secrets, .. } = imported;
    let fixed = &mut entry.tool.http.fixed;
    let value_of = |cookie: &FixedValue| {
        let secret = secrets.iter().find(|found| found.kind == cookie.secret_kind());
        Some(format!("{}={}", cookie.name, cookie.value.as_deref().or(secret.map(|found| found.value.expose()))?))
    };
    let cookies: Option<Vec<_>> = fixed.iter().filter(|it| it.place == Place::Cookie).map(value_of).collect();
    let Some(cookies) = cookies.filter(|cookies| !cookies.is_empty()) else { return };
    for cookie in fixed.extract_if(.., |it| it.place == Place::Cookie) {
        secrets.retain(|found| found.kind != cookie.secret_kind());
    }
    fixed.push(header.clone());
    secrets.push(FoundSecret { kind: header.secret_kind(), value: cookies.join("; ").into() });
}

/// Whether no call uses this secret, because the tools that did now have its value written out.
pub fn is_written_out(held: &Held, slot: &SecretSlot, read: impl FnOnce() -> Option<Secret>) -> bool {
    let is_owned = |tool: &&HeldTool| [SecretOwner::Toolset, SecretOwner::Tool { id: tool.id }].contains(&slot.owner);
    let mut entries = held.live().filter(is_owned).map(|tool| &tool.entry);
    let is_used = entries.clone().any(|entry| uses(&held.toolset, &entry.tool, &slot.kind));
    let Some(secret) = (slot.kind.is_sent() && !is_used).then(read).flatten() else { return false };
    entries.any(|ToolEntry { tool, cases, .. }| {
        let mut fixed = tool.http.fixed.iter().filter_map(|fixed| fixed.value.as_deref());
        let in_json = Spelling::Json.write(&secret);
        fixed.any(|value| value.contains(secret.expose()) || authorization::read(value).1 == secret.expose())
            || tool.url.contains(secret.expose())
            || cases
                .iter()
                .map(|case| &case.arguments)
                .chain([&tool.input_schema])
                .any(|json| json.0.contains(&in_json))
    })
}

/// Keeps the rulings that changed something, so that they hold next time. One that was `asked` and changed nothing
/// takes an earlier one back.
pub(super) fn remember<'a>(kept: &mut Rulings, asked: &Rulings, seen: impl Iterator<Item = &'a SeenValue>) {
    let ruled = seen.filter_map(|seen| Some((seen, seen.ruling?)));
    let (changed, idle): (Vec<_>, Vec<_>) = ruled
        .partition(|(seen, ruling)| seen.reason.is_some() != (*ruling == Ruling::Secret) || seen.fate == Fate::Dropped);
    for (seen, _) in idle.into_iter().filter(|(seen, _)| asked.keys().any(|ruled| seen.is_named(ruled))) {
        kept.shift_remove(&seen.key);
    }
    kept.extend(changed.into_iter().map(|(seen, ruling)| (seen.key.clone(), ruling)));
}
