use std::path::Path;

use rusqlite::{Connection, Row};
use tooldesk_core::{
    Result,
    limits::MIB,
    message,
    model::{RunId, Secret, SecretOwner, ToolId, ToolsetId},
};
use zeroize::Zeroizing;

use super::{
    BackupContents, LOCAL_NOTE_PREFIX, OnProgress, Record,
    container::{self, ContainerWriter},
};
use crate::{
    NoteScope, StoredRun, StoredTool, Vault, files, history, linked_files,
    models::ModelRow,
    new_tool,
    secrets::SecretRow,
    sql::{self, Sql, json},
    tools::{self, WholeTool},
    toolsets, trials, upstreams,
};

impl Vault {
    /// Writes everything, or `only` one toolset with its tools and secrets but no Deleted, versions, drafts or history.
    pub fn back_up(
        &self,
        path: &Path,
        passphrase: &Secret,
        only: Option<ToolsetId>,
        on_progress: OnProgress,
    ) -> Result<BackupContents> {
        if dunce::canonicalize(path).is_ok_and(|path| path.parent() == Some(&self.home)) {
            return Err(message!("backup-over-vault", path = path.display()).into());
        }
        // A connection of its own reads one moment of the vault while others go on using it.
        let db = sql::connect(&self.home.join(files::DATABASE), &self.key)?;
        let lock = self.lock()?;
        db.script("BEGIN")?;
        let secrets = match only {
            Some(toolset) => {
                // No call needs a source's token, and it is often a person's own, to a repository or a portal.
                let is_for_calls = |row: &SecretRow| !matches!(row.slot.owner, SecretOwner::Source { .. });
                SecretRow::live(&db)?.into_iter().filter(|row| row.toolset == toolset && is_for_calls(row)).collect()
            }
            None => SecretRow::given(&db)?,
        };
        let values = self.values_of(&lock, &secrets, |row| row.value(&self.key, &self.keyring))?;
        let models = if only.is_none() { ModelRow::all(&db)? } else { Vec::new() };
        let keys = self.values_of(&lock, &models, |row| row.key_value(self))?;
        drop(lock);

        files::replace(path, container::failure(path), |file| {
            let container = ContainerWriter::start(file, passphrase).map_err(container::failure(path))?;
            let mut output = Output {
                path,
                container,
                chunk: Zeroizing::default(),
                contents: BackupContents::default(),
                on_progress,
            };
            for (row, key) in models.into_iter().zip(keys) {
                let key = key.map(|key| key.expose().to_owned());
                output.add(Record::Model { model: row.model.into(), has_key: row.key.is_some(), key })?;
            }
            match only {
                Some(id) => output.add_toolset(&db, id, false)?,
                None => output.add_everything(&db)?,
            }
            for (SecretRow { toolset, slot, origins, .. }, value) in secrets.into_iter().zip(values) {
                let value = value.map(|value| value.expose().to_owned());
                output.add(Record::Secret { toolset, slot, origins, value })?;
            }
            output.flush()?;
            output.container.finish().map_err(container::failure(path))?;
            Ok(output.contents)
        })
    }
}

struct Output<'a> {
    path: &'a Path,
    container: ContainerWriter<'a>,
    chunk: Zeroizing<Vec<u8>>,
    contents: BackupContents,
    on_progress: OnProgress<'a>,
}

impl Output<'_> {
    fn add_toolset(&mut self, db: &Connection, id: ToolsetId, is_own_copy: bool) -> Result<()> {
        let new_tool_id = new_tool::find(db, id)?.filter(|_| is_own_copy);
        let linked_file = linked_files::path(db, id)?.filter(|_| is_own_copy);
        self.add(Record::Toolset { id, toolset: toolsets::read(db, id)?.toolset.into(), new_tool_id, linked_file })?;
        let tools = tools::with_deleted(db, id)?;
        let upstreams = upstreams::all(db, id, &tools.iter().map(|it| (it.stored.id, &it.stored.entry)).collect())?;
        for WholeTool { stored, deleted_at, untraced } in
            tools.into_iter().filter(|it| is_own_copy || it.deleted_at.is_none())
        {
            let StoredTool { id, toolset, version, entry } = stored;
            self.add(Record::Tool { id, toolset, version, entry: entry.into(), deleted_at, untraced: Some(untraced) })?;
        }
        for trial in trials::live(db, id)? {
            self.add(Record::Trial { toolset: id, trial: trial.into() })?;
        }
        upstreams.into_iter().rev().try_for_each(|mut upstream| {
            // A path on this computer is no business of whoever the toolset is shared with.
            let stays = is_own_copy || tooldesk_core::import::is_url(&upstream.location);
            upstream.location.retain(|_| stays);
            self.add(Record::Upstream { toolset: id, upstream: upstream.into() })
        })
    }

    fn add_everything(&mut self, db: &Connection) -> Result<()> {
        toolsets::list(db)?.iter().try_for_each(|toolset| self.add_toolset(db, toolset.id, true))?;
        self.add_rows(db, "SELECT tool_id, version, replaced_at, definition FROM tool_versions", |row| {
            let tool = ToolId(row.get(0)?);
            Ok(Record::Version { tool, version: row.get(1)?, replaced_at: row.get(2)?, definition: json(row, 3)? })
        })?;
        let notes =
            format!("SELECT toolset_id, tool_id, key, value FROM notes WHERE key NOT GLOB '{LOCAL_NOTE_PREFIX}*'");
        self.add_rows(db, &notes, |row| {
            let scope = match (row.get(0)?, row.get(1)?) {
                (_, Some(id)) => NoteScope::Tool { id: ToolId(id) },
                (Some(id), None) => NoteScope::Toolset { id: ToolsetId(id) },
                (None, None) => NoteScope::Vault,
            };
            Ok(Record::Note { scope, key: row.get(2)?, value: row.get(3)? })
        })?;
        self.add_rows(db, "SELECT limit_bytes FROM history_size WHERE limit_bytes IS NOT NULL", |row| {
            Ok(Record::HistoryLimit { bytes: row.get(0)? })
        })?;
        for (query, read) in crate::trial_results::BackedUp::QUERIES {
            self.add_rows(db, query, |row| read(row).map(Record::TrialResult))?;
        }
        let filed = "SELECT id FROM runs WHERE id NOT IN (SELECT run_id FROM unfiled_runs) ORDER BY moment";
        let filed = db.column(filed, [])?.into_iter().map(|id| history::read(db, RunId(id)));
        filed.chain(history::unfiled::all(db)?.into_iter().map(Ok)).try_for_each(|stored| {
            let StoredRun { toolset, tools, run } = stored?;
            self.add(Record::Run { toolset, tools, run: run.into() })
        })
    }

    fn add_rows(
        &mut self,
        db: &Connection,
        query: &str,
        read: impl Fn(&Row) -> rusqlite::Result<Record>,
    ) -> Result<()> {
        let mut statement = db.prepare(query).map_err(sql::failure)?;
        let mut records = statement.query_map([], read).map_err(sql::failure)?;
        records.try_for_each(|record| self.add(record.map_err(sql::failure)?))
    }

    fn add(&mut self, record: Record) -> Result<()> {
        self.contents.count(&record);
        self.chunk.extend_from_slice(Zeroizing::new(sql::json_text(&record)).as_bytes());
        if self.chunk.len() >= MIB { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        if !self.chunk.is_empty() {
            self.container.add(&self.chunk).map_err(container::failure(self.path))?;
            self.chunk.clear();
        }
        (self.on_progress)(self.contents.records)
    }
}
