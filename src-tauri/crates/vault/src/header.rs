//! `vault.json`: the little that must be known before the database can be opened.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};
use tooldesk_core::{ProblemKind, Result, message, model::Secret};

use crate::{
    cipher::{self, CipherKey, Hex, WrappedKey},
    files,
    sql::json_text,
};

const FORMAT: u32 = 1;
const PROOF_PLACE: &[u8] = b"key proof";

#[derive(Clone, Serialize, Deserialize)]
pub struct VaultHeader {
    format: u32,
    /// Starts the name of each keyring item that this vault owns.
    pub id: String,
    /// Tells a wrong key from a damaged database.
    #[serde(with = "Hex")]
    key_proof: Vec<u8>,
    /// Absent where the keyring holds the key.
    pub wrapped_key: Option<WrappedKey>,
}

impl VaultHeader {
    pub fn new(key: &CipherKey, passphrase: Option<&Secret>) -> Self {
        Self {
            format: FORMAT,
            id: cipher::random_name(),
            key_proof: key.for_sealing().seal(&[], PROOF_PLACE),
            wrapped_key: passphrase.map(|passphrase| WrappedKey::new(key, passphrase)),
        }
    }

    /// `None` where there is no vault yet.
    pub fn find(home: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct AnyFormat {
            format: u32,
        }

        let path = home.join(files::HEADER);
        // Looked at first, since a process that is creating the vault writes the header first.
        let has_database = home.join(files::DATABASE).exists();
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !has_database => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            text => text.map_err(files::failure(&path))?,
        };
        if serde_json::from_slice(&text).is_ok_and(|AnyFormat { format }| format > FORMAT) {
            return Err(message!("vault-newer").because(ProblemKind::Vault));
        }
        serde_json::from_slice(&text)
            .map(Some)
            .map_err(|_| message!("vault-header-damaged", path = path.display()).because(ProblemKind::Vault))
    }

    pub fn read(home: &Path) -> Result<Self> {
        Self::find(home)?.ok_or_else(|| message!("vault-missing", path = home.display()).because(ProblemKind::Vault))
    }

    pub fn write(&self, home: &Path) -> Result<()> {
        let path = home.join(files::HEADER);
        let failure = files::failure(&path);
        files::replace(&path, &failure, |file| file.write_all(json_text(self).as_bytes()).map_err(&failure))
    }

    pub fn accepts(&self, key: &CipherKey) -> bool {
        key.for_sealing().unseal(&self.key_proof, PROOF_PLACE).is_some()
    }

    pub fn uses_keyring(&self) -> bool {
        self.wrapped_key.is_none()
    }

    pub fn key_item(&self) -> String {
        format!("{}/key", self.id)
    }

    pub fn fingerprint_item(&self) -> String {
        format!("{}/fingerprints", self.id)
    }

    pub fn new_secret_item(&self) -> String {
        format!("{}/secret/{}", self.id, cipher::random_name())
    }

    /// Never another vault's item, and never a key while the keyring is what holds it.
    pub fn may_delete(&self, item: &str) -> bool {
        item.starts_with(&self.id)
            && !(self.uses_keyring() && (item == self.key_item() || item == self.fingerprint_item()))
    }
}
