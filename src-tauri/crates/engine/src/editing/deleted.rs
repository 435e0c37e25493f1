//! Deleting tools, and getting them back.

use tooldesk_core::{
    Result,
    model::{ToolId, ToolsetId},
};
use tooldesk_vault::DeletedTool;

use crate::Desk;

impl Desk {
    pub fn delete_tools(&self, ids: &[ToolId]) -> Result<()> {
        let (vault, now) = (self.vault()?, self.now());
        vault.expire_deleted(now)?;
        vault.write(|tx| ids.iter().try_for_each(|id| tx.delete_tool(*id, now)))
    }

    /// One toolset's, or all. The latest comes first.
    pub fn deleted_tools(&self, toolset: Option<ToolsetId>) -> Result<Vec<DeletedTool>> {
        self.expire_deleted_if_writable()?;
        self.vault()?.deleted_tools(toolset)
    }

    pub fn deleted_count(&self, toolset: ToolsetId) -> Result<u32> {
        self.expire_deleted_if_writable()?;
        self.vault()?.deleted_count(toolset)
    }

    /// A vault that cannot be written must still show them.
    fn expire_deleted_if_writable(&self) -> Result<()> {
        self.vault()?.expire_deleted(self.now()).ok();
        Ok(())
    }

    /// Gives the names that they have now.
    pub fn undelete_tools(&self, ids: &[ToolId]) -> Result<Vec<String>> {
        self.vault()?.write(|tx| {
            ids.iter().map(|id| tx.undelete_tool(*id).and_then(|()| Ok(tx.tool(*id)?.entry.tool.name))).collect()
        })
    }

    /// For good. A tool that is not in Deleted is left alone.
    pub fn destroy_tools(&self, ids: &[ToolId]) -> Result<()> {
        self.vault()?.write(|tx| ids.iter().try_for_each(|id| tx.destroy_tool(*id)))
    }
}
