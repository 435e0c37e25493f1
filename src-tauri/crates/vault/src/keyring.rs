//! The system keyring, with a deadline on every call.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc},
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
/// A keyring that takes longer is most likely asking the user.
const PROMPT_DELAY: Duration = Duration::from_millis(1500);
/// Windows holds 2,560 bytes of UTF-16. One limit on all systems keeps one behaviour to test.
const LONGEST_VALUE_UNITS: usize = 1280;

static ON_PROMPT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has `tell` called whenever the keyring seems to wait for the user. The process keeps the first that it is given.
pub fn on_keyring_prompt(tell: impl Fn() + Send + Sync + 'static) {
    ON_PROMPT.get_or_init(|| Box::new(tell));
}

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

    /// The Keychain asks the user before it gives an item's value, and not before it lists the item.
    /// Elsewhere only reading shows that an item can be read, so this is false.
    pub fn lists(&self, item: &str) -> bool {
        let item = item.to_owned();
        let search = move |store: &CredentialStore| store.search(&[("service", SERVICE), ("user", &*item)].into());
        cfg!(target_os = "macos") && self.call(search).is_ok_and(|found| !found.is_empty())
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
        // Only Linux has a connection to keep. On macOS a second attempt would repeat a prompt that was just denied.
        let connected = self.store().clone().filter(|_| cfg!(target_os = "linux"));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let attempt = |store: Arc<CredentialStore>| match work(&*store) {
                Ok(value) => Ok((store, value)),
                Err(error) if cfg!(target_os = "macos") => Err(message!("vault-keyring-refused", cause = error)),
                Err(KeyringError::NoStorageAccess(_)) => Err(message!("vault-keyring-locked")),
                Err(error) => Err(message!("vault-keyring-failed", cause = error)),
            };
            // A Secret Service that has restarted no longer knows the kept connection's session.
            let kept = connected.map(&attempt).filter(|it| !matches!(it, Err(it) if it.code == "vault-keyring-failed"));
            let outcome = kept.unwrap_or_else(|| {
                attempt(Store::new().map_err(|error| message!("vault-keyring-absent", cause = error))?)
            });
            sender.send(outcome).ok();
        });
        let outcome = receiver.recv_timeout(PROMPT_DELAY).or_else(|_| {
            ON_PROMPT.get().inspect(|tell| tell());
            receiver.recv_timeout(DEADLINE)
        });
        let outcome = outcome.unwrap_or_else(|_| Err(message!("vault-keyring-locked")));
        *self.store() = outcome.as_ref().ok().map(|(store, _)| store.clone());
        outcome.map(|(_, value)| value).map_err(|problem| problem.because(ProblemKind::Vault))
    }

    fn store(&self) -> MutexGuard<'_, Option<Arc<CredentialStore>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
