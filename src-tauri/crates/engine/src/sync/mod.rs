//! Connect and Refresh: reads a toolset's live catalogue, and brings the toolset up to date with it.

mod fetch;
mod sources;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, ProblemKind, Result, Severity,
    merge::{Action, Held, MergeChoices},
    message,
    model::{Destination, Exchange, TokenStep, ToolsetId, Upstream},
    platforms::ToolField,
    sync::{Catalogue, Comparison, Consent, Listing, SyncStatus, SyncedTool},
};
use tooldesk_vault::NoteScope;
use ts_rs::TS;

pub use self::sources::*;
use crate::{Desk, Job, Source, merging, source::SourceStore};

/// The toolset's note that holds when it was last synced.
const SYNCED_AT: &str = "synced_at";
/// A question names this many tools at most.
const MOST_NAMED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SyncMode {
    /// Only the platform's probe, which needs no key.
    Probe,
    /// Compares, and changes nothing.
    Preview,
    Apply,
    /// Also offers to delete the removed tools that hold the user's own work.
    Prune,
}

/// What the user has decided beforehand.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct SyncDecisions {
    pub choices: MergeChoices,
    /// The catalogue wins over the user's edits and deletions.
    pub theirs: bool,
    /// The names of left-out tools to take after all.
    pub take: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct SyncReport {
    /// The catalogue was read, and nothing breaches the contract.
    pub ok: bool,
    /// The changes were saved.
    pub applied: bool,
    pub url: String,
    /// What an MCP server calls itself, and its revision.
    pub server: String,
    /// How many entries the catalogue has, if it was read.
    pub listed: Option<usize>,
    /// Why it could not be read. The findings say more.
    pub failure: Option<ProblemKind>,
    /// The request that failed, or the probe if that was all.
    pub exchange: Option<Exchange>,
    /// What it took to get an OAuth token.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<TokenStep>>", optional)]
    pub token_steps: Vec<TokenStep>,
    /// About the toolset and the catalogue as a whole.
    pub findings: Vec<Finding>,
    /// Those with errors or warnings first, then the other differences.
    pub tools: Vec<SyncedTool>,
}

/// What the window shows before a sync.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SyncState {
    pub synced_at: Option<i64>,
    /// The platform probes the URL without a key.
    pub probes: bool,
}

fn catalogue_of(source: &Source) -> Result<&'static dyn Catalogue> {
    let platform = source.toolset().platform;
    Ok(platform
        .rules()
        .catalogue()
        .ok_or_else(|| message!("sync-no-catalogue", platform = platform.profile().label))?)
}

impl Desk {
    /// A catalogue that cannot be read is a report too, with the exchange that failed. A file is never changed.
    /// With `asks`, the user is asked about each open question of the merge. Any that stays open keeps their value.
    pub async fn sync(
        &self,
        job: &Job,
        source: &Source,
        destination: &Destination,
        (mode, decisions): (SyncMode, SyncDecisions),
        asks: bool,
    ) -> Result<SyncReport> {
        let catalogue = catalogue_of(source)?;
        let (mut report, listing) = self.fetch(job, source, destination, catalogue, mode == SyncMode::Probe).await?;
        if let Some(listing) = &listing {
            let SyncDecisions { choices, theirs, take } = decisions;
            let consent = Consent { choices, theirs, take: take.into_iter().collect(), ..Consent::default() };
            let compare = |held: &Held| Comparison::new(catalogue, held, listing, &consent).run().0;
            report.listed = Some(listing.count());
            report.tools = match (&source.store, mode) {
                (SourceStore::Vault { id, .. }, SyncMode::Apply | SyncMode::Prune) => {
                    report.applied = true;
                    self.apply(job, *id, (catalogue, listing), consent, mode == SyncMode::Prune, asks).await?
                }
                (SourceStore::Vault { vault, id, .. }, _) => compare(&vault.held(*id)?),
                (SourceStore::File { bundle, .. }, _) => {
                    let tools = compare(&Held::untraced(bundle.toolset.clone(), bundle.tools.iter().cloned()));
                    tools.into_iter().map(|tool| SyncedTool { id: None, ..tool }).collect()
                }
            };
            let gravest = |tool: &SyncedTool| tool.findings.first().map_or(Severity::Note, |finding| finding.severity);
            report.tools.sort_by_key(|tool| (gravest(tool), tool.status));
        }
        report.findings.sort_by_key(|finding| finding.severity);
        let of_tools = report.tools.iter().flat_map(|tool| &tool.findings);
        report.ok = !report.findings.iter().chain(of_tools).any(Finding::is_error);
        Ok(report)
    }

    async fn apply(
        &self,
        job: &Job,
        id: ToolsetId,
        (catalogue, listing): (&dyn Catalogue, &Listing),
        mut consent: Consent,
        prunes: bool,
        asks: bool,
    ) -> Result<Vec<SyncedTool>> {
        let (vault, mut has_asked) = (self.vault()?, false);
        vault.expire_deleted(self.now())?;
        loop {
            // Compared under the lock, so that no other process's change is overwritten. The user is asked outside it.
            let (tools, is_applied) = vault.write(|tx| {
                let held = tx.held(id)?;
                let (mut tools, mut other_steps) = Comparison::new(catalogue, &held, listing, &consent).run();
                let is_to_ask = |tool: &SyncedTool| {
                    prunes && tool.left_over || asks && tool.fields.iter().any(|it| it.is_pending())
                };
                if !has_asked && tools.iter().any(is_to_ask) {
                    return Ok((tools, false));
                }
                let known = Comparison::upstream(&held).and_then(|upstream| upstream.id);
                let upstream = Upstream { id: known, kind: Upstream::CATALOGUE.to_owned(), ..Upstream::default() };
                let steps = tools.iter_mut().map(|tool| &mut tool.step).chain(&mut other_steps).collect();
                merging::take_steps(tx, (job, self.now()), (id, &held), upstream, steps)?;
                for tool in tools.iter_mut().filter(|tool| tool.step.action != Action::Leave) {
                    tool.id = tool.step.tool.filter(|_| tool.step.action != Action::Delete);
                }
                tx.set_note(NoteScope::Toolset { id }, SYNCED_AT, Some(&self.now().to_string()))?;
                Ok((tools, true))
            })?;
            if is_applied {
                return Ok(tools);
            }
            let questions = merging::questions(tools.iter().filter(|_| asks).map(|tool| (&tool.name, &tool.fields)));
            merging::ask(job, questions, &mut consent.choices).await?;
            let left_over: Vec<_> = tools.iter().filter(|tool| prunes && tool.left_over).collect();
            if agrees_to_prune(job, &left_over).await? {
                consent.delete.extend(left_over.iter().filter_map(|tool| tool.id));
            }
            has_asked = true;
        }
    }

    pub fn sync_state(&self, id: ToolsetId) -> Result<SyncState> {
        let synced_at = self.vault()?.note(NoteScope::Toolset { id }, SYNCED_AT)?.and_then(|text| text.parse().ok());
        let probes = self.source(id)?.toolset().rules().catalogue().and_then(Catalogue::over_http).is_some();
        Ok(SyncState { synced_at, probes })
    }

    /// The Tool API plugins that any config in the vault points at.
    pub fn known_plugins(&self) -> Result<BTreeSet<String>> {
        let vault = self.vault()?;
        let mut plugins = BTreeSet::new();
        for row in vault.toolsets()?.iter().filter(|row| row.platform.profile().has(ToolField::DrupalPlugin)) {
            plugins.extend(vault.all_tools(row.id)?.into_iter().map(|stored| stored.entry.tool.drupal.tool_id));
        }
        plugins.remove("");
        Ok(plugins)
    }
}

impl SyncReport {
    pub fn count(&self, status: SyncStatus) -> usize {
        self.tools.iter().filter(|tool| tool.status == status).count()
    }
}

/// The rest of the sync goes on either way.
async fn agrees_to_prune(job: &Job, tools: &[&SyncedTool]) -> Result<bool> {
    let more = (tools.len() > MOST_NAMED).then(|| format!("+{}", tools.len() - MOST_NAMED));
    let named = tools.iter().take(MOST_NAMED).map(|tool| tool.name.clone()).chain(more).collect::<Vec<_>>().join(", ");
    let cases: usize = tools.iter().map(|tool| tool.cases).sum();
    let agreed =
        !tools.is_empty() && job.confirm(message!("sync-confirm-prune", tools = named, count = cases)).await.is_ok();
    job.check().map(|()| agreed)
}
