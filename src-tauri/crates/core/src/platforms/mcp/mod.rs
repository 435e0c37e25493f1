//! An MCP server over HTTP or stdio.

mod calls;
mod catalogue;
mod headers;
mod sessions;

pub use calls::*;
pub(crate) use catalogue::{PARTS, read_tool};
pub(super) use catalogue::{app_breaches, read_as_declared};
pub use headers::*;
pub use sessions::*;

use super::*;
use crate::{model::HttpPlace, schema::Validator, wire::address};

pub struct Mcp;

pub(super) const PROFILE: Profile = Profile {
    id: PlatformId::Mcp,
    label: "MCP",
    fields: &[ToolField::Title, ToolField::Description, ToolField::Hints, ToolField::App, ToolField::FixedValues],
    settings: &[
        Setting::BaseUrl,
        Setting::Command,
        Setting::Auth,
        Setting::Oauth,
        Setting::OauthDiscovery,
        Setting::Sync,
    ],
    timeouts: &[10, 30, 60, 120, 300, 600],
    probes: &[
        ProbeId::Valid,
        ProbeId::Unsigned,
        ProbeId::WrongSecret,
        ProbeId::BadArguments,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
    ..Profile::PLAIN
};

impl Platform for Mcp {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Mcp
    }

    fn name_rule(&self) -> NameRule {
        NameRule { longest: 128, punctuation: "_.-", upper_case: true }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        let mut findings = if toolset.has_program() {
            crate::programs::tool_findings(tool)
        } else {
            let fixed = toolset.fixed_values(Some(tool));
            let unplaced = fixed.iter().filter(|it| it.place == HttpPlace::Path && !toolset.is_in_server_url(it));
            fixed_problems(&fixed)
                .chain(unplaced.filter_map(|it| it.problem_beside_body()))
                .map(|it| it.error().in_field("http.fixed"))
                .collect()
        };
        if let Some(Err(error)) = tool.output_schema.as_ref().map(|schema| Validator::new(&schema.parse()?)) {
            let place = error.pointer.unwrap_or_default();
            findings.push(message!("mcp-output-schema-invalid").error().in_field("output_schema").at(place));
        }
        let uri = &tool.app.resource_uri;
        if !uri.is_empty() && !uri.starts_with("ui://") {
            findings.push(message!("agentblit-resource-uri", uri = uri).error().in_field("app.resource_uri"));
        }
        findings
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        if toolset.has_program() {
            return toolset.command_findings();
        }
        let finding = match address::parse_url(&toolset.base_url) {
            Err(error) => Some(error.into()),
            Ok(url) => {
                let is_exposed = address::is_exposed(&url);
                (is_exposed && self.auth(toolset, None) != Auth::None).then(|| message!("mcp-not-https").warning())
            }
        };
        finding
            .into_iter()
            .map(|finding| finding.in_field("base_url"))
            .chain(toolset.oauth_findings(None, None))
            .collect()
    }

    fn endpoint<'a>(&self, toolset: &'a Toolset, _tool: &'a Tool) -> Cow<'a, str> {
        if toolset.has_program() { crate::programs::join(&toolset.command).into() } else { (&toolset.base_url).into() }
    }

    fn catalogue(&self) -> Option<&'static dyn Catalogue> {
        Some(&Self)
    }

    fn auth(&self, toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        // MCP has no signatures, and a secret that signed elsewhere must not be sent here.
        if toolset.auth == Auth::Signature || toolset.has_program() { Auth::None } else { toolset.auth.clone() }
    }
}
