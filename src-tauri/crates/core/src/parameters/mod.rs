//! A parameter outside its schema: its place in the HTTP request, who sets it, and the arguments that were written for it.

mod arguments;
mod attaching;
mod check;
mod matching;
mod portable;
mod request;
mod table;
mod table_edit;
mod withheld;

pub use arguments::{TypedArguments, follow_renamed_parameters};
pub use attaching::attach_file;
pub use check::ArgumentCheck;
pub use portable::{Aliases, make_imported_names_portable, portable_url};
pub use request::{Edited, edit};
pub use table::{ParameterTable, Sending, Setter, ToolParameters, table};
pub use table_edit::{SendingChange, TableEdit, edit_table};
pub use withheld::{Withheld, follow_fixed_parameters, follow_moved_parameters};
