//! A webhook tool as a tool of the `http` platform. What the model supplies is an argument, and the rest is fixed.

use serde_json::{Map, Value, json};

use super::{FORM, VENDOR, has_body};
use crate::{
    Finding, Result,
    formats::{function, requests::RequestArguments, shared::voice::values, stored_json},
    json, message,
    model::{BodyKind, Execution, FixedValue, HttpBinding, HttpPlace, Language, Mode, Tool},
    schema::{ValueKind, walk},
};

struct Reader<'a> {
    fixed: Vec<FixedValue>,
    flaws: &'a mut Vec<Finding>,
}

/// A property that the model supplies.
struct Supplied<'a> {
    name: &'a str,
    schema: Value,
    required: bool,
}

pub fn read(config: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
    let api = &config["api_schema"];
    let (url, method) = (function::text(api, "url")?.to_owned(), values::method(api, "GET")?);
    if url.is_empty() && api.get("url").is_none() {
        return Err(message!("formats-key-missing", place = "api_schema.url").into());
    }
    let headers = values::members(api, "request_headers")?.into_iter().map(|(name, value)| header(name, value));
    let mut reader = Reader { fixed: headers.collect(), flaws };
    let path = json!({"properties": api["path_params_schema"]});
    let body = if has_body(&method) { &api["request_body_schema"] } else { &Value::Null };
    let mut arguments = RequestArguments::default();
    for (place, schema) in
        [(HttpPlace::Path, &path), (HttpPlace::Query, &api["query_params_schema"]), (HttpPlace::Body, body)]
    {
        for Supplied { name, schema, required } in reader.properties(schema, place, Some(""))? {
            arguments.add(name, place.into(), schema, required || place == HttpPlace::Path);
        }
    }
    if let Some(whole) = set_value(body) {
        reader.fixed.push(FixedValue {
            json: !whole.is_string(),
            place: HttpPlace::WholeBody,
            ..values::fixed(HttpPlace::Body, "body", &whole)
        });
    }
    let kind = match body.is_object() {
        true if api["content_type"] == FORM => BodyKind::Form,
        true => BodyKind::Json,
        false => BodyKind::None,
    };
    let mut http = HttpBinding { method, body: kind, fixed: reader.fixed, ..HttpBinding::default() };
    let input_schema = stored_json(&arguments.finish(Map::new(), &mut http, &url))?;
    let execution = Execution {
        mode: if config["execution_mode"] == "async" { Mode::Background } else { Mode::Instant },
        timeout_s: function::count(config, "response_timeout_secs", 1, reader.flaws)?.unwrap_or(VENDOR.usual_timeout_s),
        ..Execution::default()
    };
    Ok(Tool { url, http, input_schema, execution, ..function::read(config, &[], Language::En)? })
}

/// A workspace's secret or environment variable is a protected value, which the user has yet to set.
fn header(name: &str, value: &Value) -> FixedValue {
    match value["variable_name"].as_str() {
        Some(variable) => values::fixed(HttpPlace::Header, name, &format!("{{{{{variable}}}}}").into()),
        None if value.is_object() => FixedValue::new(HttpPlace::Header, name, None),
        None => values::fixed(HttpPlace::Header, name, value),
    }
}

/// The constant or the `{{variable}}` that is sent in place of an argument. The API writes "" for what is not set.
fn set_value(property: &Value) -> Option<Value> {
    let set = |key| function::member(property, &[key]).filter(|value| *value != "");
    let variable = set("dynamic_variable").and_then(Value::as_str).map(|name| format!("{{{{{name}}}}}").into());
    variable.or_else(|| set("constant_value").cloned())
}

fn is_never_supplied(property: &Value) -> bool {
    property["is_omitted"] == true || property["is_system_provided"] == true
}

fn kind_of(property: &Value) -> ValueKind {
    let declared = property.as_object().map(ValueKind::declared).unwrap_or_default();
    let implied = [("properties", ValueKind::Object), ("items", ValueKind::Array)]
        .into_iter()
        .find(|it| property[it.0].is_object());
    declared.into_iter().find(|kind| *kind != ValueKind::Null).or(implied.map(|it| it.1)).unwrap_or(ValueKind::String)
}

impl Reader<'_> {
    /// `within` points at the object in the body. Inside a list there is no such pointer, so nothing can be fixed.
    fn properties<'v>(
        &mut self,
        object: &'v Value,
        place: HttpPlace,
        within: Option<&str>,
    ) -> Result<Vec<Supplied<'v>>> {
        self.flaws.extend(values::undeclared_required(object));
        let required = object["required"].as_array().map_or(&[][..], Vec::as_slice);
        let mut supplied = Vec::new();
        for (name, property) in values::members(object, "properties")?.into_iter().filter(|it| !is_never_supplied(it.1))
        {
            let pointer = within.map(|within| json::pointer_to(within, name));
            match (set_value(property), &pointer) {
                (Some(value), Some(pointer)) => {
                    let is_at_top = within == Some("") && !name.starts_with('/');
                    self.fix(place, if is_at_top { name } else { pointer }, value, kind_of(property));
                }
                (Some(_), None) => {}
                (None, _) => {
                    let (fixed_before, schema) = (self.fixed.len(), self.schema(property, place, pointer.as_deref())?);
                    // The model has nothing to say of an object that is all fixed.
                    if self.fixed.len() == fixed_before || schema.get("properties").is_some() {
                        supplied.push(Supplied {
                            name,
                            schema,
                            required: required.iter().any(|it| it == name.as_str()),
                        });
                    }
                }
            }
        }
        Ok(supplied)
    }

    /// The dashboard writes a constant of any type as text.
    fn fix(&mut self, place: HttpPlace, name: &str, value: Value, kind: ValueKind) {
        let text = value.as_str().filter(|text| kind != ValueKind::String && values::variable(text).is_none());
        let is_text = value.is_string() && text.is_none();
        let value = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value);
        if !is_text && !kind.includes(ValueKind::of(&value)) {
            self.flaws.push(message!("voice-constant-type", name = name, kind = kind.name()).warning());
        }
        self.fixed.push(values::fixed(place, name, &value));
    }

    fn schema(&mut self, property: &Value, place: HttpPlace, within: Option<&str>) -> Result<Value> {
        let kind = kind_of(property);
        let members = if kind == ValueKind::Object { self.properties(property, place, within)? } else { Vec::new() };
        let items = function::member(property, &["items"]).filter(|_| kind == ValueKind::Array);
        let choices =
            property["enum"].as_array().filter(|all| kind == ValueKind::String && all.iter().all(Value::is_string));
        Ok(values::object([
            ("type", kind.name().into()),
            ("description", function::text(property, "description")?.into()),
            ("enum", json!(choices)),
            ("items", items.map(|items| self.schema(items, place, None)).transpose()?.into()),
            ("properties", members.iter().map(|it| (it.name, it.schema.clone())).collect()),
            ("required", members.iter().filter(|it| it.required).map(|it| it.name).collect()),
        ]))
    }
}

pub fn remarks(api: &Value) -> Vec<Finding> {
    let mut unsent = Vec::new();
    let path = json!({"properties": api["path_params_schema"]});
    for schema in [&path, &api["query_params_schema"], &api["request_body_schema"]] {
        walk(schema, |place, keywords| {
            let is_set = ["dynamic_variable", "constant_value"]
                .iter()
                .filter_map(|key| keywords.get(*key))
                .any(|it| !it.is_null() && it != "");
            if keywords.get("is_system_provided") == Some(&Value::Bool(true))
                || is_set && place.pointer.contains("/items")
            {
                unsent.push(place.pointer.replace("/properties", ""));
            }
        });
    }
    let has_idle_body =
        api["request_body_schema"].is_object() && values::method(api, "GET").is_ok_and(|it| !has_body(&it));
    unsent.extend(has_idle_body.then(|| "request_body_schema".to_owned()));
    let is_filtered = api["response_filter"]["mode"].as_str().is_some_and(|mode| mode != "all");
    let remarks = [
        api["auth_connection"].is_object().then(|| message!("voice-credential", platform = VENDOR.label).warning()),
        (!unsent.is_empty()).then(|| message!("voice-not-sent", names = unsent.join(", ")).warning()),
        is_filtered.then(|| message!("voice-elevenlabs-filter").note()),
    ];
    remarks.into_iter().flatten().collect()
}
