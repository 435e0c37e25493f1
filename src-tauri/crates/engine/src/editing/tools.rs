use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, Result,
    json::JsonText,
    lint, message,
    model::{Mode, RetryWindow, SecretKind, SecretOwner, SecretSlot, Tool, ToolEntry, ToolId, Toolset, ToolsetId},
    platforms::{SecretScope, ToolField},
};
use ts_rs::TS;

use super::{OpenForm, SecretEdit, form, secrets};
use crate::Desk;
use tooldesk_vault::StoredTool;

/// What the tool form shows beside the fields as the user types.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolCheck {
    pub findings: Vec<Finding>,
    /// The name that the model calls.
    pub wire_name: String,
    /// The form field whose text the model reads.
    pub model_field: String,
    pub secret_kind: Option<SecretKind>,
    /// Whose secret the form edits.
    pub secret_scope: SecretScope,
    /// When each attempt falls, in seconds from the first.
    pub attempt_offsets: Vec<u32>,
    /// The pause before each retry, where the envelope has them.
    pub retry_waits_s: Vec<u32>,
}

/// What the list shows beside a tool.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolBadges {
    pub id: ToolId,
    /// The kind of secret that its calls use, if that secret is set.
    pub secret: Option<SecretKind>,
    /// That secret is lost, or in a keyring that does not open, so no call can use it.
    pub secret_unreadable: bool,
    /// Errors that make it incomplete for its platform.
    pub problems: usize,
    /// On a platform where each tool has its own.
    pub method: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ToolSave {
    pub toolset: ToolsetId,
    /// `None` creates the tool.
    pub id: Option<ToolId>,
    /// The version that the form was opened on. Without it, the save wins over any other.
    pub version: Option<i64>,
    pub tool: Tool,
    pub secrets: Vec<SecretEdit>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SavedTool {
    pub id: ToolId,
    pub version: i64,
    /// About the secrets that were set.
    pub findings: Vec<Finding>,
}

/// Only an invalid name, or a schema that is not JSON, stops Save. The vault refuses a taken name.
pub fn ready_to_save(toolset: &Toolset, mut tool: Tool) -> Result<Tool> {
    if let Some(problem) = toolset.rules().name_rule().problem(&tool.name) {
        return Err(problem.error().in_field("name").into());
    }
    tool.input_schema.parse().map_err(|error| error.in_field("input_schema"))?;
    if tool.input_schema.0.trim().is_empty() {
        tool.input_schema = JsonText::default();
    }
    tool.url = tool.url.trim().to_owned();
    Ok(tool)
}

impl Desk {
    pub fn tool(&self, id: ToolId) -> Result<StoredTool> {
        self.vault()?.tool(id)
    }

    pub fn tool_count(&self, toolset: ToolsetId) -> Result<u32> {
        Ok(self.vault()?.tools(toolset, "", 0, 0)?.total)
    }

    pub fn check_tool(&self, toolset: ToolsetId, id: Option<ToolId>, tool: &Tool) -> Result<ToolCheck> {
        let vault = self.vault()?;
        let source = self.source(toolset)?;
        let settings = source.toolset();
        let mut findings = lint::check_tool(settings, tool);
        findings.extend(source.undefined_names(&[(None, source.scope_anywhere().tool(tool).notes)])?);
        if vault.find_tool(toolset, &tool.name)?.is_some_and(|other| Some(other.id) != id) {
            findings.insert(0, message!("name-taken", name = tool.name).error().in_field("name"));
        }
        let retry = if tool.execution.mode == Mode::Instant { RetryWindow::None } else { tool.execution.retry };
        Ok(ToolCheck {
            findings,
            wire_name: settings.rules().wire_name(tool).into_owned(),
            model_field: (settings.model_reads(tool))
                .map_or("agent_description".to_owned(), |language| format!("description.{}", language.code())),
            secret_kind: settings.secret_kind(Some(tool)),
            secret_scope: if settings.has_own_auth(tool) {
                SecretScope::Tool
            } else {
                settings.platform.profile().secret_scope
            },
            attempt_offsets: retry.offsets().to_vec(),
            retry_waits_s: settings.envelope_of(Some(tool)).map(|it| it.retry.waits_s.clone()).unwrap_or_default(),
        })
    }

    /// For the rows in view: lint is too slow to run over a whole large toolset at each key.
    pub fn tool_badges(&self, toolset: ToolsetId, ids: &[ToolId]) -> Result<Vec<ToolBadges>> {
        let vault = self.vault()?;
        let settings = vault.toolset(toolset)?.toolset;
        // A tool may have been deleted since the list was read.
        let tools = ids.iter().filter_map(|id| vault.tool(*id).ok());
        let (mut unreadable, mut is_shut) = (HashMap::new(), false);
        let mut is_unreadable = |slot: &SecretSlot| {
            *unreadable.entry(slot.clone()).or_insert_with(|| {
                // A locked keyring would prompt again for each.
                is_shut
                    || vault
                        .read_secret(toolset, slot)
                        .inspect_err(|it| is_shut = it.code() != "vault-secret-lost")
                        .is_err()
            })
        };
        let badges = tools.map(|stored| {
            let set = vault.secrets_for(toolset, Some(stored.id))?;
            let used =
                settings.secret_slot(stored.id, &stored.entry.tool, |slot| set.iter().any(|it| it.slot == *slot));
            Ok(ToolBadges {
                id: stored.id,
                method: settings.platform.profile().has(ToolField::HttpBinding).then(|| stored.entry.tool.http.verb()),
                secret_unreadable: used.as_ref().is_some_and(&mut is_unreadable),
                secret: used.map(|slot| slot.kind),
                problems: lint::check_tool(&settings, &stored.entry.tool)
                    .iter()
                    .filter(|found| found.is_error())
                    .count(),
            })
        });
        badges.collect()
    }

    /// A protected value whose row has gone stays, for the versions that have the row.
    pub fn save_tool(&self, save: ToolSave) -> Result<SavedTool> {
        let vault = self.vault()?;
        let ToolSave { toolset, id, version, tool, secrets: mut edits } = save;
        let settings = vault.toolset(toolset)?.toolset;
        let mut tool = ready_to_save(&settings, tool)?;
        let saved = id.map(|id| vault.tool(id)).transpose()?.map(|stored| stored.entry.tool).unwrap_or_default();
        form::settle(&settings, &saved, &mut tool, &mut edits);
        let edits = secrets::prepare(&vault, toolset, id, edits)?;
        vault.write(|tx| {
            let id = match id {
                Some(id) => {
                    super::carry_cases_over(tx, id, &tool)?;
                    tx.update_tool(id, version, &tool).map(|_| id)?
                }
                None => tx.save_new_tool(toolset, &tool.into())?,
            };
            let findings = secrets::apply(tx, toolset, Some(id), &edits)?;
            Ok(SavedTool { id, version: tx.tool(id)?.version, findings })
        })
    }

    /// The copy has its own copies of the tool's cases and secrets. With `unsaved`, it is a copy of that form.
    pub fn duplicate_tool(&self, id: ToolId, unsaved: Option<OpenForm>) -> Result<ToolId> {
        let vault = self.vault()?;
        let stored = vault.tool(id)?;
        let settings = vault.toolset(stored.toolset)?.toolset;
        let (mut entry, mut edits) = (stored.entry.clone(), Vec::new());
        if let Some(OpenForm { draft, secrets, .. }) = unsaved {
            let name =
                if settings.rules().name_rule().problem(&draft.name).is_some() { entry.tool.name } else { draft.name };
            (entry.tool, edits) = (ready_to_save(&settings, Tool { name, ..draft })?, secrets);
            form::settle(&settings, &stored.entry.tool, &mut entry.tool, &mut edits);
            super::cases::follow_tool(&settings, &stored.entry.tool, &entry.tool, &mut entry.cases);
        }
        // A name has one case that captures it, and that stays the original's.
        entry.cases.iter_mut().for_each(|case| case.capture.clear());
        // A value that was typed for the whole toolset is the copy's alone: nothing else is being saved.
        edits.iter_mut().for_each(|edit| edit.owner = None);
        let edits = secrets::prepare(&vault, stored.toolset, None, edits)?;
        let mut copies = Vec::new();
        for info in vault.secrets_for(stored.toolset, Some(id))? {
            let is_used = match info.slot.kind {
                SecretKind::Protected { .. } => entry.tool.protected().any(|value| value.kind == info.slot.kind),
                _ => info.slot.kind != SecretKind::PreviousSigning,
            };
            if is_used
                && info.slot.owner == (SecretOwner::Tool { id })
                && edits.iter().all(|it| *it.kind() != info.slot.kind)
            {
                copies.extend(vault.read_secret(stored.toolset, &info.slot)?.map(|secret| (info, secret)));
            }
        }
        let longest = settings.rules().name_rule().longest;
        vault.write(|tx| {
            let original = &entry.tool.name;
            let mut name = original.clone();
            for number in 1.. {
                let suffix = if number == 1 { "_copy".to_owned() } else { format!("_copy_{number}") };
                name = format!("{}{suffix}", &original[..original.floor_char_boundary(longest - suffix.len())]);
                if !tx.has_tool(stored.toolset, &name)? {
                    break;
                }
            }
            let tool = Tool { name, synced: false, listed_name: String::new(), ..entry.tool };
            let id = tx.create_tool(stored.toolset, &ToolEntry { tool, file_id: String::new(), ..entry })?;
            for (info, secret) in &copies {
                let slot = SecretSlot { owner: SecretOwner::Tool { id }, kind: info.slot.kind.clone() };
                tx.set_secret(stored.toolset, &slot, secret, &info.origins)?;
            }
            secrets::apply(tx, stored.toolset, Some(id), &edits).map(|_| id)
        })
    }

    pub fn set_enabled(&self, ids: &[ToolId], enabled: bool) -> Result<()> {
        self.vault()?.write(|tx| {
            for id in ids {
                let tool = tx.tool(*id)?.entry.tool;
                if tool.enabled != enabled {
                    tx.update_tool(*id, None, &Tool { enabled, ..tool })?;
                }
            }
            Ok(())
        })
    }
}
