//! Where tokens are kept, and whose turn it is to renew them.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::sync::OwnedMutexGuard;
use tooldesk_core::{
    Result,
    model::{Auth, Registration, SecretKind, SecretSlot, TokenFacts, Tokens, ToolsetId},
    wire::Masker,
};
use tooldesk_vault::{Claim, Vault};

use super::client::Setback;
use crate::{Desk, Job, lock};

/// How often a process looks whether another has finished renewing.
const LOOK_EVERY: Duration = Duration::from_millis(25);

#[derive(Clone)]
pub(crate) struct Held {
    pub facts: TokenFacts,
    pub tokens: Tokens,
}

impl Held {
    pub fn hide_in(&self, masker: &Masker) {
        self.tokens.each().for_each(|token| masker.learn(&SecretKind::AccessToken, token));
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Vault(ToolsetId, SecretSlot),
    /// For this process only, by any name.
    Memory(String),
}

/// This process's side of each place.
#[derive(Default)]
pub(crate) struct Memory(Mutex<HashMap<Place, Arc<Shared>>>);

#[derive(Default)]
struct Shared {
    /// What was read or got last. With a vault it spares the keyring.
    held: Mutex<Option<Held>>,
    /// How the last turn failed, if it did.
    turn: Arc<tokio::sync::Mutex<Option<Setback>>>,
    /// Held from the offer of a sign-in to its end. It is apart from the turn, since the user may take minutes.
    offering: tokio::sync::Mutex<()>,
    /// By issuer, where there is no vault.
    registrations: Mutex<HashMap<String, Registration>>,
    /// The origins that the user has let a secret go to that is not stored.
    agreed: Mutex<HashSet<String>>,
}

impl Memory {
    /// Without a vault, nothing else knows the tokens of a toolset's other tools.
    pub fn hide_in(&self, masker: &Masker) {
        let places = lock(&self.0);
        let unstored = places.iter().filter(|(place, _)| matches!(place, Place::Memory(_)));
        unstored.for_each(|(_, shared)| lock(&shared.held).iter().for_each(|held| held.hide_in(masker)));
    }
}

/// The tokens of one place.
#[derive(Clone)]
pub(crate) struct Store {
    stored: Option<(Arc<Vault>, ToolsetId, SecretSlot)>,
    shared: Arc<Shared>,
}

/// While it lasts, nobody else changes the place's tokens, in this process or another.
pub(crate) struct Turn {
    pub setback: OwnedMutexGuard<Option<Setback>>,
    _claim: Option<Claim>,
}

impl Desk {
    pub(crate) fn token_store(&self, place: Place) -> Result<Store> {
        let stored = match &place {
            Place::Vault(id, slot) => Some((self.vault()?, *id, slot.clone())),
            Place::Memory(_) => None,
        };
        Ok(Store { stored, shared: lock(&self.tokens.0).entry(place).or_default().clone() })
    }
}

impl Store {
    pub fn outlives_process(&self) -> bool {
        self.stored.is_some()
    }

    /// It reads no secret.
    pub fn facts(&self) -> Result<Option<TokenFacts>> {
        match &self.stored {
            Some((vault, id, slot)) => vault.token_facts(*id, slot),
            None => Ok(lock(&self.shared.held).as_ref().map(|held| held.facts.clone())),
        }
    }

    pub fn load(&self) -> Result<Option<Held>> {
        let mut held = lock(&self.shared.held);
        if let Some((vault, id, slot)) = &self.stored
            && vault.token_facts(*id, slot)?.as_ref() != held.as_ref().map(|held| &held.facts)
        {
            *held = vault.tokens(*id, slot)?.map(|(facts, tokens)| Held { facts, tokens });
        }
        Ok(held.clone())
    }

    pub fn save(&self, _turn: &Turn, new: &Held) -> Result<()> {
        let mut held = lock(&self.shared.held);
        if let Some((vault, id, slot)) = &self.stored {
            vault.keep_tokens(*id, slot, &new.facts, &new.tokens)?;
        }
        *held = Some(new.clone());
        Ok(())
    }

    pub fn clear(&self, _turn: &Turn) -> Result<()> {
        let mut held = lock(&self.shared.held);
        if let Some((vault, id, slot)) = &self.stored {
            vault.write(|tx| tx.remove_secret(*id, slot))?;
        }
        *held = None;
        Ok(())
    }

    pub fn registration(&self, issuer: &str) -> Result<Option<Registration>> {
        match &self.stored {
            Some((vault, id, _)) => vault.registration(*id, issuer),
            None => Ok(lock(&self.shared.registrations).get(issuer).cloned()),
        }
    }

    pub fn keep_registration(&self, issuer: &str, client: &Registration) -> Result<()> {
        if let Some((vault, id, _)) = &self.stored {
            return vault.keep_registration(*id, issuer, client);
        }
        lock(&self.shared.registrations).insert(issuer.to_owned(), client.clone());
        Ok(())
    }

    /// Whether the secret may go to `origin`. A stored one, which is in `slot`, remembers that itself.
    pub fn is_agreed(&self, slot: Option<&SecretSlot>, origin: &String) -> Result<bool> {
        let Some(((vault, id, _), slot)) = self.stored.as_ref().zip(slot) else {
            return Ok(lock(&self.shared.agreed).contains(origin));
        };
        Ok(vault.secrets(*id)?.iter().any(|info| info.slot == *slot && info.origins.contains(origin)))
    }

    pub fn agree(&self, slot: Option<&SecretSlot>, origin: &str) -> Result<()> {
        if let Some(((vault, id, _), slot)) = self.stored.as_ref().zip(slot) {
            return vault.allow_origin(*id, slot, origin);
        }
        lock(&self.shared.agreed).insert(origin.to_owned());
        Ok(())
    }

    /// Makes a toolset that has no authentication use OAuth, and says whether it was one.
    pub fn take_oauth(&self) -> Result<bool> {
        let Some((vault, id, _)) = &self.stored else { return Ok(false) };
        vault.write(|tx| {
            let mut toolset = tx.toolset(*id)?.toolset;
            let had_none = toolset.auth == Auth::None;
            if had_none {
                toolset.auth = Auth::Oauth2(Box::default());
                tx.update_toolset(*id, None, &toolset)?;
            }
            Ok(had_none)
        })
    }

    pub async fn offering(&self, job: &Job) -> Result<tokio::sync::MutexGuard<'_, ()>> {
        job.unless_cancelled(self.shared.offering.lock()).await
    }

    pub async fn turn(&self, job: &Job) -> Result<Turn> {
        let setback = job.unless_cancelled(self.shared.turn.clone().lock_owned()).await?;
        let Some((vault, id, slot)) = &self.stored else { return Ok(Turn { setback, _claim: None }) };
        loop {
            if let Some(claim) = vault.claim_tokens(*id, slot)? {
                return Ok(Turn { setback, _claim: Some(claim) });
            }
            job.unless_cancelled(tokio::time::sleep(LOOK_EVERY)).await?;
        }
    }
}
