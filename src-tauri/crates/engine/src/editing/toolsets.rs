use serde::Serialize;
use tooldesk_core::{
    Finding, Result, Stamp,
    envelope_preview::{EnvelopePreview, SampleReply},
    message,
    model::{Auth, SecretKind, SecretOwner, Toolset, ToolsetId, settle_new_uids},
    platforms::{PlatformId, Setting, ShownProfile},
    signing::{Preset, Recipe},
    variables::Scope,
};
use tooldesk_vault::{StoredToolset, ToolsetRow};
use ts_rs::TS;

use super::{SecretEdit, cases, form::follow_uids, secrets};
use crate::Desk;

#[derive(Serialize, TS)]
pub struct ShownToolset {
    #[serde(flatten)]
    pub stored: StoredToolset,
    /// Several calls can share one request.
    pub batches: bool,
}

impl From<StoredToolset> for ShownToolset {
    fn from(stored: StoredToolset) -> Self {
        Self { batches: stored.toolset.batches(), stored }
    }
}

/// What the settings form shows beside the fields.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolsetCheck {
    pub findings: Vec<Finding>,
    /// The kind of secret that its calls use, if any.
    pub secret_kind: Option<SecretKind>,
    /// The recipe that signs them, if they are signed.
    pub recipe: Option<Recipe>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SavedToolset {
    pub version: i64,
    /// About the secrets that were set.
    pub findings: Vec<Finding>,
}

/// The faults that stop Save.
fn blockers(toolset: &Toolset) -> Vec<Finding> {
    let mut findings = Vec::new();
    if toolset.name.trim().is_empty() {
        findings.push(message!("toolset-name-missing").error().in_field("name"));
    }
    for (index, environment) in toolset.environments.iter().enumerate() {
        let earlier = &toolset.environments[..index];
        if environment.name.trim().is_empty() || earlier.iter().any(|other| other.name == environment.name) {
            findings.push(message!("environment-name").error().in_field(format!("environments.{index}.name")));
        }
    }
    findings.extend(toolset.variable_findings());
    findings
}

pub fn check_toolset(toolset: &Toolset) -> ToolsetCheck {
    let mut findings = blockers(toolset);
    findings.extend(toolset.check_settings());
    findings
        .extend([toolset.envelope_findings(), Scope::anywhere(toolset).all_settings().value.fixed_findings()].concat());
    let secret_kind = toolset.secret_kind(None);
    let recipe = toolset.rules().recipe(toolset).filter(|_| secret_kind == Some(SecretKind::Signing));
    if toolset.platform.profile().settings.contains(&Setting::Signing) {
        findings.extend(recipe.iter().flat_map(Recipe::findings));
    }
    ToolsetCheck { findings, secret_kind, recipe }
}

/// Gives each missing envelope id a random value, which then stays.
pub fn give_ids(toolset: &mut Toolset, stamp: &Stamp) {
    for (index, id) in toolset.platform.profile().ids.iter().enumerate().filter(|(_, id)| !id.optional) {
        let value = toolset.ids.entry(id.key.to_owned()).or_default();
        if value.is_empty() {
            *value = id.generate(&stamp.nth(index));
        }
    }
}

fn ready_to_save(mut toolset: Toolset, stamp: &Stamp) -> Result<Toolset> {
    if let Some(blocker) = blockers(&toolset).into_iter().next() {
        return Err(blocker.into());
    }
    toolset.name = toolset.name.trim().to_owned();
    give_ids(&mut toolset, stamp);
    Ok(toolset)
}

impl Desk {
    pub fn toolsets(&self) -> Result<Vec<ToolsetRow>> {
        self.vault()?.toolsets()
    }

    /// `auth` and `preset` count where the platform leaves them to the user.
    pub fn create_toolset(
        &self,
        name: String,
        platform: PlatformId,
        auth: Option<Auth>,
        preset: Option<Preset>,
    ) -> Result<ToolsetId> {
        let ShownProfile { profile, presets, .. } = platform.into();
        let usual = if profile.starts_signed { Auth::Signature } else { Auth::None };
        let auth = auth.filter(|_| profile.settings.contains(&Setting::Auth)).unwrap_or(usual);
        let preset = presets.first().filter(|_| auth == Auth::Signature).map(|first| preset.unwrap_or(*first));
        let signing = preset.map(Preset::recipe);
        let toolset = ready_to_save(Toolset { name, platform, auth, signing, ..Toolset::default() }, &self.stamp())?;
        self.vault()?.write(|tx| tx.create_toolset(&toolset))
    }

    /// With the first of the toolset's tools. `toolset` is its settings as they stand in the form.
    pub fn preview_envelope(&self, id: ToolsetId, toolset: &Toolset, reply: &SampleReply) -> Result<EnvelopePreview> {
        let vault = self.vault()?;
        let first = vault.tools(id, "", 0, 1)?.rows.first().map(|row| vault.tool(row.id)).transpose()?;
        Ok(EnvelopePreview::of(toolset, first.map(|stored| stored.entry.tool), reply))
    }

    /// `version` is the one that the form was opened on. Without it, the save wins over any other.
    pub fn save_toolset(
        &self,
        id: ToolsetId,
        version: Option<i64>,
        toolset: Toolset,
        mut edits: Vec<SecretEdit>,
    ) -> Result<SavedToolset> {
        let vault = self.vault()?;
        let (mut toolset, saved) = (ready_to_save(toolset, &self.stamp())?, vault.toolset(id)?.toolset);
        // A recipe or an envelope that came in wrong does not hold up other edits.
        let has_new_recipe = toolset.signing != saved.signing && toolset.secret_kind(None) == Some(SecretKind::Signing);
        let of_recipe = toolset.recipe_findings().into_iter().filter(|_| has_new_recipe);
        let of_envelope = toolset.envelope_findings().into_iter().filter(|_| toolset.envelope != saved.envelope);
        if let Some(problem) = of_recipe.chain(of_envelope).find(Finding::is_error) {
            return Err(problem.into());
        }
        follow_uids(&settle_new_uids(&mut toolset.fixed, &saved.fixed, &[]), &mut edits);
        let moved = toolset.settle_new_ids(&saved);
        for edit in &mut edits {
            if let Some(SecretOwner::Environment { id }) = &mut edit.owner {
                *id = moved.iter().find(|(before, _)| before == id).map_or(&*id, |(_, after)| after).clone();
            }
        }
        let edits = secrets::prepare(&vault, id, None, edits)?;
        vault.write(|tx| {
            let has = |toolset: &Toolset, id: &String| toolset.environments.iter().any(|it| it.id == *id);
            let before = tx.toolset(id)?.toolset;
            let version = tx.update_toolset(id, version, &toolset)?;
            cases::follow_settings(tx, id, &before, &toolset)?;
            // Settings have no versions, so an environment that the user removes takes its secrets along, unless
            // another branch of a linked file may have it.
            let is_linked = tx.file_state(id)?.is_some();
            for slot in tx.secrets(id)?.into_iter().map(|info| info.slot).filter(|_| !is_linked) {
                if matches!(&slot.owner, SecretOwner::Environment { id } if has(&before, id) && !has(&toolset, id)) {
                    tx.remove_secret(id, &slot)?;
                }
            }
            Ok(SavedToolset { version, findings: secrets::apply(tx, id, None, &edits)? })
        })
    }
}
