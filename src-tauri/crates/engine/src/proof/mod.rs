//! Runs the checkup and saved cases, and keeps a tool's cases.

mod cases;
mod checkup;
mod editing;
mod mcp_probes;
mod preparing;
mod results;
mod suggesting;
mod suite;
mod trend;

pub use checkup::{CheckupPlan, CheckupReport, checkup_arguments, plan_checkup};
pub use results::CaseResults;
pub(crate) use results::LatestResults;
pub use suggesting::{PickedValue, ProposedCase};
pub use suite::{Only, Suite};
pub use trend::Trend;

use crate::calls::Retries;

/// Cases and probes make one attempt, unless a retry window is fast-forwarded.
fn retries(fast_forward: bool) -> Retries {
    if fast_forward { Retries::FastForward } else { Retries::None }
}
