//! Files that Tooldesk knows and does not import. Each is refused by name, with the way to get its tools in.

use serde_json::Value;

use crate::{Message, Result, formats::postman::PostmanEnvironment, json, message};

/// How a backup starts.
pub const BACKUP_TITLE: &str = "Tooldesk backup, format ";

enum Mark {
    Start(&'static [u8]),
    Text(fn(&str) -> bool),
    Document(fn(&Value) -> bool),
}

type Advice = fn() -> Message;

const KNOWN: &[(Mark, Advice)] = &[
    (Mark::Start(BACKUP_TITLE.as_bytes()), || message!("known-backup")),
    (Mark::Document(|it| has(it, &["format", "id", "key_proof"])), || message!("known-vault")),
    (Mark::Start(b"PK\x03\x04"), || message!("known-archive", kind = "ZIP")),
    (Mark::Start(b"\x1f\x8b"), || message!("known-archive", kind = "gzip")),
    (Mark::Start(b"7z\xbc\xaf"), || message!("known-archive", kind = "7z")),
    (Mark::Start(b"Rar!\x1a\x07"), || message!("known-archive", kind = "RAR")),
    (Mark::Start(b"%PDF-"), || message!("known-pdf")),
    (Mark::Document(|it| PostmanEnvironment::read(it).is_some()), || message!("postman-environment-alone")),
    (Mark::Document(|it| has(it, &["requests", "order"])), || message!("known-postman-1")),
    (Mark::Document(|it| has(it, &["version", "collections", "environments"])), || message!("known-postman-dump")),
    (Mark::Document(is_insomnia), || message!("known-insomnia")),
    (Mark::Document(is_bruno), || message!("known-bruno")),
    (Mark::Text(is_bru), || message!("known-bruno")),
    (Mark::Document(|it| has(it, &["v", "folders", "requests"])), || client("Hoppscotch")),
    (Mark::Document(|it| has(it, &["collectionName", "dateExported"])), || client("Thunder Client")),
    (Mark::Document(|it| has(it, &["yaakSchema"])), || client("Yaak")),
    (Mark::Document(|it| it["kind"] == "app" && it["app"]["mode"].is_string()), || message!("known-dify")),
    (Mark::Document(|it| has(&it["identity"], &["name", "author", "label"])), || message!("known-dify-plugin")),
    (Mark::Document(|it| has(it, &["name_for_model", "api"])), || message!("known-plugin-manifest")),
    (Mark::Document(|it| has(it, &["asyncapi"])), || description("AsyncAPI")),
    (Mark::Document(|it| it["kind"] == "discovery#restDescription"), || description("Google API Discovery")),
    (Mark::Document(|it| has(it.get("data").unwrap_or(it), &["__schema"])), || description("GraphQL")),
    (Mark::Text(is_powershell), || message!("known-code", kind = "Invoke-WebRequest")),
    (Mark::Text(|it| it.trim_start_matches("await ").starts_with("fetch(")), || message!("known-code", kind = "fetch")),
    (Mark::Start(b"#%RAML"), || description("RAML")),
    (Mark::Start(b"FORMAT: 1A"), || description("API Blueprint")),
    (Mark::Text(|it| it.starts_with('<') && it.contains("schemas.xmlsoap.org/wsdl/")), || description("WSDL")),
];

fn refuse(is_marked: impl Fn(&Mark) -> bool) -> Result<()> {
    KNOWN.iter().find(|(mark, _)| is_marked(mark)).map_or(Ok(()), |(_, refusal)| Err(refusal().into()))
}

/// A file's text. What is no text is named before its encoding is blamed, since saving it as UTF-8 would ruin it.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String> {
    refuse(|mark| matches!(mark, Mark::Start(start) if bytes.starts_with(start)))?;
    // Decoding would put a mark in place of each letter, and the import would store the marks.
    match str::from_utf8(bytes).err().filter(|_| !json::has_byte_order_mark(bytes)) {
        None => Ok(json::decode(bytes).into_owned()),
        // It is encrypted from its first byte.
        Some(_) if path.ends_with("vault.db") => Err(message!("known-vault").into()),
        Some(_) if bytes.contains(&0) => Err(message!("known-binary", path = path).into()),
        Some(error) => {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            Err(message!("formats-not-utf8", path = path, line = line).into())
        }
    }
}

pub(super) fn refuse_text(text: &str) -> Result<()> {
    let text = text.trim_start();
    refuse(|mark| match mark {
        Mark::Start(start) => text.as_bytes().starts_with(start),
        Mark::Text(is_marked) => is_marked(text),
        Mark::Document(_) => false,
    })
}

/// Some programs export a list of what they export.
pub(super) fn refuse_document(document: &Value) -> Result<()> {
    let document = document.get(0).unwrap_or(document);
    refuse(|mark| matches!(mark, Mark::Document(is_marked) if is_marked(document)))
}

fn client(program: &str) -> Message {
    message!("known-client", program = program)
}

fn description(kind: &str) -> Message {
    message!("known-description", kind = kind)
}

fn has(object: &Value, keys: &[&str]) -> bool {
    keys.iter().all(|key| object.get(key).is_some())
}

/// Version 4 and earlier, or version 5.
fn is_insomnia(document: &Value) -> bool {
    has(document, &["__export_format"]) || document["type"].as_str().is_some_and(|it| it.contains(".insomnia.rest/"))
}

/// An export, a collection's `bruno.json`, OpenCollection's root file or one of its requests.
fn is_bruno(document: &Value) -> bool {
    let is_export = has(document, &["brunoConfig"]) || has(document, &["name", "version", "items", "environments"]);
    is_export
        || has(document, &["name", "version"]) && document["type"] == "collection"
        || has(document, &["opencollection"])
        || document["info"]["type"] == "http" && has(document, &["http"])
}

fn is_powershell(text: &str) -> bool {
    let calls = |name: &&str| text.starts_with(name) || text.starts_with('$') && text.contains(name);
    ["Invoke-WebRequest ", "Invoke-RestMethod "].iter().any(calls)
}

fn is_bru(text: &str) -> bool {
    ["meta {", "vars {", "vars:secret ["].contains(&text.lines().next().unwrap_or_default().trim_end())
}
