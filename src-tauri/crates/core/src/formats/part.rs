//! The parts of a tool that a format can or cannot hold.

use crate::model::{Tool, ToolEntry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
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
    /// `operation` and `destructive`.
    Operation,
    Hints,
    /// `configurable` and `allow_multiple`.
    Configurable,
    Instances,
    App,
    Http,
    Drupal,
    Cases,
}

impl Part {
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
        Self::Operation,
        Self::Hints,
        Self::Configurable,
        Self::Instances,
        Self::App,
        Self::Http,
        Self::Drupal,
        Self::Cases,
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
            Self::Execution => (one.execution, &one.retries) == (other.execution, &other.retries),
            Self::Operation => (one.operation, one.destructive) == (other.operation, other.destructive),
            Self::Hints => one.hints == other.hints,
            Self::Configurable => (one.configurable, one.allow_multiple) == (other.configurable, other.allow_multiple),
            Self::Instances => one.instances == other.instances,
            Self::App => one.app == other.app,
            Self::Http => one.http == other.http,
            Self::Drupal => one.drupal == other.drupal,
            Self::Cases => first.cases == second.cases,
        }
    }
}
