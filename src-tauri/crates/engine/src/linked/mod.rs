//! Linked files: a toolset file that is the truth for its toolset's definitions.
//!
//! Whatever reads a toolset calls [`follow`] first, and the vault calls [`save`] before it commits a change to one.

mod disk;
mod following;
mod git;
mod linking;
mod saving;

use std::path::Path;

pub(crate) use following::{follow, follow_all};
pub use linking::Linked;
pub(crate) use saving::save;
use serde::Serialize;
use tooldesk_core::{Message, Result, linked::WaitingChange, message, model::ToolsetId};
use ts_rs::TS;

use crate::Desk;

#[derive(Clone, Debug, Serialize, TS)]
pub struct LinkedFile {
    pub toolset: ToolsetId,
    pub path: String,
    /// Why the file is not in use. The toolset is then as the file last had it, and cannot be changed.
    pub problem: Option<Message>,
    pub waiting: Vec<WaitingChange>,
}

impl Desk {
    /// Takes in what has changed in the linked files. It never opens the vault.
    pub(crate) fn follow_files(&self) {
        if let Some(vault) = self.opener.opened() {
            follow_all(&vault);
        }
    }

    pub fn linked_file(&self, toolset: ToolsetId) -> Result<Option<LinkedFile>> {
        let vault = self.vault()?;
        let failure = follow(&vault, toolset);
        Ok(vault.file_state(toolset)?.map(|(file, state)| {
            let problem = failure.map(|error| disk::unusable(&file.path, &error)).or(state.problem);
            LinkedFile { toolset, path: file.path, problem, waiting: state.waiting }
        }))
    }

    pub fn linked_files(&self) -> Result<Vec<LinkedFile>> {
        self.vault()?.file_stamps()?.iter().filter_map(|file| self.linked_file(file.toolset).transpose()).collect()
    }

    /// The toolset that is linked to this file, under any of its names.
    pub fn toolset_linked_to(&self, path: &Path) -> Result<Option<ToolsetId>> {
        Ok(disk::holder(&self.vault()?.file_stamps()?, path))
    }

    /// A key that no longer stands for a change of the file agrees to nothing.
    pub fn accept_file_changes(&self, toolset: ToolsetId, keys: &[String]) -> Result<LinkedFile> {
        self.take_file_changes(toolset, keys, true)
    }

    /// Without `allows_origins` the changes are taken as an import takes them: a call asks before it sends a secret
    /// to a new origin.
    pub fn take_file_changes(&self, toolset: ToolsetId, keys: &[String], allows_origins: bool) -> Result<LinkedFile> {
        following::accept(&*self.vault()?, toolset, keys, allows_origins)?;
        self.linked_file(toolset)?.ok_or_else(|| self.not_linked(toolset))
    }

    fn not_linked(&self, toolset: ToolsetId) -> tooldesk_core::Problem {
        match self.vault().and_then(|vault| vault.toolset(toolset)) {
            Ok(stored) => message!("linked-none", toolset = stored.toolset.name).into(),
            Err(error) => error,
        }
    }
}
