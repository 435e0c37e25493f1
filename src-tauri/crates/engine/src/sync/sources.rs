//! Where a toolset came from, and the way to read it again.

use std::path::Path;

use serde::Serialize;
use tooldesk_core::{
    Result, import, message,
    model::{Language, ToolsetId},
};
use ts_rs::TS;

use crate::{
    Desk, Job,
    transfer::{DownloadFor, ImportInput},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    /// [`Desk::sync`] reads it.
    Catalogue,
    Url,
    File,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolsetSource {
    pub kind: SourceKind,
    /// It holds no secret. A catalogue's is empty until the toolset has a base URL.
    pub location: String,
    /// The file's name, or the server's.
    pub label: String,
}

/// What to import, with `refresh` set, to bring a toolset up to date.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReopenedSource {
    pub input: ImportInput,
    /// The one that its texts were last taken to be in.
    pub language: Option<Language>,
    pub has_token: bool,
}

impl Desk {
    /// A platform's live catalogue, or else the URLs and files that were imported, the earliest first.
    pub fn toolset_sources(&self, id: ToolsetId) -> Result<Vec<ToolsetSource>> {
        let source = self.source(id)?;
        if source.toolset().has_program() {
            // Its arguments may hold a key.
            let program = &source.toolset().command[0];
            let label = program.rsplit(['/', '\\']).next().unwrap_or(program).to_owned();
            return Ok(vec![ToolsetSource { kind: SourceKind::Catalogue, location: label.clone(), label }]);
        }
        if source.toolset().rules().catalogue().is_some() {
            let location = import::SourceUrl::parse(&source.scope_anywhere().all_settings().value.base_url)
                .map(|url| url.location)
                .unwrap_or_default();
            return Ok(vec![ToolsetSource {
                kind: SourceKind::Catalogue,
                label: host(&location).to_owned(),
                location,
            }]);
        }
        let describe = |location: String| {
            let kind = if import::is_url(&location) { SourceKind::Url } else { SourceKind::File };
            let path = location.split('?').next().filter(|_| kind == SourceKind::Url).unwrap_or(&location);
            let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
            let label = if kind == SourceKind::File || name.contains('.') { &name } else { host(&location) };
            ToolsetSource { kind, label: label.to_owned(), location }
        };
        let is_linked = |location: &String| self.toolset_linked_to(Path::new(location)) == Ok(Some(id));
        Ok(self.vault()?.source_locations(id)?.into_iter().filter(|it| !is_linked(it)).map(describe).collect())
    }

    /// A URL is fetched now, with the token and keys that the toolset keeps for it.
    pub async fn reopen_source(&self, job: &Job, id: ToolsetId, location: &str) -> Result<ReopenedSource> {
        let vault = self.vault()?;
        let held = vault.held(id)?;
        let upstream = held.upstreams.iter().find(|upstream| upstream.is_at(location));
        let language = upstream.ok_or_else(|| message!("source-unknown", location = location))?.language();
        if import::is_url(location) {
            let downloaded =
                self.download(job, (&location.into(), None), DownloadFor::Import { into: Some(id) }).await?;
            let input = ImportInput::Download { id: downloaded.id };
            return Ok(ReopenedSource { input, language, has_token: downloaded.has_token });
        }
        if !Path::new(location).exists() {
            return Err(message!("source-file-gone", path = location, toolset = held.toolset.name).into());
        }
        Ok(ReopenedSource { input: ImportInput::Paths { paths: vec![location.into()] }, language, has_token: false })
    }

    /// Its token goes too. The tools stay, and still know what it last said.
    pub fn forget_source(&self, id: ToolsetId, location: &str) -> Result<()> {
        self.vault()?.write(|tx| match tx.forget_location(id, location)? {
            true => Ok(()),
            false => Err(message!("source-unknown", location = location).into()),
        })
    }
}

fn host(url: &str) -> &str {
    url.split(['/', '?']).nth(2).unwrap_or_default()
}
