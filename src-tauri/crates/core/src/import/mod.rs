//! From files to a plan: [`read`] gathers what the formats read, and [`plan`] says what importing it would do.

pub(crate) mod credentials;
mod matching;
mod plan;
mod reading;
mod settings;
mod tools;

pub use credentials::PlannedSecret;
pub use plan::*;
pub use reading::*;
pub use tools::{Change, PlannedTool};
