//! A toolset's trials. They are apart from its settings, so that neither's save undoes the other's.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{ExpectedTool, ToolId, ToolsetId, Trial},
};

use crate::{
    Vault, Writer,
    deleted::KEPT_MS,
    sql::{Json, Sql, json},
    toolsets,
};

impl Vault {
    /// In their order.
    pub fn trials(&self, toolset: ToolsetId) -> Result<Vec<Trial>> {
        live(&self.db(), toolset)
    }

    pub fn is_in_deleted(&self, tool: ToolId) -> Result<bool> {
        self.db().value("SELECT EXISTS (SELECT 1 FROM tools WHERE id = ? AND deleted_at IS NOT NULL)", [tool.0])
    }
}

impl Writer<'_> {
    pub fn trials(&self, toolset: ToolsetId) -> Result<Vec<Trial>> {
        live(self.db, toolset)
    }

    pub fn deleted_trials(&self, toolset: ToolsetId) -> Result<Vec<Trial>> {
        deleted(self.db, toolset)
    }

    /// Adds it after the others, or replaces the one with its `uid`, which comes back if it was deleted.
    pub fn put_trial(&mut self, toolset: ToolsetId, trial: &Trial) -> Result<()> {
        toolsets::require(self.db, toolset)?;
        self.touch_trials(toolset)?;
        let mut definition = trial.clone();
        let tool = definition.expect.tool.take().map(|tool| settled(self.db, toolset, tool)).transpose()?;
        let (id, name) = (tool.as_ref().and_then(|tool| tool.id).map(|id| id.0), tool.map(|tool| tool.name));
        let sql = "INSERT INTO trials VALUES
            (?1, ?2, (SELECT ifnull(max(position), 0) + 1 FROM trials WHERE toolset_id = ?1), NULL, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET deleted_at = NULL, tool_id = ?3, tool_name = ?4, definition = ?5";
        self.db.change(sql, (toolset.0, &trial.uid, id, name, Json(definition))).map(drop)
    }

    /// It keeps its row for as long as a deleted tool does.
    pub fn delete_trial(&mut self, toolset: ToolsetId, uid: &str, now: i64) -> Result<()> {
        self.touch_trials(toolset)?;
        self.db.change("DELETE FROM trials WHERE toolset_id = ? AND deleted_at <= ?", (toolset.0, now - KEPT_MS))?;
        let sql = "UPDATE trials SET deleted_at = ? WHERE toolset_id = ? AND uid = ? AND deleted_at IS NULL";
        self.db.change(sql, (now, toolset.0, uid)).map(drop)
    }

    /// These, in this order, and no others. The tools must be written first.
    pub fn set_trials(&mut self, toolset: ToolsetId, trials: &[Trial], now: i64) -> Result<()> {
        if self.trials(toolset)? == trials {
            return Ok(());
        }
        self.touch_trials(toolset)?;
        let sql = "UPDATE trials SET deleted_at = ? WHERE toolset_id = ? AND deleted_at IS NULL";
        self.db.change(sql, (now, toolset.0))?;
        for (position, trial) in (1_i64..).zip(trials) {
            self.put_trial(toolset, trial)?;
            let sql = "UPDATE trials SET position = ? WHERE toolset_id = ? AND uid = ?";
            self.db.change(sql, (position, toolset.0, &trial.uid))?;
        }
        Ok(())
    }

    /// Call it when a tool gets a name. It becomes the tool of the trials that had only that name, and in a linked
    /// toolset of those whose tool of that name has gone, since the file now says so.
    pub(crate) fn name_tool_of_trials(&mut self, toolset: ToolsetId, tool: ToolId, name: &str) -> Result<()> {
        if !self.db.value("SELECT EXISTS (SELECT 1 FROM trials WHERE toolset_id = ?)", [toolset.0])? {
            return Ok(());
        }
        self.touch_trials(toolset)?;
        let sql = "UPDATE trials SET tool_id = ?2 WHERE toolset_id = ?1 AND tool_name = ?3 AND (tool_id IS NULL
            OR ?1 IN (SELECT toolset_id FROM linked_files)
            AND NOT EXISTS (SELECT 1 FROM tools WHERE id = tool_id AND tools.deleted_at IS NULL))";
        self.db.change(sql, (toolset.0, tool.0, name))?;
        self.db.change("UPDATE trials SET tool_name = ? WHERE tool_id = ?", (name, tool.0)).map(drop)
    }
}

/// With the id of the tool that has its name, or the name of the tool that has its id.
pub fn settled(db: &Connection, toolset: ToolsetId, tool: ExpectedTool) -> Result<ExpectedTool> {
    let read = |row: &rusqlite::Row| Ok(ExpectedTool { id: Some(ToolId(row.get(0)?)), name: row.get(1)? });
    let found = match tool.id {
        Some(id) => db.one("SELECT id, name FROM tools WHERE id = ? AND name IS NOT NULL", [id.0], read)?,
        None => {
            db.one("SELECT id, name FROM tools WHERE toolset_id = ? AND name = ?", (toolset.0, &tool.name), read)?
        }
    };
    Ok(found.unwrap_or(tool))
}

pub fn live(db: &Connection, toolset: ToolsetId) -> Result<Vec<Trial>> {
    read(db, toolset, "deleted_at IS NULL ORDER BY position, rowid")
}

/// The latest first.
pub fn deleted(db: &Connection, toolset: ToolsetId) -> Result<Vec<Trial>> {
    read(db, toolset, "deleted_at IS NOT NULL ORDER BY deleted_at DESC, position")
}

fn read(db: &Connection, toolset: ToolsetId, which: &str) -> Result<Vec<Trial>> {
    let sql = format!("SELECT definition, tool_id, tool_name FROM trials WHERE toolset_id = ? AND {which}");
    db.all(&sql, [toolset.0], |row| {
        let (mut trial, id): (Trial, Option<i64>) = (json(row, 0)?, row.get(1)?);
        trial.expect.tool = row.get::<_, Option<String>>(2)?.map(|name| ExpectedTool { id: id.map(ToolId), name });
        Ok(trial)
    })
}

/// The names that the trials' tools have had, the latest last.
pub fn former_names(db: &Connection, toolset: ToolsetId) -> Result<Vec<(String, ToolId)>> {
    let sql = "SELECT definition ->> 'name' AS name, tool_id FROM tool_versions
        WHERE tool_id IN (SELECT tool_id FROM trials WHERE toolset_id = ?) GROUP BY name, tool_id ORDER BY max(replaced_at)";
    db.all(sql, [toolset.0], |row| Ok((row.get(0)?, ToolId(row.get(1)?))))
}
