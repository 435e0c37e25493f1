//! What every export does, whatever its format: it keeps secrets out and reports what was lost.

mod entry;
mod exported;
mod losses;
mod secrets;
mod tool_writer;
mod variables;
mod writing;

pub(crate) use entry::Entry;
pub use exported::*;
pub(crate) use secrets::field_with_secret;
pub use secrets::refuse_secrets;
pub(crate) use tool_writer::ToolWriter;
pub(crate) use writing::Writer;
pub use writing::{export, export_with};
