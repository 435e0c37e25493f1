//! What the model vendors' formats, MCP and AgentBlit share: a name, a description and a schema.

use serde_json::{Map, Value, json};

use super::{Part, stored_json};
use crate::{
    Result,
    json::{self, JsonText},
    message,
    model::{AppLink, Language, Text, Tool},
};

pub(crate) const PARTS: &[Part] = &[Part::Description, Part::InputSchema];

/// The first of `keys` that the entry has. Serialisers write an absent member as null.
pub(crate) fn member<'a>(entry: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| entry.get(key).filter(|value| !value.is_null()))
}

pub(crate) fn text<'a>(entry: &'a Value, key: &str) -> Result<&'a str> {
    match &entry[key] {
        Value::Null => Ok(""),
        Value::String(text) => Ok(text),
        other => Err(wrong_type(key, "string", other)),
    }
}

/// A setting's number, however a spreadsheet or a script has spelled it.
pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub(crate) fn wrong_type(place: &str, expected: &str, found: &Value) -> crate::Error {
    message!("formats-wrong-type", place = place, expected = expected, found = json::type_name(found)).into()
}

/// A tool with the entry's name and description, and the schema under the first of `schema_keys`.
pub(crate) fn read(entry: &Value, schema_keys: &[&str], language: Language) -> Result<Tool> {
    if !entry.is_object() {
        return Err(message!("formats-entry-not-object", found = json::type_name(entry)).into());
    }
    let name = text(entry, "name")?;
    if name.trim().is_empty() {
        return Err(message!("formats-entry-nameless").into());
    }
    Ok(Tool {
        description: Text::only(language, text(entry, "description")?),
        input_schema: schema(entry, schema_keys)?.unwrap_or_default(),
        ..Tool::named(name)
    })
}

pub(crate) fn schema(entry: &Value, keys: &[&str]) -> Result<Option<JsonText>> {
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

/// The schema as an object schema, which is all that these formats take. A blank one means no arguments.
pub(crate) fn object_schema(schema: Value) -> Value {
    match schema {
        Value::Object(members) if members.is_empty() => json!({"type": "object", "properties": {}}),
        Value::Object(members) if !members.contains_key("type") => {
            [("type".to_owned(), "object".into())].into_iter().chain(members).collect()
        }
        other => other,
    }
}

pub(crate) fn entry(name: &str, description: &str, schema_key: &str, schema: Value) -> Map<String, Value> {
    let mut entry = Map::new();
    put_text(&mut entry, "name", name);
    put_text(&mut entry, "description", description);
    entry.insert(schema_key.to_owned(), schema);
    entry
}

/// As Chat Completions has it.
pub(crate) fn wrapped(definition: Map<String, Value>) -> Map<String, Value> {
    Map::from_iter([("type".to_owned(), "function".into()), ("function".to_owned(), definition.into())])
}

/// Adds a text member unless it is empty.
pub(crate) fn put_text(entry: &mut Map<String, Value>, key: &str, text: &str) {
    if !text.is_empty() {
        entry.insert(key.to_owned(), text.into());
    }
}

pub(crate) fn read_app(entry: &Value) -> AppLink {
    let meta = &entry["_meta"];
    let visible_to = |who: &str| meta["ui"]["visibility"].as_array().is_none_or(|all| all.iter().any(|one| one == who));
    let uri = meta["ui"]["resourceUri"].as_str().or(meta["ui/resourceUri"].as_str());
    AppLink {
        resource_uri: uri.unwrap_or_default().to_owned(),
        visible_to_model: visible_to("model"),
        visible_to_app: visible_to("app"),
    }
}

pub(crate) fn put_app(entry: &mut Map<String, Value>, app: &AppLink) {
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
