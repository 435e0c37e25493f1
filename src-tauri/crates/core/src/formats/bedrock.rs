//! Amazon Bedrock: an agent's action groups with their functions or OpenAPI schemas, and Converse's `toolSpec`.

use serde_json::{Map, Value, json};

use super::{Clue, FileFormat, Imported, ImportedTool, ToolPart, function, openapi, stored_json, text};
use crate::{
    Result, limits, message,
    model::{Bilingual, Language, Permission, Tool},
    platforms::PlatformId,
};

const TYPES: [&str; 6] = ["string", "number", "integer", "boolean", "array", "object"];

pub(super) struct Bedrock;

impl FileFormat for Bedrock {
    fn name(&self) -> &'static str {
        "bedrock"
    }

    fn recognises_document(&self, document: &Value) -> bool {
        !action_groups(document).is_empty()
    }

    fn read_documents(&self, documents: Vec<Value>, language: Language) -> Result<Imported> {
        read(&action_groups(&documents[0]), language)
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        if entry["toolSpec"].is_object() {
            return Some(Clue::Wrapper);
        }
        let is_own = entry["requireConfirmation"].is_string() || is_parameter_map(&entry["parameters"]);
        is_own.then_some(Clue::OwnFields)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        let Some(specification) = entry.get("toolSpec") else { return read_function(entry, language) };
        let tool = Tool {
            input_schema: function::schema(&specification["inputSchema"], &["json"])?.unwrap_or_default(),
            ..function::read(specification, &[], language)?
        };
        Ok(ImportedTool::new(tool, function::PARTS))
    }
}

/// CloudFormation spells the API's keys with a capital.
fn at<'a>(object: &'a Value, key: &str) -> &'a Value {
    object.get(key).unwrap_or_else(|| &object[key[..1].to_uppercase() + &key[1..]])
}

fn text_at<'a>(object: &'a Value, key: &str) -> &'a str {
    at(object, key).as_str().unwrap_or_default()
}

/// One, a list, the API's reply, an inline agent's, or those of a CloudFormation template.
fn action_groups(document: &Value) -> Vec<&Value> {
    let resources = document["Resources"].as_object().into_iter().flat_map(Map::values);
    let lists = resources.map(|resource| &resource["Properties"]).chain([document]).map(|it| at(it, "actionGroups"));
    let listed = lists.chain([document]).filter_map(Value::as_array).flatten().chain([document]);
    let is_group = |group: &&Value| {
        at(group, "functionSchema").is_object()
            || at(at(group, "apiSchema"), "payload").is_string()
            || at(group, "actionGroupName").is_string()
    };
    listed.map(|group| group.get("agentActionGroup").unwrap_or(group)).filter(is_group).collect()
}

/// Parameters by name, which no JSON Schema looks like.
fn is_parameter_map(parameters: &Value) -> bool {
    let is_parameter = |(name, parameter): (&String, &Value)| {
        let is_flagged = parameter["type"].is_string() && parameter["required"].is_boolean();
        is_flagged || name != "additionalProperties" && type_of(parameter).is_some()
    };
    parameters.as_object().is_some_and(|all| !all.is_empty() && all.iter().all(is_parameter))
}

fn type_of(parameter: &Value) -> Option<&'static str> {
    TYPES.into_iter().find(|kind| kind.eq_ignore_ascii_case(text_at(parameter, "type").trim()))
}

fn read(groups: &[&Value], language: Language) -> Result<Imported> {
    let (mut imported, mut built_in) = (Imported::default(), Vec::new());
    for (index, group) in groups.iter().enumerate() {
        let (name, first) = (text_at(group, "actionGroupName"), imported.tools.len());
        let place = if name.is_empty() { format!("#{}", index + 1) } else { name.to_owned() };
        if let Some(functions) = at(at(group, "functionSchema"), "functions").as_array() {
            for function in functions {
                let name = Some(text_at(function, "name")).filter(|name| !name.is_empty());
                imported.add(name.unwrap_or(&place), read_function(function, language));
            }
        } else if ["parentActionGroupSignature", "parentActionSignature"].iter().any(|key| at(group, key).is_string()) {
            built_in.push(place);
        } else if let Err(error) = add_api(&mut imported, at(group, "apiSchema"), language) {
            imported.add(place, Err(error));
        }
        for tool in &mut imported.tools[first..] {
            tool.tags.splice(..0, (!name.is_empty()).then(|| name.to_owned()));
            if let Some(state) = at(group, "actionGroupState").as_str() {
                tool.entry.tool.enabled = state.trim().eq_ignore_ascii_case("ENABLED");
                tool.carries.push(ToolPart::Enabled);
            }
        }
        limits::check_tool_count(imported.entry_count())?;
    }
    imported.toolset.name = if let [only] = groups { text_at(only, "actionGroupName") } else { "" }.to_owned();
    if groups.iter().any(|group| !at(at(group, "actionGroupExecutor"), "lambda").is_null()) {
        imported.findings.push(message!("bedrock-lambda").note());
    }
    if !built_in.is_empty() {
        imported.findings.push(message!("formats-built-in", names = built_in.join(", ")).note());
    }
    Ok(imported)
}

/// The first API gives the toolset its settings, and a later one's tools keep their own.
fn add_api(imported: &mut Imported, schema: &Value, language: Language) -> Result<()> {
    let payload = at(schema, "payload").as_str().ok_or_else(|| message!("bedrock-schema-elsewhere"))?;
    let mut api = openapi::read(&text::parse(payload)?, language)?;
    if imported.toolset.platform == PlatformId::Http {
        for tool in api.tools.iter_mut().map(|it| &mut it.entry.tool) {
            tool.url = api.toolset.own_url(tool);
            if api.toolset.auth != imported.toolset.auth || api.toolset.base_url != imported.toolset.base_url {
                tool.http.auth.get_or_insert_with(|| api.toolset.auth.clone());
            }
        }
    } else {
        imported.toolset = api.toolset;
    }
    imported.tools.extend(api.tools);
    imported.skipped.extend(api.skipped);
    imported.findings.extend(api.findings);
    Ok(())
}

fn read_function(function: &Value, language: Language) -> Result<ImportedTool> {
    let name = text_at(function, "name");
    if name.trim().is_empty() {
        return Err(message!("formats-entry-nameless").into());
    }
    // An unknown word must not pass for the default, which is the loosest.
    let permission = match at(function, "requireConfirmation") {
        Value::Null => None,
        word if word == "ENABLED" => Some(Permission::NeedsApproval),
        word if word == "DISABLED" => Some(Permission::AlwaysAllow),
        word => return Err(message!("formats-bad-value", place = "requireConfirmation", cause = word).into()),
    };
    let tool = Tool {
        description: Bilingual::only(language, text_at(function, "description")),
        input_schema: stored_json(&schema(at(function, "parameters"))?)?,
        permission: permission.unwrap_or_default(),
        ..Tool::named(name)
    };
    let mut imported = ImportedTool::new(tool, function::PARTS);
    imported.carries.extend(permission.map(|_| ToolPart::Permission));
    Ok(imported)
}

fn schema(parameters: &Value) -> Result<Value> {
    if !parameters.is_object() && !parameters.is_null() {
        return Err(function::wrong_type("parameters", "object", parameters));
    }
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, parameter) in parameters.as_object().into_iter().flatten() {
        let Some(keywords) = parameter.as_object() else { return Err(function::wrong_type(name, "object", parameter)) };
        let unknown = || message!("formats-bad-value", place = format!("{name}.type"), cause = at(parameter, "type"));
        let mut property = Map::from_iter([("type".to_owned(), type_of(parameter).ok_or_else(unknown)?.into())]);
        for (key, value) in keywords {
            match key.as_str() {
                // A template may spell it as a text.
                "required" | "Required" => required.extend((value == true || value == "true").then_some(name)),
                "type" | "Type" => {}
                "Description" => drop(property.insert(key.to_lowercase(), value.clone())),
                _ => drop(property.insert(key.clone(), value.clone())),
            }
        }
        properties.insert(name.clone(), property.into());
    }
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    Ok(schema)
}
