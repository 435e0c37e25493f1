//! A tool as Senler's API has it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Clue, ExportOutput, FileFormat, ImportedTool, Languages, ToolPart, Writer, function, stored_json};
use crate::{
    Finding, Result, message,
    model::{Bilingual, Bundle, Execution, Language, Tool, ToolEntry, Toolset},
    platforms::PlatformId,
    schema::scalars::{self, ScalarParameter},
};

pub(super) const PARTS: &[ToolPart] = &[
    ToolPart::Title,
    ToolPart::Description,
    ToolPart::ResponseDescription,
    ToolPart::AgentDescription,
    ToolPart::Url,
    ToolPart::InputSchema,
    ToolPart::Execution,
    ToolPart::Configurable,
];

pub(super) struct Senler;

impl FileFormat for Senler {
    fn name(&self) -> &'static str {
        "senler"
    }

    fn parts(&self) -> &'static [ToolPart] {
        PARTS
    }

    fn languages(&self) -> Languages {
        Languages::Both
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        let is_own = function::member(entry, &["display_description", "endpoint_url", "execution_mode"]).is_some()
            || entry["parameters"].as_array().is_some_and(|list| !list.is_empty());
        is_own.then_some(Clue::OwnFields)
    }

    fn read_entry(&self, entry: &Value, _language: Language) -> Result<ImportedTool> {
        import_tool(entry)
    }

    fn platform(&self) -> PlatformId {
        PlatformId::Senler
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries = each_tool(bundle, writer, write_tool);
        Ok(writer.document(Value::from_iter([("tools", entries)])))
    }
}

fn import_tool(entry: &Value) -> Result<ImportedTool> {
    let named = function::read(entry, &[], Language::Ru)?;
    let (usual, mut findings) = (Execution::default(), Vec::new());
    let input_schema = match &entry["parameters"] {
        Value::Object(_) => function::schema(entry, &["parameters"])?.unwrap_or_default(),
        _ => stored_json(&scalars::to_schema(&parameters(entry)?))?,
    };
    let tool = Tool {
        title: both_languages(entry, "display_name")?.unwrap_or_default(),
        description: both_languages(entry, "display_description")?.unwrap_or_else(|| named.description.clone()),
        response_description: both_languages(entry, "response_description")?.unwrap_or_default(),
        agent_description: function::text(entry, "agent_description_override")?.to_owned(),
        url: function::text(entry, "endpoint_url")?.to_owned(),
        input_schema,
        execution: Execution {
            mode: optional(entry, "execution_mode")?.unwrap_or(usual.mode),
            timeout_s: timeout_s(entry, &mut findings)?.unwrap_or(usual.timeout_s),
            retry: optional(entry, "retry_policy")?.unwrap_or(usual.retry),
        },
        configurable: optional(entry, "configurable")?.unwrap_or_default(),
        allow_multiple: optional(entry, "allow_multiple_bindings")?.unwrap_or_default(),
        ..named
    };
    let has = |keys: &[&str]| keys.iter().any(|key| entry.get(key).is_some());
    let mut imported = ImportedTool { findings, ..ImportedTool::new(tool, PARTS) };
    imported.carries.retain(|part| match part {
        ToolPart::AgentDescription => has(&["agent_description_override"]),
        ToolPart::Execution => has(&["execution_mode", "request_timeout_ms", "retry_policy"]),
        ToolPart::Configurable => has(&["configurable", "allow_multiple_bindings"]),
        _ => true,
    });
    Ok(imported)
}

fn parameters(entry: &Value) -> Result<Vec<ScalarParameter>> {
    let parameter = |row: &Value| {
        Ok(ScalarParameter {
            name: optional(row, "name")?.ok_or(message!("formats-key-missing", place = "parameters.name"))?,
            kind: optional(row, "type")?.ok_or(message!("formats-key-missing", place = "parameters.type"))?,
            description: optional(row, "description")?.unwrap_or_default(),
            required: optional(row, "required")?.unwrap_or_default(),
        })
    };
    match &entry["parameters"] {
        Value::Null => Ok(Vec::new()),
        Value::Array(rows) => rows.iter().map(parameter).collect(),
        other => Err(function::wrong_type("parameters", "array", other)),
    }
}

fn timeout_s(entry: &Value, flaws: &mut Vec<Finding>) -> Result<Option<u32>> {
    const KEY: &str = "request_timeout_ms";
    match function::count(entry, KEY, 1000, flaws)? {
        Some(0) => Err(function::bad_value(KEY, &entry[KEY])),
        seconds => Ok(seconds),
    }
}

fn optional<'a, T: Deserialize<'a>>(entry: &'a Value, key: &str) -> Result<Option<T>> {
    Option::deserialize(&entry[key]).map_err(|cause| message!("formats-bad-value", place = key, cause = cause).into())
}

fn both_languages(entry: &Value, key: &str) -> Result<Option<Bilingual>> {
    Ok(match &entry[key] {
        Value::Null => None,
        both @ Value::Object(_) => Some(Bilingual::new(function::text(both, "en")?, function::text(both, "ru")?)),
        _ => Some(Bilingual::only(Language::Ru, function::text(entry, key)?)),
    })
}

/// Gives `write` each tool with its whole URL and its parameters as Senler's flat list.
pub(super) fn each_tool<T: Send>(
    bundle: Bundle,
    writer: &mut Writer,
    write: fn(&Tool, &[ScalarParameter]) -> T,
) -> Vec<T> {
    let senler = Toolset { platform: PlatformId::Senler, ..Toolset::default() };
    writer.each(bundle, senler.rules().name_rule(), |writer, ToolEntry { mut tool, .. }| {
        tool.url = writer.toolset.own_url(&tool);
        let (parameters, findings) = scalars::from_schema(&function::input_schema(&tool)?);
        writer.findings.extend(senler.rules().check_tool(&senler, &tool).into_iter().filter(Finding::is_error));
        writer.findings.extend(findings);
        Ok(write(&tool, &parameters))
    })
}

fn write_tool(tool: &Tool, parameters: &[ScalarParameter]) -> Value {
    let both = |text: &Bilingual| json!({"ru": text.ru, "en": text.en});
    let mut entry = json!({
        "name": tool.name,
        "display_name": both(&tool.title),
        "display_description": both(&tool.description),
        "response_description": both(&tool.response_description),
        "agent_description_override": Some(&tool.agent_description).filter(|text| !text.is_empty()),
        "endpoint_url": tool.url,
        "parameters": parameters,
        "execution_mode": tool.execution.mode,
        "request_timeout_ms": u64::from(tool.execution.timeout_s) * 1000,
        "retry_policy": tool.execution.retry,
        "configurable": tool.configurable,
        "allow_multiple_bindings": tool.allow_multiple,
    });
    if let Some(members) = entry.as_object_mut().filter(|_| tool.response_description.is_empty()) {
        members.shift_remove("response_description");
    }
    entry
}
