use std::{collections::HashMap, hash::Hash, mem, path::Path, sync::mpsc, thread};

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tooldesk_core::{
    Result,
    limits::MIB,
    model::{Run, RunState, Secret, SecretOwner, ToolId, Toolset, ToolsetId, Trial},
};
use ts_rs::TS;

use super::{
    BackupContents, OnProgress, Record,
    container::{ContainerReader, damaged},
};
use crate::{
    NoteScope, Vault, Writer,
    history::{self, NewRun},
    linked_files,
    migrations::from_format_1,
    new_tool, notes,
    secrets::{Holder, SecretRow},
    sql::{Json, Sql},
};

/// An id that nothing has, for what was gone before the backup was made.
const GONE: i64 = 0;
/// Runs are stored this much at a time, since the search index takes many at once far sooner than one by one.
const RUN_BYTES_AT_ONCE: usize = 32 * MIB;

/// What to do with a toolset whose name the vault already has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NameClash {
    /// The restored one gets a number after its name.
    KeepBoth,
    Replace,
}

/// A backup file whose every byte has been checked.
pub struct Backup {
    container: ContainerReader,
    pub contents: BackupContents,
}

impl Backup {
    pub fn open(path: &Path, passphrase: &Secret, on_progress: OnProgress) -> Result<Self> {
        let mut container = ContainerReader::open(path, passphrase)?;
        let mut contents = BackupContents::default();
        read_records(&mut container, on_progress, |record: Record<IgnoredAny>| {
            contents.count(&record);
            Ok(())
        })?;
        Ok(Self { container, contents })
    }
}

impl Vault {
    /// Adds all of the backup or none of it, and gives its toolsets' ids. The vault's other toolsets stay.
    pub fn restore(&self, mut backup: Backup, clash: NameClash, on_progress: OnProgress) -> Result<Vec<ToolsetId>> {
        self.write(|writer| {
            let mut restoring = Restoring {
                writer,
                clash,
                is_format_1: backup.container.format == 1,
                names: &backup.contents.toolsets,
                toolsets: HashMap::new(),
                tools: HashMap::new(),
                linked_files: Vec::new(),
                runs: Vec::new(),
                run_bytes: 0,
            };
            history::with_room_to_index(restoring.writer.db, RUN_BYTES_AT_ONCE, || {
                read_records(&mut backup.container, on_progress, |record| restoring.add(record))?;
                restoring.store_runs()
            })?;
            // Last, so that nothing of the backup is written to a file. The next look reads the file instead.
            for (id, path) in &restoring.linked_files {
                if restoring.writer.file_stamps()?.iter().all(|file| file.path != *path) {
                    restoring.writer.link_file(*id, path)?;
                }
            }
            let mut toolsets: Vec<_> = restoring.toolsets.into_values().collect();
            toolsets.sort();
            for id in toolsets.iter().filter(|_| restoring.is_format_1) {
                from_format_1::share_with_own_auth(restoring.writer.db, &self.key, *id)?;
            }
            Ok(toolsets)
        })
    }
}

/// Another thread decrypts and parses the next chunks while `take` works.
fn read_records<R: DeserializeOwned + Send>(
    container: &mut ContainerReader,
    on_progress: OnProgress,
    mut take: impl FnMut(Record<R>) -> Result<()>,
) -> Result<()> {
    container.rewind()?;
    let parse = |chunk: &[u8]| -> Result<Vec<_>> {
        serde_json::Deserializer::from_slice(chunk).into_iter().map(|record| record.map_err(|_| damaged())).collect()
    };
    let chunks = std::iter::from_fn(|| Some(container.next_chunk().transpose()?.and_then(parse)));
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(8);
        scope.spawn(move || chunks.into_iter().try_for_each(|records| sender.send(records).ok()));
        let mut done = 0;
        for records in receiver {
            for record in records? {
                take(record)?;
                done += 1;
            }
            on_progress(done)?;
        }
        Ok(())
    })
}

/// A backup's run, made ready for history as it is read. It has no toolset or tools yet.
#[derive(Deserialize)]
#[serde(from = "Run")]
struct RestoredRun(Box<NewRun>);

impl From<Run> for RestoredRun {
    fn from(mut run: Run) -> Self {
        // A pending delivery is not resumed: the vault that it came from may have made it since.
        if matches!(run.state, RunState::Queued | RunState::Running) {
            (run.state, run.next_attempt_at) = (RunState::Cancelled, None);
        }
        run.id = None;
        Self(NewRun::of(ToolsetId(GONE), &[], &run).into())
    }
}

/// The maps lead from the backup's ids to this vault's.
struct Restoring<'a, 'w> {
    writer: &'a mut Writer<'w>,
    clash: NameClash,
    is_format_1: bool,
    names: &'a [String],
    toolsets: HashMap<ToolsetId, ToolsetId>,
    tools: HashMap<ToolId, ToolId>,
    linked_files: Vec<(ToolsetId, String)>,
    /// Not stored yet.
    runs: Vec<NewRun>,
    run_bytes: usize,
}

impl Restoring<'_, '_> {
    fn add(&mut self, record: Record<RestoredRun>) -> Result<()> {
        let db = self.writer.db;
        match record {
            Record::Toolset { id, toolset, new_tool_id, linked_file } => {
                // One that takes a linked toolset's place takes its link.
                let replaced = self.writer.find_toolset(&toolset.name)?.filter(|_| self.clash == NameClash::Replace);
                let linked_file = replaced.map(|id| linked_files::path(db, id)).transpose()?.flatten().or(linked_file);
                let toolset = Toolset { name: self.make_room_for(&toolset.name)?, ..*toolset };
                let created = self.writer.create_toolset(&toolset)?;
                self.toolsets.insert(id, created);
                self.linked_files.extend(linked_file.map(|path| (created, path)));
                self.tools
                    .extend(new_tool_id.map(|id| new_tool::reserve(db, created).map(|new| (id, new))).transpose()?);
            }
            Record::Tool { id, toolset, version, mut entry, deleted_at, untraced } => {
                if self.is_format_1 {
                    from_format_1::settle_repeated_keys(&mut entry.tool, &mut entry.cases);
                }
                let created = self.writer.insert_tool(None, new_id(&self.toolsets, toolset)?, &entry, deleted_at)?;
                let sql = "UPDATE tools SET version = ?1, untraced = ?2 WHERE id = ?3 AND (version != ?1 OR ?2)";
                db.change(sql, (version, untraced.unwrap_or(true), created.0))?;
                self.tools.insert(id, created);
            }
            Record::Trial { toolset, mut trial } => {
                self.follow_tool(&mut trial);
                self.writer.put_trial(new_id(&self.toolsets, toolset)?, &trial)?;
            }
            Record::Upstream { toolset, mut upstream } => {
                upstream.trials.iter_mut().for_each(|trial| self.follow_tool(trial));
                upstream
                    .links
                    .iter_mut()
                    .for_each(|link| link.tool = link.tool.and_then(|id| self.tools.get(&id).copied()));
                self.writer.save_upstream(new_id(&self.toolsets, toolset)?, &upstream, &[])?;
            }
            Record::Version { tool, version, replaced_at, mut definition } => {
                if self.is_format_1 {
                    from_format_1::settle_repeated_keys(&mut definition, &mut []);
                }
                let values = (new_id(&self.tools, tool)?.0, version, replaced_at, Json(definition));
                db.change("INSERT INTO tool_versions VALUES (?, ?, ?, ?)", values)?;
            }
            Record::Secret { toolset, mut slot, origins, value } => {
                if let SecretOwner::Tool { id } = &mut slot.owner {
                    *id = new_id(&self.tools, *id)?;
                }
                let row = SecretRow {
                    toolset: new_id(&self.toolsets, toolset)?,
                    slot,
                    origins,
                    holder: Holder::Lost,
                    token_facts: None,
                };
                self.writer.store_secret(row, value.map(Secret::from).as_ref())?;
            }
            Record::Model { model, has_key, key } => {
                self.writer.restore_model(*model, has_key, key.map(Secret::from))?
            }
            Record::Note { scope, key, value } => {
                let scope = match scope {
                    NoteScope::Vault => NoteScope::Vault,
                    NoteScope::Toolset { id } => NoteScope::Toolset { id: new_id(&self.toolsets, id)? },
                    NoteScope::Tool { id } => NoteScope::Tool { id: new_id(&self.tools, id)? },
                };
                let value = if self.is_format_1 { from_format_1::note(&key, value) } else { value };
                let tool = |id| self.tools.get(&ToolId(id)).map_or(GONE, |id| id.0);
                let value =
                    notes::with_ids(&key, value, tool, |id| self.toolsets.get(&ToolsetId(id)).map_or(GONE, |id| id.0));
                // A setting already made on this machine wins.
                if notes::read(db, scope, &key)?.is_none() {
                    self.writer.set_note(scope, &key, Some(&value))?;
                }
            }
            Record::Run { toolset, tools, run: RestoredRun(mut run) } => {
                run.toolset = new_id(&self.toolsets, toolset)?;
                run.tools = tools.into_iter().map(|id| new_id(&self.tools, id).unwrap_or(ToolId(GONE))).collect();
                self.run_bytes += run.bytes();
                self.runs.push(*run);
                if self.run_bytes > RUN_BYTES_AT_ONCE {
                    self.store_runs()?;
                }
            }
            Record::HistoryLimit { bytes } => {
                // Only into a vault without history, all of which is then this backup's own.
                let sql = "UPDATE history_size SET limit_bytes = ?
                           WHERE limit_bytes IS NULL AND bytes = 0 AND NOT EXISTS (SELECT 1 FROM unfiled_runs)";
                db.change(sql, [bytes])?;
            }
            Record::TrialResult(row) => {
                let tool = |id| self.tools.get(&id).copied().unwrap_or(ToolId(GONE));
                row.restore(db, |id| new_id(&self.toolsets, id), &tool)?;
            }
        }
        Ok(())
    }

    fn store_runs(&mut self) -> Result<()> {
        self.run_bytes = 0;
        history::store_all(self.writer.db, mem::take(&mut self.runs)).map(drop)
    }

    fn follow_tool(&self, trial: &mut Trial) {
        let id = trial.expect.tool.as_mut().and_then(|tool| tool.id.as_mut());
        id.into_iter().for_each(|id| *id = new_id(&self.tools, *id).unwrap_or(ToolId(GONE)));
    }

    /// The name under which a toolset can be restored.
    fn make_room_for(&mut self, name: &str) -> Result<String> {
        let Some(existing) = self.writer.find_toolset(name)? else { return Ok(name.to_owned()) };
        if self.clash == NameClash::Replace {
            return self.writer.delete_toolset(existing).map(|()| name.to_owned());
        }
        let mut number = 2;
        loop {
            let numbered = format!("{name}-{number}");
            if !self.names.contains(&numbered) && self.writer.find_toolset(&numbered)?.is_none() {
                return Ok(numbered);
            }
            number += 1;
        }
    }
}

fn new_id<Id: Copy + Eq + Hash>(ids: &HashMap<Id, Id>, old: Id) -> Result<Id> {
    ids.get(&old).copied().ok_or_else(damaged)
}
