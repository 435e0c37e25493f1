//! Runs whose request a platform sent. They are in history's tables, backups and limit, and have a list of their own.

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result, limits,
    model::{Arrival, Fit, Run, RunId, ToolId, ToolsetId},
};
use ts_rs::TS;

use super::{BRIEF_CHARS, NewRun, store_all, storing::start, trim};
use crate::{
    Vault,
    sql::{Sql, json},
    toolsets,
};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct IncomingRow {
    pub id: RunId,
    pub started_at: i64,
    /// One for each call: the name that its tool has now, or else the one in the request.
    pub tools: Vec<String>,
    pub method: String,
    pub path: String,
    pub status: Option<u16>,
    /// It was passed on, and no answer came.
    pub unanswered: bool,
    pub fit: Fit,
    pub arrival: Arrival,
}

impl IncomingRow {
    pub fn of(run: &Run) -> Option<Self> {
        let (received, request) = (run.received.as_ref()?, &run.exchanges.first()?.request);
        Some(Self {
            id: run.id.unwrap_or(RunId(0)),
            started_at: run.started_at,
            tools: run.calls.iter().map(|call| start(&call.tool, BRIEF_CHARS).to_owned()).collect(),
            method: start(&request.method, BRIEF_CHARS).to_owned(),
            path: start(&request.url.to_string(), BRIEF_CHARS).to_owned(),
            status: run.status(),
            unanswered: run.status().is_none() && run.duration_ms().is_some(),
            fit: received.fit,
            arrival: received.arrival,
        })
    }
}

impl Vault {
    /// The runs must already be masked and cut. Anyone can send to a tunnel, so the oldest make room for them.
    pub fn record_incoming(&self, toolset: ToolsetId, runs: &[(Run, Vec<ToolId>)]) -> Result<Vec<RunId>> {
        let oldest = "DELETE FROM runs WHERE id IN (SELECT id FROM (
                          SELECT id, row_number() OVER newest AS place, sum(bytes) OVER newest AS total FROM runs
                          WHERE toolset_id = ? AND incoming WINDOW newest AS (ORDER BY moment DESC)
                      ) WHERE place > ? OR total > ?)";
        self.write_rows(|db| {
            toolsets::require(db, toolset)?;
            let ids = store_all(db, runs.iter().map(|(run, tools)| NewRun::of(toolset, tools, run)))?;
            db.change(oldest, (toolset.0, limits::INCOMING_KEPT as i64, limits::INCOMING_KEPT_BYTES as i64))?;
            trim(db, runs.len())?;
            Ok(ids)
        })
    }

    /// The newest first.
    pub fn incoming(&self, toolset: ToolsetId, limit: u32) -> Result<Vec<IncomingRow>> {
        let sql = "SELECT id, summary, (SELECT json_group_array(name ORDER BY run_tools.position) FROM run_tools
                       LEFT JOIN tools ON tools.id = tool_id WHERE run_id = runs.id)
                   FROM runs WHERE toolset_id = ? AND incoming ORDER BY moment DESC LIMIT ?";
        self.db().all(sql, (toolset.0, limit), |row| {
            let (stored, names): (IncomingRow, Vec<Option<String>>) = (json(row, 1)?, json(row, 2)?);
            let tools = stored.tools.into_iter().zip(names).map(|(then, now)| now.unwrap_or(then)).collect();
            Ok(IncomingRow { id: RunId(row.get(0)?), tools, ..stored })
        })
    }

    pub fn incoming_count(&self, toolset: ToolsetId) -> Result<u32> {
        self.db().value("SELECT count(*) FROM runs WHERE toolset_id = ? AND incoming", [toolset.0])
    }

    /// One of the toolset's, or all.
    pub fn delete_incoming(&self, toolset: ToolsetId, only: Option<RunId>) -> Result<()> {
        let sql = "DELETE FROM runs WHERE toolset_id = ? AND incoming AND id = ifnull(?, id)";
        self.write_rows(|db| db.change(sql, (toolset.0, only.map(|id| id.0))))?;
        self.return_free_pages()
    }
}
