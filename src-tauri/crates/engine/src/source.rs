//! A toolset to work on, in the vault or in a file.

use std::{
    collections::{HashMap, HashSet},
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex},
};

use tooldesk_core::{
    Result, formats, json, limits, message,
    model::{
        Auth, Bundle, Destination, Environment, Run, Secret, SecretKind, SecretSlot, Tool, ToolEntry, ToolId, Toolset,
        ToolsetId,
    },
    model_entry,
    platforms::ToolField,
    wire::{Fingerprint, Fingerprints, Masker, address},
};
use tooldesk_vault::{DRAFT_NOTE, StoredTool, Vault};

use crate::{Desk, variables::Values};

#[derive(Clone)]
pub enum Source {
    Vault {
        vault: Arc<Vault>,
        id: ToolsetId,
        toolset: Arc<Toolset>,
        read: Arc<Mutex<SecretsRead>>,
        values: Values,
    },
    /// `--file`: secrets come from environment variables, and nothing is recorded.
    File {
        bundle: Arc<Bundle>,
        general_auth: Auth,
        /// The folder that holds the file.
        folder: PathBuf,
        values: Values,
    },
}

/// What one piece of work has read, so that a run over many tools asks the keyring once for each secret.
#[derive(Default)]
pub struct SecretsRead {
    values: HashMap<SecretSlot, Secret>,
    fingerprints: Option<Arc<Fingerprints>>,
    model_keys: Option<Arc<Fingerprints>>,
}

#[derive(Clone, Debug)]
pub struct OpenTool {
    /// Absent in a file, and before a new tool is saved.
    pub id: Option<ToolId>,
    pub entry: ToolEntry,
}

impl OpenTool {
    pub fn tool(&self) -> &Tool {
        &self.entry.tool
    }

    /// The `uid` of the instance that has this `id` now.
    pub fn instance_named(&self, id: &str) -> Result<String> {
        let found = self.tool().instances.iter().find(|instance| instance.id == id);
        Ok(found.ok_or_else(|| message!("no-such-instance", id = id))?.uid.clone())
    }
}

impl From<StoredTool> for OpenTool {
    fn from(stored: StoredTool) -> Self {
        Self { id: Some(stored.id), entry: stored.entry }
    }
}

impl From<&ToolEntry> for OpenTool {
    fn from(entry: &ToolEntry) -> Self {
        Self { id: None, entry: entry.clone() }
    }
}

impl Desk {
    pub fn source(&self, id: ToolsetId) -> Result<Source> {
        Source::open(self.vault()?, id)
    }

    pub fn source_named(&self, name: &str) -> Result<Source> {
        self.source(self.vault()?.find_toolset(name)?.ok_or_else(|| message!("no-such-toolset", name = name))?)
    }
}

impl Source {
    fn open(vault: Arc<Vault>, id: ToolsetId) -> Result<Self> {
        crate::linked::follow(&vault, id);
        Ok(Self::Vault {
            toolset: Arc::new(vault.toolset(id)?.toolset),
            vault,
            id,
            read: Arc::default(),
            values: Values::default(),
        })
    }

    pub fn open_file(path: &Path) -> Result<Self> {
        let bundle = formats::toolset_file::read(&json::decode(&Self::read_bytes(path)?))?;
        let general_auth = bundle.toolset.general_auth(bundle.tools.iter().map(|entry| &entry.tool));
        let folder = path.parent().unwrap_or(path).to_owned();
        Ok(Self::File { bundle: Arc::new(bundle), general_auth, folder, values: Values::default() })
    }

    /// A file that the user named, or standard input for `-`, within the import limit.
    pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
        let too_large =
            || message!("file-too-large", path = path.display(), limit = limits::IMPORT_BYTES / limits::MIB);
        let unreadable = |cause: std::io::Error| message!("file-unreadable", path = path.display(), cause = cause);
        let limit = limits::IMPORT_BYTES as u64;
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            std::io::stdin().take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        } else {
            let file = std::fs::File::open(path).map_err(unreadable)?;
            let size = file.metadata().map_err(unreadable)?.len();
            if size > limit {
                return Err(too_large().into());
            }
            bytes.reserve(size as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if bytes.len() > limits::IMPORT_BYTES { Err(too_large().into()) } else { Ok(bytes) }
    }

    /// A file has none.
    pub fn id(&self) -> Option<ToolsetId> {
        if let Self::Vault { id, .. } = self { Some(*id) } else { None }
    }

    /// The names of the tools whose unsaved edits an export leaves out.
    pub fn tools_with_drafts(&self) -> Result<Vec<String>> {
        let Self::Vault { vault, id, .. } = self else { return Ok(Vec::new()) };
        vault.tools_with_note(*id, DRAFT_NOTE)?.into_iter().map(|id| Ok(vault.tool(id)?.entry.tool.name)).collect()
    }

    /// Its settings, which are expanded in a source that [`Self::at`] made.
    pub fn toolset(&self) -> &Toolset {
        self.expanded_toolset().unwrap_or_else(|| self.written())
    }

    /// Its settings with their `{{names}}`.
    pub fn written(&self) -> &Toolset {
        match self {
            Self::Vault { toolset, .. } => toolset,
            Self::File { bundle, .. } => &bundle.toolset,
        }
    }

    /// The same toolset with its settings as they are now, for work that runs long. It is not expanded.
    pub fn refreshed(&self) -> Result<Self> {
        match self {
            Self::Vault { vault, id, .. } => Ok(Self::open(vault.clone(), *id)?.with_given(self.given().clone())),
            Self::File { .. } => Ok(self.with_given(self.given().clone())),
        }
    }

    pub(crate) fn stored_secret(&self, slot: &SecretSlot) -> Result<Option<Secret>> {
        let Self::Vault { vault, id, read, .. } = self else { return Ok(None) };
        let read = &mut read.lock().expect("reading a secret does not panic").values;
        if !read.contains_key(slot) {
            read.extend(vault.read_secret(*id, slot)?.map(|secret| (slot.clone(), secret)));
        }
        Ok(read.get(slot).cloned())
    }

    /// Hides every secret of the toolset, since one server often holds them all and may repeat any, and the models' keys.
    pub fn masker(&self) -> Result<Masker> {
        self.hiding_model_keys(Masker::default().and(self.fingerprints()?))
    }

    /// Adds the environment's key, and those of the vault's models.
    pub(crate) fn hiding_model_keys(&self, masker: Masker) -> Result<Masker> {
        static OF_VARIABLES: LazyLock<Arc<Fingerprints>> = LazyLock::new(|| {
            let mut keys = crate::own_env::values(|name| name == model_entry::KEY_VARIABLE);
            // It may have come in the URL.
            keys.extend(crate::models::of_environment().ok().flatten().and_then(|open| open.key));
            Arc::new(keys.iter().flat_map(Fingerprint::of_model_key).collect())
        });
        let masker = masker.and(OF_VARIABLES.clone());
        let Self::Vault { vault, read, .. } = self else { return Ok(masker) };
        let known = &mut read.lock().expect("reading a secret does not panic").model_keys;
        let fingerprints = known.take().map_or_else(|| vault.model_key_fingerprints(), Ok)?;
        Ok(masker.and(known.insert(fingerprints).clone()))
    }

    pub(crate) fn fingerprints(&self) -> Result<Arc<Fingerprints>> {
        static OF_VARIABLES: LazyLock<Arc<Fingerprints>> = LazyLock::new(|| {
            let is_secret = |name: &str| {
                ["TOOLDESK_SECRET", "TOOLDESK_PREVIOUS_SECRET", "TOOLDESK_PRIVATE_"]
                    .iter()
                    .any(|it| name.starts_with(it))
            };
            let secrets = crate::own_env::values(is_secret).into_iter();
            Arc::new(secrets.flat_map(|secret| Fingerprint::of(&SecretKind::Credential, &secret)).collect())
        });
        let Self::Vault { vault, id, read, .. } = self else { return Ok(OF_VARIABLES.clone()) };
        let known = &mut read.lock().expect("reading a secret does not panic").fingerprints;
        let fingerprints = known.take().map_or_else(|| vault.fingerprints(*id), Ok)?;
        Ok(known.insert(fingerprints).clone())
    }

    pub fn tool(&self, name: &str) -> Result<OpenTool> {
        let found = match self {
            Self::Vault { vault, id, .. } => vault.find_tool(*id, name)?.map(OpenTool::from),
            Self::File { bundle, .. } => bundle.tools.iter().find(|entry| entry.tool.name == name).map(OpenTool::from),
        };
        let found = found.map(|open| self.expand(open).value);
        Ok(found.ok_or_else(|| message!("no-such-tool", name = name, toolset = self.toolset().name))?)
    }

    /// The tool that a model or an app calls by this name, which may differ from its system name.
    pub fn tool_on_wire(&self, wire_name: &str) -> Result<OpenTool> {
        let is_it = |open: &OpenTool| self.toolset().rules().wire_name(open.tool()) == wire_name;
        let found = match self.tool(wire_name).ok().filter(is_it) {
            Some(same_name) => Some(same_name),
            None => self.tools()?.into_iter().find(is_it),
        };
        Ok(found.ok_or_else(|| message!("no-such-tool", name = wire_name, toolset = self.toolset().name))?)
    }

    pub fn tools(&self) -> Result<Vec<OpenTool>> {
        let expanded = |open| self.expand(open).value;
        Ok(match self {
            Self::Vault { vault, id, .. } => {
                vault.all_tools(*id)?.into_iter().map(OpenTool::from).map(expanded).collect()
            }
            Self::File { bundle, .. } => bundle.tools.iter().map(OpenTool::from).map(expanded).collect(),
        })
    }

    /// The whole toolset, with `signed` set on each tool that has a secret here.
    pub fn bundle(&self) -> Result<Bundle> {
        let trials = match self {
            Self::Vault { vault, id, .. } => vault.trials(*id)?,
            Self::File { bundle, .. } => bundle.trials.clone(),
        };
        let Self::Vault { vault, id, toolset, .. } = self else {
            let tools = self.tools()?.into_iter().map(|open| open.entry).collect();
            return Ok(Bundle { toolset: self.toolset().clone(), tools, trials });
        };
        let slots: HashSet<_> = vault.secrets(*id)?.into_iter().map(|secret| secret.slot).collect();
        let tools = vault.all_tools(*id)?.into_iter().map(|stored| {
            let signed =
                stored.entry.signed || toolset.has_secret(stored.id, &stored.entry.tool, |slot| slots.contains(slot));
            ToolEntry { signed, ..stored.entry }
        });
        Ok(Bundle { toolset: Toolset::clone(toolset), tools: tools.collect(), trials })
    }

    /// The URL that this tool's calls go to. Without a tool it is the toolset's own, as for a catalogue.
    /// Where the toolset has a program, its command line stands in for the URL.
    pub fn url(&self, tool: Option<&Tool>, destination: &Destination) -> Result<String> {
        let (toolset, blank) = (self.toolset(), Tool::default());
        let url = match self.is_expanded() {
            true => toolset.rules().endpoint(toolset, tool.unwrap_or(&blank)).into_owned(),
            false => self.scope(destination)?.url(tool.unwrap_or(&blank)),
        };
        let Some(origin) = self.origin(destination)? else { return Ok(url) };
        if url.trim().is_empty() && toolset.platform.profile().has(ToolField::Url) {
            return Err(message!("url-missing").into());
        }
        Ok(address::with_origin(&url, &origin))
    }

    /// The origin that replaces each URL's own, if one does.
    pub fn origin(&self, destination: &Destination) -> Result<Option<String>> {
        let origin = match destination {
            Destination::Origin { origin } => Some(address::parse_origin(origin)),
            _ => self.scope(destination)?.origin().transpose(),
        };
        if origin.is_some() && self.toolset().has_program() {
            return Err(message!("program-no-origin").into());
        }
        origin.transpose()
    }

    /// The destination with the name that its environment has now.
    pub fn current(&self, destination: Destination) -> Result<Destination> {
        let Destination::Environment { id, name } = &destination else { return Ok(destination) };
        self.environment(id, name).map(Destination::from)
    }

    pub(crate) fn environment(&self, id: &str, last_name: &str) -> Result<&Environment> {
        let found = self.written().environments.iter().find(|environment| environment.id == id);
        Ok(found.ok_or_else(|| message!("environment-gone", name = last_name))?)
    }

    pub fn environment_named(&self, name: &str) -> Result<&Environment> {
        let found = self.written().environments.iter().find(|environment| environment.name == name);
        Ok(found.ok_or_else(|| message!("no-such-environment", name = name))?)
    }

    /// Adds masked runs to history in one transaction, and gives each its id. Each comes with its calls' tools.
    pub fn record(&self, runs: &mut [(&mut Run, &[ToolId])]) -> Result<()> {
        let Self::Vault { vault, id, .. } = self else { return Ok(()) };
        let kept: Vec<_> = runs.iter().map(|(run, _)| crate::history::kept_of(run)).collect();
        let rows: Vec<_> = kept.iter().zip(runs.iter()).map(|(run, (_, tools))| (run, *tools)).collect();
        let ids = vault.record_runs(*id, &rows)?;
        runs.iter_mut().zip(ids).for_each(|((run, _), id)| run.id = Some(id));
        Ok(())
    }
}
