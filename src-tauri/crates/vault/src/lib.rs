//! Tooldesk's storage: one SQLCipher database, whose key and secrets live in the system keyring or behind a passphrase.

#![cfg_attr(all(clippy, not(test)), warn(unused_crate_dependencies))]

mod backup;
mod cipher;
mod consents;
mod deleted;
mod files;
mod fingerprints;
mod header;
mod history;
mod inspection;
mod keyring;
mod linked_files;
mod migrations;
mod models;
mod new_tool;
mod notes;
mod opening;
mod protection;
mod queue;
mod secrets;
mod sql;
mod tokens;
mod tools;
mod toolsets;
mod trial_results;
mod trials;
mod upstreams;
mod writer;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

pub use backup::{Backup, BackupContents, NameClash, OnProgress};
pub use deleted::DeletedTool;
pub use files::default_home;
pub use history::{HistoryQuery, HistorySize, IncomingRow, RunRow, StoredRun};
pub use keyring::on_keyring_prompt;
pub use linked_files::{FileStamp, FileState};
pub use notes::{DEMO_NOTE, DRAFT_NOTE, LOST_SECRETS_NOTE, NoteScope, RETIRED_NOTE};
pub use protection::Protection;
pub use queue::{Claim, Delivery, DeliveryRow};
use rusqlite::Connection;
pub use secrets::SecretInfo;
use tooldesk_core::Result;
pub use tools::{StoredTool, ToolPage, ToolRow, ToolVersion};
pub use toolsets::{StoredToolset, ToolsetRow};
pub use trial_results::{EndedRun, TrialSeries};
pub use writer::Writer;

use crate::{cipher::CipherKey, keyring::Keyring, sql::Sql};

/// An open vault. Several processes may have the same one open.
pub struct Vault {
    home: PathBuf,
    key: CipherKey,
    keyring: Keyring,
    connection: Mutex<Connection>,
    fingerprints: Mutex<HashMap<fingerprints::Group, fingerprints::Known>>,
    remembered: OnceLock<Mutex<secrets::Remembered>>,
    save_to_file: OnceLock<linked_files::SaveToFile>,
}

/// How tests look behind the engine. A front end does not depend on this crate, so it cannot.
pub trait HasVault {
    fn vault(&self) -> Result<Arc<Vault>>;
}

impl Vault {
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Changes when another process has written.
    pub fn data_version(&self) -> Result<i64> {
        self.db().value("PRAGMA data_version", [])
    }

    fn db(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still good.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
