//! What every export does, whatever its format: it keeps secrets out and reports what was lost.

mod losses;
mod secrets;
mod variables;
mod writing;

pub(crate) use secrets::field_with_secret;
pub use secrets::refuse_secrets;
pub use writing::{Export, export, export_with};

pub use crate::formats::{ConsoleSheet, ExportOutput, ExportedFile, SheetRow, SheetValue, WrittenDocument};
