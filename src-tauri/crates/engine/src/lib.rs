//! Everything that touches the network, the clock or the vault. [`Desk`] is the one API that both front ends call.
//!
//! Besides it, only its inputs and outputs are public, and a [`Source`] that is read from a file. The vault is not.

#![cfg_attr(all(clippy, not(test)), warn(unused_crate_dependencies))]

mod advice;
pub mod api;
mod apps;
pub mod calls;
pub mod cases;
mod chat;
pub mod checkup;
mod clock;
mod cost;
pub mod demo;
mod desk;
pub mod editing;
mod held;
mod history;
pub mod incoming;
mod job;
mod latest;
pub mod linked;
mod log_file;
mod loopback;
pub mod maintenance;
mod mcp;
mod merging;
pub mod models;
pub mod oauth;
pub mod own_env;
pub mod programs;
mod queue;
pub mod schemas;
mod sender;
pub mod serve;
pub mod signatures;
mod source;
pub mod sync;
pub mod transfer;
mod trend;
pub mod trials;
pub mod trying;
mod user_file;
mod variables;
mod watch;
mod words;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use clock::{Clock, SystemClock};
pub use desk::Desk;
pub use history::{Again, search_reach};
pub use job::{BoxFuture, Job, Notice, Question, User};
pub use log_file::start_log;
pub use source::{OpenTool, Source};
pub use tooldesk_core::call::Answer;
pub use tooldesk_vault::{
    BackupContents, DeletedTool, HistoryQuery, IncomingRow, NameClash, Protection, on_keyring_prompt,
};
pub use user_file::read_user_file;
pub use words::Words;

/// A panic in one command must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
