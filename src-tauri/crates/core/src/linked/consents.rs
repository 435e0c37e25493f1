//! The changes of a file that wait for the user's consent, and the consents that hold more than once.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Edits, ToolEdit, permissions, plan::command_key};
use crate::{Message, oauth::digest};

/// Of branches, and of states of the file. The oldest go first.
const MOST_REMEMBERED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WaitingKind {
    Permission,
    Origin,
    Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct WaitingChange {
    /// Stands for these very values, so that a consent never applies to others.
    pub key: String,
    pub kind: WaitingKind,
    /// Absent for the toolset's settings.
    pub tool: Option<String>,
    pub message: Message,
}

/// One reading of the file.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    /// What git has checked out. Empty outside a repository.
    pub branch: &'a str,
    /// What it had checked out before. A switch that leaves the file alone goes unseen, so it may not be the last reading's.
    pub last_branch: &'a str,
    /// Of the file's bytes.
    pub digest: &'a str,
    /// The keys that the user has just agreed to.
    pub accepted: &'a [String],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Consents {
    /// At the last reading or Save.
    branch: String,
    /// For each branch that was left, what was in force on it and has changed since.
    branches: IndexMap<String, BTreeSet<String>>,
    /// By digest, what the user agreed to in that very file, or saved into it.
    files: IndexMap<String, BTreeSet<String>>,
}

impl Consents {
    pub(super) fn cover(&self, occasion: Occasion, key: &String) -> bool {
        let remembered = self.files.get(occasion.digest).into_iter().chain(self.branches.get(occasion.branch));
        occasion.accepted.contains(key) || remembered.into_iter().any(|keys| keys.contains(key))
    }

    pub(super) fn has_switched(&self, occasion: Occasion) -> bool {
        self.branch != occasion.branch
    }

    /// `replaced` has the keys of the values that were in force until now.
    pub(super) fn record(&mut self, occasion: Occasion, replaced: &BTreeSet<String>) {
        if self.has_switched(occasion) {
            let left = std::mem::replace(&mut self.branch, occasion.branch.to_owned());
            for branch in [left.as_str(), occasion.last_branch].into_iter().filter(|branch| !branch.is_empty()) {
                self.branches.entry(branch.to_owned()).or_default();
            }
            self.branches.shift_remove(occasion.branch);
        }
        // Only the first value of a subject to be replaced is the one that the branch was left with.
        for keys in self.branches.values_mut() {
            let known: HashSet<_> = keys.iter().map(|key| subject_of(key)).collect();
            let new: Vec<_> = replaced.iter().filter(|key| !known.contains(subject_of(key))).cloned().collect();
            keys.extend(new);
        }
        if !occasion.accepted.is_empty() {
            self.files.entry(occasion.digest.to_owned()).or_default().extend(occasion.accepted.iter().cloned());
        }
        for all in [&mut self.branches, &mut self.files] {
            all.drain(..all.len().saturating_sub(MOST_REMEMBERED));
        }
    }

    /// The user's own edit is a consent, and their restriction of a tool ends every earlier consent about it.
    /// `old_digest` is that of the file before the Save.
    pub fn follow_save(&mut self, occasion: Occasion, old_digest: &str, edits: &Edits) {
        let mut own = Vec::from_iter(self.files.get(old_digest).into_iter().flatten().cloned());
        let (mut replaced, mut restricted) = (BTreeSet::new(), HashSet::new());
        if let Some([before, after]) = edits.settings.as_ref().map(|sides| sides.each_ref().map(command_key))
            && before != after
        {
            replaced.extend(before);
            own.extend(after);
        }
        for ToolEdit { before, after } in &edits.tools {
            let (Some(before), Some(after)) = (before, after) else { continue };
            let [old, new] = [before, after].map(|entry| permissions::key(&entry.tool));
            if old == new {
                continue;
            }
            if permissions::loosens(&after.tool, &before.tool) {
                restricted.extend([&old, &new].map(|key| subject_of(key).to_owned()));
            }
            replaced.insert(old);
            own.push(new);
        }
        self.record(Occasion { accepted: &own, ..occasion }, &replaced);
        for keys in self.branches.values_mut().chain(self.files.values_mut()) {
            keys.retain(|key| !restricted.contains(subject_of(key)));
        }
    }
}

pub(super) fn key_of(subject: &str, values: &impl Serialize) -> String {
    format!("{subject}/{}", &digest(&serde_json::json!(values).to_string())[..16])
}

fn subject_of(key: &str) -> &str {
    key.rsplit_once('/').map_or(key, |(subject, _)| subject)
}
