//! The stored secrets that one piece of work has read, and the masker that hides all of a toolset's.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use tooldesk_core::{
    Result,
    model::{Secret, SecretKind, SecretSlot},
    model_entry,
    wire::{Fingerprint, Fingerprints, Masker},
};

use super::{Source, SourceStore};

/// What one piece of work has read, so that a run over many tools asks the keyring once for each secret.
#[derive(Default)]
pub(crate) struct SecretsRead {
    values: HashMap<SecretSlot, Secret>,
    fingerprints: Option<Arc<Fingerprints>>,
    model_keys: Option<Arc<Fingerprints>>,
}

impl Source {
    pub(crate) fn stored_secret(&self, slot: &SecretSlot) -> Result<Option<Secret>> {
        let SourceStore::Vault { vault, id, read, .. } = &self.store else { return Ok(None) };
        let read = &mut read.lock().expect("reading a secret does not panic").values;
        if !read.contains_key(slot) {
            read.extend(vault.read_secret(*id, slot)?.map(|secret| (slot.clone(), secret)));
        }
        Ok(read.get(slot).cloned())
    }

    /// Hides every secret of the toolset, since one server often holds them all and may repeat any, and the models' keys.
    pub fn masker(&self) -> Result<Masker> {
        self.hiding_model_keys(Masker::default().and(self.fingerprints()?))
    }

    /// Adds the environment's key, and those of the vault's models.
    pub(crate) fn hiding_model_keys(&self, masker: Masker) -> Result<Masker> {
        static OF_VARIABLES: LazyLock<Arc<Fingerprints>> = LazyLock::new(|| {
            let mut keys = crate::own_env::values(|name| name == model_entry::KEY_VARIABLE);
            // It may have come in the URL.
            keys.extend(crate::models::of_environment().ok().flatten().and_then(|open| open.key));
            Arc::new(keys.iter().flat_map(Fingerprint::of_model_key).collect())
        });
        let masker = masker.and(OF_VARIABLES.clone());
        let SourceStore::Vault { vault, read, .. } = &self.store else { return Ok(masker) };
        let known = &mut read.lock().expect("reading a secret does not panic").model_keys;
        let fingerprints = known.take().map_or_else(|| vault.model_key_fingerprints(), Ok)?;
        Ok(masker.and(known.insert(fingerprints).clone()))
    }

    pub(crate) fn fingerprints(&self) -> Result<Arc<Fingerprints>> {
        static OF_VARIABLES: LazyLock<Arc<Fingerprints>> = LazyLock::new(|| {
            let is_secret = |name: &str| {
                ["TOOLDESK_SECRET", "TOOLDESK_PREVIOUS_SECRET", "TOOLDESK_PRIVATE_"]
                    .iter()
                    .any(|it| name.starts_with(it))
            };
            let secrets = crate::own_env::values(is_secret).into_iter();
            Arc::new(secrets.flat_map(|secret| Fingerprint::of(&SecretKind::Credential, &secret)).collect())
        });
        let SourceStore::Vault { vault, id, read, .. } = &self.store else { return Ok(OF_VARIABLES.clone()) };
        let known = &mut read.lock().expect("reading a secret does not panic").fingerprints;
        let fingerprints = known.take().map_or_else(|| vault.fingerprints(*id), Ok)?;
        Ok(known.insert(fingerprints).clone())
    }
}
