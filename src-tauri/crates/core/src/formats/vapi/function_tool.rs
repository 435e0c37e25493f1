//! A tool of the type `function`, which Vapi calls in its envelope.

use serde_json::{Map, Value, json};

use super::{DIALECT, backoff_plan, read_timing, timeout};
use crate::{
    Finding, Result,
    formats::{
        function,
        shared::voice::{Outgoing, values},
    },
    message,
    model::{HttpBinding, HttpPlace, Language, Mode, Tool},
};

pub const OWN_KEYS: &[&str] = &["async", "server", "function"];

/// Older exports have the definition at the top, and the server as `serverUrl` with a `secret`.
pub fn prepare(entry: &mut Value, agent: &Value, findings: &mut Vec<Finding>) {
    let Value::Object(members) = entry else { return };
    members.insert("type".to_owned(), "function".into());
    if !members.contains_key("function") {
        let keys = ["name", "description", "parameters", "strict"];
        let definition: Map<_, _> = keys.iter().filter_map(|key| members.shift_remove_entry(*key)).collect();
        members.insert("function".to_owned(), definition.into());
    }
    let mut server = server_of(entry);
    if server["url"].as_str().is_none_or(str::is_empty) && server_of(agent)["url"].is_string() {
        let own = std::mem::replace(&mut server, server_of(agent));
        let own = own.as_object().into_iter().flatten().filter(|(key, value)| *key != "url" && !value.is_null());
        own.for_each(|(key, value)| server[key] = value.clone());
        findings.push(message!("voice-vapi-assistant-server").note().in_field("url"));
    }
    let Value::Object(members) = entry else { return };
    members.retain(|key, _| !key.starts_with("serverUrl"));
    if !server.is_null() {
        members.insert("server".to_owned(), server);
    }
}

/// The server of a tool or an assistant, with its secret as the header that carries it.
fn server_of(owner: &Value) -> Value {
    let mut server = match (&owner["server"], &owner["serverUrl"]) {
        (Value::Null, url @ Value::String(_)) => json!({"url": url}),
        (server, _) => server.clone(),
    };
    let Value::Object(members) = &mut server else { return server };
    let secret = members.shift_remove("secret").unwrap_or_else(|| owner["serverUrlSecret"].clone());
    if secret.as_str().is_some_and(|secret| !secret.is_empty()) {
        if !server["headers"].is_object() {
            server["headers"] = json!({});
        }
        server["headers"]["X-Vapi-Secret"] = secret;
    }
    server
}

pub fn read(entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
    let (server, definition) = (&entry["server"], &entry["function"]);
    values::members(entry, "server")?;
    let (mut execution, retries) = read_timing(server, flaws)?;
    if values::flag(entry, "async")? {
        execution.mode = Mode::Background;
    }
    Ok(Tool {
        url: function::text(server, "url")?.to_owned(),
        http: HttpBinding {
            fixed: values::fixed_under(server, "headers", HttpPlace::Header)?,
            ..HttpBinding::default()
        },
        execution,
        retries,
        strict: values::flag(definition, "strict")?,
        ..function::read(definition, &["parameters"], Language::En)?
    })
}

pub fn write(out: &mut Outgoing) -> Result<Value> {
    let tool = out.tool;
    out.cannot_fix(&[HttpPlace::Body, HttpPlace::WholeBody]);
    out.unsent.extend((tool.http.verb() != "POST").then(|| tool.http.verb()));
    let definition = values::object([
        ("name", tool.name.as_str().into()),
        ("description", tool.description.en.as_str().into()),
        ("parameters", out.parameters(|schema| DIALECT.narrow(schema))?),
        ("strict", tool.strict.into()),
    ]);
    let server = values::object([
        ("url", (!tool.url.is_empty()).then(|| out.with_query(&tool.url, |_| true, Vec::new())).into()),
        ("timeoutSeconds", timeout(out)),
        ("headers", out.fixed_members(HttpPlace::Header).into()),
        ("backoffPlan", backoff_plan(out)),
    ]);
    let is_async = tool.execution.mode == Mode::Background;
    Ok(values::object([
        ("type", "function".into()),
        ("async", is_async.into()),
        ("function", definition),
        ("server", server),
    ]))
}
