//! Opening the vault, and keeping it safe.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use tooldesk_core::{Result, model::Secret};
use tooldesk_vault::Vault;

/// Holds the vault once it is open.
pub(crate) struct Gate {
    home: Option<PathBuf>,
    passphrase: Option<Secret>,
    open: Mutex<Option<Arc<Vault>>>,
}

impl Gate {
    pub(crate) fn new(home: Option<PathBuf>, passphrase: Option<Secret>) -> Self {
        Self { home, passphrase, open: Mutex::default() }
    }

    /// The vault if it is open already. Never prompts or blocks on the keyring.
    pub(crate) fn opened(&self) -> Option<Arc<Vault>> {
        self.open.try_lock().ok()?.clone()
    }

    pub(crate) fn vault(&self) -> Result<Arc<Vault>> {
        let mut open = self.open.lock().expect("opening does not panic");
        if let Some(vault) = &*open {
            return Ok(vault.clone());
        }
        let home = self.home.clone().map_or_else(tooldesk_vault::default_home, Ok)?;
        Ok(open.insert(Arc::new(Vault::open(&home, self.passphrase.as_ref())?)).clone())
    }
}
