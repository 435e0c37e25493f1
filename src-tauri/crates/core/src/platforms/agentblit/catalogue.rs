//! `tools/list`: the probe without a key, and what the contract asks of each entry.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Finding, ProblemKind, Result, function, json, limits, message,
    model::{Language, Permission, Tool, ToolPart},
    platforms::{
        Catalogue, HttpCatalogue,
        agentblit::{self, AgentBlit, LIST_PATH, TIMEOUT_S},
        mcp::app_breaches,
    },
    wire::{OutgoingRequest, Reply},
};

pub(crate) const PARTS: &[ToolPart] =
    &[ToolPart::Description, ToolPart::InputSchema, ToolPart::Permission, ToolPart::App];

impl HttpCatalogue for AgentBlit {
    fn list_request(&self, base_url: &str, with_key: bool) -> Result<OutgoingRequest> {
        let request = agentblit::request("GET", base_url, LIST_PATH)?;
        Ok(if with_key { agentblit::with_key(request) } else { OutgoingRequest::unsigned(request, TIMEOUT_S) })
    }

    fn judge_probe(&self, reply: &Reply) -> Finding {
        match reply.status {
            401 => message!("sync-probe-passed").note(),
            _ if reply.is_success() => message!("sync-probe-open", status = reply.status).error(),
            status => message!("sync-probe-status", status = status, path = LIST_PATH).error(),
        }
    }

    fn entries(&self, reply: &Reply, findings: &mut Vec<Finding>) -> Result<Vec<Value>> {
        let problem = match (reply.status, json::parse_reply(&reply.text().unwrap_or_default())) {
            (401, _) => message!("agentblit-key-refused"),
            (status, _) if !reply.is_success() => message!("sync-list-status", status = status, path = LIST_PATH),
            (_, Err(error)) => {
                findings.push(error.into());
                message!("sync-no-list")
            }
            (_, Ok(mut body)) => match body.get_mut("tools").map(Value::take) {
                Some(Value::Array(entries)) => match limits::check_tool_count(entries.len()) {
                    Ok(()) => return Ok(entries),
                    Err(too_many) => too_many.message,
                },
                _ => message!("sync-no-list"),
            },
        };
        Err(problem.because(ProblemKind::Failed))
    }
}

impl Catalogue for AgentBlit {
    fn over_http(&self) -> Option<&dyn HttpCatalogue> {
        Some(self)
    }

    fn entry_name<'e>(&self, entry: &'e Value) -> Option<&'e str> {
        entry.get("function").unwrap_or(entry)["name"].as_str()
    }

    fn read_entry(&self, entry: &Value, language: Language, findings: &mut Vec<Finding>) -> Result<Tool, Finding> {
        let tool = read_tool(entry, language)?;
        if entry["type"] != "function" {
            findings.push(message!("sync-entry-type").error());
        }
        match entry.get("function").map(|function| &function["parameters"]) {
            None => findings.push(message!("sync-entry-flat").error()),
            Some(Value::Object(_)) => {}
            Some(other) => findings.push(
                message!("sync-entry-schema", place = "function.parameters", found = json::type_name(other)).error(),
            ),
        }
        findings.extend(app_breaches(entry));
        Ok(tool)
    }

    fn parts(&self, _stored: &Tool, _live: &Tool, _language: Language) -> Vec<ToolPart> {
        PARTS.to_vec()
    }
}

pub(crate) fn read_tool(entry: &Value, language: Language) -> Result<Tool> {
    // An unknown mode must not pass for the default, which is the loosest.
    let permission = Option::<Permission>::deserialize(&entry["permission_mode"])
        .map_err(|cause| message!("formats-bad-value", place = "permission_mode", cause = cause))?;
    Ok(Tool {
        permission: permission.unwrap_or_default(),
        app: function::read_app(entry),
        ..function::read(entry.get("function").unwrap_or(entry), &["parameters"], language)?
    })
}
