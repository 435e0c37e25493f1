//! Formats that toolsets are read from and written to.

pub mod agentblit;
mod exported;
mod function;
mod imported;
pub mod mcp;
pub mod names;
mod part;
pub mod text;
pub mod toolset_file;

pub use exported::*;
pub use imported::*;
pub use part::Part;
