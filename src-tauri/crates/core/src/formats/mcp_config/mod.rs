//! An MCP client's configuration. It names servers and no tools, so each server becomes a toolset.

mod bridge;
mod oauth;
mod references;
mod server;

use std::{collections::HashSet, sync::LazyLock};

pub use references::Folders;
use regex::Regex;
use serde_json::{Map, Value};
pub use server::ConfiguredServer;

use self::references::Inputs;
use super::{FileFormat, Identity, Imported, Languages, SkippedEntry, text};
use crate::{
    Problem, Result, limits, message,
    model::{Language, free_id},
    platforms::PlatformId,
};

/// Where clients keep their servers. A key that only MCP uses needs no other mark.
const LISTS: [(&str, bool); 9] = [
    ("/mcpServers", true),
    ("/mcp_servers", true),
    ("/amp.mcpServers", true),
    ("/context_servers", true),
    ("/mcp.servers", true),
    ("/mcp/servers", true),
    ("/customizations/vscode/mcp/servers", true),
    ("/servers", false),
    ("/mcp", false),
];
const MOST_NAMED: usize = 8;

pub struct McpConfig;

impl FileFormat for McpConfig {
    fn name(&self) -> &'static str {
        "mcp-config"
    }

    fn languages(&self) -> Languages {
        Languages::Neither
    }

    /// Its values are those that a client really sends.
    fn identity(&self) -> Identity {
        Identity::Request { may_move: false }
    }

    fn may_be_empty(&self) -> bool {
        true
    }

    fn recognises_text(&self, text: &str) -> bool {
        in_braces(text).is_some_and(|document| self.recognises_document(&document))
    }

    fn read_text(&self, text: &str, language: Language) -> Result<Imported> {
        self.read_documents(Vec::from_iter(in_braces(text)), language)
    }

    /// An agent's file may name servers beside tools of its own, and AsyncAPI has servers of another kind.
    fn recognises_document(&self, document: &Value) -> bool {
        !lists(document).is_empty() && !document["tools"][0].is_object() && document.get("asyncapi").is_none()
    }

    /// A README has a block for each client.
    fn has_document_per_tool(&self) -> bool {
        true
    }

    fn read_documents(&self, documents: Vec<Value>, _language: Language) -> Result<Imported> {
        let (mut imported, mut others) = (Imported::for_platform(PlatformId::Mcp), Vec::new());
        let mut names = HashSet::new();
        for document in &documents {
            let lists = lists(document);
            if lists.iter().all(|list| !list.pointer.is_empty()) || lists.is_empty() {
                other_keys(document, "", &lists, &mut others);
            }
            for list in &lists {
                limits::check_server_count(imported.servers.len() + imported.skipped.len() + list.entries.len())?;
                list.read(document, &mut names, &mut imported);
            }
        }
        if imported.servers.is_empty() {
            let first = imported.skipped.into_iter().next();
            let unread = |SkippedEntry { reason, .. }| reason;
            return Err(first.map_or(message!("servers-none"), unread).into());
        }
        imported.findings.extend(some_of(&others).map(|keys| message!("servers-other-settings", keys = keys).note()));
        Ok(imported)
    }

    fn unwritable(&self) -> Problem {
        message!("servers-no-export").into()
    }
}

/// A README shows the members to add to a file, without the braces around them.
fn in_braces(text: &str) -> Option<Value> {
    static MEMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^[ \t\r\n]*"[^"\n]+"[ \t]*:[ \t\r\n]*\{"#).expect("the pattern is valid"));
    MEMBER.is_match(text).then(|| text::parse(&format!("{{{text}\n}}")).ok()).flatten()
}

/// The servers in one place of a file.
struct List<'a> {
    pointer: String,
    entries: Vec<(String, &'a Value)>,
    /// The folder that they are for, where the file says.
    project: Option<&'a str>,
}

fn lists(document: &Value) -> Vec<List<'_>> {
    let mut lists = Vec::new();
    for (pointer, is_own_key) in LISTS {
        let entries = document.pointer(pointer).filter(|list| is_own_key || list.is_object()).and_then(entries);
        let is_marked = |entries: &Vec<(_, &Value)>| is_own_key || entries.iter().any(|it| server::is_marked(it.1));
        lists.extend(entries.filter(is_marked).map(|entries| List { pointer: pointer.into(), entries, project: None }));
    }
    for (project, settings) in document["projects"].as_object().into_iter().flatten() {
        let pointer = format!("/projects/{}/mcpServers", project.replace('~', "~0").replace('/', "~1"));
        lists.extend(entries(&settings["mcpServers"]).map(|entries| List { pointer, entries, project: Some(project) }));
    }
    let bare = match document.as_object().filter(|it| lists.is_empty() && !it.is_empty()) {
        Some(_) if server::is_nothing_else(document) => Some(vec![(named(document), document)]),
        Some(members) if members.values().all(server::is_nothing_else) => entries(document),
        _ => None,
    };
    lists.extend(bare.map(|entries| List { pointer: String::new(), entries, project: None }));
    lists
}

fn entries(list: &Value) -> Option<Vec<(String, &Value)>> {
    match list {
        Value::Object(members) => Some(members.iter().map(|(name, entry)| (name.clone(), entry)).collect()),
        Value::Array(items) if items.iter().any(server::is_marked) => {
            Some(items.iter().map(|entry| (named(entry), entry)).collect())
        }
        _ => None,
    }
}

fn named(entry: &Value) -> String {
    entry["name"].as_str().unwrap_or_default().to_owned()
}

impl List<'_> {
    fn read(&self, document: &Value, names: &mut HashSet<String>, imported: &mut Imported) {
        let beside = self.pointer.rsplit_once('/').and_then(|(parent, _)| document.pointer(parent)).unwrap_or(document);
        let inputs = Inputs::new(&beside["inputs"]);
        let switched_off = [&beside["disabledMcpServers"], &document["mcp"]["excluded"]];
        for (given, entry) in &self.entries {
            let mut server = match ConfiguredServer::read(given, entry, &inputs) {
                Ok(server) => server,
                Err(error) => {
                    imported.skipped.push(SkippedEntry { name: given.clone(), reason: error.message });
                    continue;
                }
            };
            let is_listed = |list: &&Value| list.as_array().is_some_and(|names| names.iter().any(|it| it == given));
            server.is_disabled |= switched_off.iter().any(is_listed);
            server.project = self.project.map(str::to_owned);
            if imported
                .servers
                .iter()
                .any(|known| (&known.toolset, &known.project) == (&server.toolset, &server.project))
            {
                continue;
            }
            let name = &mut server.toolset.name;
            if let Some(project) = self.project.filter(|_| names.contains(name)) {
                *name = format!("{name}-{}", references::last_part(project));
            }
            *name = free_id(name, |name| names.contains(name));
            names.insert(name.clone());
            imported.servers.push(server);
        }
    }
}

/// The keys that neither are a list of servers nor lead to one.
fn other_keys(value: &Value, pointer: &str, lists: &[List], found: &mut Vec<String>) {
    for (key, member) in value.as_object().into_iter().flat_map(Map::iter) {
        let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
        let rest = |list: &List| list.pointer.strip_prefix(&pointer).map(|rest| rest.chars().next());
        if lists.iter().any(|list| rest(list) == Some(Some('/'))) {
            other_keys(member, &pointer, lists, found);
        } else if lists.iter().all(|list| rest(list) != Some(None))
            && !["$schema", "inputs", "disabledMcpServers", "excluded"].contains(&key.as_str())
            && !found.contains(key)
        {
            found.push(key.clone());
        }
    }
}

fn some_of(names: &[String]) -> Option<String> {
    let more = if names.len() > MOST_NAMED { ", …" } else { "" };
    (!names.is_empty()).then(|| names[..names.len().min(MOST_NAMED)].join(", ") + more)
}
