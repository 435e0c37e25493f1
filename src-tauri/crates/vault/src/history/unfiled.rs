//! Runs that are not in history's tables yet. Writing one here touches two pages, where those tables and their indexes
//! take sixteen. They are filed together: by whoever reads history first, or once there are many.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{Run, RunId, ToolId, ToolsetId},
};

use super::{NewRun, StoredRun, store_all, trim};
use crate::{
    Vault,
    sql::{Json, Sql, json},
};

/// Filing this much takes a few milliseconds.
const MOST_RUNS: i64 = 32;
const MOST_BYTES: i64 = 256 * 1024;

impl Vault {
    /// Records a run that is about to be sent, in case this process does not see its end. It keeps its id if it has one.
    pub fn record_sending(&self, toolset: ToolsetId, tools: &[ToolId], run: &Run) -> Result<RunId> {
        self.write_rows_lightly(|db| {
            let next = "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'runs' RETURNING seq";
            let id = run.id.map_or_else(|| db.value(next, []), |id| Ok(id.0))?;
            db.change("REPLACE INTO unfiled_runs VALUES (?, ?, ?, ?)", (id, toolset.0, Json(tools), Json(run)))?;
            Ok(RunId(id))
        })
    }

    pub(super) fn file_runs(&self) -> Result<()> {
        if !self.db().value::<bool>("SELECT EXISTS (SELECT 1 FROM unfiled_runs)", [])? {
            return Ok(());
        }
        // If the power fails, they are still unfiled.
        self.write_rows_lightly(|db| file(db).and_then(|count| trim(db, count)))
    }

    /// Reads history's tables with every run in them.
    pub(super) fn read_filed<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if self.file_runs().is_ok() {
            return read(&self.db());
        }
        // A transaction that is never committed stays in memory, so it needs no room on a full disk.
        let (_lock, db) = (self.lock(), self.db());
        let _uncommitted = db.unchecked_transaction().ok().filter(|transaction| file(transaction).is_ok());
        read(&db)
    }
}

/// Puts a run's end in place of its start, if that is its only record. Gives its id if it did.
pub(super) fn replace(db: &Connection, tools: &[ToolId], run: &Run) -> Result<Option<RunId>> {
    let Some(id) = run.id else { return Ok(None) };
    let sql = "UPDATE unfiled_runs SET tools = ?2, body = ?3 WHERE run_id = ?1
               AND NOT EXISTS (SELECT 1 FROM runs WHERE id = ?1)";
    Ok((db.change(sql, (id.0, Json(tools), Json(run)))? > 0).then_some(id))
}

pub(super) fn are_many(db: &Connection) -> Result<bool> {
    db.value("SELECT count(*) > ? OR total(octet_length(body)) > ? FROM unfiled_runs", [MOST_RUNS, MOST_BYTES])
}

pub(super) fn remove(db: &Connection, id: RunId) -> Result<()> {
    db.change("DELETE FROM unfiled_runs WHERE run_id = ?", [id.0]).map(drop)
}

/// One toolset's, or all.
pub(super) fn clear(db: &Connection, toolset: Option<ToolsetId>) -> Result<()> {
    db.change("DELETE FROM unfiled_runs WHERE toolset_id = ifnull(?, toolset_id)", [toolset.map(|id| id.0)]).map(drop)
}

/// Gives their number.
pub(super) fn file(db: &Connection) -> Result<usize> {
    let runs = all(db)?;
    db.change("DELETE FROM unfiled_runs", [])?;
    store_all(db, runs.iter().map(|it| NewRun::of(it.toolset, &it.tools, &it.run))).map(|ids| ids.len())
}

/// The oldest first.
pub fn all(db: &Connection) -> Result<Vec<StoredRun>> {
    db.all("SELECT run_id, toolset_id, tools, body FROM unfiled_runs ORDER BY run_id", [], |row| {
        let run = Run { id: Some(RunId(row.get(0)?)), ..json(row, 3)? };
        Ok(StoredRun { toolset: ToolsetId(row.get(1)?), tools: json(row, 2)?, run })
    })
}
