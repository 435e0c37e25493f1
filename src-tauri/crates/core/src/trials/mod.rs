//! Trials: whether a model's choice is right, what is remembered of it, and what changed since.

mod comparing;
mod confusions;
mod definitions;
mod expected;
mod judge;
mod record;
mod report;
mod results;

pub use comparing::{LanguageComparison, TrialChange};
pub use confusions::Confusion;
pub use definitions::{Definitions, SeenTools, digest};
pub use expected::unfit_arguments;
pub use judge::{Judged, RunMark, RunVerdict, judge};
pub use record::{KeptRun, Score, TrialRecord};
pub use report::{LanguageTotal, TrialReport, TrialRunReport, TrialsReport};
pub use results::{ListedTrial, TrialResult, TrialResults, TrialState};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::ToolId;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct TrialTool {
    /// Absent in a file, and for a name that the model made up.
    pub id: Option<ToolId>,
    pub name: String,
}

impl TrialTool {
    /// What tells it from other tools: its id, or for want of one its name.
    fn key(&self) -> Result<ToolId, &str> {
        self.id.ok_or(&self.name)
    }
}

/// Leads from one vault's tools to another's, in a restore.
pub type NewIds<'a> = &'a dyn Fn(ToolId) -> ToolId;
