//! A toolset whose definitions are a file's. [`plan`] takes the file's changes in, and [`with_edits`] takes the user's out.
//!
//! The two differ only by what waits for consent, and by the ids that no file holds.

mod consents;
mod origins;
mod permissions;
mod plan;
mod saving;

pub use consents::{Consents, Occasion, WaitingChange, WaitingKind};
pub use plan::{LinkedPlan, plan};
pub use saving::{Edits, ToolEdit, credential_findings, with_edits};

pub use crate::import::Earlier;
