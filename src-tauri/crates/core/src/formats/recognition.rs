//! Which format a text is in, judged by its content.

use serde_json::Value;

use super::{Format, Imported, Part, catalogue, curl, drupal, openapi, postman, text, toolset_file};
use crate::{Result, message, model::Language};

/// Reads one text. Texts whose language the format does not state are kept as English.
pub fn read(text: &str) -> Result<(Format, Imported)> {
    let (format, imported) = match recognise(&text::unwrapped(text), Language::En) {
        // Documentation shows a command and then its reply, which is data but no tool.
        found
            if defines_no_tool(&found)
                && let Some(commands) = text::fenced_where(text, curl::recognises) =>
        {
            (Format::Curl, curl::read(&commands, Language::En)?)
        }
        found => found?,
    };
    if imported.tools.is_empty() && imported.skipped.is_empty() && format != Format::Tooldesk {
        return Err(message!("formats-no-tools").into());
    }
    Ok((format, imported))
}

/// Any record may have a name and a description.
fn defines_no_tool(found: &Result<(Format, Imported)>) -> bool {
    match found {
        Ok((format, imported)) => {
            *format == Format::Openai && imported.tools.iter().all(|tool| !tool.carries.contains(&Part::InputSchema))
        }
        Err(error) => matches!(error.code(), "formats-unrecognised" | "formats-error-reply"),
    }
}

fn recognise(text: &str, language: Language) -> Result<(Format, Imported)> {
    if curl::recognises(text) {
        return Ok((Format::Curl, curl::read(text, language)?));
    }
    let mut documents = text::documents(text)?;
    let is_whole = |one: &Value| toolset_file::recognises(one) || openapi::recognises(one) || postman::recognises(one);
    match documents.as_slice() {
        [one] if toolset_file::recognises(one) => {
            return Ok((Format::Tooldesk, toolset_file::import(documents.remove(0))?));
        }
        [one] if openapi::recognises(one) => return Ok((Format::Openapi, openapi::read(one, language)?)),
        [one] if postman::recognises(one) => return Ok((Format::Postman, postman::read(one, language)?)),
        several if several.iter().any(is_whole) => return Err(message!("formats-several-documents").into()),
        _ => {}
    }
    if documents.iter().any(drupal::recognises) {
        return Ok((Format::Drupal, drupal::read(&documents)));
    }
    catalogue::read(&documents, language).ok_or_else(|| unrecognised(&documents[0]))
}

fn unrecognised(document: &Value) -> crate::Error {
    match document["error"]["message"].as_str() {
        Some(cause) => message!("formats-error-reply", cause = cause),
        None if document["properties"].is_object() => message!("formats-only-schema"),
        None => message!("formats-unrecognised"),
    }
    .into()
}
