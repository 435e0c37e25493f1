//! `{{name}}` in definitions. Expansion is one pass over what the user wrote, so a value is never read for names.

mod checks;
mod definitions;
mod environments;
mod expansion;
mod scope;
pub mod typing;
mod url;

use std::ops::Range;

pub use checks::*;
pub use definitions::names_in_request;
pub use environments::origins;
pub use expansion::{Expanded, ExpansionNotes};
pub use scope::*;
use serde_json::Value;
pub use url::check_host;

use crate::{Message, json::JsonText, message};

/// One `{{name}}`. Its range takes in the braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference<'a> {
    pub name: &'a str,
    pub range: Range<usize>,
}

/// Anything else in double braces, as a vendor's `{{customer.number}}` or `{{$guid}}`, is text.
pub fn references(text: &str) -> impl Iterator<Item = Reference<'_>> {
    // From the right, so that `{{{name}}` is a brace and a reference.
    let mut all = Vec::from_iter(text.rmatch_indices("{{").filter_map(|(start, _)| {
        let inside = text[start + 2..].trim_start_matches(' ');
        let (name, rest) = inside.split_at(inside.find(|letter| !is_in_name(letter))?);
        let after = rest.trim_start_matches(' ').strip_prefix("}}")?;
        is_name(name).then(|| Reference { name, range: start..text.len() - after.len() })
    }));
    all.reverse();
    all.into_iter()
}

/// The name, if the text is one reference and no more.
pub fn lone_name(text: &str) -> Option<&str> {
    references(text).next().filter(|only| only.range == (0..text.len())).map(|only| only.name)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_') && text.chars().all(is_in_name)
}

pub fn name_problem(name: &str) -> Option<Message> {
    (!is_name(name)).then(|| message!("variable-name-invalid", name = name))
}

/// The value of a text that was typed with no type. `like` is the value that it replaces.
pub fn typed(text: &str, like: Option<&Value>) -> Value {
    let is_text = like.is_some_and(Value::is_string) || text.is_empty() || text.trim() != text;
    let value = if is_text { None } else { JsonText::from(text).parse().ok() };
    // An id such as `12e45` is a number that would be spelled otherwise.
    value.filter(|value| value.as_number().is_none_or(|number| number.as_str() == text)).unwrap_or_else(|| text.into())
}
