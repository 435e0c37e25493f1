//! What a toolset file does to a toolset's trials. Every side first calls each tool what it is called after the import.

use std::collections::{HashMap, HashSet};

use super::{ImportChange, ImportTarget, PlannedTool, settings::Standing};
use crate::{
    Finding,
    formats::SkippedEntry,
    merge::{self, Base, FieldChange, Held, MergeAnswers},
    message,
    model::{ExpectedTool, ToolEntry, ToolId, Trial, tools_by_label},
};

/// A file's trials, each with the index of its tool if the file has that.
pub(super) struct FileTrials(Vec<(Trial, Option<usize>)>);

#[derive(Default)]
pub(super) struct PlannedTrials {
    pub trials: Vec<Trial>,
    pub base: Vec<Trial>,
    pub changes: Vec<FieldChange>,
    pub skipped: Vec<SkippedEntry>,
    pub finding: Option<Finding>,
}

/// The tools as the import leaves them.
pub(super) struct ToolsAfter<'a> {
    pub held: &'a Held,
    pub planned: &'a [PlannedTool],
    pub pruned: HashSet<ToolId>,
    /// The file's entries that could not be read.
    pub skipped: &'a [SkippedEntry],
}

impl FileTrials {
    /// While the tools still have the file's names.
    pub fn new<'a>(trials: Vec<Trial>, tools: impl Iterator<Item = &'a ToolEntry> + Clone) -> Self {
        let indexes = if trials.is_empty() { HashMap::new() } else { tools_by_label(tools) };
        let with_tool = |trial: Trial| {
            let index = trial.tool_name().and_then(|name| indexes.get(name).copied());
            (trial, index)
        };
        Self(trials.into_iter().map(with_tool).collect())
    }

    /// `said` is what the file last had, if it has been here before.
    pub fn plan(
        self,
        target: &ImportTarget,
        tools: &ToolsAfter,
        said: Option<&[Trial]>,
        Standing { is_mirror, may_drop, .. }: Standing,
    ) -> PlannedTrials {
        let held = tools.held;
        if self.0.is_empty() && held.trials.is_empty() {
            return PlannedTrials::default();
        }
        let mut names: HashMap<_, _> = held.tools.iter().map(|it| (it.id, it.entry.tool.name.as_str())).collect();
        names.extend(tools.planned.iter().filter_map(|it| Some((it.step.tool?, it.entry.tool.name.as_str()))));
        let renamed = |trials: &[Trial]| -> Vec<Trial> {
            let mut trials = trials.to_vec();
            for tool in trials.iter_mut().filter_map(|trial| trial.expect.tool.as_mut()) {
                tool.id.and_then(|id| names.get(&id)).inspect(|name| (**name).clone_into(&mut tool.name));
            }
            trials
        };
        let (mine, said) = (renamed(&held.trials), said.map(renamed));

        let mut planned = PlannedTrials::default();
        let (mut theirs, standings) = self.resolve(target, tools, &names);
        let last_said = if is_mirror { &mine } else { said.as_deref().unwrap_or_default() };
        merge::align_trials(&mut theirs, &mine, last_said, &held.deleted_trials);

        // One that is not taken stands as if the file had no news of it.
        let as_before = by_uid(if target.theirs { &mine } else { last_said });
        let (own, mut left_out, mut taken) = (by_uid(&mine), 0, Vec::new());
        for (index, (mut trial, standing)) in theirs.into_iter().zip(standings).enumerate() {
            let stored = own.get(&*trial.uid);
            match standing {
                ToolStanding::Taken => {
                    taken.push(trial);
                    continue;
                }
                // The vault says what a linked file says. The trial is then an error until it is mended.
                _ if target.linked.is_some() => {
                    if let Some(same) = stored.filter(|stored| stored.tool_name() == trial.tool_name()) {
                        trial.expect.tool.clone_from(&same.expect.tool);
                    }
                    taken.push(trial);
                    continue;
                }
                ToolStanding::LeftOut => left_out += usize::from(stored.is_none()),
                ToolStanding::Unknown => {
                    let tool = trial.tool_name().unwrap_or_default();
                    let reason = message!("trial-tool-unknown", trial = trial.label(), tool = tool);
                    planned.skipped.push(SkippedEntry { name: format!("trials[{index}]"), reason });
                }
            }
            taken.extend(as_before.get(&*trial.uid).copied().cloned());
        }

        let base = match &said {
            _ if is_mirror => Base::Mirror,
            Some(said) => Base::after(said, may_drop, target.theirs),
            None => Base::Overlaid(&mine),
        };
        let merged =
            merge::trials(&base, (&mine, &taken), MergeAnswers { scope: target.name, choices: target.choices });
        let sides = [by_uid(&taken), own, by_uid(said.as_deref().unwrap_or_default())];
        let [trials, base] = [merged.value, merged.base].map(|trials| with_tool_ids(trials, &sides));
        let finding = (left_out > 0).then(|| message!("trials-left-out", count = left_out).note());
        PlannedTrials { trials, base, changes: merged.changes, finding, ..planned }
    }

    /// A tool that the file does not have may be the toolset's, under its name or an earlier one.
    fn resolve(
        self,
        target: &ImportTarget,
        tools: &ToolsAfter,
        names: &HashMap<ToolId, &str>,
    ) -> (Vec<Trial>, Vec<ToolStanding>) {
        let staying = tools.held.live().filter(|tool| !tools.pruned.contains(&tool.id));
        let staying: HashMap<_, _> = staying.map(|tool| (tool.id, tool.entry.tool.name.as_str())).collect();
        let former = tools.held.former_names.iter().filter(|(_, id)| staying.contains_key(id));
        let here: HashMap<_, _> = former
            .map(|(name, id)| (name.as_str(), *id))
            .chain(staying.iter().map(|(id, name)| (*name, *id)))
            .collect();
        let unreadable: HashSet<_> = tools.skipped.iter().map(|it| it.name.as_str()).collect();
        let resolve = |(mut trial, index): (Trial, Option<usize>)| {
            let Some(tool) = &mut trial.expect.tool else { return (trial, ToolStanding::Taken) };
            let standing = match (index.map(|index| &tools.planned[index]), here.get(&*tool.name)) {
                (Some(planned), _) => {
                    *tool = ExpectedTool { id: planned.step.tool, name: planned.entry.tool.name.clone() };
                    let is_picked = target.only.is_none_or(|only| only.contains(&planned.key));
                    if is_picked && planned.change != ImportChange::LeftOut {
                        ToolStanding::Taken
                    } else {
                        ToolStanding::LeftOut
                    }
                }
                (None, Some(id)) => {
                    *tool = ExpectedTool { id: Some(*id), name: names[id].to_owned() };
                    ToolStanding::Taken
                }
                _ if unreadable.contains(&*tool.name) => ToolStanding::LeftOut,
                _ => ToolStanding::Unknown,
            };
            (trial, standing)
        };
        self.0.into_iter().map(resolve).unzip()
    }
}

#[derive(Clone, Copy)]
enum ToolStanding {
    Taken,
    LeftOut,
    Unknown,
}

fn by_uid(trials: &[Trial]) -> HashMap<&str, &Trial> {
    trials.iter().map(|trial| (trial.uid.as_str(), trial)).collect()
}

/// Each gets its tool from the first side that has that trial with that tool.
fn with_tool_ids(mut trials: Vec<Trial>, sides: &[HashMap<&str, &Trial>]) -> Vec<Trial> {
    for trial in &mut trials {
        let same = sides.iter().filter_map(|side| side.get(&*trial.uid)).find(|it| it.tool_name() == trial.tool_name());
        if let Some(tool) = same.map(|same| same.expect.tool.clone()) {
            trial.expect.tool = tool;
        }
    }
    trials
}
