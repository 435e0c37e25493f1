//! Tooldesk's rules. Nothing here reads a file, a clock or a socket: callers pass those in.

pub mod apps;
pub mod bulk;
pub mod call;
pub mod cases;
pub mod checkup;
pub mod codegen;
pub mod credentials;
pub mod diff;
pub mod excerpt;
pub mod export;
pub mod files;
pub mod formats;
pub mod grade;
pub mod import;
pub mod incoming;
pub mod json;
pub mod learning;
pub mod limits;
pub mod lint;
pub mod merge;
pub mod model;
pub mod names;
pub mod oauth;
pub mod parameters;
pub mod platforms;
mod problem;
pub mod programs;
pub mod replies;
pub mod schema;
pub mod signing;
mod stamp;
pub mod sync;
pub mod variables;
pub mod wire;

pub use problem::{Basis, Error, ErrorKind, Finding, Message, Result, Severity};
pub use stamp::Stamp;
