//! Which format a text is in, judged by its content.

use std::cell::OnceCell;

use serde_json::Value;

use super::{known, tool_list};
use crate::{
    Result,
    formats::{Format, Imported, ToolPart},
    limits, message,
    model::Language,
    text,
};

/// Reads one text. Texts whose language the format does not state are kept as English.
pub fn read(text: &str) -> Result<(Format, Imported)> {
    text::check_lines(text)?;
    let (format, imported) = match recognise(&text::unwrapped(text), Language::En) {
        // Documentation shows a command and then its reply, which is data but no tool.
        found
            if defines_no_tool(&found)
                && let Some((format, commands)) = fenced_commands(text) =>
        {
            (format, read_text(format, &commands, Language::En)?)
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
            format.rules().is_generic()
                && imported.tools.iter().all(|tool| !tool.carries.contains(&ToolPart::InputSchema))
        }
        Err(error) => matches!(error.code(), "formats-unrecognised" | "formats-error-reply" | "known-code"),
    }
}

fn recognise(text: &str, language: Language) -> Result<(Format, Imported)> {
    if let Some(format) = text_format(text) {
        return Ok((format, read_text(format, text, language)?));
    }
    known::refuse_text(text)?;
    let documents = text::documents(text).or_else(|error| text::refuse_conflicts(text).and(Err(error)))?;
    if let Some(format) = document_format(&documents)? {
        limits::check_tool_count(documents.len())?;
        return Ok((format, format.rules().read_parsed(text, documents, language)?));
    }
    known::refuse_document(&documents[0])?;
    tool_list::read(&documents, language)?.ok_or_else(|| unrecognised(&documents[0]))
}

/// A command's words cost what a document's values do.
fn read_text(format: Format, text: &str, language: Language) -> Result<Imported> {
    let words = text.as_bytes().split(|byte| byte.is_ascii_whitespace() || b";|&".contains(byte));
    // JSON that is read as a text is never built.
    if !text.trim_start().starts_with('{') && words.filter(|word| !word.is_empty()).nth(limits::VALUES).is_some() {
        return Err(message!("import-too-many-words", count = limits::VALUES).into());
    }
    format.rules().read_text(text, language)
}

/// A text format shows in how the text starts, and a document may be one line of many megabytes.
fn text_format(text: &str) -> Option<Format> {
    let start = &text[..text.floor_char_boundary(limits::MIB)];
    Format::ALL.into_iter().find(|format| format.rules().recognises_text(start))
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

fn unrecognised(document: &Value) -> crate::Problem {
    match document["error"]["message"].as_str() {
        Some(cause) => message!("formats-error-reply", cause = cause),
        None if document["properties"].is_object() => message!("formats-only-schema"),
        None => message!("formats-unrecognised"),
    }
    .into()
}
