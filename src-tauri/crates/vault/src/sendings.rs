//! Runs that are on their way. Writing one touches two pages where history's indexes take a dozen, and most are replaced
//! by their results within milliseconds. Whoever reads history first moves the rest into it.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{Run, RunId, ToolId, ToolsetId},
};

use crate::{
    Vault, history,
    sql::{Json, Sql},
};

impl Vault {
    /// Records a run that is about to be sent, in case this process does not see its end. It keeps its id if it has one.
    pub fn record_sending(&self, toolset: ToolsetId, tools: &[ToolId], run: &Run) -> Result<RunId> {
        self.write_rows_lightly(|db| {
            let next = "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'runs' RETURNING seq";
            let id = run.id.map_or_else(|| db.value(next, []), |id| Ok(id.0))?;
            db.change("REPLACE INTO sendings VALUES (?, ?, ?, ?)", (id, toolset.0, Json(tools), Json(run)))?;
            Ok(RunId(id))
        })
    }

    /// A vault that cannot be written still shows the history that it has.
    pub(crate) fn take_in_sendings(&self) {
        if self.db().value("SELECT EXISTS (SELECT 1 FROM sendings)", []) != Ok(true) {
            return;
        }
        _ = self.write_rows(|db| {
            let sql = "DELETE FROM sendings RETURNING run_id, toolset_id, tools, body";
            let mut all = db.all(sql, [], |row| <(i64, i64, Json<Vec<ToolId>>, Json<Run>)>::try_from(row))?;
            all.sort_by_key(|(id, ..)| *id);
            all.into_iter().try_for_each(|(id, toolset, Json(tools), Json(run))| {
                history::store(db, Some(RunId(id)), ToolsetId(toolset), &tools, &run).map(drop)
            })
        });
    }
}

pub fn remove(db: &Connection, id: RunId) -> Result<()> {
    db.change("DELETE FROM sendings WHERE run_id = ?", [id.0]).map(drop)
}
