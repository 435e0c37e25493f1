//! From the vault to the file. Every change of a linked toolset's definitions ends here, inside its transaction.

use std::{fs, path::Path};

use tooldesk_core::{
    ErrorKind, Result,
    formats::toolset_file,
    linked::{self, Edits, ToolEdit},
    message,
    wire::Masker,
};
use tooldesk_vault::{FileState, Writer};

use super::disk;
use crate::transfer::replace_file;

/// The file is written before the commit. After a crash between the two it is ahead, and is read as any other change.
pub(crate) fn save(tx: &mut Writer, edits: &Edits) -> Result<()> {
    let Some((file, state)) = tx.file_state(edits.toolset)? else { return Ok(()) };
    let (path, changed) = (&file.path, || message!("linked-changed-meanwhile").because(ErrorKind::Conflict));
    let unsaved = |error| {
        let [en, ru] = disk::in_words(&error);
        message!("linked-not-saved", en = en, ru = ru)
    };
    let bytes = disk::read(path).map_err(unsaved)?;
    if disk::digest(&bytes) != state.digest {
        return Err(disk::parse(path, &bytes).map_or_else(|error| unsaved(error).into(), |_| changed()));
    }
    let (masker, mut name) = (Masker::default().and(tx.fingerprints(edits.toolset)?), String::new());
    let edited = toolset_file::edit_with(&bytes, |written| {
        linked::with_edits(written.clone(), edits, &masker).inspect(|wanted| name.clone_from(&wanted.toolset.name))
    })?;
    if edited != bytes {
        // Replacing a file needs no right to write it, so this is not left to the system.
        if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
            return Err(message!("linked-read-only", path = path).into());
        }
        // A large file takes a while to edit, and an editor takes no lock.
        if disk::read(path)? != bytes {
            return Err(changed());
        }
        replace_file(Path::new(path), &edited)?;
    }

    let mut consents = tx.file_consents(edits.toolset)?;
    for ToolEdit { id, before, after } in &edits.tools {
        before.iter().zip(after).for_each(|(before, after)| consents.follow_edit(*id, &before.tool, &after.tool));
    }
    tx.set_file_consents(edits.toolset, &consents)?;
    let state = FileState { digest: disk::digest(&edited), name, ..state };
    tx.set_file_state(edits.toolset, "", &state, false)
}
