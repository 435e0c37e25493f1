//! Linked files, and the edits that must reach one before the transaction that made them may commit.

use std::collections::{BTreeMap, HashMap, btree_map::Entry};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Message, Result,
    linked::{Consents, Earlier, Edits, ToolEdit, WaitingChange},
    model::{Case, ToolEntry, ToolId, Toolset, ToolsetId, Trial},
};

use crate::{
    NoteScope, Vault, Writer, notes,
    sql::{Json, Sql, json, json_text},
    tools, trials,
};

/// The fixed values that a toolset's settings once had. Settings have no versions.
const EARLIER_FIXED_NOTE: &str = "earlier_fixed";
/// The names and ids of the cases that a tool once had. Cases have none either.
const EARLIER_CASES_NOTE: &str = "earlier_cases";

/// Writes the edits to the toolset's file. An error undoes the transaction.
pub type SaveToFile = fn(&mut Writer, &Edits) -> Result<()>;

/// All that it takes to see whether a file has changed.
#[derive(Clone, Debug, PartialEq)]
pub struct FileStamp {
    pub toolset: ToolsetId,
    pub path: String,
    /// Its size, times and the like when it was last read. Empty if only its bytes can tell.
    pub stamp: String,
    /// Grows with each reading that finds something new.
    pub turn: i64,
}

/// What the last reading of a file found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileState {
    pub digest: String,
    /// The toolset's name in the file, which another toolset may have here.
    pub name: String,
    /// The last good file was YAML that ended with a line break.
    #[serde(default)]
    pub ends_line: bool,
    /// By its trial's prompt, each name that the file gives no tool. The vault may know it as an earlier one.
    #[serde(default)]
    pub unknown_trial_tools: BTreeMap<String, String>,
    pub problem: Option<Message>,
    pub waiting: Vec<WaitingChange>,
}

/// What a transaction has touched in linked toolsets, as it was before.
#[derive(Default)]
pub(crate) struct Touched {
    /// Whether there is anything to note. Unknown until the first change.
    is_wanted: Option<bool>,
    pub is_from_file: bool,
    toolsets: BTreeMap<ToolsetId, Before>,
}

#[derive(Default)]
struct Before {
    settings: Option<Toolset>,
    tools: BTreeMap<ToolId, Option<ToolEntry>>,
    is_reordered: bool,
    trials: Option<Vec<Trial>>,
}

impl Vault {
    /// Call it once, before the first write.
    pub fn save_to_files_with(&self, save: SaveToFile) {
        self.save_to_file.get_or_init(|| save);
    }

    pub fn file_stamps(&self) -> Result<Vec<FileStamp>> {
        stamps(&self.db())
    }

    pub fn file_state(&self, toolset: ToolsetId) -> Result<Option<(FileStamp, FileState)>> {
        state(&self.db(), toolset)
    }

    pub fn is_linked(&self, toolset: ToolsetId) -> Result<bool> {
        is_linked(&self.db(), toolset)
    }

    /// For a file that still has the bytes with this digest.
    pub fn set_file_stamp(&self, toolset: ToolsetId, digest: &str, stamp: &str) -> Result<()> {
        let sql = "UPDATE linked_files SET stamp = ? WHERE toolset_id = ? AND state ->> 'digest' = ?";
        self.write_rows_lightly(|db| db.change(sql, (stamp, toolset.0, digest)).map(drop))
    }
}

impl Writer<'_> {
    pub fn file_stamps(&self) -> Result<Vec<FileStamp>> {
        stamps(self.db)
    }

    pub fn file_state(&self, toolset: ToolsetId) -> Result<Option<(FileStamp, FileState)>> {
        state(self.db, toolset)
    }

    /// The file is still to be read. A toolset that moves to another file keeps its consents.
    pub fn link_file(&mut self, toolset: ToolsetId, path: &str) -> Result<()> {
        let sql = "INSERT INTO linked_files VALUES (?1, ?2, '', 0, ?3, ?4)
            ON CONFLICT (toolset_id) DO UPDATE SET path = ?2, stamp = '', turn = turn + 1, state = ?3";
        self.db.change(sql, (toolset.0, path, Json(FileState::default()), Json(Consents::default()))).map(drop)
    }

    /// Says whether it was linked. The time of the tools in its Deleted starts now.
    pub fn unlink_file(&mut self, toolset: ToolsetId, now: i64) -> Result<bool> {
        if self.db.change("DELETE FROM linked_files WHERE toolset_id = ?", [toolset.0])? == 0 {
            return Ok(false);
        }
        let sql = "UPDATE tools SET deleted_at = ? WHERE toolset_id = ? AND deleted_at IS NOT NULL";
        self.db.change(sql, (now, toolset.0)).map(|_| true)
    }

    /// With `is_news`, the window hears of it.
    pub fn set_file_state(&mut self, toolset: ToolsetId, stamp: &str, state: &FileState, is_news: bool) -> Result<()> {
        let sql = "UPDATE linked_files SET stamp = ?, state = ?, turn = turn + ? WHERE toolset_id = ?";
        self.db.change(sql, (stamp, Json(state), is_news, toolset.0)).map(drop)
    }

    pub fn file_consents(&self, toolset: ToolsetId) -> Result<Consents> {
        let sql = "SELECT consents FROM linked_files WHERE toolset_id = ?";
        Ok(self.db.one(sql, [toolset.0], |row| json(row, 0))?.unwrap_or_default())
    }

    pub fn set_file_consents(&mut self, toolset: ToolsetId, consents: &Consents) -> Result<()> {
        self.db
            .change("UPDATE linked_files SET consents = ? WHERE toolset_id = ?", (Json(consents), toolset.0))
            .map(drop)
    }

    pub fn earlier(&self, toolset: ToolsetId) -> Result<Earlier> {
        let sql = "SELECT tool_id, old.definition FROM tools CROSS JOIN tool_versions AS old ON tool_id = id
            WHERE toolset_id = ? AND instr(old.definition, '\"uid\":') ORDER BY old.version DESC";
        let mut tools = HashMap::<_, Vec<_>>::new();
        for (id, tool) in self.db.all(sql, [toolset.0], |row| Ok((ToolId(row.get(0)?), json(row, 1)?)))? {
            tools.entry(id).or_default().push(tool);
        }
        let sql =
            "SELECT tool_id, value FROM notes CROSS JOIN tools ON id = tool_id WHERE key = ? AND tools.toolset_id = ?";
        let cases =
            self.db.all(sql, (EARLIER_CASES_NOTE, toolset.0), |row| Ok((ToolId(row.get(0)?), json(row, 1)?)))?;
        Ok(Earlier { tools, cases: cases.into_iter().collect(), ..self.earlier_fixed(toolset)? })
    }

    fn earlier_fixed(&self, id: ToolsetId) -> Result<Earlier> {
        let note = notes::read(self.db, NoteScope::Toolset { id }, EARLIER_FIXED_NOTE)?;
        Ok(Earlier {
            fixed: note.and_then(|note| serde_json::from_str(&note).ok()).unwrap_or_default(),
            ..Earlier::default()
        })
    }

    /// Call it before the settings of a linked toolset are replaced.
    pub(crate) fn keep_earlier_fixed(&mut self, id: ToolsetId, settings: &Toolset) -> Result<()> {
        let mut all = self.earlier_fixed(id)?.added_to_fixed(settings);
        all.iter_mut().for_each(|fixed| fixed.value = None);
        self.set_note(NoteScope::Toolset { id }, EARLIER_FIXED_NOTE, Some(&json_text(&all)))
    }

    /// Call it before a linked file replaces the tool's cases with these.
    pub(crate) fn keep_earlier_cases(&mut self, id: ToolId, new: &[Case]) -> Result<()> {
        let (scope, stored) = (NoteScope::Tool { id }, self.tool(id)?.entry.cases);
        let is_lost = |case: &Case| case.uid != case.name && new.iter().all(|kept| kept.uid != case.uid);
        let mut all = Vec::from_iter(stored.into_iter().filter(is_lost).map(|Case { uid, name, .. }| (name, uid)));
        if all.is_empty() {
            return Ok(());
        }
        let note = notes::read(self.db, scope, EARLIER_CASES_NOTE)?;
        let mut older: Vec<(String, String)> =
            note.and_then(|note| serde_json::from_str(&note).ok()).unwrap_or_default();
        older.retain(|(name, _)| all.iter().all(|(newer, _)| newer != name));
        all.extend(older);
        self.set_note(scope, EARLIER_CASES_NOTE, Some(&json_text(&all)))
    }

    /// What this transaction changes from here on came from a file, and goes to none.
    pub fn take_from_file(&mut self) {
        (self.touched.is_wanted, self.touched.is_from_file) = (Some(false), true);
    }

    /// `toolset` is asked for only if some toolset is linked.
    fn before(&mut self, toolset: impl FnOnce(&Connection) -> Result<Option<i64>>) -> Result<Option<&mut Before>> {
        let any = || self.db.value("SELECT EXISTS (SELECT 1 FROM linked_files)", []);
        if !*self.touched.is_wanted.insert(self.touched.is_wanted.map_or_else(any, Ok)?) {
            return Ok(None);
        }
        let Some(toolset) = toolset(self.db)?.map(ToolsetId) else { return Ok(None) };
        Ok(is_linked(self.db, toolset)?.then(|| self.touched.toolsets.entry(toolset).or_default()))
    }

    pub(crate) fn touch_settings(&mut self, id: ToolsetId, settings: &Toolset) -> Result<()> {
        self.before(|_| Ok(Some(id.0)))?.map(|before| before.settings.get_or_insert_with(|| settings.clone()));
        Ok(())
    }

    /// Call it before any change to a tool's definition, name, cases or presence.
    pub(crate) fn touch_tool(&mut self, id: ToolId) -> Result<()> {
        let db = self.db;
        if let Some(Entry::Vacant(before)) = self.before(|db| toolset_of(db, id))?.map(|it| it.tools.entry(id)) {
            before.insert(tools::live(db, id)?.map(|stored| stored.entry));
        }
        Ok(())
    }

    pub(crate) fn touch_new_tool(&mut self, toolset: ToolsetId, id: ToolId) -> Result<()> {
        self.before(|_| Ok(Some(toolset.0)))?.map(|before| before.tools.insert(id, None));
        Ok(())
    }

    /// Call it before any change to a trial, or to the name of its tool.
    pub(crate) fn touch_trials(&mut self, toolset: ToolsetId) -> Result<()> {
        let db = self.db;
        if let Some(before) = self.before(|_| Ok(Some(toolset.0)))?.filter(|before| before.trials.is_none()) {
            before.trials = Some(trials::live(db, toolset)?);
        }
        Ok(())
    }

    pub(crate) fn touch_order(&mut self, moved: ToolId) -> Result<()> {
        self.before(|db| toolset_of(db, moved))?.into_iter().for_each(|before| before.is_reordered = true);
        Ok(())
    }

    /// The last step before a commit.
    pub(crate) fn save_to_files(&mut self) -> Result<()> {
        let Some(save) = self.vault.save_to_file.get().copied() else { return Ok(()) };
        for (toolset, before) in std::mem::take(&mut self.touched.toolsets) {
            if is_linked(self.db, toolset)?
                && let Some(edits) = self.edits(toolset, before)?
            {
                save(self, &edits)?;
            }
        }
        Ok(())
    }

    fn edits(&self, toolset: ToolsetId, before: Before) -> Result<Option<Edits>> {
        let now = self.toolset(toolset)?.toolset;
        let settings = before.settings.filter(|before| *before != now).map(|before| [before, now]);
        let mut tools = Vec::new();
        for (id, before) in before.tools {
            let after = tools::live(self.db, id)?.map(|stored| stored.entry);
            // A file keeps its own `signed`.
            let [old, new] = [&before, &after].map(|it| it.as_ref().map(|it| (&it.tool, &it.cases, &it.file_id)));
            if old != new {
                tools.push(ToolEdit { before, after });
            }
        }
        let sql = "SELECT file_id FROM tool_listing CROSS JOIN tools ON id = tool_id
            WHERE tool_listing.toolset_id = ? ORDER BY tool_listing.position";
        let has_new_order = before.is_reordered || tools.iter().any(|edit| edit.before.is_none());
        let order = has_new_order.then(|| self.db.column(sql, [toolset.0])).transpose()?;
        let trials = before.trials.as_ref().map(|_| self.trials(toolset)).transpose()?;
        let trials = trials.filter(|now| Some(now) != before.trials.as_ref());
        let has_any = settings.is_some() || !tools.is_empty() || order.is_some() || trials.is_some();
        Ok(has_any.then_some(Edits { toolset, settings, tools, order, trials }))
    }
}

fn toolset_of(db: &Connection, tool: ToolId) -> Result<Option<i64>> {
    db.one("SELECT toolset_id FROM tools WHERE id = ?", [tool.0], |row| row.get(0))
}

pub fn is_linked(db: &Connection, toolset: ToolsetId) -> Result<bool> {
    db.value("SELECT EXISTS (SELECT 1 FROM linked_files WHERE toolset_id = ?)", [toolset.0])
}

fn stamp(row: &rusqlite::Row) -> rusqlite::Result<FileStamp> {
    Ok(FileStamp { toolset: ToolsetId(row.get(0)?), path: row.get(1)?, stamp: row.get(2)?, turn: row.get(3)? })
}

pub fn stamps(db: &Connection) -> Result<Vec<FileStamp>> {
    db.all("SELECT toolset_id, path, stamp, turn FROM linked_files ORDER BY toolset_id", [], stamp)
}

fn state(db: &Connection, toolset: ToolsetId) -> Result<Option<(FileStamp, FileState)>> {
    let sql = "SELECT toolset_id, path, stamp, turn, state FROM linked_files WHERE toolset_id = ?";
    db.one(sql, [toolset.0], |row| Ok((stamp(row)?, json(row, 4)?)))
}

pub fn path(db: &Connection, toolset: ToolsetId) -> Result<Option<String>> {
    db.one("SELECT path FROM linked_files WHERE toolset_id = ?", [toolset.0], |row| row.get(0))
}
