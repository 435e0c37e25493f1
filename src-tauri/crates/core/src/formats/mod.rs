//! Formats that toolsets are read from and written to.

pub mod agentblit;
mod catalogue;
pub mod curl;
pub mod drupal;
mod format;
pub(crate) mod function;
pub(crate) mod gemini;
mod imported;
pub mod mcp;
pub mod openapi;
mod part;
pub mod postman;
mod recognition;
pub(crate) mod requests;
pub(crate) mod senler;
pub(crate) mod sheets;
pub mod text;
pub mod toolset_file;

pub use format::Format;
pub use imported::*;
pub use part::Part;
pub use recognition::read;
