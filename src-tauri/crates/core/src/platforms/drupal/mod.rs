//! Drupal's Tool API bridge: an MCP server at the site's `/mcp`, and one config entity for each tool.

mod catalogue;
mod mistakes;

use url::Position;

use super::{mcp::Mcp, *};
use crate::{platforms::Catalogue, wire::address};

pub struct Drupal;

pub const WIRE_PREFIX: &str = "tool_api__";
/// The server drops a tool whose wire name is longer.
const LONGEST_WIRE_NAME: usize = 64;

static PROFILE: Profile = Profile {
    id: PlatformId::Drupal,
    label: "Drupal",
    fields: &[
        ToolField::DrupalPlugin,
        ToolField::AgentDescription,
        ToolField::Enabled,
        ToolField::Hints,
        ToolField::FixedValues,
    ],
    ..mcp::PROFILE
};

impl Platform for Drupal {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Mcp
    }

    fn name_rule(&self) -> NameRule {
        NameRule { longest: LONGEST_WIRE_NAME - WIRE_PREFIX.len(), punctuation: "_", upper_case: false }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        Mcp.check_tool(toolset, tool).into_iter().chain(mistakes::in_config(tool)).collect()
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        let mut findings = Mcp.check_toolset(toolset);
        findings.push(message!("drupal-listed-to-all").warning());
        findings
    }

    fn check_arguments(&self, tool: &Tool, arguments: &Map<String, Value>) -> Vec<Finding> {
        mistakes::in_arguments(tool, arguments)
    }

    fn explain_failure(&self, tool: &Tool, model_text: &str) -> Vec<Finding> {
        mistakes::in_failure(&self.wire_name(tool), model_text).into_iter().collect()
    }

    fn auth(&self, toolset: &Toolset, tool: Option<&Tool>) -> Auth {
        Mcp.auth(toolset, tool)
    }

    /// The base URL may be the site's or its endpoint's.
    fn endpoint<'a>(&self, toolset: &'a Toolset, _tool: &'a Tool) -> Cow<'a, str> {
        match address::parse_url(&toolset.base_url) {
            Ok(url) if !matches!(url.path().trim_end_matches('/').rsplit('/').next(), Some("mcp" | "_mcp")) => {
                let (site, query) = (&url[..Position::AfterPath], &url[Position::AfterPath..]);
                Cow::Owned(format!("{}/mcp{query}", site.trim_end_matches('/')))
            }
            _ => Cow::Borrowed(&toolset.base_url),
        }
    }

    fn catalogue(&self) -> Option<&'static dyn Catalogue> {
        Some(&Self)
    }

    fn wire_name<'a>(&self, tool: &'a Tool) -> Cow<'a, str> {
        Cow::Owned(format!("{WIRE_PREFIX}{}", tool.name))
    }

    fn drops(&self, _toolset: &Toolset, tool: &Tool) -> Option<Message> {
        mistakes::too_long(&tool.name)
    }
}
