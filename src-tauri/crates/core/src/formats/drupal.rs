//! The config entities of Drupal's Tool API bridge, one YAML file for each tool.

use serde_json::{Map, Value, json};

use super::{
    ExportOutput, ExportedFile, FileFormat, Imported, ImportedTool, Languages, ToolPart, ToolWriter, Writer, function,
    stored_json,
    text::{YamlStyle, to_yaml},
};
use crate::{
    Result, message,
    model::{Bundle, DrupalConfig, Language, Tool},
    platforms::{PlatformId, ToolField},
};

pub const FILE_PREFIX: &str = "mcp_server_tool_bridge.mcp_tool_config.";

const PARTS: &[ToolPart] = &[ToolPart::AgentDescription, ToolPart::Enabled, ToolPart::Drupal];

/// The order of Drupal's own export. Keys that it does not have follow.
const KEY_ORDER: [&str; 9] =
    ["uuid", "langcode", "status", "dependencies", "third_party_settings", "_core", "id", "tool_id", "description"];
const EDITED_KEYS: [&str; 4] = ["status", "id", "tool_id", "description"];

pub(super) struct Drupal;

impl FileFormat for Drupal {
    fn name(&self) -> &'static str {
        "drupal"
    }

    fn parts(&self) -> &'static [ToolPart] {
        PARTS
    }

    fn languages(&self) -> Languages {
        Languages::Neither
    }

    fn recognises_document(&self, document: &Value) -> bool {
        recognises(document)
    }

    fn read_documents(&self, documents: Vec<Value>, _language: Language) -> Result<Imported> {
        Ok(read(&documents))
    }

    fn has_document_per_tool(&self) -> bool {
        true
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let rule = PlatformId::Drupal.rules().name_rule();
        Ok(ExportOutput::Files(writer.each(bundle, rule, |writer, entry| write_file(writer, &entry.tool))))
    }
}

fn recognises(document: &Value) -> bool {
    document.get("tool_id").is_some() && document.get("name").is_none()
}

fn read(documents: &[Value]) -> Imported {
    let mut imported = Imported::for_platform(PlatformId::Drupal);
    for (index, config) in documents.iter().enumerate() {
        let id = identifier(&config["id"]);
        let tool = read_tool(config, &id).map(|tool| ImportedTool::new(tool, PARTS));
        imported.add(if id.is_empty() { format!("#{}", index + 1) } else { id }, tool);
    }
    imported
}

/// An id of digits alone is a number to YAML.
fn identifier(value: &Value) -> String {
    value.as_number().map(ToString::to_string).or(value.as_str().map(str::to_owned)).unwrap_or_default()
}

fn read_tool(config: &Value, id: &str) -> Result<Tool> {
    let Some(members) = config.as_object().filter(|_| recognises(config)) else {
        return Err(message!("formats-key-missing", place = "tool_id").into());
    };
    // Renaming would hide that the site registers the tool under the bad id.
    if PlatformId::Drupal.rules().name_rule().problem(id).is_some() {
        return Err(message!("formats-drupal-id", id = id).into());
    }
    let enabled = match &config["status"] {
        Value::Null => true,
        Value::Bool(status) => *status,
        Value::Number(status) => status.as_u64() != Some(0),
        other => return Err(function::wrong_type("status", "boolean", other)),
    };
    let mut other_keys = members.clone();
    other_keys.retain(|key, _| !EDITED_KEYS.contains(&key.as_str()));
    let other_keys = Some(Value::from(other_keys)).filter(|keys| *keys != usual_keys());
    Ok(Tool {
        agent_description: function::text(config, "description")?.to_owned(),
        enabled,
        drupal: DrupalConfig {
            tool_id: function::text(config, "tool_id")?.to_owned(),
            other_keys: other_keys.as_ref().map(stored_json).transpose()?,
        },
        ..Tool::named(id)
    })
}

/// What a config made in Tooldesk starts with. Drupal gives it a uuid on import.
fn usual_keys() -> Value {
    json!({"langcode": "en", "dependencies": {}})
}

fn write_file(writer: &mut ToolWriter, tool: &Tool) -> Result<ExportedFile> {
    // A description that came from the site is not an override.
    let is_own = writer.toolset.platform.profile().has(ToolField::DrupalPlugin);
    let config = write_tool(tool, if is_own { &tool.agent_description } else { writer.description(tool) })?;
    if tool.drupal.tool_id.trim().is_empty() {
        writer.findings.push(message!("formats-drupal-no-plugin").error().in_field("drupal.tool_id"));
    }
    Ok(ExportedFile { name: format!("{FILE_PREFIX}{}.yml", tool.name), text: to_yaml(&config, YamlStyle::Symfony) })
}

fn write_tool(tool: &Tool, description: &str) -> Result<Value> {
    let other_keys = tool.drupal.other_keys.as_ref().map_or(Ok(usual_keys()), |keys| keys.parse())?;
    let mut members = if let Value::Object(members) = other_keys { members } else { Map::new() };
    let edited: [Value; 4] = [
        tool.enabled.into(),
        tool.name.as_str().into(),
        tool.drupal.tool_id.as_str().into(),
        Some(description).filter(|text| !text.is_empty()).into(),
    ];
    members.extend(EDITED_KEYS.map(str::to_owned).into_iter().zip(edited));
    let mut config: Map<_, _> = KEY_ORDER.iter().filter_map(|key| members.shift_remove_entry(*key)).collect();
    config.extend(members);
    Ok(config.into())
}
