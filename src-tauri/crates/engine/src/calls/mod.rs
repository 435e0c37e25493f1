//! Test calls, on every platform and from every front end.

mod agent;
mod approval;
mod attempt;
mod basis;
mod caller;
mod picked;
mod secrets;

pub(crate) use agent::{AgentCall, Answered};
pub(crate) use approval::PlannedCase;
pub use approval::{Approval, PlannedCall};
pub(crate) use attempt::{Attempts, FAST_FORWARD_PAUSE};
pub use basis::ResultBasis;
pub use caller::{CallTarget, Options, Retries};
pub(crate) use caller::{Caller, Checked, Keeping, RawRun};
pub(crate) use picked::PickedFiles;
pub(crate) use secrets::{CallSecrets, SecretLookup};
