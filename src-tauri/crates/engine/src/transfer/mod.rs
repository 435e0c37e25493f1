//! Import, export and changes to many tools at once.

mod bulk;
mod download;
mod export;
mod import;
mod input;
mod joining;
mod replacing;
mod report;
mod servers;

pub use bulk::*;
pub(crate) use download::Downloads;
pub use download::{DownloadFor, Downloaded};
pub use export::*;
pub use import::*;
pub use input::*;
pub(crate) use replacing::SeenFile;
pub use report::*;
pub use servers::ServerRow;
