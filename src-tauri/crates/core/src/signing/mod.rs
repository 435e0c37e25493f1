//! Request signatures.

mod presets;
mod recipe;

pub use presets::Preset;
pub use recipe::*;

pub use crate::model::{Algorithm, Encoding, KeyForm, Recipe, SignatureTrace, TimestampForm};
