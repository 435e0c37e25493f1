//! ElevenLabs' webhook tools, which are plain HTTP: alone, as its API lists them, or in an agent.

mod dashboard;
mod reading;
mod writing;

use serde_json::{Value, json};

use super::{
    ToolPart,
    shared::voice::{Outgoing, Vendor, VoiceFormat},
};
use crate::{
    Finding, Result, message,
    model::{Tool, Toolset},
    platforms::PlatformId,
};

static VENDOR: Vendor = Vendor {
    format: "elevenlabs",
    label: "ElevenLabs",
    types: &[("webhook", PlatformId::Http)],
    parts: &[
        ToolPart::Description,
        ToolPart::Url,
        ToolPart::InputSchema,
        ToolPart::Execution,
        ToolPart::Http,
        ToolPart::OtherKeys,
    ],
    lists: &["tools"],
    references: &["tool_ids", "tool_id", "additional_tool_ids"],
    server_keys: &["id", "access_info", "usage_stats"],
    usual_timeout_s: 20,
};

const CONFIG: &str = "tool_config";
const FORM: &str = "application/x-www-form-urlencoded";

pub(super) struct ElevenLabs;

impl VoiceFormat for ElevenLabs {
    fn vendor(&self) -> &'static Vendor {
        &VENDOR
    }

    fn is_tool(&self, value: &Value) -> bool {
        let config = value.get(CONFIG).unwrap_or(value);
        let is_own = match config["type"].as_str() {
            Some("client") => value.get(CONFIG).is_some() || config["expects_response"].is_boolean(),
            Some("system") => config["params"]["system_tool_type"].is_string(),
            _ => config["api_schema"].is_object(),
        };
        is_own && config["name"].is_string()
    }

    fn is_agent(&self, value: &Value) -> bool {
        value["conversation_config"]["agent"].is_object()
    }

    fn settings(&self, document: &Value, toolset: &mut Toolset) {
        if self.is_agent(document) {
            document["name"].as_str().unwrap_or_default().clone_into(&mut toolset.name);
        }
    }

    /// An entry is the body of the call that creates a tool.
    fn prepare(&self, entry: &mut Value, _agent: &Value, findings: &mut Vec<Finding>) {
        if entry.get(CONFIG).is_none() {
            *entry = json!({CONFIG: entry.take()});
        }
        if dashboard::respell(&mut entry[CONFIG]) {
            findings.push(message!("voice-elevenlabs-dashboard").note());
        }
    }

    fn read_tool(&self, entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
        reading::read(&entry[CONFIG], flaws)
    }

    fn remarks(&self, entry: &Value) -> Vec<Finding> {
        reading::remarks(&entry[CONFIG]["api_schema"])
    }

    fn write_tool(&self, out: &mut Outgoing) -> Result<Value> {
        Ok(json!({CONFIG: writing::write(out)?}))
    }
}

fn has_body(method: &str) -> bool {
    ["POST", "PUT", "PATCH"].contains(&method)
}
