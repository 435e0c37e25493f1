//! MCP Apps: reading a `ui://` resource, and what its frame may do.
