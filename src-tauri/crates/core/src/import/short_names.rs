//! Gives new tools the short names that their file offers. A tool is still known to its file by the name there.

use std::collections::HashSet;

use super::{ImportChange, PlannedTool, matching::Match};
use crate::{Finding, formats::ImportedTool, merge::Held, message, names, platforms::NameRule};

/// For each of the file's tools that is not stored, the first of its short names that no other tool has.
pub(super) fn choose(tools: &[ImportedTool], matches: &[Match], held: &Held, rule: NameRule) -> Vec<Option<String>> {
    let stored = held.live().chain(matches.iter().filter_map(|found| found.tool)).map(|tool| &tool.entry);
    let mut taken: HashSet<_> = stored.chain(tools.iter().map(|it| &it.entry)).map(|it| it.tool.name.clone()).collect();
    let choose = |(tool, found): (&ImportedTool, &Match)| {
        let offered = tool.short_names.iter().filter(|_| found.tool.is_none());
        offered.flat_map(|name| names::valid_and_distinct(&[name], rule)).find(|name| taken.insert(name.clone()))
    };
    tools.iter().zip(matches).map(choose).collect()
}

/// One note says it for all, since a generated document has no other names.
pub(super) fn give(tools: &mut [PlannedTool], names: &[Option<String>]) -> Option<Finding> {
    let (mut count, mut first) = (0, None);
    for (planned, new) in tools.iter_mut().zip(names).filter_map(|(planned, name)| Some((planned, name.as_ref()?))) {
        let old = std::mem::replace(&mut planned.entry.tool.name, new.clone());
        if planned.change == ImportChange::New {
            count += 1;
            first.get_or_insert((old, new));
        }
    }
    first.map(|(old, new)| message!("openapi-names-shortened", count = count, old = old, new = new).note())
}
