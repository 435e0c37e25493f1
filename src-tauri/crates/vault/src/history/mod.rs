//! Runs, the latest to start first, with a trigram index over their text.

mod incoming;
mod storing;
mod trimming;
pub mod unfiled;

use rusqlite::{Connection, types::Value};
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result, message,
    model::{Destination, Run, RunId, RunState, ToolId, ToolsetId, Trigger},
};
use ts_rs::TS;

pub use self::{
    incoming::IncomingRow,
    storing::{NewRun, index, store, store_all, with_room_to_index},
    trimming::{delete_all_of, trim},
};
use crate::{
    Vault,
    sql::{Sql, json},
    toolsets,
};

/// How much of each text a row shows, and a search of one or two characters reads.
const BRIEF_CHARS: usize = 200;
/// How much of each text is indexed. Trigrams of a whole large reply would cost more than its call.
const INDEXED_CHARS: usize = 16 * 1024;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(default)]
pub struct HistoryQuery {
    pub toolset: Option<ToolsetId>,
    pub tool: Option<ToolId>,
    pub search: String,
    pub failed_only: bool,
    /// The last run of the page before.
    pub before: Option<RunId>,
    pub limit: u32,
}

impl Default for HistoryQuery {
    fn default() -> Self {
        Self { toolset: None, tool: None, search: String::new(), failed_only: false, before: None, limit: 100 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunRow {
    pub id: RunId,
    pub toolset: ToolsetId,
    pub started_at: i64,
    /// Their names.
    pub tools: String,
    pub trigger: Trigger,
    pub state: RunState,
    pub status: Option<u16>,
    pub duration_ms: Option<f64>,
    pub destination: Destination,
    /// The start of the first call's.
    pub arguments: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StoredRun {
    pub toolset: ToolsetId,
    /// One for each call. A tool may have been deleted since.
    pub tools: Vec<ToolId>,
    pub run: Run,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct HistorySize {
    pub runs: u32,
    /// On disk, with the search index.
    pub bytes: i64,
    /// Past it, the oldest runs are dropped.
    pub limit_bytes: Option<i64>,
}

impl Vault {
    /// The runs must already be masked and cut. One with an id replaces what [`Vault::record_sending`] left.
    pub fn record_runs(&self, toolset: ToolsetId, runs: &[(&Run, &[ToolId])]) -> Result<Vec<RunId>> {
        self.write_rows(|db| {
            toolsets::require(db, toolset)?;
            if let [(run, tools)] = runs
                && !unfiled::are_many(db)?
                && let Some(id) = unfiled::replace(db, tools, run)?
            {
                return Ok(vec![id]);
            }
            runs.iter().filter_map(|(run, _)| run.id).try_for_each(|id| unfiled::remove(db, id))?;
            // Earlier ones first, so that those of one millisecond keep their order.
            let filed = unfiled::file(db)?;
            let ids = store_all(db, runs.iter().map(|(run, tools)| NewRun::of(toolset, tools, run)))?;
            trim(db, filed + runs.len())?;
            Ok(ids)
        })
    }

    pub fn run(&self, id: RunId) -> Result<StoredRun> {
        self.read_filed(|db| read(db, id))
    }

    pub fn history(&self, query: &HistoryQuery) -> Result<Vec<RunRow>> {
        self.read_filed(|db| rows(db, query))
    }

    pub fn history_size(&self) -> Result<HistorySize> {
        self.read_filed(|db| {
            let runs = db.value("SELECT count(*) FROM runs", [])?;
            let bytes = if runs == 0 { 0 } else { trimming::disk_bytes(db)? };
            Ok(HistorySize { runs, bytes, limit_bytes: trimming::limit(db)? })
        })
    }
}

impl HistoryQuery {
    /// How many characters of each text its search reads, if it has one.
    pub fn reach(&self) -> Option<usize> {
        match self.search.trim().chars().count() {
            0 => None,
            1 | 2 => Some(BRIEF_CHARS),
            _ => Some(INDEXED_CHARS),
        }
    }
}

fn rows(db: &Connection, query: &HistoryQuery) -> Result<Vec<RunRow>> {
    let search = query.search.trim().replace('\0', " ");
    let indexed = query.reach() == Some(INDEXED_CHARS);
    // The narrowest index drives the query, in its own order, so that only one page of rows is read.
    let (source, moment) = match query.tool {
        _ if indexed => ("run_search CROSS JOIN runs ON runs.moment = run_search.rowid", "run_search.rowid"),
        Some(_) => ("run_tools CROSS JOIN runs ON runs.id = run_id", "run_tools.moment"),
        None if query.failed_only => ("runs INDEXED BY failed_runs", "moment"),
        None => ("runs", "moment"),
    };
    let moment_of = |run: RunId| db.one("SELECT moment FROM runs WHERE id = ?", [run.0], |row| row.get(0));
    let before: i64 = query.before.map_or(Ok(Some(i64::MAX)), moment_of)?.unwrap_or_default();
    let mut sql = format!("SELECT id, toolset_id, summary FROM {source} WHERE NOT incoming AND {moment} < ?");
    let mut values = vec![Value::from(before)];
    let mut require = |condition: &str, value: Value| {
        sql += &format!(" AND {condition}");
        values.push(value);
    };
    if indexed {
        require("run_search MATCH ?", format!("\"{}\"", search.replace('"', "\"\"")).into());
    } else if !search.is_empty() {
        require("instr(lowercase_brief, ?)", search.to_lowercase().into());
    }
    if let Some(toolset) = query.toolset {
        require("toolset_id = ?", toolset.0.into());
    }
    let of_tool = "EXISTS (SELECT 1 FROM run_tools WHERE run_id = runs.id AND tool_id = ?)";
    if let Some(tool) = query.tool {
        require(if indexed { of_tool } else { "tool_id = ?" }, tool.0.into());
    }
    let failed = if query.failed_only { " AND failed" } else { "" };
    // A batch may call one tool twice.
    let once = if query.tool.is_some() && !indexed { " GROUP BY run_tools.moment" } else { "" };
    sql += &format!("{failed}{once} ORDER BY {moment} DESC LIMIT ?");
    values.push(query.limit.into());
    db.all(&sql, rusqlite::params_from_iter(values), |row| {
        Ok(RunRow { id: RunId(row.get(0)?), toolset: ToolsetId(row.get(1)?), ..json(row, 2)? })
    })
}

pub fn read(db: &Connection, id: RunId) -> Result<StoredRun> {
    let sql = "SELECT toolset_id, body, (SELECT json_group_array(tool_id) FROM run_tools WHERE run_id = ?1)
               FROM runs JOIN run_bodies ON run_id = id WHERE id = ?1";
    db.one(sql, [id.0], |row| {
        let run = Run { id: Some(id), ..json(row, 1)? };
        Ok(StoredRun { toolset: ToolsetId(row.get(0)?), tools: json(row, 2)?, run })
    })?
    .ok_or_else(|| message!("vault-run-gone", id = id.0).into())
}
