//! The tool form as it stands, which is called, checked or copied instead of the saved tool.

use serde::Deserialize;
use tooldesk_core::{
    Result,
    model::{Destination, SecretKind, SecretOwner, Tool, ToolEntry, ToolId, Toolset, ToolsetId, settle_new_uids},
};
use ts_rs::TS;

use super::SecretEdit;
use crate::{Desk, OpenTool, calls::CallTarget};

#[derive(Deserialize, TS)]
pub struct OpenForm {
    pub toolset: ToolsetId,
    /// `None` for a new tool that is not saved yet.
    pub id: Option<ToolId>,
    pub draft: Tool,
    pub secrets: Vec<SecretEdit>,
}

/// Gives the form's new rows their lasting ids, which the secrets typed for them follow.
pub(super) fn settle(toolset: &Toolset, saved: &Tool, draft: &mut Tool, secrets: &mut [SecretEdit]) {
    toolset.keep_listed_name(saved, draft);
    follow_uids(&settle_new_uids(&mut draft.http.fixed, &saved.http.fixed, &toolset.fixed), secrets);
}

pub(super) fn follow_uids(moved: &[(SecretKind, SecretKind)], secrets: &mut [SecretEdit]) {
    for edit in secrets {
        edit.kind =
            moved.iter().find(|(before, _)| *before == edit.kind).map_or(&edit.kind, |(_, after)| after).clone();
    }
}

impl OpenForm {
    pub fn target(mut self, desk: &Desk, destination: Destination) -> Result<CallTarget> {
        let source = desk.source(self.toolset)?;
        let saved =
            self.id.map(|id| desk.vault()?.tool(id)).transpose()?.map(|stored| stored.entry).unwrap_or_default();
        settle(source.toolset(), &saved.tool, &mut self.draft, &mut self.secrets);
        let applies = |edit: &SecretEdit| {
            let owners = source.toolset().secret_owners((self.id, Some(&self.draft)), &edit.kind, &Destination::Own);
            edit.owner != Some(SecretOwner::Toolset) || owners.contains(&SecretOwner::Toolset)
        };
        let unsaved =
            self.secrets.into_iter().filter(applies).filter_map(|edit| Some((edit.kind, edit.value?))).collect();
        let tool = OpenTool { id: self.id, entry: ToolEntry { tool: self.draft, ..saved } };
        Ok(CallTarget { unsaved, ..CallTarget::new(source, tool, destination) })
    }
}
