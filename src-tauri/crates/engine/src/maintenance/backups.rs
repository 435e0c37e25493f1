use std::path::Path;

use serde::Serialize;
use tooldesk_core::{
    Result,
    model::{Secret, ToolsetId},
};
use tooldesk_vault::{Backup, BackupContents, LOST_SECRETS_NOTE, NameClash, NoteScope, ToolsetRow};
use ts_rs::TS;

use super::entered_passphrase;
use crate::{Desk, Job};

#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupPreview {
    pub contents: BackupContents,
    /// Its toolsets whose names this vault already has.
    pub clashes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Restored {
    pub contents: BackupContents,
    /// Under the names that they got here.
    pub toolsets: Vec<ToolsetRow>,
}

impl Desk {
    /// The whole vault, or `only` one toolset to share.
    pub fn back_up(
        &self,
        job: &Job,
        path: &Path,
        passphrase: &Secret,
        only: Option<ToolsetId>,
    ) -> Result<BackupContents> {
        self.vault()?.back_up(path, &entered_passphrase(passphrase)?, only, &|_| job.check())
    }

    /// Checks the whole file without touching the vault.
    pub fn open_backup(&self, job: &Job, path: &Path, passphrase: &Secret) -> Result<Backup> {
        Backup::open(path, &entered_passphrase(passphrase)?, &|_| job.check())
    }

    pub fn preview_backup(&self, backup: &Backup) -> Result<BackupPreview> {
        let names = self.vault()?.toolsets()?.into_iter().map(|toolset| toolset.name);
        let clashes = names.filter(|name| backup.contents.toolsets.contains(name)).collect();
        Ok(BackupPreview { contents: backup.contents.clone(), clashes })
    }

    pub fn restore(&self, job: &Job, backup: Backup, clash: NameClash) -> Result<Restored> {
        let (vault, contents) = (self.vault()?, backup.contents.clone());
        let ids = vault.restore(backup, clash, &|done| {
            job.progress(done as usize, contents.records as usize);
            job.check()
        })?;
        if contents.lost_secrets > 0 {
            vault.set_note(NoteScope::Vault, LOST_SECRETS_NOTE, Some("yes"))?;
        }
        // The restore stands. What cannot be trimmed now is as later calls are recorded.
        vault.keep_history_limit().ok();
        let toolsets = vault.toolsets()?.into_iter().filter(|toolset| ids.contains(&toolset.id)).collect();
        Ok(Restored { contents, toolsets })
    }
}
