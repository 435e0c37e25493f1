//! BridgeMCP's custom HTTP tools: one signed POST, 30 seconds, no retries.

use std::sync::LazyLock;

use super::{
    webhook::{BuiltIn, CallFault, ReplyValues, Webhook},
    *,
};
use crate::{
    json::{self, ChildKey},
    model::{Envelope, FailedStep, Failure},
};

/// The built-in tools that its documentation names. It has other `workspace_` tools, which it does not list.
const OWN_TOOLS: [&str; 3] = ["skill", "task", "workspace_read_file"];

pub struct BridgeMcp;

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| BuiltIn::read(include_str!("envelope.yaml")));

const ORG: EnvelopeId = EnvelopeId { key: "org_id", kind: IdKind::Ulid, optional: false, tenant: true };
const AGENT: EnvelopeId = EnvelopeId { key: "agent_id", tenant: false, ..ORG };
const JOB: EnvelopeId = EnvelopeId { key: "job_id", ..AGENT };

static PROFILE: Profile = Profile {
    id: PlatformId::Bridgemcp,
    label: "BridgeMCP",
    hosted: true,
    fields: &[ToolField::Description, ToolField::Url, ToolField::Enabled],
    settings: &[Setting::ReservedNames],
    ids: &[ORG, AGENT, JOB],
    secret_scope: SecretScope::Tool,
    ..Profile::PLAIN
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
        let mut findings = webhook::check_tool(toolset, tool);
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

    fn drops(&self, toolset: &Toolset, tool: &Tool) -> Option<Message> {
        if OWN_TOOLS.contains(&tool.name.as_str()) {
            return Some(message!("bridgemcp-built-in-name", name = tool.name));
        }
        toolset.reserved_names.contains(&tool.name).then(|| message!("bridgemcp-virtual-mcp-name", name = tool.name))
    }
}

/// It spares most long strings a second decoding.
fn may_have_surrogate(json: &str) -> bool {
    [r"\ud", r"\uD"].iter().any(|start| memchr::memmem::find(json.as_bytes(), start.as_bytes()).is_some())
}

impl Webhook for BridgeMcp {
    fn built_in(&self) -> &'static BuiltIn {
        &BUILT_IN
    }

    /// .NET reads the reply into a typed record: names match in any case, and a member that is absent is empty.
    fn parts<'t>(&self, _: &Envelope, text: &'t str, findings: &mut Vec<Finding>) -> Result<ReplyValues<'t>, Message> {
        let (mut content, mut is_error, mut first_other) = ("null", "false", None);
        let found = json::type_name_of_text;
        let is_object = found(text) == "object"
            && json::each_inside(text, |place, value| match place {
                ChildKey::Key(key) if key.eq_ignore_ascii_case("content") => content = value,
                ChildKey::Key(key) if key.eq_ignore_ascii_case("isError") => is_error = value,
                ChildKey::Key(key) if first_other.is_none() => first_other = Some(key.to_owned()),
                _ => {}
            });
        match (found(content), found(is_error)) {
            _ if !is_object && !text.trim().is_empty() => Err(message!("bridgemcp-reply-not-object")),
            // .NET cannot read half of a surrogate pair, as in a text that was cut through an emoji.
            ("string", _) if may_have_surrogate(content) && serde_json::from_str::<String>(content).is_err() => {
                Err(message!("bridgemcp-content-broken"))
            }
            (kind @ ("string" | "null"), "boolean") => {
                let unread = first_other.filter(|_| kind == "null");
                findings.extend(unread.map(|key| message!("bridgemcp-no-content", key = key).warning()));
                Ok(ReplyValues { result: Some(content), error: None, failed: is_error == "true" })
            }
            ("string" | "null", other) => Err(message!("bridgemcp-is-error-not-boolean", found = other)),
            (other, _) => Err(message!("bridgemcp-content-not-string", found = other)),
        }
    }

    fn tell(&self, tool: &str, fault: CallFault) -> String {
        let cause = match fault {
            CallFault::NoReply(Failure { step: FailedStep::Timeout, .. }) => "timed out after 30 seconds".to_owned(),
            CallFault::NoReply(failure) => failure.for_model().to_owned(),
            CallFault::Status(reply) => format!("returned {}", reply.status_and_body()),
            CallFault::NotText(reply) => format!("returned an invalid response: {}", reply.status_and_body()),
            CallFault::Unreadable => "returned an invalid response".to_owned(),
            CallFault::Reported(text) => format!("reported an error: {text}"),
        };
        format!("Error: custom tool '{tool}' {cause}")
    }

    fn not_text_error(&self) -> Message {
        message!("bridgemcp-reply-not-object")
    }

    fn failure_note(&self) -> Option<Message> {
        Some(message!("bridgemcp-error-wording-assumed"))
    }
}
