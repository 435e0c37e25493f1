//! What format 1's data needs beyond new tables, in a vault or out of a backup. Its ids are its names, which the model
//! reads by itself.

use rusqlite::Connection;
use serde_json::Value;
use tooldesk_core::{
    Result,
    json::{JsonText, repeated_key},
    model::{Case, Run, SecretKind, SecretOwner, SecretSlot, Tool, ToolsetId},
};

use crate::{
    cipher::CipherKey,
    history,
    secrets::{Holder, SecretRow},
    sql::{Json, Sql, json, json_text},
    tools, toolsets,
};

pub(super) fn finish_migration(db: &Connection, key: &CipherKey) -> Result<()> {
    respell_slots(db, key)?;
    settle_stored_json(db)?;
    for toolset in toolsets::list(db)? {
        share_with_own_auth(db, key, toolset.id)?;
    }
    for (row, name, value) in
        db.all("SELECT rowid, key, value FROM notes", [], |row| <(i64, String, String)>::try_from(row))?
    {
        db.change("UPDATE notes SET value = ? WHERE rowid = ?", (note(&name, value), row))?;
    }
    for (id, moment) in db.all("SELECT id, moment FROM runs ORDER BY moment", [], |row| <(i64, i64)>::try_from(row))? {
        let Json::<Run>(run) = db.value("SELECT body FROM run_bodies WHERE run_id = ?", [id])?;
        history::index(db, moment, &run)?;
    }
    Ok(())
}

fn settle_stored_json(db: &Connection) -> Result<()> {
    for table in ["tools", "tool_versions"] {
        for row in db.column::<i64>(&format!("SELECT rowid FROM {table}"), [])? {
            let Json::<Tool>(mut tool) = db.value(&format!("SELECT definition FROM {table} WHERE rowid = ?"), [row])?;
            if settle_repeated_keys(&mut tool, &mut []) {
                db.change(&format!("UPDATE {table} SET definition = ? WHERE rowid = ?"), (Json(tool), row))?;
            }
        }
    }
    for id in db.column::<i64>("SELECT id FROM tools", [])? {
        let Json::<Vec<Case>>(mut cases) = db.value("SELECT cases FROM tools WHERE id = ?", [id])?;
        if settle_repeated_keys(&mut Tool::default(), &mut cases) {
            db.change("UPDATE tools SET cases = ? WHERE id = ?", (Json(cases), id))?;
        }
    }
    Ok(())
}

/// JSON could repeat a key, and the last value was the one in use. Now that is an error, so only that value stays.
/// Says whether any text changed.
pub(crate) fn settle_repeated_keys(tool: &mut Tool, cases: &mut [Case]) -> bool {
    let of_tool =
        [&mut tool.input_schema].into_iter().chain(&mut tool.output_schema).chain(&mut tool.drupal.other_keys);
    let of_instances = tool.instances.iter_mut().map(|instance| &mut instance.configuration);
    let of_cases = cases.iter_mut().flat_map(|case| case.expect.json.values_mut().chain([&mut case.arguments]));
    let mut changed = false;
    for text in of_tool.chain(of_instances).chain(of_cases) {
        let plain = text.0.trim_start_matches('\u{feff}');
        if let Some(value) = repeated_key(plain).and_then(|_| serde_json::from_str(plain).ok()) {
            (*text, changed) = (JsonText::pretty(&value), true);
        }
    }
    changed
}

/// An environment's slot had its `name`. A sealed value is bound to its slot's text, so it is sealed anew.
fn respell_slots(db: &Connection, key: &CipherKey) -> Result<()> {
    let rows = db.all("SELECT toolset_id, slot, slot, sealed FROM secrets", [], |row| {
        Ok((
            row.get::<_, i64>(0)?,
            row.get::<_, String>(1)?,
            json::<SecretSlot>(row, 2)?,
            row.get::<_, Option<Vec<u8>>>(3)?,
        ))
    })?;
    let key = key.for_sealing();
    for (toolset, old, slot, sealed) in rows {
        let new = json_text(&slot);
        let [from, to] = [&old, &new].map(|slot| format!("[{toolset},{slot}]"));
        let sealed =
            sealed.and_then(|sealed| key.unseal(&sealed, from.as_bytes())).map(|plain| key.seal(&plain, to.as_bytes()));
        db.change(
            "UPDATE secrets SET slot = ?, sealed = ? WHERE toolset_id = ? AND slot = ?",
            (new, sealed, toolset, old),
        )?;
    }
    Ok(())
}

/// A tool with its own authentication used the toolset's secret if it had none. Now it has that one as its own.
pub(crate) fn share_with_own_auth(db: &Connection, key: &CipherKey, id: ToolsetId) -> Result<()> {
    let toolset = toolsets::read(db, id)?.toolset;
    for stored in tools::all(db, id)?.iter().filter(|stored| toolset.has_own_auth(&stored.entry.tool)) {
        let Some(kind) = toolset.secret_kind(Some(&stored.entry.tool)) else { continue };
        let own = |kind: &SecretKind| SecretSlot { owner: SecretOwner::Tool { id: stored.id }, kind: kind.clone() };
        if SecretRow::find(db, id, &own(&kind))?.is_some() {
            continue;
        }
        let previous = (kind == SecretKind::Signing).then_some(SecretKind::PreviousSigning);
        for kind in previous.into_iter().chain([kind]) {
            let slot = SecretSlot { owner: SecretOwner::Toolset, kind };
            let Some(shared) = SecretRow::find(db, id, &slot)? else { continue };
            let mut copy = SecretRow { slot: own(&slot.kind), ..shared.clone() };
            if let Holder::Sealed(_) = shared.holder {
                copy.holder = Holder::Lost;
                shared.unsealed(key).inspect(|value| copy.seal(value, key));
            }
            copy.store(db)?;
        }
    }
    Ok(())
}

/// A draft kept the saved names of its renamed instances or environments apart, in `rowKeys`. They are those rows' ids.
pub(crate) fn note(key: &str, text: String) -> String {
    let Some(mut draft) = serde_json::from_str::<Value>(&text).ok().filter(|_| ["draft", "new-tool"].contains(&key))
    else {
        return text;
    };
    let saved_names = draft.as_object_mut().and_then(|draft| draft.shift_remove("rowKeys")).unwrap_or_default();
    for (list, id, name) in [("instances", "uid", "id"), ("environments", "id", "name"), ("http/fixed", "uid", "name")]
    {
        for side in ["changes", "base"] {
            let rows = draft.pointer_mut(&format!("/{side}/{list}")).and_then(Value::as_array_mut);
            for (index, row) in rows.into_iter().flatten().enumerate().filter(|(_, row)| row.is_object()) {
                let saved = saved_names.get(index).filter(|_| side == "changes" && list != "http/fixed");
                row[id] = saved.unwrap_or(&row[name]).clone();
            }
        }
    }
    draft.to_string()
}
