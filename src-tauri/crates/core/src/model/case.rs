use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::id_defaults_to_name;
use crate::json::JsonText;

/// Named arguments for a tool, with what to expect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", default)]
pub struct Case {
    /// Its id in the vault. Files do not have it.
    pub uid: String,
    pub name: String,
    pub arguments: JsonText,
    /// Off, the case sends arguments that the schema refuses.
    pub validate: bool,
    /// The instance's `uid`. A file has its `id` here.
    pub instance: Option<String>,
    pub expect: Expect,
    /// JSON pointers into the result, by the names that other cases know their values by.
    pub capture: IndexMap<String, String>,
}

id_defaults_to_name!(Case, |it| Some((&mut it.uid, &it.name)));

impl Default for Case {
    fn default() -> Self {
        Self {
            uid: String::new(),
            name: String::new(),
            arguments: JsonText::default(),
            validate: true,
            instance: None,
            expect: Expect::default(),
            capture: IndexMap::new(),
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
    /// A JSON Schema for the result.
    pub schema: Option<JsonText>,
    pub max_ms: Option<u32>,
}

impl Default for Expect {
    fn default() -> Self {
        Self { ok: true, status: None, contains: None, json: IndexMap::new(), schema: None, max_ms: None }
    }
}

/// Gives another id to each case whose own an earlier one has, as cases of one name do.
pub fn tell_cases_apart(cases: &mut [Case]) {
    let mut taken = std::collections::HashSet::new();
    for (index, case) in cases.iter_mut().enumerate() {
        if case.uid.is_empty() || taken.contains(&case.uid) {
            case.uid = super::free_id(&format!("{}#{index}", case.name), |uid| taken.contains(uid));
        }
        taken.insert(case.uid.clone());
    }
}
