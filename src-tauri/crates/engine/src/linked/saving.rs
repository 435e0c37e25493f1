//! From the vault to the file. Every change of a linked toolset's definitions ends here, inside its transaction.

use std::{fs, path::Path};

use tooldesk_core::{
    ProblemKind, Result,
    formats::toolset_file,
    linked::{self, Edits},
    message,
    wire::Masker,
};
use tooldesk_vault::{FileState, Writer};

use super::{disk, following, git::Branches};
use crate::transfer::replace_file;

/// The file is written before the commit. After a crash between the two it is ahead, and is read as any other change.
pub(crate) fn save(tx: &mut Writer, edits: &Edits) -> Result<()> {
    let Some((file, state)) = tx.file_state(edits.toolset)? else { return Ok(()) };
    let (path, changed) = (&file.path, || message!("linked-changed-meanwhile").because(ProblemKind::Conflict));
    let unsaved = |error| {
        let [en, ru] = disk::in_words(&error);
        message!("linked-not-saved", en = en, ru = ru)
    };
    let bytes = disk::read(path).map_err(unsaved)?;
    if disk::digest(&bytes) != state.digest {
        let problem = disk::parse(path, &bytes).err().or(state.problem.map(Into::into));
        return Err(problem.map_or_else(changed, |error| unsaved(error).into()));
    }
    let masker = Masker::default().and(tx.fingerprints(edits.toolset)?).and(tx.model_key_fingerprints()?);
    let (mut name, mut unknown_trial_tools) = Default::default();
    let edited = toolset_file::edit_with(&bytes, |written| {
        linked::with_edits(written.clone(), edits, &masker).inspect(|wanted| {
            (name, unknown_trial_tools) = (wanted.toolset.name.clone(), following::unknown_trial_tools(wanted));
        })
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

    let (mut consents, digest) = (tx.file_consents(edits.toolset)?, disk::digest(&edited));
    consents.follow_save(Branches::around(path).occasion(&digest, &[]), &state.digest, edits);
    tx.set_file_consents(edits.toolset, &consents)?;
    let state = FileState { digest, name, unknown_trial_tools, ..state };
    tx.set_file_state(edits.toolset, "", &state, false)
}
