//! Plain HTTP, as GPT Actions, Dify and ElevenLabs call it.

mod hints;
mod layout;
mod outline;
mod request;
pub mod styles;
pub mod template;

pub use layout::{ArgumentPlace, RequestLayout, is_client_header};

use super::*;
use crate::{
    files,
    json::JsonText,
    limits,
    model::{Call, CallResult, Failure},
    platforms::{AttemptOutcome, CallInput, CallPlan},
    replies::{self, Keep},
    wire::{OutgoingRequest, Reply, Signing, address},
};

pub struct Http;

static PROFILE: Profile = Profile {
    id: PlatformId::Http,
    label: "HTTP",
    fields: &[
        ToolField::Description,
        ToolField::Url,
        ToolField::HttpBinding,
        ToolField::FixedValues,
        ToolField::Reply,
        ToolField::Permission,
    ],
    methods: &["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"],
    settings: &[Setting::BaseUrl, Setting::Auth, Setting::Oauth, Setting::Signing],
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
    ..Profile::PLAIN
};

impl Platform for Http {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let tool = &*toolset.curated(tool);
        let url = self.endpoint(toolset, tool);
        let layout = RequestLayout::new(&tool.http, &url);
        let mut findings = layout.findings(tool);
        if let Err(error) = check_url(&url) {
            findings.push(error.in_field("url").into());
        }
        findings.extend(tool.http.auth.as_ref().and_then(|auth| auth_finding(toolset, auth, "http.auth")));
        findings.extend(tool.http.auth.iter().flat_map(|_| toolset.oauth_findings(Some(tool), None)));
        findings.extend(replies::findings(tool.reply.keep.as_deref()));
        findings
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        let base_url = (!toolset.base_url.trim().is_empty()).then(|| address::parse_url(&toolset.base_url).err());
        let base_url = base_url.flatten().map(|error| error.in_field("base_url").into());
        let of_auth = auth_finding(toolset, &toolset.auth, "auth");
        base_url.into_iter().chain(of_auth).chain(toolset.oauth_findings(None, None)).collect()
    }

    fn endpoint<'a>(&self, toolset: &'a Toolset, tool: &'a Tool) -> Cow<'a, str> {
        template::resolve(if toolset.starts_with_address(&tool.url) { "" } else { &toolset.base_url }, &tool.url)
    }

    fn auth(&self, toolset: &Toolset, tool: Option<&Tool>) -> Auth {
        tool.and_then(|tool| tool.http.auth.clone()).unwrap_or_else(|| toolset.auth.clone())
    }
}

impl Toolset {
    pub fn sends_files(&self, tool: &Tool) -> bool {
        self.platform.profile().has(ToolField::HttpBinding) && tool.http.sends_files()
    }

    /// A call's arguments as its run keeps them, which is without the content of large files.
    pub fn kept_arguments(&self, tool: &Tool, arguments: &Map<String, Value>) -> JsonText {
        let most = if self.sends_files(tool) { limits::KEPT_FILE_BYTES } else { usize::MAX };
        JsonText::compact(&arguments.iter().map(|(name, value)| (name, files::left_out_past(value, most))).collect())
    }
}

fn check_url(url: &str) -> Result<()> {
    if url.starts_with('/') {
        return Err(message!("http-base-url-missing").into());
    }
    template::UrlTemplate::new(url).check_origin()?;
    address::parse_url(url).map(drop)
}

fn auth_problem(toolset: &Toolset, auth: &Auth) -> Option<Message> {
    match auth {
        Auth::Signature if toolset.rules().recipe(toolset).is_none() => Some(message!("http-recipe-missing")),
        Auth::ApiKeyHeader { name } | Auth::ApiKeyQuery { name } if name.is_empty() => {
            Some(message!("http-key-unnamed"))
        }
        Auth::ApiKeyHeader { name } => layout::header_problem(name, ""),
        _ => None,
    }
}

pub(crate) fn auth_finding(toolset: &Toolset, auth: &Auth, field: &str) -> Option<Finding> {
    auth_problem(toolset, auth).map(|problem| problem.error().in_field(field))
}

impl HttpCalls for Http {
    fn plan(&self, input: &CallInput, stamp: &Stamp) -> Result<CallPlan> {
        let (tool, arguments) = input.calls[0];
        let auth = self.auth(input.toolset, Some(tool));
        check_url(input.url)?;
        if let Some(problem) = auth_finding(input.toolset, &auth, "auth") {
            return Err(problem.into());
        }
        tool.reply.keep.as_deref().map(Keep::new).transpose()?;
        let id = stamp.uuid_v7();
        let binding = input.toolset.binding(tool);
        let request =
            request::build(&RequestLayout::new(&binding, input.url), &tool.input_schema, &auth, arguments, &id)?;
        if let Some(withheld) = input.toolset.withheld_arguments(tool).given_in(arguments).pop() {
            return Err(withheld.into());
        }
        let recipe = input.toolset.signing.clone().filter(|_| auth == Auth::Signature);
        let signing = recipe.map(|recipe| Signing { recipe, id: id.clone() });
        let plan = CallPlan::single_attempt(
            OutgoingRequest { request, signing, timeout_s: tool.execution.timeout_s },
            vec![id],
        );
        Ok(CallPlan { keep: tool.reply.keep.clone(), ..plan })
    }

    fn read(&self, plan: &CallPlan, _calls: &[&Call], outcome: Result<&Reply, &Failure>) -> AttemptOutcome {
        let mut result = match outcome {
            Ok(reply) => reply.as_result(),
            Err(failure) => CallResult::failure(format!("The endpoint {}", failure.for_model())),
        };
        let findings = match plan.keep.as_deref().map(Keep::new) {
            None => Vec::new(),
            Some(Ok(keep)) => Vec::from_iter(keep.narrow(&mut result)),
            Some(Err(_)) => unreachable!("a plan is made only of valid pointers"),
        };
        AttemptOutcome { findings, ..result.into() }
    }
}
