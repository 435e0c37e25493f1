//! Whose secret each of a file's credentials becomes, and what the user has ruled of them.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    sync::LazyLock,
};

use indexmap::{IndexMap, IndexSet};

use super::{ImportPlan, PlannedTool, SeenValue, ValueFate, sweep::start_of};
use crate::{
    Finding,
    formats::{Imported, ImportedSecret, ImportedTool, requests::authorization},
    merge::{FieldChange, FieldChangeKind, Held, HeldTool, MergeChoices, MergeSide},
    message,
    model::{
        CredentialRuling, FixedValue, HttpPlace, Rulings, Secret, SecretKind, SecretOwner, SecretSlot, Tool, ToolEntry,
        ToolId, Toolset,
    },
    variables,
    wire::{HIDDEN, SecretSpelling},
};

/// Whether calls of the tool need a secret of this kind.
pub(super) fn uses(toolset: &Toolset, tool: &Tool, kind: &SecretKind) -> bool {
    toolset.secret_kind(Some(tool)).as_ref() == Some(kind)
        || tool.http.protected().chain(toolset.protected()).any(|protected| protected.kind == *kind)
}

/// A credential from the file for a place that has no secret yet.
#[derive(Clone, Debug)]
pub struct PlannedSecret {
    pub found: ImportedSecret,
    /// Where the file itself would have sent it.
    pub origins: Vec<String>,
}

/// Those of `found` that `owner` has not `set`, for the origins of `tools`.
pub(super) fn plan(
    file: &Toolset,
    (owner, set): (Option<SecretOwner>, &HashSet<SecretSlot>),
    found: Vec<ImportedSecret>,
    tools: &[&ImportedTool],
) -> Vec<PlannedSecret> {
    let mut planned = Vec::new();
    for found in found {
        if owner.clone().is_some_and(|owner| set.contains(&SecretSlot { owner, kind: found.kind.clone() })) {
            continue;
        }
        let origins: IndexSet<_> = (tools.iter())
            .filter(|tool| tool.secrets.iter().all(|own| own.kind != found.kind))
            .filter(|tool| uses(file, &tool.entry.tool, &found.kind))
            .flat_map(|tool| file.secret_origins(&found.kind, Some(&tool.entry.tool), None))
            .collect();
        planned.push(PlannedSecret { found, origins: origins.into_iter().collect() });
    }
    planned
}

/// A credential that the file gives a tool, and that an import does not store unless the user says so.
#[derive(Clone, Debug)]
pub struct Rival {
    pub(super) found: ImportedSecret,
    /// Its header, cookie or parameter.
    pub(super) name: String,
    /// Where the file would have sent it.
    pub(super) origin: Option<String>,
    /// Its place, if it is no tool's.
    pub(super) place: Option<SecretSlot>,
    /// The stored tool, if there is one.
    pub(super) tool: Option<ToolId>,
    /// Without a secret of its own, the tool uses the toolset's.
    pub(super) shares: bool,
    /// The file's settings are the toolset's, so a shared credential is the toolset's too.
    pub(super) owns_settings: bool,
}

/// A toolset's secrets, which only the vault can read.
pub struct StoredSecrets<'a> {
    /// Each one that is set, with where it may be sent.
    pub origins: HashMap<SecretSlot, Vec<String>>,
    /// `None` for one that cannot be read.
    pub read: &'a dyn Fn(&SecretSlot) -> Option<Secret>,
}

/// The questions about secrets have this as their field.
pub const SECRET_FIELD: &str = "secret";

impl Rival {
    /// The place whose secret this tool's calls send.
    fn slot(&self, stored: &StoredSecrets) -> Option<SecretSlot> {
        let slot = |owner| SecretSlot { owner, kind: self.found.kind.clone() };
        let (own, shared) = (self.tool.map(|id| slot(SecretOwner::Tool { id })), slot(SecretOwner::Toolset));
        match stored.origins.get(&shared) {
            _ if self.place.is_some() => self.place.clone(),
            _ if own.as_ref().is_some_and(|own| stored.origins.contains_key(own)) => own,
            Some(origins) if self.shares && (self.owns_settings || origins.is_empty() || self.is_for(origins)) => {
                Some(shared)
            }
            _ => own.filter(|_| !self.owns_settings),
        }
    }

    fn is_for(&self, origins: &[String]) -> bool {
        self.origin.as_ref().is_some_and(|origin| origins.contains(origin))
    }
}

impl ImportPlan {
    /// Makes a question of each credential that differs from the stored secret, which stays unless the answer is to take
    /// the file's. `answer` is the one to all of them.
    pub fn offer_secrets(&mut self, stored: &StoredSecrets, choices: &MergeChoices, answer: Option<MergeSide>) {
        // A key stands for two values, and must not let anyone test a guess at either.
        static SALT: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let mut values = HashMap::new();
        let mut value_of = |slot: &SecretSlot| {
            values.entry(slot.clone()).or_insert_with(|| (stored.read)(slot).map(|it| it.expose().to_owned())).clone()
        };
        let mut by_values = IndexMap::<_, Vec<_>>::new();
        for rival in std::mem::take(&mut self.rivals) {
            let Some(slot) = rival.slot(stored) else { continue };
            let (old, new) = (value_of(&slot), rival.found.value.expose().to_owned());
            if old.as_ref() != Some(&new) {
                by_values.entry((old, new)).or_default().push((slot, rival));
            }
        }
        for ((old, new), rivals) in by_values {
            let (first_slot, first) = &rivals[0];
            let key = format!("{:x}", SALT.hash_one((&old, &new)));
            let answer = choices.get(&key).copied().or(answer);
            self.settings.push(FieldChange {
                key,
                field: SECRET_FIELD.to_owned(),
                item: first.name.clone(),
                kind: FieldChangeKind::Conflict,
                mine: stored.origins.contains_key(first_slot).then(|| HIDDEN.to_owned()),
                theirs: Some(start_of(&new)),
                side: answer.unwrap_or(MergeSide::Mine),
                open: answer.is_none(),
            });
            self.findings
                .extend(answer.is_none().then(|| message!("import-secret-differs", name = first.name).warning()));
            if answer != Some(MergeSide::Theirs) {
                continue;
            }
            // Commands that were pasted one by one each have a copy of the token that has run out.
            let is_copy = |(slot, origins): &(&SecretSlot, &Vec<String>)| {
                let is_alike = slot.kind == first_slot.kind && !matches!(slot.owner, SecretOwner::Environment { .. });
                is_alike && old.is_some() && first.is_for(origins) && value_of(slot) == old
            };
            let copies: Vec<_> = stored.origins.iter().filter(is_copy).map(|(slot, _)| (slot, first)).collect();
            for (slot, rival) in rivals.iter().map(|(slot, rival)| (slot, rival)).chain(copies) {
                // The old secret's other origins are kept only where the new one is for the same server.
                let origins = stored.origins.get(slot).filter(|it| rival.is_for(it)).cloned().unwrap_or_default();
                let planned = PlannedSecret { found: rival.found.clone(), origins };
                let planned = self.replacements.entry(slot.clone()).or_insert(planned);
                if !rival.is_for(&planned.origins) {
                    planned.origins.extend(rival.origin.clone());
                }
            }
        }
    }
}

/// Names each origin that stored tools, their requests for a token, or an environment start going to.
pub(super) fn new_origins(held: &Held, toolset: &Toolset, tools: &[PlannedTool]) -> Vec<Finding> {
    if held.secrets.iter().all(|slot| matches!(slot.owner, SecretOwner::Source { .. })) {
        return Vec::new();
    }
    let live = || held.live().map(|it| &it.entry.tool);
    let known = variables::origins(&held.toolset, live());
    let stored = Vec::from_iter(tools.iter().filter(|it| it.step.tool.is_some()).map(|it| &it.entry.tool));
    let now = variables::origins(toolset, if stored.is_empty() { live().collect() } else { stored }.into_iter());
    let was_here = |id: &String| held.toolset.environments.iter().any(|old| old.id == *id);
    let moved = now.into_iter().filter(|it| !known.contains(it) && it.0.as_ref().is_none_or(was_here));
    let new: IndexSet<_> = moved.map(|(_, origin)| origin).collect();
    new.into_iter().map(|origin| message!("source-moves-origin", origin = origin).warning()).collect()
}

/// Copies the file's shared credentials to the tools that would use them and must have their own.
pub(super) fn share_out(imported: &mut Imported, needs_own: impl Fn(usize, &Tool, &SecretKind) -> bool) {
    for (index, tool) in imported.tools.iter_mut().enumerate() {
        let is_shared = |kind: &SecretKind| imported.toolset.protected().any(|value| value.kind == *kind);
        let used = imported.secrets.iter().filter(|secret| uses(&imported.toolset, &tool.entry.tool, &secret.kind));
        for secret in used.filter(|secret| !is_shared(&secret.kind)) {
            if needs_own(index, &tool.entry.tool, &secret.kind)
                && tool.secrets.iter().all(|own| own.kind != secret.kind)
            {
                tool.secrets.push(secret.clone());
            }
        }
    }
}

/// Where the stored tool keeps its whole `Cookie` header as a secret, the file's cookies are that header again.
/// Beside it, each would be sent twice.
pub(super) fn keep_cookies_whole(imported: &mut ImportedTool, stored: &Tool) {
    let is_header = |it: &&FixedValue| it.place == HttpPlace::Header && it.name.eq_ignore_ascii_case("cookie");
    let Some(header) = stored.http.fixed.iter().filter(is_header).find(|it| it.value.is_none()) else { return };
    let ImportedTool { entry, secrets, .. } = imported;
    let fixed = &mut entry.tool.http.fixed;
    let value_of = |cookie: &FixedValue| {
        let secret = secrets.iter().find(|found| found.kind == cookie.secret_kind());
        Some(format!("{}={}", cookie.name, cookie.value.as_deref().or(secret.map(|found| found.value.expose()))?))
    };
    let cookies: Option<Vec<_>> = fixed.iter().filter(|it| it.place == HttpPlace::Cookie).map(value_of).collect();
    let Some(cookies) = cookies.filter(|cookies| !cookies.is_empty()) else { return };
    for cookie in fixed.extract_if(.., |it| it.place == HttpPlace::Cookie) {
        secrets.retain(|found| found.kind != cookie.secret_kind());
    }
    fixed.push(header.clone());
    secrets.push(ImportedSecret { kind: header.secret_kind(), value: cookies.join("; ").into() });
}

/// Whether no call uses this secret, because the tools that did now have its value written out.
pub fn is_written_out(held: &Held, slot: &SecretSlot, read: impl FnOnce() -> Option<Secret>) -> bool {
    let is_owned = |tool: &&HeldTool| [SecretOwner::Toolset, SecretOwner::Tool { id: tool.id }].contains(&slot.owner);
    let mut entries = held.live().filter(is_owned).map(|tool| &tool.entry);
    let Toolset { base_url, command, fixed, .. } = &held.toolset;
    let is_shared = slot.owner == SecretOwner::Toolset;
    let is_used = entries.clone().any(|entry| uses(&held.toolset, &entry.tool, &slot.kind))
        || is_shared && held.live().next().is_none() && uses(&held.toolset, &Tool::default(), &slot.kind);
    let Some(secret) = (slot.kind.is_sent() && !is_used).then(read).flatten() else { return false };
    let mut settings = fixed.iter().filter_map(|it| it.value.as_ref()).chain(command).chain([base_url]);
    if is_shared && settings.any(|text| text.contains(secret.expose())) {
        return true;
    }
    entries.any(|ToolEntry { tool, cases, .. }| {
        let mut fixed = tool.http.fixed.iter().filter_map(|fixed| fixed.value.as_deref());
        let in_json = SecretSpelling::Json.write(&secret);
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
    let (changed, idle): (Vec<_>, Vec<_>) = ruled.partition(|(seen, ruling)| {
        seen.reason.is_some() != (*ruling == CredentialRuling::Secret) || seen.fate == ValueFate::Dropped
    });
    for (seen, _) in idle.into_iter().filter(|(seen, _)| asked.keys().any(|ruled| seen.is_named(ruled))) {
        kept.shift_remove(&seen.key);
    }
    kept.extend(changed.into_iter().map(|(seen, ruling)| (seen.key.clone(), ruling)));
}
