use serde::Serialize;
use tooldesk_core::{
    Message, Result, message,
    model::{ModelId, SecretKind, SecretOwner, SecretSlot, Toolset, ToolsetId},
};
use tooldesk_vault::{LOST_SECRETS_NOTE, NoteScope, Vault};
use ts_rs::TS;

use crate::{Desk, editing::protected_names};

/// A secret that is set but must be entered again.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LostSecret {
    #[serde(flatten)]
    pub place: LostPlace,
    /// Names it and its owner.
    pub message: Message,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
pub enum LostPlace {
    InToolset { toolset: ToolsetId, slot: SecretSlot },
    ModelKey { model: ModelId },
}

impl Desk {
    pub fn lost_secrets(&self) -> Result<Vec<LostSecret>> {
        let vault = self.vault()?;
        let of_toolsets = vault.lost_secrets()?.into_iter().map(|(toolset, slot)| describe_lost(&vault, toolset, slot));
        let mut lost = of_toolsets.collect::<Result<Vec<_>>>()?;
        lost.extend(vault.models_with_lost_keys()?.into_iter().map(|model| LostSecret {
            message: message!("health-lost-model-key", label = model.label),
            place: LostPlace::ModelKey { model: model.id },
        }));
        // Only a reminder: a disk that cannot take it must not hide the answer.
        vault.set_note(NoteScope::Vault, LOST_SECRETS_NOTE, (!lost.is_empty()).then_some("yes")).ok();
        Ok(lost)
    }
}

fn describe_lost(vault: &Vault, toolset: ToolsetId, slot: SecretSlot) -> Result<LostSecret> {
    let settings = vault.toolset(toolset)?.toolset;
    let Toolset { name, environments, .. } = &settings;
    let owner = match &slot.owner {
        SecretOwner::Toolset => name.clone(),
        SecretOwner::Tool { id } => format!("{name}/{}", vault.tool(*id)?.entry.tool.name),
        SecretOwner::Environment { id } => {
            format!("{name} ({})", environments.iter().find(|it| it.id == *id).map_or(id, |it| &it.name))
        }
        SecretOwner::Source { location } => {
            let message = message!("source-secret-lost", toolset = name, url = location);
            return Ok(LostSecret { place: LostPlace::InToolset { toolset, slot }, message });
        }
    };
    let message = match &slot.kind {
        SecretKind::Signing => message!("health-lost-signing", owner = owner),
        SecretKind::PreviousSigning => message!("health-lost-previous", owner = owner),
        SecretKind::Credential | SecretKind::Password | SecretKind::AccessToken | SecretKind::Tokens { .. } => {
            message!("health-lost-credential", owner = owner)
        }
        SecretKind::ClientSecret | SecretKind::Registration { .. } => message!("oauth-secret-lost", owner = owner),
        SecretKind::Protected { .. } => {
            let (key, _) = protected_names(vault, &settings, &slot)?.unwrap_or_default();
            message!("health-lost-protected", owner = owner, key = key)
        }
    };
    Ok(LostSecret { place: LostPlace::InToolset { toolset, slot }, message })
}
