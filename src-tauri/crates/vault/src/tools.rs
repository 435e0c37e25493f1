use rusqlite::{Connection, Row};
use serde::Serialize;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Bilingual, Case, Tool, ToolEntry, ToolId, ToolsetId, free_id, tell_cases_apart},
};
use ts_rs::TS;

use crate::{
    Vault, Writer,
    sql::{Json, Sql, json},
    toolsets,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolRow {
    pub id: ToolId,
    pub name: String,
    /// For a tool with no title, the start of its description.
    pub title: Bilingual,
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

pub struct WholeTool {
    pub stored: StoredTool,
    pub deleted_at: Option<i64>,
    pub untraced: bool,
}

/// A definition that a later save replaced.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolVersion {
    pub version: i64,
    pub replaced_at: i64,
}

impl Vault {
    /// In the toolset's order. `search` is a substring of a name, title, description or URL, in any case.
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

    /// Those with a case that captures, in the toolset's order. The condition is that of their index.
    pub fn tools_with_captures(&self, toolset: ToolsetId) -> Result<Vec<StoredTool>> {
        let sql = format!(
            r#"SELECT {TOOL_COLUMNS} FROM tools
            WHERE toolset_id = ? AND instr(cases, '"capture":{{"') > 0 AND deleted_at IS NULL ORDER BY position"#
        );
        self.db().all(&sql, [toolset.0], stored_tool)
    }

    /// Newest first.
    pub fn tool_versions(&self, id: ToolId) -> Result<Vec<ToolVersion>> {
        let sql = "SELECT version, replaced_at FROM tool_versions WHERE tool_id = ? ORDER BY version DESC";
        self.db().all(sql, [id.0], |row| Ok(ToolVersion { version: row.get(0)?, replaced_at: row.get(1)? }))
    }

    /// The definition that it had then, if a later save has replaced that.
    pub fn tool_at_time(&self, id: ToolId, time: i64) -> Result<Option<Tool>> {
        let sql = "SELECT definition FROM tool_versions WHERE tool_id = ? AND replaced_at > ? ORDER BY version";
        self.db().one(sql, (id.0, time), |row| json(row, 0))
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
        self.insert_tool(None, toolset, entry, None)
    }

    /// With `deleted_at` it goes straight into Deleted.
    pub(crate) fn insert_tool(
        &mut self,
        id: Option<ToolId>,
        toolset: ToolsetId,
        entry: &ToolEntry,
        deleted_at: Option<i64>,
    ) -> Result<ToolId> {
        toolsets::require(self.db, toolset)?;
        let ToolEntry { tool, cases, signed, .. } = entry;
        let name = deleted_at.is_none().then_some(&tool.name);
        name.map_or(Ok(()), |name| self.refuse_taken_tool_name(toolset, name))?;
        let file_id = name.map_or(entry.file_id().to_owned(), |_| self.free_file_id(toolset, None, entry.file_id()));
        // Each id is also a position that no other tool has, and that is after theirs.
        let id = id.map_or_else(
            || self.db.value("SELECT seq + 1 FROM sqlite_sequence WHERE name = 'tools'", []),
            |id| Ok(id.0),
        )?;
        let sql = "INSERT INTO tools (id, position, toolset_id, name, file_id, deleted_at, signed, definition, cases)
            VALUES (?1, ?1, ?, ?, ?, ?, ?, ?, ?)";
        self.db.change(sql, (id, toolset.0, name, file_id, deleted_at, signed, Json(tool), Json(cases)))?;
        self.touch_new_tool(toolset, ToolId(id))?;
        name.map_or(Ok(()), |name| self.name_tool_of_trials(toolset, ToolId(id), name))?;
        name.map_or(Ok(()), |_| self.list_tool(ToolId(id), tool)).map(|()| ToolId(id))
    }

    /// Keeps the previous version and gives the new one. A save that changes nothing makes none.
    pub fn update_tool(&mut self, id: ToolId, expected_version: Option<i64>, tool: &Tool) -> Result<i64> {
        let StoredTool { toolset, version, entry: ToolEntry { tool: stored, .. }, .. } = self.tool(id)?;
        self.touch_tool(id)?;
        let is_changed = stored != *tool;
        if is_changed && expected_version.is_some_and(|expected| expected != version) {
            return Err(message!("vault-changed-elsewhere", name = stored.name).because(ProblemKind::Conflict));
        }
        let is_renamed = self.db.value("SELECT name IS NOT ? FROM tools WHERE id = ?", (&tool.name, id.0))?;
        if is_renamed {
            self.refuse_taken_tool_name(toolset, &tool.name)?;
            self.db.change("UPDATE tools SET name = ? WHERE id = ?", (&tool.name, id.0))?;
            self.name_tool_of_trials(toolset, id, &tool.name)?;
        }
        if is_changed {
            self.db.change(
                "INSERT INTO tool_versions
                SELECT id, version, CAST(unixepoch('subsec') * 1000 AS INTEGER), definition FROM tools WHERE id = ?",
                [id.0],
            )?;
            self.db
                .change("UPDATE tools SET definition = ?, version = version + 1 WHERE id = ?", (Json(tool), id.0))?;
        }
        if stored.http.auth != tool.http.auth && !crate::linked_files::is_linked(self.db, toolset)? {
            crate::tokens::forget_of_tool(self.db, id)?;
        }
        if is_changed || is_renamed {
            self.list_tool(id, tool)?;
        }
        Ok(version + i64::from(is_changed))
    }

    /// Takes it out of Deleted if it is there, and lets go of its name and file id until its next update, which must
    /// follow in this transaction. So tools can swap them.
    pub fn release_name(&mut self, id: ToolId) -> Result<()> {
        self.touch_tool(id)?;
        found(self.db.change("UPDATE tools SET name = NULL, deleted_at = NULL WHERE id = ?", [id.0])?)
    }

    /// It gets a number if another tool has it.
    pub fn set_file_id(&mut self, id: ToolId, wanted: &str) -> Result<()> {
        self.touch_tool(id)?;
        let toolset = ToolsetId(self.db.value("SELECT toolset_id FROM tools WHERE id = ?", [id.0])?);
        let values = (self.free_file_id(toolset, Some(id), wanted), id.0);
        self.db.change("UPDATE tools SET file_id = ?1 WHERE id = ?2 AND file_id != ?1", values).map(drop)
    }

    pub fn set_cases(&mut self, id: ToolId, cases: &[Case]) -> Result<()> {
        self.touch_tool(id)?;
        if self.touched.is_from_file {
            self.keep_earlier_cases(id, cases)?;
        }
        found(self.db.change("UPDATE tools SET cases = ? WHERE id = ?", (Json(cases), id.0))?)
    }

    pub fn set_signed(&mut self, id: ToolId, signed: bool) -> Result<()> {
        found(self.db.change("UPDATE tools SET signed = ? WHERE id = ?", (signed, id.0))?)
    }

    /// Puts these tools in this order, in the places that they have between them.
    pub fn order_tools(&mut self, ids: &[ToolId]) -> Result<()> {
        let position =
            |id: &ToolId| self.db.value::<i64>("SELECT position FROM tool_listing WHERE tool_id = ?", [id.0]);
        let before = ids.iter().map(position).collect::<Result<Vec<_>>>()?;
        let mut after = before.clone();
        after.sort_unstable();
        for ((id, _), position) in ids.iter().zip(before).zip(after).filter(|((_, before), after)| before != after) {
            self.touch_order(*id)?;
            self.db.change("UPDATE tools SET position = ? WHERE id = ?", (position, id.0))?;
            self.db.change("UPDATE tool_listing SET position = ? WHERE tool_id = ?", (position, id.0))?;
        }
        Ok(())
    }

    pub fn has_tool(&self, toolset: ToolsetId, name: &str) -> Result<bool> {
        self.db.value("SELECT EXISTS (SELECT 1 FROM tools WHERE toolset_id = ? AND name = ?)", (toolset.0, name))
    }

    fn refuse_taken_tool_name(&self, toolset: ToolsetId, name: &str) -> Result<()> {
        if self.has_tool(toolset, name)? { Err(toolsets::name_taken(name)) } else { Ok(()) }
    }

    fn free_file_id(&self, toolset: ToolsetId, except: Option<ToolId>, wanted: &str) -> String {
        let sql = "SELECT EXISTS (SELECT 1 FROM tools INDEXED BY tools_by_file_id
            WHERE toolset_id = ? AND file_id = ? AND name IS NOT NULL AND id IS NOT ?)";
        // A database that cannot be read fails the write that follows.
        free_id(wanted, |id| self.db.value(sql, (toolset.0, id, except.map(|id| id.0))).unwrap_or(false))
    }

    fn list_tool(&self, id: ToolId, tool: &Tool) -> Result<()> {
        let Tool { name, title, description, agent_description, url, enabled, .. } = tool;
        let texts = [name, &title.en, &title.ru, &description.en, &description.ru, agent_description, url];
        let text = texts.map(String::as_str).join("\n").to_lowercase();
        let sql = "REPLACE INTO tool_listing SELECT id, toolset_id, ?, ?, position FROM tools WHERE id = ?";
        self.db.change(sql, (Json((name, listed_title(tool), enabled)), text, id.0)).map(drop)
    }
}

pub fn listed_title(Tool { title, description, .. }: &Tool) -> Bilingual {
    let start = |text: &str| text.trim().lines().next().unwrap_or_default().chars().take(80).collect::<String>();
    if title.is_empty() { Bilingual::new(start(&description.en), start(&description.ru)) } else { title.clone() }
}

fn found(rows_changed: usize) -> Result<()> {
    if rows_changed == 0 { Err(message!("vault-tool-gone").into()) } else { Ok(()) }
}

fn page(db: &Connection, toolset: ToolsetId, search: &str, offset: u32, limit: u32) -> Result<ToolPage> {
    const MATCHING: &str = "FROM tool_listing WHERE toolset_id = ?1 AND (?2 = '' OR instr(lowercase_text, ?2))";
    let search = search.trim().to_lowercase();
    let total = db.value(&format!("SELECT count(*) {MATCHING}"), (toolset.0, &search))?;
    let sql = format!("SELECT tool_id, summary {MATCHING} ORDER BY position LIMIT ?3 OFFSET ?4");
    let rows = db.all(&sql, (toolset.0, &search, limit.min(total), offset), |row| {
        let (name, title, enabled) = json(row, 1)?;
        Ok(ToolRow { id: ToolId(row.get(0)?), name, title, enabled })
    })?;
    Ok(ToolPage { total, rows })
}

const TOOL_COLUMNS: &str = "id, tools.toolset_id, version, definition, cases, signed, file_id, deleted_at, untraced";

fn stored_tool(row: &Row) -> rusqlite::Result<StoredTool> {
    let mut entry = ToolEntry { tool: json(row, 3)?, cases: json(row, 4)?, signed: row.get(5)?, file_id: row.get(6)? };
    // Format 1's cases have only their names, which may repeat.
    tell_cases_apart(&mut entry.cases);
    Ok(StoredTool { id: ToolId(row.get(0)?), toolset: ToolsetId(row.get(1)?), version: row.get(2)?, entry })
}

fn read(db: &Connection, id: ToolId) -> Result<StoredTool> {
    live(db, id)?.ok_or_else(|| message!("vault-tool-gone").into())
}

/// `None` also for one in Deleted.
pub fn live(db: &Connection, id: ToolId) -> Result<Option<StoredTool>> {
    db.one(&format!("SELECT {TOOL_COLUMNS} FROM tools WHERE id = ? AND deleted_at IS NULL"), [id.0], stored_tool)
}

fn find(db: &Connection, toolset: ToolsetId, name: &str) -> Result<Option<StoredTool>> {
    db.one(
        &format!("SELECT {TOOL_COLUMNS} FROM tools WHERE toolset_id = ? AND name = ?"),
        (toolset.0, name),
        stored_tool,
    )
}

pub fn all(db: &Connection, toolset: ToolsetId) -> Result<Vec<StoredTool>> {
    let sql = format!(
        "SELECT {TOOL_COLUMNS} FROM tool_listing CROSS JOIN tools ON id = tool_id
        WHERE tool_listing.toolset_id = ? ORDER BY tool_listing.position"
    );
    db.all(&sql, [toolset.0], stored_tool)
}

/// In the toolset's order.
pub fn with_deleted(db: &Connection, toolset: ToolsetId) -> Result<Vec<WholeTool>> {
    let sql = format!("SELECT {TOOL_COLUMNS}, position FROM tools WHERE toolset_id = ?");
    let mut tools = db.all(&sql, [toolset.0], |row| {
        let tool = WholeTool { stored: stored_tool(row)?, deleted_at: row.get(7)?, untraced: row.get(8)? };
        Ok((row.get::<_, i64>(9)?, tool))
    })?;
    // Not in SQL, which would copy each definition to sort it.
    tools.sort_by_key(|(position, _)| *position);
    Ok(tools.into_iter().map(|(_, tool)| tool).collect())
}
