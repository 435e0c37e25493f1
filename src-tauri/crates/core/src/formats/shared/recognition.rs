//! Which format a text is in, judged by its content.

use std::cell::OnceCell;

use serde_json::Value;

use super::{catalogue, text};
use crate::{
    Result,
    formats::{Format, Imported, Part},
    message,
    model::Language,
};

/// Reads one text. Texts whose language the format does not state are kept as English.
pub fn read(text: &str) -> Result<(Format, Imported)> {
    let (format, imported) = match recognise(&text::unwrapped(text), Language::En) {
        // Documentation shows a command and then its reply, which is data but no tool.
        found
            if defines_no_tool(&found)
                && let Some((format, commands)) = fenced_commands(text) =>
        {
            (format, format.rules().read_text(&commands, Language::En)?)
        }
        found => found?,
    };
    if imported.tools.is_empty() && imported.skipped.is_empty() && !format.rules().may_be_empty() {
        return Err(message!("formats-no-tools").into());
    }
    Ok((format, imported))
}

/// Any record may have a name and a description.
fn defines_no_tool(found: &Result<(Format, Imported)>) -> bool {
    match found {
        Ok((format, imported)) => {
            format.rules().is_generic() && imported.tools.iter().all(|tool| !tool.carries.contains(&Part::InputSchema))
        }
        Err(error) => matches!(error.code(), "formats-unrecognised" | "formats-error-reply"),
    }
}

fn recognise(text: &str, language: Language) -> Result<(Format, Imported)> {
    if let Some(format) = text_format(text) {
        return Ok((format, format.rules().read_text(text, language)?));
    }
    let documents = text::documents(text)?;
    if let Some(format) = document_format(&documents)? {
        return Ok((format, format.rules().read_documents(documents, language)?));
    }
    catalogue::read(&documents, language).ok_or_else(|| unrecognised(&documents[0]))
}

fn text_format(text: &str) -> Option<Format> {
    Format::ALL.into_iter().find(|format| format.rules().recognises_text(text))
}

/// The first fenced block that is in a text format, and each later one in the same.
fn fenced_commands(text: &str) -> Option<(Format, String)> {
    let first = OnceCell::new();
    let is_wanted = |block: &str| text_format(block).is_some_and(|format| *first.get_or_init(|| format) == format);
    let commands = text::fenced_where(text, is_wanted)?;
    Some((*first.get()?, commands))
}

/// A document that is a whole toolset goes first, and must be alone.
fn document_format(documents: &[Value]) -> Result<Option<Format>> {
    let find = |per_tool: bool| {
        (Format::ALL.into_iter().filter(|format| format.rules().has_document_per_tool() == per_tool))
            .find(|format| documents.iter().any(|document| format.rules().recognises_document(document)))
    };
    match find(false) {
        Some(_) if documents.len() > 1 => Err(message!("formats-several-documents").into()),
        whole => Ok(whole.or_else(|| find(true))),
    }
}

fn unrecognised(document: &Value) -> crate::Error {
    match document["error"]["message"].as_str() {
        Some(cause) => message!("formats-error-reply", cause = cause),
        None if document["properties"].is_object() => message!("formats-only-schema"),
        None => message!("formats-unrecognised"),
    }
    .into()
}
