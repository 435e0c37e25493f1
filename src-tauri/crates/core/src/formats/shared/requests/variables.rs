//! `{{variables}}`: a Postman collection's, or those that a shell script sets before its curl commands.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use indexmap::{IndexMap, IndexSet};
use regex::{Captures, Regex};

use super::NamedValue;
use crate::{
    Result,
    credentials::is_credential_name,
    limits, message,
    model::{HttpPlace, Secret},
    wire::address::decoded,
};

pub static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{([^{}]{1,200})\}\}").expect("the pattern is valid"));

/// Starts the name of a variable that stood in JSON without quotes, and so may be of any type.
const UNQUOTED: char = '=';

pub fn name_of<'t>(variable: &Captures<'t>) -> &'t str {
    variable.get(1).map_or("", |name| name.as_str()).trim_start_matches(UNQUOTED).trim()
}

pub fn variable_names(text: &str) -> impl Iterator<Item = &str> {
    VARIABLE.captures_iter(text).map(|found| name_of(&found))
}

/// A JSON string that stands for a variable which had no quotes.
pub fn unquoted(variable: &Captures) -> String {
    serde_json::Value::from(format!("{{{{{UNQUOTED}{}}}}}", name_of(variable))).to_string()
}

pub fn is_unquoted(text: &str) -> bool {
    text.strip_prefix("{{").is_some_and(|rest| rest.starts_with(UNQUOTED))
}

/// A variable's value may name another. Past this many rounds it is left as it is.
const MOST_ROUNDS: usize = 5;

#[derive(Default)]
pub struct Variables {
    /// Each value, and whether it is a credential.
    values: HashMap<String, (String, bool)>,
    /// How many bytes all filling has added, which the limit on a file's size bounds.
    added: Cell<usize>,
    /// Each secret variable's value that was used, and each text that one went into.
    marked: RefCell<HashSet<String>>,
    /// Each text with a variable that the present request has had filled.
    written: RefCell<IndexSet<String>>,
}

/// A request's texts before they were filled, so that an import can keep their names.
#[derive(Clone, Default)]
pub struct Unfilled {
    pub url: String,
    /// By their names.
    pub headers: IndexMap<String, String>,
    /// All that have a variable.
    pub texts: IndexSet<String>,
    /// Of the variables in those, each that has a value and is no secret.
    pub values: IndexMap<String, String>,
}

/// No sweep has been through it.
impl std::fmt::Debug for Unfilled {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Unfilled")
    }
}

pub struct Filled {
    pub text: String,
    /// Some of it came from a variable that holds a credential.
    pub is_secret: bool,
}

/// `vault:` starts the names of those in Postman's vault, and `$` those that are made up.
fn says_secret(name: &str) -> bool {
    name.starts_with("vault:") || !name.starts_with('$') && is_credential_name(HttpPlace::Body, name)
}

impl Filled {
    /// No variable is left in it.
    pub fn is_known(&self) -> bool {
        !VARIABLE.is_match(&self.text)
    }
}

impl Variables {
    /// Returns what the name meant before, for [`Variables::restore`].
    pub fn set(&mut self, name: &str, value: &str, is_secret: bool) -> Option<(String, bool)> {
        self.values.insert(name.to_owned(), (value.to_owned(), is_secret || says_secret(name)))
    }

    pub fn mark_secret(&mut self, name: &str) {
        self.values.entry(name.to_owned()).and_modify(|(_, is_secret)| *is_secret = true);
    }

    pub fn restore(&mut self, name: &str, earlier: Option<(String, bool)>) {
        match earlier {
            Some(earlier) => self.values.insert(name.to_owned(), earlier),
            None => self.values.remove(name),
        };
    }

    /// For the request that has just been read.
    pub fn take_unfilled(&self, url: &str, headers: &[NamedValue]) -> Unfilled {
        let texts = self.written.take();
        let names: IndexSet<_> = texts.iter().flat_map(|text| variable_names(text)).collect();
        let filled = names.into_iter().map(|name| (name, self.fill(&format!("{{{{{name}}}}}"))));
        let plain = filled.filter(|(_, it)| it.is_known() && !it.is_secret);
        let values = plain.map(|(name, it)| (name.to_owned(), it.text)).collect();
        self.written.take();
        let headers = headers.iter().filter(|it| !it.disabled && texts.contains(&it.value));
        let headers = headers.map(|it| (it.name.trim().to_owned(), it.value.clone())).collect();
        Unfilled { url: if texts.is_empty() { String::new() } else { url.trim().to_owned() }, headers, texts, values }
    }

    pub fn fill(&self, text: &str) -> Filled {
        self.written.borrow_mut().extend(text.contains("{{").then(|| text.to_owned()));
        let mut filled = Filled { text: text.to_owned(), is_secret: false };
        for _ in 0..MOST_ROUNDS {
            let next = VARIABLE.replace_all(&filled.text, |found: &Captures| match self.values.get(name_of(found)) {
                Some((value, is_secret)) if !value.is_empty() && self.check().is_ok() => {
                    self.count_copy(value);
                    filled.is_secret |= is_secret;
                    self.marked.borrow_mut().extend(is_secret.then(|| value.clone()));
                    value.clone()
                }
                // Exports leave secrets blank, and the place of one is still no argument.
                declared => {
                    filled.is_secret |=
                        declared.map_or_else(|| says_secret(name_of(found)), |(_, is_secret)| *is_secret);
                    found[0].to_owned()
                }
            });
            if next == filled.text {
                break;
            }
            filled.text = next.into_owned();
        }
        self.marked.borrow_mut().extend(filled.is_secret.then(|| filled.text.clone()));
        filled
    }

    pub fn marked(&self) -> Vec<Secret> {
        // Of a secret address, such as a webhook's, the last segment is what opens it.
        let marked = self.marked.borrow();
        let ends = marked.iter().filter_map(|text| text.split_once("://")?.1.trim_end_matches('/').rsplit_once('/'));
        let in_query = marked.iter().map(|text| Secret::from(decoded(&text.replace('+', " "))));
        marked.iter().map(String::as_str).chain(ends.map(|(_, end)| end)).map(Secret::from).chain(in_query).collect()
    }

    /// Counts a text that the file holds once and that is copied for each use.
    pub fn count_copy(&self, text: &str) {
        self.added.set(self.added.get() + text.len() + 16);
    }

    pub fn check(&self) -> Result<()> {
        if self.added.get() > limits::IMPORT_BYTES {
            return Err(message!("http-variables-too-large", limit = limits::IMPORT_BYTES / limits::MIB).into());
        }
        Ok(())
    }
}
