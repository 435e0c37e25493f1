//! Finds function-style tools wherever people have them: bare, in a list, or in a whole API request or response.

use std::{collections::HashSet, sync::LazyLock};

use serde_json::{Map, Value};

use crate::{
    Result,
    formats::{Clue, Format, Imported, ImportedTool, ToolPart},
    function::{self, definition, has_schema},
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
    let (mut earlier, mut is_unmarked) = (HashSet::new(), false);
    for document in documents {
        let mut found = Search::default();
        // Texts for stored tools, or functions that take nothing.
        let items = document.as_array().map_or(std::slice::from_ref(document), Vec::as_slice);
        if !items.is_empty() && items.iter().all(is_only_named) {
            is_unmarked = true;
            found.list(document, None);
        } else {
            found.anywhere(document);
        }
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
    imported.findings.extend(is_unmarked.then(|| message!("formats-only-named").warning()));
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
    let is_empty = is_absent || tool.entry.tool.input_schema == JsonText::default();
    let unread = is_empty.then(|| key_like_parameters(definition(entry))).flatten();
    if is_absent || unread.is_some() {
        let has_output = tool.entry.tool.output_schema.is_some();
        tool.carries.retain(|part| *part != ToolPart::InputSchema && (has_output || *part != ToolPart::OutputSchema));
    }
    let parameters = &definition(entry)["parameters"];
    let is_odd = parameters.is_object() && !is_blank(parameters) && !is_object_schema(parameters);
    if is_odd && tool.entry.tool.input_schema.parse().is_ok_and(|schema| schema == *parameters) {
        tool.findings.push(message!("formats-parameters-no-schema").warning());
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

/// Whether it bears a mark of a tool. Any record may have a name, a description and something called `parameters`.
fn is_tool(value: &Value) -> bool {
    let definition = definition(value);
    if !definition["name"].is_string() || definition.get("arguments").is_some() && !has_schema(value) {
        return false;
    }
    let is_described = function::member(definition, &["description", "endpoint_url", "display_name"]).is_some();
    let has_parameters = match &definition["parameters"] {
        // The other keys of a schema are marks in themselves.
        Value::Null => has_schema(value),
        Value::Array(items) if !items.is_empty() => {
            items.iter().all(|item| item["type"].is_string()) && (is_described || is_bare(definition))
        }
        parameters => is_object_schema(parameters) || is_bare(definition) && (is_described || is_blank(parameters)),
    };
    let has_own_fields = || {
        let is_own = |(_, clue)| matches!(clue, Clue::OwnFields | Clue::Wrapper);
        !definition["parameters"].is_array() && clues(value).any(is_own) && (is_described || is_bare(definition))
    };
    let has_misnamed_parameters = || {
        let key = key_like_parameters(definition).filter(|_| is_described && is_brief(definition));
        key.is_some_and(|key| key.contains("param") || is_object_schema(&definition[key]))
    };
    let is_senlers = || {
        function::member(definition, &["endpoint_url", "execution_mode", "display_description"]).is_some()
            && is_described
    };
    value["type"] == "function" || has_parameters || has_own_fields() || is_senlers() || has_misnamed_parameters()
}

fn is_object_schema(value: &Value) -> bool {
    match value {
        Value::String(text) => text.trim_start().starts_with('{') && text.contains("\"properties\""),
        _ => {
            value["type"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("object"))
                || value["properties"].is_object()
                || ["$schema", "$ref", "anyOf", "oneOf", "allOf"].iter().any(|key| value.get(key).is_some())
        }
    }
}

fn is_blank(value: &Value) -> bool {
    value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty)
}

/// It has nothing that a function's definition would not.
fn is_bare(definition: &Value) -> bool {
    const KEYS: [&str; 6] = ["name", "title", "description", "parameters", "strict", "requireConfirmation"];
    definition.as_object().is_some_and(|members| members.keys().all(|key| KEYS.contains(&key.as_str())))
}

fn is_brief(definition: &Value) -> bool {
    definition.as_object().is_some_and(|members| members.len() <= 4 && !members.contains_key("version"))
}

/// It would be a tool without parameters, if a list of tools held it.
fn is_only_named(value: &Value) -> bool {
    value.get("parameters").is_none() && value["name"].is_string() && value["description"].is_string() && is_bare(value)
}

/// Build files and inventories have lists called `tools` and `functions` too.
fn holds_tools(list: &[Value]) -> bool {
    let is_entry = |item: &Value| {
        is_tool(item)
            || has_schema(item)
            || clues(item).next().is_some()
            || is_bare(definition(item))
            || item["name"].is_string() && item["description"].is_string() && is_brief(item)
            || built_in_name(item).is_some()
            || LISTS.into_iter().chain(OWN_LISTS.iter().map(|(key, _)| *key)).any(|key| item[key].is_array())
    };
    list.is_empty() || list.iter().any(is_entry)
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
        let own_lists = OWN_LISTS.iter().map(|(key, format)| (*key, Some(*format)));
        for (key, owner) in LISTS.map(|key| (key, None)).into_iter().chain(own_lists) {
            let is_list = |list: &&Value| {
                list.as_array().is_some_and(|items| owner.is_some() || holds_tools(items)) || holds_own_list(list)
            };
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
