//! A toolset's new tool, before its first save. It has its id already, so that its calls are its own from the start.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{ToolEntry, ToolId, ToolsetId},
};

use crate::{
    NoteScope, Vault, Writer,
    notes::{CALL_NOTE, NEW_TOOL_NOTE},
    sql::Sql,
    toolsets,
};

impl Vault {
    /// The id that the new tool has been given, if it has needed one yet.
    pub fn find_new_tool_id(&self, toolset: ToolsetId) -> Result<Option<ToolId>> {
        find(&self.db(), toolset)
    }

    pub fn new_tool_id(&self, toolset: ToolsetId) -> Result<ToolId> {
        self.find_new_tool_id(toolset)?.map_or_else(|| self.write_rows(|db| reserve(db, toolset)), Ok)
    }
}

impl Writer<'_> {
    /// Its first save. What the test panel held for it goes along.
    pub fn save_new_tool(&mut self, toolset: ToolsetId, entry: &ToolEntry) -> Result<ToolId> {
        let id = self.insert_tool(find(self.db, toolset)?, toolset, entry, None)?;
        let sql =
            "UPDATE notes SET toolset_id = NULL, tool_id = ? WHERE toolset_id = ? AND tool_id IS NULL AND key = ?";
        self.db.change(sql, (id.0, toolset.0, CALL_NOTE))?;
        self.discard_new_tool(toolset).map(|()| id)
    }

    /// The next new tool is another, with nothing of this one's.
    pub fn discard_new_tool(&mut self, toolset: ToolsetId) -> Result<()> {
        self.db.change("UPDATE toolsets SET new_tool_id = NULL WHERE id = ?", [toolset.0])?;
        [CALL_NOTE, NEW_TOOL_NOTE]
            .iter()
            .try_for_each(|key| self.set_note(NoteScope::Toolset { id: toolset }, key, None))
    }
}

pub fn find(db: &Connection, toolset: ToolsetId) -> Result<Option<ToolId>> {
    let id = db.one("SELECT new_tool_id FROM toolsets WHERE id = ?", [toolset.0], |row| row.get(0))?;
    Ok(id.flatten().map(ToolId))
}

pub fn reserve(db: &Connection, toolset: ToolsetId) -> Result<ToolId> {
    toolsets::require(db, toolset)?;
    if let Some(reserved) = find(db, toolset)? {
        return Ok(reserved);
    }
    let id = db.value("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'tools' RETURNING seq", [])?;
    db.change("UPDATE toolsets SET new_tool_id = ? WHERE id = ?", (id, toolset.0)).map(|_| ToolId(id))
}
