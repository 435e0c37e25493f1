//! Creating and changing toolsets, tools and their secrets.

mod secrets;
mod tools;
mod toolsets;

pub use secrets::*;
pub use tools::*;
pub use toolsets::*;
