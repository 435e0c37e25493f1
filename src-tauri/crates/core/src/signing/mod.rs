//! Request signatures.

pub mod diagnosis;
mod presets;
mod recipe;

pub use presets::Preset;
pub use recipe::*;
