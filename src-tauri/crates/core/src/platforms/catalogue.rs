//! What a platform with a live catalogue says about it.

use serde_json::Value;

use crate::{
    Finding, Result, message,
    model::{Language, Tool, ToolPart},
    wire::{OutgoingRequest, Reply},
};

pub trait Catalogue: Sync {
    /// How it is fetched, unless by MCP's `tools/list`.
    fn over_http(&self) -> Option<&dyn HttpCatalogue> {
        None
    }

    /// The entry's name in the toolset, even if the rest of it is malformed.
    fn entry_name<'e>(&self, entry: &'e Value) -> Option<&'e str>;

    /// Reads one entry, and adds its breaches of the contract to `findings`. The error says why it is left out.
    fn read_entry(&self, entry: &Value, language: Language, findings: &mut Vec<Finding>) -> Result<Tool, Finding>;

    /// The parts of `stored` that the catalogue speaks of.
    fn parts(&self, stored: &Tool, live: &Tool, language: Language) -> Vec<ToolPart>;

    /// Whether a tool whose name is not valid can be stored under another, and still be called by its own.
    fn allows_aliases(&self) -> bool {
        false
    }

    /// Whether the catalogue decides which tools exist, so that one that it stops listing is removed.
    fn owns_the_list(&self) -> bool {
        true
    }

    /// Why the two sides differ. A side is `None` where it lacks the tool.
    fn explain(&self, stored: Option<&Tool>, live: Option<&Tool>, _language: Language) -> Vec<Finding> {
        match (stored, live) {
            (Some(stored), Some(_)) if !stored.enabled => vec![message!("sync-disabled-here").note()],
            (Some(stored), None) if stored.enabled && !stored.synced => vec![message!("sync-only-here").warning()],
            _ => Vec::new(),
        }
    }
}

/// A catalogue that one plain request returns.
pub trait HttpCatalogue: Sync {
    /// The request that lists the tools, or without the key the one that only probes.
    fn list_request(&self, base_url: &str, with_key: bool) -> Result<OutgoingRequest>;

    /// What the platform makes of the reply to its probe.
    fn judge_probe(&self, reply: &Reply) -> Finding;

    fn entries(&self, reply: &Reply, findings: &mut Vec<Finding>) -> Result<Vec<Value>>;
}
