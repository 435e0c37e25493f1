//! Tooldesk's own format: the model's serde form, less its defaults, with users' JSON in place instead of in strings.

mod auth;
mod edit;
mod lines;
mod record;
mod trials;

use std::{collections::HashSet, sync::LazyLock};

pub use edit::{edit, edit_with};
use lines::Lines;
use record::{Record, RecordShape, blank};
use regex::Regex;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
pub(crate) use trials::WrittenTrial;

use super::{
    FileFormat, Identity, Imported, ImportedTool, Languages, ToolPart,
    function::{number, wrong_type},
    shared::fixed,
    text,
};
use crate::{
    Problem, Result,
    formats::{ExportOutput, Writer},
    message,
    model::*,
    parallel::in_parallel,
    platforms::PlatformId,
};

const VERSION: u32 = 1;

static TOOLSET: Record = Record::requiring(
    &["name", "platform"],
    blank::<Toolset>,
    &[
        ("ids", RecordShape::Map(&RecordShape::Words)),
        ("command", RecordShape::Command),
        ("envelope", RecordShape::Record(&ENVELOPE)),
        ("variables", RecordShape::Map(&RecordShape::AnyJson)),
        ("environments", RecordShape::List(&ENVIRONMENT)),
    ],
);

static ENVIRONMENT: Record =
    Record::requiring(&["name"], blank::<Environment>, &[("variables", RecordShape::Map(&RecordShape::AnyJson))]);
static ENVELOPE: Record =
    Record::new(blank::<Envelope>, &[("body", RecordShape::Json), ("retry", RecordShape::Record(&RETRY))]);
static RETRY: Record = Record::new(blank::<EnvelopeRetry>, &[]);

static TOOL: Record = Record::requiring(
    &["name"],
    || entry_members(&ToolEntry::default(), Execution::default().timeout_s),
    &[
        ("id", RecordShape::Words),
        ("title", RecordShape::Text),
        ("description", RecordShape::Text),
        ("response_description", RecordShape::Text),
        ("input_schema", RecordShape::Json),
        ("output_schema", RecordShape::Json),
        ("execution", RecordShape::Record(&EXECUTION)),
        ("retries", RecordShape::Record(&RETRIES)),
        ("hints", RecordShape::Record(&HINTS)),
        ("instances", RecordShape::List(&INSTANCE)),
        ("app", RecordShape::Record(&APP)),
        ("reply", RecordShape::Record(&REPLY)),
        ("drupal", RecordShape::Record(&DRUPAL)),
        ("other_keys", RecordShape::Map(&RecordShape::Json)),
        ("cases", RecordShape::List(&CASE)),
    ],
);

/// A timeout's default is the platform's, so the record has none.
static EXECUTION: Record = Record::new(|| execution_members(Execution::default(), Execution::default().timeout_s), &[]);
static RETRIES: Record = Record::new(blank::<RetryPlan>, &[]);
static HINTS: Record = Record::new(blank::<Hints>, &[]);
static INSTANCE: Record = Record::filling(blank_in_file::<Instance>, &[("configuration", RecordShape::Json)]);
static APP: Record = Record::new(blank::<AppLink>, &[]);
static REPLY: Record = Record::new(blank::<ReplyFields>, &[]);
static DRUPAL: Record = Record::new(blank::<DrupalConfig>, &[("other_keys", RecordShape::Json)]);
static CASE: Record = Record::new(
    blank_in_file::<Case>,
    &[
        ("arguments", RecordShape::Json),
        ("instance", RecordShape::Words),
        ("expect", RecordShape::Record(&EXPECT)),
        ("capture", RecordShape::Map(&RecordShape::Words)),
    ],
);
static EXPECT: Record = Record::new(
    blank::<Expect>,
    &[
        ("contains", RecordShape::Words),
        ("json", RecordShape::Map(&RecordShape::AnyJson)),
        ("schema", RecordShape::Json),
    ],
);

fn blank_in_file<T: Default + Serialize>() -> Map<String, Value> {
    without_uid(&T::default())
}

/// The vault's own ids mean nothing elsewhere.
fn without_uid(item: &impl Serialize) -> Map<String, Value> {
    let mut members = record::members(item);
    members.shift_remove("uid");
    members
}

pub(super) struct ToolsetFile;

impl FileFormat for ToolsetFile {
    fn name(&self) -> &'static str {
        "tooldesk"
    }

    fn identity(&self) -> Identity {
        Identity::Id
    }

    fn parts(&self) -> &'static [ToolPart] {
        ToolPart::ALL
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

    fn read_parsed(&self, text: &str, mut documents: Vec<Value>, _language: Language) -> Result<Imported> {
        text::refuse_conflicts(text)?;
        import(text, documents.remove(0))
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        Ok(writer.document(write(&bundle)))
    }
}

/// A toolset file to run from. Unlike an import, it is refused whole for one bad tool.
pub fn read(text: &str) -> Result<Bundle> {
    let document = parse(text)?;
    read_document(&text::unwrapped(text), document)
}

/// Whether the text is a toolset file, even a broken one.
pub fn is_one(text: &str) -> bool {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)(?:^|[{,])\s*["']?tooldesk["']?\s*:"#).expect("the pattern is valid"));
    // Most are known without being parsed.
    let is_plain = || text.starts_with("{\n  \"tooldesk\":") || text.lines().any(|line| line.starts_with("tooldesk:"));
    let has_key = || text::parse(text).map_or_else(|_| KEY.is_match(text), |it| it.get("tooldesk").is_some());
    text.contains("tooldesk") && (is_plain() || has_key())
}

fn parse(text: &str) -> Result<Value> {
    text::refuse_conflicts(&text::unwrapped(text))?;
    text::parse(text)
}

/// `text` is what the document was read from, for the lines of errors.
fn read_document(text: &str, document: Value) -> Result<Bundle> {
    let lines = Lines::of(text);
    let (toolset, entries, trials) = read_settings(document).map_err(|error| lines.of_settings(error))?;
    let tools: Vec<_> = read_tools(&toolset, entries, &lines).map(|(_, entry)| entry).collect::<Result<_>>()?;
    match repeated_name(&tools) {
        Some((index, error)) => Err(lines.of_tool(error, index, "")),
        None => Ok(Bundle { toolset, tools, trials }),
    }
}

/// The index of the first tool whose name an earlier one has.
fn repeated_name(tools: &[ToolEntry]) -> Option<(usize, Problem)> {
    let mut names = HashSet::new();
    let index = tools.iter().position(|entry| !names.insert(&entry.tool.name))?;
    Some((index, message!("formats-name-repeated", name = tools[index].tool.name).into()))
}

fn import(text: &str, document: Value) -> Result<Imported> {
    let lines = Lines::of(text);
    let (toolset, entries, trials) = read_settings(document).map_err(|error| lines.of_settings(error))?;
    let mut imported = Imported::default();
    for (name, entry) in read_tools(&toolset, entries, &lines) {
        imported.add(name, entry.map(|entry| ImportedTool::new(entry, ToolPart::ALL)));
    }
    let entries = imported.tools.iter_mut().map(|it| &mut it.entry);
    make_ids_distinct(entries.map(|entry| (&mut entry.file_id, &entry.tool.name)).collect());
    Ok(Imported { toolset, trials, ..imported })
}

pub fn write(bundle: &Bundle) -> Value {
    let mut file = write_settings(&bundle.toolset);
    let tools = in_parallel(bundle.tools.iter().collect(), |entry| Value::from(write_tool(entry, &bundle.toolset)));
    file.insert("tools".to_owned(), tools.into());
    file.extend((!bundle.trials.is_empty()).then(|| ("trials".to_owned(), trials::write(&bundle.trials))));
    file.into()
}

fn write_settings(toolset: &Toolset) -> Map<String, Value> {
    let mut file = Map::from_iter([("tooldesk".to_owned(), VERSION.into())]);
    file.extend(TOOLSET.to_file(settings_members(toolset), toolset.model_language()));
    file
}

/// For showing what changed.
pub fn tool_as_yaml(entry: &ToolEntry, toolset: &Toolset) -> String {
    text::to_yaml(&write_tool(entry, toolset).into(), text::YamlStyle::Plain)
}

/// All but the tools.
pub fn settings_as_yaml(toolset: &Toolset, trials: &[Trial]) -> String {
    let mut settings = TOOLSET.to_file(settings_members(toolset), toolset.language);
    settings.extend((!trials.is_empty()).then(|| ("trials".to_owned(), trials::write(trials))));
    text::to_yaml(&settings.into(), text::YamlStyle::Plain)
}

fn write_tool(entry: &ToolEntry, toolset: &Toolset) -> Map<String, Value> {
    TOOL.to_file(entry_members(entry, toolset.platform.profile().timeout_s), toolset.model_language())
}

fn execution_members(execution: Execution, usual_timeout_s: u32) -> Map<String, Value> {
    let mut members = record::members(&execution);
    if execution.timeout_s == usual_timeout_s {
        members["timeout_s"] = Value::Null;
    }
    members
}

/// In the file, what travels beside a tool is among its keys.
fn entry_members(entry: &ToolEntry, usual_timeout_s: u32) -> Map<String, Value> {
    let mut tool = record::members(&entry.tool);
    tool["execution"] = execution_members(entry.tool.execution, usual_timeout_s).into();
    let id = Some(entry.file_id()).filter(|id| *id != entry.tool.name).unwrap_or_default();
    tool.shift_insert(1, "id".to_owned(), id.into());
    tool["instances"] = entry.tool.instances.iter().map(|instance| Value::from(without_uid(instance))).collect();
    auth::to_file(tool["http"].get_mut("auth"));
    if let Some(fixed) = tool["http"].get_mut("fixed") {
        *fixed = entry.tool.http.fixed.iter().map(fixed::write).collect();
    }
    let case = |case: &Case| {
        let mut members = without_uid(case);
        if let Some(instance) = entry.tool.instances.iter().find(|it| Some(&it.uid) == case.instance.as_ref()) {
            members["instance"] = instance.id.as_str().into();
        }
        Value::from(members)
    };
    tool.insert("signed".to_owned(), entry.signed.into());
    tool.insert("cases".to_owned(), entry.cases.iter().map(case).collect());
    tool
}

fn settings_members(toolset: &Toolset) -> Map<String, Value> {
    let mut settings = record::members(toolset);
    auth::to_file(settings.get_mut("auth"));
    settings["fixed"] = toolset.fixed.iter().map(fixed::write).collect();
    let environments = settings["environments"].as_array_mut().into_iter().flatten();
    for environment in environments.filter_map(Value::as_object_mut).filter(|it| it["id"] == it["name"]) {
        environment.shift_remove("id");
    }
    settings
}

/// The ids that an import gives these tools.
pub(crate) fn distinct_ids(tools: &[ToolEntry]) -> Vec<String> {
    let mut ids: Vec<_> = tools.iter().map(|entry| entry.file_id().to_owned()).collect();
    make_ids_distinct(ids.iter_mut().zip(tools.iter().map(|entry| &entry.tool.name)).collect());
    ids
}

/// Each is an id with its name. One that is written out wins over one that is only a name.
fn make_ids_distinct(mut all: Vec<(&mut String, &String)>) {
    all.sort_by_key(|(id, name)| id.is_empty() || id == name);
    let mut taken = HashSet::new();
    for (id, name) in all {
        let wanted = if id.is_empty() { name.clone() } else { id.clone() };
        let free = free_id(&wanted, |id| taken.contains(id));
        if free != wanted {
            id.clone_from(&free);
        }
        taken.insert(free);
    }
}

fn read_settings(document: Value) -> Result<(Toolset, Vec<Value>, Vec<Trial>)> {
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
    crate::limits::check_tool_count(tools.len())?;
    let trials = trials::read(file.shift_remove("trials").unwrap_or_default())?;
    if let Some(platform) = file.get("platform").and_then(Value::as_str) {
        platform.parse::<PlatformId>()?;
    }
    auth::to_model(file.get_mut("auth"), "auth")?;
    let fixed = read_fixed(file.shift_remove("fixed"), "fixed")?;
    let mut toolset: Toolset = deserialize(TOOLSET.to_model(file.into(), "", Language::default())?.into(), "")?;
    make_ids_distinct(toolset.environments.iter_mut().map(|it| (&mut it.id, &it.name)).collect());
    Ok((Toolset { fixed, ..toolset }, tools, trials))
}

fn read_tools(
    toolset: &Toolset,
    entries: Vec<Value>,
    lines: &Lines,
) -> impl Iterator<Item = (String, Result<ToolEntry>)> {
    let read = in_parallel(entries.into_iter().enumerate().collect(), |(index, entry): (usize, Value)| {
        let name = entry["name"].as_str().map(str::to_owned);
        let place = format!("tools[{}]", name.clone().unwrap_or_else(|| index.to_string()));
        (read_tool(entry, &place, toolset), name, place)
    });
    read.into_iter().enumerate().map(move |(index, (entry, name, place))| {
        let entry = entry.map_err(|error| lines.of_tool(error, index, &place));
        (name.unwrap_or(place), entry)
    })
}

fn read_tool(mut entry: Value, place: &str, toolset: &Toolset) -> Result<ToolEntry> {
    auth::to_model(entry.pointer_mut("/http/auth"), &record::within(place, "http.auth"))?;
    let mut tool = TOOL.to_model(entry, place, toolset.model_language())?;
    let timeout_s = &mut tool.entry("execution").or_insert(Value::Null)["timeout_s"];
    if timeout_s.is_null() {
        *timeout_s = toolset.platform.profile().timeout_s.into();
    }
    let fixed = tool.get_mut("http").and_then(|http| http.as_object_mut()?.shift_remove("fixed"));
    let [id, cases, signed] = ["id", "cases", "signed"].map(|key| tool.shift_remove(key));
    let mut entry = ToolEntry {
        file_id: id.map_or(Ok(String::new()), |id| deserialize(id, &record::within(place, "id")))?,
        cases: cases.map_or(Ok(Vec::new()), |cases| deserialize(cases, &record::within(place, "cases")))?,
        signed: signed.map_or(Ok(false), |signed| deserialize(signed, &record::within(place, "signed")))?,
        tool: deserialize(tool.into(), place)?,
    };
    entry.tool.http.fixed = read_fixed(fixed, &record::within(place, "http.fixed"))?;
    tell_cases_apart(&mut entry.cases);
    Ok(entry)
}

fn read_fixed(written: Option<Value>, place: &str) -> Result<Vec<FixedValue>> {
    let written: Option<Vec<fixed::WrittenFixedValue>> = deserialize(written.unwrap_or_default(), place)?;
    Ok(written.into_iter().flatten().map(FixedValue::from).collect())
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
