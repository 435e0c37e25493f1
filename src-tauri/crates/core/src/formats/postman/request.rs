//! One request of a collection.

use serde_json::Value;

use super::list;
use crate::{
    Finding, Result,
    formats::{
        function::wrong_type,
        requests::{Example, ExampleBody, Field, Variables, authorization},
    },
    message,
    model::Auth,
    platforms::http::styles::text,
};

pub fn read(item: &Value, request: &Value, auth: &Value, variables: &Variables) -> Result<Example> {
    // A request may be just its URL.
    let (method, url) = match request {
        Value::String(_) => ("GET", request),
        Value::Object(_) => (request["method"].as_str().unwrap_or_default().trim(), &request["url"]),
        other => return Err(wrong_type("request", "object", other)),
    };
    if method.is_empty() {
        return Err(message!("postman-no-method").into());
    }
    let method = method.to_ascii_uppercase();
    let mut findings = Vec::new();
    let mut headers = match &request["header"] {
        Value::String(lines) => lines
            .lines()
            .filter_map(|line| line.split_once(':'))
            .map(|(name, value)| Field::new(name, value.trim()))
            .collect(),
        listed => fields(listed),
    };
    let media_type = match request["body"]["options"]["raw"]["language"].as_str() {
        Some("json") => Some("application/json"),
        Some("xml") => Some("application/xml"),
        Some("javascript") => Some("application/javascript"),
        Some("html") => Some("text/html"),
        Some("text") => Some("text/plain"),
        _ => None,
    };
    if let Some(media_type) = media_type.filter(|_| request["body"]["mode"] == "raw") {
        headers.insert(0, Field::new("Content-Type", media_type));
    }
    // Postman leaves out the body of a GET unless told otherwise.
    let sends_body =
        !matches!(method.as_str(), "GET" | "HEAD") || item["protocolProfileBehavior"]["disableBodyPruning"] == true;
    Ok(Example {
        title: text(&item["name"]).into_owned(),
        description: description(request.get("description").unwrap_or(&item["description"])),
        method,
        url: address(url),
        path: fields(&url["variable"]),
        query: fields(&url["query"]),
        headers,
        body: if sends_body { body(&request["body"], &mut findings) } else { ExampleBody::None },
        auth: authentication(auth, variables, &mut findings),
        findings,
    })
}

fn description(value: &Value) -> String {
    value.get("content").unwrap_or(value).as_str().unwrap_or_default().to_owned()
}

fn fields(listed: &Value) -> Vec<Field> {
    let field = |entry: &Value| Field {
        description: description(&entry["description"]),
        disabled: entry["disabled"] == true || entry["type"] == "file",
        ..Field::new(text(&entry["key"]), text(&entry["value"]))
    };
    list(listed).iter().map(field).collect()
}

/// The URL as it was typed, or else put together from its parts.
fn address(url: &Value) -> String {
    if let Some(raw) = url.get("raw").unwrap_or(url).as_str().filter(|raw| !raw.is_empty()) {
        return raw.to_owned();
    }
    let part = |key: &str, before: &str, separator: &str, after: &str| {
        let pieces: Vec<_> = list(&url[key]).iter().map(|piece| text(piece.get("value").unwrap_or(piece))).collect();
        let joined = if url[key].is_array() { pieces.join(separator) } else { text(&url[key]).into_owned() };
        if joined.is_empty() { joined } else { format!("{before}{}{after}", joined.trim_start_matches('/')) }
    };
    [part("protocol", "", "", "://"), part("host", "", ".", ""), part("port", ":", "", ""), part("path", "/", "/", "")]
        .concat()
}

fn body(body: &Value, findings: &mut Vec<Finding>) -> ExampleBody {
    match body["mode"].as_str().filter(|_| body["disabled"] != true) {
        None | Some("none") => ExampleBody::None,
        Some("raw") => ExampleBody::Raw(text(&body["raw"]).into_owned()),
        Some("urlencoded") => ExampleBody::Form(fields(&body["urlencoded"])),
        Some("formdata") if list(&body["formdata"]).is_empty() => ExampleBody::None,
        Some("formdata") => ExampleBody::Multipart(fields(&body["formdata"])),
        Some("file") => ExampleBody::File,
        Some("graphql") => ExampleBody::GraphQl {
            query: text(&body["graphql"]["query"]).into_owned(),
            variables: text(&body["graphql"]["variables"]).into_owned(),
        },
        Some(other) => {
            findings.push(message!("postman-body-unknown", mode = other).warning());
            ExampleBody::None
        }
    }
}

fn authentication(auth: &Value, variables: &Variables, findings: &mut Vec<Finding>) -> Option<(Auth, String)> {
    let kind = auth["type"].as_str()?;
    // Version 2.1 lists the settings, and 2.0 has them as an object.
    let setting = |key: &str| {
        let listed = list(&auth[kind]).iter().take(64).find(|entry| entry["key"] == key).map(|entry| &entry["value"]);
        let value = text(listed.unwrap_or(&auth[kind][key]));
        variables.count_copy(&value);
        variables.fill(&value).text
    };
    match kind {
        "noauth" => None,
        "bearer" => Some((Auth::Bearer, setting("token"))),
        "basic" => Some(authorization::basic(&setting("username"), &setting("password"))),
        "apikey" if setting("in") == "query" => Some((Auth::ApiKeyQuery { name: setting("key") }, setting("value"))),
        "apikey" => Some((Auth::ApiKeyHeader { name: setting("key") }, setting("value"))),
        "oauth2" | "jwt" => {
            findings.push(message!("http-import-token-by-hand", kind = kind).note());
            Some((Auth::Bearer, setting("accessToken")))
        }
        _ => {
            findings.push(message!("http-import-auth-unknown", kind = kind).warning());
            None
        }
    }
}
