//! Upstreams and their links, and the whole of a toolset as a merge needs it.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    formats::Format,
    merge::{Held, HeldTool},
    model::{Link, SecretOwner, ToolEntry, ToolId, ToolsetId, Upstream},
};

use crate::{
    Vault, Writer,
    notes::{self, DRAFT_NOTE, RETIRED_NOTE},
    secrets,
    sql::{self, Json, Sql, json},
    tools, toolsets, trials,
};

impl Vault {
    pub fn held(&self, toolset: ToolsetId) -> Result<Held> {
        let db = self.db();
        // One moment of the vault, whatever other processes write meanwhile.
        let _reading = db.unchecked_transaction().map_err(sql::failure)?;
        held(&db, toolset)
    }

    /// Where the toolset's upstream of this kind is, if it has one with a say in its settings.
    pub fn upstream_location(&self, toolset: ToolsetId, kind: &str) -> Result<Option<String>> {
        let sql = "SELECT location FROM upstreams WHERE toolset_id = ? AND kind = ? AND settings != 'null' ORDER BY turn DESC";
        self.db().one(sql, (toolset.0, kind), |row| row.get(0))
    }

    /// The URLs and files that the toolset came from, the earliest first. A toolset file that it was only exported to is not one.
    pub fn source_locations(&self, toolset: ToolsetId) -> Result<Vec<String>> {
        let sql = "SELECT location FROM upstreams WHERE toolset_id = ? AND location != ''
            AND (kind != ? OR location LIKE 'http%' OR EXISTS (SELECT 1 FROM links WHERE upstream_id = upstreams.id AND NOT adopted))
            GROUP BY location ORDER BY min(id)";
        self.db().all(sql, (toolset.0, Format::Tooldesk.name()), |row| row.get(0))
    }

    /// The toolsets that have an upstream there, with their names. The one that read it last comes first.
    pub fn toolsets_from(&self, location: &str) -> Result<Vec<(ToolsetId, String)>> {
        let sql = "SELECT toolset_id, toolsets.name FROM upstreams JOIN toolsets ON toolsets.id = toolset_id
            WHERE location = ? AND location != '' ORDER BY turn DESC";
        self.db().all(sql, [location], |row| Ok((ToolsetId(row.get(0)?), row.get(1)?)))
    }
}

impl Writer<'_> {
    pub fn held(&self, toolset: ToolsetId) -> Result<Held> {
        held(self.db, toolset)
    }

    /// Its deletion is not the user's choice, so any upstream that has it may bring it back.
    pub fn unlist_links(&mut self, tool: ToolId) -> Result<()> {
        self.db.change("UPDATE links SET listed = 0 WHERE tool_id = ?", [tool.0]).map(drop)
    }

    /// Says whether an upstream was there.
    pub fn forget_location(&mut self, toolset: ToolsetId, location: &str) -> Result<bool> {
        let sql = "UPDATE upstreams SET location = '' WHERE toolset_id = ? AND location = ?";
        let changed = self.db.change(sql, (toolset.0, location))?;
        self.remove_secrets_of_gone_sources(toolset).map(|()| changed > 0)
    }

    pub fn remove_secrets_of_gone_sources(&mut self, toolset: ToolsetId) -> Result<()> {
        let locations: Vec<String> =
            self.db.all("SELECT location FROM upstreams WHERE toolset_id = ?", [toolset.0], |row| row.get(0))?;
        let is_gone = |owner: &_| matches!(owner, SecretOwner::Source { location } if !locations.contains(location));
        let all = self.secrets(toolset)?;
        all.iter().filter(|it| is_gone(&it.slot.owner)).try_for_each(|it| self.remove_secret(toolset, &it.slot))
    }

    /// Makes it the one that was read last. `before` is its links as they are stored. The tools must be written first.
    pub fn save_upstream(&mut self, toolset: ToolsetId, upstream: &Upstream, before: &[Link]) -> Result<()> {
        let sql =
            "INSERT INTO upstreams VALUES (?1, ?2, (SELECT ifnull(max(turn), 0) + 1 FROM upstreams), ?3, ?4, ?5, ?6)
            ON CONFLICT DO UPDATE SET turn = excluded.turn, location = ?4, settings = ?5, trials = ?6 RETURNING id";
        let Upstream { id, kind, location, settings, links, trials } = upstream;
        let mut said = trials.clone();
        for tool in said.iter_mut().filter_map(|trial| trial.expect.tool.as_mut()) {
            *tool = trials::settled(self.db, toolset, tool.clone())?;
        }
        let id: i64 = self.db.value(sql, (id, toolset.0, kind, location, Json(settings), Json(said)))?;
        let mut before: HashMap<_, _> = before.iter().filter_map(|link| Some((link.id?, link))).collect();
        for Link { id: link_id, tool, said, listed, adopted } in links {
            let stored = link_id.and_then(|id| before.remove(&id));
            let is_said = |old: &ToolEntry| {
                (&old.tool, old.file_id(), &old.cases, old.signed)
                    == (&said.tool, said.file_id(), &said.cases, said.signed)
            };
            if !stored
                .is_some_and(|it| (it.tool, it.listed, it.adopted) == (*tool, *listed, *adopted) && is_said(&it.said))
            {
                let sql = "REPLACE INTO links VALUES (?1, ?2, ?3, ?4, ?5,
                    nullif(?6, ifnull((SELECT entry FROM tool_entries WHERE id = ?3), '')))";
                let said = Json(ToolEntry { file_id: said.file_id().to_owned(), ..said.clone() });
                self.db.change(sql, (link_id, id, tool.map(|tool| tool.0), listed, adopted, said))?;
            }
        }
        before.into_keys().try_for_each(|id| self.db.change("DELETE FROM links WHERE id = ?", [id]).map(drop))
    }
}

fn held(db: &Connection, toolset: ToolsetId) -> Result<Held> {
    let with_note = |key| notes::tools_with(db, toolset, key).map(HashSet::<ToolId>::from_iter);
    let (drafts, retired) = (with_note(DRAFT_NOTE)?, with_note(RETIRED_NOTE)?);
    let held_tool = |row: tools::WholeTool| HeldTool {
        id: row.stored.id,
        deleted: row.deleted_at.is_some(),
        untraced: row.untraced,
        has_draft: drafts.contains(&row.stored.id),
        retired: retired.contains(&row.stored.id),
        entry: row.stored.entry,
    };
    let mut rows = tools::with_deleted(db, toolset)?;
    rows.sort_by_key(|row| row.deleted_at.map(std::cmp::Reverse));
    let tools: Vec<_> = rows.into_iter().map(held_tool).collect();
    let entries = tools.iter().map(|tool| (tool.id, &tool.entry)).collect();
    Ok(Held {
        toolset: toolsets::read(db, toolset)?.toolset,
        upstreams: all(db, toolset, &entries)?,
        secrets: secrets::list(db, toolset)?.into_iter().map(|info| info.slot).collect(),
        tools,
        trials: trials::live(db, toolset)?,
        deleted_trials: trials::deleted(db, toolset)?,
        former_names: trials::former_names(db, toolset)?,
    })
}

/// The one that was read last comes first. `entries` has all of the toolset's tools.
pub fn all(db: &Connection, toolset: ToolsetId, entries: &HashMap<ToolId, &ToolEntry>) -> Result<Vec<Upstream>> {
    let sql = "SELECT id, kind, location, settings, trials FROM upstreams WHERE toolset_id = ? ORDER BY turn DESC";
    let mut upstreams = db.all(sql, [toolset.0], |row| {
        let (id, kind, location, Json(settings), Json(trials)) = row.try_into()?;
        Ok(Upstream { id, kind, location, settings, links: Vec::new(), trials })
    })?;
    for upstream in &mut upstreams {
        let sql = "SELECT id, tool_id, listed, adopted, said FROM links WHERE upstream_id = ? ORDER BY id";
        upstream.links = db.all(sql, [upstream.id], |row| {
            let tool = row.get::<_, Option<i64>>(1)?.map(ToolId);
            let is_unchanged = row.get_ref(4)?.data_type() == rusqlite::types::Type::Null;
            let unchanged = tool.and_then(|id| entries.get(&id)).filter(|_| is_unchanged);
            let said = unchanged.map_or_else(|| json(row, 4), |entry| Ok(ToolEntry::clone(entry)))?;
            Ok(Link { id: row.get(0)?, tool, said, listed: row.get(2)?, adopted: row.get(3)? })
        })?;
    }
    Ok(upstreams)
}
