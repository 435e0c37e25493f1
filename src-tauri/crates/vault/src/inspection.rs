//! What `tooldesk doctor` asks of the vault.

use std::{collections::HashSet, fs::File, path::PathBuf};

use tooldesk_core::{
    Result,
    model::{SecretSlot, ToolsetId},
};

use crate::{Vault, header::VaultHeader, keyring::Keyring, secrets::SecretRow, sql::Sql};

impl Vault {
    /// Whether a keyring answers, with or without a vault.
    pub fn probe_keyring() -> Result<()> {
        Keyring::default().get("probe").map(drop)
    }

    /// What is wrong with the database's pages and tables, in SQLCipher's words.
    pub fn damage(&self) -> Result<Vec<String>> {
        let _lock = self.lock()?;
        let db = self.db();
        let pages = db.column("PRAGMA cipher_integrity_check", [])?;
        if !pages.is_empty() {
            return Ok(pages);
        }
        db.column(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
             UNION ALL SELECT 'dangling row in ' || \"table\" FROM pragma_foreign_key_check",
            [],
        )
    }

    /// On Windows the user's profile is private as a whole.
    #[cfg(windows)]
    pub fn files_open_to_others(&self) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    #[cfg(unix)]
    pub fn files_open_to_others(&self) -> Result<Vec<PathBuf>> {
        use crate::files;

        let mut open = Vec::new();
        for path in [files::DATABASE, files::HEADER].map(|name| self.home.join(name)) {
            let metadata = path.metadata().map_err(files::failure(&path))?;
            if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o077 != 0 {
                open.push(path);
            }
        }
        Ok(open)
    }

    /// The secrets that are set but must be entered again, but for those in Deleted.
    pub fn lost_secrets(&self) -> Result<Vec<(ToolsetId, SecretSlot)>> {
        let lock = self.lock()?;
        let mut rows = SecretRow::live(&self.db())?;
        rows.retain(|row| !row.holder.is_listed(&self.keyring));
        let values = self.values_of(&lock, &rows, |row| row.value(&self.key, &self.keyring))?;
        Ok(rows
            .into_iter()
            .zip(values)
            .filter(|(_, value)| value.is_none())
            .map(|(row, _)| (row.toolset, row.slot))
            .collect())
    }

    /// Counts this vault's keyring items that nothing refers to, which a crash can leave, and deletes them if asked.
    pub fn orphaned_items(&self, delete: bool) -> Result<usize> {
        let lock = self.lock()?;
        let orphans = self.orphans(&lock)?;
        if delete {
            orphans.iter().try_for_each(|item| self.keyring.delete(item))?;
            self.delete_discarded_items(&lock)?;
        }
        Ok(orphans.len())
    }

    fn orphans(&self, _lock: &File) -> Result<Vec<String>> {
        let header = VaultHeader::read(&self.home)?;
        let mut items = match header.uses_keyring() {
            true => self.keyring.items()?,
            false => self.db().column("SELECT item FROM discarded_items", [])?,
        };
        let sql =
            "SELECT item FROM (SELECT item FROM secrets UNION SELECT item FROM model_keys) WHERE item IS NOT NULL";
        let used = self.db().column(sql, [])?;
        let used: HashSet<String> = used.into_iter().collect();
        items.retain(|item| header.may_delete(item) && !used.contains(item));
        Ok(items)
    }
}
