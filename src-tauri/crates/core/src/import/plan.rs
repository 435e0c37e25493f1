//! What an import would do to a toolset. The preview shows the plan, and the import carries it out.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::{Reading, credentials, matching, merge, settings};
use crate::{
    Finding,
    formats::{Format, FoundSecret, Imported, ImportedTool, Part, Skipped},
    message,
    model::{Bundle, SecretKind, Text, Tool, ToolEntry, Toolset},
    names,
    platforms::{Field, PlatformId},
    wire::address,
};

/// Where an import goes.
#[derive(Clone, Debug, Default)]
pub struct ImportTarget {
    /// The toolset's name, which matters if it is new.
    pub name: String,
    pub stored: Option<Bundle>,
    /// The secrets that are set, each with its tool's name unless it is the toolset's.
    pub secrets: HashSet<(Option<String>, SecretKind)>,
    /// Replaces the stored toolset's platform, or the one that the file suggests.
    pub platform: Option<PlatformId>,
    /// The stored tools that the file does not have will be removed.
    pub prune: bool,
    /// The tools are only passing through, to an export that makes the names valid.
    pub keeps_names: bool,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub toolset: Toolset,
    pub secrets: Vec<PlannedSecret>,
    pub tools: Vec<PlannedTool>,
    pub skipped: Vec<Skipped>,
    /// Stored tools that the file does not have.
    pub absent: Vec<String>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct PlannedTool {
    /// As it will be stored.
    pub entry: ToolEntry,
    pub change: Change,
    /// Its name in the file, where that could not be kept.
    pub renamed_from: Option<String>,
    pub secrets: Vec<PlannedSecret>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ImportChange")]
pub enum Change {
    New,
    Changed,
    Unchanged,
}

/// A credential from the file for a place that has no secret yet.
#[derive(Clone, Debug)]
pub struct PlannedSecret {
    pub found: FoundSecret,
    /// Where the file itself would have sent it.
    pub origins: Vec<String>,
}

pub fn plan(reading: Reading, target: &ImportTarget) -> Plan {
    let Reading { format, partial, mut imported, .. } = reading;
    let stored_tools = target.stored.iter().flat_map(|bundle| &bundle.tools);
    let stored: HashMap<_, _> = stored_tools.clone().map(|entry| (entry.tool.name.as_str(), entry)).collect();
    let stored_toolset = target.stored.as_ref().map(|bundle| &bundle.toolset);
    let is_own_file = format == Format::Tooldesk
        && stored_toolset.is_some_and(|it| it.name == imported.toolset.name || stored.is_empty());
    let platform = (target.platform)
        .or(stored_toolset.filter(|_| !is_own_file).map(|toolset| toolset.platform))
        .unwrap_or(imported.toolset.platform);

    let mut renames =
        if target.keeps_names { vec![None; imported.tools.len()] } else { rename(&mut imported, platform, &stored) };
    if let (Format::Postman | Format::Curl, Some(bundle)) = (format, &target.stored) {
        let matched = matching::names(format, &imported, bundle, platform.rules().name_rule());
        for ((tool, renamed_from), name) in imported.tools.iter_mut().zip(&mut renames).zip(matched) {
            let valid = std::mem::replace(&mut tool.entry.tool.name, name);
            *renamed_from = renamed_from.take().or(Some(valid)).filter(|given| *given != tool.entry.tool.name);
        }
    }
    let in_file = names_in_file(&imported, platform);
    let others: Vec<_> = stored_tools.map(|entry| &entry.tool.name).filter(|name| !in_file.contains(*name)).collect();
    let is_guest = !is_own_file && !others.is_empty() && (partial || !target.prune);

    let mut toolset = match stored_toolset {
        None => Toolset { name: target.name.clone(), ..imported.toolset.clone() },
        Some(stored) if is_guest => stored.clone(),
        Some(stored) => settings::merged(stored, &imported.toolset),
    };
    toolset.platform = platform;
    merge::take(is_own_file, &mut toolset.language, imported.toolset.language);
    if is_guest || platform != imported.toolset.platform {
        settings::move_to_tools(&mut imported, &toolset);
    }
    let mut planner = Planner { target, toolset: &toolset, kept_secrets: false };
    if is_guest {
        let is_new = |tool: &Tool| !stored.contains_key(tool.name.as_str());
        planner.kept_secrets = !imported.secrets.is_empty() && !imported.tools.iter().all(|it| is_new(&it.entry.tool));
        settings::move_secrets_to_tools(&mut imported, is_new);
    }

    let Imported { toolset: file, tools, skipped, secrets, mut findings } = imported;
    let secrets = planner.secrets(&file, None, secrets, &tools.iter().collect::<Vec<_>>());
    let tools: Vec<_> = (tools.into_iter().zip(renames))
        .map(|(tool, renamed_from)| {
            let stored = stored.get(tool.entry.tool.name.as_str()).copied();
            PlannedTool { renamed_from, ..planner.tool(&file, tool, stored) }
        })
        .collect();
    findings.extend(planner.kept_secrets.then(|| message!("formats-secret-kept").note()));
    if file.platform.profile().has(Field::HttpBinding) && !platform.profile().has(Field::HttpBinding) {
        findings.push(message!("formats-binding-unused", platform = platform.profile().label).warning());
    }
    let absent = others.into_iter().filter(|_| !partial).cloned().collect();
    Plan { toolset, secrets, tools, skipped, absent, findings }
}

/// Gives each tool a name that the platform takes, and returns the names that were replaced.
fn rename(imported: &mut Imported, platform: PlatformId, stored: &HashMap<&str, &ToolEntry>) -> Vec<Option<String>> {
    let given: Vec<_> = imported.tools.iter().map(|tool| tool.entry.tool.name.as_str()).collect();
    let rule = platform.rules().name_rule();
    let valid = names::valid_and_distinct(&given, rule);
    // A change of platform can leave a stored name invalid. The file's tool is still that tool.
    let mut invalid: HashSet<_> = stored.keys().copied().filter(|name| rule.problem(name).is_some()).collect();
    (imported.tools.iter_mut().zip(valid))
        .map(|(imported, valid)| {
            let name = &mut imported.entry.tool.name;
            (*name != valid && !invalid.remove(name.as_str())).then(|| std::mem::replace(name, valid))
        })
        .collect()
}

/// A malformed entry is still in the file, so its tool is not pruned.
fn names_in_file(imported: &Imported, platform: PlatformId) -> HashSet<String> {
    let skipped: Vec<_> = imported.skipped.iter().map(|skipped| skipped.name.as_str()).collect();
    let tools = imported.tools.iter().map(|tool| tool.entry.tool.name.as_str());
    let respelled = names::valid_and_distinct(&skipped, platform.rules().name_rule());
    tools.chain(skipped).map(str::to_owned).chain(respelled).collect()
}

struct Planner<'a> {
    target: &'a ImportTarget,
    toolset: &'a Toolset,
    /// The file had a credential for a place whose secret is already set.
    kept_secrets: bool,
}

impl Planner<'_> {
    fn tool(&mut self, file: &Toolset, mut imported: ImportedTool, stored: Option<&ToolEntry>) -> PlannedTool {
        let found = std::mem::take(&mut imported.secrets);
        let secrets = self.secrets(file, Some(&imported.entry.tool.name), found, &[&imported]);
        let ImportedTool { mut entry, mut carries, mut findings, .. } = imported;
        let mut change = Change::New;
        if let Some(stored) = stored {
            if carries != Part::ALL && merge::is_listed_form(file, &stored.tool, &entry.tool) {
                carries.retain(|part| *part != Part::InputSchema);
            }
            entry = merge::merged(stored, entry, &carries, &self.toolset.base_url);
            // An export marks a tool as signed because it has a secret, which is no change to that tool.
            merge::take(self.has_secret(&entry.tool), &mut entry.signed, stored.signed);
            findings.extend(
                merge::keep_guards(&stored.tool, &mut entry.tool).then(|| message!("formats-guards-kept").note()),
            );
            change = if entry == *stored && secrets.is_empty() { Change::Unchanged } else { Change::Changed };
        } else if !carries.contains(&Part::Description) && !self.toolset.platform.profile().has(Field::AgentDescription)
        {
            entry.tool.description = Text::only(self.toolset.model_language(), &entry.tool.agent_description);
        }
        let findings = findings.into_iter().map(|finding| finding.for_tool(&entry.tool.name)).collect();
        PlannedTool { entry, change, renamed_from: None, secrets, findings }
    }

    fn has_secret(&self, tool: &Tool) -> bool {
        self.toolset.secret_kind(Some(tool)).is_some_and(|kind| {
            [None, Some(tool.name.clone())]
                .into_iter()
                .any(|owner| self.target.secrets.contains(&(owner, kind.clone())))
        })
    }

    fn secrets(
        &mut self,
        file: &Toolset,
        owner: Option<&str>,
        found: Vec<FoundSecret>,
        tools: &[&ImportedTool],
    ) -> Vec<PlannedSecret> {
        let mut planned = Vec::new();
        for found in found {
            if self.target.secrets.contains(&(owner.map(str::to_owned), found.kind.clone())) {
                self.kept_secrets = true;
                continue;
            }
            let origins: IndexSet<_> = (tools.iter())
                .filter(|tool| tool.secrets.iter().all(|own| own.kind != found.kind))
                .filter(|tool| credentials::uses(file, &tool.entry.tool, &found.kind))
                .filter_map(|tool| address::origin_of(&file.rules().endpoint(file, &tool.entry.tool)))
                .collect();
            planned.push(PlannedSecret { found, origins: origins.into_iter().collect() });
        }
        planned
    }
}

impl Plan {
    pub fn secret_count(&self) -> usize {
        self.secrets.len() + self.tools.iter().map(|tool| tool.secrets.len()).sum::<usize>()
    }
}
