//! A toolset as an MCP server on standard input and output.
