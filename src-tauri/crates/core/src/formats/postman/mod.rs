//! Postman collections, versions 2.0 and 2.1.

mod request;

use std::collections::HashMap;

use serde_json::Value;

use super::{FileFormat, Identity, Imported, requests::Variables};
use crate::{
    Result, message,
    model::Language,
    platforms::{PlatformId, http::styles::text},
};

pub(super) struct Postman;

impl FileFormat for Postman {
    fn name(&self) -> &'static str {
        "postman"
    }

    fn identity(&self) -> Identity {
        Identity::Request { may_move: true }
    }

    fn recognises_document(&self, document: &Value) -> bool {
        recognises(document)
    }

    fn read_documents(&self, documents: Vec<Value>, language: Language) -> Result<Imported> {
        read(&documents[0], language)
    }
}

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
        folders: Vec::new(),
        scripts: 0,
    };
    reader.item(collection, "", &Value::Null, "item")?;
    reader.tell_namesakes_apart();
    let mut imported = reader.imported;
    imported.toolset.name = text(&collection["info"]["name"]).into_owned();
    imported.findings.extend((reader.scripts > 0).then(|| message!("postman-scripts", count = reader.scripts).note()));
    Ok(Imported { marked: reader.variables.marked(), ..imported })
}

struct Reader {
    imported: Imported,
    variables: Variables,
    language: Language,
    /// The name of each imported tool's folder.
    folders: Vec<String>,
    scripts: usize,
}

impl Reader {
    /// A folder or a request. Variables and authentication pass down to what a folder holds.
    fn item<'a>(&mut self, item: &'a Value, folder: &str, inherited: &'a Value, place: &str) -> Result<()> {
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
        let name = item["name"].as_str();
        for (index, child) in list(&item["item"]).iter().enumerate() {
            self.item(child, name.unwrap_or_default(), auth, &format!("{place}/{index}"))?;
        }
        // An item with no request is an empty folder.
        if let Some(request) = item.get("request") {
            let example = request::read(item, request, auth, &self.variables);
            let tool = example.and_then(|example| example.into_tool(&self.variables, self.language));
            self.folders.extend(tool.is_ok().then(|| folder.chars().take(64).collect()));
            self.imported.add(name.unwrap_or(place), tool);
            crate::limits::check_tool_count(self.imported.entry_count())?;
        }
        for (earlier, name) in shadowed.into_iter().rev() {
            self.variables.restore(&name, earlier);
        }
        self.variables.check()
    }

    /// "Create" in two folders takes each folder's name, which unlike a number stays when requests are reordered.
    fn tell_namesakes_apart(&mut self) {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for imported in &self.imported.tools {
            *counts.entry(imported.entry.tool.name.clone()).or_default() += 1;
        }
        for (tool, folder) in self.imported.tools.iter_mut().map(|one| &mut one.entry.tool).zip(&self.folders) {
            if counts[&tool.name] > 1 && !folder.is_empty() {
                tool.name = format!("{folder} {}", tool.name);
            }
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
