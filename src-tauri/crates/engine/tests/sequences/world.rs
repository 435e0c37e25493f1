//! Takes each step in a real vault and in the model, and compares the two.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;
use tooldesk_core::{
    diff,
    export::ExportOutput,
    formats::Format,
    json::JsonText,
    model::{
        self as product, Auth, Destination, Environment, FixedValue, HttpPlace, SecretKind, SecretOwner, ToolId,
        ToolsetId, Trigger,
    },
    platforms::PlatformId,
};
use tooldesk_engine::{
    Answer, BoxFuture, Desk, Job, Notice, Question, User,
    calls::{CallTarget, Options},
    editing::{SecretEdit, ToolSave},
    sync::SyncMode,
    transfer::{ImportInput, ImportOptions, ImportReport},
};
use tooldesk_vault::{HasVault, NameClash};

use crate::{
    Step,
    model::{Definition, Model, PRODUCTION_KEY, STAGING_KEY, Source, Tool},
    servers::{self, Arrival, Shared},
};

/// Agrees to send each secret wherever it goes, so that only the product's choice of it is tested.
struct Trusting;

impl User for Trusting {
    fn ask(&self, _question: Question) -> BoxFuture<'_, Answer> {
        Box::pin(async { Answer::Accept { content: None } })
    }

    fn notify(&self, _notice: Notice) {}
}

pub struct World {
    desk: Desk,
    homes: Vec<TempDir>,
    job: Job,
    shared: Arc<Mutex<Shared>>,
    /// Production, then staging.
    origins: [String; 2],
    /// The API, then the connector.
    toolsets: [ToolsetId; 2],
    /// As the user chose it at the start.
    staging: Destination,
    model: Model,
    counter: usize,
    pub calls: usize,
}

fn new_desk() -> (Desk, TempDir) {
    let home = TempDir::new().unwrap();
    (Desk::new(Some(home.path().into()), Some("a test passphrase".into())), home)
}

fn secret(owner: Option<SecretOwner>, kind: SecretKind, value: &str) -> SecretEdit {
    SecretEdit { owner, kind, value: Some(value.into()) }
}

impl World {
    pub async fn new() -> Self {
        let shared = Arc::new(Mutex::new(Shared { catalogue: vec!["op0".into(), "op1".into()], ..Shared::default() }));
        let origins = [servers::start(shared.clone()).await, servers::start(shared.clone()).await];
        let (desk, home) = new_desk();
        let staging = Environment::new("staging", &origins[1]);
        let toolsets = [("api", PlatformId::Http), ("connector", PlatformId::Agentblit)].map(|(name, platform)| {
            let id = desk.create_toolset(name.to_owned(), platform, None, None).unwrap();
            let mut toolset = desk.vault().unwrap().toolset(id).unwrap().toolset;
            (toolset.base_url, toolset.auth, toolset.environments) =
                (origins[0].clone(), Auth::Bearer, vec![staging.clone()]);
            let owners = [
                (SecretOwner::Toolset, PRODUCTION_KEY),
                (SecretOwner::Environment { id: staging.id.clone() }, STAGING_KEY),
            ];
            let keys = owners.map(|(owner, key)| secret(Some(owner), SecretKind::Credential, key));
            desk.save_toolset(id, None, toolset, keys.into()).map(|_| id).unwrap()
        });
        let operations = (0..3).map(|number| (format!("op{number}"), format!("/op{number}"))).collect();
        let (job, model) = (Job::new(Arc::new(Trusting)), Model { operations, ..Model::default() });
        let staging = Destination::from(&staging);
        let mut world =
            Self { desk, homes: vec![home], job, shared, origins, toolsets, staging, model, counter: 0, calls: 0 };
        world.take(&Step::Import { prune: false }).await;
        world.take(&Step::Sync).await;
        world
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.counter += 1;
        format!("{stem}-{:04}", self.counter)
    }

    fn stored(&self, index: usize) -> tooldesk_vault::StoredTool {
        self.desk.vault().unwrap().tool(ToolId(self.model.tools[index].id)).unwrap()
    }

    fn pick(&self, choice: usize, fits: impl Fn(&Tool) -> bool) -> Option<usize> {
        let fitting: Vec<_> = (0..self.model.tools.len()).filter(|index| fits(&self.model.tools[*index])).collect();
        fitting.get(choice % fitting.len().max(1)).copied()
    }

    fn edit(&self, index: usize, secrets: Vec<SecretEdit>, change: impl FnOnce(&mut product::Tool)) -> bool {
        let mut stored = self.stored(index);
        change(&mut stored.entry.tool);
        let (id, version) = (Some(stored.id), Some(stored.version));
        self.desk.save_tool(ToolSave { toolset: stored.toolset, id, version, tool: stored.entry.tool, secrets }).is_ok()
    }

    pub async fn take(&mut self, step: &Step) {
        match *step {
            Step::Create(name) => self.create(name),
            Step::Undelete(choice) => {
                if let Some(index) = self.pick(choice, |tool| tool.deleted) {
                    self.desk.undelete_tools(&[ToolId(self.model.tools[index].id)]).unwrap();
                    self.model.tools[index].deleted = false;
                }
            }
            Step::RenameStaging => self.rename_staging(),
            Step::MoveOperation(number) => {
                let path = self.fresh("/moved");
                self.model.operations.insert(format!("op{number}"), path);
            }
            Step::DropOperation(number) => drop(self.model.operations.remove(&format!("op{number}"))),
            Step::ToggleListing(number) => {
                let (catalogue, name) = (&mut self.shared.lock().unwrap().catalogue, format!("op{number}"));
                if catalogue.extract_if(.., |listed| *listed == name).count() == 0 {
                    catalogue.push(name);
                }
            }
            Step::Import { prune } => self.import(prune).await,
            Step::Sync => self.sync().await,
            Step::BackUpAndRestore => self.move_house(),
            Step::Change(choice, change) => {
                if let Some(index) =
                    self.pick(choice, |tool| !tool.deleted && (!tool.in_connector || change.suits_a_connector()))
                {
                    self.change(index, change);
                }
            }
        }
        self.compare().await;
    }

    fn create(&mut self, name: &str) {
        let now = Definition { name: name.to_owned(), calls: self.fresh("/own"), ..Definition::default() };
        let tool = product::Tool { url: now.calls.clone(), ..product::Tool::named(name) };
        let saved = self.desk.save_tool(ToolSave {
            toolset: self.toolsets[0],
            id: None,
            version: None,
            tool,
            secrets: Vec::new(),
        });
        self.model.tools.push(Tool { id: saved.as_ref().map_or(0, |saved| saved.id.0), now, ..Tool::default() });
        assert_eq!(saved.is_err(), self.model.is_taken(self.model.tools.len() - 1, name));
        self.model.tools.retain(|tool| tool.id != 0);
    }

    fn change(&mut self, index: usize, change: crate::Change) {
        use crate::Change::*;
        let (mut tool, value) = (self.model.tools[index].clone(), self.fresh("entered"));
        let id = ToolId(tool.id);
        match change {
            Rename(name) => {
                let is_saved = self.edit(index, Vec::new(), |tool| tool.name = name.to_owned());
                assert_eq!(is_saved, !self.model.is_taken(index, name));
                tool.now.name = if is_saved { name.to_owned() } else { tool.now.name };
            }
            Url => {
                tool.now.calls = format!("/{value}");
                assert!(self.edit(index, Vec::new(), |stored| stored.url = tool.now.calls.clone()));
            }
            OwnKey { with_auth } => {
                tool.now.has_own_auth = with_auth;
                let key = vec![secret(None, SecretKind::Credential, &value)];
                assert!(self.edit(index, key, |stored| stored.http.auth =
                    with_auth.then(|| Auth::ApiKeyHeader { name: "X-Api-Key".to_owned() })));
                tool.secrets.retain(|old| Some(old) != tool.own_key.as_ref());
                tool.own_key = Some(tool.secrets.push_mut(value).clone());
            }
            Header => {
                let name = self.fresh("x-private");
                if let Some((old, _)) = &mut tool.now.header {
                    assert!(self.edit(index, Vec::new(), |stored| stored.http.fixed[0].name = name.clone()));
                    *old = name;
                } else {
                    let fixed =
                        FixedValue { uid: self.fresh("row"), ..FixedValue::new(HttpPlace::Header, &name, None) };
                    assert!(self.edit(index, vec![secret(None, fixed.secret_kind(), &value)], |stored| {
                        stored.http.fixed.push(fixed)
                    }));
                    tool.now.header = Some((name, tool.secrets.push_mut(value).clone()));
                }
            }
            DropHeader => {
                assert!(self.edit(index, Vec::new(), |stored| stored.http.fixed.clear()));
                tool.now.header = None;
            }
            Duplicate => {
                let copy = self.desk.duplicate_tool(id, None).unwrap();
                let now = Definition {
                    name: self.desk.vault().unwrap().tool(copy).unwrap().entry.tool.name,
                    ..tool.now.clone()
                };
                let secrets = tool.own_key.iter().chain(now.header.iter().map(|(_, value)| value)).cloned().collect();
                self.model.tools.push(Tool {
                    id: copy.0,
                    now,
                    secrets,
                    own_key: tool.own_key.clone(),
                    ..Tool::default()
                });
            }
            Delete => {
                self.desk.delete_tools(&[id]).unwrap();
                tool.deleted = true;
            }
            RestoreVersion(choice) => {
                let earlier: Vec<_> = tool.versions.iter().rev().skip(1).collect();
                if let Some((version, definition)) = earlier.get(choice % earlier.len().max(1)) {
                    let is_restored = self.desk.restore_version(id, **version, None).is_ok();
                    assert_eq!(is_restored, !self.model.is_taken(index, &definition.name));
                    tool.now = if is_restored { Definition::clone(definition) } else { tool.now };
                }
            }
        }
        self.model.tools[index] = tool;
    }

    fn rename_staging(&mut self) {
        let name = self.fresh("stage");
        for id in self.toolsets {
            let mut toolset = self.desk.vault().unwrap().toolset(id).unwrap().toolset;
            // Another takes the old name, and points at production.
            let old = std::mem::replace(&mut toolset.environments[0].name, name.clone());
            toolset.environments.push(Environment { id: self.fresh("row"), ..Environment::new(old, &self.origins[0]) });
            self.desk.save_toolset(id, None, toolset, Vec::new()).unwrap();
        }
    }

    async fn import_text(&self, text: String, into: &str, prune: bool) -> ImportReport {
        let options = ImportOptions { into: Some(into.to_owned()), prune, ..ImportOptions::default() };
        let loaded = self.desk.load(ImportInput::Text { text }, None, &Default::default()).unwrap();
        self.desk.import(&self.job, loaded, &options, Default::default(), false).await.unwrap().remove(0)
    }

    async fn import(&mut self, prune: bool) {
        let paths = self.model.operations.iter().map(|(name, path)| (path, json!({"get": {"operationId": name}})));
        let document = json!({
            "openapi": "3.1.0", "info": {"title": "api"}, "servers": [{"url": self.origins[0]}], "paths": Value::from_iter(paths),
            "security": [{"key": []}], "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        });
        let report = self.import_text(document.to_string(), "api", prune).await;
        for (name, path) in self.model.import(prune) {
            let id = report.tools.iter().find(|row| row.key == name).unwrap().id.unwrap().0;
            let now = Definition { name: name.clone(), calls: path.clone(), ..Definition::default() };
            self.model.tools.push(Tool {
                id,
                now,
                source: Some(Source { name, said: path, listed: true }),
                ..Tool::default()
            });
        }
        let before = self.snapshot();
        self.import_text(document.to_string(), "api", prune).await;
        assert_eq!(diff::lines(&before, &self.snapshot()), [], "a second import changes nothing");
    }

    async fn sync(&mut self) {
        let source = self.desk.source(self.toolsets[1]).unwrap();
        let sync =
            || self.desk.sync(&self.job, &source, &Destination::Own, (SyncMode::Apply, Default::default()), false);
        assert!(sync().await.unwrap().applied);
        let before = self.snapshot();
        sync().await.unwrap();
        assert_eq!(diff::lines(&before, &self.snapshot()), [], "a second sync changes nothing");

        let mut new = self.shared.lock().unwrap().catalogue.clone();
        let live = self.desk.vault().unwrap().all_tools(self.toolsets[1]).unwrap();
        let connector = self.model.tools.iter().filter(|tool| tool.in_connector);
        let known: Vec<_> = connector.map(|tool| tool.source.as_ref().unwrap().name.clone()).collect();
        let listed = new.clone();
        for tool in self.model.tools.iter_mut().filter(|tool| tool.in_connector) {
            let (source, name) = (tool.source.as_mut().unwrap(), &tool.now.name);
            // Both sides have renamed it.
            if !tool.deleted && !listed.contains(&source.name) && listed.contains(name) && !known.contains(name) {
                (source.name, tool.now.calls) = (name.clone(), name.clone());
                tool.versions.values_mut().for_each(|version| version.calls.clone_from(name));
            }
            let is_listed = new.extract_if(.., |name| *name == source.name).count() > 0;
            let is_plain = tool.own_key.is_none() && tool.now.name == source.name;
            match (source.listed, is_listed) {
                (false, true) => (tool.deleted, source.listed) = (false, true),
                (true, false) if !tool.deleted => (tool.deleted, source.listed) = (is_plain, false),
                _ => {}
            }
        }
        let added: Vec<_> = live.iter().filter(|it| self.model.tools.iter().all(|tool| tool.id != it.id.0)).collect();
        assert_eq!(added.len(), new.len());
        for (name, stored) in new.into_iter().zip(added) {
            let now = Definition { name: name.clone(), calls: name.clone(), ..Definition::default() };
            let source = Some(Source { name, said: String::new(), listed: true });
            self.model.tools.push(Tool { id: stored.id.0, in_connector: true, now, source, ..Tool::default() });
        }
    }

    /// Into a vault in which every id is taken by something else.
    fn move_house(&mut self) {
        let (desk, home) = new_desk();
        let other = desk.create_toolset("other".to_owned(), PlatformId::Http, None, None).unwrap();
        let strangers = |tx: &mut tooldesk_vault::Writer| {
            (0..self.homes.len() * 2)
                .try_for_each(|it| tx.create_tool(other, &product::Tool::named(format!("t{it}")).into()).map(drop))
        };
        desk.vault().unwrap().write(strangers).unwrap();
        let (path, passphrase) = (home.path().join("backup"), "a backup passphrase".into());
        self.desk.back_up(&self.job, &path, &passphrase, None).unwrap();
        desk.restore(&self.job, desk.open_backup(&self.job, &path, &passphrase).unwrap(), NameClash::Replace).unwrap();
        let vault = desk.vault().unwrap();
        self.toolsets = ["api", "connector"].map(|name| vault.find_toolset(name).unwrap().unwrap());
        for (toolset, in_connector) in self.toolsets.into_iter().zip([false, true]) {
            // A restore keeps the tools' order, and both lists are in the order of creation.
            let mut ids: Vec<_> = vault.held(toolset).unwrap().tools.iter().map(|tool| tool.id.0).collect();
            ids.sort_unstable();
            let mut tools: Vec<_> =
                self.model.tools.iter_mut().filter(|tool| tool.in_connector == in_connector).collect();
            tools.sort_by_key(|tool| tool.id);
            assert_eq!(tools.len(), ids.len());
            tools.into_iter().zip(ids).for_each(|(tool, id)| tool.id = id);
        }
        self.desk = desk;
        self.homes.push(home);
    }

    fn snapshot(&self) -> String {
        let vault = self.desk.vault().unwrap();
        let all = json!(self.toolsets.map(|id| (
            vault.toolset(id).unwrap(),
            vault.all_tools(id).unwrap(),
            vault.deleted_tools(Some(id)).unwrap()
        )));
        format!("{all:#}")
    }

    async fn compare(&mut self) {
        let vault = self.desk.vault().unwrap();
        let held = self.toolsets.map(|id| vault.held(id).unwrap());
        assert_eq!(held[0].tools.len() + held[1].tools.len(), self.model.tools.len());
        for index in 0..self.model.tools.len() {
            let tool = &self.model.tools[index];
            let (toolset, held) =
                (self.toolsets[usize::from(tool.in_connector)], &held[usize::from(tool.in_connector)]);
            let found = held.tools.iter().find(|found| found.id.0 == tool.id).unwrap();
            assert_eq!(found.deleted, tool.deleted, "{tool:#?}");
            let own = held.secrets.iter().filter(|slot| slot.owner == SecretOwner::Tool { id: found.id });
            let mut values: Vec<_> =
                own.map(|slot| vault.read_secret(toolset, slot).unwrap().unwrap().expose().to_owned()).collect();
            let mut entered = tool.secrets.clone();
            [&mut values, &mut entered].into_iter().for_each(|values| values.sort());
            assert_eq!(values, entered, "{tool:#?}");
            if !tool.deleted {
                // A name changes unasked only by getting a number, where another tool has it.
                let name = found.entry.tool.name.clone();
                let is_numbered =
                    name.starts_with(&format!("{}_", tool.now.name)) && self.model.is_taken(index, &tool.now.name);
                assert!(name == tool.now.name || is_numbered, "{name}: {tool:#?}");
                let (version, tool) = (self.stored(index).version, &mut self.model.tools[index]);
                tool.now.name = name;
                tool.versions.insert(version, tool.now.clone());
                self.call(index).await;
            }
        }

        let before = self.snapshot();
        for (id, name) in self.toolsets.into_iter().zip(["api", "connector"]) {
            let ExportOutput::Text(text) =
                self.desk.source(id).unwrap().export(Format::Tooldesk, false).unwrap().output
            else {
                panic!()
            };
            self.import_text(text, name, true).await;
        }
        assert_eq!(diff::lines(&before, &self.snapshot()), [], "mirroring a toolset's own export changes nothing");
    }

    async fn call(&mut self, index: usize) {
        let (stored, tool) = (self.stored(index), &self.model.tools[index]);
        for (destination, to_staging) in [(Destination::Own, false), (self.staging.clone(), true)] {
            let target = CallTarget::new(self.desk.source(stored.toolset).unwrap(), stored.clone().into(), destination);
            self.desk.call(&self.job, target, &[JsonText::default()], Options::new(Trigger::Window)).await.unwrap();
            let expected = Arrival {
                origin: self.origins[usize::from(to_staging)].clone(),
                called: tool.now.calls.clone(),
                key: tool.key(to_staging).to_owned(),
                protected: tool.now.header.clone(),
            };
            assert_eq!(std::mem::take(&mut self.shared.lock().unwrap().arrivals), [expected], "{tool:#?}");
            self.calls += 1;
        }
    }
}
