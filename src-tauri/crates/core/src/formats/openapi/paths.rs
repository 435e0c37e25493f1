//! The operations that a document lists.

use serde_json::Value;

use super::{METHODS, follow, list, members, names_in_brief};
use crate::{
    Result,
    formats::{Imported, function::wrong_type, requests},
    limits, message,
    platforms::http::styles::text,
    schema::Refs,
};

/// What a path has beside its operations.
const SHARED: [&str; 6] = ["$ref", "summary", "description", "servers", "parameters", "additionalOperations"];

pub struct ListedOperation<'a> {
    pub path: &'a str,
    pub method: String,
    pub own: &'a Value,
    /// What the path's operations share: as it is written, and what that refers to.
    item: [&'a Value; 2],
}

impl<'a> ListedOperation<'a> {
    pub fn name(&self) -> String {
        let id = text(&self.own["operationId"]);
        if id.trim().is_empty() { requests::name_for(&self.method, self.path) } else { id.trim().to_owned() }
    }

    pub fn shared(&self, key: &str) -> &'a Value {
        self.item[0].get(key).unwrap_or(&self.item[1][key])
    }

    /// The path's, then its own.
    pub fn parameters(&self) -> Result<impl Iterator<Item = &'a Value> + use<'a>> {
        let (shared, own) = (list(self.shared("parameters")), list(&self.own["parameters"]));
        if shared.len() + own.len() > requests::MOST_PARAMETERS {
            return Err(requests::too_many_parameters());
        }
        for parameters in [self.shared("parameters"), &self.own["parameters"]] {
            if !parameters.is_array() && members(parameters).next().is_some() {
                return Err(wrong_type("parameters", "array", parameters));
            }
        }
        Ok(shared.iter().chain(own))
    }
}

/// What cannot be read is skipped in `imported`.
pub fn operations<'a>(
    refs: &Refs<'a>,
    document: &'a Value,
    imported: &mut Imported,
) -> Result<Vec<ListedOperation<'a>>> {
    let mut operations = Vec::new();
    let mut skip = |name: String, error| {
        // Its tools are not known, so none that is stored can be said to have gone.
        imported.partial = true;
        imported.add(name, Err(error));
        limits::check_tool_count(imported.entry_count())
    };
    let paths =
        follow(refs, &document["paths"]).or_else(|error| skip("paths".to_owned(), error).map(|()| &Value::Null))?;
    let beside = members(&document["paths"]).filter(|(path, _)| *path != "$ref" && paths.get(path).is_none());
    let mut unknown = Vec::new();
    let paths = members(paths).chain(beside).chain(members(&document["x-ms-paths"]));
    for (path, written) in paths.filter(|(path, _)| !path.starts_with("x-")) {
        let followed = match follow(refs, written) {
            Ok(item) if item.is_object() || item.is_null() => item,
            failed => {
                skip(path.clone(), failed.map_or_else(|error| error, |item| wrong_type(path, "object", item)))?;
                &Value::Null
            }
        };
        let item = [written, followed];
        let inherited = members(followed).filter(|(key, _)| written.get(key).is_none());
        let (named, others): (Vec<_>, Vec<_>) =
            members(written).chain(inherited).partition(|(key, own)| is_operation(key, own));
        let others = others.into_iter().find(|(key, _)| !key.starts_with("x-") && !SHARED.contains(&key.as_str()));
        unknown.extend(others.map(|(key, _)| (path, key)));
        let additional = written.get("additionalOperations").unwrap_or(&followed["additionalOperations"]);
        for (method, own) in named.into_iter().chain(members(additional)) {
            let method = method.to_ascii_uppercase();
            match follow(refs, own) {
                _ if method.starts_with("X-AMAZON") => skip(path.clone(), message!("openapi-any-method").into())?,
                Ok(own) => operations.push(ListedOperation { path, method, own, item }),
                Err(error) => skip(format!("{method} {path}"), error)?,
            }
        }
        limits::check_tool_count(operations.len())?;
    }
    let unknown = names_in_brief(unknown.into_iter().map(|(path, key)| format!("{path}: {key}")));
    imported.findings.extend(unknown.map(|names| message!("openapi-keys-unknown", names = names).warning()));
    Ok(operations)
}

/// Before `additionalOperations`, people wrote other methods beside the known ones.
fn is_operation(key: &str, value: &Value) -> bool {
    let is_known = METHODS.iter().chain(&["query"]).any(|method| key.eq_ignore_ascii_case(method));
    let is_other = !key.starts_with("x-") && !SHARED.contains(&key) || key == "x-amazon-apigateway-any-method";
    is_known || is_other && ["responses", "operationId"].iter().any(|key| value.get(key).is_some())
}
