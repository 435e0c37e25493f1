//! One transaction over the database and the keyring.
//!
//! A new item is written before the commit that refers to it, and an old one is deleted after the commit that lets go
//! of it. So a crash at any point leaves every reference with its item.

use std::{collections::HashSet, fs::File, mem};

use rusqlite::{Connection, TransactionBehavior};
use tooldesk_core::{Result, model::ToolsetId};

use crate::{
    Vault, files,
    header::VaultHeader,
    linked_files::Touched,
    sql::{self, Sql},
};

pub struct Writer<'a> {
    pub(crate) vault: &'a Vault,
    pub(crate) db: &'a Connection,
    /// Read under the lock, since another process may have moved the vault to a passphrase.
    header: Option<VaultHeader>,
    pub(crate) new_items: Vec<String>,
    pub(crate) with_new_secrets: HashSet<ToolsetId>,
    /// The keyring is known to hold the vault's key, or is about to get it.
    pub(crate) has_key: bool,
    pub(crate) touched: Touched,
}

impl Writer<'_> {
    pub(crate) fn header(&mut self) -> Result<&VaultHeader> {
        let header = self.header.take().map_or_else(|| VaultHeader::read(&self.vault.home), Ok)?;
        Ok(self.header.insert(header))
    }
}

impl Vault {
    /// Does all of `work` or none of it. Inside, read through the [`Writer`]: the vault itself is busy.
    pub fn write<T>(&self, work: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        let lock = self.lock()?;
        let (value, with_new_secrets) =
            self.transact(&lock, None, |writer| Ok((work(writer)?, mem::take(&mut writer.with_new_secrets))))?;
        // The write stands even if the keyring is locked now: the items stay listed until a later write deletes them.
        self.delete_discarded_items(&lock).ok();
        drop(lock);
        with_new_secrets.into_iter().try_for_each(|toolset| self.update_fingerprints(toolset)).ok();
        Ok(value)
    }

    /// A write that leaves the keyring alone.
    pub(crate) fn write_rows<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(&self.lock()?, None, |writer| work(writer.db))
    }

    /// A write that outlives this process but perhaps not the power, and so does not wait for the disk.
    pub(crate) fn write_rows_lightly<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        // Every other write takes this lock first, so none is made under the weaker setting.
        let lock = self.lock()?;
        self.db().script("PRAGMA synchronous = NORMAL")?;
        let outcome = self.transact(&lock, None, |writer| work(writer.db));
        self.db().script("PRAGMA synchronous = FULL").and(outcome)
    }

    /// Writers queue for this lock, so none is ever told that the database is busy.
    pub(crate) fn lock(&self) -> Result<File> {
        files::lock(&self.home.join(files::LOCK))
    }

    /// `header` says where new secrets go, if not where the stored header says.
    pub(crate) fn transact<T>(
        &self,
        _lock: &File,
        header: Option<VaultHeader>,
        work: impl FnOnce(&mut Writer) -> Result<T>,
    ) -> Result<T> {
        let mut db = self.db();
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(sql::failure)?;
        let mut writer = Writer {
            vault: self,
            db: &transaction,
            has_key: header.is_some(),
            header,
            new_items: Vec::new(),
            with_new_secrets: HashSet::new(),
            touched: Touched::default(),
        };
        let outcome = work(&mut writer).and_then(|value| writer.save_to_files().map(|()| value));
        let new_items = writer.new_items;
        let outcome = outcome.and_then(|value| transaction.commit().map(|()| value).map_err(sql::failure));
        // After a disk's own error the commit may have reached it all the same, so then its items must stay.
        if outcome.as_ref().is_err_and(|error| error.code() != "vault-disk-failed") {
            new_items.iter().try_for_each(|item| self.keyring.delete(item)).ok();
        }
        outcome
    }

    pub(crate) fn delete_discarded_items(&self, lock: &File) -> Result<()> {
        let items: Vec<String> = self.db().column("SELECT item FROM discarded_items", [])?;
        if items.is_empty() {
            return Ok(());
        }
        let header = VaultHeader::read(&self.home)?;
        items.iter().filter(|item| header.may_delete(item)).try_for_each(|item| self.keyring.delete(item))?;
        self.transact(lock, None, |writer| writer.db.script("DELETE FROM discarded_items"))
    }
}
