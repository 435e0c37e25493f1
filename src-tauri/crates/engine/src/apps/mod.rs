//! Hosting MCP Apps.

#[derive(Default)]
pub(crate) struct Host {}
