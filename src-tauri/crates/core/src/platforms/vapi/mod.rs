//! Vapi's function tools: several calls in one request, and a row in the reply for each.

use std::sync::LazyLock;

use serde_json::json;

use super::{
    webhook::{BuiltIn, ReplyValues, Unpublished, Webhook, text_of},
    *,
};
use crate::{
    json::{self, JsonText},
    limits,
    model::{Envelope, Mode, Statuses},
    platforms::{CallInput, CallPlan},
};

pub struct Vapi;

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| BuiltIn::read(include_str!("envelope.yaml")));

const CALL: EnvelopeId = EnvelopeId { key: "call_id", kind: IdKind::Free, optional: false, tenant: false };

static PROFILE: Profile = Profile {
    id: PlatformId::Vapi,
    label: "Vapi",
    hosted: true,
    fields: &[
        ToolField::Description,
        ToolField::Url,
        ToolField::FixedValues,
        ToolField::Timeout,
        ToolField::Async,
        ToolField::Strict,
        ToolField::RetryCount,
        ToolField::Backoff,
    ],
    settings: &[Setting::Auth, Setting::Oauth, Setting::Signing],
    ids: &[EnvelopeId { key: "org_id", tenant: true, ..CALL }, EnvelopeId { key: "assistant_id", ..CALL }, CALL],
    timeout_s: 20,
    variants: &["nested", "nested-text", "flat"],
    ..Profile::PLAIN
};

impl Platform for Vapi {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = webhook::check_tool(toolset, tool);
        findings.extend(tool.retries.count_finding(limits::RETRIES));
        findings
    }
}

/// Vapi's SDK and its guide disagree on how a call is written.
fn call_in(variant: &str) -> Option<Value> {
    match variant {
        "nested-text" => Some(
            json!({"id": "{id}", "type": "function", "function": {"name": "{tool}", "arguments": "{arguments_text}"}}),
        ),
        "flat" => Some(json!({"id": "{id}", "name": "{tool}", "arguments": "{arguments}"})),
        _ => None,
    }
}

impl Webhook for Vapi {
    fn built_in(&self) -> &'static BuiltIn {
        &BUILT_IN
    }

    fn envelope<'a>(&self, toolset: &'a Toolset, tool: Option<&Tool>) -> Cow<'a, Envelope> {
        let mut envelope = BUILT_IN.envelope.clone();
        if let Some((call, mut body)) = call_in(&toolset.envelope_variant).zip(envelope.body.parse().ok()) {
            body["message"]["toolCallList"][0] = call.clone();
            body["message"]["toolWithToolCallList"][0]["toolCall"] = call;
            envelope.body = JsonText::pretty(&body);
        }
        if let Some(Tool { retries, .. }) = tool {
            envelope.retry.waits_s = retries.waits_s();
            // No other status is retried in any case.
            let failure = |status: &u16| Statuses::try_from(json!(status)).ok();
            envelope.retry.except = retries.except_statuses.iter().filter_map(failure).collect();
        }
        Cow::Owned(envelope)
    }

    fn unpublished(&self) -> Option<Unpublished> {
        Some(Unpublished::TimestampUnit)
    }

    fn wants_one_line(&self) -> bool {
        true
    }

    fn adjust(&self, input: &CallInput, plan: &mut CallPlan) {
        if input.toolset.envelope_variant.is_empty() {
            plan.findings.push(message!("vapi-call-assumed").note());
        }
        if plan.outgoing.signing.as_ref().is_some_and(|signing| signing.recipe.assumed) {
            plan.findings.push(message!("vapi-timestamp-assumed").note());
        }
        if input.calls.iter().all(|(tool, _)| tool.execution.mode == Mode::Background) {
            plan.mode = Mode::Background;
            plan.findings.push(message!("vapi-async").note());
        }
    }

    fn parts<'t>(
        &self,
        envelope: &Envelope,
        row: &'t str,
        findings: &mut Vec<Finding>,
    ) -> Result<ReplyValues<'t>, Message> {
        let parts = ReplyValues::of(envelope, row).map_err(|_| message!("vapi-row-empty"))?;
        let (key, said) = parts.error.map_or(("result", parts.result), |error| ("error", Some(error)));
        let remark = said.and_then(|said| match json::type_name_of_text(said) {
            "string" => text_of(said).contains(['\n', '\r']).then(|| message!("vapi-line-break", key = key)),
            found => Some(message!("vapi-not-string", key = key, found = found)),
        });
        let has_both = parts.error.is_some() && parts.result.is_some_and(|result| result != "null");
        findings.extend(
            remark.into_iter().chain(has_both.then(|| message!("vapi-result-and-error"))).map(Message::warning),
        );
        Ok(parts)
    }

    fn failure_note(&self) -> Option<Message> {
        Some(message!("envelope-wording-assumed", platform = PROFILE.label))
    }
}
