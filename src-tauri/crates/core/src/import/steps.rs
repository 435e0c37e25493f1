//! What becomes of each tool once it is matched, and of those that the file lacks.

use std::collections::{HashMap, HashSet};

use super::{ImportChange, PlannedTool, matching::Matching};
use crate::{
    formats::SkippedEntry,
    merge::{Action, Held, HeldTool, ToolStep},
    model::{Link, ToolId, free_id},
    names,
    platforms::NameRule,
};

/// A malformed entry is still in the file, so its tool is not among these.
pub(super) fn absent_tools<'a>(
    held: &'a Held,
    matching: &Matching,
    skipped: &[SkippedEntry],
    rule: NameRule,
) -> Vec<&'a HeldTool> {
    let skipped: Vec<_> = skipped.iter().map(|skipped| skipped.name.as_str()).collect();
    let respelled = names::valid_and_distinct(&skipped, rule);
    let skipped: HashSet<_> = skipped.into_iter().chain(respelled.iter().map(String::as_str)).collect();
    let links = matching.upstream.iter().flat_map(|upstream| &upstream.links);
    let spared = links.filter(|link| skipped.contains(link.said.tool.name.as_str())).filter_map(|link| link.tool);
    let present: HashSet<_> = matching.matches.iter().filter_map(|found| Some(found.tool?.id)).chain(spared).collect();
    held.live().filter(|tool| !present.contains(&tool.id) && !skipped.contains(tool.entry.tool.name.as_str())).collect()
}

/// Makes names and file ids distinct, those that tools already have staying theirs, and then decides each action.
pub(super) fn settle(
    tools: &mut [PlannedTool],
    matching: &Matching,
    held: &Held,
    pruned: &HashSet<ToolId>,
    rule: NameRule,
) {
    let planned: HashMap<_, _> = tools.iter().filter_map(|it| Some((it.step.tool?, &it.entry))).collect();
    let staying = held.live().filter(|tool| !pruned.contains(&tool.id));
    let staying = staying.map(|tool| (&tool.entry, planned.get(&tool.id).copied().unwrap_or(&tool.entry)));
    let (mut names, mut file_ids) = (HashSet::new(), HashSet::new());
    for (old, new) in staying {
        names.extend((old.tool.name == new.tool.name).then(|| old.tool.name.clone()));
        file_ids.extend((old.file_id() == new.file_id()).then(|| old.file_id().to_owned()));
    }
    let wanted: HashSet<_> = tools.iter().map(|planned| planned.entry.tool.name.clone()).collect();
    for (planned, found) in tools.iter_mut().zip(&matching.matches).filter(|(it, _)| it.change != ImportChange::LeftOut)
    {
        let (entry, old) = (&mut planned.entry, found.tool.filter(|tool| !tool.deleted).map(|tool| &tool.entry));
        if old.is_none_or(|old| old.tool.name != entry.tool.name) {
            if names.contains(&entry.tool.name) {
                entry.tool.name =
                    names::numbered(&entry.tool.name, rule, |it| names.contains(it) || wanted.contains(it));
            }
            names.insert(entry.tool.name.clone());
        }
        if old.is_none_or(|old| old.file_id() != entry.file_id()) {
            entry.file_id = free_id(entry.file_id(), |id| file_ids.contains(id));
            file_ids.insert(entry.file_id.clone());
        }
        if old.is_none_or(|old| old != entry) || !planned.secrets.is_empty() {
            planned.change = if old.is_some() { ImportChange::Changed } else { planned.change };
            planned.step.action = Action::Save(entry.clone().into());
        }
    }
    for planned in tools {
        planned.findings.iter_mut().for_each(|finding| finding.tool = Some(planned.entry.tool.name.clone()));
    }
}

pub(super) fn other_steps(
    matching: &Matching,
    absent: &[&HeldTool],
    prune: bool,
    is_whole_file: bool,
) -> Vec<ToolStep> {
    let used: HashSet<_> = matching.matches.iter().filter_map(|found| found.link?.id).collect();
    let matched: HashSet<_> = matching.matches.iter().filter_map(|found| Some(found.tool?.id)).collect();
    let links = matching.upstream.iter().flat_map(|upstream| &upstream.links);
    let is_superseded = |link: &&Link| {
        link.id.is_some_and(|id| used.contains(&id)) || link.tool.is_some_and(|tool| matched.contains(&tool))
    };
    let unlisted = links.filter(|link| !is_superseded(link)).map(|link| ToolStep {
        tool: link.tool,
        action: Action::Leave,
        link: Some(Link { listed: link.listed && !is_whole_file, ..link.clone() }),
    });
    let deleted = absent.iter().filter(|_| prune);
    unlisted.chain(deleted.map(|tool| ToolStep { tool: Some(tool.id), action: Action::Delete, link: None })).collect()
}
