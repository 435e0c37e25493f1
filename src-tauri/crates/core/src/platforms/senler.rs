//! Senler's HTTP tools: a signed webhook, sent at once or queued with retries.

use serde_json::json;

use super::*;
use crate::{
    call::{Order, Plan, Reading},
    model::{Call, CallResult, FailedStep, Failure, Instance, Mode, ProtectedValue, RetryWindow, Text},
    signing::Preset,
    wire::{Marked, Reply, Request, Signing, Spelling, address},
};

pub struct Senler;

const APP: EnvelopeId = EnvelopeId { key: "app_id", form: IdForm::Free, optional: false, tenant: false };

static PROFILE: Profile = Profile {
    id: PlatformId::Senler,
    label: "Senler",
    hosted: true,
    fields: &[
        Field::Title,
        Field::Description,
        Field::SecondLanguage,
        Field::ResponseDescription,
        Field::AgentDescription,
        Field::Url,
        Field::Execution,
        Field::Instances,
    ],
    settings: &[Setting::Signing],
    // In the body's order.
    ids: &[
        APP,
        EnvelopeId { key: "installation_id", ..APP },
        EnvelopeId { key: "project_id", tenant: true, ..APP },
        EnvelopeId { key: "agent_id", ..APP },
        EnvelopeId { key: "dialog_id", ..APP },
        EnvelopeId { key: "lead_id", optional: true, ..APP },
    ],
    secret_scope: SecretScope::Toolset,
    parameter_types: ParameterTypes::Scalars,
    model_language: Some(Language::Ru),
    timeouts: &[10, 30, 60, 120],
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
        ProbeId::EventId,
        ProbeId::BadArguments,
        ProbeId::OldSecret,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
};

impl Platform for Senler {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    /// Senler publishes no rule. This is what every model vendor takes.
    fn name_rule(&self) -> NameRule {
        NameRule { longest: 64, punctuation: "_-", upper_case: true }
    }

    fn check_tool(&self, _toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut require = |field: &str, text: &Text, problem: fn(&str) -> Message| {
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
        findings.extend(address::hosted_url_findings(&tool.url, PROFILE.label, "url"));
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

    fn auth(&self, _toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        Auth::Signature
    }

    fn recipe(&self, toolset: &Toolset) -> Option<Recipe> {
        Some(recipe(toolset))
    }
}

fn recipe(toolset: &Toolset) -> Recipe {
    toolset.signing.clone().unwrap_or_else(|| Preset::Senler.recipe())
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

impl HttpCalls for Senler {
    fn plan(&self, order: &Order, stamp: &Stamp) -> Result<Plan> {
        let (tool, _) = order.calls[0];
        let event_id = stamp.uuid_v7();
        let recipe = recipe(order.toolset);
        let mut findings = Vec::new();
        if recipe.assumed {
            findings.push(message!("senler-recipe-assumed").note());
        }
        if tool.configurable && order.instance.is_none() {
            findings.push(message!("senler-no-instance").warning());
        }
        if tool.execution.mode == Mode::Background {
            findings.push(message!("senler-background").note());
        }
        let url = address::parse_url(order.url)?;
        let request = Request::new("POST", url.as_str()).body("application/json", body(order, &event_id, stamp)?);
        let retry = if tool.execution.mode == Mode::Instant { RetryWindow::None } else { tool.execution.retry };
        let signing = Some(Signing { recipe, id: event_id.clone() });
        Ok(Plan {
            draft: Draft { request, signing, timeout_s: tool.execution.timeout_s },
            ids: vec![event_id],
            mode: tool.execution.mode,
            offsets: retry.offsets().to_vec(),
            findings,
        })
    }

    fn read(&self, _calls: &[&Call], outcome: Result<&Reply, &Failure>) -> Reading {
        let (cause, retry) = match outcome {
            Ok(reply) if reply.is_success() => return reply.as_result().into(),
            Ok(reply) => (reply.status_and_body(), matches!(reply.status, 408 | 429 | 500..)),
            Err(failure) if failure.was_answered() => (format!("the endpoint {}", failure.for_model()), false),
            Err(failure) => ("no reply".to_owned(), failure.step != FailedStep::Refused),
        };
        Reading { retry, ..CallResult::failure(format!("Tool call failed: {cause}")).into() }
            .with(message!("senler-failure-assumed").note())
    }
}

fn body(order: &Order, event_id: &str, stamp: &Stamp) -> Result<Marked> {
    let (tool, arguments) = order.calls[0];
    let plain = Instance {
        id: Stamp::derived_from(&format!("{}/{}", order.toolset.id(&APP), tool.name)).uuid_v7(),
        ..Instance::default()
    };
    let instance = order.instance.unwrap_or(&plain);

    let mut envelope =
        json!({"event_id": event_id, "event_type": "tool_call", "timestamp": format!("{:.3}", stamp.now)});
    for id in PROFILE.ids {
        let value = order.toolset.id(id);
        if !value.is_empty() {
            envelope[id.key] = value.into();
        }
    }
    envelope["tool_name"] = tool.name.as_str().into();
    envelope["tool_instance_id"] = instance.id.as_str().into();
    envelope["arguments"] = arguments.clone().into();
    envelope["configuration"] = instance.configuration.parse_object()?.into();

    // `private_data` comes last, written by hand so that each value stays a reference to its secret.
    let mut open = envelope.to_string();
    open.pop();
    let mut body = Marked::from(open).text(r#","private_data":{"#);
    for (index, ProtectedValue { kind, name, .. }) in instance.protected().enumerate() {
        let separator = if index == 0 { "" } else { "," };
        body = body.text(format!("{separator}{}:\"", json!(name))).secret(kind, Spelling::Json).text("\"");
    }
    Ok(body.text("}}"))
}
