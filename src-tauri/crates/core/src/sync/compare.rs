//! What a sync would do to each tool.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::{Catalogue, Listing};
use crate::{
    Finding, Severity,
    diff::{self, DiffLine},
    lint,
    merge::{self, Action, Base, FieldChange, Held, HeldTool, MergeAnswers, MergeChoices, ToolStep},
    message,
    model::{Language, Link, SecretOwner, Tool, ToolEntry, ToolId, Upstream},
    names,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SyncStatus {
    /// New, or back from Deleted.
    Added,
    Changed,
    /// No longer listed. It goes to Deleted, or is kept disabled if it holds the user's own work.
    Removed,
    /// Its entry could not be taken.
    Skipped,
    /// The toolset has it and the catalogue does not, and it stays as it is.
    Unlisted,
    /// The catalogue has it, and the user has deleted it here.
    LeftOut,
    Unchanged,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SyncedTool {
    pub name: String,
    pub status: SyncStatus,
    /// Absent where the toolset does not have the tool.
    pub id: Option<ToolId>,
    pub cases: usize,
    pub diff: Vec<DiffLine>,
    pub fields: Vec<FieldChange>,
    pub findings: Vec<Finding>,
    #[serde(skip)]
    pub step: ToolStep,
    /// It came from the catalogue, which no longer lists it, and is kept for the user's own work in it.
    #[serde(skip)]
    pub left_over: bool,
}

/// What the user has decided.
#[derive(Clone, Debug, Default)]
pub struct Consent {
    pub choices: MergeChoices,
    /// The catalogue wins over the user's edits and deletions.
    pub theirs: bool,
    /// The names of left-out tools to take after all.
    pub take: HashSet<String>,
    /// Left-over tools that may go to Deleted.
    pub delete: HashSet<ToolId>,
}

pub struct Comparison<'a> {
    pub(super) catalogue: &'a dyn Catalogue,
    pub(super) held: &'a Held,
    pub(super) listing: &'a Listing,
    pub(super) consent: &'a Consent,
    links: &'a [Link],
    links_by_tool: HashMap<ToolId, &'a Link>,
    said_elsewhere: HashMap<ToolId, Vec<(&'a str, &'a ToolEntry)>>,
    /// The tools that have a secret of their own.
    pub(super) secret_owners: HashSet<&'a SecretOwner>,
}

impl<'a> Comparison<'a> {
    pub fn new(catalogue: &'a dyn Catalogue, held: &'a Held, listing: &'a Listing, consent: &'a Consent) -> Self {
        let upstream = Self::upstream(held);
        let links = upstream.map_or(&[][..], |upstream| &upstream.links);
        let links_by_tool = links.iter().filter_map(|link| Some((link.tool?, link))).collect();
        let secret_owners = held.secrets.iter().map(|slot| &slot.owner).collect();
        let said_elsewhere = held.said_elsewhere(upstream);
        Self { catalogue, held, listing, consent, links, links_by_tool, said_elsewhere, secret_owners }
    }

    pub fn upstream(held: &Held) -> Option<&Upstream> {
        held.upstreams.iter().find(|upstream| upstream.kind == Upstream::CATALOGUE)
    }

    /// Every tool of either side: the listed ones in the catalogue's order, then the rest. The other steps keep the
    /// links of what neither side has now.
    pub fn run(&self) -> (Vec<SyncedTool>, Vec<ToolStep>) {
        let Listing { tools, skipped, .. } = self.listing;
        let listed_as = tools.values().map(|(live, _)| self.listed_as(live));
        let wanted: Vec<_> = listed_as.chain(skipped.iter().map(|(name, _)| name.as_str())).collect();
        let found = self.find(&wanted);
        let by_id: HashMap<_, _> = self.held.tools.iter().map(|tool| (tool.id, tool)).collect();
        let is_live = |link: &&Link| link.tool.and_then(|id| by_id.get(&id)).is_some_and(|tool| !tool.deleted);
        let mut gone: HashMap<_, _> = self
            .links
            .iter()
            .filter(|link| !is_live(link))
            .map(|link| (self.listed_as(&link.said.tool), link))
            .collect();
        let mut names: HashSet<_> = self.held.live().map(|tool| tool.entry.tool.name.clone()).collect();

        let mut compared = Vec::new();
        for ((live, breaches), held) in tools.values().zip(&found) {
            let gone = gone.remove(self.listed_as(live));
            let mut one = match held {
                Some(held) => self.listed(held, live),
                None => self.added(live, gone, gone.and_then(|link| by_id.get(&link.tool?).copied()), &mut names),
            };
            one.findings.extend(breaches.iter().cloned());
            compared.push(one);
        }
        for ((name, findings), held) in skipped.iter().zip(&found[tools.len()..]) {
            let mut one = self.untouched(name, SyncStatus::Skipped, *held);
            one.step.link = one.step.link.or_else(|| gone.remove(name.as_str()).cloned());
            compared.push(SyncedTool { findings: findings.clone(), ..one });
        }
        let found: HashSet<_> = found.iter().flatten().map(|tool| tool.id).collect();
        compared.extend(self.held.live().filter(|tool| !found.contains(&tool.id)).map(|tool| self.unlisted(tool)));
        for one in &mut compared {
            one.findings.sort_by_key(|finding| finding.severity);
            one.findings.iter_mut().for_each(|finding| finding.tool = Some(one.name.clone()));
        }
        // A tool that the user left out stays so while it is away. One that a sync removed is forgotten with Deleted.
        let kept = gone.into_values().filter(|link| link.listed || link.tool.is_some());
        (
            compared,
            kept.map(|link| ToolStep { tool: link.tool, action: Action::Leave, link: Some(link.clone()) }).collect(),
        )
    }

    pub(super) fn language(&self) -> Language {
        self.held.toolset.model_language()
    }

    /// What a tool is known by there, whatever it is called here.
    fn listed_as<'t>(&self, tool: &'t Tool) -> &'t str {
        let is_aliased = self.catalogue.owns_the_list() && tool.synced && !tool.listed_name.is_empty();
        if is_aliased { &tool.listed_name } else { &tool.name }
    }

    /// The tool for each listed name: the one that is called by it. A name that is new to the catalogue may instead
    /// be that of a tool that lost its own entry: both sides have renamed it.
    fn find(&self, wanted: &[&str]) -> Vec<Option<&'a HeldTool>> {
        let mut by_listed_name = HashMap::new();
        let (synced, own): (Vec<_>, Vec<_>) =
            self.held.live().partition(|tool| tool.entry.tool.synced || self.links_by_tool.contains_key(&tool.id));
        for tool in synced.into_iter().chain(own) {
            let link = self.links_by_tool.get(&tool.id).filter(|_| self.catalogue.owns_the_list());
            by_listed_name.entry(self.listed_as(link.map_or(&tool.entry.tool, |link| &link.said.tool))).or_insert(tool);
        }
        let found: Vec<_> = wanted.iter().map(|name| by_listed_name.remove(name)).collect();
        let mut by_name: HashMap<_, _> =
            by_listed_name.into_values().map(|tool| (tool.entry.tool.name.as_str(), tool)).collect();
        for link in self.links {
            by_name.remove(self.listed_as(&link.said.tool));
        }
        found.into_iter().zip(wanted).map(|(found, name)| found.or_else(|| by_name.remove(name))).collect()
    }

    fn added(
        &self,
        live: &Tool,
        link: Option<&Link>,
        deleted: Option<&HeldTool>,
        names: &mut HashSet<String>,
    ) -> SyncedTool {
        let is_wanted = self.consent.theirs || self.consent.take.contains(&live.name);
        if let Some(link) = link.filter(|link| link.listed && !is_wanted) {
            let step = ToolStep { tool: link.tool, action: Action::Leave, link: Some(link.clone()) };
            let findings = vec![message!("sync-left-out").note()];
            return SyncedTool { step, findings, ..self.untouched(&live.name, SyncStatus::LeftOut, None) };
        }
        let mut compared = match deleted {
            Some(deleted) => SyncedTool { status: SyncStatus::Added, id: None, ..self.listed(deleted, live) },
            None => {
                let said = ToolEntry::from(live.clone());
                let link = Link {
                    id: link.and_then(|link| link.id),
                    tool: None,
                    said: said.clone(),
                    listed: true,
                    adopted: false,
                };
                let mut findings = self.catalogue.explain(None, Some(live), self.language());
                findings.extend(self.errors_in(live));
                let step = ToolStep { tool: None, action: Action::Save(said.into()), link: Some(link) };
                SyncedTool { step, findings, ..self.untouched(&live.name, SyncStatus::Added, None) }
            }
        };
        if let Action::Save(entry) = &mut compared.step.action {
            let tool = &mut entry.tool;
            if names.contains(&tool.name) {
                let is_taken = |name: &str| names.contains(name) || self.listing.tools.contains_key(name);
                tool.listed_name = self.listed_as(live).to_owned();
                tool.name = names::numbered(&tool.name, self.held.toolset.rules().name_rule(), is_taken);
            }
            names.insert(tool.name.clone());
            compared.name.clone_from(&tool.name);
        }
        compared
    }

    fn listed(&self, held: &HeldTool, live: &Tool) -> SyncedTool {
        let (mine, link) = (&held.entry, self.links_by_tool.get(&held.id));
        let said = link.map(|link| &link.said);
        let mut theirs = ToolEntry::from(live.clone());
        keep_language(&mut theirs.tool, &mine.tool, said.map(|said| &said.tool), self.language());
        let mut blank = ToolEntry::default();
        let base = match said {
            _ if self.consent.theirs => Base::Overruling(said),
            Some(said) => Base::Said(said),
            None => held.first_base(self.said_elsewhere.get(&held.id).map(|all| all[0].1), &mut blank),
        };
        let parts = self.catalogue.parts(&mine.tool, live, self.language());
        let asking = MergeAnswers { scope: self.listed_as(live), choices: &self.consent.choices };
        let merged = merge::tool(&base, (mine, &theirs), &parts, &[], asking);
        let mut entry = if merged.takes_any() { merged.value } else { mine.clone() };

        let tool = &mut entry.tool;
        tool.enabled |= held.retired;
        let mut compared = self.untouched(&tool.name, SyncStatus::Unchanged, Some(held));
        compared.findings = self.catalogue.explain(Some(tool), Some(live), self.language());
        if *tool != mine.tool {
            (compared.status, compared.diff) = (SyncStatus::Changed, diff::tools(&mine.tool, tool));
        }
        compared.findings.extend(merged.changes.iter().filter_map(FieldChange::finding));
        if tool.description != mine.tool.description && Language::ALL.iter().all(|it| tool.description.has(*it)) {
            compared.findings.push(message!("sync-translation-stale").note());
        }
        tool.synced = true;
        tool.listed_name = Some(self.listed_as(live)).filter(|name| *name != tool.name).unwrap_or_default().to_owned();
        compared.findings.extend(self.errors_in(tool));
        compared.fields = merged.changes;
        let adopted = link.map_or(!mine.tool.synced, |link| link.adopted);
        let link =
            Link { id: link.and_then(|link| link.id), tool: Some(held.id), said: merged.base, listed: true, adopted };
        compared.step.link = Some(link);
        if entry != *mine || held.deleted || held.retired {
            compared.step.action = Action::Save(entry.into());
        }
        compared
    }

    fn errors_in(&self, tool: &Tool) -> impl Iterator<Item = Finding> + use<> {
        lint::check_tool(&self.held.toolset, tool).into_iter().filter(Finding::is_error)
    }

    pub(super) fn untouched(&self, name: &str, status: SyncStatus, held: Option<&HeldTool>) -> SyncedTool {
        let id = held.map(|held| held.id);
        let link = id.and_then(|id| self.links_by_tool.get(&id)).map(|link| Link::clone(link));
        SyncedTool {
            name: held.map_or(name, |held| &held.entry.tool.name).to_owned(),
            status,
            id,
            cases: held.map_or(0, |held| held.entry.cases.len()),
            diff: Vec::new(),
            fields: Vec::new(),
            findings: Vec::new(),
            step: ToolStep { tool: id, action: Action::Leave, link },
            left_over: false,
        }
    }
}

impl SyncedTool {
    /// Whether the toolset and the catalogue disagree about this tool.
    pub fn differs(&self) -> bool {
        // A finding with a field is about the definition, on which both sides may well agree.
        let is_changed = matches!(self.status, SyncStatus::Added | SyncStatus::Changed | SyncStatus::Removed | SyncStatus::LeftOut)
            // A text that the catalogue does not have is the user's own, such as a translation.
            || self.fields.iter().any(|change| change.theirs.as_deref() != Some(""));
        is_changed || self.findings.iter().any(|finding| finding.severity != Severity::Note && finding.field.is_none())
    }
}

/// A catalogue's texts stay in the language that they were first taken in, when the toolset's language changes.
fn keep_language(live: &mut Tool, stored: &Tool, said: Option<&Tool>, language: Language) {
    let other = language.other();
    let texts = [
        (&mut live.title, &stored.title, said.map(|said| &said.title)),
        (&mut live.description, &stored.description, said.map(|said| &said.description)),
    ];
    for (live, stored, said) in texts {
        if said.map_or(stored.get(other) == live.get(language), |said| said.has(other) && !said.has(language)) {
            std::mem::swap(&mut live.en, &mut live.ru);
        }
    }
}
