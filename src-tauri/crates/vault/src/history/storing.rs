//! Writing runs into history's tables.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{Run, RunId, RunState, ToolId, ToolsetId},
};

use super::{BRIEF_CHARS, INDEXED_CHARS, IncomingRow, RunRow};
use crate::sql::{Sql, json_text};

const FTS5_DEFAULT_HASH_BYTES: usize = 1024 * 1024;

/// A run as the tables hold it. Making one needs no database, so it can be done on another thread.
pub struct NewRun {
    /// Of the run that it replaces.
    pub id: Option<RunId>,
    pub toolset: ToolsetId,
    pub tools: Vec<ToolId>,
    started_at: i64,
    failed: bool,
    body: String,
    lowercase_brief: String,
    summary: String,
    /// An incoming request has none.
    searched: Option<String>,
}

impl NewRun {
    pub fn of(toolset: ToolsetId, tools: &[ToolId], run: &Run) -> Self {
        let incoming = IncomingRow::of(run);
        Self {
            id: run.id,
            toolset,
            tools: tools.to_vec(),
            started_at: run.started_at,
            failed: run.state == RunState::Failed || run.state.is_turned_away(),
            body: json_text(run),
            lowercase_brief: searched_text(run, BRIEF_CHARS).to_lowercase(),
            summary: incoming.as_ref().map_or_else(|| json_text(&summary(run)), json_text),
            searched: incoming.is_none().then(|| searched_text(run, INDEXED_CHARS)),
        }
    }

    pub fn bytes(&self) -> usize {
        self.body.len()
    }
}

/// Adds a run. One with an id replaces that run, which also removes its delivery row.
pub fn store(db: &Connection, toolset: ToolsetId, tools: &[ToolId], run: &Run) -> Result<RunId> {
    store_all(db, [NewRun::of(toolset, tools, run)]).map(|ids| ids[0])
}

pub fn store_all(db: &Connection, runs: impl IntoIterator<Item = NewRun>) -> Result<Vec<RunId>> {
    let (mut ids, mut unindexed) = (Vec::new(), Vec::new());
    for NewRun { id, toolset, tools, started_at, failed, body, lowercase_brief, summary, searched } in runs {
        let replaced = id.map(|id| db.one("DELETE FROM runs WHERE id = ? RETURNING moment", [id.0], |row| row.get(0)));
        let moment = match replaced.transpose()?.flatten() {
            Some(moment) => moment,
            None => free_moment(db, started_at * 1000)?,
        };
        let (id, bytes) = (id.map(|id| id.0), body.len() as i64);
        let values = (id, toolset.0, failed, bytes, lowercase_brief, summary, moment, searched.is_none());
        db.change("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        let id = db.last_insert_rowid();
        db.change("INSERT INTO run_bodies VALUES (?, ?)", (id, body))?;
        for (position, tool) in (0..).zip(tools) {
            db.change("INSERT INTO run_tools VALUES (?, ?, ?, ?)", (id, position, tool.0, moment))?;
        }
        ids.push(RunId(id));
        unindexed.extend(searched.map(|text| (moment, text)));
    }
    // The index writes out a segment whenever a trigger runs or its keys go back, and must then merge them all.
    unindexed.sort_unstable_by_key(|(moment, _)| *moment);
    unindexed.into_iter().try_for_each(|(moment, text)| index_text(db, moment, &text)).map(|()| ids)
}

/// Lets the search index gather so many `bytes` before it writes a segment. Call it inside a transaction.
pub fn with_room_to_index(db: &Connection, bytes: usize, store: impl FnOnce() -> Result<()>) -> Result<()> {
    let set = |bytes| db.change("INSERT INTO run_search (run_search, rank) VALUES ('hashsize', ?)", [bytes as i64]);
    set(bytes)?;
    store()?;
    set(FTS5_DEFAULT_HASH_BYTES).map(drop)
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
    index_text(db, moment, &searched_text(run, INDEXED_CHARS))
}

fn index_text(db: &Connection, moment: i64, text: &str) -> Result<()> {
    db.change("INSERT INTO run_search (rowid, text) VALUES (?, ?)", (moment, text)).map(drop)
}

/// The row as it is stored: its id and its toolset are columns of their own.
fn summary(run: &Run) -> RunRow {
    RunRow {
        id: RunId(0),
        toolset: ToolsetId(0),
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

pub(super) fn start(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}
