use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Auth;

/// How a plain HTTP tool turns its arguments into a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct HttpBinding {
    pub method: String,
    /// Where arguments go. One that is not listed goes to its `{name}` in the URL, else the body, else the query.
    pub arguments: IndexMap<String, Placement>,
    pub body: BodyKind,
    pub headers: Vec<FixedHeader>,
    /// Replaces the toolset's.
    pub auth: Option<Auth>,
}

impl Default for HttpBinding {
    fn default() -> Self {
        Self {
            method: "POST".to_owned(),
            arguments: IndexMap::new(),
            body: BodyKind::Json,
            headers: Vec::new(),
            auth: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Path,
    Query,
    Header,
    Body,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    None,
    Json,
    Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FixedHeader {
    pub name: String,
    /// `None` when the value is a protected value, stored under the header's name.
    pub value: Option<String>,
}
