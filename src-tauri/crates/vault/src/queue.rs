//! Runs that still have attempts to make.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use rusqlite::Connection;
use serde::Serialize;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Run, RunId, RunState, ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{
    StoredRun, Vault, files, history,
    sql::{Json, Sql, json},
};

const CLAIMS: &str = "claims";
/// Held while a claim's file is opened or removed, so that nobody locks a file that has lost its name.
const CLAIMS_LOCK: &str = "all.lock";

#[derive(Clone, Debug, Serialize, TS)]
pub struct Delivery {
    pub toolset: ToolsetId,
    pub tool: ToolId,
    pub run: Run,
    /// What the engine needs to carry on.
    pub state: String,
    /// The clock's time when it was written.
    pub saved_at: i64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DeliveryRow {
    pub run: RunId,
    pub toolset: ToolsetId,
    pub tool: ToolId,
    pub due_at: Option<i64>,
    pub saved_at: i64,
}

/// The sole right to make a delivery's attempt, or to be handed its end. It is a file lock, so a kill frees it.
#[derive(Debug)]
pub struct Claim {
    path: PathBuf,
    _file: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Ok(_all) = files::lock(&self.path.with_file_name(CLAIMS_LOCK)) {
            fs::remove_file(&self.path).ok();
        }
    }
}

impl Vault {
    /// Adds the run, or updates it if it has an id, together with its delivery. No `state` ends the delivery.
    /// The delivery is the first tool's. `tools` has one for each call.
    pub fn save_delivery(
        &self,
        toolset: ToolsetId,
        tools: &[ToolId],
        run: &Run,
        state: Option<&str>,
        now: i64,
    ) -> Result<RunId> {
        let tool = tools[0];
        self.write_rows(|db| {
            let still_wanted = match run.id {
                Some(id) => is_queued(db, id)?,
                None => db.value("SELECT EXISTS (SELECT 1 FROM tool_listing WHERE tool_id = ?)", [tool.0])?,
            };
            if !still_wanted {
                return Err(message!("vault-delivery-gone").because(ProblemKind::Conflict));
            }
            let id = history::store(db, toolset, tools, run)?;
            if run.id.is_none() {
                history::trim(db, 1)?;
            }
            if let Some(state) = state {
                let values = (id.0, toolset.0, tool.0, run.next_attempt_at, state, now);
                db.change("INSERT INTO deliveries VALUES (?, ?, ?, ?, ?, ?)", values)?;
            }
            Ok(id)
        })
    }

    pub fn delivery(&self, id: RunId) -> Result<Option<Delivery>> {
        let sql = "SELECT toolset_id, tool_id, body, state, saved_at FROM deliveries JOIN run_bodies USING (run_id)
                   WHERE run_id = ?";
        self.db().one(sql, [id.0], |row| {
            let run = Run { id: Some(id), ..json(row, 2)? };
            Ok(Delivery {
                toolset: ToolsetId(row.get(0)?),
                tool: ToolId(row.get(1)?),
                run,
                state: row.get(3)?,
                saved_at: row.get(4)?,
            })
        })
    }

    /// The soonest first.
    pub fn deliveries(&self) -> Result<Vec<DeliveryRow>> {
        self.db().all(
            "SELECT run_id, toolset_id, tool_id, due_at, saved_at FROM deliveries ORDER BY due_at, run_id",
            [],
            |row| {
                Ok(DeliveryRow {
                    run: RunId(row.get(0)?),
                    toolset: ToolsetId(row.get(1)?),
                    tool: ToolId(row.get(2)?),
                    due_at: row.get(3)?,
                    saved_at: row.get(4)?,
                })
            },
        )
    }

    /// Says whether it was still queued.
    pub fn cancel_delivery(&self, id: RunId) -> Result<bool> {
        self.write_rows(|db| if is_queued(db, id)? { cancel(db, id).map(|()| true) } else { Ok(false) })
    }

    /// `None` while another thread or process has the claim.
    pub fn claim_delivery(&self, id: RunId) -> Result<Option<Claim>> {
        self.claim(&id.0.to_string())
    }

    /// Tells other processes that a caller waits for this call's end, for as long as the claim is held.
    pub fn await_call(&self, call_id: &str) -> Result<Option<Claim>> {
        self.claim(&format!("awaited-{call_id}"))
    }

    /// Leaves the whole run for the caller that waits for it, if one does. It goes before the delivery's end is saved.
    pub fn hand_over(&self, call_id: &str, run: &Run) -> Result<()> {
        let is_awaited = |call_id: &str| self.await_call(call_id).map(|free| free.is_none());
        let left: Vec<String> = self.db().column("SELECT call_id FROM handovers", [])?;
        for call_id in left {
            // Its caller was killed before it could read it.
            if !is_awaited(&call_id)? {
                self.write_rows(|db| forget_handover(db, &call_id))?;
            }
        }
        if !is_awaited(call_id)? {
            return Ok(());
        }
        self.write_rows(|db| {
            db.change("INSERT OR REPLACE INTO handovers VALUES (?, ?)", (call_id, Json(run))).map(drop)
        })
    }

    pub fn take_handover(&self, call_id: &str) -> Result<Option<Run>> {
        let run = self.db().one("SELECT body FROM handovers WHERE call_id = ?", [call_id], |row| json(row, 0))?;
        if run.is_some() {
            self.write_rows(|db| forget_handover(db, call_id))?;
        }
        Ok(run)
    }

    pub(crate) fn claim(&self, name: &str) -> Result<Option<Claim>> {
        let folder = self.home.join(CLAIMS);
        files::create_folder(&folder)?;
        let _all = files::lock(&folder.join(CLAIMS_LOCK))?;
        let path = folder.join(name);
        let file = files::open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Claim { path, _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(files::failure(&path)(error)),
        }
    }
}

fn forget_handover(db: &Connection, call_id: &str) -> Result<()> {
    db.change("DELETE FROM handovers WHERE call_id = ?", [call_id]).map(drop)
}

fn is_queued(db: &Connection, id: RunId) -> Result<bool> {
    db.value("SELECT EXISTS (SELECT 1 FROM deliveries WHERE run_id = ?)", [id.0])
}

pub fn cancel(db: &Connection, id: RunId) -> Result<()> {
    let StoredRun { toolset, tools, run } = history::read(db, id)?;
    let run = Run { state: RunState::Cancelled, next_attempt_at: None, ..run };
    history::store(db, toolset, &tools, &run).map(drop)
}

pub fn cancel_for_tool(db: &Connection, tool: ToolId) -> Result<()> {
    let runs = db.column("SELECT run_id FROM deliveries WHERE tool_id = ?", [tool.0])?;
    runs.into_iter().try_for_each(|run| cancel(db, RunId(run)))
}
