//! An import's plan as the user sees it, before and after. It holds no secret.

use std::collections::HashMap;

use serde::Serialize;
use tooldesk_core::{
    Finding, Message,
    diff::{self, DiffLine},
    formats::{Format, SkippedEntry, toolset_file},
    import::{ImportChange, ImportPlan, PlannedSecret, PlannedTool, SeenValue},
    merge::{FieldChange, FieldChangeKind, Held},
    model::{Auth, Bilingual, Language, SecretOwner, SecretSlot, Tool, ToolId, ToolsetId},
    platforms::{PlatformId, ToolField},
    wire::{Masker, RedactedRequest},
};
use ts_rs::TS;

use super::ServerRow;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportReport {
    pub format: Format,
    /// The language that the texts are taken to be in, unless the format says.
    pub language: Option<Language>,
    pub toolset: String,
    /// Absent until the toolset exists.
    pub toolset_id: Option<ToolsetId>,
    pub platform: PlatformId,
    /// How a stored toolset's settings change.
    pub settings_diff: Vec<DiffLine>,
    pub settings: Vec<FieldChange>,
    /// Why the file may not be meant for this toolset. The import asks about it first.
    pub doubt: Option<Message>,
    /// The user has left some of this source's tools out before, so its new ones are not picked for them.
    pub is_curated: bool,
    pub is_refresh: bool,
    /// A stored toolset does not know this URL or file yet.
    pub is_new_location: bool,
    /// Set where the file is a client's configuration, which has no tools.
    pub server: Option<ServerRow>,
    pub tools: Vec<ImportRow>,
    pub skipped: Vec<SkippedEntry>,
    /// Stored tools that the file does not have, which pruning removes.
    pub absent: Vec<String>,
    /// How many credentials in the file become secrets.
    pub secrets: usize,
    /// Each value that was taken for a credential, or that the user has called one.
    pub credentials: Vec<FoundCredential>,
    pub findings: Vec<Finding>,
    pub fingerprint: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundCredential {
    #[serde(flatten)]
    pub value: SeenValue,
    /// The tools that have it. There are none for one that the settings hold.
    pub tools: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportRow {
    /// Its name in the file, made valid. A pick names it so.
    pub key: String,
    pub name: String,
    /// Set where the toolset has the tool.
    pub id: Option<ToolId>,
    /// Its title, or else the start of its description.
    pub summary: Bilingual,
    pub change: ImportChange,
    /// The toolset has read this source before, and it did not have this tool then.
    pub is_new_in_source: bool,
    pub renamed_from: Option<String>,
    pub tags: Vec<String>,
    pub group: String,
    /// The method and URL, on a platform where a tool has both.
    pub request: Option<(String, String)>,
    /// Its arguments' names, and the whole request with `{name}` for each. Only a preview has these.
    pub arguments: Vec<String>,
    pub outline: Option<RedactedRequest>,
    pub auth: Auth,
    pub secret: Option<RowSecret>,
    /// The user has given the stored tool another name.
    pub has_own_name: bool,
    /// How many cases the stored tool has.
    pub cases: usize,
    pub diff: Vec<DiffLine>,
    pub fields: Vec<FieldChange>,
    /// What its request holds, credentials or not.
    pub values: Vec<SeenValue>,
    pub findings: Vec<Finding>,
}

/// Where the secret comes from that a tool's calls need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowSecret {
    Stored,
    FromSource,
    Missing,
}

impl ImportRow {
    /// It is new in the source, and was not taken.
    pub fn is_waiting(&self) -> bool {
        self.is_new_in_source && self.change == ImportChange::LeftOut
    }
}

impl ImportReport {
    pub(super) fn new(
        plan: &ImportPlan,
        held: Option<&Held>,
        (format, language): (Format, Option<Language>),
        fingerprint: &str,
    ) -> Self {
        let stored: HashMap<_, _> = held.iter().flat_map(|held| held.live()).map(|it| (Some(it.id), it)).collect();
        let has_requests = plan.toolset.platform.profile().has(ToolField::HttpBinding);
        let masker = if held.is_some() { plan.masker() } else { Masker::default() };
        let diff = |old: &str, new: &str| diff::lines(&masker.mask(old), &masker.mask(new));
        let rows = plan.tools.iter().map(|planned| {
            let (entry, old) = (&planned.entry, stored.get(&planned.step.tool));
            let spelled = |entry| toolset_file::tool_as_yaml(entry, &plan.toolset);
            let changed = old.filter(|_| planned.change == ImportChange::Changed);
            ImportRow {
                key: planned.key.clone(),
                name: entry.tool.name.clone(),
                id: old.map(|old| old.id),
                summary: summary(&entry.tool),
                change: planned.change,
                is_new_in_source: planned.is_unmet && plan.upstream.id.is_some(),
                renamed_from: planned.renamed_from.clone(),
                tags: planned.tags.clone(),
                group: planned.group.clone(),
                arguments: Vec::new(),
                outline: None,
                auth: plan.toolset.rules().auth(&plan.toolset, Some(&entry.tool)),
                secret: secret_of(planned, plan, held),
                has_own_name: old.is_some_and(|old| old.entry.tool.name != old.entry.file_id()),
                cases: old.map_or(0, |old| old.entry.cases.len()),
                request: has_requests.then(|| (entry.tool.http.verb(), entry.tool.url.clone())),
                diff: changed.map(|old| diff(&spelled(&old.entry), &spelled(entry))).unwrap_or_default(),
                fields: masked_changes(&masker, &planned.fields),
                values: planned.seen.clone(),
                findings: masked_findings(&masker, &planned.findings),
            }
        });
        let location = &plan.upstream.location;
        let settings = toolset_file::settings_as_yaml;
        let settings_diff =
            held.map(|held| diff(&settings(&held.toolset, &held.trials), &settings(&plan.toolset, &plan.trials)));
        let server = ServerRow::of(plan, !stored.is_empty()).map(|mut row| {
            let values = row.fixed.iter_mut().filter_map(|fixed| fixed.value.as_mut());
            values.chain([&mut row.address]).for_each(|text| masker.mask_in_place(text));
            ServerRow { findings: masked_findings(&masker, &row.findings), ..row }
        });
        Self {
            server,
            format,
            language,
            toolset: plan.toolset.name.clone(),
            toolset_id: None,
            platform: plan.toolset.platform,
            settings_diff: settings_diff.unwrap_or_default(),
            settings: masked_changes(&masker, &plan.settings),
            doubt: plan.doubt.clone(),
            is_curated: plan.is_curated,
            is_refresh: false,
            is_new_location: !location.is_empty()
                && held.is_some_and(|held| held.upstreams.iter().all(|upstream| !upstream.is_at(location))),
            tools: rows.collect(),
            skipped: plan.skipped.clone(),
            absent: plan.absent.iter().map(|(_, name)| name.clone()).collect(),
            secrets: plan.secret_count(),
            credentials: credentials(plan),
            findings: masked_findings(&masker, &plan.findings),
            fingerprint: fingerprint.to_owned(),
        }
    }

    pub(super) fn with_outlines(mut self, plan: &ImportPlan) -> Self {
        for (row, PlannedTool { entry, .. }) in self.tools.iter_mut().zip(&plan.tools) {
            let tool = plan.toolset.curated(&entry.tool);
            let schema = tool.input_schema.parse().unwrap_or_default();
            row.arguments = schema["properties"].as_object().into_iter().flat_map(|it| it.keys().cloned()).collect();
            row.outline = plan.toolset.outline(&tool, &row.arguments);
        }
        self
    }

    /// Whether the source has anything that the toolset has neither taken nor declined.
    pub fn has_news(&self) -> bool {
        let any = |changes: &[FieldChange]| changes.iter().any(|change| change.kind != FieldChangeKind::Kept);
        let is_news = |row: &ImportRow| {
            row.is_new_in_source
                || any(&row.fields)
                || !matches!(row.change, ImportChange::Unchanged | ImportChange::LeftOut)
        };
        self.tools.iter().any(is_news) || any(&self.settings) || !self.absent.is_empty()
    }

    pub fn count(&self, change: ImportChange) -> usize {
        self.tools.iter().filter(|row| row.change == change).count()
    }
}

fn secret_of(planned: &PlannedTool, plan: &ImportPlan, held: Option<&Held>) -> Option<RowSecret> {
    let (tool, toolset) = (&planned.entry.tool, &plan.toolset);
    let kind = toolset.secret_kind(Some(tool))?;
    let owners = toolset.secret_owners((planned.step.tool, Some(tool)), &kind, &Default::default());
    let is_set = |owner: &SecretOwner| {
        held.is_some_and(|it| it.secrets.contains(&SecretSlot { owner: owner.clone(), kind: kind.clone() }))
    };
    let has = |secrets: &[PlannedSecret]| secrets.iter().any(|secret| secret.found.kind == kind);
    Some(match () {
        () if has(&planned.secrets) => RowSecret::FromSource,
        () if owners.iter().any(is_set) => RowSecret::Stored,
        () if owners.contains(&SecretOwner::Toolset) && has(&plan.secrets) => RowSecret::FromSource,
        () => RowSecret::Missing,
    })
}

fn masked_changes(masker: &Masker, changes: &[FieldChange]) -> Vec<FieldChange> {
    let mut changes = changes.to_vec();
    let values = changes.iter_mut().flat_map(|change| change.mine.iter_mut().chain(&mut change.theirs));
    values.for_each(|value| masker.mask_in_place(value));
    changes
}

/// A conflict quotes both sides.
fn masked_findings(masker: &Masker, findings: &[Finding]) -> Vec<Finding> {
    let mut findings = findings.to_vec();
    findings.iter_mut().flat_map(|it| it.message.args.values_mut()).for_each(|value| masker.mask_in_place(value));
    findings
}

fn credentials(plan: &ImportPlan) -> Vec<FoundCredential> {
    let taken = plan.tools.iter().filter(|planned| planned.change != ImportChange::LeftOut);
    let of_tools = taken.flat_map(|planned| planned.seen.iter().map(|seen| (seen, Some(&planned.entry.tool.name))));
    let (mut found, mut places) = (Vec::new(), HashMap::new());
    for (seen, tool) in plan.seen.iter().map(|seen| (seen, None)).chain(of_tools).filter(|(seen, _)| seen.is_notable())
    {
        let place = *places.entry(&seen.key).or_insert_with(|| {
            found.push(FoundCredential { value: seen.clone(), tools: Vec::new() });
            found.len() - 1
        });
        found[place].tools.extend(tool.cloned());
    }
    found
}

fn summary(tool: &Tool) -> Bilingual {
    const LONGEST: usize = 160;
    let text = if tool.title.is_empty() { &tool.description } else { &tool.title };
    let start = |text: &str| text.trim().chars().take(LONGEST).collect::<String>();
    Bilingual::new(start(&text.en), start(&text.ru))
}
