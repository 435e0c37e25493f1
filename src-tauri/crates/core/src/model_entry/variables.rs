//! The model that `TOOLDESK_MODEL_…` describe.

use super::ModelEntry;
use crate::{
    Problem, Result, message,
    model::{ModelApi, ModelId, OpenModel, Secret},
};

const URL_VARIABLE: &str = "TOOLDESK_MODEL_URL";
const NAME_VARIABLE: &str = "TOOLDESK_MODEL";
const API_VARIABLE: &str = "TOOLDESK_MODEL_API";
pub const KEY_VARIABLE: &str = "TOOLDESK_MODEL_KEY";

/// `None` where none of them is set. Half a setting is an error: it is never completed from a stored model.
pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Option<OpenModel>> {
    let names = [URL_VARIABLE, NAME_VARIABLE, KEY_VARIABLE, API_VARIABLE];
    // In CI, a secret that was never configured arrives as an empty variable.
    let values = names.map(|name| variable(name).filter(|value| !value.trim().is_empty()));
    let Some((set, _)) = names.into_iter().zip(&values).find(|(_, value)| value.is_some()) else { return Ok(None) };
    let [base_url, name, key, api] = values;
    let entry = ModelEntry {
        label: String::new(),
        base_url: base_url.ok_or_else(|| message!("model-variable-no-url", set = set))?,
        api: api.map_or(Ok(ModelApi::default()), |api| api.parse())?,
        name: name.unwrap_or_default(),
        key: key.map(Secret::from),
    };
    let mut open = entry.read(ModelId(String::new())).map_err(of_variable)?;
    // Results are kept by id, and those of another server or model are not this one's.
    open.model.id = ModelId(format!("environment {} {}", open.model.base_url, open.model.name));
    Ok(Some(open))
}

fn of_variable(error: Problem) -> Problem {
    let variable = match error.field.as_deref() {
        _ if error.code() == "model-name-missing" => return message!("model-variable-no-name").into(),
        _ if error.code() == "model-url-other-api" => API_VARIABLE,
        Some("base_url") => URL_VARIABLE,
        Some("key") => KEY_VARIABLE,
        _ => NAME_VARIABLE,
    };
    error.in_field(variable)
}
