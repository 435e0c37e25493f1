//! The dashboard's "Edit as JSON" has lists of items with an `id` where the API has objects.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use crate::formats::shared::voice::values;

/// Rewrites a tool into the API's form, and says whether it was in the dashboard's.
pub fn respell(config: &mut Value) -> bool {
    let Some(api @ Value::Object(_)) = config.get_mut("api_schema") else { return false };
    let before = api.clone();
    if let Some(Value::Array(headers)) = api.get("request_headers") {
        api["request_headers"] = headers.iter().filter_map(header).collect();
    }
    for key in ["path_params_schema", "query_params_schema"] {
        if let Some(list @ Value::Array(_)) = api.get_mut(key) {
            let mut schema = json!({"properties": list.take()});
            property(&mut schema);
            *list = match key {
                "path_params_schema" => schema["properties"].take(),
                _ if schema["properties"] == json!({}) => Value::Null,
                _ => schema,
            };
        }
    }
    if let Some(body) = api.get_mut("request_body_schema").filter(|body| body["properties"].is_array()) {
        property(body);
    }
    let is_respelled = *api != before;
    if config["force_pre_tool_speech"].is_string() {
        config["pre_tool_speech"] = config["force_pre_tool_speech"].take();
        config.as_object_mut().into_iter().for_each(|config| _ = config.shift_remove("force_pre_tool_speech"));
    }
    is_respelled
}

fn header(item: &Value) -> Option<(&str, Value)> {
    let reference = ["secret_id", "variable_name", "env_var_label"].into_iter().find(|key| item[key].is_string());
    let value = reference.map_or_else(|| item["value"].clone(), |key| values::object([(key, item[key].clone())]));
    Some((item["name"].as_str()?, value))
}

/// Its `value_type` says which of its sources counts, and the API takes only that one.
fn property(schema: &mut Value) {
    let Value::Object(keys) = schema else { return };
    let is_set = |key: &str| keys.get(key).is_some_and(|value| !value.is_null() && value != "");
    let implied = [("dynamic_variable", "dynamic_variable"), ("constant_value", "constant")];
    let implied = implied.into_iter().find(|(key, _)| is_set(key)).map(|(_, value_type)| value_type);
    let idle: &[&str] = match keys.get("value_type").and_then(Value::as_str).or(implied) {
        Some("constant") => &["description", "dynamic_variable"],
        Some("dynamic_variable") => &["description", "constant_value"],
        _ => &["dynamic_variable", "constant_value"],
    };
    let is_dashboards =
        |key: &str, value: &Value| ["id", "value_type"].contains(&key) || key == "required" && value.is_boolean();
    keys.retain(|key, value| !is_dashboards(key, value) && !idle.contains(&key.as_str()));
    keys.get_mut("items").into_iter().for_each(property);
    let listed = keys.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let (mut properties, mut required) = (Map::new(), listed.map(str::to_owned).collect::<IndexSet<_>>());
    let Some(Value::Array(items)) = keys.get_mut("properties") else { return };
    for mut item in std::mem::take(items) {
        let name = item["id"].as_str().unwrap_or_default().to_owned();
        required.extend((item["required"] == true).then(|| name.clone()));
        property(&mut item);
        properties.insert(name, item);
    }
    keys.insert("properties".to_owned(), properties.into());
    keys.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into_iter().collect())));
}
