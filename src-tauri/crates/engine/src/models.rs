//! The user's models: those in Settings, and the one in `TOOLDESK_MODEL_…`.

use serde::{Deserialize, Serialize};
pub use tooldesk_core::model::OpenModel;
use tooldesk_core::{
    Finding, Result, message,
    model::{Model, ModelId, Secret},
    model_entry::{self, ModelEntry},
};
use tooldesk_vault::Vault;
use ts_rs::TS;

use crate::{Desk, Job, desk::random_bytes, own_env};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Models {
    pub models: Vec<ListedModel>,
    /// It may have been deleted.
    pub chosen: Option<ModelId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedModel {
    pub model: Model,
    pub origin: String,
    /// It is on this computer.
    pub is_local: bool,
    pub has_key: bool,
    pub warning: Option<Finding>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ModelForm {
    /// `None` for a new one.
    pub id: Option<ModelId>,
    /// With no key in it, the stored one stays.
    pub entry: ModelEntry,
    pub remove_key: bool,
}

/// What saving a form would come to.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelCheck {
    /// `None` until the form can be saved.
    pub listed: Option<ListedModel>,
    /// The stored key is for another origin.
    pub drops_key: bool,
    /// Warnings and notes. An error is told by saving.
    pub findings: Vec<Finding>,
}

impl ListedModel {
    fn new(model: Model, has_key: bool) -> Self {
        let warning = model.exposes_key().filter(|_| has_key);
        Self { origin: model.origin(), is_local: model.is_on_this_machine(), has_key, warning, model }
    }
}

impl Desk {
    pub fn models(&self) -> Result<Models> {
        let vault = self.vault()?;
        let models = vault.models()?.into_iter().map(|(model, has_key)| ListedModel::new(model, has_key)).collect();
        Ok(Models { models, chosen: vault.chosen_model()? })
    }

    pub fn open_model(&self, id: &ModelId) -> Result<OpenModel> {
        self.vault()?.open_model(id)
    }

    pub fn check_model(&self, form: &ModelForm) -> Result<ModelCheck> {
        let stored = self.vault()?.models()?.into_iter().find(|(model, _)| Some(&model.id) == form.id.as_ref());
        let key_origin = stored.filter(|(_, has_key)| *has_key && !form.remove_key).map(|(model, _)| model.origin());
        let drops_key = key_origin.as_ref().zip(form.entry.origin()).is_some_and(|(old, new)| *old != new);
        let open = form.entry.read(form.id.clone().unwrap_or(ModelId(String::new()))).ok();
        let has_new_key = open.as_ref().is_some_and(|open| open.key.is_some());
        let is_typed = form.entry.key.as_ref().is_some_and(|key| !key.expose().is_empty());
        let listed = open.map(|open| ListedModel::new(open.model, has_new_key || key_origin.is_some() && !drops_key));

        let mut findings = Vec::from_iter(listed.as_ref().and_then(|listed| listed.warning.clone()));
        if has_new_key && !is_typed {
            findings.push(message!("model-key-in-url").note().in_field("base_url"));
        }
        if let Some(origin) = key_origin.filter(|_| drops_key && !has_new_key && !is_typed) {
            findings.push(message!("model-key-dropped", origin = origin).warning().in_field("key"));
        }
        Ok(ModelCheck { listed, drops_key, findings })
    }

    /// It sends nothing.
    pub fn save_model(&self, form: &ModelForm) -> Result<ModelId> {
        let id = form.id.clone().unwrap_or_else(|| ModelId(hex::encode(random_bytes::<12>())));
        let OpenModel { model, key } = form.entry.read(id)?;
        self.vault()?.write(|tx| {
            if form.id.is_some() { tx.update_model(&model) } else { tx.add_model(&model) }?;
            match &key {
                Some(key) => tx.set_model_key(&model.id, key),
                None if form.remove_key => tx.remove_model_key(&model.id),
                None => Ok(()),
            }
        })?;
        Ok(model.id)
    }

    pub fn set_model_key(&self, id: &ModelId, key: &Secret) -> Result<()> {
        let key = model_entry::entered_key(key)?;
        self.vault()?.write(|tx| tx.set_model_key(id, &key))
    }

    /// The model with this label, else the environment's, else the one that is chosen in the window.
    /// `unlock` may prompt, and is not called for the environment's.
    pub fn model_for_command_line(
        &self,
        job: &Job,
        label: Option<&str>,
        unlock: impl FnOnce() -> Result<()>,
    ) -> Result<OpenModel> {
        let from_variables = if label.is_none() { of_environment()? } else { None };
        let open = match from_variables {
            Some(open) => open,
            None if self.has_vault() => stored_model(&*unlock().and_then(|()| self.vault())?, label)?,
            None => return Err(message!("model-none").into()),
        };
        if let Some(warning) = open.model.exposes_key().filter(|_| open.key.is_some()) {
            job.note(warning.message);
        }
        Ok(open)
    }
}

pub(crate) fn of_environment() -> Result<Option<OpenModel>> {
    model_entry::from_variables(|name| own_env::get(name).map(|value| value.to_string_lossy().into_owned()))
}

fn stored_model(vault: &Vault, label: Option<&str>) -> Result<OpenModel> {
    let (models, chosen) = (Vec::from_iter(vault.models()?.into_iter().map(|(model, _)| model)), vault.chosen_model()?);
    let is_wanted = |model: &&Model| label.map_or(Some(&model.id) == chosen.as_ref(), |label| model.label == label);
    let labels = Vec::from_iter(models.iter().map(|model| model.label.as_str())).join(", ");
    match (models.iter().find(is_wanted), label) {
        (Some(model), _) => vault.open_model(&model.id),
        _ if models.is_empty() => Err(message!("model-none").into()),
        (None, Some(label)) => Err(message!("model-unknown", label = label, labels = labels).into()),
        (None, None) => Err(message!("model-chosen-gone", labels = labels).into()),
    }
}
