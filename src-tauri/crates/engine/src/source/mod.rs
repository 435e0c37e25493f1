//! A toolset to work on, in the vault or in a file.

mod destinations;
mod secrets;
mod tools;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use tooldesk_core::{
    Result, formats, json, message,
    model::{Auth, Bundle, Toolset, ToolsetId},
};
use tooldesk_vault::Vault;

use self::secrets::SecretsRead;
pub use self::tools::OpenTool;
use crate::{Desk, read_user_file, variables::Values};

#[derive(Clone)]
pub struct Source {
    pub(crate) store: SourceStore,
    pub(crate) values: Values,
}

#[derive(Clone)]
pub(crate) enum SourceStore {
    Vault {
        vault: Arc<Vault>,
        id: ToolsetId,
        toolset: Arc<Toolset>,
        read: Arc<Mutex<SecretsRead>>,
    },
    /// `--file`: secrets come from environment variables, and nothing is recorded.
    File {
        bundle: Arc<Bundle>,
        general_auth: Auth,
        /// The folder that holds the file.
        folder: PathBuf,
    },
}

impl Desk {
    pub fn source(&self, id: ToolsetId) -> Result<Source> {
        Source::open(self.vault()?, id)
    }

    pub fn source_named(&self, name: &str) -> Result<Source> {
        self.source(self.toolset_named(name)?)
    }

    pub fn toolset_named(&self, name: &str) -> Result<ToolsetId> {
        Ok(self.find_toolset(name)?.ok_or_else(|| message!("no-such-toolset", name = name))?)
    }

    pub fn find_toolset(&self, name: &str) -> Result<Option<ToolsetId>> {
        self.vault()?.find_toolset(name)
    }
}

impl Source {
    fn open(vault: Arc<Vault>, id: ToolsetId) -> Result<Self> {
        crate::linked::follow(&vault, id);
        let toolset = Arc::new(vault.toolset(id)?.toolset);
        Ok(Self { store: SourceStore::Vault { vault, id, toolset, read: Arc::default() }, values: Values::default() })
    }

    pub fn open_file(path: &Path) -> Result<Self> {
        let bundle = formats::toolset_file::read(&json::decode(&read_user_file(path)?))?;
        let general_auth = bundle.toolset.general_auth(bundle.tools.iter().map(|entry| &entry.tool));
        let folder = path.parent().unwrap_or(path).to_owned();
        Ok(Self {
            store: SourceStore::File { bundle: Arc::new(bundle), general_auth, folder },
            values: Values::default(),
        })
    }

    /// A file has none.
    pub fn id(&self) -> Option<ToolsetId> {
        self.in_vault().map(|(_, id)| id)
    }

    pub(crate) fn in_vault(&self) -> Option<(&Vault, ToolsetId)> {
        if let SourceStore::Vault { vault, id, .. } = &self.store { Some((vault, *id)) } else { None }
    }

    /// Its settings, which are expanded in a source that [`Self::at`] made.
    pub fn toolset(&self) -> &Toolset {
        self.expanded_toolset().unwrap_or_else(|| self.written())
    }

    /// Its settings with their `{{names}}`.
    pub fn written(&self) -> &Toolset {
        match &self.store {
            SourceStore::Vault { toolset, .. } => toolset,
            SourceStore::File { bundle, .. } => &bundle.toolset,
        }
    }

    /// The same toolset with its settings as they are now, for work that runs long. It is not expanded.
    pub fn refreshed(&self) -> Result<Self> {
        match &self.store {
            SourceStore::Vault { vault, id, .. } => {
                Ok(Self::open(vault.clone(), *id)?.with_given(self.given().clone()))
            }
            SourceStore::File { .. } => Ok(self.with_given(self.given().clone())),
        }
    }
}
