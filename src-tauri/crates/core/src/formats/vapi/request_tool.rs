//! A tool of the type `apiRequest`, which is plain HTTP. The model fills `body`, and the URL may name its properties.

use serde_json::{Map, Value, json};

use super::{DIALECT, REQUEST, backoff_plan, read_timing, timeout};
use crate::{
    Finding, Result,
    formats::{
        function,
        requests::RequestArguments,
        shared::voice::{Argument, Outgoing, values},
        stored_json,
    },
    message,
    model::{BodyKind, HttpBinding, HttpPlace, Language, Mode, Tool},
    names,
    platforms::http::{styles, template::UrlTemplate},
};

pub const OWN_KEYS: &[&str] = &[
    "name",
    "description",
    "url",
    "method",
    "body",
    "headers",
    "timeoutSeconds",
    "backoffPlan",
    "credentialId",
    "encryptedPaths",
];
const LONGEST_NAME: usize = 40;

/// The dashboard adds a `function` and `async`, which the API's type for a request does not have. People write
/// `headers` as a function's server has them.
pub fn prepare(entry: &mut Value, findings: &mut Vec<Finding>) {
    let Value::Object(members) = entry else { return };
    let is_async = members.shift_remove("async").is_some_and(|flag| flag == true);
    let definition = members.shift_remove("function").unwrap_or_default();
    for key in ["name", "description"].into_iter().filter(|key| definition[key].is_string()) {
        members.entry(key).or_insert_with(|| definition[key].clone());
    }
    let mut parameters = definition["parameters"]["properties"].as_object().into_iter().flat_map(Map::keys);
    let unread = [
        is_async.then_some("async"),
        parameters.any(|name| entry["body"]["properties"].get(name).is_none()).then_some("function.parameters"),
    ];
    findings.extend(unread.into_iter().flatten().map(|key| message!("voice-vapi-request-key", key = key).warning()));

    let is_plain = |headers: &&Map<_, _>| !headers.contains_key("type") && headers.values().all(Value::is_string);
    if let Some(plain) = entry["headers"].as_object().filter(is_plain).cloned() {
        entry["headers"] = json!({});
        add_headers(&mut entry["headers"], plain);
    }
}

pub fn read(entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
    let mut url = function::text(entry, "url")?.to_owned();
    let mut http = HttpBinding { method: values::method(entry, "POST")?, ..HttpBinding::default() };
    let mut arguments = RequestArguments::default();
    for (key, usual) in
        [("body", if http.expects_body() { HttpPlace::Body } else { HttpPlace::Query }), ("headers", HttpPlace::Header)]
    {
        let (schema, required) = (&entry[key], entry[key]["required"].as_array().map_or(&[][..], Vec::as_slice));
        for (name, property) in values::members(schema, "properties")? {
            let is_own_name = |value: &Value| value.as_str().and_then(values::variable) == Some(name);
            if let Some(value) = function::member(property, &["value"]).filter(|it| *it != "" && !is_own_name(it)) {
                http.fixed.push(values::fixed(usual, name, value));
                continue;
            }
            let named = values::variables_in(&url).filter(|it| key == "body" && values::variable(it) == Some(name));
            let named: Vec<_> = named.map(str::to_owned).collect();
            url = named.iter().fold(url, |url, variable| url.replace(variable, &format!("{{{name}}}")));
            let place = if named.is_empty() { usual } else { HttpPlace::Path };
            arguments.add(name, place.into(), property.clone(), required.iter().any(|it| it == name.as_str()));
        }
        flaws.extend(values::undeclared_required(schema));
    }
    for parameter in entry["parameters"].as_array().into_iter().flatten() {
        let name = function::text(parameter, "key")?;
        let name = if name.starts_with('/') { crate::json::pointer_to("", name) } else { name.to_owned() };
        http.fixed.push(values::fixed(HttpPlace::Body, &name, &parameter["value"]));
    }
    http.fixed.sort_by_key(|fixed| (fixed.place != HttpPlace::Header, fixed.place == HttpPlace::Body));
    let input_schema = stored_json(&arguments.finish(Map::new(), &mut http, &url))?;
    let (execution, retries) = read_timing(entry, flaws)?;
    Ok(Tool { url, http, input_schema, execution, retries, ..function::read(entry, &[], Language::En)? })
}

pub fn write(out: &mut Outgoing) -> Result<Value> {
    let (tool, method, url) = (out.tool, out.method(), out.url());
    let schema = out.parameters(|schema| DIALECT.narrow(schema))?;
    let mut arguments = out.arguments(&schema);
    let url = write_url(out, url, &mut arguments);
    let mut body = Argument::schema_of(&arguments, &[HttpPlace::Body, HttpPlace::Path, HttpPlace::Query]);
    let mut headers = Argument::schema_of(&arguments, &[HttpPlace::Header]);
    add_headers(&mut headers, out.fixed_members(HttpPlace::Header));
    let mut parameters = Vec::new();
    for fixed in tool.http.fixed.iter().filter(|fixed| matches!(fixed.place, HttpPlace::Body | HttpPlace::Query)) {
        if was_in_body(out, &fixed.name) {
            add_property(&mut body, &fixed.name, json!({"value": values::written(fixed)}));
        } else if fixed.is_nested() {
            out.unsent.insert(fixed.name.clone());
        } else if fixed.place == HttpPlace::Body {
            parameters.push(json!({"key": fixed.name, "value": values::written(fixed)}));
        }
    }
    note_losses(out);
    Ok(values::object([
        ("type", REQUEST.into()),
        ("name", tool.name.as_str().into()),
        ("description", tool.description.en.as_str().into()),
        ("method", method.into()),
        ("url", url.into()),
        ("headers", headers),
        ("body", body),
        ("parameters", parameters.into()),
        ("timeoutSeconds", timeout(out)),
        ("backoffPlan", backoff_plan(out)),
    ]))
}

/// A fixed value goes back to where the imported entry had it.
fn was_in_body(out: &Outgoing, name: &str) -> bool {
    out.other_keys.is_some_and(|keys| keys["body"]["properties"][name]["type"].is_string())
}

fn add_headers(schema: &mut Value, headers: Map<String, Value>) {
    headers
        .into_iter()
        .for_each(|(name, value)| add_property(schema, &name, json!({"type": "string", "value": value})));
}

fn add_property(schema: &mut Value, name: &str, property: Value) {
    schema["type"] = "object".into();
    schema["properties"][name] = property;
}

fn write_url(out: &mut Outgoing, url: &str, arguments: &mut [Argument]) -> String {
    // A template would read `filter[year]` as an index.
    let respelled = names::portable_arguments(arguments.iter().map(|it| it.name.as_str()));
    let in_path: Vec<_> = UrlTemplate::new(url).names().collect();
    // An imported GET had its arguments under `body` alone.
    let is_as_imported = out.other_keys.is_some() && !out.tool.http.expects_body();
    let (mut written, mut pairs) = (url.to_owned(), Vec::new());
    for argument in arguments {
        let name = respelled.get(&argument.name).unwrap_or(&argument.name).clone();
        let variable = format!("{{{{{name}}}}}");
        match argument.place {
            HttpPlace::Path if in_path.contains(&argument.name.as_str()) => {
                written = written.replace(&format!("{{{}}}", argument.name), &variable);
            }
            HttpPlace::Query if !is_as_imported => {
                pairs.push(format!("{}={variable}", styles::escape(&argument.sent_as)))
            }
            _ => continue,
        }
        argument.sent_as = name;
    }
    if written != url || !pairs.is_empty() {
        out.findings.push(message!("voice-vapi-url-assumed").note().in_field("url"));
    }
    out.with_query(&written, |fixed| !was_in_body(out, &fixed.name), pairs)
}

fn note_losses(out: &mut Outgoing) {
    let tool = out.tool;
    out.cannot_fix(&[HttpPlace::WholeBody]);
    if !matches!(tool.http.body, BodyKind::Json | BodyKind::None) {
        out.unsent.insert("http.body".to_owned());
    }
    if tool.execution.mode == Mode::Background {
        out.setting_lost("execution");
    }
    if tool.strict {
        out.setting_lost("strict");
    }
    if tool.name.len() > LONGEST_NAME {
        out.findings
            .push(message!("name-too-long", length = tool.name.len(), limit = LONGEST_NAME).error().in_field("name"));
    }
}
