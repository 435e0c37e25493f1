//! From files to a plan: [`read`] joins what the formats read, and [`plan`] says what importing it would do.

pub(crate) mod credentials;
mod matching;
mod merge;
mod plan;
mod reading;
mod settings;

pub use plan::*;
pub use reading::*;
