//! The changes of a file that wait for the user's consent, and the consents that hold more than once.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Message,
    merge::{self, ChangeKind, Choices, FieldChange},
    model::{Tool, ToolId},
    oauth::digest,
};

/// Branches and states of the file. The oldest go first.
const MOST_REMEMBERED: usize = 100;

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
pub struct Consents {
    /// At the last reading.
    branch: String,
    /// By branch, what was in force when it was left. By digest, what was agreed to in that very file.
    keys: IndexMap<String, BTreeSet<String>>,
}

impl Consents {
    pub(super) fn cover(&self, occasion: Occasion, key: &String) -> bool {
        let has = |scope: &str| self.keys.get(scope).is_some_and(|keys| keys.contains(key));
        occasion.accepted.contains(key) || has(occasion.digest) || self.has_switched(occasion) && has(occasion.branch)
    }

    pub(super) fn has_switched(&self, occasion: Occasion) -> bool {
        self.branch != occasion.branch
    }

    /// `way_back` is what it would take to undo this reading.
    pub(super) fn record(&mut self, occasion: Occasion, way_back: BTreeSet<String>) {
        let left = std::mem::replace(&mut self.branch, occasion.branch.to_owned());
        self.keys.shift_remove(occasion.branch);
        let accepted = occasion.accepted.iter().cloned().collect();
        for (scope, keys) in [(&*left, way_back.clone()), (occasion.last_branch, way_back), (occasion.digest, accepted)]
        {
            if !scope.is_empty() && scope != occasion.branch && !keys.is_empty() {
                self.keys.entry(scope.to_owned()).or_default().extend(keys);
            }
        }
        self.keys.drain(..self.keys.len().saturating_sub(MOST_REMEMBERED));
    }

    /// The user's own restriction outlasts every earlier consent about that tool.
    pub fn follow_edit(&mut self, id: ToolId, before: &Tool, after: &Tool) {
        if !loosenings(after, before).is_empty() {
            let of_tool = format!("{}/", id.0);
            self.keys.values_mut().for_each(|keys| keys.retain(|key| !key.starts_with(&of_tool)));
        }
    }
}

pub(super) fn key_of(subject: impl std::fmt::Display, values: &impl Serialize) -> String {
    format!("{subject}/{}", &digest(&serde_json::json!(values).to_string())[..16])
}

pub(super) fn permission_key(id: ToolId, change: &FieldChange) -> String {
    key_of(id.0, &(change.place(), &change.theirs))
}

pub(super) fn loosenings(from: &Tool, to: &Tool) -> Vec<FieldChange> {
    let mut changes = merge::tool_draft(from.clone(), from.clone(), to.clone(), &Choices::new()).changes;
    changes.retain(|change| change.kind == ChangeKind::Loosens);
    changes
}
