use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Environment, ids::id_defaults_to_name};

/// Where calls go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", tag = "type", rename_all = "snake_case")]
#[ts(tag = "type", rename_all = "snake_case")]
pub enum Destination {
    /// The URL that the tool or its toolset has.
    #[default]
    Own,
    Environment {
        #[serde(default)]
        id: String,
        /// As it was when it was chosen, for showing only.
        name: String,
    },
    Origin {
        origin: String,
    },
}

id_defaults_to_name!(Destination, |it| match it {
    Destination::Environment { id, name } => Some((id, name)),
    _ => None,
});

impl Destination {
    pub fn is(&self, environment: &Environment) -> bool {
        matches!(self, Self::Environment { id, .. } if *id == environment.id)
    }
}

impl From<&Environment> for Destination {
    fn from(environment: &Environment) -> Self {
        Self::Environment { id: environment.id.clone(), name: environment.name.clone() }
    }
}
