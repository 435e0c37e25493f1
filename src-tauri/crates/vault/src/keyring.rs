//! The system keyring, with a deadline on every call.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

#[cfg(target_os = "macos")]
use apple_native_keyring_store::keychain::Store;
use keyring_core::{CredentialStore, Error as KeyringError};
use tooldesk_core::{ProblemKind, Result, message, model::Secret};
#[cfg(windows)]
use windows_native_keyring_store::Store;
#[cfg(target_os = "linux")]
use zbus_secret_service_keyring_store::Store;

const SERVICE: &str = "tooldesk";
/// Long enough to type a password into the system's unlock prompt, which would itself wait for ever.
const DEADLINE: Duration = Duration::from_secs(60);
/// Windows holds 2,560 bytes of UTF-16. One limit on all systems keeps one behaviour to test.
const LONGEST_VALUE_UNITS: usize = 1280;

/// Connects on first use, and again after a failure.
#[derive(Default)]
pub struct Keyring(Mutex<Option<Arc<CredentialStore>>>);

impl Keyring {
    pub fn can_hold(value: &Secret) -> bool {
        value.expose().encode_utf16().count() <= LONGEST_VALUE_UNITS
    }

    /// `None` only where the keyring answered that it has no such item.
    pub fn get(&self, item: &str) -> Result<Option<Secret>> {
        let item = item.to_owned();
        self.call(move |store| match store.build(SERVICE, &item, None)?.get_password() {
            Err(KeyringError::NoEntry | KeyringError::BadEncoding(_)) => Ok(None),
            value => Ok(Some(value?.into())),
        })
    }

    pub fn set(&self, item: &str, value: &Secret) -> Result<()> {
        let (item, value) = (item.to_owned(), value.clone());
        self.call(move |store| store.build(SERVICE, &item, None)?.set_password(value.expose()))
    }

    pub fn delete(&self, item: &str) -> Result<()> {
        let item = item.to_owned();
        self.call(move |store| match store.build(SERVICE, &item, None)?.delete_credential() {
            Err(KeyringError::NoEntry) => Ok(()),
            outcome => outcome,
        })
    }

    /// The names of all of Tooldesk's items, whichever vault they belong to.
    pub fn items(&self) -> Result<Vec<String>> {
        self.call(|store| {
            let filter = HashMap::from([(if cfg!(windows) { "pattern" } else { "service" }, SERVICE)]);
            Ok(store.search(&filter)?.iter().filter_map(|entry| Some(entry.get_specifiers()?.1)).collect())
        })
    }

    /// A thread of its own gives the call its deadline, and keeps its blocking out of the caller's async runtime.
    fn call<T: Send + 'static>(
        &self,
        work: impl Fn(&CredentialStore) -> keyring_core::Result<T> + Send + 'static,
    ) -> Result<T> {
        let connected = self.store().clone();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let attempt = |store: Arc<CredentialStore>| match work(&*store) {
                Ok(value) => Ok((store, value)),
                Err(KeyringError::NoStorageAccess(_)) => Err(message!("vault-keyring-locked")),
                Err(error) => Err(message!("vault-keyring-failed", cause = error)),
            };
            // A keyring that has restarted no longer knows the kept connection's session.
            let kept = connected.map(&attempt).filter(|it| !matches!(it, Err(it) if it.code == "vault-keyring-failed"));
            let outcome = kept.unwrap_or_else(|| {
                attempt(Store::new().map_err(|error| message!("vault-keyring-absent", cause = error))?)
            });
            sender.send(outcome).ok();
        });
        let outcome = receiver.recv_timeout(DEADLINE).unwrap_or_else(|_| Err(message!("vault-keyring-locked")));
        *self.store() = outcome.as_ref().ok().map(|(store, _)| store.clone());
        outcome.map(|(_, value)| value).map_err(|problem| problem.because(ProblemKind::Vault))
    }

    fn store(&self) -> MutexGuard<'_, Option<Arc<CredentialStore>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
