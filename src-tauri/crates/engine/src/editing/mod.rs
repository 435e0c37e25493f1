//! Creating and changing toolsets, tools and their secrets.

mod cases;
mod secrets;
mod tools;
mod toolsets;

pub(crate) use cases::carry_cases_over;
pub use secrets::*;
pub use tools::*;
pub use toolsets::*;
