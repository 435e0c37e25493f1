//! An export onto a toolset file, which others may have edited.

use std::{fs, path::Path};

use tooldesk_core::{
    Message, Result,
    export::ExportOutput,
    formats::{Format, text, toolset_file},
    json, message,
};
use tooldesk_vault::{NoteScope, Vault};

use super::{as_text, location, replace_file, save};
use crate::{Desk, Job, Source, Words, read_user_file};

/// With a location after it. Backups leave out notes named `local.…`.
const SEEN_NOTE: &str = "local.seen_file ";

/// A toolset file as Tooldesk last read or wrote it.
#[derive(Clone)]
pub(crate) struct SeenFile {
    note: String,
    digest: String,
}

impl SeenFile {
    /// Standard input is no file.
    pub fn new(path: &Path, text: &str) -> Option<Self> {
        let location = Some(location(path)).filter(|location| !location.is_empty())?;
        let digest = hex::encode(ring::digest::digest(&ring::digest::SHA256, text.as_bytes()));
        Some(Self { note: format!("{SEEN_NOTE}{location}"), digest })
    }

    /// The work stands without it: the next export then asks.
    pub fn remember(&self, vault: &Vault) {
        _ = vault.set_note(NoteScope::Vault, &self.note, Some(&self.digest));
    }

    fn is_known_to(&self, vault: &Vault) -> bool {
        vault.note(NoteScope::Vault, &self.note).is_ok_and(|known| known.as_ref() == Some(&self.digest))
    }
}

impl Desk {
    /// Asks before it replaces a toolset file that has changed since Tooldesk last read or wrote it, and replaces no
    /// linked file. A conversion has no `source`.
    pub async fn save_export(
        &self,
        job: &Job,
        source: Option<&Source>,
        format: Format,
        output: ExportOutput,
        path: &Path,
        words: Words,
    ) -> Result<()> {
        if let Some(id) = source.and_then(Source::id)
            && let Some(linked) = self.toolset_linked_to(&std::path::absolute(path).unwrap_or(path.to_owned()))?
        {
            if linked != id || format != Format::Tooldesk {
                let toolset = self.vault()?.toolset(linked)?.toolset.name;
                return Err(message!("formats-onto-linked-file", path = path.display(), toolset = toolset).into());
            }
            // It already holds the toolset, but for what waits for consent, which an export must not undo.
            if path.exists() {
                let problem = self.linked_file(id)?.and_then(|file| file.problem);
                return Err(problem.unwrap_or_else(|| message!("formats-onto-own-file", path = path.display())).into());
            }
        }
        let written = match (toolset_file_at(path), output) {
            (Some(existing), output) => {
                let vault = source.and_then(Source::id).map(|_| self.vault()).transpose()?;
                replace_toolset_file(job, vault.as_deref(), existing, format, &as_text(output, words), path).await?
            }
            (None, ExportOutput::Text(text)) => replace_file(path, text.as_bytes()).map(|()| text.into_bytes())?,
            (None, output) => return save(output, path, words),
        };
        if let Some(source) = source.filter(|_| format == Format::Tooldesk) {
            source.remember_written(path, &json::decode(&written));
        }
        Ok(())
    }
}

impl Source {
    pub(crate) fn remember_written(&self, path: &Path, text: &str) {
        let Some((vault, _)) = self.in_vault() else { return };
        SeenFile::new(path, text).inspect(|file| file.remember(vault));
        self.remember_export(path);
    }
}

/// Gives what the file then holds.
async fn replace_toolset_file(
    job: &Job,
    vault: Option<&Vault>,
    mut existing: Vec<u8>,
    format: Format,
    exported: &str,
    path: &Path,
) -> Result<Vec<u8>> {
    loop {
        let (bytes, question) = replacement(vault, &existing, format, exported, path);
        if let Some(question) = question.filter(|_| bytes != existing) {
            job.confirm(question).await?;
        }
        // A yes is for the file as it was when the user was asked.
        match read_user_file(path).ok() {
            Some(now) if now != existing => existing = now,
            Some(now) if now == bytes => return Ok(bytes),
            _ => return replace_file(path, &bytes).map(|()| bytes),
        }
    }
}

/// What is to take the place of the `existing` file, and what to ask first.
fn replacement(
    vault: Option<&Vault>,
    existing: &[u8],
    format: Format,
    exported: &str,
    path: &Path,
) -> (Vec<u8>, Option<Message>) {
    if existing == exported.as_bytes() {
        return (exported.into(), None);
    }
    let old = json::decode(existing);
    let is_seen = vault.is_some_and(|vault| SeenFile::new(path, &old).is_some_and(|file| file.is_known_to(vault)));
    let question = match vault {
        Some(_) => message!("confirm-export-changed", path = path.display()),
        None => message!("confirm-export-differs", path = path.display()),
    };
    if format != Format::Tooldesk || changes_syntax(&old, exported, path) {
        return (exported.into(), (!is_seen).then(|| message!("confirm-export-whole", path = path.display())));
    }
    match toolset_file::read(exported).and_then(|wanted| toolset_file::edit(existing, &wanted)) {
        Ok(edited) => (edited, (!is_seen).then_some(question)),
        Err(error) => {
            let question = match error.line() {
                Some(line) => message!("confirm-export-broken", path = path.display(), line = line),
                None => message!("confirm-export-whole", path = path.display()),
            };
            (exported.into(), Some(question))
        }
    }
}

/// JSON is only the default, so a YAML file stays YAML unless its name says otherwise.
fn changes_syntax(old: &str, exported: &str, path: &Path) -> bool {
    let differs = text::is_json(old) != text::is_json(exported);
    match path.extension().and_then(|end| end.to_str()) {
        Some("yaml" | "yml") => false,
        Some("json") => differs,
        _ => differs && text::is_json(old),
    }
}

/// A pipe is not read, since that would never end.
fn toolset_file_at(path: &Path) -> Option<Vec<u8>> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    read_user_file(path).ok().filter(|bytes| toolset_file::is_one(&json::decode(bytes)))
}
