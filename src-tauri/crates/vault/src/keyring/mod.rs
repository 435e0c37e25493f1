//! The system keyring, with a deadline on every call.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "macos_windows.rs")]
mod system;

use std::{
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc},
    thread,
    time::Duration,
};

use system::Store;
use tooldesk_core::{ProblemKind, Result, message, model::Secret};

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
pub struct Keyring(Mutex<Option<Arc<Store>>>);

impl Keyring {
    pub fn can_hold(value: &Secret) -> bool {
        value.expose().encode_utf16().count() <= LONGEST_VALUE_UNITS
    }

    /// `None` only where the keyring answered that it has no such item.
    pub fn get(&self, item: &str) -> Result<Option<Secret>> {
        let item = item.to_owned();
        self.call(move |store| store.get(&item))
    }

    /// The Keychain asks the user before it gives an item's value, and not before it lists the item.
    #[cfg(target_os = "macos")]
    pub fn lists(&self, item: &str) -> bool {
        let item = item.to_owned();
        self.call(move |store| store.lists(&item)).unwrap_or(false)
    }

    /// Here only reading shows that an item can be read.
    #[cfg(not(target_os = "macos"))]
    pub fn lists(&self, _item: &str) -> bool {
        false
    }

    pub fn set(&self, item: &str, value: &Secret) -> Result<()> {
        let (item, value) = (item.to_owned(), value.clone());
        self.call(move |store| store.set(&item, &value))
    }

    pub fn delete(&self, item: &str) -> Result<()> {
        let item = item.to_owned();
        self.call(move |store| store.delete(&item))
    }

    /// The names of all of Tooldesk's items, whichever vault they belong to.
    pub fn items(&self) -> Result<Vec<String>> {
        self.call(Store::names)
    }

    /// A thread of its own gives the call its deadline, and keeps its blocking out of the caller's async runtime.
    fn call<T: Send + 'static>(&self, work: impl Fn(&Store) -> Result<T, system::Error> + Send + 'static) -> Result<T> {
        // Only Linux has a connection to keep. On macOS a second attempt would repeat a prompt that was just denied.
        let connected = self.store().clone().filter(|_| cfg!(target_os = "linux"));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let attempt = |store: Arc<Store>| work(&store).map(|value| (store, value)).map_err(system::failure);
            // A Secret Service that has restarted no longer knows the kept connection's session.
            let kept = connected.map(&attempt).filter(|it| !matches!(it, Err(it) if it.code == "vault-keyring-failed"));
            let outcome = kept.unwrap_or_else(|| {
                attempt(Store::connect().map_err(|error| message!("vault-keyring-absent", cause = error))?.into())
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

    fn store(&self) -> MutexGuard<'_, Option<Arc<Store>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
