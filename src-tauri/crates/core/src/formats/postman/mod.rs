//! Postman collections, versions 2.0 and 2.1, and the environments and globals that go with them.

mod auth;
mod environment;
mod request;
mod url;

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::{Map, Value};

pub use self::environment::{PostmanEnvironment, PostmanVariable};
use super::{FileFormat, Identity, Imported, requests::Variables};
use crate::{
    Finding, Result,
    excerpt::excerpt,
    message,
    model::Language,
    platforms::{PlatformId, http::styles::text},
};

/// Of a folder's name, which each of its requests repeats.
const LONGEST_TAG: usize = 64;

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
    collection["item"].is_array() && collection["info"].is_object()
}

/// Postman's API returns the collection inside an envelope.
fn unwrapped(document: &Value) -> &Value {
    document.get("collection").unwrap_or(document)
}

pub fn read(document: &Value, language: Language) -> Result<Imported> {
    read_with(document, &[], language)
}

/// As in Postman, an environment's values win over the collection's, and those over the globals.
pub fn read_with(document: &Value, environments: &[&PostmanEnvironment], language: Language) -> Result<Imported> {
    let collection = unwrapped(document);
    let mut reader = Reader { imported: Imported::for_platform(PlatformId::Http), language, ..Reader::default() };
    for is_global in [true, false] {
        for variable in environments.iter().filter(|it| it.is_global == is_global).flat_map(|it| &it.variables) {
            reader.variables.set(&variable.name, variable.value.expose(), variable.is_secret);
            reader.overridden.extend((!is_global).then(|| variable.name.clone()));
        }
    }
    reader.item(collection, Inherited { auth: &Value::Null, keeps_body: false }, "item")?;
    reader.tell_namesakes_apart();

    let Reader { mut imported, variables, left, .. } = reader;
    imported.toolset.name = text(&collection["info"]["name"]).into_owned();
    let listed = |names: IndexSet<String>| (!names.is_empty()).then(|| excerpt(&Vec::from_iter(names).join(", "), 300));
    let is_open = |finding: &Finding| matches!(&*finding.message.code, "http-import-open" | "http-import-host-unknown");
    let wants_environment = environments.is_empty() && imported.tools.iter().flat_map(|it| &it.findings).any(is_open);
    let findings = [
        wants_environment.then(|| message!("postman-environment-wanted").note()),
        (left.scripts > 0).then(|| message!("postman-scripts", count = left.scripts).note()),
        listed(left.preparing).map(|names| message!("postman-folder-script", names = names).warning()),
        (left.replies > 0).then(|| message!("postman-saved-replies", count = left.replies).note()),
        listed(left.settings).map(|names| message!("postman-settings", names = names).note()),
        listed(left.empty).map(|names| message!("postman-empty-items", names = names).note()),
    ];
    imported.findings.extend(findings.into_iter().flatten());
    Ok(Imported { marked: variables.marked(), ..imported })
}

#[derive(Default)]
struct Reader {
    imported: Imported,
    variables: Variables,
    /// The names that an environment sets.
    overridden: HashSet<String>,
    language: Language,
    /// Those around the present item, from the outermost.
    folders: Vec<String>,
    left: LeftOut,
}

/// What the collection has and no tool does.
#[derive(Default)]
struct LeftOut {
    scripts: usize,
    /// The folders whose script runs before each of their requests.
    preparing: IndexSet<String>,
    replies: usize,
    settings: IndexSet<String>,
    /// Items with neither a request nor a list of items.
    empty: IndexSet<String>,
}

/// What passes down to a folder's items, besides variables.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    auth: &'a Value,
    /// A GET's body is sent.
    keeps_body: bool,
}

impl Reader {
    /// The collection, a folder or a request.
    fn item<'a>(&mut self, item: &'a Value, mut inherited: Inherited<'a>, place: &str) -> Result<()> {
        let mut shadowed = Vec::new();
        for variable in list(&item["variable"]).iter().filter(|variable| is_enabled(variable)) {
            let name = text(variable.get("key").unwrap_or(&variable["id"]));
            if !self.overridden.contains(&*name) {
                let earlier = self.variables.set(&name, &text(&variable["value"]), variable["type"] == "secret");
                shadowed.push((earlier, name));
            } else if variable["type"] == "secret" {
                self.variables.mark_secret(&name);
            }
        }
        let own = [&item["request"]["auth"], &item["auth"]];
        let own = own.into_iter().find(|auth| auth["type"].is_string() && auth["type"] != "inherit");
        inherited.auth = own.unwrap_or(inherited.auth);
        let settings = &item["protocolProfileBehavior"];
        inherited.keeps_body = settings["disableBodyPruning"].as_bool().unwrap_or(inherited.keeps_body);
        let others = settings.as_object().into_iter().flat_map(Map::keys).filter(|key| *key != "disableBodyPruning");
        self.left.settings.extend(others.cloned());
        self.left.replies += list(&item["response"]).len();
        let scripts: Vec<_> = list(&item["event"]).iter().filter(|event| has_code(event)).collect();
        self.left.scripts += scripts.len();
        let is_prepared = scripts.iter().any(|event| event["listen"] == "prerequest");

        let name = item["name"].as_str().filter(|name| !name.trim().is_empty());
        let label = name.or(item["info"]["name"].as_str()).unwrap_or(place);
        if let Some(items) = item["item"].as_array() {
            self.left.preparing.extend(is_prepared.then(|| label.to_owned()));
            let depth = self.folders.len();
            self.folders.extend(name.map(|name| name.trim().chars().take(LONGEST_TAG).collect()));
            for (index, child) in items.iter().enumerate() {
                self.item(child, inherited, &format!("{place}/{index}"))?;
            }
            self.folders.truncate(depth);
        }
        match item.get("request") {
            Some(request) => {
                let example = request::read(item, request, inherited, &self.variables);
                let tool = example.and_then(|example| example.into_tool(&self.variables, self.language));
                let tool = tool.map(|mut tool| {
                    tool.findings.extend(is_prepared.then(|| message!("postman-request-script").warning()));
                    self.folders.iter().for_each(|folder| self.variables.count_copy(folder));
                    tool.tags.clone_from(&self.folders);
                    tool
                });
                self.imported.add(label, tool);
                crate::limits::check_tool_count(self.imported.entry_count())?;
            }
            None => self.left.empty.extend((!item["item"].is_array()).then(|| label.to_owned())),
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
        for imported in &mut self.imported.tools {
            let name = &mut imported.entry.tool.name;
            if let Some(folder) = imported.tags.last().filter(|_| counts[name.as_str()] > 1) {
                *name = format!("{folder} {name}");
            }
        }
    }
}

/// A script is a list of lines, one text, or the address of either.
fn has_code(event: &Value) -> bool {
    let script = &event["script"];
    let lines = list(&script["exec"]).iter().chain([&script["exec"], script]).filter_map(Value::as_str);
    is_enabled(event) && (lines.into_iter().any(|line| !line.trim().is_empty()) || !script["src"].is_null())
}

/// A collection says it one way, and an environment the other.
fn is_enabled(entry: &Value) -> bool {
    entry["disabled"] != true && entry["enabled"] != false
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
