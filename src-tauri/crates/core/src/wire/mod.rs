//! Requests and replies as they cross the network, and the secrets inside them.

pub mod address;
mod curl;
mod mask;
mod reply;
mod request;

pub use curl::curl_command;
pub use mask::*;
pub use reply::*;
pub use request::*;

pub use crate::model::{
    HIDDEN, Header, RedactedHeader, RedactedRequest, RedactedText, SecretSpelling, Secrets, TextPiece, URL_COMPONENT,
};
