//! An exported environment, or the globals.

use serde_json::Value;

use super::{is_enabled, list};
use crate::{model::Secret, platforms::http::styles::text};

#[derive(Clone, Debug)]
pub struct PostmanEnvironment {
    pub name: String,
    pub is_global: bool,
    pub variables: Vec<PostmanVariable>,
}

#[derive(Clone, Debug)]
pub struct PostmanVariable {
    pub name: String,
    /// Any may turn out to be a credential.
    pub value: Secret,
    pub is_secret: bool,
}

impl PostmanEnvironment {
    /// Postman's API returns it inside an envelope, and one that was written by hand has no scope.
    pub fn read(document: &Value) -> Option<Self> {
        let environment = document.get("environment").unwrap_or(document);
        let (values, scope) = (list(&environment["values"]), environment["_postman_variable_scope"].as_str());
        let is_variable = |entry: &Value| entry["key"].is_string() && entry.get("value").is_some();
        if scope.is_none() && (values.is_empty() || !values.iter().all(is_variable)) {
            return None;
        }
        let variable = |entry: &Value| PostmanVariable {
            name: text(&entry["key"]).into_owned(),
            value: text(&entry["value"]).into_owned().into(),
            is_secret: entry["type"] == "secret" || entry["secret"] == true,
        };
        Some(Self {
            name: text(&environment["name"]).trim().to_owned(),
            is_global: scope.is_some_and(|scope| scope.starts_with("global") || scope == "workspace"),
            variables: values.iter().filter(|entry| is_enabled(entry)).map(variable).collect(),
        })
    }
}
