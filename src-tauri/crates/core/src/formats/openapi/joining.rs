//! A description in several files as one document. This says which files it wants; the caller decides what may be read.

use std::{borrow::Cow, collections::HashMap, sync::LazyLock};

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use url::Url;

use super::{follow, members, recognises};
use crate::{
    Finding, Message, Result,
    formats::text,
    json::{self, pointer_to},
    limits, message,
    schema::{Refs, weight},
};

/// The joined document has each other file here, by its number and then its name.
const PARTS: &str = "x-tooldesk-parts";
/// And here why each of the rest was not read.
const UNREAD: &str = "x-tooldesk-unread";
/// Of a URL or a pointer that references are resolved against, since each of them copies it.
const LONGEST_ADDRESS: usize = 2048;
const MOST_REPORTED: usize = 20;

/// The keys whose members have names of the author's choosing.
const NAME_MAPS: [&str; 12] = [
    "properties",
    "patternProperties",
    "dependentSchemas",
    "$defs",
    "definitions",
    "schemas",
    "responses",
    "parameters",
    "headers",
    "requestBodies",
    "examples",
    "encoding",
];

static OUTSIDE_REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\$ref["']?\s*:\s*["']?[^#"'\s{]"#).expect("the pattern is valid"));

pub struct DocumentFiles {
    /// The first is the document itself.
    files: IndexMap<Url, Result<Value, Message>>,
    /// The file and the pointer of what has a URL: a file, a `$self`, an `$id` or an anchor.
    named: HashMap<Url, (usize, String)>,
    bases: Vec<Url>,
    /// In the order in which [`walk`] meets them.
    links: Vec<Link>,
    asked: usize,
    bytes: usize,
    values: usize,
}

struct Link {
    reference: String,
    file: usize,
    position: Position,
}

#[derive(Clone, Copy, Default)]
struct Position {
    /// The index of the URL that references here are relative to.
    base: usize,
    is_name_map: bool,
    /// No tool needs what is here, so no file is read for it.
    in_extension: bool,
    /// A text or an example stands here, which a reference can only be replaced with.
    is_data: bool,
}

impl DocumentFiles {
    /// `None` unless `text` is an OpenAPI document that refers to other files.
    pub fn of(text: &str, location: Url) -> Option<Self> {
        if !(text.contains("openapi") || text.contains("swagger")) || !OUTSIDE_REFERENCE.is_match(text) {
            return None;
        }
        let parts = Self::new(text::parse(text).ok().filter(recognises)?, location);
        parts.links.iter().any(|link| !link.reference.starts_with('#')).then_some(parts)
    }

    fn new(document: Value, mut location: Url) -> Self {
        location.set_fragment(None);
        let (files, named, bases, links) = Default::default();
        let (bytes, values) = (weight(&document), json::count_values(&document));
        let mut parts = Self { files, named, bases, links, asked: 0, bytes, values };
        parts.insert(location, Ok(document));
        parts
    }

    /// The next file to [`give`](Self::give).
    pub fn wanted(&mut self) -> Option<Url> {
        while let Some(link) = self.links.get(self.asked) {
            self.asked += 1;
            let url = self.address(link).filter(|url| !self.named.contains_key(url) && !self.files.contains_key(url));
            if url.is_some() && !link.position.in_extension {
                return url;
            }
        }
        None
    }

    /// Takes a file's text, or the reason why it was not read. Fails only past a limit of the whole import.
    pub fn give(&mut self, url: Url, text: Result<String>) -> Result<()> {
        if self.files.len() >= limits::DOCUMENT_FILES {
            return Err(message!("openapi-too-many-files", limit = limits::DOCUMENT_FILES).into());
        }
        self.bytes += text.as_ref().map_or(0, String::len);
        text::check_size(self.bytes)?;
        let value =
            text.and_then(|text| if url.path().ends_with(".md") { Ok(text.into()) } else { text::parse(&text) });
        self.values += value.as_ref().map_or(0, json::count_values);
        check_values(self.values)?;
        self.insert(url, value.map_err(|error| error.message));
        Ok(())
    }

    fn insert(&mut self, url: Url, mut value: Result<Value, Message>) {
        let file = self.files.len();
        if let Ok(value) = &mut value {
            self.named.insert(url.clone(), (file, String::new()));
            let start = Position { base: self.bases.len(), ..Position::default() };
            self.bases.push(url.clone());
            walk(value, start, &mut String::new(), &mut |members, position, pointer| {
                self.note_names(members, (file, pointer), position);
                if let Some(Value::String(reference)) = members.get("$ref") {
                    self.links.push(Link { reference: reference.clone(), file, position: *position });
                }
            });
        }
        self.files.insert(url, value);
    }

    fn note_names(&mut self, members: &Map<String, Value>, (file, pointer): (usize, &str), position: &mut Position) {
        for (key, mark) in [("$self", ""), ("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#")] {
            let Some(Value::String(name)) = members.get(key) else { continue };
            let url = self.bases[position.base].join(&format!("{mark}{}", name.trim_end_matches('#'))).ok();
            let Some(url) = url.filter(|url| url.as_str().len().max(pointer.len()) <= LONGEST_ADDRESS) else {
                continue;
            };
            if url.fragment().is_none() {
                position.base = self.bases.len();
                self.bases.push(url.clone());
            }
            self.named.entry(url).or_insert_with(|| (file, pointer.to_owned()));
        }
    }

    fn location(&self, file: usize) -> &Url {
        self.files.get_index(file).expect("a link is in a file").0
    }

    /// What a link names, less its fragment. A file that says it lives elsewhere still has its neighbours beside it.
    fn address(&self, link: &Link) -> Option<Url> {
        let (base, location) = (&self.bases[link.position.base], self.location(link.file));
        let written = link.reference.split('#').next().unwrap_or_default();
        if written.is_empty() {
            return Some(base.clone());
        }
        let url = match base.join(written) {
            Ok(url) if base == location || self.named.contains_key(&url) => url,
            Ok(url) => base.make_relative(&url).and_then(|relative| location.join(&relative).ok()).unwrap_or(url),
            Err(_) => location.join(written).ok()?,
        };
        (url.as_str().len() <= LONGEST_ADDRESS).then_some(url)
    }

    /// The file and the pointer that a link leads to.
    fn target(&self, link: &Link) -> Option<(usize, String)> {
        let fragment = link.reference.split_once('#').map_or("", |(_, fragment)| fragment);
        let url = self.address(link)?;
        let (file, start) = self.named.get(&url)?;
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return self.named.get(&url.join(&format!("#{fragment}")).ok()?).cloned();
        }
        let pointer = percent_decode_str(fragment).decode_utf8().ok()?;
        // People write `#/components/…` inside a schema that has an `$id`, and mean the file.
        let found =
            [format!("{start}{pointer}"), pointer.to_string()].into_iter().find(|it| self.at(*file, it).is_some());
        // The document's own pointer may lead through a reference, as `schemas: {$ref: …}` is.
        Some((*file, found.or_else(|| (*file == 0).then(|| pointer.into_owned()))?))
    }

    fn at(&self, file: usize, pointer: &str) -> Option<&Value> {
        self.files[file].as_ref().ok()?.pointer(pointer)
    }

    /// The files that are only pieces of this document. Another description that lends it schemas is not one.
    pub fn pieces(&self) -> impl Iterator<Item = &Url> {
        let lent = self.links.iter().filter_map(|link| self.target(link).filter(|(file, _)| *file != link.file));
        let with_paths_taken: Vec<_> = lent.filter(|(_, to)| to.starts_with("/paths")).map(|(file, _)| file).collect();
        let stands_alone = |value: &Value| recognises(value) && members(&value["paths"]).next().is_some();
        (self.files.iter().enumerate().skip(1))
            .filter(move |(file, (_, value))| {
                !value.as_ref().is_ok_and(stands_alone) || with_paths_taken.contains(file)
            })
            .map(|(_, (url, _))| url)
    }

    /// The one document, as JSON.
    pub fn joined(self) -> Result<String> {
        let text = self.document()?.to_string();
        text::check_size(text.len()).map(|()| text)
    }

    fn document(mut self) -> Result<Value> {
        let names: Vec<_> = self.files.keys().map(stem).collect();
        let (mut replacements, mut unread) = (Vec::new(), IndexMap::new());
        for link in &self.links {
            let replacement = match self.target(link) {
                Some((file, pointer)) if link.position.is_data => self.at(file, &pointer).cloned().unwrap_or_default(),
                Some((0, pointer)) => json!({"$ref": reference_to(&pointer)}),
                Some((file, pointer)) => {
                    json!({"$ref": reference_to(&format!("/{PARTS}/{file}/{}{pointer}", names[file]))})
                }
                None if link.file == 0 && link.reference.starts_with('#') => json!({"$ref": link.reference}),
                None => {
                    let (name, fragment, reason) = self.failure(link);
                    unread.extend(reason.filter(|_| !link.position.in_extension).map(|reason| (name.clone(), reason)));
                    json!({"$ref": format!("{name}{fragment}")})
                }
            };
            self.bytes += weight(&replacement);
            self.values += json::count_values(&replacement).saturating_sub(2);
            text::check_size(self.bytes).and_then(|()| check_values(self.values))?;
            replacements.push(replacement);
        }

        let (mut replacements, mut others) = (replacements.into_iter(), Map::new());
        let mut document = Value::Null;
        for (file, value) in self.files.into_values().enumerate() {
            let Ok(mut value) = value else { continue };
            replace_links(&mut value, &mut replacements);
            match file {
                0 => document = value,
                _ => drop(others.insert(file.to_string(), Value::from_iter([(names[file].as_str(), value)]))),
            }
        }
        document[PARTS] = others.into();
        document[UNREAD] = json!(Vec::from_iter(unread.into_iter().take(MOST_REPORTED)));
        fill_sections(&mut document)?;
        Ok(document)
    }

    /// The file as seen from the document, the link's fragment, and why the link leads nowhere.
    fn failure<'l>(&self, link: &'l Link) -> (String, &'l str, Option<Message>) {
        let (written, fragment) = link.reference.split_at(link.reference.find('#').unwrap_or(link.reference.len()));
        let Some(url) = self.address(link) else { return (written.to_owned(), fragment, None) };
        let relative = self.location(0).make_relative(&url).filter(|relative| !relative.is_empty());
        let name = match written.starts_with('/') || written.contains(':') {
            true => written.to_owned(),
            false => relative.unwrap_or_else(|| stem(&url)),
        };
        let reason = match self.files.get(&url) {
            _ if self.named.contains_key(&url) => Some(message!("openapi-ref-missing", reference = fragment)),
            file => file.and_then(|file| file.as_ref().err().cloned()),
        };
        (name, fragment, reason)
    }
}

/// A document that came alone, with each reference to its `$self`, an `$id` or an anchor as a plain pointer.
pub(super) fn with_plain_references(document: &Value) -> Result<Cow<'_, Value>> {
    fn has_names(value: &Value) -> bool {
        match value {
            Value::Object(members) => members.iter().any(|(key, member)| {
                matches!(key.as_str(), "$self" | "$id" | "$anchor" | "$dynamicAnchor") || has_names(member)
            }),
            Value::Array(items) => items.iter().any(has_names),
            _ => false,
        }
    }
    if document.get(PARTS).is_some() || !has_names(document) {
        return Ok(Cow::Borrowed(document));
    }
    let nowhere = Url::parse("file:///openapi").expect("the URL is valid");
    DocumentFiles::new(document.clone(), nowhere).document().map(Cow::Owned)
}

/// A warning for each file that was wanted and not read, under the file's name.
pub(super) fn findings(document: &Value) -> Vec<Finding> {
    let unread = Vec::<(String, Message)>::deserialize(&document[UNREAD]).unwrap_or_default();
    unread.into_iter().take(MOST_REPORTED).map(|(name, reason)| reason.warning().for_tool(name)).collect()
}

/// The reference of what only stands for another file, as `Pet: {$ref: Pet.yaml}` does.
pub(super) fn forwarded(value: &Value) -> Option<&str> {
    let reference = value["$ref"].as_str().filter(|_| members(value).count() == 1)?;
    reference.strip_prefix("#/")?.starts_with(PARTS).then_some(reference)
}

/// Visits each object that is not data, parents first.
fn walk(
    value: &mut Value,
    mut position: Position,
    pointer: &mut String,
    visit: &mut impl FnMut(&Map<String, Value>, &mut Position, &str),
) {
    if let Value::Object(members) = value {
        visit(members, &mut position, pointer);
    }
    let length = pointer.len();
    for (key, child, position) in children(value, position) {
        pointer.push_str(&pointer_to("", &key));
        walk(child, position, pointer, visit);
        pointer.truncate(length);
    }
}

/// Meets the links in the order in which [`walk`] does.
fn replace_links(root: &mut Value, replacements: &mut impl Iterator<Item = Value>) {
    let mut waiting = vec![(root, Position::default())];
    while let Some((value, position)) = waiting.pop() {
        match value["$ref"].is_string().then(|| replacements.next()).flatten() {
            Some(data) if position.is_data => {
                *value = data;
                continue;
            }
            Some(mut link) => value["$ref"] = link["$ref"].take(),
            None => {}
        }
        waiting.extend(children(value, position).into_iter().rev().map(|(_, child, position)| (child, position)));
    }
}

/// The objects and lists inside a value in which a `$ref` is a reference.
fn children(value: &mut Value, parent: Position) -> Vec<(Cow<'_, str>, &mut Value, Position)> {
    let plain = Position { is_name_map: false, ..parent };
    let position = |key: &str, member: &Value| {
        let names_file = member["$ref"].as_str().is_some_and(|to| !to.starts_with('#')) && members(member).count() == 1;
        match key {
            _ if !member.is_object() && !member.is_array() => None,
            _ if parent.is_name_map => Some(plain),
            "description" | "summary" | "example" | "value" if names_file => Some(Position { is_data: true, ..plain }),
            "example" | "default" | "enum" | "const" => None,
            "examples" if member.is_array() => None,
            _ => Some(Position {
                is_name_map: member.is_object() && NAME_MAPS.contains(&key),
                in_extension: parent.in_extension || key.starts_with("x-") && key != "x-ms-paths",
                ..plain
            }),
        }
    };
    match value {
        Value::Object(members) => (members.iter_mut())
            .filter_map(|(key, member)| position(key, member).map(|position| (key.into(), member, position)))
            .collect(),
        Value::Array(items) => (items.iter_mut().enumerate())
            .filter(|(_, item)| item.is_object() || item.is_array())
            .map(|(index, item)| (index.to_string().into(), item, plain))
            .collect(),
        _ => Vec::new(),
    }
}

/// OpenAPI allows no reference for a whole section, as `paths: {$ref: …}`, but bundlers do and people rely on it.
fn fill_sections(document: &mut Value) -> Result<()> {
    let top = ["info", "servers", "tags", "security", "paths", "webhooks", "components"];
    let of_swagger = ["definitions", "parameters", "securityDefinitions"];
    let components =
        ["schemas", "parameters", "requestBodies", "securitySchemes", "pathItems", "mediaTypes", "examples"];
    let sections = top.iter().chain(&of_swagger).map(|key| format!("/{key}"));
    for pointer in sections.chain(components.iter().map(|key| format!("/components/{key}"))) {
        let section = document.pointer(&pointer).filter(|section| section["$ref"].is_string());
        let Some(mut filled) = section.and_then(|it| follow(&Refs::new(document), it).ok()).cloned() else { continue };
        let section = document.pointer_mut(&pointer).expect("it was just found");
        if let (Value::Object(filled), Value::Object(beside)) = (&mut filled, section.take()) {
            filled.extend(beside.into_iter().filter(|(key, _)| key != "$ref"));
        }
        *section = filled;
        check_values(json::count_values(document))?;
    }
    Ok(())
}

fn check_values(count: usize) -> Result<()> {
    if count > limits::VALUES { Err(message!("import-too-many-values", count = limits::VALUES).into()) } else { Ok(()) }
}

fn reference_to(pointer: &str) -> String {
    format!("#{}", pointer.replace('%', "%25"))
}

/// `Pet` of `schemas/Pet.yaml`, which names the schema in the tools that use it.
fn stem(url: &Url) -> String {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    let stem = percent_decode_str(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).decode_utf8_lossy();
    if stem.is_empty() { "Part".to_owned() } else { stem.replace(['/', '~'], "_") }
}
