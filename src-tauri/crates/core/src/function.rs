//! What the model vendors' formats, MCP and AgentBlit share: a name, a description and a schema.

use serde_json::{Map, Value, json};

use crate::{
    Finding, Result,
    json::{self, JsonText, stored_json},
    message,
    model::{AppLink, Bilingual, Language, Tool, ToolPart},
};

pub const PARTS: &[ToolPart] = &[ToolPart::Description, ToolPart::InputSchema];

const SCHEMA_KEYS: &[&str] =
    &["parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"];

/// The first of `keys` that the entry has. Serialisers write an absent member as null.
pub fn member<'a>(entry: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| entry.get(key).filter(|value| !value.is_null()))
}

pub fn text<'a>(entry: &'a Value, key: &str) -> Result<&'a str> {
    match &entry[key] {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        other => Err(wrong_type(key, "string", other)),
    }
}

/// A setting's number, however a spreadsheet or a script has spelled it.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

/// A number that is not negative, in whole `unit`s. One that has to be rounded up is reported.
pub fn count(entry: &Value, key: &str, unit: u32, flaws: &mut Vec<Finding>) -> Result<Option<u32>> {
    let given = &entry[key];
    let Some(exact) = number(given).map(|it| it / f64::from(unit)).filter(|it| (0.0..=u32::MAX.into()).contains(it))
    else {
        return if given.is_null() { Ok(None) } else { Err(bad_value(key, given)) };
    };
    if exact.fract() > 0.0 {
        let taken = exact.ceil() * f64::from(unit);
        flaws.push(message!("formats-rounded", place = key, given = given, taken = taken).warning());
    }
    Ok(Some(exact.ceil() as u32))
}

pub fn statuses(entry: &Value, key: &str) -> Result<Vec<u16>> {
    let status = |given: &Value| {
        let whole = number(given).filter(|it| it.fract() == 0.0 && (0.0..=u16::MAX.into()).contains(it));
        whole.map(|it| it as u16).ok_or_else(|| bad_value(key, given))
    };
    entry[key].as_array().into_iter().flatten().map(status).collect()
}

pub fn bad_value(place: &str, given: &Value) -> crate::Problem {
    message!("formats-bad-value", place = place, cause = given).into()
}

pub fn wrong_type(place: &str, expected: &str, found: &Value) -> crate::Problem {
    message!("formats-wrong-type", place = place, expected = expected, found = json::type_name(found)).into()
}

/// A tool with the entry's name and description, and the schema under the first of `schema_keys`.
pub fn read(entry: &Value, schema_keys: &[&str], language: Language) -> Result<Tool> {
    if !entry.is_object() {
        return Err(message!("formats-entry-not-object", found = json::type_name(entry)).into());
    }
    let name = text(entry, "name")?;
    if name.trim().is_empty() {
        return Err(message!("formats-entry-nameless").into());
    }
    Ok(Tool {
        description: Bilingual::only(language, text(entry, "description")?),
        input_schema: schema(entry, schema_keys)?.unwrap_or_default(),
        ..Tool::named(name)
    })
}

/// The object that has the name: Chat Completions and Bedrock wrap it.
pub fn definition(entry: &Value) -> &Value {
    member(entry, &["function", "toolSpec", "custom"]).filter(|inner| inner.is_object()).unwrap_or(entry)
}

pub fn has_schema(entry: &Value) -> bool {
    member(definition(entry), SCHEMA_KEYS).is_some()
}

/// An entry's definition, whichever vendor's key its schema is under.
pub fn read_definition(entry: &Value, language: Language) -> Result<Tool> {
    read(definition(entry), SCHEMA_KEYS, language)
}

pub fn schema(entry: &Value, keys: &[&str]) -> Result<Option<JsonText>> {
    (member(entry, keys))
        .map(|schema| match schema {
            Value::Object(_) => stored_json(schema),
            // Logs and databases often hold the schema as a string, and PHP writes an empty object as a list.
            Value::String(text) => stored_json(&JsonText::from(text.as_str()).parse_object()?.into()),
            Value::Array(items) if items.is_empty() => Ok(JsonText::default()),
            other => Err(wrong_type(keys[0], "object", other)),
        })
        .transpose()
}

/// A tool's stored input schema, as an object schema.
pub fn input_schema(tool: &Tool) -> Result<Value> {
    let keywords = tool.input_schema.parse_object().map_err(|error| error.in_field(crate::schema::FIELD))?;
    Ok(object_schema(keywords.into()))
}

/// The schema as an object schema, which is all that these formats take. A blank one means no arguments.
pub fn object_schema(schema: Value) -> Value {
    match schema {
        Value::Object(members) if members.is_empty() => json!({"type": "object", "properties": {}}),
        Value::Object(members) if !members.contains_key("type") => {
            [("type".to_owned(), "object".into())].into_iter().chain(members).collect()
        }
        other => other,
    }
}

pub fn entry(name: &str, description: &str, schema_key: &str, schema: Value) -> Map<String, Value> {
    let mut entry = Map::new();
    put_text(&mut entry, "name", name);
    put_text(&mut entry, "description", description);
    entry.insert(schema_key.to_owned(), schema);
    entry
}

pub fn is_wrapped(entry: &Value) -> bool {
    member(entry, &["function"]).is_some()
}

/// As Chat Completions has it.
pub fn wrapped(definition: Map<String, Value>) -> Map<String, Value> {
    Map::from_iter([("type".to_owned(), "function".into()), ("function".to_owned(), definition.into())])
}

/// Adds a text member unless it is empty.
pub fn put_text(entry: &mut Map<String, Value>, key: &str, text: &str) {
    if !text.is_empty() {
        entry.insert(key.to_owned(), text.into());
    }
}

pub fn read_app(entry: &Value) -> AppLink {
    let meta = &entry["_meta"];
    let visible_to = |who: &str| meta["ui"]["visibility"].as_array().is_none_or(|all| all.iter().any(|one| one == who));
    let uri = meta["ui"]["resourceUri"].as_str().or(meta["ui/resourceUri"].as_str());
    AppLink {
        resource_uri: uri.unwrap_or_default().to_owned(),
        visible_to_model: visible_to("model"),
        visible_to_app: visible_to("app"),
    }
}

pub fn put_app(entry: &mut Map<String, Value>, app: &AppLink) {
    let mut ui = Map::new();
    put_text(&mut ui, "resourceUri", &app.resource_uri);
    if !(app.visible_to_model && app.visible_to_app) {
        let audiences = [app.visible_to_model.then_some("model"), app.visible_to_app.then_some("app")];
        ui.insert("visibility".to_owned(), audiences.into_iter().flatten().collect());
    }
    if !ui.is_empty() {
        entry.insert("_meta".to_owned(), json!({ "ui": ui }));
    }
}
