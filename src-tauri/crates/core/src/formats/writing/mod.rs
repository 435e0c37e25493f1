//! What a format writes with, and what it gives back.

mod entry;
mod output;
mod tool_writer;
mod writer;

pub(crate) use entry::Entry;
pub use output::*;
pub(crate) use tool_writer::ToolWriter;
pub(crate) use writer::Writer;
