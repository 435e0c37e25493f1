//! Drupal's Tool API bridge: an MCP server at the site's `/mcp`, and one config entity for each tool.

use super::{mcp::Mcp, *};

pub struct Drupal;

pub const WIRE_PREFIX: &str = "tool_api__";

static PROFILE: Profile = Profile {
    id: PlatformId::Drupal,
    label: "Drupal",
    fields: &[Field::DrupalPlugin, Field::AgentDescription, Field::Enabled, Field::Hints],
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
        NameRule { longest: 54, punctuation: "_", upper_case: false }
    }

    fn check_tool(&self, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
        Mcp.check_tool(toolset, tool)
    }

    fn check_toolset(&self, toolset: &Toolset) -> Vec<Finding> {
        Mcp.check_toolset(toolset)
    }

    fn auth(&self, toolset: &Toolset, tool: Option<&Tool>) -> Auth {
        Mcp.auth(toolset, tool)
    }

    fn wire_name<'a>(&self, tool: &'a Tool) -> Cow<'a, str> {
        Cow::Owned(format!("{WIRE_PREFIX}{}", tool.name))
    }
}
