//! The one description of a signature that every platform and preset uses.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Header;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Values may hold `{signature}`, `{timestamp}` and `{id}`.
    pub headers: Vec<Header>,
    /// What is signed. It may hold `{body}`, `{timestamp}`, `{id}`, `{method}`, `{path}` and `{url}`.
    pub signed: String,
    #[serde(default)]
    pub algorithm: Algorithm,
    #[serde(default)]
    pub encoding: Encoding,
    #[serde(default)]
    pub key: KeyForm,
    #[serde(default)]
    pub timestamp: TimestampForm,
    /// A guess that no real request has confirmed.
    #[serde(default)]
    pub assumed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    #[default]
    HmacSha256,
    HmacSha384,
    HmacSha512,
    HmacSha1,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    #[default]
    Hex,
    HexUpper,
    Base64,
    Base64Url,
}

/// How the secret's text becomes the key's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum KeyForm {
    #[default]
    Text,
    /// Decoded after an optional `whsec_`.
    Base64,
    Hex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TimestampForm {
    #[default]
    Seconds,
    Milliseconds,
    Iso8601,
}

/// How one request's signature was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SignatureTrace {
    pub recipe: Recipe,
    pub timestamp: String,
    pub id: String,
    pub body_bytes: usize,
    pub signature: String,
}
