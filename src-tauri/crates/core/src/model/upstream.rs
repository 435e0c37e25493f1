//! Where a toolset's tools came from, and what was last said of them there. Users know an upstream as a "source".

use serde::{Deserialize, Serialize};

use super::{Language, ToolEntry, ToolId, Toolset, Trial};

/// A file or a live catalogue that has been read into a toolset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Upstream {
    /// Absent until the vault has it, as is a link's.
    #[serde(skip)]
    pub id: Option<i64>,
    /// A format's name, or [`Upstream::CATALOGUE`].
    pub kind: String,
    /// The path or the URL that it was last read from or written to, if it has one. A URL's keys are hidden.
    pub location: String,
    /// The toolset's settings as it last gave them, unless it has no say in them.
    pub settings: Option<Toolset>,
    pub links: Vec<Link>,
    /// As it last gave them. Only a toolset file has any.
    #[serde(default)]
    pub trials: Vec<Trial>,
}

impl Upstream {
    pub const CATALOGUE: &str = "catalogue";

    /// Standard input and a paste are never the same place twice.
    pub fn is_at(&self, location: &str) -> bool {
        !location.is_empty() && self.location == location
    }

    /// The language that its texts were put under, if they are all in one.
    pub fn language(&self) -> Option<Language> {
        let texts = || self.links.iter().flat_map(|link| [&link.said.tool.title, &link.said.tool.description]);
        match (texts().any(|text| !text.en.is_empty()), texts().any(|text| !text.ru.is_empty())) {
            (true, false) => Some(Language::En),
            (false, true) => Some(Language::Ru),
            _ => None,
        }
    }
}

/// One of an upstream's tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    #[serde(skip)]
    pub id: Option<i64>,
    /// Absent where the user left it out.
    pub tool: Option<ToolId>,
    /// The base of the next merge.
    pub said: ToolEntry,
    /// The upstream still had it when it was last read.
    pub listed: bool,
    /// The tool was there before the upstream named it.
    pub adopted: bool,
}
