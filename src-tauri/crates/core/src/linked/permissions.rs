//! Holds back the changes of a file that would loosen a tool. A tool is called by its name, so one that takes another's
//! name is held to that one's restrictions too.

use std::collections::{BTreeSet, HashMap};

use super::{WaitingChange, WaitingKind, consents::key_of};
use crate::{
    import::{ImportPlan, PlannedTool},
    merge::{self, Action, FieldChange, FieldChangeKind, Held, HeldTool, MergeChoices, MergeSide},
    message,
    model::{Bundle, Tool},
};

/// Stands for a tool of this name with these restrictions.
pub(super) fn key(tool: &Tool) -> String {
    key_of(&format!("tool {}", tool.name), &merge::guards(tool))
}

fn is_open_loosening(change: &FieldChange) -> bool {
    change.kind == FieldChangeKind::Loosens && change.is_pending()
}

/// `to`, but no looser than `from`, and what that held back.
fn restricted(from: &Tool, to: &Tool) -> (Tool, Vec<FieldChange>) {
    let merged = merge::tool_draft(from.clone(), from.clone(), to.clone(), &MergeChoices::new());
    (merged.value, merged.changes.into_iter().filter(is_open_loosening).collect())
}

pub(super) fn loosens(from: &Tool, to: &Tool) -> bool {
    !restricted(from, to).1.is_empty()
}

pub(super) struct Permissions<'a, F> {
    written: HashMap<&'a str, &'a Tool>,
    is_agreed: F,
}

impl<'a, F: Fn(&String) -> bool> Permissions<'a, F> {
    pub fn new(file: &'a Bundle, is_agreed: F) -> Self {
        Self { written: file.tools.iter().map(|entry| (entry.tool.name.as_str(), &entry.tool)).collect(), is_agreed }
    }

    fn key(&self, planned: &PlannedTool) -> String {
        key(self.written.get(planned.key.as_str()).copied().unwrap_or(&planned.entry.tool))
    }

    /// The answers that take the loosenings which have the user's consent.
    pub fn choices(&self, plan: &ImportPlan) -> MergeChoices {
        let all = plan.tools.iter().flat_map(|planned| planned.fields.iter().map(move |change| (planned, change)));
        all.filter(|(planned, change)| is_open_loosening(change) && (self.is_agreed)(&self.key(planned)))
            .map(|(_, change)| (change.key.clone(), MergeSide::Theirs))
            .collect()
    }

    pub fn hold(&self, held: &Held, plan: &mut ImportPlan) -> Vec<WaitingChange> {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        held.tools.iter().for_each(|tool| by_name.entry(tool.entry.tool.name.as_str()).or_default().push(tool));
        let mut waiting = Vec::new();
        for planned in &mut plan.tools {
            let mut changes: Vec<_> = planned.fields.iter().filter(|it| is_open_loosening(it)).cloned().collect();
            let namesakes = by_name.get(planned.entry.tool.name.as_str()).map_or(&[][..], Vec::as_slice);
            for earlier in earlier_holders(namesakes, planned) {
                if !(self.is_agreed)(&self.key(planned))
                    && let Action::Save(entry) = &mut planned.step.action
                {
                    let (tool, held_back) = restricted(&earlier.entry.tool, &entry.tool);
                    if !held_back.is_empty() {
                        entry.tool = tool;
                        changes.extend(held_back);
                    }
                }
            }
            if changes.is_empty() {
                continue;
            }
            let shown = |change: &FieldChange| {
                let [mine, theirs] = [&change.mine, &change.theirs].map(|value| value.as_deref().unwrap_or("—"));
                format!("{}: {mine} → {theirs}", change.place())
            };
            let (tool, change) = (&planned.entry.tool.name, Vec::from_iter(changes.iter().map(shown)).join(", "));
            waiting.push(WaitingChange {
                key: self.key(planned),
                kind: WaitingKind::Permission,
                tool: Some(tool.clone()),
                message: message!("linked-waits-permission", tool = tool, change = change),
            });
        }
        waiting
    }
}

/// The other tools that have this tool's name now or, if it is new to the name, had it before they went to Deleted.
fn earlier_holders<'h>(namesakes: &[&'h HeldTool], planned: &PlannedTool) -> Vec<&'h HeldTool> {
    let is_itself = |tool: &&HeldTool| Some(tool.id) == planned.step.tool;
    let is_settled = namesakes.iter().any(|tool| !tool.deleted || is_itself(tool));
    namesakes.iter().copied().filter(|tool| !(is_itself(tool) || tool.deleted && is_settled)).collect()
}

/// The keys of the tools whose names or restrictions the plan changes, as they are now.
pub(super) fn replaced(held: &Held, plan: &ImportPlan) -> BTreeSet<String> {
    let by_id: HashMap<_, _> = held.live().map(|tool| (Some(tool.id), &tool.entry.tool)).collect();
    let by_name: HashMap<_, _> = by_id.values().map(|tool| (&tool.name, *tool)).collect();
    let mut keys = BTreeSet::new();
    for step in plan.tools.iter().map(|planned| &planned.step) {
        if let Action::Save(entry) = &step.action {
            let old = by_id.get(&step.tool).into_iter().chain(by_name.get(&entry.tool.name));
            keys.extend(old.map(|old| key(old)).filter(|old| *old != key(&entry.tool)));
        }
    }
    keys
}
