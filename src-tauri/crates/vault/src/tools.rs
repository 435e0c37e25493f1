use rusqlite::{Connection, Row};
use serde::Serialize;
use tooldesk_core::{
    ErrorKind, Result, message,
    model::{Case, Text, Tool, ToolEntry, ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{
    Vault, Writer, queue,
    sql::{Json, Sql, json},
    toolsets,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolRow {
    pub id: ToolId,
    pub name: String,
    /// For a tool with no title, the start of its description.
    pub title: Text,
    pub enabled: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolPage {
    /// How many tools match, on all pages.
    pub total: u32,
    pub rows: Vec<ToolRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StoredTool {
    pub id: ToolId,
    pub toolset: ToolsetId,
    pub version: i64,
    pub entry: ToolEntry,
}

/// A definition that a later save replaced.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolVersion {
    pub version: i64,
    pub replaced_at: i64,
}

impl Vault {
    /// In the order of their creation. `search` is a substring of a name, title, description or URL, in any case.
    pub fn tools(&self, toolset: ToolsetId, search: &str, offset: u32, limit: u32) -> Result<ToolPage> {
        page(&self.db(), toolset, search, offset, limit)
    }

    pub fn tool(&self, id: ToolId) -> Result<StoredTool> {
        read(&self.db(), id)
    }

    pub fn find_tool(&self, toolset: ToolsetId, name: &str) -> Result<Option<StoredTool>> {
        find(&self.db(), toolset, name)
    }

    pub fn all_tools(&self, toolset: ToolsetId) -> Result<Vec<StoredTool>> {
        all(&self.db(), toolset)
    }

    /// Newest first.
    pub fn tool_versions(&self, id: ToolId) -> Result<Vec<ToolVersion>> {
        let sql = "SELECT version, replaced_at FROM tool_versions WHERE tool_id = ? ORDER BY version DESC";
        self.db().all(sql, [id.0], |row| Ok(ToolVersion { version: row.get(0)?, replaced_at: row.get(1)? }))
    }

    pub fn tool_at_version(&self, id: ToolId, version: i64) -> Result<Tool> {
        let sql = "SELECT definition FROM tool_versions WHERE tool_id = ? AND version = ?";
        self.db()
            .one(sql, (id.0, version), |row| json(row, 0))?
            .ok_or_else(|| message!("vault-version-gone", version = version).into())
    }
}

impl Writer<'_> {
    pub fn tools(&self, toolset: ToolsetId, search: &str, offset: u32, limit: u32) -> Result<ToolPage> {
        page(self.db, toolset, search, offset, limit)
    }

    pub fn tool(&self, id: ToolId) -> Result<StoredTool> {
        read(self.db, id)
    }

    pub fn find_tool(&self, toolset: ToolsetId, name: &str) -> Result<Option<StoredTool>> {
        find(self.db, toolset, name)
    }

    pub fn all_tools(&self, toolset: ToolsetId) -> Result<Vec<StoredTool>> {
        all(self.db, toolset)
    }

    pub fn create_tool(&mut self, toolset: ToolsetId, entry: &ToolEntry) -> Result<ToolId> {
        toolsets::require(self.db, toolset)?;
        self.refuse_taken_tool_name(toolset, &entry.tool.name)?;
        self.db.change(
            "INSERT INTO tools (toolset_id, name, signed, definition, cases) VALUES (?, ?, ?, ?, ?)",
            (toolset.0, &entry.tool.name, entry.signed, Json(&entry.tool), Json(&entry.cases)),
        )?;
        let id = ToolId(self.db.last_insert_rowid());
        self.list_tool(toolset, id, &entry.tool)?;
        Ok(id)
    }

    /// Keeps the previous version and gives the new one. A save that changes nothing makes none.
    pub fn update_tool(&mut self, id: ToolId, expected_version: Option<i64>, tool: &Tool) -> Result<i64> {
        let StoredTool { toolset, version, entry: ToolEntry { tool: stored, .. }, .. } = self.tool(id)?;
        if stored == *tool {
            return Ok(version);
        }
        if expected_version.is_some_and(|expected| expected != version) {
            return Err(message!("vault-changed-elsewhere", name = stored.name).because(ErrorKind::Conflict));
        }
        if stored.name != tool.name {
            self.refuse_taken_tool_name(toolset, &tool.name)?;
        }
        self.db.change(
            "INSERT INTO tool_versions
             SELECT id, version, CAST(unixepoch('subsec') * 1000 AS INTEGER), definition FROM tools WHERE id = ?",
            [id.0],
        )?;
        self.db.change(
            "UPDATE tools SET name = ?, definition = ?, version = version + 1 WHERE id = ?",
            (&tool.name, Json(tool), id.0),
        )?;
        self.list_tool(toolset, id, tool)?;
        Ok(version + 1)
    }

    pub fn set_cases(&mut self, id: ToolId, cases: &[Case]) -> Result<()> {
        found(self.db.change("UPDATE tools SET cases = ? WHERE id = ?", (Json(cases), id.0))?)
    }

    pub fn set_signed(&mut self, id: ToolId, signed: bool) -> Result<()> {
        found(self.db.change("UPDATE tools SET signed = ? WHERE id = ?", (signed, id.0))?)
    }

    /// Its secrets, notes and versions go with it, and its queued runs are cancelled. Its history stays.
    pub fn delete_tool(&mut self, id: ToolId) -> Result<()> {
        queue::cancel_for_tool(self.db, id)?;
        self.db.change("DELETE FROM tools WHERE id = ?", [id.0]).map(drop)
    }

    fn refuse_taken_tool_name(&self, toolset: ToolsetId, name: &str) -> Result<()> {
        let taken = self.db.one("SELECT 1 FROM tools WHERE toolset_id = ? AND name = ?", (toolset.0, name), |_| Ok(()));
        taken?.map_or(Ok(()), |()| Err(toolsets::name_taken(name)))
    }

    fn list_tool(&self, toolset: ToolsetId, id: ToolId, tool: &Tool) -> Result<()> {
        let Tool { name, title, description, agent_description, url, enabled, .. } = tool;
        let texts = [name, &title.en, &title.ru, &description.en, &description.ru, agent_description, url];
        let text = texts.map(String::as_str).join("\n").to_lowercase();
        let start = |text: &str| text.trim().lines().next().unwrap_or_default().chars().take(80).collect::<String>();
        let title = if title.is_empty() { &Text::new(start(&description.en), start(&description.ru)) } else { title };
        let sql = "REPLACE INTO tool_listing VALUES (?, ?, ?, ?)";
        self.db.change(sql, (id.0, toolset.0, Json((name, title, enabled)), text)).map(drop)
    }
}

fn found(rows_changed: usize) -> Result<()> {
    if rows_changed == 0 { Err(message!("vault-tool-gone").into()) } else { Ok(()) }
}

fn page(db: &Connection, toolset: ToolsetId, search: &str, offset: u32, limit: u32) -> Result<ToolPage> {
    const MATCHING: &str = "FROM tool_listing WHERE toolset_id = ?1 AND (?2 = '' OR instr(lowercase_text, ?2))";
    let search = search.trim().to_lowercase();
    let total = db.value(&format!("SELECT count(*) {MATCHING}"), (toolset.0, &search))?;
    let sql = format!("SELECT tool_id, summary {MATCHING} ORDER BY tool_id LIMIT ?3 OFFSET ?4");
    let rows = db.all(&sql, (toolset.0, &search, limit.min(total), offset), |row| {
        let (name, title, enabled) = json(row, 1)?;
        Ok(ToolRow { id: ToolId(row.get(0)?), name, title, enabled })
    })?;
    Ok(ToolPage { total, rows })
}

const SELECT_TOOLS: &str = "SELECT id, toolset_id, version, definition, cases, signed FROM tools";

fn stored_tool(row: &Row) -> rusqlite::Result<StoredTool> {
    Ok(StoredTool {
        id: ToolId(row.get(0)?),
        toolset: ToolsetId(row.get(1)?),
        version: row.get(2)?,
        entry: ToolEntry { tool: json(row, 3)?, cases: json(row, 4)?, signed: row.get(5)? },
    })
}

fn read(db: &Connection, id: ToolId) -> Result<StoredTool> {
    db.one(&format!("{SELECT_TOOLS} WHERE id = ?"), [id.0], stored_tool)?
        .ok_or_else(|| message!("vault-tool-gone").into())
}

fn find(db: &Connection, toolset: ToolsetId, name: &str) -> Result<Option<StoredTool>> {
    db.one(&format!("{SELECT_TOOLS} WHERE toolset_id = ? AND name = ?"), (toolset.0, name), stored_tool)
}

pub fn all(db: &Connection, toolset: ToolsetId) -> Result<Vec<StoredTool>> {
    let sql = format!("{SELECT_TOOLS} WHERE id IN (SELECT tool_id FROM tool_listing WHERE toolset_id = ?) ORDER BY id");
    db.all(&sql, [toolset.0], stored_tool)
}
