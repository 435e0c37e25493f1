//! The fingerprints of a toolset's secrets and of the models' keys, so that a call can mask them all without reading each
//! from the keyring.
//!
//! They are a cache: whatever is missing, stale or unreadable is made again from the secrets.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{Arc, PoisonError},
};

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{SecretKind, ToolsetId},
    wire::{Fingerprint, Fingerprints},
};

use crate::{
    NoteScope, Vault, Writer,
    cipher::CipherKey,
    header::VaultHeader,
    models::ModelRow,
    notes,
    secrets::{Holder, SecretRow},
    sql::Sql,
};

/// The fingerprints' key is itself one item, and macOS may ask the user about each item that is read.
const MOST_READ_EACH_TIME: usize = 1;
/// Has the turn of the models' keys, and their sealed fingerprints in hexadecimal.
const MODEL_KEYS_NOTE: &str = "local.model_key_fingerprints";
/// Another release may look for other spellings, so it cannot open these, and makes its own.
const PLACE: &[u8] = concat!("fingerprints ", env!("CARGO_PKG_VERSION")).as_bytes();

/// Secrets that are masked together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    Toolset(ToolsetId),
    ModelKeys,
}

/// What held for a group at one turn.
pub(crate) struct Known {
    turn: i64,
    is_whole: bool,
    prints: Arc<Fingerprints>,
}

/// A fingerprint, after the tag of the row that it was made from.
type Tagged = (Tag, Fingerprint);
type Tag = [u8; 12];

struct Member {
    holder: Holder,
    place: String,
    /// A model's key has none.
    kind: Option<SecretKind>,
}

struct Made {
    tagged: Vec<Tagged>,
    /// No secret is lost.
    is_whole: bool,
    is_worth_keeping: bool,
}

impl Group {
    /// A number that is another after each change of its secrets, and never negative.
    fn turn(self, db: &Connection) -> Result<i64> {
        match self {
            Self::Toolset(id) => db.value("SELECT secrets_turn FROM toolsets WHERE id = ?", [id.0]),
            Self::ModelKeys => {
                let holders = Vec::from_iter(self.members(db)?.into_iter().map(|member| member.holder));
                Ok((BuildHasherDefault::<DefaultHasher>::new().hash_one(holders) >> 1) as i64)
            }
        }
    }

    fn members(self, db: &Connection) -> Result<Vec<Member>> {
        let of_secret = |row: SecretRow| Member { place: row.place(), holder: row.holder, kind: Some(row.slot.kind) };
        let of_model = |row: ModelRow| Some(Member { place: row.place(), holder: row.key?, kind: None });
        Ok(match self {
            Self::Toolset(id) => SecretRow::of_toolset(db, id)?.into_iter().map(of_secret).collect(),
            Self::ModelKeys => ModelRow::all(db)?.into_iter().filter_map(of_model).collect(),
        })
    }

    /// The sealed fingerprints, after the turn that they are of.
    fn stored(self, db: &Connection) -> Result<Option<(i64, Vec<u8>)>> {
        match self {
            Self::Toolset(id) => {
                db.one("SELECT turn, sealed FROM fingerprints WHERE toolset_id = ?", [id.0], |row| row.try_into())
            }
            Self::ModelKeys => Ok(notes::read(db, NoteScope::Vault, MODEL_KEYS_NOTE)?.and_then(|note| {
                let (turn, sealed) = note.split_once(' ')?;
                turn.parse().ok().zip(hex::decode(sealed).ok())
            })),
        }
    }

    fn store(self, db: &Connection, turn: i64, sealed: &[u8]) -> Result<()> {
        match self {
            Self::Toolset(id) => {
                db.change("REPLACE INTO fingerprints VALUES (?, ?, ?)", (id.0, turn, sealed)).map(drop)
            }
            Self::ModelKeys => {
                notes::set(db, NoteScope::Vault, MODEL_KEYS_NOTE, Some(&format!("{turn} {}", hex::encode(sealed))))
            }
        }
    }
}

impl Writer<'_> {
    /// With those of the secrets that this transaction has set.
    pub fn fingerprints(&self, toolset: ToolsetId) -> Result<Arc<Fingerprints>> {
        self.fingerprints_of(Group::Toolset(toolset))
    }

    pub fn model_key_fingerprints(&self) -> Result<Arc<Fingerprints>> {
        self.fingerprints_of(Group::ModelKeys)
    }

    fn fingerprints_of(&self, group: Group) -> Result<Arc<Fingerprints>> {
        let made =
            self.vault.make_fingerprints(group.turn(self.db)?, group.stored(self.db)?, || group.members(self.db))?;
        Ok(Arc::new(made.tagged.into_iter().map(|(_, print)| print).collect()))
    }
}

impl Vault {
    /// Of all the toolset's secrets that are not lost, those of its tools, environments and deleted tools included.
    /// It fails if the keyring withholds one, since nothing could then be shown safely.
    pub fn fingerprints(&self, toolset: ToolsetId) -> Result<Arc<Fingerprints>> {
        self.fingerprints_of(Group::Toolset(toolset))
    }

    /// The same for the models' keys.
    pub fn model_key_fingerprints(&self) -> Result<Arc<Fingerprints>> {
        self.fingerprints_of(Group::ModelKeys)
    }

    fn fingerprints_of(&self, group: Group) -> Result<Arc<Fingerprints>> {
        // Held throughout, so that many calls at once make them once.
        let mut known = self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = group.turn(&self.db())?;
        let current = known.get(&group).filter(|known| known.turn == turn);
        if let Some(whole) = current.filter(|known| known.is_whole) {
            return Ok(whole.prints.clone());
        }
        let stored = group.stored(&self.db())?;
        let made = self.make_fingerprints(turn, stored, || group.members(&self.db()));
        // The keyring was asked only whether a lost secret has come back.
        if let (Err(_), Some(current)) = (&made, current) {
            return Ok(current.prints.clone());
        }
        let Made { tagged, is_whole, is_worth_keeping } = made?;
        // They are right without being kept.
        is_worth_keeping.then(|| self.keep_fingerprints(group, is_whole.then_some(turn), &tagged).ok());
        let prints = Arc::new(Fingerprints::from_iter(tagged.into_iter().map(|(_, print)| print)));
        known.insert(group, Known { turn, is_whole, prints: prints.clone() });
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
        members: impl Fn() -> Result<Vec<Member>>,
    ) -> Result<Made> {
        // Stale ones are worth reading their key only where they can spare reading several secrets.
        let stored = match stored {
            Some((then, _)) if then != turn && members()?.len() <= MOST_READ_EACH_TIME => None,
            stored => stored,
        };
        let key = stored.as_ref().map(|_| self.fingerprint_key(&VaultHeader::read(&self.home)?)).transpose()?.flatten();
        let stored = stored.and_then(|(then, sealed)| Some((then, read(&key?.unseal(&sealed, PLACE)?))));
        let mut earlier: HashMap<Tag, Vec<Fingerprint>> = HashMap::new();
        match stored {
            Some((then, tagged)) if then == turn => {
                return Ok(Made { tagged, is_whole: true, is_worth_keeping: false });
            }
            stored => (stored.into_iter().flat_map(|(_, tagged)| tagged))
                .for_each(|(tag, print)| earlier.entry(tag).or_default().push(print)),
        }

        let members = members()?;
        // A passphrase vault refers to a keyring only if it was recovered from one, and may never see it again.
        let needs_keyring = || VaultHeader::read(&self.home).map(|header| header.uses_keyring());
        let (mut tagged, mut is_whole, mut has_keyring) = (Vec::new(), true, true);
        for (Member { holder, place, kind }, tag) in members.iter().filter_map(|it| Some((it, tag(&it.holder)?))) {
            if let Some(prints) = earlier.get(&tag) {
                tagged.extend(prints.iter().map(|print| (tag, *print)));
                continue;
            }
            // A locked keyring would prompt again for each.
            let value = if has_keyring {
                holder.value(place, &self.key, &self.keyring)
            } else {
                Ok(holder.unsealed(place, &self.key))
            };
            has_keyring &= value.is_ok();
            let value = value.or_else(|failure| if needs_keyring()? { Err(failure) } else { Ok(None) })?;
            // A lost item may come back, as when a keyring is restored.
            is_whole &= value.is_some();
            let prints = value.into_iter().flat_map(|secret| match kind {
                Some(kind) => Fingerprint::of(kind, &secret),
                None => Fingerprint::of_model_key(&secret),
            });
            tagged.extend(prints.map(|print| (tag, print)));
        }
        let is_news = is_whole || tagged.iter().any(|(tag, _)| !earlier.contains_key(tag));
        Ok(Made { tagged, is_whole, is_worth_keeping: members.len() > MOST_READ_EACH_TIME && has_keyring && is_news })
    }

    fn keep_fingerprints(&self, group: Group, turn: Option<i64>, tagged: &[Tagged]) -> Result<()> {
        let lock = self.lock()?;
        let sealed = self.fingerprint_key_or_new(&VaultHeader::read(&self.home)?)?.seal(&write(tagged), PLACE);
        self.transact(&lock, None, |tx| group.store(tx.db, turn.unwrap_or(-1), &sealed))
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

/// The random part of an item's name or of a sealed value, which is new with each value.
fn tag(holder: &Holder) -> Option<Tag> {
    match holder {
        Holder::Keyring { item } => hex::decode(item.rsplit('/').next()?).ok()?.try_into().ok(),
        Holder::Sealed(sealed) => sealed.first_chunk().copied(),
        Holder::Lost => None,
    }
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
