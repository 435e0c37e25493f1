//! Retell's custom functions: a request signed with the API key, whose whole reply the model reads.

use std::sync::LazyLock;

use super::{
    http::styles,
    webhook::{BuiltIn, Webhook},
    *,
};
use crate::{
    model::{Envelope, HttpPlace},
    platforms::{CallInput, CallPlan},
    wire::RedactedText,
};

pub struct Retell;

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| BuiltIn::read(include_str!("envelope.yaml")));

const LONGEST_TIMEOUT_S: u32 = 600;
const CALL: EnvelopeId = EnvelopeId { key: "call_id", kind: IdKind::Free, optional: false, tenant: false };
const FROM: EnvelopeId = EnvelopeId { key: "from_number", kind: IdKind::Phone, ..CALL };

static PROFILE: Profile = Profile {
    id: PlatformId::Retell,
    label: "Retell",
    hosted: true,
    fields: &[
        ToolField::Description,
        ToolField::Url,
        ToolField::Method,
        ToolField::FixedValues,
        ToolField::Timeout,
        ToolField::RetryCount,
        ToolField::ArgumentsAtRoot,
    ],
    methods: &["GET", "POST", "PUT", "PATCH", "DELETE"],
    ids: &[EnvelopeId { key: "agent_id", ..CALL }, CALL, FROM, EnvelopeId { key: "to_number", ..FROM }],
    timeout_s: 120,
    ..Profile::PLAIN
};

impl Platform for Retell {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = webhook::check_tool(toolset, tool);
        if !PROFILE.methods.contains(&tool.http.verb().as_str()) {
            let problem = message!("retell-method", method = tool.http.method, known = PROFILE.methods.join(", "));
            findings.push(problem.error().in_field("http.method"));
        }
        if tool.execution.timeout_s > LONGEST_TIMEOUT_S {
            findings
                .push(message!("retell-timeout", seconds = LONGEST_TIMEOUT_S).error().in_field("execution.timeout_s"));
        }
        findings.extend(tool.retries.count_finding(BUILT_IN.envelope.retry.waits_s.len()));
        findings
    }
}

impl Webhook for Retell {
    fn built_in(&self) -> &'static BuiltIn {
        &BUILT_IN
    }

    fn envelope<'a>(&self, _toolset: &'a Toolset, tool: Option<&Tool>) -> Cow<'a, Envelope> {
        let mut envelope = BUILT_IN.envelope.clone();
        envelope.retry.waits_s.truncate(tool.map_or(0, |tool| tool.retries.count as usize));
        if tool.is_some_and(|tool| tool.arguments_at_root || !self.has_body(tool)) {
            envelope.body = r#""{arguments}""#.into();
        }
        Cow::Owned(envelope)
    }

    fn has_body(&self, tool: &Tool) -> bool {
        !["GET", "DELETE"].contains(&tool.http.verb().as_str())
    }

    fn adjust(&self, input: &CallInput, plan: &mut CallPlan) {
        let ((tool, arguments), request) = (input.calls[0], &mut plan.outgoing.request);
        request.method = tool.http.verb();
        if plan.offsets.len() > 1 {
            plan.findings.push(message!("retell-waits-assumed").note());
        }
        if !self.has_body(tool) {
            request.body = RedactedText::default();
            request.headers.retain(|header| !header.name.eq_ignore_ascii_case("content-type"));
            let pairs =
                arguments.iter().flat_map(|(name, value)| styles::as_pairs(name, value, &HttpPlace::Query.into()));
            pairs.for_each(|(name, value)| request.add_to_query(format!("{name}={value}").into()));
            plan.findings.push(message!("retell-query-assumed", method = request.method).note());
        }
    }

    fn cut_warning(&self, limit: u32) -> Message {
        message!("retell-cut-assumed", limit = limit)
    }

    fn failure_note(&self) -> Option<Message> {
        Some(message!("envelope-wording-assumed", platform = PROFILE.label))
    }
}
