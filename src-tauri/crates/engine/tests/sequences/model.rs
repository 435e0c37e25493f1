//! What the user expects, with none of the product's types or rules.

use std::collections::BTreeMap;

/// What a version holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub name: String,
    /// The path, or in the connector the name that the catalogue lists.
    pub calls: String,
    pub has_own_auth: bool,
    /// A protected header's name, and the value that was entered for it.
    pub header: Option<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Tool {
    pub id: i64,
    pub in_connector: bool,
    pub deleted: bool,
    pub now: Definition,
    pub versions: BTreeMap<i64, Definition>,
    pub own_key: Option<String>,
    /// Every value that was entered for it. None is ever removed.
    pub secrets: Vec<String>,
    /// The operation or catalogue entry that it came from.
    pub source: Option<Source>,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    /// The path that the two sides last agreed on.
    pub said: String,
    pub listed: bool,
}

#[derive(Debug, Default)]
pub struct Model {
    pub tools: Vec<Tool>,
    /// The API's operations with their paths, as its document has them now.
    pub operations: BTreeMap<String, String>,
}

pub const PRODUCTION_KEY: &str = "the-production-key";
pub const STAGING_KEY: &str = "the-staging-key";

impl Tool {
    pub fn key(&self, to_staging: bool) -> &str {
        let shared = if to_staging { STAGING_KEY } else { PRODUCTION_KEY };
        match &self.own_key {
            Some(own) if self.now.has_own_auth || !to_staging => own,
            _ => shared,
        }
    }
}

impl Model {
    pub fn is_taken(&self, index: usize, name: &str) -> bool {
        let is_rival = |tool: &Tool| !tool.deleted && tool.in_connector == self.tools[index].in_connector;
        self.tools.iter().enumerate().any(|(other, tool)| other != index && is_rival(tool) && tool.now.name == name)
    }

    /// Gives the operations that become new tools.
    pub fn import(&mut self, prune: bool) -> Vec<(String, String)> {
        let mut new = self.operations.clone();
        for tool in self.tools.iter_mut().filter(|tool| !tool.in_connector) {
            let path = tool.source.as_ref().and_then(|source| new.remove(&source.name));
            match (&mut tool.source, path) {
                (Some(source), Some(_)) if tool.deleted && source.listed => {}
                (Some(source), Some(path)) => {
                    (tool.deleted, source.listed) = (false, true);
                    if tool.now.calls == source.said || tool.now.calls == path {
                        (tool.now.calls, source.said) = (path.clone(), path);
                    }
                }
                (source, _) => {
                    source.iter_mut().for_each(|source| source.listed = false);
                    tool.deleted |= prune;
                }
            }
        }
        new.into_iter().collect()
    }
}
