//! Makes a [`Model`] of what the user enters, in Settings or in `TOOLDESK_MODEL_…`.

mod address;
mod pasted_url;
mod starting_points;
mod variables;

use serde::Deserialize;
pub use starting_points::{StartingPoint, starting_points};
use ts_rs::TS;
pub use variables::{KEY_VARIABLE, from_variables};

use self::pasted_url::PastedUrl;
use crate::{
    Problem, Result,
    credentials::looks_like_credential,
    message,
    model::{Model, ModelApi, ModelId, OpenModel, Secret},
};

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ModelEntry {
    /// Blank means its name.
    pub label: String,
    pub api: ModelApi,
    pub base_url: String,
    pub name: String,
    pub key: Option<Secret>,
}

impl ModelEntry {
    /// An error names its field, and repeats nothing that could be the key.
    pub fn read(&self, id: ModelId) -> Result<OpenModel> {
        let url = PastedUrl::read(&self.base_url, self.api).map_err(|error| error.in_field("base_url"))?;
        let key = match self.key.as_ref().filter(|key| !key.expose().is_empty()) {
            Some(key) => Some(entered_key(key)?),
            None => url.key.as_ref().map(entered_key).transpose().map_err(|error| error.in_field("base_url"))?,
        };
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).or(url.model.as_deref());
        let name = name.ok_or_else(|| Problem::from(message!("model-name-missing")).in_field("name"))?;
        let name = name.strip_prefix("models/").filter(|_| self.api == ModelApi::Gemini).unwrap_or(name);
        let label = Some(self.label.trim()).filter(|label| !label.is_empty()).unwrap_or(name);
        let model = Model { id, label: label.to_owned(), api: self.api, base_url: url.base, name: name.to_owned() };

        // These fields are shown and stored as they are.
        let secret = key.as_ref().map(Secret::expose).filter(|key| looks_like_credential(key));
        for (field, text) in [("base_url", &model.base_url), ("name", &model.name), ("label", &model.label)] {
            if secret.is_some_and(|secret| text.contains(secret)) {
                return Err(Problem::from(message!("model-key-misplaced")).in_field(field));
            }
            if text.contains(char::is_control) {
                return Err(Problem::from(message!("model-one-line")).in_field(field));
            }
        }
        Ok(OpenModel { model, key })
    }

    /// The origin as far as it has been typed, whatever else is missing.
    pub fn origin(&self) -> Option<String> {
        crate::wire::address::origin_of(&PastedUrl::read(&self.base_url, self.api).ok()?.base)
    }
}

/// No vendor's key has white space, so what a paste brings round it is dropped, as is a header's `Bearer`.
pub fn entered_key(key: &Secret) -> Result<Secret> {
    let key = key.expose().trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    let key = key.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or(key, |it| it.1);
    match key.trim_start() {
        "" => Err(message!("secret-empty")),
        key if key.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(key.into()),
        _ => Err(message!("model-key-invalid")),
    }
    .map_err(|problem| Problem::from(problem).in_field("key"))
}
