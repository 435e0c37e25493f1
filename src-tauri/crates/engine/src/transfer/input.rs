//! What the user chose, dropped or pasted, read into tools.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result, formats,
    import::{self, ImportReading, InputFile},
    message,
    model::{Language, Rulings, free_id},
};
use ts_rs::TS;

use super::{SeenFile, download::Credentials};
use crate::{Desk, read_user_file};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ImportInput {
    /// Files and folders.
    Paths {
        paths: Vec<PathBuf>,
    },
    Text {
        text: String,
    },
    /// What [`Desk::download`] has fetched.
    Download {
        id: String,
    },
}

#[derive(Clone)]
pub struct Loaded {
    pub(super) readings: Vec<ImportReading>,
    paths: Vec<PathBuf>,
    /// The files, if there is a toolset file among them.
    pub(super) seen: Vec<SeenFile>,
    /// Where it was downloaded from.
    pub(super) source: Option<Credentials>,
    /// Changes with the text, so that what is imported is what was previewed.
    pub(super) fingerprint: String,
    /// Stored toolsets' names, by the place of the reading that goes there instead of where it says.
    pub(super) redirects: HashMap<usize, String>,
}

#[derive(Clone)]
pub(super) struct LoadedToolset {
    pub reading: ImportReading,
    /// The one that the user or the file gives it, or else the file's own.
    pub name: String,
    pub location: String,
}

impl Desk {
    pub fn load(&self, input: ImportInput, language: Option<Language>, rulings: &Rulings) -> Result<Loaded> {
        let mut download = None;
        let (files, paths) = match input {
            ImportInput::Text { text } => (vec![(PathBuf::new(), text)], Vec::new()),
            ImportInput::Paths { paths } => (read_files(&paths)?, paths),
            ImportInput::Download { id } => {
                (vec![(PathBuf::new(), download.insert(self.downloaded(&id)?).text.clone())], Vec::new())
            }
        };
        if files.len() > 1 {
            formats::text::check_values(files.iter().map(|(_, text)| text.as_str()))?;
        }
        let names: Vec<_> =
            files.iter().map(|(path, _)| path.file_name().unwrap_or_default().to_string_lossy()).collect();
        let inputs: Vec<_> = names.iter().zip(&files).map(|(name, (_, text))| InputFile { name, text }).collect();
        let readings = import::read_served(&inputs, language, rulings, download.as_ref().map(|it| &it.served))?;
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        let fingerprint = format!("{:x}", hasher.finish());
        let source = download.map(|download| download.source.clone());
        let seen = files.iter().filter(|_| readings.iter().any(ImportReading::is_toolset_file));
        let seen = seen.filter_map(|(path, text)| SeenFile::new(path, text)).collect();
        Ok(Loaded { readings, paths, seen, source, fingerprint, redirects: HashMap::new() }.with_folders())
    }
}

impl Loaded {
    /// Files of nothing but malformed entries are an error, which gives the first one's cause.
    pub fn require_a_tool(&self) -> Result<()> {
        let mut all = self.readings.iter().map(|reading| &reading.imported);
        let has_none = all.clone().all(|imported| imported.tools.is_empty())
            && self.readings.iter().all(|reading| reading.server_name().is_none());
        match all.find_map(|imported| imported.skipped.first()).filter(|_| has_none) {
            Some(skipped) => Err(skipped.reason.clone().into()),
            None => Ok(()),
        }
    }

    /// Whether any of the files leaves the language of its texts open.
    pub fn takes_language(&self) -> bool {
        self.readings.iter().any(|reading| reading.language.is_some())
    }

    /// A ruling on a value that the files do not have is a slip.
    pub fn require_values<'a>(&self, mut ruled: impl Iterator<Item = &'a String>) -> Result<()> {
        let unknown =
            ruled.find(|ruled| !self.readings.iter().flat_map(ImportReading::seen).any(|seen| seen.is_named(ruled)));
        unknown.map_or(Ok(()), |name| Err(message!("formats-no-such-value", name = name).into()))
    }

    pub(super) fn joined(self) -> Result<Self> {
        Ok(Self { readings: vec![ImportReading::join(self.readings)?], ..self })
    }

    /// With `into`, all are that one toolset.
    pub(super) fn toolsets(self, into: Option<&str>) -> Result<Vec<LoadedToolset>> {
        let loaded = if into.is_some() { self.joined()? } else { self };
        let (sources, mut names) = (loaded.sources(), HashSet::new());
        let toolsets = loaded.readings.into_iter().zip(sources).map(|(reading, (own, location))| {
            let name = free_id(into.unwrap_or(&own).trim(), |name| names.contains(name));
            if name.is_empty() {
                return Err(message!("toolset-name-missing").into());
            }
            names.insert(name.clone());
            Ok(LoadedToolset { reading, name, location })
        });
        toolsets.collect()
    }

    /// For each reading, the name of its toolset and the location of its file.
    pub(super) fn sources(&self) -> Vec<(String, String)> {
        let Self { readings, paths, source, .. } = self;
        let url = source.as_ref().map(|source| &source.url.location);
        let sources = readings.iter().enumerate().map(|(index, reading)| {
            let stated = Some(reading.imported.toolset.name.trim().to_owned()).filter(|name| !name.is_empty());
            let name = self.redirects.get(&index).cloned().or(stated).or_else(|| stem(paths.first()?));
            let name = name.or_else(|| Some(url::Url::parse(url?).ok()?.host_str()?.to_owned()));
            let mut files = paths.iter().zip(reading.file_name.iter().cycle());
            let file = files.find_map(|(path, name)| {
                Some(if path.ends_with(name) { path.clone() } else { path.join(name) }).filter(|it| it.is_file())
            });
            let path = file.or_else(|| paths.first().filter(|_| readings.len() == 1 && paths.len() == 1).cloned());
            (
                name.unwrap_or_else(|| reading.format.name().to_owned()),
                url.cloned().or(path.map(|path| location(&path))).unwrap_or_default(),
            )
        });
        sources.collect()
    }
}

/// What a file or folder is known by the next time. Standard input has nothing.
pub(super) fn location(path: &Path) -> String {
    let found =
        dunce::canonicalize(path).ok().filter(|found| path != Path::new("-") && (found.is_file() || found.is_dir()));
    found.map(|path| path.display().to_string()).unwrap_or_default()
}

/// A Drupal file is named for its tool, not for a toolset.
fn stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy().trim().to_owned();
    Some(stem).filter(|stem| !stem.is_empty() && stem != "-" && !stem.starts_with(formats::drupal::FILE_PREFIX))
}

fn read_files(paths: &[PathBuf]) -> Result<Vec<(PathBuf, String)>> {
    let (mut files, mut total) = (Vec::new(), 0);
    for path in paths {
        for path in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
            let text = read_text(&path)?;
            total += text.len();
            formats::text::check_size(total)?;
            files.push((path, text));
        }
    }
    super::joining::join_files(&mut files)?;
    Ok(files)
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    formats::decode(&path.display().to_string(), &read_user_file(path)?)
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
