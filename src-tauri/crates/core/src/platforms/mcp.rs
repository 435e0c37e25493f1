//! An MCP server on Streamable HTTP.

use super::*;
use crate::wire::address;

pub struct Mcp;

pub(super) const PROFILE: Profile = Profile {
    id: PlatformId::Mcp,
    label: "MCP",
    hosted: false,
    fields: &[Field::Title, Field::Description, Field::Hints, Field::App],
    settings: &[Setting::BaseUrl, Setting::Auth, Setting::Sync],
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
        ProbeId::BadArguments,
        ProbeId::Latency,
        ProbeId::Leak,
    ],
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

    fn check_tool(&self, _toolset: &Toolset, _tool: &Tool) -> Vec<Finding> {
        Vec::new()
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        address::parse_url(&toolset.base_url).err().map(|error| error.in_field("base_url").into()).into_iter().collect()
    }

    fn auth(&self, toolset: &Toolset, _tool: Option<&Tool>) -> Auth {
        // MCP has no signatures, and a secret that signed elsewhere must not be sent here.
        if toolset.auth == Auth::Signature { Auth::None } else { toolset.auth.clone() }
    }
}
