//! From files or a paste to tools, with the format recognised from the content.

use serde_json::Value;

use super::{
    Format, Imported, Part, Skipped, catalogue, credentials, curl, drupal, openapi, postman, settings, text,
    toolset_file,
};
use crate::{Result, message, model::Language};

/// A file, or with an empty name a paste.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub format: Format,
    /// The language that the texts were taken to be in, unless the format says.
    pub language: Option<Language>,
    /// A whole file could not be read, so a tool that seems to be gone may not be.
    pub partial: bool,
    pub imported: Imported,
}

/// Reads one input, or several of which some may fail. Without a `language`, Cyrillic texts count as Russian.
pub fn read(inputs: &[Input], language: Option<Language>) -> Result<Reading> {
    text::check_size(inputs.iter().map(|input| input.text.len()).sum())?;
    let (mut all, mut unreadable, mut first_error) = (None::<Reading>, Vec::new(), None);
    for input in inputs {
        match (read_one(input.text, language), &mut all) {
            (Ok(reading), None) => all = Some(reading),
            (Ok(reading), Some(all)) => all.append(reading),
            (Err(error), _) => {
                unreadable.push(Skipped { name: input.name.to_owned(), reason: error.message.clone() });
                first_error.get_or_insert(error);
            }
        }
    }
    let mut all = all.ok_or_else(|| first_error.unwrap_or_else(|| message!("formats-empty").into()))?;
    all.partial = !unreadable.is_empty();
    all.imported.skipped.extend(unreadable);
    Ok(all)
}

/// Which of a folder's files to read. A Drupal config folder has hundreds that are not tools.
pub fn worth_reading(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| [".json", ".jsonc", ".yaml", ".yml"].iter().any(|end| name.to_lowercase().ends_with(end)));
    names.retain(|name| !name.starts_with('.'));
    if names.iter().any(|name| name.starts_with(drupal::FILE_PREFIX)) {
        names.retain(|name| name.starts_with(drupal::FILE_PREFIX));
    }
    names.sort();
    names
}

impl Reading {
    fn append(&mut self, mut other: Self) {
        settings::move_to_tools(&mut other.imported, &self.imported.toolset);
        for imported in [&mut self.imported, &mut other.imported].into_iter().filter(|it| !it.secrets.is_empty()) {
            settings::move_secrets_to_tools(imported, |_| true);
        }
        self.language = self.language.or(other.language);
        self.imported.tools.extend(other.imported.tools);
        self.imported.skipped.extend(other.imported.skipped);
        self.imported.findings.extend(other.imported.findings);
    }
}

fn read_one(text: &str, language: Option<Language>) -> Result<Reading> {
    let (format, mut imported) = match recognise(&text::unwrapped(text), Language::En) {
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
    imported.secrets.extend(credentials::take_from_toolset(&mut imported.toolset));
    credentials::hand_down_keys(&mut imported.toolset, imported.tools.iter_mut().map(|it| &mut it.entry.tool));
    for tool in &mut imported.tools {
        tool.secrets.extend(credentials::take_from_tool(&imported.toolset, &mut tool.entry.tool));
    }
    let asks = !format.is_bilingual() && format != Format::Drupal;
    let language = asks.then(|| language.unwrap_or_else(|| likely_language(&imported)));
    if language == Some(Language::Ru) {
        imported.toolset.language = Language::Ru;
        for tool in imported.tools.iter_mut().map(|imported| &mut imported.entry.tool) {
            for text in [&mut tool.title, &mut tool.description, &mut tool.response_description] {
                std::mem::swap(&mut text.en, &mut text.ru);
            }
        }
    }
    Ok(Reading { format, language, partial: false, imported })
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

fn likely_language(imported: &Imported) -> Language {
    let is_cyrillic = |text: &str| text.contains(|letter| matches!(letter, 'А'..='я'));
    let texts = (imported.tools.iter())
        .map(|imported| [&imported.entry.tool.title.en, &imported.entry.tool.description.en])
        .filter(|texts| texts.iter().any(|text| !text.is_empty()));
    let votes: isize = texts.map(|texts| if texts.iter().any(|text| is_cyrillic(text)) { 1 } else { -1 }).sum();
    if votes > 0 { Language::Ru } else { Language::En }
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
