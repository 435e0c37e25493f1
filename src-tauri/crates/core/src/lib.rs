//! Tooldesk's rules. Nothing here reads a file, a clock or a socket: callers pass those in.
//!
//! Each group of modules below is a layer. A module imports only from the layers before its own, which
//! `tests/layout.rs` checks.

#![cfg_attr(all(clippy, not(test)), warn(unused_crate_dependencies))]

pub mod excerpt;
mod problem;
mod stamp;

pub mod cost;
pub mod grade;
pub mod junit;
pub mod limits;
pub mod log;
pub mod names;

pub mod json;
pub mod parallel;

pub mod model;
pub mod text;

pub mod credentials;
pub mod diff;
pub mod replies;
pub mod signing;

pub mod wire;

pub mod files;
pub mod model_entry;
pub mod programs;

pub mod schema;

mod function;

pub mod platforms;

pub mod apps;
pub mod call;
pub mod codegen;
pub mod lint;
pub mod oauth;
pub mod variables;

pub mod envelope_preview;
pub mod formats;
mod secrets;
mod settings;

pub mod bulk;
pub mod diagnosis;
pub mod merge;
pub mod parameters;

pub mod cases;
pub mod import;
pub mod learning;
pub mod sync;

pub mod checkup;
pub mod export;
pub mod incoming;

pub mod chat;
pub mod linked;

pub mod trials;

pub use problem::{Basis, Finding, Message, Problem, ProblemKind, Result, Severity};
pub use stamp::Stamp;
