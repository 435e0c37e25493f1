//! What a sync would do to each tool.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::{Catalogue, Listing};
use crate::{
    Finding, Message, Severity,
    diff::{self, DiffLine},
    json::JsonText,
    lint, message,
    model::{Language, Permission, Tool, ToolEntry, ToolId, Toolset},
};

/// A tool as the toolset has it before the sync.
pub struct Known {
    pub id: Option<ToolId>,
    pub entry: ToolEntry,
    pub has_own_secret: bool,
    /// An earlier sync disabled it, because the catalogue had stopped listing it.
    pub retired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SyncStatus")]
pub enum Status {
    Added,
    Changed,
    /// No longer listed. It is deleted, or kept disabled if it holds the user's own work.
    Removed,
    /// Its entry could not be taken.
    Skipped,
    /// The toolset has it and the catalogue does not, and it stays as it is.
    Unlisted,
    Unchanged,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Action {
    #[default]
    Leave,
    Save(Box<Tool>),
    /// Saves it disabled, until the catalogue lists it again.
    Retire(Box<Tool>),
    Delete,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "SyncedTool")]
pub struct Compared {
    pub name: String,
    pub status: Status,
    /// Absent where the vault does not have the tool.
    pub id: Option<ToolId>,
    pub cases: usize,
    pub diff: Vec<DiffLine>,
    pub findings: Vec<Finding>,
    #[serde(skip)]
    pub action: Action,
    /// How the catalogue would loosen its permission or visibility, which is held back.
    #[serde(skip)]
    pub held_back: Option<String>,
    /// It came from the catalogue, which no longer lists it, and is kept for the user's own work in it.
    #[serde(skip)]
    pub left_over: bool,
}

/// What the user has agreed to, by tool name.
#[derive(Default)]
pub struct Consent {
    pub loosen: HashSet<String>,
    pub delete: HashSet<String>,
}

pub struct Comparison<'a> {
    pub catalogue: &'a dyn Catalogue,
    pub toolset: &'a Toolset,
    pub listing: &'a Listing,
}

impl Comparison<'_> {
    /// Every tool of either side: the listed ones in the catalogue's order, then the rest.
    pub fn with(&self, known: &[Known], consent: &Consent) -> Vec<Compared> {
        let Listing { tools, skipped, .. } = self.listing;
        let by_name: HashMap<_, _> = known.iter().map(|known| (&known.entry.tool.name, known)).collect();
        let mut compared = Vec::new();
        for (name, (live, breaches)) in tools {
            let mut one = self.listed(by_name.get(name).copied(), live, consent.loosen.contains(name));
            one.findings.extend(breaches.iter().cloned());
            compared.push(one);
        }
        for (name, findings) in skipped {
            let known = by_name.get(name).copied();
            compared.push(Compared { findings: findings.clone(), ..Compared::new(name, Status::Skipped, known) });
        }
        let skipped: HashSet<_> = skipped.iter().map(|(name, _)| name).collect();
        for known in known {
            let name = &known.entry.tool.name;
            if !tools.contains_key(name) && !skipped.contains(name) {
                compared.push(self.unlisted(known, consent.delete.contains(name)));
            }
        }
        for one in &mut compared {
            one.findings.sort_by_key(|finding| finding.severity);
            one.findings.iter_mut().for_each(|finding| finding.tool = Some(one.name.clone()));
        }
        compared
    }

    fn language(&self) -> Language {
        self.toolset.model_language()
    }

    fn listed(&self, known: Option<&Known>, live: &Tool, may_loosen: bool) -> Compared {
        let mut compared = Compared::new(&live.name, Status::Added, known);
        let stored = known.map(|known| &known.entry.tool);
        let mut tool = stored.cloned().unwrap_or_else(|| Tool::named(&live.name));
        tool.enabled |= known.is_some_and(|known| known.retired);
        compared.findings = self.catalogue.explain(stored.and(Some(&tool)), Some(live), self.language());
        self.catalogue.update(&mut tool, live, self.language());
        if let Some(stored) = stored {
            compared.held_back = if may_loosen { None } else { hold_back_loosening(stored, &mut tool) };
            keep_spelling(&stored.input_schema, &mut tool.input_schema);
            stored.output_schema.iter().zip(&mut tool.output_schema).for_each(|(old, new)| keep_spelling(old, new));
            if tool != *stored {
                compared.diff = diff::tools(stored, &tool);
            }
            compared.status = if compared.diff.is_empty() { Status::Unchanged } else { Status::Changed };
            let held_back = compared.held_back.iter().map(|change| message!("sync-held-back", change = change));
            compared.findings.extend(held_back.map(Message::warning));
            if tool.description != stored.description && tool.description.has(self.language().other()) {
                compared.findings.push(message!("sync-translation-stale").note());
            }
        }
        tool.synced = true;
        compared.findings.extend(lint::check_tool(self.toolset, &tool).into_iter().filter(Finding::is_error));
        if stored != Some(&tool) {
            compared.action = Action::Save(Box::new(tool));
        }
        compared
    }

    fn unlisted(&self, known: &Known, may_delete: bool) -> Compared {
        let tool = &known.entry.tool;
        let mut compared = Compared::new(&tool.name, Status::Unlisted, Some(known));
        if !tool.synced || !self.catalogue.owns_the_list() {
            compared.findings = self.catalogue.explain(Some(tool), None, self.language());
        } else if self.listing.has_nameless {
            compared.findings.push(message!("sync-removal-unsure").warning());
        } else if may_delete || !self.holds_own_work(known) {
            (compared.status, compared.action) = (Status::Removed, Action::Delete);
        } else {
            compared.left_over = true;
            let kept = message!("sync-kept", count = compared.cases);
            compared.findings.push(if tool.enabled { kept.warning() } else { kept.note() });
            if tool.enabled {
                compared.status = Status::Removed;
                compared.action = Action::Retire(Box::new(Tool { enabled: false, ..tool.clone() }));
            }
        }
        compared
    }

    /// Whether deleting it would lose anything that listing it again would not bring back.
    fn holds_own_work(&self, known: &Known) -> bool {
        let tool = &known.entry.tool;
        let mut as_listed = Tool { synced: true, ..Tool::named(&tool.name) };
        self.catalogue.update(&mut as_listed, tool, self.language());
        // A guard counts too: a tool that came back without it would have been loosened unasked.
        let is_hidden = !(tool.app.visible_to_model && tool.app.visible_to_app);
        let is_guarded = is_hidden || tool.permission != Permission::AlwaysAllow;
        known.has_own_secret || !known.entry.cases.is_empty() || is_guarded || as_listed != *tool
    }
}

impl Compared {
    /// Whether the toolset and the catalogue disagree about this tool.
    pub fn differs(&self) -> bool {
        // A finding with a field is about the definition, on which both sides may well agree.
        let is_changed = matches!(self.status, Status::Added | Status::Changed | Status::Removed);
        is_changed || self.findings.iter().any(|finding| finding.severity != Severity::Note && finding.field.is_none())
    }

    fn new(name: &str, status: Status, known: Option<&Known>) -> Self {
        Self {
            name: name.to_owned(),
            status,
            id: known.and_then(|known| known.id),
            cases: known.map_or(0, |known| known.entry.cases.len()),
            diff: Vec::new(),
            findings: Vec::new(),
            action: Action::Leave,
            held_back: None,
            left_over: false,
        }
    }
}

/// Says what it held back, in the catalogue's own terms.
fn hold_back_loosening(stored: &Tool, tool: &mut Tool) -> Option<String> {
    let mut changes = Vec::new();
    if tool.permission < stored.permission {
        changes.push(format!("{} → {}", json!(stored.permission), json!(tool.permission)));
        tool.permission = stored.permission;
    }
    for (audience, was_visible, is_visible) in [
        ("model", stored.app.visible_to_model, &mut tool.app.visible_to_model),
        ("app", stored.app.visible_to_app, &mut tool.app.visible_to_app),
    ] {
        if *is_visible && !was_visible {
            changes.push(format!("visibility + {audience}"));
            *is_visible = false;
        }
    }
    (!changes.is_empty()).then(|| changes.join(", ").replace('"', ""))
}

/// A schema that differs only in white space or key order is the same schema.
fn keep_spelling(stored: &JsonText, live: &mut JsonText) {
    if stored != live && stored.parse().is_ok_and(|stored| live.parse().is_ok_and(|live| live == stored)) {
        live.clone_from(stored);
    }
}
