//! The ways into the vault: keyring, passphrase and recovery key.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock},
    time::Instant,
};

use serde::Serialize;
use tooldesk_core::{Problem, Result, event, message, model::Secret};
use tooldesk_vault::{LOST_SECRETS_NOTE, NoteScope, Protection, Vault};
use ts_rs::TS;

use super::LostSecret;
use crate::{Desk, lock};

/// Backups leave out notes named `local.…`, and another vault has another recovery key.
const RECOVERY_KEY_NOTE: &str = "local.recovery_key_saved";

/// Holds the vault once it is open.
pub(crate) struct VaultOpener {
    home: Option<PathBuf>,
    passphrase: Option<Secret>,
    /// Held while opening, so that the keyring prompts once. It has the failure of [`Desk::open_ahead`].
    opening: Mutex<Option<Problem>>,
    open: OnceLock<Arc<Vault>>,
}

impl VaultOpener {
    pub(crate) fn new(home: Option<PathBuf>, passphrase: Option<Secret>) -> Self {
        Self { home, passphrase, opening: Mutex::default(), open: OnceLock::new() }
    }

    /// The vault if it is open already. Never prompts or blocks on the keyring.
    pub(crate) fn opened(&self) -> Option<Arc<Vault>> {
        self.open.get().cloned()
    }

    pub(crate) fn vault(&self) -> Result<Arc<Vault>> {
        self.open_with(self.passphrase.as_ref())
    }

    fn open_with(&self, passphrase: Option<&Secret>) -> Result<Arc<Vault>> {
        let mut opening = lock(&self.opening);
        opening.take().map_or_else(|| self.open_now(passphrase), Err)
    }

    fn open_now(&self, passphrase: Option<&Secret>) -> Result<Arc<Vault>> {
        if let Some(vault) = self.opened() {
            return Ok(vault);
        }
        let began = Instant::now();
        let vault = self.home().and_then(|home| Vault::open(&home, passphrase));
        let error = vault.as_ref().err().map(Problem::logged_code);
        event!("vault_open", error = error, ms = began.elapsed().as_millis());
        Ok(self.keep(vault?))
    }

    fn keep(&self, vault: Vault) -> Arc<Vault> {
        vault.save_to_files_with(crate::linked::save);
        self.open.get_or_init(|| Arc::new(vault)).clone()
    }

    pub(super) fn home(&self) -> Result<PathBuf> {
        self.home.clone().map_or_else(tooldesk_vault::default_home, Ok)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum VaultState {
    Open { status: VaultStatus },
    Closed { problem: Problem, way_in: WayIn },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VaultStatus {
    pub protection: Protection,
    pub folder: String,
    pub recovery_key_saved: bool,
    /// As of the last look.
    pub secrets_lost: bool,
}

/// What a closed vault can offer, besides trying again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WayIn {
    /// There is no vault yet, and no keyring to make one with.
    NewPassphrase,
    Passphrase,
    RecoveryKey,
    /// The key is right and the database is not: only a new vault and a backup help.
    StartOver,
    None,
}

/// A passphrase as it was typed or piped: its line end is dropped.
pub fn entered_passphrase(passphrase: &Secret) -> Result<Secret> {
    passphrase.entered().map_err(|_| Problem::from(message!("vault-passphrase-empty")).in_field("passphrase"))
}

impl Desk {
    /// Opens the vault before anything asks for it. A failure goes to the first who does, in place of a second prompt.
    pub fn open_ahead(&self) {
        let mut opening = lock(&self.opener.opening);
        *opening = self.opener.open_now(self.opener.passphrase.as_ref()).err();
    }

    /// Opens the vault if that needs no question, and takes in what has changed in the linked files.
    pub fn open_vault(&self) -> Result<()> {
        self.vault().map(|_| self.follow_files())
    }

    /// Opens the vault if that needs no question.
    pub fn vault_state(&self) -> VaultState {
        match self.vault_status() {
            Ok(status) => VaultState::Open { status },
            Err(problem) => VaultState::Closed { way_in: self.way_in(&problem), problem },
        }
    }

    pub fn vault_status(&self) -> Result<VaultStatus> {
        let vault = self.vault()?;
        Ok(VaultStatus {
            protection: vault.protection()?,
            folder: vault.home().display().to_string(),
            recovery_key_saved: vault.note(NoteScope::Vault, RECOVERY_KEY_NOTE)?.is_some(),
            secrets_lost: vault.note(NoteScope::Vault, LOST_SECRETS_NOTE)?.is_some(),
        })
    }

    pub fn has_vault(&self) -> bool {
        self.opener.home().is_ok_and(|home| Vault::exists(&home))
    }

    /// What can be done about this failure to open the vault.
    pub fn way_in(&self, problem: &Problem) -> WayIn {
        match problem.code() {
            "vault-passphrase-needed" | "vault-passphrase-wrong" => WayIn::Passphrase,
            "vault-damaged" => WayIn::StartOver,
            "vault-header-damaged" => WayIn::RecoveryKey,
            code if code.starts_with("vault-key") && self.has_vault() => WayIn::RecoveryKey,
            code if code.starts_with("vault-key") => WayIn::NewPassphrase,
            _ => WayIn::None,
        }
    }

    /// Opens the vault with a passphrase, or creates it behind one.
    pub fn unlock(&self, passphrase: &Secret) -> Result<()> {
        self.opener.open_with(Some(&entered_passphrase(passphrase)?)).map(drop)
    }

    /// From now on the vault opens with `passphrase`, or with the one in the environment, or else with the keyring.
    pub fn recover(&self, recovery_key: &Secret, passphrase: Option<&Secret>) -> Result<Vec<LostSecret>> {
        let passphrase = passphrase.map(entered_passphrase).transpose()?.or_else(|| self.opener.passphrase.clone());
        self.opener.keep(Vault::recover(&self.opener.home()?, recovery_key, passphrase.as_ref())?);
        self.mark_recovery_key_saved()?;
        self.lost_secrets()
    }

    /// Moves a vault that does not open out of the way of a new one, and says where to.
    pub fn start_over(&self) -> Result<String> {
        if !self.has_vault() || self.vault().is_ok() {
            return Err(message!("vault-start-over-needless").into());
        }
        Ok(Vault::set_aside(&self.opener.home()?)?.display().to_string())
    }

    pub fn recovery_key(&self) -> Result<Secret> {
        Ok(self.vault()?.recovery_key())
    }

    pub fn mark_recovery_key_saved(&self) -> Result<()> {
        self.vault()?.set_note(NoteScope::Vault, RECOVERY_KEY_NOTE, Some("yes"))
    }

    /// Sets or changes the passphrase. Without one, the vault moves to the keyring.
    pub fn protect(&self, passphrase: Option<&Secret>) -> Result<()> {
        match passphrase {
            Some(passphrase) => self.vault()?.use_passphrase(&entered_passphrase(passphrase)?),
            None => self.vault()?.use_keyring(),
        }
    }
}
