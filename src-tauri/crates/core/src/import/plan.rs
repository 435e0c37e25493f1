//! What an import would do to a toolset. The preview shows the plan, and the import carries it out.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{
    Earlier, ImportChange, ImportReading, PlannedSecret, PlannedServer, PlannedTool, Rival, SeenValue,
    adapting::{make_names_valid, setting_findings, suit_platform},
    credentials, is_url,
    matching::{Matcher, Matching},
    server, settings, short_names,
    steps::{absent_tools, other_steps, settle},
    tokens_by_hand,
    tools::{ToolPlanner, is_taken_unasked},
    trials::{FileTrials, PlannedTrials, ToolsAfter},
};
use crate::{
    Finding, Message, Result,
    formats::{Identity, Imported, SkippedEntry, ToolPart},
    merge::{FieldChange, Held, MergeChoices, MergeSide, ToolStep},
    message,
    model::{SecretKind, SecretOwner, SecretSlot, Tool, ToolId, Toolset, Trial, Upstream},
    platforms::{PlatformId, ToolField},
    wire::Masker,
};

/// Where an import goes, and what the user has asked of it.
#[derive(Clone, Copy, Debug)]
pub struct ImportTarget<'a> {
    /// The toolset's name.
    pub name: &'a str,
    /// The file gave that name, and not the user.
    pub is_named_by_file: bool,
    /// The file's path or URL, if it has one.
    pub location: &'a str,
    pub held: Option<&'a Held>,
    /// Replaces the stored toolset's platform, or the one that the file suggests.
    pub platform: Option<PlatformId>,
    /// The stored tools that the file does not have go to Deleted.
    pub prune: bool,
    /// The file wins over the user's edits.
    pub theirs: bool,
    /// The toolset is reading its own source again, which then speaks only of the tools that came from it.
    pub is_refresh: bool,
    /// If the upstream is curated, its new tools are neither taken nor left out, unless `only` has them.
    pub leaves_new_open: bool,
    /// The tools to take, by their keys. Without it, all that were never left out.
    pub only: Option<&'a HashSet<String>>,
    pub choices: &'a MergeChoices,
    /// The tools are only passing through, to an export that makes the names valid, or are a linked file's.
    pub keeps_names: bool,
    /// The file is the toolset's linked one, and may bring these back.
    pub linked: Option<&'a Earlier>,
}

#[derive(Clone, Debug)]
pub struct ImportPlan {
    pub toolset: Toolset,
    /// The differences in a stored toolset's settings and trials.
    pub settings: Vec<FieldChange>,
    /// The ids of environments that became others, which take over their secrets.
    pub moved_environments: Vec<(String, String)>,
    /// Why the file may not be meant for this toolset. The user must agree first.
    pub doubt: Option<Message>,
    /// Without its links, which the steps have.
    pub upstream: Upstream,
    pub secrets: Vec<PlannedSecret>,
    /// What [`ImportPlan::offer_secrets`] asks about, and what the user has then agreed to, with the new secrets of environments.
    pub rivals: Vec<Rival>,
    pub replacements: IndexMap<SecretSlot, PlannedSecret>,
    /// The values in the file's settings.
    pub seen: Vec<SeenValue>,
    /// Set where the file is a client's configuration, which has no tools.
    pub server: Option<PlannedServer>,
    pub tools: Vec<PlannedTool>,
    /// All that the toolset will have. One of a new tool knows it only by name.
    pub trials: Vec<Trial>,
    /// The tools take the file's order.
    pub is_mirror: bool,
    /// The user has left some of this upstream's tools out, so its new ones are not taken unasked.
    pub is_curated: bool,
    pub skipped: Vec<SkippedEntry>,
    /// Stored tools that the file does not have, with their names.
    pub absent: Vec<(ToolId, String)>,
    /// Pruned tools of another API, as they go to Deleted: with the base URL that is being replaced written in.
    pub pinned: Vec<(ToolId, Tool)>,
    /// Pruning is the user's own deletion, so other upstreams do not bring those tools back.
    pub is_own_file: bool,
    /// For the absent tools, and for the links of what the file no longer has.
    pub other_steps: Vec<ToolStep>,
    pub findings: Vec<Finding>,
}

impl<'a> ImportTarget<'a> {
    /// A toolset that does not exist yet.
    pub fn new(name: &'a str, choices: &'a MergeChoices) -> Self {
        Self {
            name,
            is_named_by_file: false,
            location: "",
            held: None,
            platform: None,
            prune: false,
            theirs: false,
            is_refresh: false,
            leaves_new_open: false,
            only: None,
            choices,
            keeps_names: false,
            linked: None,
        }
    }
}

pub fn plan(reading: ImportReading, target: &ImportTarget) -> Result<ImportPlan> {
    if reading.server.is_some() {
        return server::plan(reading, target);
    }
    let is_toolset_file = reading.is_toolset_file();
    let nothing = Held::default();
    let held = target.held.unwrap_or(&nothing);
    let is_mirror = is_toolset_file && target.prune && !reading.partial && !target.is_refresh;
    let reading = if is_mirror { reading } else { reading.after(&held.toolset.credentials)? };
    let ImportReading { format, partial, mut imported, asked, .. } = reading;
    let is_own_file = is_mirror || is_toolset_file && is_own(&imported.toolset, held, format.name());
    let host_platform = target.held.filter(|_| !is_own_file).map(|held| held.toolset.platform);
    let platform = target.platform.or(host_platform).unwrap_or(imported.toolset.platform);
    let rule = platform.rules().name_rule();
    if !is_toolset_file {
        suit_platform(&mut imported, platform);
    }
    let trials = FileTrials::new(std::mem::take(&mut imported.trials), imported.tools.iter().map(|it| &it.entry));
    let given_names = if target.keeps_names { Vec::new() } else { make_names_valid(&mut imported, rule, held) };

    let (location, prune, is_linked) = (target.location, target.prune && !partial, target.linked.is_some());
    let matching = match target.held {
        Some(held) => Matcher { held, format, imported: &imported, location, is_own_file, prune, is_linked }.find(),
        None => Matching { matches: vec![Default::default(); imported.tools.len()], ..Matching::default() },
    };
    let mut absent = absent_tools(held, &matching, &imported.skipped, rule);
    let said_settings = matching.upstream.and_then(|upstream| upstream.settings.as_ref());
    let replaces_all = absent.is_empty() || prune && !target.is_refresh;
    let owns_settings = is_own_file || replaces_all || said_settings.is_some() && matching.is_whole;
    let linked: HashSet<_> = matching.upstream.iter().flat_map(|it| &it.links).filter_map(|link| link.tool).collect();
    absent.retain(|tool| !target.is_refresh || linked.contains(&tool.id));
    // What is new in the toolset's own file, the user has put there.
    let is_curated = !is_own_file && matching.upstream.is_some_and(|upstream| is_curated(upstream, held));
    let leaves_new_open = is_curated && target.leaves_new_open;
    settings::narrow_scopes(&mut imported, |index, tool| {
        let (found, picked) = (matching.matches[index], target.only.map(|only| only.contains(&tool.name)));
        // One in Deleted counts too, or deleting a tool would end a sign-in.
        found.tool.is_some() || picked.unwrap_or(is_taken_unasked(found, leaves_new_open))
    });

    // Another file that names the same tools may say less of them, and that removes nothing.
    let is_named = matches!(format.rules().identity(), Identity::Id | Identity::Name);
    let may_drop = !is_named || matching.upstream.is_some_and(|upstream| upstream.is_at(location));
    let owns_fixed = is_own_file || is_toolset_file && owns_settings && platform == imported.toolset.platform;
    if target.held.is_some() {
        let earlier = target.linked.map(|it| Toolset { fixed: it.added_to_fixed(&held.toolset), ..Toolset::default() });
        settings::settle_fixed(&mut imported, &held.toolset, earlier.as_ref().or(said_settings), owns_fixed);
    }
    let standing = settings::Standing { is_own_file, is_mirror, may_drop, owns_fixed };
    let mut settings = match target.held {
        None => settings::of_new(target, &imported.toolset),
        Some(held) if owns_settings => {
            settings::merged(target, (&held.toolset, &imported.toolset), said_settings, standing)
        }
        Some(held) => settings::hosting(&held.toolset, said_settings, &mut imported)?,
    };
    if !is_toolset_file {
        imported.findings.extend(tokens_by_hand::keep_in_settings(held, &mut settings));
    }
    if owns_settings && !settings.toolset.base_url.is_empty() {
        imported.findings.retain(|finding| finding.message.code != "openapi-no-server");
    }
    let toolset = &mut settings.toolset;
    toolset.platform = target.platform.or(host_platform).unwrap_or(toolset.platform);
    let of_tools = imported.tools.iter().flat_map(|tool| &tool.seen);
    credentials::remember(&mut toolset.credentials, &asked, imported.seen.iter().chain(of_tools));
    let toolset = &settings.toolset;
    if !owns_settings || toolset.platform != imported.toolset.platform {
        settings::move_to_tools(&mut imported, said_settings.filter(|_| !owns_settings).unwrap_or(toolset), toolset);
    }

    let is_stored: Vec<_> = matching.matches.iter().map(|found| found.tool.is_some()).collect();
    credentials::share_out(&mut imported, |index, tool, kind| match owns_settings {
        true => toolset.has_own_auth(tool) && !matches!(kind, SecretKind::Protected { .. }),
        false => !is_stored[index],
    });
    let short_names = short_names::choose(&imported.tools, &matching.matches, held, rule);
    let Imported { toolset: file, tools, mut skipped, secrets, environment_secrets, seen, mut findings, .. } = imported;
    let said_elsewhere = held.said_elsewhere(matching.upstream);
    let (shared, rivals) = ((&secrets[..], owns_settings), Vec::new());
    let mut planner = ToolPlanner {
        target,
        held,
        format,
        file: &file,
        toolset,
        is_mirror,
        may_drop,
        leaves_new_open,
        said_elsewhere,
        shared,
        is_single: tools.len() == 1,
        rivals,
    };
    let (owner, shared) = (Some(SecretOwner::Toolset), if owns_settings { secrets.clone() } else { Vec::new() });
    let sharing: Vec<_> = tools.iter().collect();
    let secrets = credentials::plan(&file, (owner, &held.secrets), shared, &sharing);
    let mut tools: Vec<_> =
        tools.into_iter().zip(&matching.matches).map(|(it, found)| planner.plan(it, *found)).collect();
    findings.extend(short_names::give(&mut tools, &short_names));
    let pruned = absent.iter().filter(|_| prune).map(|tool| tool.id).collect();
    settle(&mut tools, &matching, held, &pruned, rule);
    for ((planned, given), short_name) in tools.iter_mut().zip(given_names).zip(short_names) {
        let is_renamed =
            planned.change == ImportChange::New && given != planned.entry.tool.name && short_name.is_none();
        planned.renamed_from = is_renamed.then(|| given.clone());
        planned.given_name = Some(given);
    }

    let trials = match is_toolset_file {
        true => {
            let tools = ToolsAfter { held, planned: &tools, pruned, skipped: &skipped };
            trials.plan(target, &tools, matching.upstream.map(|it| &it.trials[..]), standing)
        }
        false => PlannedTrials { trials: held.trials.clone(), ..PlannedTrials::default() },
    };
    skipped.extend(trials.skipped);
    findings.extend(trials.finding);
    findings.extend(settings.changes.iter().chain(&trials.changes).filter_map(FieldChange::finding));
    let rivals = planner.rivals;
    findings.extend(credentials::new_origins(held, toolset, &tools));
    if file.platform.profile().has(ToolField::HttpBinding) && !toolset.platform.profile().has(ToolField::HttpBinding) {
        findings.push(message!("formats-binding-unused", platform = toolset.platform.profile().label).warning());
    }
    let is_called_otherwise = file.webhook().is_some() && file.platform != toolset.platform && !tools.is_empty();
    if is_called_otherwise && !is_toolset_file && format.parts().contains(&ToolPart::OtherKeys) {
        let [from, to] = [&file, toolset].map(|toolset| toolset.platform.profile().label);
        findings.push(message!("voice-other-request", from = from, platform = to).warning());
    }
    let asks_of_envelope = settings.changes.iter().any(|change| change.field == "envelope");
    findings.extend(settings::lost_envelope(&file, toolset).filter(|_| !asks_of_envelope));
    let taken = tools.iter().filter(|it| it.change != ImportChange::LeftOut).map(|it| &it.entry.tool);
    findings.extend(toolset.oauth_to_complete(taken.clone()).into_iter().chain(toolset.ends_sign_in(&held.toolset)));
    if is_toolset_file {
        findings.extend(setting_findings(toolset, &taken.collect::<Vec<_>>()));
    }
    let is_related = matching.matches.iter().any(|found| found.link.is_some() || found.tool.is_some());
    let changes_settings = prune || settings.changes.iter().any(|change| change.side == MergeSide::Theirs);
    let absent = if partial { Vec::new() } else { absent };
    let strangers = absent.iter().filter(|tool| prune && !(is_own_file && is_related) && !linked.contains(&tool.id));
    let pinned = strangers.filter_map(|it| Some((it.id, settings::pinned(&it.entry.tool, &held.toolset, toolset)?)));
    let plan = ImportPlan {
        pinned: pinned.collect(),
        is_own_file,
        is_curated,
        doubt: match matching.upstream {
            None if target.is_refresh => {
                Some(message!("source-confirm-other", location = location, toolset = target.name))
            }
            _ => doubt(target, (&file, toolset), is_related, changes_settings && !tools.is_empty(), is_mirror),
        },
        upstream: Upstream {
            id: matching.upstream.and_then(|upstream| upstream.id),
            kind: format.name().to_owned(),
            location: location_after(matching.upstream, held, location).to_owned(),
            settings: settings.base,
            links: Vec::new(),
            trials: trials.base,
        },
        other_steps: other_steps(&matching, &absent, prune, prune || may_drop && owns_settings && !partial),
        absent: absent.iter().map(|tool| (tool.id, tool.entry.tool.name.clone())).collect(),
        moved_environments: settings::moved_environments(&held.toolset, toolset),
        settings: [settings.changes, if target.held.is_some() { trials.changes } else { Vec::new() }].concat(),
        trials: trials.trials,
        toolset: settings.toolset,
        secrets,
        rivals,
        replacements: IndexMap::new(),
        seen,
        server: None,
        tools,
        is_mirror,
        skipped,
        findings,
    };
    let environment_secrets = if owns_settings { environment_secrets } else { Vec::new() };
    Ok(plan.with_environment_secrets((&file, environment_secrets), &held.secrets))
}

fn is_curated(upstream: &Upstream, held: &Held) -> bool {
    let live: HashSet<_> = held.live().map(|tool| tool.id).collect();
    upstream.links.iter().any(|link| link.tool.is_none_or(|tool| link.listed && !live.contains(&tool)))
}

/// A paste does not make the toolset forget a URL, nor a file one whose token would go with it.
fn location_after<'a>(upstream: Option<&'a Upstream>, held: &Held, location: &'a str) -> &'a str {
    let Some(known) = upstream.map(|it| &it.location).filter(|known| is_url(known)) else { return location };
    let has_token = held.secrets.iter().any(|slot| slot.owner == SecretOwner::Source { location: known.clone() });
    if location.is_empty() || has_token && !is_url(location) { known } else { location }
}

/// Whether a toolset file is this toolset's own, and not another's whose tools are being added.
fn is_own(file: &Toolset, held: &Held, kind: &str) -> bool {
    let said = held.upstreams.iter().filter(|upstream| upstream.kind == kind).filter_map(|it| it.settings.as_ref());
    held.live().next().is_none() || said.chain([&held.toolset]).any(|toolset| toolset.name == file.name)
}

fn doubt(
    target: &ImportTarget,
    (file, toolset): (&Toolset, &Toolset),
    is_related: bool,
    changes_settings: bool,
    is_mirror: bool,
) -> Option<Message> {
    let stored = &target.held.filter(|held| held.live().next().is_some())?.toolset;
    if stored.platform != toolset.platform && target.platform.is_none() && !(is_mirror && is_related) {
        let [from, to] = [stored, toolset].map(|toolset| toolset.platform.profile().label);
        return Some(message!("formats-confirm-platform", toolset = stored.name, from = from, to = to));
    }
    // The model vendors' formats have the default platform for want of one of their own.
    let is_for_another_platform = ![PlatformId::default(), toolset.platform].contains(&file.platform);
    let is_stranger = target.is_named_by_file && !is_related && (changes_settings || is_for_another_platform);
    is_stranger.then(|| message!("formats-confirm-unrelated", toolset = stored.name))
}

impl ImportPlan {
    /// Hides the values that become secrets, which a stored definition may have had in the open until now.
    pub fn masker(&self) -> Masker {
        let shared = self.secrets.iter().chain(self.replacements.values());
        let planned = shared.chain(self.tools.iter().flat_map(|tool| &tool.secrets));
        Masker::new(planned.chain(self.replacements.values()).map(|it| (&it.found.kind, &it.found.value)))
            .for_definitions()
    }

    /// It is of a server that was not picked.
    pub fn is_left_out(&self) -> bool {
        self.server.as_ref().is_some_and(|server| server.change == ImportChange::LeftOut)
    }

    pub fn secret_count(&self) -> usize {
        self.secrets.len() + self.replacements.len() + self.tools.iter().map(|tool| tool.secrets.len()).sum::<usize>()
    }
}
