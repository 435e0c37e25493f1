//! Compares a toolset with its live catalogue.

mod catalogue;
mod compare;
mod listing;
mod unlisted;

pub use catalogue::*;
pub use compare::*;
pub use listing::Listing;
