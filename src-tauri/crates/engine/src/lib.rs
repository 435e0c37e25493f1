//! Everything that touches the network, the clock or the vault. [`Desk`] is the one API that both front ends call.

#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod advice;
pub mod api;
pub mod apps;
pub mod calls;
pub mod cases;
pub mod chat;
pub mod checkup;
mod clock;
pub mod cost;
pub mod demo;
mod desk;
pub mod editing;
mod held;
mod history;
pub mod incoming;
mod job;
pub mod linked;
pub mod maintenance;
pub mod mcp;
mod merging;
pub mod models;
pub mod oauth;
pub mod own_env;
pub mod programs;
pub mod queue;
pub mod schemas;
pub mod sender;
pub mod serve;
pub mod signatures;
mod source;
pub mod sync;
pub mod transfer;
pub mod trend;
pub mod trials;
pub mod trying;
pub mod variables;
mod watch;
mod words;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use clock::{Clock, SystemClock};
pub use desk::Desk;
pub use history::{Again, search_reach};
pub use job::{BoxFuture, Job, Notice, Question, User};
pub use source::{OpenTool, Source};
pub use tooldesk_core::call::Answer;
pub use tooldesk_vault as vault;
pub use tooldesk_vault::on_keyring_prompt;
pub use words::Words;

/// A panic in one command must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
