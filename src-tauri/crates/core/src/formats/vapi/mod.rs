//! Vapi's function and `apiRequest` tools, alone or in an assistant, a squad or a workflow.

mod function_tool;
mod request_tool;

use serde_json::{Value, json};

use super::{
    ToolPart, function,
    shared::voice::{Outgoing, Vendor, VoiceDialect, VoiceFormat, values},
};
use crate::{
    Finding, Result, limits, message,
    model::{Backoff, Execution, RetryPlan, Tool, Toolset},
    platforms::PlatformId,
};

static VENDOR: Vendor = Vendor {
    format: "vapi",
    label: "Vapi",
    types: &[("function", PlatformId::Vapi), (REQUEST, PlatformId::Http)],
    parts: &[
        ToolPart::Description,
        ToolPart::Url,
        ToolPart::InputSchema,
        ToolPart::Execution,
        ToolPart::Retries,
        ToolPart::Strict,
        ToolPart::Http,
        ToolPart::OtherKeys,
    ],
    lists: &["tools", "tools:append", "functions"],
    references: &["toolIds", "toolId", "assistantId"],
    server_keys: &["id", "orgId", "createdAt", "updatedAt", "latestVersion", "toolCall"],
    usual_timeout_s: 20,
};

const REQUEST: &str = "apiRequest";
const FORMATS: [&str; 9] = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
static DIALECT: VoiceDialect = VoiceDialect {
    takes: |keyword, value| match keyword {
        "format" => FORMATS.iter().any(|format| value == format),
        _ => matches!(keyword, "pattern" | "title") && value.is_string(),
    },
};

pub(super) struct Vapi;

impl VoiceFormat for Vapi {
    fn vendor(&self) -> &'static Vendor {
        &VENDOR
    }

    fn is_tool(&self, value: &Value) -> bool {
        let is_stored = value["orgId"].is_string() && value["function"].is_object();
        let has_own_keys = value["server"].is_object()
            || value["function"].is_object() && (value["async"].is_boolean() || value["messages"].is_array());
        match value["type"].as_str() {
            Some("function") => (has_own_keys || is_stored) && function::definition(value)["name"].is_string(),
            Some(REQUEST) => value["url"].is_string(),
            Some("endCall" | "transferCall") => true,
            Some(_) => is_stored,
            None => value["function"]["name"].is_string() && value["server"]["url"].is_string(),
        }
    }

    fn is_agent(&self, value: &Value) -> bool {
        let own_keys = ["firstMessage", "transcriber", "serverUrl", "serverMessages", "orgId"];
        let has_own_keys = function::member(value, &own_keys).is_some()
            || value["server"]["url"].is_string()
            || value["voice"]["voiceId"].is_string()
            || value["model"]["toolIds"].is_array();
        let is_member = |member: &Value| member["assistantId"].is_string();
        value["model"]["provider"].is_string() && has_own_keys
            || value["members"].as_array().is_some_and(|members| members.iter().any(is_member))
    }

    fn settings(&self, document: &Value, toolset: &mut Toolset) {
        let is_assistant = document["model"].is_object();
        if is_assistant || document["members"].is_array() {
            document["name"].as_str().unwrap_or_default().clone_into(&mut toolset.name);
        }
        let org = document.get(0).unwrap_or(document)["orgId"].as_str();
        let ids = [("org_id", org), ("assistant_id", document["id"].as_str().filter(|_| is_assistant))];
        let ids = ids.into_iter().filter_map(|(key, id)| Some((key.to_owned(), id?.to_owned())));
        toolset.ids.extend(ids.filter(|_| toolset.platform == PlatformId::Vapi));
    }

    fn prepare(&self, entry: &mut Value, agent: &Value, findings: &mut Vec<Finding>) {
        match entry["type"].as_str() {
            Some("function") | None => function_tool::prepare(entry, agent, findings),
            Some(REQUEST) => request_tool::prepare(entry, findings),
            Some(_) => {}
        }
    }

    fn read_tool(&self, entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool> {
        if entry["type"] == REQUEST { request_tool::read(entry, flaws) } else { function_tool::read(entry, flaws) }
    }

    fn remarks(&self, entry: &Value) -> Vec<Finding> {
        let is_request = entry["type"] == REQUEST;
        let server = if is_request { entry } else { &entry["server"] };
        let has_parameters = !is_request && entry["parameters"].as_array().is_some_and(|all| !all.is_empty());
        let has_no_url = server["url"].as_str().is_none_or(str::is_empty);
        let remarks = [
            server["credentialId"].is_string().then(|| message!("voice-credential", platform = VENDOR.label).warning()),
            has_parameters.then(|| message!("voice-not-sent", names = "parameters").warning()),
            has_no_url.then(|| message!("voice-vapi-no-server").warning().in_field("url")),
        ];
        remarks.into_iter().flatten().collect()
    }

    fn write_tool(&self, out: &mut Outgoing) -> Result<Value> {
        if out.is_request { request_tool::write(out) } else { function_tool::write(out) }
    }

    /// After a change of platform, a tool has the other keys of the other type.
    fn foreign_keys(&self, entry: &Value) -> &'static [&'static str] {
        if entry["type"] == REQUEST { function_tool::OWN_KEYS } else { request_tool::OWN_KEYS }
    }
}

/// A function tool has these under `server`, and a request at its top.
fn read_timing(server: &Value, flaws: &mut Vec<Finding>) -> Result<(Execution, RetryPlan)> {
    let (plan, usual) = (&server["backoffPlan"], RetryPlan::default());
    let timeout_s = function::count(server, "timeoutSeconds", 1, flaws)?.unwrap_or(VENDOR.usual_timeout_s);
    let retries = RetryPlan {
        count: function::count(plan, "maxRetries", 1, flaws)?.unwrap_or(usual.count),
        delay_s: function::count(plan, "baseDelaySeconds", 1, flaws)?.unwrap_or(usual.delay_s),
        backoff: if plan["type"] == "exponential" { Backoff::Exponential } else { Backoff::Fixed },
        except_statuses: function::statuses(plan, "excludedStatusCodes")?,
    };
    Ok((Execution { timeout_s, ..Execution::default() }, retries))
}

fn timeout(out: &mut Outgoing) -> Value {
    out.timeout_s(1..=u32::MAX).into()
}

fn backoff_plan(out: &mut Outgoing) -> Value {
    let retries = &out.tool.retries;
    if *retries == RetryPlan::default() {
        return Value::Null;
    }
    values::object([
        ("type", json!(retries.backoff)),
        ("maxRetries", out.within("retries.count", retries.count, 0..=limits::RETRIES as u32).into()),
        ("baseDelaySeconds", retries.delay_s.into()),
        ("excludedStatusCodes", json!(retries.except_statuses)),
    ])
}
