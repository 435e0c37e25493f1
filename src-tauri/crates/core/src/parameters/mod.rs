//! What follows a parameter outside its schema when it is renamed or removed: the HTTP request, and the arguments that
//! were written for it.

mod arguments;
mod matching;
mod portable;
mod request;

pub use arguments::{TypedArguments, follow_renamed_parameters};
pub use portable::{Aliases, make_imported_names_portable, portable_url};
pub use request::{Edited, edit};
