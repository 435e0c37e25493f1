//! MCP Apps: checking a `ui://` resource, the policy that confines its frame, and what the app is given.

mod domains;
mod messages;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use domains::Domains;
pub use messages::*;
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::{
    Finding, Result, json, message,
    model::{Tool, Toolset},
    platforms::ToolField,
};

pub const MIME_TYPE: &str = "text/html;profile=mcp-app";

#[derive(Clone, Debug, Serialize, TS)]
pub struct AppResource {
    pub uri: String,
    /// Empty when the reply had none.
    pub html: String,
    /// The `Content-Security-Policy` that it is served with.
    pub policy: String,
    /// The declared domains that the policy allows.
    pub origins: Vec<String>,
    #[serde(skip)]
    pub domains: Domains,
    /// It asks for the one permission that is granted.
    pub writes_clipboard: bool,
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
    /// Reads the result of `resources/read`. What its `_meta.ui` leaves out comes from the entry of `resources/list`.
    pub fn read(uri: &str, result: &Value, listed: &Value) -> Self {
        let mut findings = Vec::new();
        let entry = content(uri, result);
        let blob = || Some(json::decode(&BASE64_STANDARD.decode(entry["blob"].as_str()?).ok()?).into_owned());
        let html = entry["text"].as_str().map(str::to_owned).or_else(blob).unwrap_or_default();
        if entry.is_null() {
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

        let declared = |key: &str| entry["_meta"]["ui"].get(key).unwrap_or(&listed["_meta"]["ui"][key]);
        let domains = Domains::read(declared("csp"), &mut findings);
        let permissions = Vec::from_iter(declared("permissions").as_object().into_iter().flat_map(Map::keys));
        let (clipboard, withheld): (Vec<_>, Vec<_>) =
            permissions.into_iter().map(String::as_str).partition(|name| *name == "clipboardWrite");
        if !withheld.is_empty() {
            findings.push(message!("app-permissions-withheld", names = withheld.join(", ")).note());
        }
        if let Some(domain) = declared("domain").as_str() {
            findings.push(message!("app-own-domain", domain = domain).note());
        }
        Self {
            uri: uri.to_owned(),
            html,
            policy: domains.policy(),
            origins: domains.all(),
            domains,
            writes_clipboard: !clipboard.is_empty(),
            prefers_border: *declared("prefersBorder") != false,
            findings,
        }
    }

    pub fn can_be_shown(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}

/// Whether the result of `resources/read` has the app's domains, so that the list need not be asked for them.
pub fn declares_domains(uri: &str, result: &Value) -> bool {
    content(uri, result)["_meta"]["ui"].get("csp").is_some()
}

fn content<'r>(uri: &str, result: &'r Value) -> &'r Value {
    let contents = result["contents"].as_array().map(Vec::as_slice).unwrap_or_default();
    contents.iter().find(|entry| entry["uri"] == uri).or(contents.first()).unwrap_or(&Value::Null)
}

impl Toolset {
    /// The URI of the tool's app, on a platform that shows apps.
    pub fn app_uri<'t>(&self, tool: &'t Tool) -> Option<&'t str> {
        Some(tool.app.resource_uri.as_str())
            .filter(|uri| !uri.is_empty() && self.platform.profile().has(ToolField::App))
    }
}
