//! A source's tools, one or all.

use std::collections::HashSet;

use tooldesk_core::{
    Result, message,
    model::{Bundle, Tool, ToolEntry, ToolId, Toolset},
};
use tooldesk_vault::{DRAFT_NOTE, StoredTool};

use super::{Source, SourceStore};

#[derive(Clone, Debug)]
pub struct OpenTool {
    /// Absent in a file, and before a new tool is saved.
    pub id: Option<ToolId>,
    pub entry: ToolEntry,
}

impl OpenTool {
    pub fn tool(&self) -> &Tool {
        &self.entry.tool
    }

    /// The `uid` of the instance that has this `id` now.
    pub fn instance_named(&self, id: &str) -> Result<String> {
        let found = self.tool().instances.iter().find(|instance| instance.id == id);
        Ok(found.ok_or_else(|| message!("no-such-instance", id = id))?.uid.clone())
    }
}

impl From<StoredTool> for OpenTool {
    fn from(stored: StoredTool) -> Self {
        Self { id: Some(stored.id), entry: stored.entry }
    }
}

impl From<&ToolEntry> for OpenTool {
    fn from(entry: &ToolEntry) -> Self {
        Self { id: None, entry: entry.clone() }
    }
}

impl Source {
    pub fn tool(&self, name: &str) -> Result<OpenTool> {
        let found = match &self.store {
            SourceStore::Vault { vault, id, .. } => vault.find_tool(*id, name)?.map(OpenTool::from),
            SourceStore::File { bundle, .. } => {
                bundle.tools.iter().find(|entry| entry.tool.name == name).map(OpenTool::from)
            }
        };
        let found = found.map(|open| self.expand(open).value);
        Ok(found.ok_or_else(|| message!("no-such-tool", name = name, toolset = self.toolset().name))?)
    }

    /// The tool that a model or an app calls by this name, which may differ from its system name.
    pub(crate) fn tool_on_wire(&self, wire_name: &str) -> Result<OpenTool> {
        let is_it = |open: &OpenTool| self.toolset().rules().wire_name(open.tool()) == wire_name;
        let found = match self.tool(wire_name).ok().filter(is_it) {
            Some(same_name) => Some(same_name),
            None => self.tools()?.into_iter().find(is_it),
        };
        Ok(found.ok_or_else(|| message!("no-such-tool", name = wire_name, toolset = self.toolset().name))?)
    }

    pub fn tools(&self) -> Result<Vec<OpenTool>> {
        let expanded = |open| self.expand(open).value;
        Ok(match &self.store {
            SourceStore::Vault { vault, id, .. } => {
                vault.all_tools(*id)?.into_iter().map(OpenTool::from).map(expanded).collect()
            }
            SourceStore::File { bundle, .. } => bundle.tools.iter().map(OpenTool::from).map(expanded).collect(),
        })
    }

    /// The whole toolset, with `signed` set on each tool that has a secret here.
    pub fn bundle(&self) -> Result<Bundle> {
        let trials = match &self.store {
            SourceStore::Vault { vault, id, .. } => vault.trials(*id)?,
            SourceStore::File { bundle, .. } => bundle.trials.clone(),
        };
        let SourceStore::Vault { vault, id, toolset, .. } = &self.store else {
            let tools = self.tools()?.into_iter().map(|open| open.entry).collect();
            return Ok(Bundle { toolset: self.toolset().clone(), tools, trials });
        };
        let slots: HashSet<_> = vault.secrets(*id)?.into_iter().map(|secret| secret.slot).collect();
        let tools = vault.all_tools(*id)?.into_iter().map(|stored| {
            let signed =
                stored.entry.signed || toolset.has_secret(stored.id, &stored.entry.tool, |slot| slots.contains(slot));
            ToolEntry { signed, ..stored.entry }
        });
        Ok(Bundle { toolset: Toolset::clone(toolset), tools: tools.collect(), trials })
    }

    /// The names of the tools whose unsaved edits an export leaves out.
    pub fn tools_with_drafts(&self) -> Result<Vec<String>> {
        let SourceStore::Vault { vault, id, .. } = &self.store else { return Ok(Vec::new()) };
        vault.tools_with_note(*id, DRAFT_NOTE)?.into_iter().map(|id| Ok(vault.tool(id)?.entry.tool.name)).collect()
    }
}
