//! What one server of a client's configuration does to a toolset. It has a say in how the server is reached, and none
//! in the tools, which come from the server itself.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;

use super::{ImportChange, ImportPlan, ImportReading, ImportTarget, PlannedSecret, Rival, credentials};
use crate::{
    Finding, Result,
    credentials::stands_for_value,
    formats::{Format, Imported, ImportedSecret, mcp_config::ConfiguredServer},
    merge::{self, Base, FieldChange, Held, MergeAnswers},
    message,
    model::{Auth, SecretKind, SecretOwner, SecretSlot, Toolset, Upstream},
    platforms::Transport,
    variables::Scope,
};

const SETTINGS: [&str; 5] = ["base_url", "command", "folder", "auth", "fixed"];

#[derive(Clone, Debug)]
pub struct PlannedServer {
    /// Its name in the file. A pick names it so.
    pub key: String,
    pub change: ImportChange,
    /// Its client does not start it.
    pub is_disabled: bool,
    /// The secrets that calls need, and that neither the file nor the toolset has. The toolset's own has no name.
    pub unset: Vec<Option<String>>,
    pub findings: Vec<Finding>,
}

/// How sure it is that a stored toolset is a file's server, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// It has the server's name, and its URL or command.
    Alike,
    /// It came from another file, in which the server had this name, and this URL or command.
    FromElsewhere,
    FromThisFile,
}

fn is_at_same_address(one: &Toolset, other: &Toolset) -> bool {
    (&one.base_url, &one.command) == (&other.base_url, &other.command)
}

/// The upstreams that have spoken of a server of this name, with what they said.
fn said_of<'a>(held: &'a Held, server: &str) -> impl Iterator<Item = (&'a Upstream, &'a Toolset)> {
    let configurations = held.upstreams.iter().filter(|it| it.kind == Format::McpConfig.name());
    configurations.filter_map(|it| Some((it, it.settings.as_ref()?))).filter(move |(_, said)| said.name == server)
}

impl ImportReading {
    /// `None` if the toolset has nothing to do with this server, whatever it is called.
    pub fn kinship(&self, held: &Held, location: &str) -> Option<Kinship> {
        let is_namesake = |server: &Arc<ConfiguredServer>| {
            held.toolset.name == server.toolset.name || said_of(held, &server.toolset.name).next().is_some()
        };
        let server = self.server.clone().filter(is_namesake)?;
        let file = self.clone().with_server(server, &held.toolset.credentials).imported.toolset;
        let of_upstreams =
            said_of(held, &file.name).filter_map(|(upstream, said)| match upstream.location == location {
                true => Some(Kinship::FromThisFile),
                false => is_at_same_address(said, &file).then_some(Kinship::FromElsewhere),
            });
        let is_alike = held.toolset.name == file.name && is_at_same_address(&held.toolset, &file);
        of_upstreams.max().or(is_alike.then_some(Kinship::Alike))
    }
}

pub(super) fn plan(reading: ImportReading, target: &ImportTarget) -> Result<ImportPlan> {
    let nothing = Held::default();
    let held = target.held.unwrap_or(&nothing);
    let is_stranger = reading.kinship(held, target.location).is_none();
    let ImportReading { imported, asked, server, .. } = reading.after(&held.toolset.credentials)?;
    let Imported { toolset: mut file, mut secrets, seen, skipped, findings, .. } = imported;
    let server = server.unwrap_or_default();
    let (key, has_tools) = (file.name.clone(), held.live().next().is_some());
    let platform = target.platform.or(target.held.map(|held| held.toolset.platform)).unwrap_or(file.platform);
    let is_mcp = matches!(platform.rules().transport(), Transport::Mcp);
    if !is_mcp && (has_tools || target.platform.is_some()) {
        return Err(message!("servers-other-platform", server = key, platform = platform.profile().label).into());
    }

    let upstream = said_of(held, &key).find(|(upstream, _)| upstream.location == target.location);
    let (mut toolset, base, changes) = match target.held {
        None => (Toolset { name: target.name.to_owned(), ..file.clone() }, file.clone(), Vec::new()),
        Some(Held { toolset: mine, .. }) => {
            let said = upstream.or_else(|| said_of(held, &key).next()).map(|(_, said)| said);
            let moved = merge::align_fixed(&mut file.fixed, &mine.fixed, &said.unwrap_or(mine).fixed);
            secrets.iter_mut().for_each(|found| found.kind = moved.get(&found.kind).unwrap_or(&found.kind).clone());
            let base = match said {
                Some(said) => Base::after(said, upstream.is_some(), target.theirs),
                None => Base::Overlaid(mine),
            };
            let asking = MergeAnswers { scope: target.name, choices: target.choices };
            // A client finds out by itself that a server has OAuth, so its file's silence does not deny it.
            let keeps_oauth = file.auth == Auth::None && matches!(mine.auth, Auth::Oauth2(_)) && !file.has_program();
            let has_say = |key: &str| SETTINGS.contains(&key) && !(keeps_oauth && key == "auth");
            let merged = merge::settings(&base, (mine, &file), has_say, asking);
            (merged.value, merged.base, merged.changes)
        }
    };
    toolset.platform = if is_mcp { platform } else { file.platform };
    credentials::remember(&mut toolset.credentials, &asked, seen.iter());

    let (secrets, rivals) = sort_secrets(secrets, (&file, &toolset), &held.secrets);
    let is_taken = target.only.map_or(!server.is_disabled || target.held.is_some(), |only| only.contains(&key));
    let change = match target.held {
        _ if !is_taken => ImportChange::LeftOut,
        None => ImportChange::New,
        Some(held) if held.toolset != toolset || !secrets.is_empty() => ImportChange::Changed,
        Some(_) => ImportChange::Unchanged,
    };
    let mut own_findings = server.findings.clone();
    let is_renamed = target.is_named_by_file && target.held.is_none() && target.name != key;
    own_findings.extend(is_renamed.then(|| message!("servers-name-taken", server = key, toolset = target.name).note()));
    own_findings.extend(changes.iter().filter_map(FieldChange::finding));
    own_findings.extend(address_findings(held, &toolset));
    let is_set =
        |kind: &SecretKind| held.secrets.contains(&slot(kind)) || secrets.iter().any(|it| it.found.kind == *kind);
    let needed = toolset.protected().map(|value| (value.kind, Some(value.name.to_owned())));
    let needs_client_secret = seen.iter().any(|it| it.name == "client_secret");
    let own = toolset.secret_kind(None).filter(|kind| !kind.buys_tokens() || needs_client_secret);
    let unset = own.map(|kind| (kind, None)).into_iter().chain(needed).filter(|(kind, _)| !is_set(kind));
    let unset = unset.map(|(_, name)| name).collect();

    let has_address = !held.toolset.base_url.is_empty() || !held.toolset.command.is_empty();
    let takes_over = is_taken && is_stranger && (has_tools || has_address);
    Ok(ImportPlan {
        server: Some(PlannedServer {
            key: key.clone(),
            change,
            is_disabled: server.is_disabled,
            unset,
            findings: own_findings,
        }),
        doubt: takes_over.then(|| message!("servers-confirm-other", toolset = held.toolset.name, server = key)),
        upstream: Upstream {
            id: upstream.and_then(|(upstream, _)| upstream.id),
            kind: Format::McpConfig.name().to_owned(),
            location: target.location.to_owned(),
            settings: Some(base),
            ..Upstream::default()
        },
        toolset,
        settings: changes,
        secrets,
        rivals,
        seen,
        skipped,
        findings,
        moved_environments: Vec::new(),
        replacements: IndexMap::new(),
        tools: Vec::new(),
        trials: held.trials.clone(),
        is_mirror: false,
        is_curated: false,
        absent: Vec::new(),
        pinned: Vec::new(),
        is_own_file: false,
        other_steps: Vec::new(),
    })
}

fn slot(kind: &SecretKind) -> SecretSlot {
    SecretSlot { owner: SecretOwner::Toolset, kind: kind.clone() }
}

/// Those for places that have no secret, and those that would replace one. One that the toolset has no use for is neither.
fn sort_secrets(
    found: Vec<ImportedSecret>,
    (file, toolset): (&Toolset, &Toolset),
    set: &HashSet<SecretSlot>,
) -> (Vec<PlannedSecret>, Vec<Rival>) {
    let (mut planned, mut rivals) = (Vec::new(), Vec::new());
    for found in found {
        let is_alike = file.auth.carrier() == toolset.auth.carrier();
        let of_auth =
            (is_alike && toolset.secret_kind(None).as_ref() == Some(&found.kind)).then(|| match &toolset.auth {
                Auth::Oauth2(_) => "client_secret",
                auth => auth.carrier().map_or("", |(_, name)| name),
            });
        let protected = toolset.protected().find(|value| value.kind == found.kind).map(|value| value.name);
        let Some(name) = of_auth.or(protected).map(str::to_owned) else { continue };
        let origins = file.secret_origins(&found.kind, None, None);
        match Some(slot(&found.kind)).filter(|slot| set.contains(slot)) {
            None => planned.push(PlannedSecret { found, origins }),
            place => {
                let origin = origins.into_iter().next();
                rivals.push(Rival { found, name, origin, place, tool: None, shares: false, owns_settings: true });
            }
        }
    }
    (planned, rivals)
}

fn address_findings(held: &Held, toolset: &Toolset) -> Vec<Finding> {
    let host = toolset.base_url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/");
    let program = toolset.command.first().map_or("", String::as_str);
    let unfinished = [("base_url", host.as_str()), ("command", program), ("folder", &toolset.folder)];
    let unfinished = unfinished.into_iter().filter(|(_, text)| text.split('/').any(stands_for_value));
    let mut findings = Vec::from_iter(
        unfinished.map(|(field, text)| message!("servers-fill-in", text = text).warning().in_field(field)),
    );
    let [old, new] = [&held.toolset, toolset].map(|toolset| Scope::new(toolset, None).origins(None).into_iter().next());
    let moved = new.filter(|new| !held.secrets.is_empty() && old.as_ref() != Some(new));
    findings.extend(moved.map(|origin| message!("source-moves-origin", origin = origin).warning()));
    findings
}
