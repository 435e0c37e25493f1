use tooldesk_core::{
    Result,
    diff::{self, DiffLine},
    model::ToolId,
};
use tooldesk_vault::ToolVersion;

use crate::Desk;

impl Desk {
    pub fn tool_versions(&self, id: ToolId) -> Result<Vec<ToolVersion>> {
        self.vault()?.tool_versions(id)
    }

    /// What restoring `version` would change.
    pub fn version_changes(&self, id: ToolId, version: i64) -> Result<Vec<DiffLine>> {
        let vault = self.vault()?;
        Ok(diff::tools(&vault.tool(id)?.entry.tool, &vault.tool_at_version(id, version)?))
    }

    /// Saves it as a new version, so the one that it replaces can be restored in turn. Secrets and cases stay,
    /// and so does the catalogue's entry that it calls.
    pub fn restore_version(&self, id: ToolId, version: i64, current_version: Option<i64>) -> Result<i64> {
        let vault = self.vault()?;
        let (now, mut tool) = (vault.tool(id)?, vault.tool_at_version(id, version)?);
        if tool.synced {
            tool.listed_name.clone_from(&now.entry.tool.listed_name);
            vault.toolset(now.toolset)?.toolset.keep_listed_name(&now.entry.tool, &mut tool);
        }
        vault.write(|tx| {
            crate::editing::carry_cases_over(tx, id, &tool)?;
            tx.update_tool(id, current_version, &tool)
        })
    }
}
