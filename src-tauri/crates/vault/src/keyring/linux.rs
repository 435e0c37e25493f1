//! The Secret Service: GNOME Keyring, KWallet, KeePassXC and their like.

use secret_service::{
    EncryptionType, Error as ServiceError,
    blocking::{Item, SecretService},
};
use tooldesk_core::{Message, message, model::Secret};

use super::SERVICE;

const CONTENT_TYPE: &str = "application/octet-stream";

pub enum Error {
    Service(ServiceError),
    /// The name of an item of which the user has made a copy, and changed one.
    CopiesDiffer(String),
}

impl From<ServiceError> for Error {
    fn from(error: ServiceError) -> Self {
        Self::Service(error)
    }
}

pub(super) struct Store(SecretService<'static>);

impl Store {
    pub fn connect() -> Result<Self, ServiceError> {
        let bus = zbus::blocking::Connection::session()?;
        // gnome-keyring now and then serves a client's first request before it has noted the client, and aborts if that
        // request opens a session. Asking for an alias that it lacks is harmless, whatever the answer.
        let (name, path) = (Some("org.freedesktop.secrets"), "/org/freedesktop/secrets");
        bus.call_method(name, path, Some("org.freedesktop.Secret.Service"), "ReadAlias", &SERVICE).ok();
        SecretService::connect_with_existing(EncryptionType::Dh, bus).map(Self)
    }

    pub fn get(&self, name: &str) -> Result<Option<Secret>, Error> {
        let mut values = self.find(&attributes(name))?.iter().map(Item::get_secret).collect::<Result<Vec<_>, _>>()?;
        if values.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(Error::CopiesDiffer(name.to_owned()));
        }
        Ok(values.pop().and_then(|bytes| String::from_utf8(bytes).ok()).map(Secret::from))
    }

    pub fn set(&self, name: &str, value: &Secret) -> Result<(), Error> {
        let (found, value) = (self.find(&attributes(name))?, value.expose().as_bytes());
        // The user may have moved it to another collection.
        if !found.is_empty() {
            return Ok(found.iter().try_for_each(|item| item.set_secret(value, CONTENT_TYPE))?);
        }
        let collection = self.0.get_default_collection()?;
        if collection.is_locked()? {
            collection.unlock()?;
        }
        let label = format!("keyring:{name}@{SERVICE}");
        collection.create_item(&label, attributes(name).into(), value, true, CONTENT_TYPE)?;
        Ok(())
    }

    pub fn delete(&self, name: &str) -> Result<(), Error> {
        Ok(self.find(&attributes(name))?.iter().try_for_each(Item::delete)?)
    }

    pub fn names(&self) -> Result<Vec<String>, Error> {
        // Another process may delete an item meanwhile.
        let name = |item: &Item| item.get_attributes().ok()?.remove("username");
        Ok(self.find(&[("service", SERVICE)])?.iter().filter_map(name).collect())
    }

    /// Unlocks them, for which the service may ask the user.
    fn find(&self, attributes: &[(&str, &str)]) -> Result<Vec<Item<'_>>, Error> {
        let found = self.0.search_items(attributes.iter().copied().collect())?;
        if !found.locked.is_empty() {
            self.0.unlock_all(&Vec::from_iter(&found.locked))?;
        }
        Ok(found.unlocked.into_iter().chain(found.locked).collect())
    }
}

fn attributes(name: &str) -> [(&str, &str); 2] {
    [("service", SERVICE), ("username", name)]
}

pub fn failure(error: Error) -> Message {
    match error {
        Error::CopiesDiffer(name) => message!("vault-keyring-copies-differ", name = name),
        Error::Service(ServiceError::Locked | ServiceError::NoResult | ServiceError::Prompt) => {
            message!("vault-keyring-locked")
        }
        Error::Service(error) => message!("vault-keyring-failed", cause = error),
    }
}
