//! Requests and replies as they cross the network, and the secrets inside them.

pub mod address;
mod curl;
mod marked;
mod mask;
mod reply;
mod request;

pub use curl::curl_command;
pub use marked::*;
pub use mask::*;
pub use reply::*;
pub use request::*;
