//! Requests and replies as they cross the network, and the secrets inside them.

pub mod address;
mod curl;
mod mask;
mod redacted;
mod reply;
mod request;

pub use curl::curl_command;
pub use mask::*;
pub use redacted::*;
pub use reply::*;
pub use request::*;
