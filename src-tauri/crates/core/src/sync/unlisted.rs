//! What a sync does with a tool that the catalogue does not list.

use super::{Comparison, SyncStatus, SyncedTool};
use crate::{
    formats::ToolPart,
    merge::{self, Action, Base, FieldChangeKind, HeldTool, MergeAnswers},
    message,
    model::{Language, Link, Permission, SecretOwner, Tool, ToolEntry},
};

impl Comparison<'_> {
    pub(super) fn unlisted(&self, held: &HeldTool) -> SyncedTool {
        let tool = &held.entry.tool;
        let mut compared = self.untouched(&tool.name, SyncStatus::Unlisted, Some(held));
        if !tool.synced || !self.catalogue.owns_the_list() {
            compared.findings = self.catalogue.explain(Some(tool), None, self.language());
            return compared;
        }
        if self.listing.has_nameless {
            compared.findings.push(message!("sync-removal-unsure").warning());
            return compared;
        }
        let said = || Link { id: None, tool: Some(held.id), said: held.entry.clone(), listed: true, adopted: false };
        let link = compared.step.link.get_or_insert_with(said);
        // One that was gone already, and is still here or here again, is wanted.
        let is_news = std::mem::replace(&mut link.listed, false);
        if self.consent.delete.contains(&held.id) || is_news && !self.holds_own_work(held, link) {
            (compared.status, compared.step.action) = (SyncStatus::Removed, Action::Delete);
            return compared;
        }
        compared.left_over = true;
        let kept = message!("sync-kept", count = compared.cases);
        compared.findings.push(match (tool.enabled, is_news) {
            (true, true) => kept.warning(),
            (true, false) => message!("sync-only-here").warning(),
            (false, _) => kept.note(),
        });
        if tool.enabled && is_news {
            let retired = ToolEntry { tool: Tool { enabled: false, ..tool.clone() }, ..held.entry.clone() };
            (compared.status, compared.step.action) = (SyncStatus::Removed, Action::Retire(retired.into()));
        }
        compared
    }

    /// Whether it has anything that the catalogue did not give it.
    fn holds_own_work(&self, held: &HeldTool, link: &Link) -> bool {
        let (entry, tool, blank) = (&held.entry, &held.entry.tool, ToolEntry::default());
        let listed = self.catalogue.parts(tool, &link.said.tool, self.language());
        let is_own = |part: &ToolPart| !part.is_same(entry, &blank) && !listed.contains(part);
        let asking = MergeAnswers { scope: "", choices: &self.consent.choices };
        let edits = merge::tool(&Base::Said(&link.said), (entry, &link.said), &listed, &[], asking).changes;
        let is_translated = Language::ALL.iter().all(|language| tool.description.has(*language));
        // A guard counts too: a tool that came back without it would have been loosened unasked.
        let is_guarded =
            tool.permission != Permission::AlwaysAllow || !(tool.app.visible_to_model && tool.app.visible_to_app);
        link.adopted
            || held.has_draft
            || is_translated
            || is_guarded
            || tool.name != link.said.tool.name
            || self.secret_owners.contains(&SecretOwner::Tool { id: held.id })
            || ToolPart::ALL.iter().any(is_own)
            || edits.iter().any(|change| change.kind == FieldChangeKind::Kept)
    }
}
