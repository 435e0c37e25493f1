//! Test calls, on every platform and from every front end.

mod access;
mod agent;
mod approval;
mod attempt;
mod basis;
mod caller;
mod picked;

pub use access::{Access, Keys};
pub(crate) use agent::{AgentCall, Answered};
pub(crate) use approval::PlannedCase;
pub use approval::{Approval, PlannedCall};
pub(crate) use attempt::{Attempts, FAST_FORWARD_PAUSE};
pub use basis::ResultBasis;
pub use caller::{Caller, Checked, Keeping, Options, RawRun, Retries, Target};
pub(crate) use picked::PickedFiles;
