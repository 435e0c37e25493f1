//! What a field needs to know of the names in a text while it is typed.

use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::{expansion::end_of_string, is_in_name, is_name, references};

#[derive(Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(rename = "NameSpelling")]
pub struct Spelling {
    /// With its braces and any spaces.
    pub written: String,
    pub name: String,
}

pub fn spellings(text: &str) -> Vec<Spelling> {
    let all = references(text).map(|it| Spelling { written: text[it.range].to_owned(), name: it.name.to_owned() });
    Vec::from_iter(all.collect::<IndexSet<_>>())
}

/// A reference that has the cursor in it, finished or not.
#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct OpenName {
    /// The name up to the cursor.
    pub typed: String,
    /// What a completion replaces on each side of the cursor.
    pub before: String,
    pub after: String,
    /// It stands in JSON, outside a string.
    pub needs_quotes: bool,
}

pub fn open_name(before: &str, after: &str, is_json: bool) -> Option<OpenName> {
    let (opening, typed) = before.split_at(before.trim_end_matches(is_in_name).len());
    let outside = opening.trim_end_matches(' ').strip_suffix("{{")?;
    // Letters after the cursor are part of the name only if braces close them.
    let rest = after.trim_start_matches(is_in_name).trim_start_matches(' ').strip_prefix("}}").unwrap_or(after);
    (typed.is_empty() || is_name(typed)).then(|| OpenName {
        typed: typed.to_owned(),
        before: before[outside.len()..].to_owned(),
        after: after[..after.len() - rest.len()].to_owned(),
        needs_quotes: is_json && !is_in_string(before, outside.len()),
    })
}

fn is_in_string(json: &str, offset: usize) -> bool {
    let mut end = 0;
    while let Some(quote) = json[end..offset].find('"') {
        end += quote + end_of_string(&json[end + quote..]);
        if end > offset {
            return true;
        }
    }
    false
}
