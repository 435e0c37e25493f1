//! A catalogue's entries, read one by one so that a bad one does not sink the rest.

use std::{
    collections::{BTreeSet, HashMap},
    mem,
};

use indexmap::IndexMap;
use serde_json::Value;

use super::Catalogue;
use crate::{
    Finding, message,
    model::{Tool, Toolset},
    names::valid_and_distinct,
    wire::Masker,
};

#[derive(Debug, Default)]
pub struct Listing {
    /// By name, each with its entry's breaches.
    pub(super) tools: IndexMap<String, (Tool, Vec<Finding>)>,
    /// The entries that are left out, each with its name or number, and why.
    pub(super) skipped: Vec<(String, Vec<Finding>)>,
    /// Some entry has no name, so it could be any tool.
    pub(super) has_nameless: bool,
}

impl Listing {
    pub fn read(catalogue: &dyn Catalogue, toolset: &Toolset, mut entries: Vec<Value>, masker: &Masker) -> Self {
        let masker = &masker.for_definitions();
        let has_secret = |entry: &Value| !masker.is_empty() && masker.finds_secret(&entry.to_string());
        let leaks: Vec<_> = entries.iter().map(has_secret).collect();
        entries.iter_mut().zip(&leaks).filter(|(_, leaks)| **leaks).for_each(|(entry, _)| mask_prose(entry, masker));
        let rule = toolset.rules().name_rule();
        let name_of = |entry| catalogue.entry_name(entry).filter(|name| !name.trim().is_empty());
        let mut aliases = HashMap::new();
        if catalogue.allows_aliases() {
            let names = Vec::from_iter(entries.iter().filter_map(name_of).collect::<BTreeSet<_>>());
            aliases.extend(names.iter().copied().zip(valid_and_distinct(&names, rule)));
        }

        let mut listing = Self::default();
        for (index, (entry, leaks)) in entries.iter().zip(leaks).enumerate() {
            let name = name_of(entry).map(|listed| aliases.get(listed).map_or(listed, String::as_str));
            if leaks && has_secret(entry) {
                let name = name.filter(|_| name_of(entry).is_some_and(|listed| !masker.finds_secret(listed)));
                listing.skip(index, name, vec![message!("sync-holds-secret").error()]);
                continue;
            }
            let mut findings = Vec::from_iter(leaks.then(|| message!("sync-repeats-secret").warning()));
            let read = catalogue.read_entry(entry, toolset.model_language(), &mut findings).and_then(|mut tool| {
                if let Some(alias) = name.filter(|name| *name != tool.name) {
                    findings.push(message!("sync-aliased", listed = tool.name).warning().in_field("name"));
                    tool.listed_name = mem::replace(&mut tool.name, alias.to_owned());
                }
                tool.synced = true;
                match rule.problem(&tool.name) {
                    Some(problem) => Err(problem.error()),
                    None if listing.tools.contains_key(&tool.name) => Err(message!("sync-name-doubled").error()),
                    None => Ok(tool),
                }
            });
            match read {
                Ok(tool) => drop(listing.tools.insert(tool.name.clone(), (tool, findings))),
                Err(reason) => {
                    findings.insert(0, reason);
                    listing.skip(index, name, findings);
                }
            }
        }
        listing
    }

    fn skip(&mut self, index: usize, name: Option<&str>, findings: Vec<Finding>) {
        self.has_nameless |= name.is_none();
        self.skipped.push((name.map_or_else(|| format!("#{}", index + 1), str::to_owned), findings));
    }

    pub fn count(&self) -> usize {
        self.tools.len() + self.skipped.len()
    }
}

/// Only words for a reader: a mask anywhere else would change what the tool does.
fn mask_prose(value: &mut Value, masker: &Masker) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mask_prose(item, masker)),
        Value::Object(members) => members.iter_mut().for_each(|(key, member)| match member {
            Value::String(text) if ["title", "description"].contains(&key.as_str()) => masker.mask_in_place(text),
            _ => mask_prose(member, masker),
        }),
        _ => {}
    }
}
