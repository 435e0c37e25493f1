//! Test calls, on every platform and from every front end.

mod access;
mod attempt;
mod caller;

pub use access::{Access, Found, Keys};
pub(crate) use attempt::{Attempts, FAST_FORWARD_PAUSE};
pub use caller::{Caller, Checked, Keeping, Options, Retries, Target};
