use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::json::JsonText;

/// Named arguments for a tool, with what to expect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Case {
    pub name: String,
    pub arguments: JsonText,
    /// Off, the case sends arguments that the schema refuses.
    pub validate: bool,
    pub instance: Option<String>,
    pub expect: Expect,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            name: String::new(),
            arguments: JsonText::default(),
            validate: true,
            instance: None,
            expect: Expect::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Expect {
    pub ok: bool,
    pub status: Option<u16>,
    /// Text that the model must read.
    pub contains: Option<String>,
    /// Values by JSON pointer.
    pub json: IndexMap<String, JsonText>,
    pub max_ms: Option<u32>,
}

impl Default for Expect {
    fn default() -> Self {
        Self { ok: true, status: None, contains: None, json: IndexMap::new(), max_ms: None }
    }
}
