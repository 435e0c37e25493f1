//! The definitions that a model was given, as digests, to tell later which were edited.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{NewIds, TrialTool};
use crate::{
    model::{Bilingual, Language, Tool, ToolId, Toolset},
    platforms::model_view::{as_seen, description_in},
};

/// The same in every process and version, since it is stored.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex::encode(&hasher.finalize()[..12])
}

/// The tools that a model is offered now, in both languages.
pub struct SeenTools {
    tools: Vec<Seen>,
    places: HashMap<Result<ToolId, String>, usize>,
}

struct Seen {
    tool: TrialTool,
    description: Bilingual,
    /// Of its name and schema.
    rest: String,
}

impl SeenTools {
    pub fn new<'a>(toolset: &Toolset, tools: impl IntoIterator<Item = (Option<ToolId>, &'a Tool)>) -> Self {
        let seen = |(id, tool): (Option<ToolId>, &Tool)| {
            let seen = as_seen(toolset, tool).ok()?;
            let [en, ru] = Language::ALL.map(|language| description_in(Some(language), toolset, tool));
            let rest = digest([seen.name.as_str(), seen.schema.as_str()]);
            Some(Seen { tool: TrialTool { id, name: tool.name.clone() }, description: Bilingual::new(en, ru), rest })
        };
        let tools = Vec::from_iter(tools.into_iter().filter_map(seen));
        let places = tools.iter().enumerate().map(|(at, seen)| (seen.tool.key().map_err(str::to_owned), at)).collect();
        Self { tools, places }
    }

    /// Whether the model would read anything else in the other language.
    pub fn is_bilingual(&self) -> bool {
        self.tools.iter().any(|seen| seen.description.en != seen.description.ru)
    }

    pub fn definitions(&self, language: Language) -> Definitions {
        let entry = |seen: &Seen| (seen.tool.clone(), digest([seen.rest.as_str(), seen.description.get(language)]));
        let tools = Vec::from_iter(self.tools.iter().map(entry));
        Definitions { digest: digest(tools.iter().map(|(_, digest)| digest.as_str())), tools }
    }

    /// With the name that it has now.
    pub(super) fn find(&self, tool: &TrialTool) -> Option<(&TrialTool, &Bilingual)> {
        let seen = &self.tools[*self.places.get(&tool.key().map_err(str::to_owned))?];
        Some((&seen.tool, &seen.description))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definitions {
    /// No id goes into it, so it stays the same through a restore.
    pub digest: String,
    tools: Vec<(TrialTool, String)>,
}

impl Definitions {
    /// The tools that were changed, added or taken away since `before`. If none was, those that moved.
    pub(super) fn edited_since<'a>(&'a self, before: &'a Self) -> Vec<&'a str> {
        let digests = |all: &'a Self| all.tools.iter().map(|(_, digest)| digest).collect::<HashSet<_>>();
        let (then, now) = (digests(before), digests(self));
        let present: HashSet<_> = self.tools.iter().map(|(tool, _)| tool.key()).collect();
        let changed = self.tools.iter().filter(|(_, digest)| !then.contains(digest));
        let gone = before.tools.iter().filter(|(tool, digest)| !now.contains(digest) && !present.contains(&tool.key()));
        let mut edited = Vec::from_iter(changed.chain(gone));
        if edited.is_empty() {
            edited.extend(self.tools.iter().zip(&before.tools).filter(|(now, then)| now.1 != then.1).map(|it| it.0));
        }
        Vec::from_iter(edited.into_iter().map(|(tool, _)| tool.name.as_str()).collect::<IndexSet<_>>())
    }

    pub fn renumber(&mut self, new_ids: NewIds) {
        self.tools.iter_mut().for_each(|(tool, _)| tool.id = tool.id.map(new_ids));
    }
}
