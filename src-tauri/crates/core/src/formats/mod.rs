//! Formats that toolsets are read from and written to.

pub mod agentblit;
pub mod curl;
mod exported;
mod function;
mod imported;
pub mod mcp;
pub mod names;
pub mod openapi;
mod part;
pub mod postman;
mod requests;
pub mod text;
pub mod toolset_file;

pub use exported::*;
pub use imported::*;
pub use part::Part;

pub mod bulk;
mod catalogue;
mod credentials;
pub mod drupal;
mod format;
mod gemini;
mod losses;
mod merge;
mod plan;
mod reading;
mod senler;
mod settings;
mod sheets;
mod writing;

pub use credentials::hide_secrets;
pub use format::Format;
pub use plan::*;
pub use reading::*;
pub use writing::export;
