//! Carries an import's plan into the vault, as one transaction.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use tooldesk_core::{
    ErrorKind, Result,
    import::{Change, ImportTarget, Plan, PlannedSecret},
    message,
    model::{Bundle, SecretOwner, SecretSlot, ToolId, Toolset, ToolsetId},
    platforms::PlatformId,
};
use tooldesk_vault::{SecretInfo, StoredTool, Writer};
use ts_rs::TS;

use super::{ImportReport, Loaded};
use crate::{Desk, Job};

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportOptions {
    /// The toolset to make or update. Without it, the file names one.
    pub into: Option<String>,
    pub platform: Option<PlatformId>,
    /// Removes the toolset's tools that the file does not have.
    pub prune: bool,
}

/// What the user took from a preview.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ImportPick {
    pub fingerprint: String,
    pub names: Vec<String>,
    /// The tools that the preview said pruning would remove. No other is removed.
    pub absent: Vec<String>,
}

struct Stored {
    toolset: Toolset,
    tools: Vec<StoredTool>,
    secrets: Vec<SecretInfo>,
}

impl ImportOptions {
    fn toolset_name(&self, loaded: &Loaded) -> Result<String> {
        match self.into.as_deref().unwrap_or(&loaded.name).trim() {
            "" => Err(message!("toolset-name-missing").into()),
            name => Ok(name.to_owned()),
        }
    }

    fn target(&self, name: String, stored: Option<Stored>) -> ImportTarget {
        let blank = ImportTarget { name, platform: self.platform, prune: self.prune, ..ImportTarget::default() };
        let Some(Stored { toolset, tools, secrets }) = stored else { return blank };
        let names: HashMap<_, _> = tools.iter().map(|stored| (stored.id, stored.entry.tool.name.clone())).collect();
        let secrets = secrets.into_iter().filter_map(|SecretInfo { slot, .. }| match slot.owner {
            SecretOwner::Toolset => Some((None, slot.kind)),
            SecretOwner::Tool { id } => Some((Some(names.get(&id)?.clone()), slot.kind)),
            SecretOwner::Environment { .. } => None,
        });
        let tools = tools.into_iter().map(|stored| stored.entry).collect();
        ImportTarget { secrets: secrets.collect(), stored: Some(Bundle { toolset, tools }), ..blank }
    }
}

impl Desk {
    pub fn preview_import(&self, loaded: Loaded, options: &ImportOptions) -> Result<ImportReport> {
        let (vault, name) = (self.vault()?, options.toolset_name(&loaded)?);
        let toolset_id = vault.find_toolset(&name)?;
        let stored = toolset_id.map(|id| -> Result<_> {
            Ok(Stored { toolset: vault.toolset(id)?.toolset, tools: vault.all_tools(id)?, secrets: vault.secrets(id)? })
        });
        let target = options.target(name, stored.transpose()?);
        Ok(ImportReport { toolset_id, ..ImportReport::plan(loaded.reading, loaded.fingerprint, &target).1 })
    }

    /// Imports all that the file has, or what was picked. The report lists only that.
    pub fn import(
        &self,
        job: &Job,
        loaded: Loaded,
        options: &ImportOptions,
        pick: Option<&ImportPick>,
    ) -> Result<ImportReport> {
        if pick.is_some_and(|pick| pick.fingerprint != loaded.fingerprint) {
            return Err(message!("formats-changed-since-preview").because(ErrorKind::Conflict));
        }
        loaded.require_a_tool()?;
        let name = options.toolset_name(&loaded)?;
        self.vault()?.write(|tx| {
            // Planned under the lock, so that no other process's change is overwritten.
            let known_id = tx.find_toolset(&name)?;
            let stored = known_id.map(|id| -> Result<_> {
                Ok(Stored { toolset: tx.toolset(id)?.toolset, tools: tx.all_tools(id)?, secrets: tx.secrets(id)? })
            });
            let stored = stored.transpose()?;
            let stored_tools = stored.iter().flat_map(|stored| &stored.tools);
            let mut ids: HashMap<_, _> =
                stored_tools.map(|stored| (stored.entry.tool.name.clone(), stored.id)).collect();
            let (mut plan, mut report) =
                ImportReport::plan(loaded.reading, loaded.fingerprint, &options.target(name, stored));
            if let Some(pick) = pick {
                let (names, absent): (HashSet<_>, HashSet<_>) =
                    (pick.names.iter().collect(), pick.absent.iter().collect());
                plan.tools.retain(|planned| names.contains(&planned.entry.tool.name));
                report.tools.retain(|row| names.contains(&row.name));
                report.absent.retain(|name| absent.contains(name));
                report.secrets = plan.secret_count();
            }
            for name in report.absent.iter().filter(|_| options.prune) {
                tx.delete_tool(ids[name])?;
            }
            report.toolset_id = Some(store(tx, job, plan, known_id, &mut ids)?);
            report.tools.iter_mut().for_each(|row| row.id = ids.get(&row.name).copied());
            Ok(report)
        })
    }
}

impl Loaded {
    /// A file of nothing but malformed entries is an error, which gives the first one's cause.
    pub fn require_a_tool(&self) -> Result<()> {
        let imported = &self.reading.imported;
        match imported.skipped.first().filter(|_| imported.tools.is_empty()) {
            Some(skipped) => Err(skipped.reason.clone().into()),
            None => Ok(()),
        }
    }
}

fn store(
    tx: &mut Writer,
    job: &Job,
    mut plan: Plan,
    known_id: Option<ToolsetId>,
    ids: &mut HashMap<String, ToolId>,
) -> Result<ToolsetId> {
    plan.toolset.fill_ids();
    let toolset = match known_id {
        Some(id) => tx.update_toolset(id, None, &plan.toolset).map(|_| id)?,
        None => tx.create_toolset(&plan.toolset)?,
    };
    store_secrets(tx, toolset, &SecretOwner::Toolset, &plan.secrets)?;
    for (done, planned) in plan.tools.iter().enumerate().filter(|(_, planned)| planned.change != Change::Unchanged) {
        job.check()?;
        if done % 500 == 499 {
            job.progress(done, plan.tools.len());
        }
        let entry = &planned.entry;
        let id = match ids.get(&entry.tool.name) {
            None => tx.create_tool(toolset, entry)?,
            Some(&id) => {
                tx.update_tool(id, None, &entry.tool)?;
                tx.set_cases(id, &entry.cases)?;
                tx.set_signed(id, entry.signed).map(|()| id)?
            }
        };
        ids.insert(entry.tool.name.clone(), id);
        store_secrets(tx, toolset, &SecretOwner::Tool { id }, &planned.secrets)?;
    }
    Ok(toolset)
}

fn store_secrets(tx: &mut Writer, toolset: ToolsetId, owner: &SecretOwner, secrets: &[PlannedSecret]) -> Result<()> {
    secrets.iter().try_for_each(|PlannedSecret { found, origins }| {
        tx.set_secret(toolset, &SecretSlot { owner: owner.clone(), kind: found.kind.clone() }, &found.value, origins)
    })
}
