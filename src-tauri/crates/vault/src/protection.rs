//! What guards the vault's key, and how that changes. The key itself never does.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use serde::Serialize;
use tooldesk_core::{ProblemKind, Result, message, model::Secret};
use ts_rs::TS;

use crate::{
    Vault,
    cipher::{CipherKey, WrappedKey},
    files,
    header::VaultHeader,
    keyring::Keyring,
    migrations, opening,
    secrets::SecretRow,
    sql::{self, Sql},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Protection {
    Keyring,
    Passphrase,
}

impl Vault {
    pub fn exists(home: &Path) -> bool {
        [files::HEADER, files::DATABASE].iter().any(|name| home.join(name).exists())
    }

    pub fn protection(&self) -> Result<Protection> {
        Ok(if VaultHeader::read(&self.home)?.uses_keyring() { Protection::Keyring } else { Protection::Passphrase })
    }

    /// The database's key, in groups that can be copied by hand.
    pub fn recovery_key(&self) -> Secret {
        let hex = self.key.to_hex();
        let groups: Vec<_> = (0..hex.len()).step_by(8).map(|start| &hex[start..start + 8]).collect();
        groups.join("-").to_uppercase().into()
    }

    /// Opens the vault with its recovery key, and from now on with `passphrase` or else the keyring.
    /// Secrets keep their references, so those whose items come back work again.
    pub fn recover(home: &Path, recovery_key: &Secret, passphrase: Option<&Secret>) -> Result<Self> {
        let digits: String = recovery_key.expose().chars().filter(|letter| letter.is_alphanumeric()).collect();
        let key = CipherKey::from_hex(&digits).ok_or(message!("vault-recovery-key-malformed"))?;
        if !Self::exists(home) {
            return Err(message!("vault-missing", path = home.display()).into());
        }
        let home = &dunce::canonicalize(home).map_err(files::failure(home))?;
        let lock = files::lock(&home.join(files::LOCK))?;
        let wrong_key = || message!("vault-recovery-key-wrong").because(ProblemKind::Vault);
        let old = match VaultHeader::read(home) {
            Ok(header) if !header.accepts(&key) => return Err(wrong_key()),
            Err(error) if error.code() != "vault-header-damaged" => return Err(error),
            header => header.ok(),
        };
        let database = home.join(files::DATABASE);
        match sql::connect(&database, &key).and_then(|db| migrations::format_of(&db)) {
            Err(error) if old.is_none() && error.code() == "vault-damaged" => return Err(wrong_key()),
            format => format?,
        };
        let mut header = VaultHeader::new(&key, passphrase);
        // Only a key item can show that these files are not a copy, so without one they claim no old items.
        if let Some(old) = old.filter(|old| old.uses_keyring() && header.uses_keyring()) {
            header.id = old.id;
        }
        let keyring = Keyring::default();
        opening::install(&header, home, &key, &keyring)?;
        drop(lock);
        Self::connect(home, key, keyring)
    }

    /// Sets or changes the passphrase, and takes the key and every secret out of the keyring.
    pub fn use_passphrase(&self, passphrase: &Secret) -> Result<()> {
        let lock = self.lock()?;
        let old = VaultHeader::read(&self.home)?;
        let mut header = old.clone();
        header.wrapped_key = Some(WrappedKey::new(&self.key, passphrase));
        if old.uses_keyring() {
            self.move_secrets(&lock, &header)?;
            let discard = "INSERT OR IGNORE INTO discarded_items VALUES (?), (?)";
            self.transact(&lock, None, |writer| writer.db.change(discard, [old.key_item(), old.fingerprint_item()]))?;
        }
        header.write(&self.home)?;
        self.delete_discarded_items(&lock)
    }

    /// Puts the key and the secrets into the keyring. The passphrase stops working.
    pub fn use_keyring(&self) -> Result<()> {
        let lock = self.lock()?;
        let mut header = VaultHeader::read(&self.home)?;
        if !header.uses_keyring() {
            // Under a new id, since a passphrase vault may have been copied.
            header = VaultHeader::new(&self.key, None);
            opening::install(&header, &self.home, &self.key, &self.keyring)?;
        }
        self.move_secrets(&lock, &header)?;
        self.delete_discarded_items(&lock)
    }

    /// Makes room for a new vault by moving one that cannot be opened into a folder of its own, which it gives.
    pub fn set_aside(home: &Path) -> Result<PathBuf> {
        let _lock = files::lock(&home.join(files::LOCK))?;
        let mut folders = (1..).map(|number| home.join(format!("set-aside-{number}")));
        let folder = folders.find(|folder| !folder.exists()).expect("the numbers never end");
        files::create_folder(&folder)?;
        for name in ["vault.db-wal", "vault.db-shm", files::DATABASE, files::HEADER] {
            let path = home.join(name);
            if path.exists() {
                fs::rename(&path, folder.join(name)).map_err(files::failure(&path))?;
            }
        }
        Ok(folder)
    }

    /// For a vault whose items name another folder. If it was moved it takes them over; a copy gets its own.
    pub(crate) fn take_ownership(&self) -> Result<()> {
        let lock = self.lock()?;
        let header = VaultHeader::read(&self.home)?;
        let (_, owner) = opening::read_key_item(&header, &self.keyring)?;
        if owner == self.home {
            return Ok(());
        }
        // The same folder has other names: a link left after a move, or the `\\?\C:\…` that older releases wrote.
        let is_here = dunce::canonicalize(&owner).is_ok_and(|owner| owner == self.home);
        if is_here || !VaultHeader::read(&owner).is_ok_and(|original| original.id == header.id) {
            return opening::write_key_item(&header, &self.home, &self.key, &self.keyring);
        }
        let own = VaultHeader::new(&self.key, None);
        self.move_secrets(&lock, &own)?;
        opening::install(&own, &self.home, &self.key, &self.keyring)?;
        self.delete_discarded_items(&lock)
    }

    /// Stores every secret anew, where `header` keeps them.
    fn move_secrets(&self, lock: &File, header: &VaultHeader) -> Result<()> {
        self.transact(lock, Some(header.clone()), |writer| {
            writer.move_model_keys()?;
            SecretRow::all(writer.db)?.into_iter().try_for_each(|row| {
                let value = row.value(&self.key, &self.keyring)?;
                writer.store_secret(row, value.as_ref())
            })
        })
    }
}
