//! HAR, the record of a browser's or a proxy's traffic. Each operation of an API in it becomes one tool.

mod entry;
mod noise;
mod operation;

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use self::{entry::HarEntry, noise::Noise, operation::HarOperation};
use super::{
    FileFormat, Identity, Imported,
    requests::{self, Variables},
    text,
};
use crate::{Result, limits, message, model::Language, platforms::PlatformId};

pub(super) struct Har;

/// Replies are most of a file, so it is never built whole.
#[derive(Deserialize)]
struct Archive<'a> {
    #[serde(borrow)]
    log: Log<'a>,
}

#[derive(Deserialize)]
struct Log<'a> {
    #[serde(borrow)]
    entries: Vec<&'a RawValue>,
}

impl FileFormat for Har {
    fn name(&self) -> &'static str {
        "har"
    }

    fn identity(&self) -> Identity {
        Identity::Request { may_move: false }
    }

    fn recognises_text(&self, text: &str) -> bool {
        static START: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\A\s*\{\s*"log"\s*:\s*\{\s*"(?:version|creator|browser|pages|entries)""#)
                .expect("the pattern is valid")
        });
        text.trim_start().starts_with('{') && START.is_match(text) && text.contains("\"entries\"")
    }

    fn read_text(&self, text: &str, language: Language) -> Result<Imported> {
        match serde_json::from_str::<Archive>(text) {
            Ok(archive) => read(&archive.log.entries, language),
            // The common reader takes what an editor has added, or says what is wrong.
            Err(_) => self.read_documents(vec![text::parse(text)?], language),
        }
    }

    fn recognises_document(&self, document: &Value) -> bool {
        let log = &document["log"];
        log["entries"].is_array() && (log["creator"].is_object() || log["entries"][0]["request"].is_object())
    }

    fn read_documents(&self, documents: Vec<Value>, language: Language) -> Result<Imported> {
        let text = documents[0].to_string();
        let archive: Archive = serde_json::from_str(&text).map_err(|_| message!("formats-unrecognised"))?;
        read(&archive.log.entries, language)
    }
}

fn read(entries: &[&RawValue], language: Language) -> Result<Imported> {
    let mut imported = Imported::for_platform(PlatformId::Http);
    let (mut operations, mut noise, mut repeats) = (IndexMap::<_, HarOperation>::new(), Noise::default(), 0);
    for (index, entry) in entries.iter().enumerate() {
        match serde_json::from_str::<HarEntry>(entry.get()) {
            Ok(entry) if noise.passes_over(&entry) => {}
            Ok(entry) => {
                let operation = HarOperation::new(entry, &mut noise);
                match operations.get_mut(&operation.key()) {
                    Some(earlier) => {
                        earlier.join(operation);
                        repeats += 1;
                    }
                    None => drop(operations.insert(operation.key(), operation)),
                }
            }
            Err(_) => imported.add(format!("entries/{index}"), Err(message!("har-entry-invalid").into())),
        }
        limits::check_tool_count(operations.len() + imported.entry_count())?;
    }
    if operations.is_empty() && imported.skipped.is_empty() {
        return Err(message!("har-no-calls", count = entries.len()).into());
    }
    let variables = Variables::default();
    let has_credentials = operations.values().any(HarOperation::has_credentials);
    for operation in operations.into_values() {
        imported.add(operation.name(), operation.into_tool(&variables, language));
    }
    imported.findings.extend(noise.findings());
    imported.findings.extend((repeats > 0).then(|| message!("har-repeats", count = repeats).note()));
    imported.findings.extend((!has_credentials).then(|| message!("har-no-credentials").note()));
    requests::finish(imported, &variables)
}
