//! From files or a paste to tools, with the format recognised from the content.

use super::{credentials, settings};
use crate::{
    Result,
    formats::{self, Format, Imported, Languages, Skipped, drupal, text},
    message,
    model::Language,
};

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
    let (format, mut imported) = formats::read(text)?;
    imported.secrets.extend(credentials::take_from_toolset(&mut imported.toolset));
    credentials::hand_down_keys(&mut imported.toolset, imported.tools.iter_mut().map(|it| &mut it.entry.tool));
    for tool in &mut imported.tools {
        tool.secrets.extend(credentials::take_from_tool(&imported.toolset, &mut tool.entry.tool));
    }
    let asks = format.rules().languages() == Languages::One;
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

fn likely_language(imported: &Imported) -> Language {
    let is_cyrillic = |text: &str| text.contains(|letter| matches!(letter, 'А'..='я'));
    let texts = (imported.tools.iter())
        .map(|imported| [&imported.entry.tool.title.en, &imported.entry.tool.description.en])
        .filter(|texts| texts.iter().any(|text| !text.is_empty()));
    let votes: isize = texts.map(|texts| if texts.iter().any(|text| is_cyrillic(text)) { 1 } else { -1 }).sum();
    if votes > 0 { Language::Ru } else { Language::En }
}
