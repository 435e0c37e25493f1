//! Finds function-style tools wherever people have them: bare, in a list, or in a whole API request or response.

use std::{collections::HashSet, sync::LazyLock};

use serde_json::Value;

use super::function::{self, definition, has_schema};
use crate::{
    Result,
    formats::{Clue, Format, Imported, ImportedTool, Part},
    json::JsonText,
    limits, message,
    model::Language,
};

/// The keys of lists that may hold any format's entries.
const LISTS: [&str; 2] = ["tools", "functions"];
/// What an entry reads as when nothing shows its format.
const FALLBACK: Format = Format::Openai;

/// The keys of lists that hold one format's entries.
static OWN_LISTS: LazyLock<Vec<(&str, Format)>> = LazyLock::new(|| {
    let keys = |format: Format| format.rules().list_keys().iter().map(move |key| (*key, format));
    Format::ALL.into_iter().flat_map(keys).collect()
});

#[derive(Default)]
struct Search<'a> {
    entries: Vec<(&'a Value, Format)>,
    /// The vendor's own tools, such as web search. They are not the user's to define.
    built_in: Vec<&'a str>,
    has_list: bool,
}

/// `None` when the documents hold neither a tool nor a list of tools.
pub fn read(documents: &[Value], language: Language) -> Result<Option<(Format, Imported)>> {
    let mut search = Search::default();
    let mut earlier = HashSet::new();
    for document in documents {
        let mut found = Search::default();
        found.anywhere(document);
        // Logs and training sets repeat the same tools in every request.
        if documents.len() > 1 {
            found.entries.retain(|(entry, _)| earlier.insert(*entry));
        }
        search.entries.extend(found.entries);
        search.built_in.extend(found.built_in);
        search.has_list |= found.has_list;
    }
    if !search.has_list && search.entries.is_empty() && search.built_in.is_empty() {
        return Ok(None);
    }
    limits::check_tool_count(search.entries.len())?;
    let mut formats = search.entries.iter().map(|(_, format)| *format);
    let format = formats.find(|format| !format.rules().is_generic()).unwrap_or(FALLBACK);
    let mut imported = Imported::for_platform(format.rules().platform());
    for (index, (entry, format)) in search.entries.into_iter().enumerate() {
        let name = definition(entry)["name"].as_str().filter(|name| !name.trim().is_empty());
        let tool = format.rules().read_entry(entry, language).map(|tool| mind_missing_schema(entry, tool));
        imported.add(name.map_or_else(|| format!("#{}", index + 1), str::to_owned), tool);
    }
    if !search.built_in.is_empty() {
        search.built_in.sort_unstable();
        search.built_in.dedup();
        imported.findings.push(message!("formats-built-in", names = search.built_in.join(", ")).note());
    }
    Ok(Some((format, imported)))
}

/// An entry whose parameters were not read says nothing about the stored ones.
fn mind_missing_schema(entry: &Value, mut tool: ImportedTool) -> ImportedTool {
    let is_absent = !has_schema(entry) && entry["type"] != "custom";
    let is_blank = is_absent || tool.entry.tool.input_schema == JsonText::default();
    let unread = is_blank.then(|| key_like_parameters(definition(entry))).flatten();
    if is_absent || unread.is_some() {
        let has_output = tool.entry.tool.output_schema.is_some();
        tool.carries.retain(|part| *part != Part::InputSchema && (has_output || *part != Part::OutputSchema));
    }
    tool.findings.extend(unread.map(|key| message!("formats-parameters-unread", key = key).warning()));
    tool
}

fn key_like_parameters(definition: &Value) -> Option<&str> {
    let found = definition.as_object()?.iter().find(|(key, value)| {
        let says = |words: &[&str]| words.iter().any(|word| key.to_ascii_lowercase().contains(word));
        let is_filled = match value {
            Value::Object(members) => !members.is_empty(),
            Value::Array(items) => !items.is_empty(),
            other => other.as_str().is_some_and(|text| text.contains("properties")),
        };
        let is_schema = says(&["schema", "param", "arg", "input", "properties"]) || value["properties"].is_object();
        is_filled && is_schema && !says(&["output", "response", "return", "description"])
    });
    found.map(|(key, _)| key.as_str())
}

fn is_tool(value: &Value) -> bool {
    let definition = definition(value);
    let is_described = function::member(definition, &["description", "endpoint_url", "display_name"]).is_some();
    // Many files that are no tools have a name and a description, but they have much else too.
    let is_brief = definition.as_object().is_some_and(|members| members.len() <= 4 && !members.contains_key("version"));
    let has_own_fields = || clues(value).any(|(_, clue)| clue == Clue::OwnFields);
    definition["name"].is_string() && (has_schema(value) || is_described && (is_brief || has_own_fields()))
        || value["type"] == "function" && definition["name"].is_string() && definition.get("arguments").is_none()
}

impl<'a> Search<'a> {
    fn anywhere(&mut self, value: &'a Value) {
        match value {
            Value::Array(items) if items.iter().any(is_tool) => self.list(value, None),
            Value::Array(items) => items.iter().for_each(|item| self.anywhere(item)),
            _ if self.lists_in(value) => {}
            _ if is_tool(value) => self.entry(value, None),
            Value::Object(members) => members.values().for_each(|member| self.anywhere(member)),
            _ => {}
        }
    }

    /// Reads the lists that an object holds, and says whether it had any.
    fn lists_in(&mut self, value: &'a Value) -> bool {
        let mut found = false;
        let holds_own_list = |list: &Value| OWN_LISTS.iter().any(|(key, _)| function::member(list, &[key]).is_some());
        let is_list = |list: &&Value| list.is_array() || holds_own_list(list);
        let own_lists = OWN_LISTS.iter().map(|(key, format)| (*key, Some(*format)));
        for (key, owner) in LISTS.map(|key| (key, None)).into_iter().chain(own_lists) {
            if let Some(list) = value.get(key).filter(is_list) {
                self.list(list, owner);
                found = true;
            }
        }
        found
    }

    fn list(&mut self, list: &'a Value, owner: Option<Format>) {
        self.has_list = true;
        for item in list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice) {
            if has_schema(item) || !self.lists_in(item) {
                self.entry(item, owner);
            }
        }
    }

    fn entry(&mut self, entry: &'a Value, owner: Option<Format>) {
        match built_in_name(entry) {
            Some(name) => self.built_in.push(name),
            None => self.entries.push((entry, owner.unwrap_or_else(|| format_of(entry)))),
        }
    }
}

fn built_in_name(entry: &Value) -> Option<&str> {
    let is_named = definition(entry).get("name").is_some();
    match entry["type"].as_str() {
        Some("function" | "custom") => None,
        Some(_) if is_named && has_schema(entry) => None,
        Some(kind) => Some(entry["name"].as_str().unwrap_or(kind)),
        None if is_named || has_schema(entry) || entry.get("function").is_some() => None,
        // Gemini names one by a key of its own: {"googleSearch": {}}.
        None => entry.as_object()?.iter().find(|(_, value)| value.is_object()).map(|(key, _)| key.as_str()),
    }
}

fn format_of(entry: &Value) -> Format {
    clues(entry).max_by_key(|(_, clue)| *clue).map_or(FALLBACK, |(format, _)| format)
}

fn clues(entry: &Value) -> impl Iterator<Item = (Format, Clue)> {
    Format::ALL.into_iter().filter_map(|format| Some((format, format.rules().recognise_entry(entry)?)))
}
