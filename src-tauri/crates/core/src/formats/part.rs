//! The parts of a tool that a format can or cannot hold.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ToolPart")]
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
}
