//! Keeps a tool's cases, and runs them.

mod editing;
mod preparing;
mod results;
mod running;
mod suggesting;
mod suite;

pub use results::CaseResults;
pub(crate) use results::LatestResults;
pub use suggesting::{PickedValue, ProposedCase};
pub use suite::{Only, Suite};
