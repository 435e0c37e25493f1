//! What a request's method says of a tool.

use crate::{
    model::{Hints, Tool, Toolset},
    platforms::ToolField,
};

impl Toolset {
    /// The four hints that a client is given. Where the tool is a plain request, its method fills in what nobody has said.
    pub fn hints(&self, tool: &Tool) -> Hints {
        let is_request = self.platform.profile().has(ToolField::HttpBinding);
        let verb = if is_request { tool.http.verb() } else { String::new() };
        let is_safe = matches!(verb.as_str(), "GET" | "HEAD" | "OPTIONS" | "TRACE" | "QUERY");
        tool.full_hints(Hints {
            read_only: Some(is_safe && !tool.destructive && tool.hints.destructive != Some(true)),
            // For MCP, whatever does more than add is destructive.
            destructive: Some(
                matches!(verb.as_str(), "PUT" | "PATCH" | "DELETE") && tool.hints.read_only != Some(true),
            ),
            idempotent: Some(is_safe || matches!(verb.as_str(), "PUT" | "DELETE")),
            open_world: Some(true),
        })
    }
}
