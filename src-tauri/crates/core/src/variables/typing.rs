//! What a field needs to know of the names in a text while it is typed.

use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::{
    expansion::{end_of_string, follows_key},
    is_in_name, is_name, references,
};

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct NameSpelling {
    /// With its braces and any spaces.
    pub written: String,
    pub name: String,
    /// For each time that it is written, whether that is in a JSON key, where it stays text.
    pub in_key: Vec<bool>,
}

pub fn spellings(text: &str, is_json: bool) -> Vec<NameSpelling> {
    let mut keys = strings(text).filter(|string| is_json && follows_key(&text[string.end..])).peekable();
    let mut all = IndexMap::new();
    for it in references(text) {
        while keys.next_if(|key| key.end <= it.range.start).is_some() {}
        let in_key = keys.peek().is_some_and(|key| key.contains(&it.range.start));
        let written = &text[it.range];
        let new = || NameSpelling { written: written.to_owned(), name: it.name.to_owned(), in_key: Vec::new() };
        all.entry(written).or_insert_with(new).in_key.push(in_key);
    }
    all.into_values().collect()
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
        needs_quotes: is_json && strings(before).all(|string| !string.contains(&outside.len())),
    })
}

/// Each with its quotes. The last may be unfinished.
fn strings(json: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + json[end..].find('"')?;
        end = start + end_of_string(&json[start..]);
        Some(start..end)
    })
}
