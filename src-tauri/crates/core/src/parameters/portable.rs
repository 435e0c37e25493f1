//! Argument names that every vendor takes, in place of those that an API or a stored tool has.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use indexmap::IndexMap;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{arguments::slot, request};
use crate::{
    Finding,
    json::{JsonText, pointer_to},
    message,
    model::{HttpPlace, Tool, ToolEntry},
    names::{self, PORTABLE_ARGUMENT, Told},
    platforms::http::{RequestLayout, template::UrlTemplate},
    schema::{FIELD, list, rewrite, text},
};

type Renames = IndexMap<String, String>;

/// Reads no more than the names, since few tools need any changed.
fn argument_names(tool: &Tool) -> Vec<String> {
    #[derive(Deserialize)]
    struct Outline {
        properties: IndexMap<String, IgnoredAny>,
    }
    let outline = serde_json::from_str::<Outline>(tool.input_schema.as_str());
    outline.map(|outline| outline.properties.into_keys().collect()).unwrap_or_default()
}

fn portable(names: &[String]) -> Renames {
    let renames = names::portable_arguments(names.iter().map(String::as_str));
    if renames.len() > list::MOST_RENAMES { Renames::new() } else { renames }
}

fn rename_members<'a>(arguments: &JsonText, renames: impl Iterator<Item = (&'a String, &'a String)>) -> JsonText {
    let renamed = text::edit(arguments, |arguments| {
        if let Value::Object(members) = arguments {
            for (old, new) in renames {
                if !members.contains_key(new) {
                    rewrite::rename_key(members, old, new);
                }
            }
        }
        Ok(())
    });
    renamed.unwrap_or_else(|_| arguments.clone())
}

/// Renames the arguments of an imported HTTP tool. Its request stays as it is. An argument that one of the `earlier`
/// forms of this tool has keeps the name that it has there, whatever that is.
pub fn make_imported_names_portable(entry: &mut ToolEntry, earlier: &[&Tool]) -> Option<Finding> {
    let names = argument_names(&entry.tool);
    let made = portable(&names);
    if made.is_empty() {
        return None;
    }
    let (renames, news) = settle_names(&entry.tool, &names, made, earlier);
    let mut schema = entry.tool.input_schema.parse().ok().filter(|_| !renames.is_empty())?;
    list::rename_arguments(&mut schema, &renames);
    entry.tool.input_schema = crate::formats::stored_json(&schema).ok()?;
    let unsaved = Tool::default();
    for (old, new) in &renames {
        request::rename(&mut entry.tool, &unsaved, old, new, true).ok();
    }
    entry.cases.iter_mut().for_each(|case| case.arguments = rename_members(&case.arguments, renames.iter()));
    let (old, new) = renames.iter().find(|(old, _)| news.contains(*old))?;
    Some(message!("lint-imported-names", count = news.len(), old = old, new = new).note().in_field(FIELD))
}

/// The tool's URL as an import leaves it, by which a request is known before and after.
pub fn portable_url(tool: &Tool) -> Cow<'_, str> {
    if UrlTemplate::new(&tool.url).names().all(|name| PORTABLE_ARGUMENT.problem(name).is_none()) {
        return Cow::Borrowed(&tool.url);
    }
    let rename = |url: String, (old, new): (String, String)| url.replace(&format!("{{{old}}}"), &format!("{{{new}}}"));
    Cow::Owned(portable(&argument_names(tool)).into_iter().fold(tool.url.clone(), rename))
}

/// The renames in an order in which each new name is free, and the arguments whose names are new.
fn settle_names(tool: &Tool, names: &[String], made: Renames, earlier: &[&Tool]) -> (Renames, HashSet<String>) {
    let layout = RequestLayout::new(&tool.http, &tool.url);
    let mut known = Renames::new();
    for tool in earlier {
        let (had, was) = (argument_names(tool), RequestLayout::new(&tool.http, &tool.url));
        let by_slot: HashMap<_, _> = had.iter().map(|name| (slot(&was, name), name)).collect();
        let had: HashSet<_> = had.iter().collect();
        for (name, fresh) in &made {
            let stored = had.get(name).or_else(|| match slot(&layout, name) {
                // A place in the path is only a position, which a new segment shifts.
                (HttpPlace::Path, _) => had.get(fresh),
                place => by_slot.get(&place),
            });
            if let Some(stored) = stored.filter(|stored| !known.values().any(|taken| taken == **stored)) {
                known.entry(name.clone()).or_insert_with(|| (*stored).clone());
            }
        }
    }
    // A newcomer gives way to the argument that already has its name.
    let mut taken: HashSet<_> = known.values().cloned().collect();
    let unknown = names.iter().filter(|name| !known.contains_key(*name));
    let wanted: Vec<_> = unknown.map(|name| (name, made.get(name).unwrap_or(name))).collect();
    let reserved: HashSet<_> = wanted.iter().map(|(_, name)| name.as_str()).collect();
    let mut renames = Renames::new();
    for (name, wanted) in &wanted {
        let is_taken = |name: &str| taken.contains(name) || reserved.contains(name);
        let free = match taken.contains(*wanted) {
            true => names::numbered(wanted, PORTABLE_ARGUMENT.letters, is_taken),
            false => (*wanted).clone(),
        };
        taken.insert(free.clone());
        renames.extend((free != **name).then(|| ((*name).clone(), free)));
    }
    let news = renames.keys().filter(|name| made.contains_key(*name)).cloned().collect();
    renames.extend(known.into_iter().filter(|(old, new)| old != new));
    (renames, news)
}

/// The names under which a model is offered a stored tool's arguments.
#[derive(Default)]
pub struct Aliases(Renames);

impl Aliases {
    /// `told` has what the model has been offered for this tool so far.
    pub fn of(tool: &Tool, told: &mut Told) -> Self {
        let names = list::argument_names(&tool.input_schema.parse().unwrap_or_default());
        let renames = portable(&names);
        let wanted: Vec<_> = names.iter().map(|name| renames.get(name).unwrap_or(name).clone()).collect();
        told.assign(&Vec::from_iter(names.iter().map(String::as_str)), &wanted, PORTABLE_ARGUMENT);
        Self(told.renames())
    }

    pub fn in_schema(&self, mut schema: Value) -> Value {
        list::rename_arguments(&mut schema, &self.0);
        schema
    }

    /// A pointer into the stored arguments, as the model knows the place.
    pub fn in_pointer(&self, pointer: &str) -> String {
        let aliased = self.0.iter().find_map(|(stored, alias)| {
            let rest = pointer.strip_prefix(&pointer_to("", stored))?;
            (rest.is_empty() || rest.starts_with('/')).then(|| format!("/{alias}{rest}"))
        });
        aliased.unwrap_or_else(|| pointer.to_owned())
    }

    /// A call's arguments under their stored names. Those that have them already stay.
    pub fn resolve(&self, arguments: &JsonText) -> JsonText {
        if self.0.is_empty() {
            return arguments.clone();
        }
        rename_members(arguments, self.0.iter().rev().map(|(stored, alias)| (alias, stored)))
    }
}
