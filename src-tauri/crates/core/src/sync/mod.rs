//! Compares a toolset with its live catalogue.

mod compare;
mod listing;
mod unlisted;

pub use compare::*;
pub use listing::Listing;

pub use crate::platforms::{Catalogue, HttpCatalogue};
