//! What a file's toolset-wide settings do to a toolset, whose other tools must go on calling what they called.

use std::collections::HashSet;

use super::ImportTarget;
use crate::{
    Finding, Result,
    formats::{Imported, ToolPart},
    json::JsonText,
    merge::{self, Base, FieldChange, FieldChangeKind, MergeAnswers},
    message,
    model::{Auth, Case, Envelope, Environment, SecretKind, Tool, Toolset, free_id},
    platforms::Setting,
    variables::Scope,
};

pub(super) struct Settings {
    pub toolset: Toolset,
    /// What the file has last said of them, if it has a say.
    pub base: Option<Toolset>,
    pub changes: Vec<FieldChange>,
}

/// How much a file has to say.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub is_own_file: bool,
    pub is_mirror: bool,
    /// What it no longer speaks of goes.
    pub may_drop: bool,
    /// Its toolset-wide fixed values are this toolset's, and not written into its tools.
    pub owns_fixed: bool,
}

pub(super) fn of_new(target: &ImportTarget, file: &Toolset) -> Settings {
    let toolset = Toolset { name: target.name.to_owned(), ..file.clone() };
    Settings { toolset, base: Some(file.clone()), changes: Vec::new() }
}

/// Only a toolset's own file speaks of its platform and language.
pub(super) fn merged(
    target: &ImportTarget,
    (mine, file): (&Toolset, &Toolset),
    said: Option<&Toolset>,
    Standing { is_own_file, is_mirror, may_drop, owns_fixed }: Standing,
) -> Settings {
    let mut theirs = file.clone();
    let base = match said {
        _ if is_mirror => Base::Mirror,
        Some(said) => Base::after(said, may_drop, target.theirs),
        None => Base::Overlaid(mine),
    };
    if is_mirror {
        theirs.name.clone_from(&mine.name);
        theirs.fill_ids();
        theirs.name.clone_from(&file.name);
    } else {
        align_environments(&mut theirs.environments, mine, said);
    }
    let is_stated = |key: &str| match key {
        "name" => false,
        "platform" => is_own_file && target.platform.is_none(),
        "language" => is_own_file,
        "fixed" => owns_fixed,
        "credentials" => is_mirror,
        // A saved copy of a description may name no host, where the URL that served it did.
        "base_url" => is_own_file || !file.base_url.is_empty(),
        _ => true,
    };
    let merged = merge::settings(
        &base,
        (mine, &theirs),
        is_stated,
        MergeAnswers { scope: target.name, choices: target.choices },
    );
    let (mut toolset, mut names) = (merged.value, HashSet::new());
    for environment in &mut toolset.environments {
        environment.name = free_id(&environment.name, |name| names.contains(name));
        names.insert(environment.name.clone());
    }
    // Tooldesk made up the ids that the file does not have, so they are no edit of the user's.
    let mut changes = merged.changes;
    changes.retain(|change| change.field != "ids" || change.kind != FieldChangeKind::Kept || change.theirs.is_some());
    Settings { toolset, base: Some(merged.base), changes }
}

/// Takes out the OAuth scopes that only tools which stay out would need. The client may have no right to them.
pub(super) fn narrow_scopes(imported: &mut Imported, is_here: impl Fn(usize, &Tool) -> bool) {
    let Imported { toolset, tools, .. } = imported;
    let (mut needed, mut spare) = (HashSet::new(), HashSet::new());
    for (index, tool) in tools.iter_mut().enumerate() {
        let scopes = if is_here(index, &tool.entry.tool) { &mut needed } else { &mut spare };
        scopes.extend(std::mem::take(&mut tool.scopes));
    }
    for auth in tools.iter_mut().filter_map(|it| it.entry.tool.http.auth.as_mut()).chain([&mut toolset.auth]) {
        let Auth::Oauth2(oauth) = auth else { continue };
        oauth.scopes.retain(|scope| needed.contains(scope) || !spare.contains(scope));
    }
}

/// One that only has variables is known by those.
fn is_at(one: &Environment, other: &Environment) -> bool {
    one.address() == other.address() && (one.address().is_some() || one.variables == other.variables)
}

/// An environment whose id is unknown here is the one that has its name, or that the file last had at its origin.
fn align_environments(theirs: &mut [Environment], mine: &Toolset, said: Option<&Toolset>) {
    let known = || said.into_iter().chain([mine]).flat_map(|toolset| &toolset.environments);
    let mut ids: HashSet<_> = theirs.iter().map(|environment| environment.id.clone()).collect();
    for environment in theirs.iter_mut().filter(|environment| known().all(|known| known.id != environment.id)) {
        let moved = said.into_iter().flat_map(|said| &said.environments).filter(|it| is_at(it, environment));
        let mut candidates = known().filter(|known| known.name == environment.name).chain(moved);
        if let Some(same) = candidates.find(|known| ids.insert(known.id.clone())) {
            environment.id = same.id.clone();
        }
    }
}

/// In a mirror, one that was renamed by hand has the file's id, and is known by its name or its origin.
pub(super) fn moved_environments(old: &Toolset, new: &Toolset) -> Vec<(String, String)> {
    let only_in = |one: &Toolset, other: &Toolset| -> Vec<Environment> {
        one.environments.iter().filter(|it| other.environments.iter().all(|other| other.id != it.id)).cloned().collect()
    };
    let mut added = only_in(new, old);
    let moved = only_in(old, new).into_iter().filter_map(|gone| {
        let index = (added.iter().position(|it| it.name == gone.name))
            .or_else(|| added.iter().position(|it| is_at(it, &gone)))?;
        Some((gone.id, added.remove(index).id))
    });
    moved.collect()
}

/// Fixed values that become the toolset's get the ids that they have here. Any others go to the file's tools.
pub(super) fn settle_fixed(imported: &mut Imported, mine: &Toolset, said: Option<&Toolset>, owns_fixed: bool) {
    let Imported { toolset: file, tools, secrets, .. } = imported;
    if owns_fixed {
        let moved = merge::align_fixed(&mut file.fixed, &mine.fixed, &said.unwrap_or(mine).fixed);
        return secrets.iter_mut().for_each(|found| found.kind = moved.get(&found.kind).unwrap_or(&found.kind).clone());
    }
    for imported in tools.iter_mut().filter(|_| !file.fixed.is_empty()) {
        let tool = &mut imported.entry.tool;
        let is_sent = |kind: &SecretKind| file.inherited(tool).any(|fixed| fixed.secret_kind() == *kind);
        imported.secrets.extend(secrets.iter().filter(|found| is_sent(&found.kind)).cloned());
        tool.http = file.binding(tool).into_owned();
    }
    secrets.retain(|found| file.protected().all(|value| value.kind != found.kind));
    file.fixed.clear();
}

/// The settings of a toolset that takes in the file's tools beside others. A toolset has room for one recipe.
pub(super) fn hosting(host: &Toolset, said: Option<&Toolset>, imported: &mut Imported) -> Result<Settings> {
    let (mut toolset, file) = (host.clone(), &imported.toolset);
    let signs = imported.tools.iter().any(|it| file.secret_kind(Some(&it.entry.tool)) == Some(SecretKind::Signing));
    let is_news = file.signing.is_some() && said.is_none_or(|said| said.signing != file.signing);
    if signs && is_news && file.platform == host.platform {
        match host.rules().recipe(host) {
            None => toolset.signing.clone_from(&file.signing),
            Some(recipe) if Some(&recipe) == file.signing.as_ref() => {}
            Some(_) => return Err(message!("formats-other-recipe", toolset = host.name).into()),
        }
    }
    // A variable that differs between environments which both have cannot be written into the tools.
    for theirs in &file.environments {
        let is_new = |(name, _): &(&String, &JsonText)| Scope::anywhere(host).get(name).is_none();
        let Some(own) = toolset.environments.iter_mut().find(|own| own.is_like(theirs)) else { continue };
        for (name, value) in theirs.variables.iter().filter(is_new) {
            own.variables.insert(name.clone(), value.clone());
            toolset.variables.extend(file.variables.get(name).map(|value| (name.clone(), value.clone())));
        }
    }
    let known = || said.into_iter().chain([host]).flat_map(|toolset| &toolset.environments);
    let dropped = file.environments.iter().filter(|it| known().all(|known| !known.is_like(it)));
    let names: Vec<_> = dropped.map(|environment| environment.name.as_str()).collect();
    let finding = message!("formats-environments-dropped", names = names.join(", ")).warning();
    imported.findings.extend((!names.is_empty()).then_some(finding));
    Ok(Settings { toolset, base: said.cloned(), changes: Vec::new() })
}

/// Says that the file's tools will not be called in the envelope that the file describes.
pub(super) fn lost_envelope(file: &Toolset, host: &Toolset) -> Option<Finding> {
    let sent = |toolset: &Toolset| {
        let envelope = toolset.envelope_of(None)?.into_owned();
        let body = envelope.body.parse().map_or_else(|_| envelope.body.clone(), |body| JsonText::compact(&body));
        Some(Envelope { body, ..envelope })
    };
    let is_lost = file.platform.profile().settings.contains(&Setting::Envelope) && sent(file) != sent(host);
    is_lost.then(|| message!("formats-envelope-dropped", toolset = host.name).warning())
}

/// The tool with the base URL and authentication that it has in `old` written in, if `new` has another base URL.
pub(super) fn pinned(tool: &Tool, old: &Toolset, new: &Toolset) -> Option<Tool> {
    let lost = variables_lost(old, &[new]);
    let mut pinned = Tool { url: old.own_url(tool), ..tool.clone() };
    pinned = Scope::new(&lost, None).tool(&pinned).value.into_owned();
    if old.auth != new.auth {
        pinned.http.auth.get_or_insert_with(|| old.auth.clone());
    }
    (new.own_url(tool) != pinned.url || pinned.http.fixed != tool.http.fixed).then_some(pinned)
}

/// A toolset of only those variables of `file` to which none of the `others` gives the same value.
fn variables_lost(file: &Toolset, others: &[&Toolset]) -> Toolset {
    let value = |toolset, name| Scope::anywhere(toolset).get(name).map(|it| JsonText::compact(&it.value));
    let all = Scope::anywhere(file).names().into_iter().filter_map(|name| Some((name, value(file, name)?)));
    let lost = all.filter(|(name, own)| others.iter().all(|other| value(other, name).as_ref() != Some(own)));
    let variables = lost.map(|(name, value)| (name.to_owned(), value)).collect();
    Toolset { variables, platform: file.platform, ..Toolset::default() }
}

/// Writes the file's base URL, authentication and variables into its tools, where they are not those that `host` stands for.
pub(super) fn move_to_tools(imported: &mut Imported, host: &Toolset, stored: &Toolset) {
    let file = &imported.toolset;
    let has_base_url = stored.platform.profile().settings.contains(&Setting::BaseUrl);
    let is_elsewhere = !file.base_url.is_empty() && file.base_url != host.base_url;
    let moves_url = is_elsewhere || !file.base_url.is_empty() && !has_base_url;
    // A file that names no authentication for the same server leaves that to the toolset.
    let moves_auth = is_elsewhere && has_base_url || file.auth != host.auth && (file.auth != Auth::None || moves_url);
    let lost = variables_lost(file, &[host, stored]);
    for imported in &mut imported.tools {
        let tool = &mut imported.entry.tool;
        if moves_url && imported.carries.contains(&ToolPart::Url) {
            tool.url = file.own_url(tool);
        }
        if moves_auth && imported.carries.contains(&ToolPart::Http) {
            tool.http.auth.get_or_insert_with(|| file.auth.clone());
        }
        if !lost.variables.is_empty() {
            let scope = Scope::new(&lost, None);
            *tool = scope.tool(tool).value.into_owned();
            for Case { arguments, expect, .. } in &mut imported.entry.cases {
                expect.contains.iter_mut().for_each(|text| *text = scope.text(text).value);
                let texts = [arguments].into_iter().chain(expect.json.values_mut()).chain(&mut expect.schema);
                texts.for_each(|json| *json = scope.json(json).value);
            }
        }
    }
}
