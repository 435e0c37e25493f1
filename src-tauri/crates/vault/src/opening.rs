//! Finding the key and opening the database. A failure here changes nothing.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
    thread,
};

use tooldesk_core::{ProblemKind, Result, message, model::Secret};

use crate::{Vault, cipher::CipherKey, files, header::VaultHeader, keyring::Keyring, migrations, sql};

impl Vault {
    /// Opens the vault in `home`, or creates one: behind `passphrase` if there is one, else with the keyring.
    pub fn open(home: &Path, passphrase: Option<&Secret>) -> Result<Self> {
        files::create_folder(home)?;
        let home = dunce::canonicalize(home).map_err(files::failure(home))?;
        let keyring = Keyring::default();
        let header = match VaultHeader::find(&home)? {
            Some(header) => header,
            None => {
                let lock = files::lock(&home.join(files::LOCK))?;
                match VaultHeader::find(&home)? {
                    Some(created_meanwhile) => created_meanwhile,
                    None => {
                        let key = CipherKey::random();
                        install(&VaultHeader::new(&key, passphrase), &home, &key, &keyring)?;
                        drop(lock);
                        return Self::connect(&home, key, keyring);
                    }
                }
            }
        };
        if let Some(wrapped) = &header.wrapped_key {
            let passphrase = passphrase.ok_or(message!("vault-passphrase-needed").because(ProblemKind::Vault))?;
            let key = wrapped.open(passphrase).ok_or(message!("vault-passphrase-wrong").because(ProblemKind::Vault))?;
            return Self::connect(&home, key, keyring);
        }
        let (key, owner) = thread::scope(|scope| {
            // SQLCipher starts its ciphers on first use, which can happen while the keyring answers.
            scope.spawn(|| drop(rusqlite::Connection::open_in_memory()));
            read_key_item(&header, &keyring)
        })?;
        let vault = Self::connect(&home, key, keyring)?;
        if owner != Path::new(&*home.to_string_lossy()) {
            vault.take_ownership()?;
        }
        Ok(vault)
    }

    pub(crate) fn connect(home: &Path, key: CipherKey, keyring: Keyring) -> Result<Self> {
        let path = home.join(files::DATABASE);
        // A connection that sees a database half made would keep the salt that it guessed for it.
        let is_new = fs::metadata(&path).map_or(true, |file| file.len() == 0);
        let lock = is_new.then(|| files::lock(&home.join(files::LOCK))).transpose()?;
        let mut db = sql::connect(&path, &key)?;
        if migrations::format_of(&db)? < migrations::FORMAT {
            let _lock = lock.map_or_else(|| files::lock(&home.join(files::LOCK)), Ok)?;
            let format = migrations::format_of(&db)?;
            if (1..migrations::FORMAT).contains(&format) {
                let copy = home.join(format!("vault-format-{format}.db"));
                // One that is there already is from an attempt that failed, and may be half written.
                fs::remove_file(&copy).ok();
                sql::copy(&db, &copy, &key)?;
            }
            migrations::apply(&mut db, &key)?;
        }
        Ok(Self {
            home: home.to_owned(),
            key,
            keyring,
            connection: Mutex::new(db),
            fingerprints: Mutex::default(),
            remembered: OnceLock::new(),
            save_to_file: OnceLock::new(),
        })
    }
}

impl Vault {
    /// Writes the key back into a keyring that has lost it while the vault was open, and says whether it had to.
    pub fn keep_key(&self) -> Result<bool> {
        let _lock = self.lock()?;
        self.keep_key_for(&VaultHeader::read(&self.home)?)
    }

    pub(crate) fn keep_key_for(&self, header: &VaultHeader) -> Result<bool> {
        match header.uses_keyring().then(|| read_key_item(header, &self.keyring)) {
            Some(Err(error)) if matches!(error.code(), "vault-key-missing" | "vault-key-swapped") => {
                write_key_item(header, &self.home, &self.key, &self.keyring).map(|()| true)
            }
            Some(Err(error)) => Err(error),
            _ => Ok(false),
        }
    }
}

/// Makes `header` the vault's, after the keyring has the key if it is to hold it.
pub fn install(header: &VaultHeader, home: &Path, key: &CipherKey, keyring: &Keyring) -> Result<()> {
    if header.uses_keyring() {
        write_key_item(header, home, key, keyring)?;
    }
    header.write(home).inspect_err(|_| {
        if header.uses_keyring() && !VaultHeader::read(home).is_ok_and(|stored| stored.id == header.id) {
            keyring.delete(&header.key_item()).ok();
        }
    })
}

/// Beside the key goes the folder that owns the items, which tells a copy of the vault from the original.
pub fn write_key_item(header: &VaultHeader, home: &Path, key: &CipherKey, keyring: &Keyring) -> Result<()> {
    keyring.set(&header.key_item(), &format!("{} {}", *key.to_hex(), home.display()).into())
}

pub fn read_key_item(header: &VaultHeader, keyring: &Keyring) -> Result<(CipherKey, PathBuf)> {
    let item = keyring.get(&header.key_item())?.ok_or(message!("vault-key-missing").because(ProblemKind::Vault))?;
    let (key, owner) = item.expose().split_once(' ').unwrap_or((item.expose(), ""));
    let key = CipherKey::from_hex(key).filter(|key| header.accepts(key));
    Ok((key.ok_or(message!("vault-key-swapped").because(ProblemKind::Vault))?, owner.into()))
}
