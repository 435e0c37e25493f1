//! The one merge. Field by field: changed only there, take it; changed only here, keep it; both, ask.
//!
//! Imports, syncs and the window's drafts all go through [`three_way`], which also holds the one rule that nothing is
//! loosened unasked.

mod change;
mod definitions;
mod guards;
mod held;
mod schemas;
mod three_way;
mod tree;
mod trials;
mod uids;

pub use change::*;
pub use definitions::*;
pub(crate) use guards::guards;
pub use held::*;
pub(crate) use trials::{align_trials, trials};
pub(crate) use uids::{align_fixed, align_uids};
