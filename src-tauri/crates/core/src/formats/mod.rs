//! Formats that toolsets are read from and written to.
//!
//! [`read`] recognises a text, [`plan`] says what importing it would do, and [`export`] writes a toolset out.

pub mod agentblit;
pub mod bulk;
mod catalogue;
mod credentials;
pub mod curl;
pub mod drupal;
mod exported;
mod format;
mod function;
mod gemini;
mod imported;
mod losses;
mod matching;
pub mod mcp;
mod merge;
pub mod names;
pub mod openapi;
mod part;
mod plan;
pub mod postman;
mod reading;
mod requests;
mod senler;
mod settings;
mod sheets;
pub mod text;
mod tool_writer;
pub mod toolset_file;
mod writing;

pub use credentials::hide_secrets;
pub use exported::*;
pub use format::Format;
pub use imported::*;
pub use part::Part;
pub use plan::*;
pub use reading::*;
pub use writing::export;
