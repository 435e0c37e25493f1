//! Creating and changing toolsets, tools and their secrets.

mod cases;
mod deleted;
mod form;
mod secrets;
mod tools;
mod toolsets;
mod trials;
mod unused;

pub(crate) use cases::carry_cases_over;
pub use form::OpenForm;
pub use secrets::*;
pub use tools::*;
pub use toolsets::*;
pub use trials::OpenTrial;
pub use unused::*;
