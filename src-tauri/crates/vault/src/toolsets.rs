use rusqlite::Connection;
use serde::Serialize;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Toolset, ToolsetId},
    platforms::PlatformId,
};
use ts_rs::TS;

use crate::{
    Vault, Writer,
    sql::{Json, Sql, json},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolsetRow {
    pub id: ToolsetId,
    pub name: String,
    pub platform: PlatformId,
    pub tools: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StoredToolset {
    pub id: ToolsetId,
    pub version: i64,
    pub toolset: Toolset,
}

impl Vault {
    /// Changes with the toolset's settings, its tools and its secrets. It reads no definition.
    pub fn revision(&self, id: ToolsetId) -> Result<String> {
        let sql = "SELECT format('%d %d %s', version, secrets_turn, (SELECT format('%d %d', total(id), total(version))
                   FROM tools WHERE toolset_id = ?1 AND name IS NOT NULL)) FROM toolsets WHERE id = ?1";
        let db = self.db();
        require(&db, id).and_then(|()| db.value(sql, [id.0]))
    }

    /// Changes when a tool moves, which [`Self::revision`] does not.
    pub fn tool_order(&self, id: ToolsetId) -> Result<String> {
        let sql = "SELECT ifnull(group_concat(tool_id ORDER BY position), '') FROM tool_listing WHERE toolset_id = ?";
        self.db().value(sql, [id.0])
    }

    /// In the order of their creation.
    pub fn toolsets(&self) -> Result<Vec<ToolsetRow>> {
        list(&self.db())
    }

    pub fn toolset(&self, id: ToolsetId) -> Result<StoredToolset> {
        read(&self.db(), id)
    }

    pub fn find_toolset(&self, name: &str) -> Result<Option<ToolsetId>> {
        find(&self.db(), name)
    }
}

impl Writer<'_> {
    pub fn toolsets(&self) -> Result<Vec<ToolsetRow>> {
        list(self.db)
    }

    pub fn toolset(&self, id: ToolsetId) -> Result<StoredToolset> {
        read(self.db, id)
    }

    pub fn find_toolset(&self, name: &str) -> Result<Option<ToolsetId>> {
        find(self.db, name)
    }

    pub fn create_toolset(&mut self, toolset: &Toolset) -> Result<ToolsetId> {
        self.refuse_taken_toolset_name(&toolset.name)?;
        self.db.change("INSERT INTO toolsets (name, definition) VALUES (?, ?)", (&toolset.name, Json(toolset)))?;
        Ok(ToolsetId(self.db.last_insert_rowid()))
    }

    /// Gives the new version. A save that changes nothing makes none.
    pub fn update_toolset(&mut self, id: ToolsetId, expected_version: Option<i64>, toolset: &Toolset) -> Result<i64> {
        let stored = self.toolset(id)?;
        if stored.toolset == *toolset {
            return Ok(stored.version);
        }
        if expected_version.is_some_and(|expected| expected != stored.version) {
            return Err(message!("vault-changed-elsewhere", name = stored.toolset.name).because(ProblemKind::Conflict));
        }
        if stored.toolset.name != toolset.name {
            self.refuse_taken_toolset_name(&toolset.name)?;
        }
        self.touch_settings(id, &stored.toolset)?;
        // Another branch of a linked file may still have the old settings.
        if !crate::linked_files::is_linked(self.db, id)? {
            crate::tokens::forget_outdated(self.db, id, &stored.toolset, toolset)?;
        } else if stored.toolset.fixed != toolset.fixed {
            self.keep_earlier_fixed(id, &stored.toolset)?;
        }
        self.db.change(
            "UPDATE toolsets SET name = ?, definition = ?, version = version + 1 WHERE id = ?",
            (&toolset.name, Json(toolset), id.0),
        )?;
        Ok(stored.version + 1)
    }

    /// Its tools, secrets, notes, history and queued runs go with it.
    pub fn delete_toolset(&mut self, id: ToolsetId) -> Result<()> {
        crate::history::delete_all_of(self.db, id)?;
        self.db.change("DELETE FROM toolsets WHERE id = ?", [id.0]).map(drop)
    }

    fn refuse_taken_toolset_name(&self, name: &str) -> Result<()> {
        self.find_toolset(name)?.map_or(Ok(()), |_| Err(name_taken(name)))
    }
}

pub fn name_taken(name: &str) -> tooldesk_core::Problem {
    message!("name-taken", name = name).because(ProblemKind::Input).in_field("name")
}

pub fn list(db: &Connection) -> Result<Vec<ToolsetRow>> {
    let sql = "SELECT id, definition, (SELECT count(*) FROM tool_listing WHERE toolset_id = toolsets.id)
               FROM toolsets ORDER BY id";
    db.all(sql, [], |row| {
        let Toolset { name, platform, .. } = json(row, 1)?;
        Ok(ToolsetRow { id: ToolsetId(row.get(0)?), name, platform, tools: row.get(2)? })
    })
}

pub fn read(db: &Connection, id: ToolsetId) -> Result<StoredToolset> {
    db.one("SELECT version, definition FROM toolsets WHERE id = ?", [id.0], |row| {
        Ok(StoredToolset { id, version: row.get(0)?, toolset: json(row, 1)? })
    })?
    .ok_or_else(|| message!("vault-toolset-gone").into())
}

pub fn require(db: &Connection, id: ToolsetId) -> Result<()> {
    db.one("SELECT 1 FROM toolsets WHERE id = ?", [id.0], |_| Ok(()))?
        .ok_or_else(|| message!("vault-toolset-gone").into())
}

fn find(db: &Connection, name: &str) -> Result<Option<ToolsetId>> {
    db.one("SELECT id FROM toolsets WHERE name = ?", [name], |row| row.get(0).map(ToolsetId))
}
