//! macOS's Keychain and Windows' Credential Manager.

use std::sync::Arc;

#[cfg(target_os = "macos")]
use apple_native_keyring_store::keychain::Store as Native;
pub use keyring_core::Error;
use keyring_core::{CredentialStore, Result};
use tooldesk_core::{Message, message, model::Secret};
#[cfg(windows)]
use windows_native_keyring_store::Store as Native;

use super::SERVICE;

pub(super) struct Store(Arc<CredentialStore>);

impl Store {
    pub fn connect() -> Result<Self> {
        Ok(Self(Native::new()?))
    }

    pub fn get(&self, name: &str) -> Result<Option<Secret>> {
        match self.0.build(SERVICE, name, None)?.get_password() {
            Err(Error::NoEntry | Error::BadEncoding(_)) => Ok(None),
            value => Ok(Some(value?.into())),
        }
    }

    #[cfg(target_os = "macos")]
    pub fn lists(&self, name: &str) -> Result<bool> {
        Ok(!self.0.search(&[("service", SERVICE), ("user", name)].into())?.is_empty())
    }

    pub fn set(&self, name: &str, value: &Secret) -> Result<()> {
        self.0.build(SERVICE, name, None)?.set_password(value.expose())
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        match self.0.build(SERVICE, name, None)?.delete_credential() {
            Err(Error::NoEntry) => Ok(()),
            outcome => outcome,
        }
    }

    pub fn names(&self) -> Result<Vec<String>> {
        let found = self.0.search(&[(if cfg!(windows) { "pattern" } else { "service" }, SERVICE)].into())?;
        Ok(found.iter().filter_map(|entry| Some(entry.get_specifiers()?.1)).collect())
    }
}

pub fn failure(error: Error) -> Message {
    match error {
        error if cfg!(target_os = "macos") => message!("vault-keyring-refused", cause = error),
        Error::NoStorageAccess(_) => message!("vault-keyring-locked"),
        error => message!("vault-keyring-failed", cause = error),
    }
}
