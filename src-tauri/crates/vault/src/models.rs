//! The user's models. Their keys are kept as secrets are, in a table that no toolset's secret can name.

use rusqlite::{Connection, Row};
use tooldesk_core::{
    Result, message,
    model::{Model, ModelId, OpenModel, Secret, SecretState},
};

use crate::{
    NoteScope, Vault, Writer, notes,
    secrets::Holder,
    sql::{Json, Sql, json, json_text},
};

const CHOSEN_NOTE: &str = "chosen_model";

pub(crate) struct ModelRow {
    pub model: Model,
    pub key: Option<Holder>,
}

impl ModelRow {
    pub fn all(db: &Connection) -> Result<Vec<Self>> {
        let sql = "SELECT definition, model_id IS NOT NULL, item, sealed
                   FROM models LEFT JOIN model_keys ON model_id = id ORDER BY position";
        db.all(sql, [], |row: &Row| {
            let key = row.get::<_, bool>(1)?.then(|| Holder::from_sql(row, 2)).transpose()?;
            Ok(Self { model: json(row, 0)?, key })
        })
    }

    pub fn find(db: &Connection, id: &ModelId) -> Result<Option<Self>> {
        Ok(Self::all(db)?.into_iter().find(|row| row.model.id == *id))
    }

    fn require(db: &Connection, id: &ModelId) -> Result<Self> {
        Ok(Self::find(db, id)?.ok_or(message!("model-gone"))?)
    }

    /// `None` if it has no key, or that is lost for good.
    pub fn key_value(&self, vault: &Vault) -> Result<Option<Secret>> {
        self.key.as_ref().map_or(Ok(None), |key| key.value(&self.place(), &vault.key, &vault.keyring))
    }

    pub fn place(&self) -> String {
        place(&self.model)
    }
}

/// Binds a sealed key to its model and origin.
fn place(model: &Model) -> String {
    json_text(&("model", &model.id, model.origin()))
}

impl Vault {
    /// In the order of their adding, each with whether it has a key. It reads no key.
    pub fn models(&self) -> Result<Vec<(Model, bool)>> {
        Ok(ModelRow::all(&self.db())?.into_iter().map(|row| (row.model, row.key.is_some())).collect())
    }

    pub fn model(&self, id: &ModelId) -> Result<Model> {
        Ok(ModelRow::require(&self.db(), id)?.model)
    }

    /// The URL and the key are read together, so the key is the one that was entered for that origin.
    pub fn open_model(&self, id: &ModelId) -> Result<OpenModel> {
        let mut model = self.model(id)?;
        let key = self.read_held(|| {
            let row = ModelRow::require(&self.db(), id)?;
            model = row.model;
            Ok(row.key.map(|holder| (holder, place(&model))))
        });
        match key {
            Err(error) if error.code() == "vault-secret-lost" => {
                Err(message!("model-key-lost", label = model.label).because(error.kind))
            }
            key => Ok(OpenModel { model, key: key? }),
        }
    }

    pub fn model_key_state(&self, id: &ModelId) -> Result<SecretState> {
        let key = ModelRow::require(&self.db(), id)?.key;
        Ok(Holder::state(key, &self.keyring, || self.open_model(id).is_ok()))
    }

    /// It may have been deleted since.
    pub fn chosen_model(&self) -> Result<Option<ModelId>> {
        Ok(self.note(NoteScope::Vault, CHOSEN_NOTE)?.map(ModelId))
    }

    /// The models whose keys are set but must be entered again.
    pub fn models_with_lost_keys(&self) -> Result<Vec<Model>> {
        let lock = self.lock()?;
        let mut rows = ModelRow::all(&self.db())?;
        rows.retain(|row| row.key.as_ref().is_some_and(|key| !key.is_listed(&self.keyring)));
        let keys = self.values_of(&lock, &rows, |row| row.key_value(self))?;
        let lost = rows.into_iter().zip(keys).filter(|(_, key)| key.is_none());
        Ok(lost.map(|(row, _)| row.model).collect())
    }
}

impl Writer<'_> {
    /// The only model becomes the chosen one.
    pub fn add_model(&mut self, model: &Model) -> Result<()> {
        self.insert_model(model)?;
        if ModelRow::all(self.db)?.len() == 1 { self.choose_model(&model.id) } else { Ok(()) }
    }

    fn insert_model(&mut self, model: &Model) -> Result<()> {
        self.check_label(model)?;
        self.db.change("INSERT INTO models (id, definition) VALUES (?, ?)", (&model.id.0, Json(model))).map(drop)
    }

    /// Its key stays only while its origin does.
    pub fn update_model(&mut self, model: &Model) -> Result<()> {
        if ModelRow::require(self.db, &model.id)?.model.origin() != model.origin() {
            self.remove_model_key(&model.id)?;
        }
        self.check_label(model)?;
        self.db.change("UPDATE models SET definition = ? WHERE id = ?", (Json(model), &model.id.0)).map(drop)
    }

    fn check_label(&self, model: &Model) -> Result<()> {
        if ModelRow::all(self.db)?.iter().any(|other| other.model.label == model.label && other.model.id != model.id) {
            return Err(message!("model-label-taken", label = model.label).error().in_field("label").into());
        }
        Ok(())
    }

    pub fn delete_model(&mut self, id: &ModelId) -> Result<()> {
        self.db.change("DELETE FROM models WHERE id = ?", [&id.0]).map(drop)
    }

    pub fn choose_model(&mut self, id: &ModelId) -> Result<()> {
        ModelRow::require(self.db, id)?;
        notes::set(self.db, NoteScope::Vault, CHOSEN_NOTE, Some(&id.0))
    }

    pub fn set_model_key(&mut self, id: &ModelId, key: &Secret) -> Result<()> {
        self.store_model_key(&ModelRow::require(self.db, id)?.model, Some(key))
    }

    pub fn remove_model_key(&mut self, id: &ModelId) -> Result<()> {
        self.db.change("DELETE FROM model_keys WHERE model_id = ?", [&id.0]).map(drop)
    }

    /// With no value it is marked as lost.
    fn store_model_key(&mut self, model: &Model, key: Option<&Secret>) -> Result<()> {
        let holder = self.hold(key, &place(model))?;
        let (item, sealed) = holder.columns();
        self.remove_model_key(&model.id)?;
        self.db.change("INSERT INTO model_keys VALUES (?, ?, ?)", (&model.id.0, item, sealed)).map(drop)
    }

    /// Stores every key anew, where this transaction keeps secrets.
    pub(crate) fn move_model_keys(&mut self) -> Result<()> {
        for row in ModelRow::all(self.db)?.iter().filter(|row| row.key.is_some()) {
            self.store_model_key(&row.model, row.key_value(self.vault)?.as_ref())?;
        }
        Ok(())
    }

    /// A model that the vault has stays as it is, but gets back a key that it has lost, if that is for the same origin.
    pub(crate) fn restore_model(&mut self, model: Model, has_key: bool, key: Option<Secret>) -> Result<()> {
        if let Some(own) = ModelRow::find(self.db, &model.id)? {
            let is_wanted = own.key.is_some() && key.is_some() && own.model.origin() == model.origin();
            let is_lost = is_wanted && own.key_value(self.vault).ok().flatten().is_none();
            return if is_lost { self.store_model_key(&own.model, key.as_ref()) } else { Ok(()) };
        }
        let others = ModelRow::all(self.db)?;
        let mut labels = [model.label.clone()].into_iter().chain((2..).map(|at| format!("{} {at}", model.label)));
        let label = labels.find(|label| others.iter().all(|other| other.model.label != *label));
        let model = Model { label: label.expect("the numbers never end"), ..model };
        self.insert_model(&model)?;
        if has_key { self.store_model_key(&model, key.as_ref()) } else { Ok(()) }
    }
}
