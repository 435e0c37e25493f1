//! Connect and Refresh: reads a toolset's live catalogue, and brings the toolset up to date with it.

mod fetch;
mod store;

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    ErrorKind, Finding, Message, Result, Severity, message,
    model::{Destination, Exchange, ToolsetId},
    platforms::Field,
    sync::{Catalogue, Compared, Comparison, Consent, Status},
};
use tooldesk_vault::NoteScope;
use ts_rs::TS;

use crate::{Desk, Job, Source};

/// The toolset's note that holds when it was last synced.
const SYNCED_AT: &str = "synced_at";
/// A question names this many tools at most.
const MOST_NAMED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SyncMode")]
pub enum Mode {
    /// Only the platform's probe, which needs no key.
    Probe,
    /// Compares, and changes nothing.
    Preview,
    Apply,
    /// Also offers to delete the removed tools that hold the user's own work.
    Prune,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(rename = "SyncReport")]
pub struct Report {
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
    pub failure: Option<ErrorKind>,
    /// The request that failed, or the probe if that was all.
    pub exchange: Option<Exchange>,
    /// About the toolset and the catalogue as a whole.
    pub findings: Vec<Finding>,
    /// Those with errors or warnings first, then the other differences.
    pub tools: Vec<Compared>,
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
    pub async fn sync(&self, job: &Job, source: &Source, destination: &Destination, mode: Mode) -> Result<Report> {
        let (toolset, catalogue) = (source.toolset(), catalogue_of(source)?);
        let (mut report, listing) = self.fetch(job, source, destination, catalogue, mode == Mode::Probe).await?;
        if let Some(listing) = &listing {
            report.listed = Some(listing.count());
            self.compare(job, source, &Comparison { catalogue, toolset, listing }, mode, &mut report).await?;
            let gravest = |tool: &Compared| tool.findings.first().map_or(Severity::Note, |finding| finding.severity);
            report.tools.sort_by_key(|tool| (gravest(tool), tool.status));
        }
        report.findings.sort_by_key(|finding| finding.severity);
        let of_tools = report.tools.iter().flat_map(|tool| &tool.findings);
        report.ok = !report.findings.iter().chain(of_tools).any(Finding::is_error);
        Ok(report)
    }

    async fn compare(
        &self,
        job: &Job,
        source: &Source,
        comparison: &Comparison<'_>,
        mode: Mode,
        report: &mut Report,
    ) -> Result<()> {
        let (Source::Vault { vault, id, .. }, Mode::Apply | Mode::Prune) = (source, mode) else {
            report.tools = comparison.with(&store::known(source)?, &Consent::default());
            return Ok(());
        };
        let known = store::known(source)?;
        let mut tools = comparison.with(&known, &Consent::default());
        let loosened: Vec<_> = tools.iter().filter(|tool| tool.held_back.is_some()).collect();
        let left_over: Vec<_> = tools.iter().filter(|tool| tool.left_over && mode == Mode::Prune).collect();
        let cases: usize = left_over.iter().map(|tool| tool.cases).sum();
        let consent = Consent {
            loosen: agree(job, &loosened, |tools| message!("sync-confirm-loosen", tools = tools)).await?,
            delete: agree(job, &left_over, |tools| message!("sync-confirm-prune", tools = tools, count = cases))
                .await?,
        };
        if !consent.loosen.is_empty() || !consent.delete.is_empty() {
            tools = comparison.with(&known, &consent);
        }
        job.check()?;
        vault.write(|tx| {
            store::apply(tx, *id, &known, &mut tools)?;
            tx.set_note(NoteScope::Toolset { id: *id }, SYNCED_AT, Some(&self.now().to_string()))
        })?;
        (report.tools, report.applied) = (tools, true);
        Ok(())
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
        for row in vault.toolsets()?.iter().filter(|row| row.platform.profile().has(Field::DrupalPlugin)) {
            plugins.extend(vault.all_tools(row.id)?.into_iter().map(|stored| stored.entry.tool.drupal.tool_id));
        }
        plugins.remove("");
        Ok(plugins)
    }
}

impl Report {
    pub fn count(&self, status: Status) -> usize {
        self.tools.iter().filter(|tool| tool.status == status).count()
    }
}

/// The tools' names if the user agrees, and none if not: the rest of the sync goes on either way.
async fn agree(job: &Job, tools: &[&Compared], question: impl FnOnce(String) -> Message) -> Result<HashSet<String>> {
    let describe = |tool: &&Compared| match &tool.held_back {
        Some(change) => format!("{} ({change})", tool.name),
        None => tool.name.clone(),
    };
    let more = (tools.len() > MOST_NAMED).then(|| format!("+{}", tools.len() - MOST_NAMED));
    let named = tools.iter().take(MOST_NAMED).map(describe).chain(more).collect::<Vec<_>>().join(", ");
    let agreed = !tools.is_empty() && job.confirm(question(named)).await.is_ok();
    job.check().map(|()| tools.iter().filter(|_| agreed).map(|tool| tool.name.clone()).collect())
}
