use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, Result, message,
    model::{Destination, Secret, SecretKind, SecretOwner, SecretSlot, SecretState, Tool, ToolId, Toolset, ToolsetId},
    platforms::ToolField,
    wire::address,
};
use tooldesk_vault::{StoredTool, Vault, Writer};
use ts_rs::TS;

use crate::{Desk, desk::random_bytes};

/// One change to a secret, made with the form that it stands in.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct SecretEdit {
    /// `None` is the tool that is being saved, which may have no id yet.
    pub owner: Option<SecretOwner>,
    pub kind: SecretKind,
    /// `None` removes it. Removing `previous_signing` ends a rotation.
    pub value: Option<Secret>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SecretStatus {
    pub slot: SecretSlot,
    pub state: SecretState,
}

/// An edit with its value cleaned and the old one compared, which needs the keyring and so comes before the transaction.
pub(super) struct ReadyEdit {
    edit: SecretEdit,
    starts_rotation: bool,
}

impl ReadyEdit {
    pub fn kind(&self) -> &SecretKind {
        &self.edit.kind
    }
}

impl SecretEdit {
    fn slot(&self, tool: Option<ToolId>) -> Option<SecretSlot> {
        let owner = self.owner.clone().or(tool.map(|id| SecretOwner::Tool { id }))?;
        Some(SecretSlot { owner, kind: self.kind.clone() })
    }
}

pub(super) fn prepare(
    vault: &Vault,
    toolset: ToolsetId,
    tool: Option<ToolId>,
    edits: Vec<SecretEdit>,
) -> Result<Vec<ReadyEdit>> {
    let ready = edits.into_iter().map(|edit| {
        let value = edit.value.as_ref().map(Secret::entered).transpose().map_err(|error| error.in_field("secret"))?;
        let slot = edit.slot(tool).filter(|slot| slot.kind == SecretKind::Signing);
        let old = slot.and_then(|slot| vault.read_secret(toolset, &slot).ok().flatten());
        let starts_rotation = old.zip(value.as_ref()).is_some_and(|(old, new)| old.expose() != new.expose());
        Ok(ReadyEdit { edit: SecretEdit { value, ..edit }, starts_rotation })
    });
    ready.collect()
}

/// Runs after the tool or toolset is written, since a secret is set for the origins that they have then.
pub(super) fn apply(
    tx: &mut Writer,
    toolset: ToolsetId,
    tool: Option<ToolId>,
    edits: &[ReadyEdit],
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for ReadyEdit { edit, starts_rotation } in edits {
        let slot = edit.slot(tool).ok_or(message!("secret-no-owner"))?;
        let previous = SecretSlot { kind: SecretKind::PreviousSigning, ..slot.clone() };
        let set = tx.secrets(toolset)?;
        let old = set.iter().find(|info| info.slot == slot);
        let Some(value) = &edit.value else {
            tx.remove_secret(toolset, &slot)?;
            if slot.kind == SecretKind::Signing && old.is_some() {
                tx.remove_secret(toolset, &previous)?;
                // Removing it is the user's word that these calls go unsigned.
                for stored in users_of(tx, toolset, &slot)?.iter().filter(|stored| stored.entry.signed) {
                    tx.set_signed(stored.id, false)?;
                }
            }
            continue;
        };
        if *starts_rotation && set.iter().any(|info| info.slot == previous) {
            findings.push(message!("secret-rotation-open").note().in_field("secret"));
        } else if *starts_rotation {
            tx.move_secret(toolset, &slot, &previous)?;
        }
        // A new value is no consent to an origin that an import has brought in since the old one was set.
        let origins = match old.filter(|old| !old.origins.is_empty()) {
            Some(old) => old.origins.clone(),
            None => {
                let is_environments = matches!(slot.owner, SecretOwner::Environment { .. });
                let tools = if is_environments { tx.all_tools(toolset)? } else { users_of(tx, toolset, &slot)? };
                origins(&tx.toolset(toolset)?.toolset, &slot, tools.iter().map(|stored| &stored.entry.tool))?
            }
        };
        tx.set_secret(toolset, &slot, value, &origins)?;
        findings.extend(value.findings());
        if slot.owner == SecretOwner::Toolset && !matches!(slot.kind, SecretKind::Protected { .. }) {
            findings.extend(passed_over(tx, toolset, &slot.kind)?);
        }
    }
    Ok(findings)
}

/// Says how many tools use a secret of this kind and not the toolset's.
fn passed_over(tx: &Writer, id: ToolsetId, kind: &SecretKind) -> Result<Option<Finding>> {
    let toolset = tx.toolset(id)?.toolset;
    let tools = if toolset.platform.profile().has(ToolField::HttpBinding) { tx.all_tools(id)? } else { Vec::new() };
    let is_apart = |tool: &&Tool| toolset.has_own_auth(tool) && toolset.secret_kind(Some(tool)).as_ref() == Some(kind);
    let count = tools.iter().map(|stored| &stored.entry.tool).filter(is_apart).count();
    Ok((count > 0).then(|| message!("secret-not-for-own-auth", count = count).note()))
}

fn users_of(tx: &Writer, toolset: ToolsetId, slot: &SecretSlot) -> Result<Vec<StoredTool>> {
    let mut tools = match &slot.owner {
        SecretOwner::Toolset => tx.all_tools(toolset)?,
        SecretOwner::Tool { id } => vec![tx.tool(*id)?],
        SecretOwner::Environment { .. } | SecretOwner::Source { .. } => Vec::new(),
    };
    let toolset = tx.toolset(toolset)?.toolset;
    tools.retain(|it| {
        toolset.secret_owners((Some(it.id), Some(&it.entry.tool)), &slot.kind, &Destination::Own).contains(&slot.owner)
    });
    Ok(tools)
}

/// The origins that a secret set now is set for: its environment's, or those of the tools that will use it.
pub fn origins<'t>(
    toolset: &Toolset,
    SecretSlot { owner, kind }: &SecretSlot,
    mut tools: impl Iterator<Item = &'t Tool>,
) -> Result<Vec<String>> {
    let of_tools = |tools: &mut dyn Iterator<Item = &'t Tool>, at| -> BTreeSet<_> {
        tools.flat_map(|tool| toolset.secret_origins(kind, Some(tool), at)).collect()
    };
    let origins = match owner {
        SecretOwner::Toolset => {
            of_tools(&mut tools, None).into_iter().chain(toolset.secret_origins(kind, None, None)).collect()
        }
        SecretOwner::Tool { .. } => of_tools(&mut tools, None),
        SecretOwner::Source { location } => address::origin_of(location).into_iter().collect(),
        SecretOwner::Environment { id } => {
            let environment = toolset.environments.iter().find(|environment| environment.id == *id);
            let environment = environment.ok_or(message!("environment-gone", name = id))?;
            // One that only has variables is wherever they send the tools.
            let uses = |tool: &&Tool| {
                environment.address().is_none()
                    && toolset.secret_owners((None, Some(tool)), kind, &environment.into()).contains(owner)
            };
            let mut origins = of_tools(&mut tools.filter(uses), Some(environment));
            origins.extend(toolset.secret_origins(kind, None, Some(environment)));
            origins
        }
    };
    Ok(origins.into_iter().collect())
}

pub fn generate_secret() -> String {
    hex::encode(random_bytes::<32>())
}

impl Desk {
    /// Returns what the user should know about the new values.
    pub fn change_secrets(&self, toolset: ToolsetId, edits: Vec<SecretEdit>) -> Result<Vec<Finding>> {
        self.change_secrets_if(toolset, edits, |_| Ok(()))
    }

    /// `last_step` comes just before the commit. If it fails, nothing changes.
    pub fn change_secrets_if(
        &self,
        toolset: ToolsetId,
        edits: Vec<SecretEdit>,
        last_step: impl FnOnce(&[Finding]) -> Result<()>,
    ) -> Result<Vec<Finding>> {
        let vault = self.vault()?;
        let edits = prepare(&vault, toolset, None, edits)?;
        vault.write(|tx| {
            let findings = apply(tx, toolset, None, &edits)?;
            last_step(&findings).map(|()| findings)
        })
    }

    /// Those that have a value. None is read.
    pub fn secret_slots(&self, toolset: ToolsetId) -> Result<Vec<SecretSlot>> {
        Ok(self.vault()?.secrets(toolset)?.into_iter().map(|info| info.slot).collect())
    }

    /// The secrets that are set for the toolset, its environments and one tool. Each is read to see that it can be.
    pub fn secret_states(&self, toolset: ToolsetId, tool: Option<ToolId>) -> Result<Vec<SecretStatus>> {
        let vault = self.vault()?;
        let slots = vault.secrets_for(toolset, tool)?.into_iter().map(|info| info.slot);
        slots.map(|slot| Ok(SecretStatus { state: vault.secret_state(toolset, &slot)?, slot })).collect()
    }
}
