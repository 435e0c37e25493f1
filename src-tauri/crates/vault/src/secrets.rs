//! Secrets: a row says where each belongs, and names its keyring item or holds it sealed.

use std::{
    collections::HashMap,
    fs::File,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::PoisonError,
};

use rusqlite::{Connection, Row};
use serde::Serialize;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Secret, SecretOwner, SecretSlot, SecretState, TokenFacts, ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{
    LOST_SECRETS_NOTE, NoteScope, Vault, Writer,
    cipher::CipherKey,
    header::VaultHeader,
    keyring::Keyring,
    sql::{Json, Sql, json, json_text},
    tokens, toolsets,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct SecretInfo {
    pub slot: SecretSlot,
    /// Where the user has agreed that it may be used.
    pub origins: Vec<String>,
}

/// By place.
pub(crate) type Remembered = HashMap<String, (Holder, Secret)>;

#[derive(Clone, PartialEq, Hash)]
pub enum Holder {
    Keyring {
        item: String,
    },
    Sealed(Vec<u8>),
    /// It was already unreadable when it was backed up or moved.
    Lost,
}

impl Holder {
    /// From the column of `item`, and that of `sealed` after it.
    pub fn from_sql(row: &Row, column: usize) -> rusqlite::Result<Self> {
        Ok(match (row.get(column)?, row.get(column + 1)?) {
            (Some(item), _) => Self::Keyring { item },
            (None, Some(sealed)) => Self::Sealed(sealed),
            (None, None) => Self::Lost,
        })
    }

    pub fn columns(&self) -> (Option<&String>, Option<&Vec<u8>>) {
        match self {
            Self::Keyring { item } => (Some(item), None),
            Self::Sealed(sealed) => (None, Some(sealed)),
            Self::Lost => (None, None),
        }
    }

    /// It opens only with the same `place`.
    fn sealed(value: &Secret, place: &str, key: &CipherKey) -> Self {
        Self::Sealed(key.for_sealing().seal(value.expose().as_bytes(), place.as_bytes()))
    }

    /// `None` if the value is lost for good; an error if the keyring cannot be asked.
    pub fn value(&self, place: &str, key: &CipherKey, keyring: &Keyring) -> Result<Option<Secret>> {
        match self {
            Self::Keyring { item } => keyring.get(item),
            _ => Ok(self.unsealed(place, key)),
        }
    }

    pub fn unsealed(&self, place: &str, key: &CipherKey) -> Option<Secret> {
        let Self::Sealed(sealed) = self else { return None };
        let plain = key.for_sealing().unseal(sealed, place.as_bytes())?;
        str::from_utf8(&plain).ok().map(Secret::from)
    }

    /// Whether it is known to be there without reading it.
    pub fn is_listed(&self, keyring: &Keyring) -> bool {
        matches!(self, Self::Keyring { item } if keyring.lists(item))
    }

    pub fn state(holder: Option<Self>, keyring: &Keyring, is_readable: impl FnOnce() -> bool) -> SecretState {
        match holder {
            None => SecretState::NotSet,
            Some(holder) if !holder.is_listed(keyring) && !is_readable() => SecretState::Unreadable,
            Some(Self::Keyring { .. }) => SecretState::InKeyring,
            Some(_) => SecretState::Sealed,
        }
    }
}

#[derive(Clone)]
pub struct SecretRow {
    pub toolset: ToolsetId,
    pub slot: SecretSlot,
    pub origins: Vec<String>,
    pub holder: Holder,
    pub token_facts: Option<TokenFacts>,
}

const SELECT_SECRETS: &str = "SELECT toolset_id, slot, origins, item, sealed, token_facts FROM secrets";

impl SecretRow {
    fn from_sql(row: &Row) -> rusqlite::Result<Self> {
        let holder = Holder::from_sql(row, 3)?;
        let token_facts = row.get::<_, Option<Json<_>>>(5)?.map(|Json(facts)| facts);
        Ok(Self { toolset: ToolsetId(row.get(0)?), slot: json(row, 1)?, origins: json(row, 2)?, holder, token_facts })
    }

    pub fn all(db: &Connection) -> Result<Vec<Self>> {
        db.all(SELECT_SECRETS, [], Self::from_sql)
    }

    /// Those that the user gave.
    pub fn given(db: &Connection) -> Result<Vec<Self>> {
        db.all(&format!("{SELECT_SECRETS} WHERE token_facts IS NULL"), [], Self::from_sql)
    }

    /// The same, less those of tools in Deleted.
    pub fn live(db: &Connection) -> Result<Vec<Self>> {
        let in_deleted = "SELECT 1 FROM tools WHERE id = secrets.tool_id AND deleted_at IS NOT NULL";
        db.all(&format!("{SELECT_SECRETS} WHERE token_facts IS NULL AND NOT EXISTS ({in_deleted})"), [], Self::from_sql)
    }

    pub fn of_toolset(db: &Connection, toolset: ToolsetId) -> Result<Vec<Self>> {
        db.all(&format!("{SELECT_SECRETS} WHERE toolset_id = ?"), [toolset.0], Self::from_sql)
    }

    pub fn find(db: &Connection, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<Self>> {
        db.one(&format!("{SELECT_SECRETS} WHERE toolset_id = ? AND slot = ?"), (toolset.0, Json(slot)), Self::from_sql)
    }

    /// Replaces what its slot held. The old row's trigger lists the old item for deletion.
    pub fn store(&self, db: &Connection) -> Result<()> {
        remove(db, self.toolset, &self.slot)?;
        let (item, sealed) = self.holder.columns();
        let tool = if let SecretOwner::Tool { id } = self.slot.owner { Some(id.0) } else { None };
        let values = (
            self.toolset.0,
            Json(&self.slot),
            tool,
            Json(&self.origins),
            item,
            sealed,
            self.token_facts.as_ref().map(Json),
        );
        db.change("INSERT INTO secrets VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    /// Binds a sealed value to its row, so that it opens in no other.
    pub fn place(&self) -> String {
        json_text(&(self.toolset, &self.slot))
    }

    pub fn seal(&mut self, value: &Secret, key: &CipherKey) {
        self.holder = Holder::sealed(value, &self.place(), key);
    }

    pub fn value(&self, key: &CipherKey, keyring: &Keyring) -> Result<Option<Secret>> {
        self.holder.value(&self.place(), key, keyring)
    }

    pub fn unsealed(&self, key: &CipherKey) -> Option<Secret> {
        self.holder.unsealed(&self.place(), key)
    }
}

impl Vault {
    pub fn secrets(&self, toolset: ToolsetId) -> Result<Vec<SecretInfo>> {
        list(&self.db(), toolset)
    }

    /// The toolset's own, its environments' and one tool's.
    pub fn secrets_for(&self, toolset: ToolsetId, tool: Option<ToolId>) -> Result<Vec<SecretInfo>> {
        let sql = "SELECT slot, origins FROM secrets
                   WHERE +toolset_id = ? AND (tool_id IS NULL OR tool_id = ?) AND token_facts IS NULL";
        self.db().all(sql, (toolset.0, tool.map(|tool| tool.0)), info)
    }

    /// A number that is another after each change of the value. It reads no secret, and says nothing of one.
    pub fn secret_revision(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<u64>> {
        let revision = |row: SecretRow| BuildHasherDefault::<DefaultHasher>::new().hash_one(row.holder);
        Ok(SecretRow::find(&self.db(), toolset, slot)?.map(revision))
    }

    /// Whether the toolset has more secrets than this.
    pub fn has_more_secrets(&self, toolset: ToolsetId, than: usize) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM secrets WHERE toolset_id = ? LIMIT 1 OFFSET ?)";
        self.db().value(sql, (toolset.0, than as i64))
    }

    /// `None` only for a secret that is not set. One that is set but unreadable is an error.
    pub fn read_secret(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<Secret>> {
        self.read_held(|| Ok(SecretRow::find(&self.db(), toolset, slot)?.map(|row| (row.holder.clone(), row.place()))))
    }

    /// From now on the keyring is asked once for each value, where a server would ask, and perhaps prompt, at every call.
    pub fn remember_secrets(&self) {
        self.remembered.get_or_init(Default::default);
    }

    /// A new value has a new holder, so none that is remembered can be stale.
    fn remembered_or_read(&self, holder: &Holder, place: &str) -> Result<Option<Secret>> {
        let read = || holder.value(place, &self.key, &self.keyring);
        let Some(remembered) = self.remembered.get() else { return read() };
        let mut remembered = remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = remembered.get(place).filter(|(then, _)| then == holder) {
            return Ok(Some(value.clone()));
        }
        Ok(read()?.inspect(|value| drop(remembered.insert(place.to_owned(), (holder.clone(), value.clone())))))
    }

    /// `find` gives a secret's holder and place as they are now.
    pub(crate) fn read_held(
        &self,
        mut find: impl FnMut() -> Result<Option<(Holder, String)>>,
    ) -> Result<Option<Secret>> {
        let mut failed = None;
        loop {
            let Some((holder, place)) = find()? else { return Ok(None) };
            if let Some((_, error)) = failed.take_if(|(tried, _)| *tried == holder) {
                return Err(error);
            }
            let error = match self.remembered_or_read(&holder, &place) {
                Ok(Some(value)) => return Ok(Some(value)),
                Ok(None) => {
                    // Whatever took it may have taken the key. The lost secret is the error to report in any case.
                    if self.keep_key().is_ok_and(|was_lost| was_lost) {
                        self.set_note(NoteScope::Vault, LOST_SECRETS_NOTE, Some("yes")).ok();
                    }
                    message!("vault-secret-lost").because(ProblemKind::Vault)
                }
                Err(error) => error,
            };
            // Another process may have replaced the item since the row was read, even between finding it and reading it.
            failed = Some((holder, error));
        }
    }

    pub fn secret_state(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<SecretState> {
        let row = SecretRow::find(&self.db(), toolset, slot)?;
        Ok(Holder::state(row.map(|row| row.holder), &self.keyring, || self.read_secret(toolset, slot).is_ok()))
    }

    /// `None` for each that is lost. A passphrase vault refers to a keyring only if it was recovered from one, so
    /// there a keyring that does not answer is no reason to stop.
    pub(crate) fn values_of<R>(
        &self,
        _lock: &File,
        rows: &[R],
        read: impl Fn(&R) -> Result<Option<Secret>>,
    ) -> Result<Vec<Option<Secret>>> {
        let needs_keyring = VaultHeader::read(&self.home)?.uses_keyring();
        let value = |row| match read(row) {
            Err(_) if !needs_keyring => Ok(None),
            value => value,
        };
        rows.iter().map(value).collect()
    }

    pub fn allow_origin(&self, toolset: ToolsetId, slot: &SecretSlot, origin: &str) -> Result<()> {
        self.write_rows(|db| allow_origin(db, toolset, slot, origin))
    }
}

impl Writer<'_> {
    pub fn secrets(&self, toolset: ToolsetId) -> Result<Vec<SecretInfo>> {
        list(self.db, toolset)
    }

    /// `None` for one that is not set, or is lost.
    pub fn read_secret(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<Secret>> {
        SecretRow::find(self.db, toolset, slot)?.map_or(Ok(None), |row| row.value(&self.vault.key, &self.vault.keyring))
    }

    pub fn set_secret(
        &mut self,
        toolset: ToolsetId,
        slot: &SecretSlot,
        value: &Secret,
        origins: &[String],
    ) -> Result<()> {
        toolsets::require(self.db, toolset)?;
        if let SecretOwner::Tool { id } = slot.owner {
            self.tool(id)?;
        }
        tokens::forget_of_secret(self.db, toolset, slot)?;
        let (slot, origins) = (slot.clone(), origins.to_vec());
        let row = SecretRow { toolset, slot, origins, holder: Holder::Lost, token_facts: None };
        self.store_secret(row, Some(value))
    }

    pub fn allow_origin(&mut self, toolset: ToolsetId, slot: &SecretSlot, origin: &str) -> Result<()> {
        allow_origin(self.db, toolset, slot, origin)
    }

    pub fn remove_secret(&mut self, toolset: ToolsetId, slot: &SecretSlot) -> Result<()> {
        tokens::forget_of_secret(self.db, toolset, slot)?;
        remove(self.db, toolset, slot)
    }

    /// Replaces what `to` held. Does nothing if `from` is not set.
    pub fn move_secret(&mut self, toolset: ToolsetId, from: &SecretSlot, to: &SecretSlot) -> Result<()> {
        let Some(row) = SecretRow::find(self.db, toolset, from)? else { return Ok(()) };
        let value = row.value(&self.vault.key, &self.vault.keyring)?;
        remove(self.db, toolset, from)?;
        self.store_secret(SecretRow { slot: to.clone(), ..row }, value.as_ref())
    }

    /// Puts `value` where this vault keeps secrets, and stores `row` with it. With no value it is marked as lost.
    pub(crate) fn store_secret(&mut self, mut row: SecretRow, value: Option<&Secret>) -> Result<()> {
        row.holder = self.hold(value, &row.place())?;
        self.with_new_secrets.insert(row.toolset);
        row.store(self.db)
    }

    pub(crate) fn hold(&mut self, value: Option<&Secret>, place: &str) -> Result<Holder> {
        Ok(match value {
            Some(value) if self.header()?.uses_keyring() && Keyring::can_hold(value) => {
                // A keyring that was wiped meanwhile would take the secrets, and the next start would be locked out.
                if !std::mem::replace(&mut self.has_key, true) {
                    let header = self.header()?.clone();
                    if self.vault.keep_key_for(&header)? {
                        self.set_note(NoteScope::Vault, LOST_SECRETS_NOTE, Some("yes"))?;
                    }
                }
                let item = self.header()?.new_secret_item();
                self.vault.keyring.set(&item, value)?;
                self.new_items.push(item.clone());
                Holder::Keyring { item }
            }
            Some(value) => Holder::sealed(value, place, &self.vault.key),
            None => Holder::Lost,
        })
    }
}

fn allow_origin(db: &Connection, toolset: ToolsetId, slot: &SecretSlot, origin: &str) -> Result<()> {
    let sql = "UPDATE secrets SET origins = json_insert(origins, '$[#]', ?3)
               WHERE toolset_id = ?1 AND slot = ?2 AND ?3 NOT IN (SELECT value FROM json_each(origins))";
    db.change(sql, (toolset.0, Json(slot), origin)).map(drop)
}

fn info(row: &Row) -> rusqlite::Result<SecretInfo> {
    Ok(SecretInfo { slot: json(row, 0)?, origins: json(row, 1)? })
}

pub fn list(db: &Connection, toolset: ToolsetId) -> Result<Vec<SecretInfo>> {
    db.all("SELECT slot, origins FROM secrets WHERE toolset_id = ? AND token_facts IS NULL", [toolset.0], info)
}

fn remove(db: &Connection, toolset: ToolsetId, slot: &SecretSlot) -> Result<()> {
    db.change("DELETE FROM secrets WHERE toolset_id = ? AND slot = ?", (toolset.0, Json(slot))).map(drop)
}
