//! Request signatures.

pub mod doctor;
mod presets;
mod recipe;

pub use presets::Preset;
pub use recipe::*;
