//! Everything that touches the network, the clock or the vault. [`Desk`] is the one API that both front ends call.

pub mod api;
pub mod apps;
pub mod calls;
mod clock;
pub mod demo;
mod desk;
pub mod editing;
mod held;
mod history;
pub mod incoming;
mod job;
pub mod mcp;
mod merging;
pub mod oauth;
pub mod programs;
pub mod proof;
pub mod queue;
pub mod safety;
pub mod schemas;
pub mod sender;
pub mod serve;
pub mod signatures;
mod source;
pub mod sync;
pub mod transfer;
pub mod variables;
mod watch;
mod words;

pub use clock::{Clock, SystemClock};
pub use desk::Desk;
pub use history::{Again, search_reach};
pub use job::{BoxFuture, Job, Notice, Question, User};
pub use source::{OpenTool, Source};
pub use tooldesk_core::call::Answer;
pub use tooldesk_vault as vault;
pub use words::Words;
