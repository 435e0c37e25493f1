//! One request of a collection.

use serde_json::Value;

use super::{Inherited, auth, is_enabled, list, url};
use crate::{
    Finding, Result,
    credentials::is_credential_name,
    formats::{
        function::wrong_type,
        requests::{
            ExampleBody, ExampleRequest, MOST_PARAMETERS, NamedValue, Variables, looks_like_form, too_many_parameters,
        },
    },
    message,
    model::HttpPlace,
    platforms::http::styles::text,
    wire::address::decoded,
};

/// Postman leaves out their bodies unless it is told otherwise.
const BODILESS: [&str; 5] = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"];

pub(super) fn read(
    item: &Value,
    request: &Value,
    inherited: Inherited,
    variables: &Variables,
) -> Result<ExampleRequest> {
    let mut findings = Vec::new();
    // A request may be just its URL.
    let (method, url) = match request {
        Value::String(_) => ("GET", request),
        Value::Object(_) => (request["method"].as_str().unwrap_or_default().trim(), &request["url"]),
        other => return Err(wrong_type("request", "object", other)),
    };
    if list(&url["variable"]).len() > MOST_PARAMETERS {
        return Err(too_many_parameters());
    }
    findings.extend(method.is_empty().then(|| message!("postman-no-method").note()));
    let method = if method.is_empty() { "GET".to_owned() } else { variables.fill(method).text.to_ascii_uppercase() };
    let address = url::address(url, variables);
    findings.extend(address.trim().is_empty().then(|| message!("postman-no-url").warning()));
    for setting in ["proxy", "certificate"].into_iter().filter(|key| request[key].is_object()) {
        findings.push(message!("postman-connection", setting = setting).warning());
    }

    let mut headers = headers(&request["header"], variables);
    let is_sent = request["body"]["disabled"] != true && (inherited.keeps_body || !BODILESS.contains(&method.as_str()));
    let body = match body(&request["body"], &mut findings) {
        ExampleBody::None => ExampleBody::None,
        body if is_sent => body,
        _ => {
            findings.push(message!("postman-body-unsent").note());
            ExampleBody::None
        }
    };
    if let ExampleBody::Raw(raw) = &body {
        add_media_type(&mut headers, raw, &request["body"]["options"]["raw"]["language"], &mut findings);
    }
    let query = fields(&url["query"]);
    report_disabled(&headers, &query, &body, variables, &mut findings);
    Ok(ExampleRequest {
        title: text(&item["name"]).into_owned(),
        description: description(request.get("description").unwrap_or(&item["description"])),
        method,
        url: address,
        path: path_variables(url, &mut findings),
        query: query.into_iter().map(|field| NamedValue { name: decoded(&field.name), ..field }).collect(),
        auth: auth::read(inherited.auth, &headers, variables, &mut findings),
        headers,
        body,
        findings,
    })
}

fn description(value: &Value) -> String {
    value.get("content").unwrap_or(value).as_str().unwrap_or_default().to_owned()
}

/// A file field that names several files is one field for each.
fn fields(listed: &Value) -> Vec<NamedValue> {
    let fields = list(listed).iter().flat_map(|entry| {
        let field = NamedValue {
            description: description(&entry["description"]),
            disabled: !is_enabled(entry),
            is_file: entry["type"] == "file",
            content_type: entry["contentType"].as_str().filter(|named| !named.is_empty()).map(str::to_owned),
            ..NamedValue::new(text(&entry["key"]), text(&entry["value"]))
        };
        std::iter::repeat_n(field, list(&entry["src"]).len().clamp(1, 2))
    });
    fields.collect()
}

fn headers(listed: &Value, variables: &Variables) -> Vec<NamedValue> {
    let headers = match listed {
        Value::String(lines) => {
            let pairs = lines.lines().filter_map(|line| line.split_once(':'));
            pairs.map(|(name, value)| NamedValue::new(name, value.trim())).collect()
        }
        listed => fields(listed),
    };
    headers.into_iter().map(|header| NamedValue { name: variables.fill(&header.name).text, ..header }).collect()
}

/// Postman writes a value into the path as it is, and an argument is escaped.
fn path_variables(url: &Value, findings: &mut Vec<Finding>) -> Vec<NamedValue> {
    let mut variables = fields(&url["variable"]);
    for NamedValue { name, value, .. } in &mut variables {
        findings.extend(value.contains('/').then(|| message!("postman-slash-in-path", name = name).warning()));
        *value = decoded(value);
    }
    variables
}

fn body(body: &Value, findings: &mut Vec<Finding>) -> ExampleBody {
    match body["mode"].as_str() {
        None | Some("none") => ExampleBody::None,
        Some(mode @ ("urlencoded" | "formdata")) if body[mode].as_array().is_none_or(Vec::is_empty) => {
            body[mode].as_str().map_or(ExampleBody::None, |form| ExampleBody::Form(NamedValue::all_in(form)))
        }
        Some("raw") if text(&body["raw"]).is_empty() => ExampleBody::None,
        Some("raw") => ExampleBody::Raw(text(&body["raw"]).into_owned()),
        Some("urlencoded") => ExampleBody::Form(fields(&body["urlencoded"])),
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

/// A raw body is what its language says, unless a header does.
fn add_media_type(headers: &mut Vec<NamedValue>, raw: &str, language: &Value, findings: &mut Vec<Finding>) {
    if headers.iter().any(|header| !header.disabled && header.name.trim().eq_ignore_ascii_case("content-type")) {
        return;
    }
    let media_type = match language.as_str() {
        Some("json") => "application/json",
        Some("xml") => "application/xml",
        Some("javascript") => "application/javascript",
        Some("html") => "text/html",
        None if raw.trim_start().starts_with(['{', '[']) || looks_like_form(raw) => {
            return findings.push(message!("postman-body-untyped").warning());
        }
        _ => "text/plain",
    };
    headers.push(NamedValue::new("Content-Type", media_type));
}

/// Any other disabled parameter becomes an optional argument.
fn report_disabled(
    headers: &[NamedValue],
    query: &[NamedValue],
    body: &ExampleBody,
    variables: &Variables,
    findings: &mut Vec<Finding>,
) {
    let form = if let ExampleBody::Form(fields) | ExampleBody::Multipart(fields) = body { &fields[..] } else { &[] };
    let members =
        query.iter().map(|field| (HttpPlace::Query, field)).chain(form.iter().map(|field| (HttpPlace::Body, field)));
    let credentials = members.filter(|(place, field)| {
        field.disabled && (is_credential_name(*place, &field.name) || variables.fill(&field.value).is_secret)
    });
    let left_out = headers.iter().chain(credentials.map(|(_, field)| field));
    let names: Vec<_> = left_out.filter(|it| it.disabled && !it.name.is_empty()).map(|it| it.name.as_str()).collect();
    findings.extend((!names.is_empty()).then(|| message!("postman-disabled", names = names.join(", ")).note()));
}
