//! What the user chose, dropped or pasted, read into tools.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use serde::Deserialize;
use tooldesk_core::{
    Result, formats,
    import::{self, Input, Reading},
    json, message,
    model::Language,
};
use ts_rs::TS;

use crate::Source;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ImportInput {
    /// Files and folders.
    Paths {
        paths: Vec<PathBuf>,
    },
    Text {
        text: String,
    },
}

pub struct Loaded {
    pub(super) reading: Reading,
    /// The name that the file gives its toolset, or else the file's own.
    pub(super) name: String,
    /// Changes with the text, so that what is imported is what was previewed.
    pub(super) fingerprint: String,
}

impl ImportInput {
    pub fn load(self, language: Option<Language>) -> Result<Loaded> {
        let (files, stem) = match self {
            Self::Text { text } => (vec![(String::new(), text)], None),
            Self::Paths { paths } => (read_files(&paths)?, paths.first().and_then(|path| stem(path))),
        };
        let inputs: Vec<_> = files.iter().map(|(name, text)| Input { name, text }).collect();
        let reading = import::read(&inputs, language)?;
        let stated = Some(reading.imported.toolset.name.trim().to_owned()).filter(|name| !name.is_empty());
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        Ok(Loaded {
            name: stated.or(stem).unwrap_or_else(|| reading.format.name().to_owned()),
            fingerprint: format!("{:x}", hasher.finish()),
            reading,
        })
    }
}

/// A Drupal file is named for its tool, not for a toolset.
fn stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy().trim().to_owned();
    Some(stem).filter(|stem| !stem.is_empty() && stem != "-" && !stem.starts_with(formats::drupal::FILE_PREFIX))
}

fn read_files(paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
    let (mut files, mut total) = (Vec::new(), 0);
    for path in paths {
        for path in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
            let bytes = Source::read_bytes(&path)?;
            total += bytes.len();
            formats::text::check_size(total)?;
            // Decoding would put a mark in place of each letter, and the import would store the marks.
            if let Some(error) = str::from_utf8(&bytes).err().filter(|_| !json::has_byte_order_mark(&bytes)) {
                let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
                return Err(message!("formats-not-utf8", path = path.display(), line = line).into());
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            files.push((name, json::decode(&bytes).into_owned()));
        }
    }
    Ok(files)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = (std::fs::read_dir(folder))
        .map_err(|cause| message!("file-unreadable", path = folder.display(), cause = cause))?
        .filter_map(Result::ok)
        .filter(|entry| entry.path().is_file());
    let names = import::worth_reading(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect());
    if names.is_empty() {
        return Err(message!("formats-folder-empty", path = folder.display()).into());
    }
    Ok(names.iter().map(|name| folder.join(name)).collect())
}
