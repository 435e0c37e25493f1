//! BridgeMCP's custom HTTP tools: one signed POST, 30 seconds, no retries.

use std::io;

use serde::Serialize;
use serde_json::{Map, Value, ser::CharEscape, ser::Formatter};

use super::*;
use crate::{
    call::{Order, Plan, Reading},
    json::{self, Place},
    model::{Call, CallResult, FailedStep, Failure},
    signing::Preset,
    wire::{Reply, Request, Signing, address},
};

/// The built-in tools that its documentation names. It has other `workspace_` tools, which it does not list.
const BUILT_IN: [&str; 3] = ["skill", "task", "workspace_read_file"];

pub struct BridgeMcp;

const TIMEOUT_S: u32 = 30;
const ORG: EnvelopeId = EnvelopeId { key: "org_id", form: IdForm::Ulid, optional: false, tenant: true };
const AGENT: EnvelopeId = EnvelopeId { key: "agent_id", tenant: false, ..ORG };
const JOB: EnvelopeId = EnvelopeId { key: "job_id", ..AGENT };

static PROFILE: Profile = Profile {
    id: PlatformId::Bridgemcp,
    label: "BridgeMCP",
    hosted: true,
    fields: &[Field::Description, Field::Url, Field::Enabled],
    settings: &[Setting::ReservedNames],
    ids: &[ORG, AGENT, JOB],
    secret_scope: SecretScope::Tool,
    parameter_types: ParameterTypes::JsonSchema,
    model_language: None,
    timeouts: &[],
    batches: false,
    probes: &[
        ProbeId::Valid,
        ProbeId::Unsigned,
        ProbeId::WrongSecret,
        ProbeId::Tampered,
        ProbeId::Stale,
        ProbeId::RawBytes,
        ProbeId::Replay,
        ProbeId::WrongTenant,
        ProbeId::BadArguments,
        ProbeId::OldSecret,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
};

impl Platform for BridgeMcp {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn name_rule(&self) -> NameRule {
        NameRule { longest: 128, punctuation: "_-", upper_case: true }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = address::hosted_url_findings(&tool.url, PROFILE.label, "url");
        let may_be_built_in = || {
            let warning = message!("lint-bridgemcp-workspace-name", name = tool.name).warning();
            tool.name.starts_with("workspace_").then_some(warning)
        };
        findings.extend(
            self.drops(toolset, tool).map(Message::error).or_else(may_be_built_in).map(|it| it.in_field("name")),
        );
        findings
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        (PROFILE.ids.iter())
            .filter(|id| ulid::Ulid::from_string(&toolset.id(id)).is_err())
            .map(|id| message!("bridgemcp-id-not-ulid").warning().in_field(format!("ids.{}", id.key)))
            .collect()
    }

    fn auth(&self, _toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        Auth::Signature
    }

    fn recipe(&self, _toolset: &Toolset) -> Option<Recipe> {
        Some(Preset::Bridgemcp.recipe())
    }

    fn drops(&self, toolset: &Toolset, tool: &Tool) -> Option<Message> {
        if BUILT_IN.contains(&tool.name.as_str()) {
            return Some(message!("bridgemcp-built-in-name", name = tool.name));
        }
        toolset.reserved_names.contains(&tool.name).then(|| message!("bridgemcp-virtual-mcp-name", name = tool.name))
    }
}

/// The seven fields, in the platform's order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    agent_id: &'a str,
    arguments: &'a Map<String, Value>,
    invocation_id: &'a str,
    job_id: &'a str,
    org_id: &'a str,
    timestamp: &'a str,
    tool_name: &'a str,
}

impl HttpCalls for BridgeMcp {
    fn plan(&self, order: &Order, stamp: &Stamp) -> Result<Plan> {
        let (tool, arguments) = order.calls[0];
        let id = stamp.ulid();
        let envelope = Envelope {
            agent_id: &order.toolset.id(&AGENT),
            arguments,
            invocation_id: &id,
            job_id: &order.toolset.id(&JOB),
            org_id: &order.toolset.id(&ORG),
            timestamp: &format!("{:.7}", stamp.now).replace('Z', "+00:00"),
            tool_name: &tool.name,
        };
        let url = address::parse_url(order.url)?;
        let request =
            Request::new("POST", url.as_str()).body("application/json; charset=utf-8", dotnet_json(&envelope));
        let signing = Signing { recipe: Preset::Bridgemcp.recipe(), id: id.clone() };
        Ok(Plan::single_attempt(Draft { request, signing: Some(signing), timeout_s: TIMEOUT_S }, vec![id]))
    }

    fn read(&self, calls: &[&Call], outcome: Result<&Reply, &Failure>) -> Reading {
        let failed = |cause: &str| {
            Reading::from(CallResult::failure(format!("Error: custom tool '{}' {cause}", calls[0].tool)))
                .with(message!("bridgemcp-error-wording-assumed").note())
        };
        let reply = match outcome {
            Ok(reply) => reply,
            Err(Failure { step: FailedStep::Timeout, .. }) => return failed("timed out after 30 seconds"),
            Err(failure) => return failed(failure.for_model()),
        };
        if !reply.is_success() {
            return failed(&format!("returned {}", reply.status_and_body()));
        }
        let invalid = |problem: Message| failed("returned an invalid response").with(problem.error());
        let Some(body) = reply.text() else {
            return failed(&format!("returned an invalid response: {}", reply.status_and_body()))
                .with(message!("bridgemcp-reply-not-object").error());
        };
        if body.trim().is_empty() {
            return CallResult::success("").into();
        }
        let Some(members) = Members::of(&body) else { return invalid(message!("bridgemcp-reply-not-object")) };
        let found = json::type_name_of_text;
        let Ok(content) = serde_json::from_str::<Option<String>>(members.content) else {
            return invalid(message!("bridgemcp-content-not-string", found = found(members.content)));
        };
        let unread = members.first_other.filter(|_| content.is_none());
        let reading = match members.is_error {
            "true" => failed(&format!("reported an error: {}", content.unwrap_or_default())),
            "false" => CallResult::success(content.unwrap_or_default()).into(),
            other => return invalid(message!("bridgemcp-is-error-not-boolean", found = found(other))),
        };
        match unread {
            Some(key) => reading.with(message!("bridgemcp-no-content", key = key).warning()),
            None => reading,
        }
    }
}

/// What the platform reads of a reply, as JSON text. The rest of the reply is not built.
struct Members<'a> {
    content: &'a str,
    is_error: &'a str,
    first_other: Option<String>,
}

impl<'a> Members<'a> {
    /// Names match in any case, and of two the later one wins.
    fn of(body: &'a str) -> Option<Self> {
        let mut members = Self { content: "null", is_error: "false", first_other: None };
        let is_object = json::type_name_of_text(body) == "object"
            && json::each_inside(body, |place, value| match place {
                Place::Key(key) if key.eq_ignore_ascii_case("content") => members.content = value,
                Place::Key(key) if key.eq_ignore_ascii_case("isError") => members.is_error = value,
                Place::Key(key) if members.first_other.is_none() => members.first_other = Some(key.to_owned()),
                _ => {}
            });
        is_object.then_some(members)
    }
}

/// Compact JSON with the escapes of .NET's `System.Text.Json`, which BridgeMCP signs.
fn dotnet_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(512);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, DotNetEscapes);
    value.serialize(&mut serializer).expect("strings and JSON values can be written to memory");
    String::from_utf8(bytes).expect("everything past ASCII is escaped")
}

struct DotNetEscapes;

impl Formatter for DotNetEscapes {
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte @ ..0x7f) if !b"&'+<>`".contains(&byte) => writer.write_all(&[byte]),
            _ => write!(writer, "\\u{unit:04X}"),
        })
    }

    fn write_char_escape<W: ?Sized + io::Write>(&mut self, writer: &mut W, escape: CharEscape) -> io::Result<()> {
        match escape {
            CharEscape::Quote => writer.write_all(br"\u0022"),
            CharEscape::AsciiControl(byte) => write!(writer, "\\u{byte:04X}"),
            short => serde_json::ser::CompactFormatter.write_char_escape(writer, short),
        }
    }
}
