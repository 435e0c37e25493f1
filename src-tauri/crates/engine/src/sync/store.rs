//! The toolset's side of a sync.

use std::collections::{HashMap, HashSet};

use tooldesk_core::{
    ErrorKind, Result, message,
    model::{SecretOwner, Tool, ToolsetId},
    sync::{Action, Compared, Known},
};
use tooldesk_vault::{NoteScope, Writer};

use crate::Source;

/// The note on a tool that a sync disabled, so that a later one enables only those again.
const RETIRED: &str = "sync_retired";

pub(super) fn known(source: &Source) -> Result<Vec<Known>> {
    let (mut retired, mut owners) = (HashSet::new(), HashSet::new());
    if let Source::Vault { vault, id, .. } = source {
        retired.extend(vault.tools_with_note(*id, RETIRED)?);
        owners.extend(vault.secrets(*id)?.into_iter().map(|secret| secret.slot.owner));
    }
    let known = source.tools()?.into_iter().map(|tool| Known {
        has_own_secret: tool.id.is_some_and(|id| owners.contains(&SecretOwner::Tool { id })),
        retired: tool.id.is_some_and(|id| retired.contains(&id)),
        id: tool.id,
        entry: tool.entry,
    });
    Ok(known.collect())
}

/// Refuses if a tool that it would touch has changed since `known` was read, as it may while the user is asked.
pub(super) fn apply(tx: &mut Writer, toolset: ToolsetId, known: &[Known], tools: &mut [Compared]) -> Result<()> {
    let known: HashMap<_, _> = known.iter().map(|known| (known.id, known)).collect();
    for compared in tools.iter_mut().filter(|compared| compared.action != Action::Leave) {
        let Some(id) = compared.id else {
            if let Action::Save(tool) = &compared.action {
                compared.id = Some(tx.create_tool(toolset, &Tool::clone(tool).into())?);
            }
            continue;
        };
        if tx.tool(id)?.entry != known[&compared.id].entry {
            return Err(message!("sync-changed-meanwhile", tool = compared.name).because(ErrorKind::Conflict));
        }
        match &compared.action {
            Action::Save(tool) | Action::Retire(tool) => {
                tx.update_tool(id, None, tool)?;
                let is_retired = matches!(compared.action, Action::Retire(_));
                tx.set_note(NoteScope::Tool { id }, RETIRED, is_retired.then_some("true"))?;
            }
            Action::Delete => {
                tx.delete_tool(id)?;
                compared.id = None;
            }
            Action::Leave => {}
        }
    }
    Ok(())
}
