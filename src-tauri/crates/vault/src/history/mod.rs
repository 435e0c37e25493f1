//! Runs, the latest to start first, with a trigram index over their text.

mod incoming;
mod trimming;

use rusqlite::{Connection, types::Value};
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result, message,
    model::{Destination, Run, RunId, RunState, ToolId, ToolsetId, Trigger},
};
use ts_rs::TS;

pub use self::{
    incoming::IncomingRow,
    trimming::{delete_all_of, trim},
};
use crate::{
    Vault, sendings,
    sql::{Sql, json, json_text},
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
            runs.iter().filter_map(|(run, _)| run.id).try_for_each(|id| sendings::remove(db, id))?;
            let ids = runs.iter().map(|(run, tools)| store(db, run.id, toolset, tools, run)).collect::<Result<_>>()?;
            trim(db, runs.len())?;
            Ok(ids)
        })
    }

    pub fn run(&self, id: RunId) -> Result<StoredRun> {
        self.take_in_sendings();
        read(&self.db(), id)
    }

    pub fn history(&self, query: &HistoryQuery) -> Result<Vec<RunRow>> {
        self.take_in_sendings();
        let search = query.search.trim().replace('\0', " ");
        let indexed = query.reach() == Some(INDEXED_CHARS);
        // The narrowest index drives the query, in its own order, so that only one page of rows is read.
        let (source, moment) = match query.tool {
            _ if indexed => ("run_search CROSS JOIN runs ON runs.moment = run_search.rowid", "run_search.rowid"),
            Some(_) => ("run_tools CROSS JOIN runs ON runs.id = run_id", "run_tools.moment"),
            None if query.failed_only => ("runs INDEXED BY failed_runs", "moment"),
            None => ("runs", "moment"),
        };
        let moment_of = |run: RunId| self.db().one("SELECT moment FROM runs WHERE id = ?", [run.0], |row| row.get(0));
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
        self.db().all(&sql, rusqlite::params_from_iter(values), |row| {
            Ok(RunRow { id: RunId(row.get(0)?), toolset: ToolsetId(row.get(1)?), ..json(row, 2)? })
        })
    }

    pub fn history_size(&self) -> Result<HistorySize> {
        self.take_in_sendings();
        let db = self.db();
        let runs = db.value("SELECT count(*) FROM runs", [])?;
        let bytes = if runs == 0 { 0 } else { trimming::disk_bytes(&db)? };
        Ok(HistorySize { runs, bytes, limit_bytes: trimming::limit(&db)? })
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

/// Adds a run, or with `id` replaces one, which also removes its delivery row.
pub fn store(db: &Connection, id: Option<RunId>, toolset: ToolsetId, tools: &[ToolId], run: &Run) -> Result<RunId> {
    let replaced = id.map(|id| db.one("DELETE FROM runs WHERE id = ? RETURNING moment", [id.0], |row| row.get(0)));
    let moment = match replaced.transpose()?.flatten() {
        Some(moment) => moment,
        None => free_moment(db, run.started_at * 1000)?,
    };
    let body = json_text(run);
    let brief = searched_text(run, BRIEF_CHARS).to_lowercase();
    let failed = run.state == RunState::Failed || run.state.is_turned_away();
    let incoming = IncomingRow::of(run);
    let summary = incoming.as_ref().map_or_else(|| json_text(&summary(toolset, run)), json_text);
    let values = (id.map(|id| id.0), toolset.0, failed, body.len() as i64, brief, summary, moment, incoming.is_some());
    db.change("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    let id = db.last_insert_rowid();
    db.change("INSERT INTO run_bodies VALUES (?, ?)", (id, body))?;
    if incoming.is_none() {
        index(db, moment, run)?;
    }
    for (position, tool) in (0..).zip(tools) {
        db.change("INSERT INTO run_tools VALUES (?, ?, ?, ?)", (id, position, tool.0, moment))?;
    }
    Ok(RunId(id))
}

/// After every run that started in the same millisecond.
fn free_moment(db: &Connection, mut moment: i64) -> Result<i64> {
    let last = "SELECT max(moment) FROM runs WHERE moment BETWEEN ?1 AND ?1 + 999";
    loop {
        match db.value::<Option<i64>>(last, [moment])? {
            Some(last) if last == moment + 999 => moment += 1000,
            last => return Ok(last.map_or(moment, |last| last + 1)),
        }
    }
}

pub fn index(db: &Connection, moment: i64, run: &Run) -> Result<()> {
    let sql = "INSERT INTO run_search (rowid, text) VALUES (?, ?)";
    db.change(sql, (moment, searched_text(run, INDEXED_CHARS))).map(drop)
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

/// The row as it is stored: its id is a column of its own.
fn summary(toolset: ToolsetId, run: &Run) -> RunRow {
    RunRow {
        id: RunId(0),
        toolset,
        started_at: run.started_at,
        tools: run.calls.iter().map(|call| call.tool.as_str()).collect::<Vec<_>>().join(", "),
        trigger: run.trigger,
        state: run.state,
        status: run.status(),
        duration_ms: run.duration_ms(),
        destination: run.destination.clone(),
        arguments: run.calls.first().map_or("", |call| start(call.arguments.as_str(), BRIEF_CHARS)).to_owned(),
    }
}

fn searched_text(run: &Run, chars: usize) -> String {
    let url = run.exchanges.first().map(|exchange| exchange.request.url.to_string()).unwrap_or_default();
    let of_calls = run.calls.iter().flat_map(|call| {
        let model_text = call.result.as_ref().and_then(|result| result.model_text.as_deref());
        [call.tool.as_str(), call.id.as_str(), call.arguments.as_str(), model_text.unwrap_or_default()]
    });
    of_calls.chain([url.as_str()]).map(|text| start(text, chars)).collect::<Vec<_>>().join("\n").replace('\0', " ")
}

fn start(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}
