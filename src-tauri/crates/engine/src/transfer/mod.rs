//! Import, export and changes to many tools at once.

mod bulk;
mod export;
mod import;
mod input;
mod report;

pub use bulk::*;
pub use export::*;
pub use import::*;
pub use input::*;
pub use report::*;
