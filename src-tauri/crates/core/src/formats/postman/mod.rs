//! Postman collections, versions 2.0 and 2.1.

mod request;

use serde_json::Value;

use super::{
    Imported,
    requests::{self, Variables},
};
use crate::{
    Result, message,
    model::Language,
    platforms::{PlatformId, http::styles::text},
};

pub fn recognises(document: &Value) -> bool {
    let collection = unwrapped(document);
    collection["item"].is_array() && collection["info"].is_object() || is_version_1(collection)
}

/// Postman's API returns the collection inside an envelope.
fn unwrapped(document: &Value) -> &Value {
    document.get("collection").unwrap_or(document)
}

fn is_version_1(collection: &Value) -> bool {
    collection["requests"].is_array() && collection["order"].is_array()
}

pub fn read(document: &Value, language: Language) -> Result<Imported> {
    let collection = unwrapped(document);
    if is_version_1(collection) {
        return Err(message!("postman-version-1").into());
    }
    let mut reader = Reader {
        imported: Imported::for_platform(PlatformId::Http),
        variables: Variables::default(),
        language,
        scripts: 0,
    };
    reader.item(collection, &Value::Null, "item")?;
    let mut imported = reader.imported;
    imported.toolset.name = text(&collection["info"]["name"]).into_owned();
    imported.findings.extend((reader.scripts > 0).then(|| message!("postman-scripts", count = reader.scripts).note()));
    requests::share_auth(&mut imported);
    Ok(imported)
}

struct Reader {
    imported: Imported,
    variables: Variables,
    language: Language,
    scripts: usize,
}

impl Reader {
    /// A folder or a request. Variables and authentication pass down to what a folder holds.
    fn item<'a>(&mut self, item: &'a Value, inherited: &'a Value, place: &str) -> Result<()> {
        let mut shadowed = Vec::new();
        for variable in list(&item["variable"]).iter().filter(|variable| variable["disabled"] != true) {
            let name = text(variable.get("key").unwrap_or(&variable["id"]));
            shadowed.push((self.variables.set(&name, &text(&variable["value"]), variable["type"] == "secret"), name));
        }
        let has_code = |event: &&Value| list(&event["script"]["exec"]).iter().any(|line| !text(line).trim().is_empty());
        self.scripts += list(&item["event"]).iter().filter(has_code).count();

        let own = [&item["request"]["auth"], &item["auth"]];
        let auth =
            own.into_iter().find(|auth| auth["type"].is_string() && auth["type"] != "inherit").unwrap_or(inherited);
        for (index, child) in list(&item["item"]).iter().enumerate() {
            self.item(child, auth, &format!("{place}/{index}"))?;
        }
        // An item with no request is an empty folder.
        if let Some(request) = item.get("request") {
            let example = request::read(item, request, auth, &self.variables);
            let name = item["name"].as_str().unwrap_or(place);
            self.imported.add(name, example.and_then(|example| example.into_tool(&self.variables, self.language)));
        }
        for (earlier, name) in shadowed.into_iter().rev() {
            self.variables.restore(&name, earlier);
        }
        self.variables.check()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
