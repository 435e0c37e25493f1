//! Saving into a toolset file that people also edit, and reading one that they have broken.

mod anchors;
mod author;
mod broken;
mod examples;
mod properties;

use serde_json::Value;
use tooldesk_core::{
    formats::{text, toolset_file},
    model::Bundle,
};

const HEAD: &str = "tooldesk: 1\nname: shop\nplatform: http\n";

fn read(text: &str) -> Bundle {
    toolset_file::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// With the order of keys, which equality of values leaves out.
fn meaning(bundle: &Bundle) -> String {
    toolset_file::write(bundle).to_string()
}

fn saved(file: &str, wanted: &Bundle) -> String {
    let edited = toolset_file::edit(file.as_bytes(), wanted);
    let edited = edited.unwrap_or_else(|error| panic!("{error}\n{file}\n{}", meaning(wanted)));
    let edited = String::from_utf8(edited).unwrap();
    assert_eq!(meaning(&read(&edited)), meaning(wanted), "{edited}");
    edited
}

/// Saves the toolset that `expected` holds into `file`, which should then be that very text.
#[track_caller]
fn becomes(file: &str, expected: &str) {
    for newline in ["\n", "\r\n"] {
        let whole =
            |text: &str| format!("{}{text}", if text.contains("tooldesk") { "" } else { HEAD }).replace('\n', newline);
        let edited = saved(&whole(file), &read(&whole(expected)));
        assert!(edited == whole(expected), "got:\n{edited}\nexpected:\n{}", whole(expected));
    }
}

#[track_caller]
fn both_ways(one: &str, other: &str) {
    becomes(one, other);
    becomes(other, one);
}

fn value_of(text: &str) -> Value {
    text::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
