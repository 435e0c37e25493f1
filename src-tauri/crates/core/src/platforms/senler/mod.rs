//! Senler's HTTP tools: a signed webhook, sent at once or queued with retries.

use std::sync::LazyLock;

use super::{
    webhook::{BuiltIn, CallFault, Unpublished, Webhook},
    *,
};
use crate::{
    model::{Bilingual, Mode, RetryWindow},
    platforms::{CallInput, CallPlan},
};

pub struct Senler;

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| BuiltIn::read(include_str!("envelope.yaml")));

const APP: EnvelopeId = EnvelopeId { key: "app_id", kind: IdKind::Free, optional: false, tenant: false };

static PROFILE: Profile = Profile {
    id: PlatformId::Senler,
    label: "Senler",
    hosted: true,
    fields: &[
        ToolField::Title,
        ToolField::Description,
        ToolField::SecondLanguage,
        ToolField::ResponseDescription,
        ToolField::AgentDescription,
        ToolField::Url,
        ToolField::Execution,
        ToolField::Instances,
    ],
    settings: &[Setting::Signing],
    ids: &[
        APP,
        EnvelopeId { key: "installation_id", ..APP },
        EnvelopeId { key: "project_id", tenant: true, ..APP },
        EnvelopeId { key: "agent_id", ..APP },
        EnvelopeId { key: "dialog_id", ..APP },
        EnvelopeId { key: "lead_id", optional: true, ..APP },
    ],
    parameter_types: ParameterTypes::Scalars,
    model_language: Some(Language::Ru),
    timeouts: &[10, 30, 60, 120],
    ..Profile::PLAIN
};

impl Platform for Senler {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut require = |field: &str, text: &Bilingual, problem: fn(&str) -> Message| {
            for language in [Language::Ru, Language::En].into_iter().filter(|language| !text.has(*language)) {
                findings.push(problem(language.code()).error().in_field(format!("{field}.{}", language.code())));
            }
        };
        require("title", &tool.title, |language| message!("senler-title-missing", language = language));
        require("description", &tool.description, |language| {
            message!("senler-description-missing", language = language)
        });
        if Language::ALL.into_iter().any(|language| tool.response_description.has(language)) {
            require("response_description", &tool.response_description, |language| {
                message!("senler-response-description-missing", language = language)
            });
        }
        findings.extend(webhook::check_tool(toolset, tool));
        if !PROFILE.timeouts.contains(&tool.execution.timeout_s) {
            let problem = message!("senler-timeout", seconds = tool.execution.timeout_s);
            findings.push(problem.error().in_field("execution.timeout_s"));
        }
        if tool.execution.mode != Mode::Instant && tool.execution.retry == RetryWindow::None {
            findings.push(message!("senler-retry-missing").error().in_field("execution.retry"));
        }
        if tool.configurable {
            findings.extend(check_instances(tool));
        }
        findings
    }
}

fn check_instances(tool: &Tool) -> Vec<Finding> {
    let mut findings = Vec::new();
    if tool.instances.len() > 1 && !tool.allow_multiple {
        findings.push(message!("senler-one-instance").warning().in_field("allow_multiple"));
    }
    for (index, instance) in tool.instances.iter().enumerate() {
        let field = |name: &str| format!("instances.{index}.{name}");
        if instance.id.trim().is_empty() || tool.instances[..index].iter().any(|earlier| earlier.id == instance.id) {
            findings.push(message!("senler-instance-id").error().in_field(field("id")));
        }
        if let Err(error) = instance.configuration.parse_object() {
            findings.push(error.in_field(field("configuration")).into());
        }
        let keys = &instance.private_keys;
        if keys.iter().enumerate().any(|(position, key)| key.is_empty() || keys[..position].contains(key)) {
            findings.push(message!("senler-private-key").error().in_field(field("private_keys")));
        }
    }
    findings
}

impl Webhook for Senler {
    fn built_in(&self) -> &'static BuiltIn {
        &BUILT_IN
    }

    fn unpublished(&self) -> Option<Unpublished> {
        Some(Unpublished::SigningRule)
    }

    /// An event can also be retried by hand, so this is the longest window whatever the tool has.
    fn retry_window_s(&self) -> Option<u32> {
        Some(25 * 60 * 60)
    }

    fn adjust(&self, input: &CallInput, plan: &mut CallPlan) {
        let (tool, _) = input.calls[0];
        plan.mode = tool.execution.mode;
        if plan.mode != Mode::Instant {
            plan.offsets = tool.execution.retry.offsets().to_vec();
        }
        if plan.outgoing.signing.as_ref().is_some_and(|signing| signing.recipe.assumed) {
            plan.findings.push(message!("senler-recipe-assumed").note());
        }
        if tool.configurable && input.instance.is_none() {
            plan.findings.push(message!("senler-no-instance").warning());
        }
        if plan.mode == Mode::Background {
            plan.findings.push(message!("senler-background").note());
        }
    }

    fn tell(&self, _tool: &str, fault: CallFault) -> String {
        let cause = match fault {
            CallFault::NoReply(failure) if failure.was_answered() => format!("the endpoint {}", failure.for_model()),
            CallFault::NoReply(_) => "no reply".to_owned(),
            other => other.in_plain_words(),
        };
        format!("Tool call failed: {cause}")
    }

    fn failure_note(&self) -> Option<Message> {
        Some(message!("senler-failure-assumed"))
    }
}
