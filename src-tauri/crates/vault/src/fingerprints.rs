//! The fingerprints of a toolset's secrets, so that a call can mask them all without reading each from the keyring.
//!
//! They are a cache: whatever is missing, stale or unreadable is made again from the secrets.

use std::{
    collections::HashMap,
    sync::{Arc, PoisonError},
};

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::ToolsetId,
    wire::{Fingerprint, Fingerprints},
};

use crate::{
    NoteScope, Vault, Writer,
    cipher::CipherKey,
    header::VaultHeader,
    notes,
    secrets::{Holder, SecretRow},
    sql::Sql,
};

/// The fingerprints' key is itself one item, and macOS may ask the user about each item that is read.
pub(crate) const MOST_READ_EACH_TIME: usize = 1;
/// Has the sealed fingerprints of the models' keys.
pub(crate) const MODEL_KEYS_NOTE: &str = "local.model_key_fingerprints";
/// Another release may look for other spellings, so it cannot open these, and makes its own.
const PLACE: &[u8] = concat!("fingerprints ", env!("CARGO_PKG_VERSION")).as_bytes();

/// For each toolset, its `secrets_turn` and what held then.
pub(crate) type Known = HashMap<ToolsetId, (i64, Arc<Fingerprints>)>;

/// A fingerprint, after the tag of the row that it was made from.
type Tagged = (Tag, Fingerprint);
type Tag = [u8; 12];

struct Made {
    tagged: Vec<Tagged>,
    /// The keyring answered for every secret.
    is_whole: bool,
    is_worth_keeping: bool,
}

impl Writer<'_> {
    /// With those of the secrets that this transaction has set.
    pub fn fingerprints(&self, toolset: ToolsetId) -> Result<Arc<Fingerprints>> {
        let rows = || SecretRow::of_toolset(self.db, toolset);
        let made = self.vault.make_fingerprints(turn(self.db, toolset)?, stored(self.db, toolset)?, rows)?;
        Ok(Arc::new(made.tagged.into_iter().map(|(_, print)| print).collect()))
    }
}

impl Vault {
    /// Of all the toolset's secrets that can be read, those of its tools, environments and deleted tools included.
    pub fn fingerprints(&self, toolset: ToolsetId) -> Result<Arc<Fingerprints>> {
        // Held throughout, so that many calls at once make them once.
        let mut known = self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = turn(&self.db(), toolset)?;
        if let Some((_, prints)) = known.get(&toolset).filter(|(then, _)| *then == turn) {
            return Ok(prints.clone());
        }
        let stored = stored(&self.db(), toolset)?;
        let rows = || SecretRow::of_toolset(&self.db(), toolset);
        let Made { tagged, is_whole, is_worth_keeping } = self.make_fingerprints(turn, stored, rows)?;
        // They are right without being kept.
        is_worth_keeping.then(|| self.keep_fingerprints(toolset, is_whole.then_some(turn), &tagged).ok());
        let prints = Arc::new(Fingerprints::from_iter(tagged.into_iter().map(|(_, print)| print)));
        if is_whole {
            known.insert(toolset, (turn, prints.clone()));
        }
        Ok(prints)
    }

    /// Makes those of secrets that have just been stored, so that no call has to.
    pub(crate) fn update_fingerprints(&self, toolset: ToolsetId) -> Result<()> {
        if self.has_more_secrets(toolset, MOST_READ_EACH_TIME)? { self.fingerprints(toolset).map(drop) } else { Ok(()) }
    }

    fn make_fingerprints(
        &self,
        turn: i64,
        stored: Option<(i64, Vec<u8>)>,
        rows: impl FnOnce() -> Result<Vec<SecretRow>>,
    ) -> Result<Made> {
        let stored = stored.and_then(|(then, sealed)| {
            let key = self.fingerprint_key(&VaultHeader::read(&self.home).ok()?).ok()??;
            Some((then, read(&key.unseal(&sealed, PLACE)?)))
        });
        let mut earlier: HashMap<Tag, Vec<Fingerprint>> = HashMap::new();
        match stored {
            Some((then, tagged)) if then == turn => {
                return Ok(Made { tagged, is_whole: true, is_worth_keeping: false });
            }
            stored => (stored.into_iter().flat_map(|(_, tagged)| tagged))
                .for_each(|(tag, print)| earlier.entry(tag).or_default().push(print)),
        }

        let rows = rows()?;
        let (mut tagged, mut is_whole, mut has_keyring) = (Vec::new(), true, true);
        for (row, tag) in rows.iter().filter_map(|row| Some((row, tag(&row.holder)?))) {
            if let Some(prints) = earlier.get(&tag) {
                tagged.extend(prints.iter().map(|print| (tag, *print)));
                continue;
            }
            // A locked keyring would prompt again for each.
            let value = if has_keyring { row.value(&self.key, &self.keyring) } else { Ok(row.unsealed(&self.key)) };
            has_keyring &= value.is_ok();
            match value.or_else(|failure| self.do_without_keyring(failure).map(|()| None))? {
                Some(secret) => tagged.extend(Fingerprint::of(&row.slot.kind, &secret).into_iter().map(|it| (tag, it))),
                // A lost item may come back, as when a keyring is restored.
                None => is_whole = false,
            }
        }
        let is_news = is_whole || tagged.iter().any(|(tag, _)| !earlier.contains_key(tag));
        Ok(Made { tagged, is_whole, is_worth_keeping: rows.len() > MOST_READ_EACH_TIME && has_keyring && is_news })
    }

    fn keep_fingerprints(&self, toolset: ToolsetId, turn: Option<i64>, tagged: &[Tagged]) -> Result<()> {
        let lock = self.lock()?;
        let key = self.fingerprint_key_or_new(&VaultHeader::read(&self.home)?)?;
        let values = (toolset.0, turn.unwrap_or(-1), key.seal(&write(tagged), PLACE));
        self.transact(&lock, None, |tx| tx.db.change("REPLACE INTO fingerprints VALUES (?, ?, ?)", values).map(drop))
    }

    /// `None` if `note` was made for other keys.
    pub(crate) fn kept_key_fingerprints(&self, keys: &[Holder], note: &str) -> Option<Fingerprints> {
        let key = self.fingerprint_key(&VaultHeader::read(&self.home).ok()?).ok()??;
        let bytes = key.unseal(&hex::decode(note).ok()?, &place_of_keys(keys))?;
        bytes.chunks_exact(Fingerprint::BYTES).map(Fingerprint::read).collect()
    }

    pub(crate) fn keep_key_fingerprints(&self, keys: &[Holder], prints: &[Fingerprint]) -> Result<()> {
        let mut bytes = Vec::new();
        prints.iter().for_each(|print| print.write(&mut bytes));
        let lock = self.lock()?;
        let key = self.fingerprint_key_or_new(&VaultHeader::read(&self.home)?)?;
        let note = hex::encode(key.seal(&bytes, &place_of_keys(keys)));
        self.transact(&lock, None, |tx| notes::set(tx.db, NoteScope::Vault, MODEL_KEYS_NOTE, Some(&note)))
    }

    /// Call it under the vault's lock.
    pub(crate) fn fingerprint_key_or_new(&self, header: &VaultHeader) -> Result<CipherKey> {
        let new = || {
            let key = CipherKey::random();
            self.keyring.set(&header.fingerprint_item(), &key.to_hex().as_str().into()).map(|()| key)
        };
        self.fingerprint_key(header)?.map_or_else(new, Ok)
    }

    /// Fingerprints would confirm a guess, so where the recovery key opens no secret it does not open them.
    pub(crate) fn fingerprint_key(&self, header: &VaultHeader) -> Result<Option<CipherKey>> {
        if !header.uses_keyring() {
            return Ok(Some(self.key.for_sealing()));
        }
        Ok(self.keyring.get(&header.fingerprint_item())?.and_then(|hex| CipherKey::from_hex(hex.expose())))
    }
}

fn turn(db: &Connection, toolset: ToolsetId) -> Result<i64> {
    db.value("SELECT secrets_turn FROM toolsets WHERE id = ?", [toolset.0])
}

fn stored(db: &Connection, toolset: ToolsetId) -> Result<Option<(i64, Vec<u8>)>> {
    db.one("SELECT turn, sealed FROM fingerprints WHERE toolset_id = ?", [toolset.0], |row| row.try_into())
}

/// The random part of an item's name or of a sealed value, which is new with each value.
fn tag(holder: &Holder) -> Option<Tag> {
    match holder {
        Holder::Keyring { item } => hex::decode(item.rsplit('/').next()?).ok()?.try_into().ok(),
        Holder::Sealed(sealed) => sealed.first_chunk().copied(),
        Holder::Lost => None,
    }
}

fn place_of_keys(keys: &[Holder]) -> Vec<u8> {
    PLACE.iter().copied().chain(keys.iter().filter_map(tag).flatten()).collect()
}

fn write(tagged: &[Tagged]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (tag, print) in tagged {
        bytes.extend(tag);
        print.write(&mut bytes);
    }
    bytes
}

fn read(bytes: &[u8]) -> Vec<Tagged> {
    let records = bytes.chunks_exact(size_of::<Tag>() + Fingerprint::BYTES).filter_map(<[u8]>::split_first_chunk);
    records.filter_map(|(tag, print)| Some((*tag, Fingerprint::read(print)?))).collect()
}
