//! Changes to many tools, each as one transaction.

use serde::Serialize;
use tooldesk_core::{
    Result,
    bulk::{self, BulkChange, TextEdit, TextRow},
    model::{ToolId, ToolsetId},
    platforms::ParameterTypes,
};
use ts_rs::TS;

use crate::Desk;

/// What a change would do to the selected tools.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BulkPreview {
    /// The first tool's URL after the change.
    pub first_url: String,
    /// How many have a parameter that the platform cannot hold.
    pub with_complex_parameters: usize,
}

impl Desk {
    pub fn preview_bulk(&self, toolset: ToolsetId, ids: &[ToolId], change: &BulkChange) -> Result<BulkPreview> {
        let vault = self.vault()?;
        let toolset = vault.toolset(toolset)?.toolset;
        let mut first = ids.first().map(|id| vault.tool(*id)).transpose()?.map(|it| it.entry.tool).unwrap_or_default();
        change.apply(&toolset, &mut first)?;
        let has_scalars = toolset.platform.profile().parameter_types == ParameterTypes::Scalars;
        let tools = ids.iter().filter(|_| has_scalars).filter_map(|id| vault.tool(*id).ok());
        let with_complex_parameters = tools.filter(|stored| bulk::needs_json_in_string(&stored.entry.tool)).count();
        Ok(BulkPreview { first_url: first.url, with_complex_parameters })
    }

    pub fn change_tools(&self, toolset: ToolsetId, ids: &[ToolId], change: &BulkChange) -> Result<()> {
        self.vault()?.write(|tx| {
            let toolset = tx.toolset(toolset)?.toolset;
            ids.iter().try_for_each(|id| {
                let mut tool = tx.tool(*id)?.entry.tool;
                change.apply(&toolset, &mut tool)?;
                tx.update_tool(*id, None, &tool).map(drop)
            })
        })
    }

    pub fn tool_texts(&self, toolset: ToolsetId) -> Result<Vec<TextRow>> {
        let vault = self.vault()?;
        let settings = vault.toolset(toolset)?.toolset;
        Ok(vault.all_tools(toolset)?.into_iter().map(|it| TextRow::new(&settings, it.id, it.entry.tool)).collect())
    }

    pub fn save_texts(&self, edits: &[TextEdit]) -> Result<()> {
        self.vault()?.write(|tx| {
            // One new version for each tool, however many of its cells changed.
            edits.chunk_by(|one, next| one.id == next.id).try_for_each(|edits| {
                let mut tool = tx.tool(edits[0].id)?.entry.tool;
                edits.iter().for_each(|edit| edit.apply(&mut tool));
                tx.update_tool(edits[0].id, None, &tool).map(drop)
            })
        })
    }
}
