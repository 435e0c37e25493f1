//! Deleted: a tool keeps its row, and so its secrets, cases, draft and versions, until its time is up.

use serde::Serialize;
use tooldesk_core::{
    Result, message,
    model::{Bilingual, Tool, ToolId, ToolsetId},
    names,
};
use ts_rs::TS;

use crate::{
    Vault, Writer, queue,
    sql::{Json, Sql, json},
    tools,
};

pub const KEPT_MS: i64 = 30 * 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct DeletedTool {
    pub id: ToolId,
    pub toolset: ToolsetId,
    pub toolset_name: String,
    pub name: String,
    /// For a tool with no title, the start of its description.
    pub title: Bilingual,
    pub deleted_at: i64,
    /// Absent in a linked toolset, since another branch of its file may have the tool.
    pub expires_at: Option<i64>,
    pub cases: u32,
    pub secrets: u32,
}

impl Vault {
    /// The latest first.
    pub fn deleted_tools(&self, toolset: Option<ToolsetId>) -> Result<Vec<DeletedTool>> {
        let sql = "SELECT tools.id, toolset_id, toolsets.name, tools.definition, deleted_at, json_array_length(cases),
                (SELECT count(*) FROM secrets WHERE tool_id = tools.id AND token_facts IS NULL),
                toolset_id NOT IN (SELECT toolset_id FROM linked_files)
            FROM tools INDEXED BY deleted_tools CROSS JOIN toolsets ON toolsets.id = toolset_id
            WHERE deleted_at IS NOT NULL AND (?1 IS NULL OR toolset_id = ?1) ORDER BY deleted_at DESC, position";
        self.db().all(sql, [toolset.map(|toolset| toolset.0)], |row| {
            let (tool, deleted_at): (Tool, i64) = (json(row, 3)?, row.get(4)?);
            Ok(DeletedTool {
                id: ToolId(row.get(0)?),
                toolset: ToolsetId(row.get(1)?),
                toolset_name: row.get(2)?,
                title: tools::listed_title(&tool),
                name: tool.name,
                deleted_at,
                expires_at: row.get::<_, bool>(7)?.then_some(deleted_at + KEPT_MS),
                cases: row.get(5)?,
                secrets: row.get(6)?,
            })
        })
    }

    pub fn deleted_count(&self, toolset: ToolsetId) -> Result<u32> {
        let sql = "SELECT count(*) FROM tools INDEXED BY deleted_tools WHERE deleted_at IS NOT NULL AND toolset_id = ?";
        self.db().value(sql, [toolset.0])
    }

    /// Destroys the tools that have been in Deleted for 30 days. It writes only if there are any.
    pub fn expire_deleted(&self, now: i64) -> Result<()> {
        let sql =
            "SELECT id FROM tools WHERE deleted_at <= ? AND toolset_id NOT IN (SELECT toolset_id FROM linked_files)";
        let expired = self.db().column(sql, [now - KEPT_MS])?;
        if expired.is_empty() {
            return Ok(());
        }
        self.write(|tx| expired.into_iter().try_for_each(|id| tx.destroy_tool(ToolId(id))))
    }
}

impl Writer<'_> {
    /// Moves it to Deleted, and cancels its queued runs. Its history stays.
    pub fn delete_tool(&mut self, id: ToolId, now: i64) -> Result<()> {
        self.touch_tool(id)?;
        // A file may have it again by the time that they are due.
        if !self.touched.is_from_file {
            queue::cancel_for_tool(self.db, id)?;
        }
        self.db.change("DELETE FROM tool_listing WHERE tool_id = ?", [id.0])?;
        let sql = "UPDATE tools SET name = NULL, deleted_at = ? WHERE id = ? AND deleted_at IS NULL";
        self.db.change(sql, (now, id.0)).map(drop)
    }

    /// Brings it back to its place in the list. If another tool has its name by now, it gets a number.
    pub fn undelete_tool(&mut self, id: ToolId) -> Result<()> {
        let sql = "SELECT toolset_id, definition, deleted_at IS NOT NULL FROM tools WHERE id = ?";
        let found = self.db.one(sql, [id.0], |row| <(i64, Json<Tool>, bool)>::try_from(row))?;
        let (toolset, Json(before), is_deleted) = found.ok_or(message!("vault-tool-destroyed"))?;
        if !is_deleted {
            return Ok(());
        }
        let (toolset, mut tool) = (self.toolset(ToolsetId(toolset))?, before.clone());
        let is_taken = |name: &str| self.has_tool(toolset.id, name).unwrap_or(false);
        if is_taken(&tool.name) {
            tool.name = names::numbered(&tool.name, toolset.toolset.rules().name_rule(), is_taken);
            toolset.toolset.keep_listed_name(&before, &mut tool);
        }
        self.release_name(id)?;
        self.update_tool(id, None, &tool)?;
        self.set_file_id(id, &self.tool(id)?.entry.file_id)
    }

    /// Only a tool in Deleted can be destroyed. Its secrets, notes and versions go with it.
    pub fn destroy_tool(&mut self, id: ToolId) -> Result<()> {
        // Its links outlive it, so that the next import still leaves it out. Touching it fills them in.
        self.db.change("UPDATE tools SET signed = signed WHERE id = ? AND deleted_at IS NOT NULL", [id.0])?;
        self.db.change(
            "DELETE FROM links WHERE tool_id = ?1 AND NOT listed
            AND (SELECT deleted_at FROM tools WHERE id = ?1) IS NOT NULL",
            [id.0],
        )?;
        self.db.change("DELETE FROM tools WHERE id = ? AND deleted_at IS NOT NULL", [id.0]).map(drop)
    }
}
