//! Tooldesk's own format: the model's serde form, less its defaults, with users' JSON in place instead of in strings.

mod record;

use std::collections::HashSet;

use record::{Record, Shape, blank};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    FileFormat, Imported, ImportedTool, Languages, Part,
    function::{number, wrong_type},
    text,
};
use crate::{
    Result,
    export::{Output, Writer},
    message,
    model::*,
    platforms::PlatformId,
};

const VERSION: u32 = 1;

static TOOLSET: Record =
    Record::requiring(&["name", "platform"], blank::<Toolset>, &[("ids", Shape::Map(&Shape::Words))]);

static TOOL: Record = Record::requiring(
    &["name"],
    || entry_members(&ToolEntry::default()),
    &[
        ("title", Shape::Text),
        ("description", Shape::Text),
        ("response_description", Shape::Text),
        ("input_schema", Shape::Json),
        ("output_schema", Shape::Json),
        ("execution", Shape::Record(&EXECUTION)),
        ("hints", Shape::Record(&HINTS)),
        ("instances", Shape::List(&INSTANCE)),
        ("app", Shape::Record(&APP)),
        ("drupal", Shape::Record(&DRUPAL)),
        ("cases", Shape::List(&CASE)),
    ],
);

static EXECUTION: Record = Record::new(blank::<Execution>, &[]);
static HINTS: Record = Record::new(blank::<Hints>, &[]);
static INSTANCE: Record = Record::filling(blank::<Instance>, &[("configuration", Shape::Json)]);
static APP: Record = Record::new(blank::<AppLink>, &[]);
static DRUPAL: Record = Record::new(blank::<DrupalConfig>, &[("other_keys", Shape::Json)]);
static CASE: Record = Record::new(
    blank::<Case>,
    &[("arguments", Shape::Json), ("instance", Shape::Words), ("expect", Shape::Record(&EXPECT))],
);
static EXPECT: Record =
    Record::new(blank::<Expect>, &[("contains", Shape::Words), ("json", Shape::Map(&Shape::AnyJson))]);

pub(super) struct ToolsetFile;

impl FileFormat for ToolsetFile {
    fn name(&self) -> &'static str {
        "tooldesk"
    }

    fn parts(&self) -> &'static [Part] {
        Part::ALL
    }

    fn languages(&self) -> Languages {
        Languages::Both
    }

    fn offers_yaml(&self) -> bool {
        true
    }

    fn may_be_empty(&self) -> bool {
        true
    }

    fn recognises_document(&self, document: &Value) -> bool {
        document.get("tooldesk").is_some()
    }

    fn read_documents(&self, mut documents: Vec<Value>, _language: Language) -> Result<Imported> {
        import(documents.remove(0))
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<Output> {
        Ok(writer.document(write(&bundle)))
    }
}

/// A toolset file to run from. Unlike an import, it is refused whole for one bad tool.
pub fn read(text: &str) -> Result<Bundle> {
    let (toolset, entries) = read_settings(text::parse(text)?)?;
    let tools: Vec<_> = read_tools(&toolset, entries).map(|(_, entry)| entry).collect::<Result<_>>()?;
    let mut names = HashSet::new();
    if let Some(repeated) = tools.iter().find(|entry| !names.insert(&entry.tool.name)) {
        return Err(message!("formats-name-repeated", name = repeated.tool.name).into());
    }
    Ok(Bundle { toolset, tools })
}

pub fn import(document: Value) -> Result<Imported> {
    let (toolset, entries) = read_settings(document)?;
    let mut imported = Imported::default();
    for (name, entry) in read_tools(&toolset, entries) {
        imported.add(name, entry.map(|entry| ImportedTool::new(entry, Part::ALL)));
    }
    Ok(Imported { toolset, ..imported })
}

pub fn write(bundle: &Bundle) -> Value {
    let language = bundle.toolset.model_language();
    let mut file = Map::from_iter([("tooldesk".to_owned(), VERSION.into())]);
    file.extend(TOOLSET.to_file(record::members(&bundle.toolset), language));
    let tools = bundle.tools.iter().map(|entry| Value::from(write_tool(entry, language)));
    file.insert("tools".to_owned(), tools.collect());
    file.into()
}

/// For showing what changed.
pub fn tool_as_yaml(entry: &ToolEntry, language: Language) -> String {
    text::to_yaml(&write_tool(entry, language).into(), text::YamlStyle::Plain)
}

pub fn settings_as_yaml(toolset: &Toolset) -> String {
    text::to_yaml(&TOOLSET.to_file(record::members(toolset), toolset.language).into(), text::YamlStyle::Plain)
}

fn write_tool(entry: &ToolEntry, language: Language) -> Map<String, Value> {
    TOOL.to_file(entry_members(entry), language)
}

/// In the file, what travels beside a tool is among its keys.
fn entry_members(entry: &ToolEntry) -> Map<String, Value> {
    let mut tool = record::members(&entry.tool);
    tool.insert("signed".to_owned(), entry.signed.into());
    tool.insert("cases".to_owned(), entry.cases.iter().map(|case| Value::from(record::members(case))).collect());
    tool
}

fn read_settings(document: Value) -> Result<(Toolset, Vec<Value>)> {
    let Value::Object(mut file) = document else { return Err(message!("formats-not-toolset-file").into()) };
    match file.shift_remove("tooldesk") {
        None => return Err(message!("formats-not-toolset-file").into()),
        Some(version) if number(&version) == Some(VERSION.into()) => {}
        Some(version) => return Err(message!("formats-version", version = version, known = VERSION).into()),
    }
    file.shift_remove("$schema");
    let tools = match file.shift_remove("tools") {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(tools)) => tools,
        Some(other) => return Err(wrong_type("tools", "array", &other)),
    };
    if let Some(platform) = file.get("platform").and_then(Value::as_str) {
        platform.parse::<PlatformId>()?;
    }
    Ok((deserialize(TOOLSET.to_model(file.into(), "", Language::default())?.into(), "")?, tools))
}

fn read_tools(toolset: &Toolset, entries: Vec<Value>) -> impl Iterator<Item = (String, Result<ToolEntry>)> {
    let language = toolset.model_language();
    entries.into_iter().enumerate().map(move |(index, entry)| {
        let name = entry["name"].as_str().map(str::to_owned);
        let place = format!("tools[{}]", name.clone().unwrap_or_else(|| index.to_string()));
        let entry = read_tool(entry, &place, language);
        (name.unwrap_or(place), entry)
    })
}

fn read_tool(entry: Value, place: &str, language: Language) -> Result<ToolEntry> {
    let mut tool = TOOL.to_model(entry, place, language)?;
    let (cases, signed) = (tool.shift_remove("cases"), tool.shift_remove("signed"));
    Ok(ToolEntry {
        cases: cases.map_or(Ok(Vec::new()), |cases| deserialize(cases, &record::within(place, "cases")))?,
        signed: signed.map_or(Ok(false), |signed| deserialize(signed, &record::within(place, "signed")))?,
        tool: deserialize(tool.into(), place)?,
    })
}

fn deserialize<T: DeserializeOwned>(value: Value, place: &str) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        let place = match path.as_str() {
            "." => place.to_owned(),
            index if index.starts_with('[') => format!("{place}{index}"),
            key => record::within(place, key),
        };
        message!("formats-bad-value", place = place, cause = error.inner()).into()
    })
}
