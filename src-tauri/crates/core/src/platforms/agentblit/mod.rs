//! AgentBlit's custom HTTP connector: three paths under a base URL, behind an API key.

mod calls;
mod catalogue;

pub(crate) use catalogue::{PARTS, read_tool};

use super::*;
use crate::wire::{RedactedRequest, URL_COMPONENT, address};

pub struct AgentBlit;

pub const LIST_PATH: &str = "/api/1.0/tools/list";
pub const CALL_PATH: &str = "/api/1.0/tools/call";
pub const RESOURCE_PATH: &str = "/api/1.0/resources/read";
pub const TIMEOUT_S: u32 = 30;

static PROFILE: Profile = Profile {
    id: PlatformId::Agentblit,
    label: "AgentBlit",
    hosted: true,
    fields: &[ToolField::Description, ToolField::Permission, ToolField::App],
    settings: &[Setting::BaseUrl, Setting::DashboardUrl, Setting::Sync],
    batches: true,
    probes: &[
        ProbeId::Valid,
        ProbeId::Unsigned,
        ProbeId::WrongSecret,
        ProbeId::BadArguments,
        ProbeId::Batch,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
    ..Profile::PLAIN
};

fn api_key() -> Auth {
    Auth::ApiKeyHeader { name: "X-API-Key".to_owned() }
}

/// A request for one of the fixed paths, which AgentBlit appends to the base URL as it stands.
pub fn request(method: &str, base_url: &str, path: &str) -> Result<RedactedRequest> {
    let base = address::parse_url(base_url).map_err(|error| error.in_field("base_url"))?;
    Ok(RedactedRequest::new(method, format!("{}{path}", base[..url::Position::AfterPath].trim_end_matches('/'))))
}

/// That request with the API key, ready to send.
pub fn with_key(request: RedactedRequest) -> OutgoingRequest {
    OutgoingRequest::unsigned(request.authenticated(&api_key()), TIMEOUT_S)
}

impl Platform for AgentBlit {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }

    /// AgentBlit publishes no rule. Its tools are OpenAI-style functions, so this is OpenAI's.
    fn name_rule(&self) -> NameRule {
        NameRule { longest: 64, punctuation: "_-", upper_case: true }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = Vec::new();
        if toolset.model_description(tool).trim().is_empty() {
            let field = format!("description.{}", toolset.language.code());
            findings.push(message!("agentblit-description-missing").error().in_field(field));
        }
        let uri = &tool.app.resource_uri;
        if !uri.is_empty() && !uri.starts_with("ui://") {
            findings.push(message!("agentblit-resource-uri", uri = uri).error().in_field("app.resource_uri"));
        }
        if !tool.app.visible_to_model && !tool.app.visible_to_app {
            findings.push(message!("agentblit-visible-to-nobody").error().in_field("app.visible_to_model"));
        }
        findings
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        let mut findings = Vec::new();
        match address::parse_url(&toolset.base_url) {
            Err(error) => findings.push(error.into()),
            Ok(url) => {
                findings.extend(address::reach_finding(&url, PROFILE.label));
                if url.scheme() != "https" {
                    findings.push(message!("agentblit-not-https").warning());
                }
                let suffix = &url[url::Position::BeforePath..];
                if suffix != "/" {
                    findings.push(message!("agentblit-path-suffix", suffix = suffix).error());
                }
            }
        }
        let mut findings: Vec<_> = findings.into_iter().map(|finding: Finding| finding.in_field("base_url")).collect();
        if !toolset.dashboard_url.is_empty() {
            findings.extend(
                address::parse_url(&toolset.dashboard_url).err().map(|error| error.in_field("dashboard_url").into()),
            );
        }
        findings
    }

    fn auth(&self, _toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        api_key()
    }

    fn refusal_status(&self) -> Option<u16> {
        Some(401)
    }

    fn connector(&self) -> Option<Connector> {
        Some(Connector { list_path: LIST_PATH, call_path: CALL_PATH, envelope: calls::envelope() })
    }

    fn catalogue(&self) -> Option<&'static dyn super::Catalogue> {
        Some(&Self)
    }

    fn resource_request(&self, base_url: &str, uri: &str) -> Option<Result<OutgoingRequest>> {
        let uri = percent_encoding::utf8_percent_encode(uri, URL_COMPONENT);
        Some(request("GET", base_url, &format!("{RESOURCE_PATH}?uri={uri}")).map(with_key))
    }
}
