//! Plain HTTP, as GPT Actions, Dify and ElevenLabs call it.

use super::*;
use crate::{
    call::{Order, Plan, Reading},
    model::{Call, CallResult, Failure},
    wire::{Draft, Reply, Request, address},
};

pub struct Http;

static PROFILE: Profile = Profile {
    id: PlatformId::Http,
    label: "HTTP",
    hosted: false,
    fields: &[Field::Description, Field::Url, Field::HttpBinding, Field::Permission],
    settings: &[Setting::BaseUrl, Setting::Auth, Setting::Signing],
    ids: &[],
    secret_scope: SecretScope::Toolset,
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
        ProbeId::BadArguments,
        ProbeId::OldSecret,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
};

impl Platform for Http {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn name_rule(&self) -> NameRule {
        NameRule { longest: 64, punctuation: "_-", upper_case: true }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        address::parse_url(&self.endpoint(toolset, tool))
            .err()
            .map(|error| error.in_field("url").into())
            .into_iter()
            .collect()
    }

    fn auth(&self, toolset: &Toolset, tool: Option<&Tool>) -> Auth {
        tool.and_then(|tool| tool.http.auth.clone()).unwrap_or_else(|| toolset.auth.clone())
    }
}

impl HttpCalls for Http {
    fn plan(&self, order: &Order, stamp: &Stamp) -> Result<Plan> {
        let (tool, arguments) = order.calls[0];
        let request = Request::new(&tool.http.method, address::parse_url(order.url)?.as_str())
            .body("application/json", Value::Object(arguments.clone()).to_string())
            .authenticated(&self.auth(order.toolset, Some(tool)));
        Ok(Plan::single_attempt(Draft::unsigned(request, tool.execution.timeout_s), vec![stamp.uuid_v7()]))
    }

    fn read(&self, _calls: &[&Call], outcome: Result<&Reply, &Failure>) -> Reading {
        match outcome {
            Ok(reply) => CallResult { ok: reply.status < 400, ..CallResult::success(reply.text()) },
            Err(_) => CallResult::failure("The endpoint could not be reached"),
        }
        .into()
    }
}
