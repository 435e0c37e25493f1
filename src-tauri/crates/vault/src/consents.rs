//! That the user let a toolset's program start.
//!
//! The note is an authentication tag over what was agreed to, under the fingerprints' key. So it gives no secret away,
//! and a note that came from anywhere else agrees to nothing.

use tooldesk_core::{
    Result,
    model::{Secret, ToolsetId},
};

use crate::{NoteScope, Vault, header::VaultHeader, linked_files, notes};

/// No backup has a local note.
const CONSENT_NOTE: &str = "local.program_consent";
/// Each branch of a linked file may have a command of its own.
const MOST_IF_LINKED: usize = 8;

impl Vault {
    /// Whether `terms` are the very ones that were last agreed to for this toolset.
    pub fn has_consent(&self, id: ToolsetId, terms: &Secret) -> Result<bool> {
        let note = self.note(NoteScope::Toolset { id }, CONSENT_NOTE)?;
        let Some(note) = note else { return Ok(false) };
        let key = self.fingerprint_key(&VaultHeader::read(&self.home)?)?;
        let mut tags = note.split(' ').filter_map(|tag| hex::decode(tag).ok());
        Ok(key.is_some_and(|key| tags.any(|tag| key.unseal(&tag, terms.expose().as_bytes()).is_some())))
    }

    pub fn keep_consent(&self, id: ToolsetId, terms: &Secret) -> Result<()> {
        let lock = self.lock()?;
        let key = self.fingerprint_key_or_new(&VaultHeader::read(&self.home)?)?;
        let tag = hex::encode(key.seal(&[], terms.expose().as_bytes()));
        self.transact(&lock, None, |tx| {
            let (scope, most) =
                (NoteScope::Toolset { id }, if linked_files::is_linked(tx.db, id)? { MOST_IF_LINKED } else { 1 });
            let earlier = notes::read(tx.db, scope, CONSENT_NOTE)?.unwrap_or_default();
            let tags = Vec::from_iter([tag.as_str()].into_iter().chain(earlier.split_whitespace()).take(most));
            notes::set(tx.db, scope, CONSENT_NOTE, Some(&tags.join(" ")))
        })
    }

    /// To whatever terms. It needs no key.
    pub fn has_any_consent(&self, id: ToolsetId) -> Result<bool> {
        Ok(self.note(NoteScope::Toolset { id }, CONSENT_NOTE)?.is_some())
    }

    /// Says whether there was one.
    pub fn forget_consent(&self, id: ToolsetId) -> Result<bool> {
        let had_one = self.has_any_consent(id)?;
        self.set_note(NoteScope::Toolset { id }, CONSENT_NOTE, None).map(|()| had_one)
    }
}
