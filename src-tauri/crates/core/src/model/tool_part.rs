//! The parts of a tool, or of its toolset, that a format can or cannot hold.

use super::{Tool, ToolEntry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolPart {
    Title,
    Description,
    ResponseDescription,
    AgentDescription,
    Url,
    InputSchema,
    OutputSchema,
    Enabled,
    Permission,
    Execution,
    Retries,
    ArgumentsAtRoot,
    Strict,
    /// `operation` and `destructive`.
    Operation,
    Hints,
    /// `configurable` and `allow_multiple`.
    Configurable,
    Instances,
    App,
    Http,
    Reply,
    Drupal,
    OtherKeys,
    Cases,
    /// The toolset's `envelope` and `envelope_variant`.
    Envelope,
}

impl ToolPart {
    pub const ALL: &[Self] = &[
        Self::Title,
        Self::Description,
        Self::ResponseDescription,
        Self::AgentDescription,
        Self::Url,
        Self::InputSchema,
        Self::OutputSchema,
        Self::Enabled,
        Self::Permission,
        Self::Execution,
        Self::Retries,
        Self::ArgumentsAtRoot,
        Self::Strict,
        Self::Operation,
        Self::Hints,
        Self::Configurable,
        Self::Instances,
        Self::App,
        Self::Http,
        Self::Reply,
        Self::Drupal,
        Self::OtherKeys,
        Self::Cases,
        Self::Envelope,
    ];

    /// Whether two tools agree on this part.
    pub fn is_same(self, first: &ToolEntry, second: &ToolEntry) -> bool {
        let (one, other): (&Tool, &Tool) = (&first.tool, &second.tool);
        match self {
            Self::Title => one.title == other.title,
            Self::Description => one.description == other.description,
            Self::ResponseDescription => one.response_description == other.response_description,
            Self::AgentDescription => one.agent_description == other.agent_description,
            Self::Url => one.url == other.url,
            Self::InputSchema => one.input_schema == other.input_schema,
            Self::OutputSchema => one.output_schema == other.output_schema,
            Self::Enabled => one.enabled == other.enabled,
            Self::Permission => one.permission == other.permission,
            Self::Execution => one.execution == other.execution,
            Self::Retries => one.retries == other.retries,
            Self::ArgumentsAtRoot => one.arguments_at_root == other.arguments_at_root,
            Self::Strict => one.strict == other.strict,
            Self::Operation => (one.operation, one.destructive) == (other.operation, other.destructive),
            Self::Hints => one.hints == other.hints,
            Self::Configurable => (one.configurable, one.allow_multiple) == (other.configurable, other.allow_multiple),
            Self::Instances => one.instances == other.instances,
            Self::App => one.app == other.app,
            Self::Http => one.http == other.http,
            Self::Reply => one.reply == other.reply,
            Self::Drupal => one.drupal == other.drupal,
            Self::OtherKeys => one.other_keys == other.other_keys,
            Self::Cases => first.cases == second.cases,
            Self::Envelope => true,
        }
    }
}
