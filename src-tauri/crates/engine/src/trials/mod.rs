//! Runs trials, and reads their results. No tool is called here.

mod plan;
mod results;
mod running;

pub use plan::{TrialPlan, TrialsWanted, WhichTrials};
pub use results::OpenedRun;
pub(crate) use results::RunningTrials;
pub use running::TrialsEnd;
use tooldesk_core::{
    model::{Language, Model, ToolsetId},
    trials::digest,
};
use tooldesk_vault::TrialSeries;

/// A model is the same for as long as the same server is asked for the same name, whatever its label or key.
fn series(toolset: ToolsetId, model: &Model, language: Language) -> TrialSeries {
    TrialSeries { toolset, model: digest([model.api.name(), &model.base_url, &model.name]), language }
}
