//! Any tool as a webhook tool.

use serde_json::{Value, json};

use super::{FORM, has_body};
use crate::{
    Result,
    formats::shared::voice::{Argument, Outgoing, VoiceDialect, values},
    message,
    model::{BodyKind, FixedValue, HttpPlace, Mode},
    platforms::http::template::UrlTemplate,
    schema::{FIELD, ValueKind},
};

static DIALECT: VoiceDialect = VoiceDialect { takes: |_, _| false };

pub fn write(out: &mut Outgoing) -> Result<Value> {
    let (tool, method, url) = (out.tool, out.method(), out.url());
    let mut schema = out.narrowed(|schema| DIALECT.narrow(schema))?;
    if out.other_keys.is_none() && describe(&mut schema, "") {
        out.findings.push(message!("voice-elevenlabs-described").note().in_field(FIELD));
    }
    let mut arguments = out.arguments(&schema);
    for argument in &mut arguments {
        if argument.place == HttpPlace::Header || argument.place == HttpPlace::Body && !has_body(&method) {
            out.unsent.insert(argument.name.clone());
        }
        // Outside the body there are only plain values.
        if argument.place != HttpPlace::Body && ["array", "object"].iter().any(|kind| argument.schema["type"] == *kind)
        {
            let description = argument.schema["description"].as_str().unwrap_or(&argument.name);
            argument.schema = json!({"type": "string", "description": description});
        }
    }
    let [mut path, mut query, mut body] = [HttpPlace::Path, HttpPlace::Query, HttpPlace::Body].map(|place| {
        let mut schema = Argument::schema_of(&arguments, &[place]);
        out.fixed(place).for_each(|fixed| add_fixed(&mut schema, fixed, &mut out.unsent));
        schema
    });
    for name in UrlTemplate::new(url).names().filter(|_| out.other_keys.is_none()) {
        if path["properties"].get(name).is_none() {
            path["properties"][name] = json!({"type": "string", "description": name});
        }
    }
    query.as_object_mut().into_iter().for_each(|query| _ = query.shift_remove("type"));
    write_body(out, &method, &mut body);

    let headers = out.fixed_members(HttpPlace::Header).into_iter().map(|(name, value)| {
        let variable = value.as_str().and_then(values::variable).map(|variable| json!({"variable_name": variable}));
        (name, variable.unwrap_or(value))
    });
    let api = values::object([
        ("url", url.into()),
        ("method", (method != "GET").then_some(method).into()),
        ("request_headers", headers.collect()),
        ("path_params_schema", path["properties"].take()),
        ("query_params_schema", query),
        ("content_type", (body.is_object() && tool.http.body == BodyKind::Form).then_some(FORM).into()),
        ("request_body_schema", body),
    ]);
    let mut config = json!({"type": "webhook", "name": tool.name, "description": tool.description.en});
    if let Some(timeout_s) = out.timeout_s(5..=300) {
        config["response_timeout_secs"] = timeout_s.into();
    }
    if tool.execution.mode == Mode::Background {
        config["execution_mode"] = "async".into();
    }
    config["api_schema"] = api;
    Ok(config)
}

/// A plain value's description is what tells ElevenLabs that the model supplies it. Says whether any had none.
fn describe(schema: &mut Value, name: &str) -> bool {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        return properties.iter_mut().fold(false, |any, (name, property)| describe(property, name) | any);
    }
    if let Some(items) = schema.get_mut("items") {
        return describe(items, name);
    }
    let has_none = schema["type"] != "object" && schema["description"].as_str().is_none_or(str::is_empty);
    if let Some(keywords) = schema.as_object_mut().filter(|_| has_none) {
        keywords.shift_insert(1, "description".to_owned(), name.into());
    }
    has_none
}

fn write_body(out: &mut Outgoing, method: &str, body: &mut Value) {
    let kind = out.tool.http.body;
    if !has_body(method) {
        out.cannot_fix(&[HttpPlace::Body, HttpPlace::WholeBody]);
        *body = Value::Null;
        return;
    }
    if !matches!(kind, BodyKind::None | BodyKind::Json | BodyKind::Form) {
        out.unsent.insert("http.body".to_owned());
    }
    match out.fixed(HttpPlace::WholeBody).next().map(source_of) {
        Some(whole) if whole["type"] == "object" || whole.get("dynamic_variable").is_some() => *body = whole,
        _ => out.cannot_fix(&[HttpPlace::WholeBody]),
    }
    if kind != BodyKind::None || body.is_object() {
        body["type"] = "object".into();
    }
}

fn source_of(fixed: &FixedValue) -> Value {
    let value = values::written(fixed);
    match value.as_str().and_then(values::variable) {
        Some(variable) => json!({"type": "string", "dynamic_variable": variable}),
        None => json!({"type": ValueKind::of(&value).name(), "constant_value": value}),
    }
}

fn add_fixed(schema: &mut Value, fixed: &FixedValue, unsent: &mut indexmap::IndexSet<String>) {
    let path = fixed.keys();
    let source = source_of(fixed);
    let mut at = &*schema;
    let is_inside_objects = path.iter().all(|key| {
        let is_object = at.is_null() || at["type"] == "object";
        at = &at["properties"][key];
        is_object
    });
    // An empty constant is one that is not set.
    if !is_inside_objects || source["type"] == "null" || source["constant_value"] == "" {
        unsent.insert(fixed.name.clone());
        return;
    }
    *path.iter().fold(schema, |object, key| {
        object["type"] = "object".into();
        &mut object["properties"][key]
    }) = source;
}
