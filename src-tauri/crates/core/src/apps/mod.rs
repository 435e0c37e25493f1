//! MCP Apps: checking a `ui://` resource, and the policy that confines its frame.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Finding, Result, json, message,
    wire::address::{self, Reach},
};

pub const MIME_TYPE: &str = "text/html;profile=mcp-app";

#[derive(Clone, Debug, Serialize, TS)]
pub struct AppResource {
    pub uri: String,
    /// Empty when the reply had none.
    pub html: String,
    /// The `Content-Security-Policy` that it is served with.
    pub policy: String,
    /// The declared origins that the policy allows.
    pub origins: Vec<String>,
    pub prefers_border: bool,
    /// With an error among them, a platform would not show the app, and neither does Tooldesk.
    pub findings: Vec<Finding>,
}

/// An app holds JavaScript's numbers, so an integer this large has been rounded, and would name some other record.
pub fn check_arguments(arguments: &Value) -> Result<()> {
    const LARGEST_EXACT: u128 = (1 << 53) - 1;
    match arguments {
        Value::Number(number) if number.as_i128().is_some_and(|whole| whole.unsigned_abs() > LARGEST_EXACT) => {
            Err(message!("app-number-rounded", number = number).into())
        }
        Value::Array(items) => items.iter().try_for_each(check_arguments),
        Value::Object(members) => members.values().try_for_each(check_arguments),
        _ => Ok(()),
    }
}

pub fn check_uri(uri: &str) -> Result<()> {
    match uri {
        "" => Err(message!("app-none").into()),
        _ if uri.starts_with("ui://") => Ok(()),
        _ => Err(message!("app-uri", uri = uri).into()),
    }
}

impl AppResource {
    /// Reads the result of `resources/read`.
    pub fn read(uri: &str, result: &Value) -> Self {
        let mut findings = Vec::new();
        let contents = result["contents"].as_array().map(Vec::as_slice).unwrap_or_default();
        let entry = contents.iter().find(|entry| entry["uri"] == uri).or(contents.first()).unwrap_or(&Value::Null);
        let blob = || Some(json::decode(&BASE64_STANDARD.decode(entry["blob"].as_str()?).ok()?).into_owned());
        let html = entry["text"].as_str().map(str::to_owned).or_else(blob).unwrap_or_default();
        if contents.is_empty() {
            findings.push(message!("app-no-contents").error());
        } else {
            if entry["uri"] != uri {
                findings.push(message!("app-other-uri", asked = uri, got = entry["uri"]).error());
            }
            if entry["mimeType"] != MIME_TYPE {
                findings.push(message!("app-mime-type", expected = MIME_TYPE, got = entry["mimeType"]).error());
            }
            let start = html[..html.floor_char_boundary(4096)].to_ascii_lowercase();
            if html.trim().is_empty() {
                findings.push(message!("app-no-html").error());
            } else if !start.contains("<!doctype html") && !start.contains("<html") {
                findings.push(message!("app-fragment").warning());
            }
        }

        let ui = &entry["_meta"]["ui"];
        let [connect, resources, frames] =
            ["connectDomains", "resourceDomains", "frameDomains"].map(|key| origins(&ui["csp"][key], &mut findings));
        if !connect.is_empty() {
            findings.push(message!("app-connects", origins = connect.join(", ")).note());
        }
        let policy = policy(&connect, &resources, &frames);
        let mut origins = [connect, resources, frames].concat();
        origins.sort();
        origins.dedup();
        Self { uri: uri.to_owned(), html, policy, origins, prefers_border: ui["prefersBorder"] != false, findings }
    }

    pub fn can_be_shown(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}

fn origins(declared: &Value, findings: &mut Vec<Finding>) -> Vec<String> {
    let mut allowed = Vec::new();
    for domain in declared.as_array().into_iter().flatten() {
        match domain.as_str().and_then(plain_origin) {
            Some(origin) => allowed.push(origin),
            None => findings.push(message!("app-domain-dropped", domain = domain).warning()),
        }
    }
    allowed
}

/// A declared domain is the connector's text inside our header, so it must be nothing but an origin.
fn plain_origin(domain: &str) -> Option<String> {
    let socket = domain.strip_prefix("ws");
    let origin = address::parse_origin(&socket.map_or_else(|| domain.to_owned(), |rest| format!("http{rest}"))).ok()?;
    let url = address::parse_url(&origin).ok()?;
    let is_plain = origin.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._:/[]".contains(letter));
    // On Windows, Tauri's own protocols are subdomains of localhost.
    let is_ours = Reach::of_url(&url) == Reach::LocalName && url.host_str() != Some("localhost");
    (is_plain && !is_ours && Reach::of_url(&url) != Reach::Refused)
        .then(|| if socket.is_some() { origin.replacen("http", "ws", 1) } else { origin })
}

fn policy(connect: &[String], resources: &[String], frames: &[String]) -> String {
    let only = |origins: &[String]| if origins.is_empty() { "'none'".to_owned() } else { origins.join(" ") };
    let resources: String = resources.iter().map(|origin| format!(" {origin}")).collect();
    [
        "default-src 'none'".to_owned(),
        format!("script-src 'unsafe-inline'{resources}"),
        format!("style-src 'unsafe-inline'{resources}"),
        format!("img-src data: blob:{resources}"),
        format!("font-src data:{resources}"),
        format!("media-src data: blob:{resources}"),
        format!("connect-src {}", only(connect)),
        format!("frame-src {}", only(frames)),
        "base-uri 'none'; form-action 'none'; sandbox allow-scripts".to_owned(),
    ]
    .join("; ")
}
