//! Small texts that go when their owner goes: drafts, remembered arguments and preferences.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result,
    model::{ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{Vault, Writer, sql::Sql};

/// A tool's or a toolset's unsaved edits.
pub const DRAFT_NOTE: &str = "draft";
/// The toolset's new tool, before its first save.
pub const NEW_TOOL_NOTE: &str = "new-tool";
/// What the test panel holds for a tool, or on a toolset for its new tool.
pub const CALL_NOTE: &str = "call";
/// On a tool that a sync disabled, so that a later one enables only those again.
pub const RETIRED_NOTE: &str = "sync_retired";
/// The vault's sample toolsets.
pub const DEMO_NOTE: &str = "demo";
/// Set while some secrets may be lost. Only then does the window read every secret at its start, to list them.
pub const LOST_SECRETS_NOTE: &str = "local.secrets_lost";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum NoteScope {
    Vault,
    Toolset { id: ToolsetId },
    Tool { id: ToolId },
}

impl NoteScope {
    fn with_key(self, key: &str) -> (Option<i64>, Option<i64>, &str) {
        match self {
            Self::Vault => (None, None, key),
            Self::Toolset { id } => (Some(id.0), None, key),
            Self::Tool { id } => (None, Some(id.0), key),
        }
    }
}

impl Vault {
    pub fn note(&self, scope: NoteScope, key: &str) -> Result<Option<String>> {
        read(&self.db(), scope, key)
    }

    /// `None` removes it. A note for an owner that has been deleted is dropped.
    pub fn set_note(&self, scope: NoteScope, key: &str, value: Option<&str>) -> Result<()> {
        if self.note(scope, key)?.as_deref() == value {
            return Ok(());
        }
        self.write_rows(|db| set(db, scope, key, value))
    }

    pub fn tools_with_note(&self, toolset: ToolsetId, key: &str) -> Result<Vec<ToolId>> {
        tools_with(&self.db(), toolset, key)
    }
}

impl Writer<'_> {
    pub fn set_note(&mut self, scope: NoteScope, key: &str, value: Option<&str>) -> Result<()> {
        set(self.db, scope, key, value)
    }
}

pub fn tools_with(db: &Connection, toolset: ToolsetId, key: &str) -> Result<Vec<ToolId>> {
    let sql = "SELECT tool_id FROM notes CROSS JOIN tool_listing USING (tool_id)
        WHERE tool_listing.toolset_id = ? AND key = ? ORDER BY tool_id";
    db.all(sql, (toolset.0, key), |row| row.get(0).map(ToolId))
}

/// A note from another vault, with the ids in it replaced by this vault's.
pub fn with_ids(key: &str, text: String, tool: impl Fn(i64) -> i64, toolset: impl Fn(i64) -> i64) -> String {
    let (list, id, map): (_, _, &dyn Fn(i64) -> i64) = match key {
        CALL_NOTE => ("/changes/batch", "/tool", &tool),
        DEMO_NOTE => ("/toolsets", "", &toolset),
        _ => return text,
    };
    let Ok(mut note) = serde_json::from_str::<serde_json::Value>(&text) else { return text };
    let items = note.pointer_mut(list).and_then(|list| list.as_array_mut()).into_iter().flatten();
    items.filter_map(|item| item.pointer_mut(id)).for_each(|id| *id = id.as_i64().map(map).into());
    note.to_string()
}

pub fn read(db: &Connection, scope: NoteScope, key: &str) -> Result<Option<String>> {
    let sql = "SELECT value FROM notes WHERE toolset_id IS ? AND tool_id IS ? AND key = ?";
    db.one(sql, scope.with_key(key), |row| row.get(0))
}

pub fn set(db: &Connection, scope: NoteScope, key: &str, value: Option<&str>) -> Result<()> {
    let (toolset, tool, key) = scope.with_key(key);
    db.change("DELETE FROM notes WHERE toolset_id IS ? AND tool_id IS ? AND key = ?", (toolset, tool, key))?;
    let sql = "INSERT INTO notes SELECT ?1, ?2, ?3, ?4 WHERE ?4 IS NOT NULL
               AND (?1 IS NULL OR EXISTS (SELECT 1 FROM toolsets WHERE id = ?1))
               AND (?2 IS NULL OR EXISTS (SELECT 1 FROM tools WHERE id = ?2))";
    db.change(sql, (toolset, tool, key, value)).map(drop)
}
