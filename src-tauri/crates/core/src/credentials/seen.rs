//! What an import says of each value that it met.

use serde::Serialize;
use ts_rs::TS;

use super::CredentialReason;
use crate::model::CredentialRuling;

/// Where a value stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueSpot {
    Host,
    Path,
    Query,
    Header,
    Cookie,
    Body,
    /// A variable of a program.
    Env,
    /// One of the toolset's or of an environment's.
    Variable,
    /// An argument of a program.
    Argument,
    /// Basic authentication's user name.
    User,
    /// An example or a default in a schema.
    Example,
    Case,
    /// A title or a description.
    Text,
}

/// What an import does with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueFate {
    Ordinary,
    /// It is kept as a secret, and still sent.
    Secret,
    /// No call sends it, so it is left out.
    Dropped,
    /// It seems to be a credential, and the definition cannot do without it.
    Stays,
    /// It is a secret that the user has yet to set.
    Unset,
}

/// One value in an import. It never has the whole of one that is, or might be, a credential.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SeenValue {
    /// What a ruling knows it by, as `query:sig`.
    pub key: String,
    pub spot: ValueSpot,
    pub name: String,
    pub shown: String,
    /// Why it was taken for a credential, before any ruling.
    pub reason: Option<CredentialReason>,
    pub ruling: Option<CredentialRuling>,
    pub fate: ValueFate,
}
