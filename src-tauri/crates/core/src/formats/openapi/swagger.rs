//! Swagger 2's servers, security schemes and operations as OpenAPI 3 has them. Its schemas stay where they are.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{follow, list, location_of, members, names_in_brief, paths::ListedOperation};
use crate::{
    Finding, Result,
    formats::requests::{body_kind, default_media_type},
    json, limits, message,
    model::BodyKind,
    platforms::http::styles::text,
    schema::Refs,
    wire::address::{self, Reach},
};

const MOST_MEDIA_TYPES: usize = 16;
/// What a parameter says of itself. The rest of it is its schema.
const OF_PARAMETER: [&str; 7] = ["name", "in", "description", "required", "allowEmptyValue", "deprecated", "example"];

/// `schemes` are the document's or an operation's. Calls use TLS where it is offered, or nothing is said of a remote host.
pub fn servers(document: &Value, schemes: &Value) -> Value {
    let (host, path) = (text(&document["host"]), text(&document["basePath"]));
    let path = format!("/{}", path.trim().trim_start_matches('/'));
    let is_local = address::parse_url(&format!("http://{host}")).is_ok_and(|url| Reach::of_url(&url).is_this_machine());
    let is_plain = match list(schemes) {
        [] => is_local,
        offered => offered.contains(&json!("http")) && !offered.contains(&json!("https")),
    };
    let url = match host.trim().trim_end_matches('/') {
        "" => path,
        host if host.contains("://") => format!("{host}{path}"),
        host => format!("{}://{host}{path}", if is_plain { "http" } else { "https" }),
    };
    json!([{ "url": url }])
}

pub fn security_scheme(scheme: &Value) -> Value {
    match scheme["type"].as_str() {
        Some("basic") => json!({"type": "http", "scheme": "basic"}),
        Some("oauth2") => {
            let flow = match scheme["flow"].as_str().unwrap_or_default() {
                "application" => "clientCredentials",
                "accessCode" => "authorizationCode",
                other => other,
            };
            json!({"type": "oauth2", "flows": {flow: scheme}})
        }
        _ => scheme.clone(),
    }
}

/// The operation, with its path's parameters among its own.
pub fn operation<'a>(
    refs: &Refs<'a>,
    document: &Value,
    listed: &ListedOperation<'a>,
) -> Result<(Value, Option<Finding>)> {
    let own = listed.own;
    let mut by_place = IndexMap::new();
    for parameter in listed.parameters()? {
        let parameter = follow(refs, parameter)?;
        by_place.insert((location_of(parameter), text(&parameter["name"])), parameter);
    }
    let placed =
        |place: &'static str| by_place.values().copied().filter(move |parameter| location_of(parameter) == place);
    let (mut bodies, mut fields): (Vec<_>, Vec<_>) = (placed("body").collect(), placed("formdata").collect());
    let consumes = list(own.get("consumes").unwrap_or(&document["consumes"])).iter().filter_map(Value::as_str);
    let consumes: Vec<_> = consumes.take(MOST_MEDIA_TYPES).collect();

    let is_kept = |key: &str| !["parameters", "responses"].contains(&key);
    let mut upgraded: Value = members(own).filter(|(key, _)| is_kept(key)).map(|(key, it)| (key, it.clone())).collect();
    let outside = by_place.values().filter(|it| !["body", "formdata"].contains(&&*location_of(it)));
    upgraded["parameters"] = outside.map(|it| parameter(it)).collect();
    if !fields.is_empty() {
        upgraded["requestBody"] = form(&std::mem::take(&mut fields), &consumes);
    } else if let Some(body) = bodies.pop() {
        let types = if consumes.is_empty() { vec!["application/json"] } else { consumes };
        let schema = body.get("schema").cloned().unwrap_or_else(|| schema_of(body));
        if json::count_values(&schema) * types.len() > limits::JSON_VALUES {
            return Err(json::too_many_values(limits::JSON_VALUES));
        }
        let content: Value = types.into_iter().map(|name| (name, json!({ "schema": schema }))).collect();
        upgraded["requestBody"] =
            json!({"description": body["description"], "required": body["required"], "content": content});
    }
    let server = own.get("schemes").map(|schemes| servers(document, schemes));
    if let Some(server) = server.filter(|server| *server != servers(document, &document["schemes"])) {
        upgraded["servers"] = server;
    }
    let names = names_in_brief(bodies.iter().map(|body| text(&body["name"])));
    Ok((upgraded, names.map(|names| message!("openapi-second-body", names = names).warning())))
}

fn parameter(parameter: &Value) -> Value {
    let own = members(parameter).filter(|(key, _)| OF_PARAMETER.contains(&key.as_str()));
    let mut upgraded: Map<_, _> = own.map(|(key, value)| (key.clone(), value.clone())).collect();
    upgraded.extend(parameter.get("x-example").map(|example| ("example".to_owned(), example.clone())));
    upgraded.insert("schema".to_owned(), parameter.get("schema").cloned().unwrap_or_else(|| schema_of(parameter)));
    upgraded.extend(style(parameter));
    upgraded.into()
}

/// The schema of a parameter that has its type beside its name.
pub fn schema_of(parameter: &Value) -> Value {
    let keywords = members(parameter).filter(|(key, _)| !OF_PARAMETER.contains(&key.as_str()));
    keywords.map(|(key, value)| (key, value.clone())).collect()
}

fn style(parameter: &Value) -> Map<String, Value> {
    let is_named = ["query", "formdata"].contains(&&*location_of(parameter));
    let (style, explode) = match parameter["collectionFormat"].as_str().unwrap_or("csv") {
        _ if parameter["type"] != "array" => return Map::new(),
        "csv" if is_named => ("form", false),
        "multi" if is_named => ("form", true),
        "csv" | "multi" => ("simple", false),
        "ssv" => ("spaceDelimited", false),
        "tsv" => ("tabDelimited", false),
        "pipes" => ("pipeDelimited", false),
        other => (other, false),
    };
    Map::from_iter([("style".to_owned(), style.into()), ("explode".to_owned(), explode.into())])
}

fn form(fields: &[&Value], consumes: &[&str]) -> Value {
    let (mut properties, mut encoding, mut required) = (Map::new(), Map::new(), Vec::new());
    for field in fields {
        let (name, mut schema) = (text(&field["name"]).into_owned(), schema_of(field));
        if let Some(description) = field.get("description") {
            schema["description"] = description.clone();
        }
        required.extend((field["required"] == true).then(|| name.clone()));
        encoding.insert(name.clone(), style(field).into());
        properties.insert(name, schema);
    }
    let has_file = fields.iter().any(|field| field["type"] == "file" || field["items"]["type"] == "file");
    let takes = |kind| consumes.iter().any(|name| body_kind(name) == kind);
    let is_multipart = has_file || takes(BodyKind::Multipart) && !takes(BodyKind::Form);
    let media_type = default_media_type(if is_multipart { BodyKind::Multipart } else { BodyKind::Form });
    let schema = json!({"type": "object", "properties": properties, "required": required});
    json!({"required": !required.is_empty(), "content": {media_type: {"schema": schema, "encoding": encoding}}})
}
