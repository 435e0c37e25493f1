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
        let leaks: Vec<_> = entries.iter().map(|entry| !masker.leaks(&entry.to_string()).is_empty()).collect();
        entries.iter_mut().zip(&leaks).filter(|(_, leaks)| **leaks).for_each(|(entry, _)| mask(entry, masker));
        let rule = toolset.rules().name_rule();
        let name_of = |entry| catalogue.entry_name(entry).filter(|name| !name.trim().is_empty());
        let mut aliases = HashMap::new();
        if catalogue.allows_aliases() {
            let names = Vec::from_iter(entries.iter().filter_map(name_of).collect::<BTreeSet<_>>());
            aliases.extend(names.iter().copied().zip(valid_and_distinct(&names, rule)));
        }

        let mut listing = Self::default();
        for (index, (entry, leaks)) in entries.iter().zip(leaks).enumerate() {
            let mut findings = Vec::from_iter(leaks.then(|| message!("sync-repeats-secret").warning()));
            let name = name_of(entry).map(|listed| aliases.get(listed).map_or(listed, String::as_str));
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
                    listing.has_nameless |= name.is_none();
                    listing.skipped.push((name.map_or_else(|| format!("#{}", index + 1), str::to_owned), findings));
                }
            }
        }
        listing
    }

    pub fn count(&self) -> usize {
        self.tools.len() + self.skipped.len()
    }
}

/// Value by value, so that what is left is still JSON.
fn mask(value: &mut Value, masker: &Masker) {
    match value {
        Value::String(text) => masker.mask_in_place(text),
        Value::Number(number) if !masker.leaks(number.as_str()).is_empty() => {
            *value = masker.mask(number.as_str()).into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, masker)),
        Value::Object(members) => {
            for (key, mut member) in mem::take(members) {
                mask(&mut member, masker);
                members.insert(masker.mask(&key).into_owned(), member);
            }
        }
        _ => {}
    }
}
