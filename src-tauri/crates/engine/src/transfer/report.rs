//! An import's plan as the user sees it, before and after. It holds no secret.

use std::collections::HashMap;

use serde::Serialize;
use tooldesk_core::{
    Finding,
    diff::{self, DiffLine},
    formats::{Format, Skipped, toolset_file},
    import::{Change, ImportTarget, Plan, Reading},
    model::{Language, Text, Tool, ToolId, ToolsetId},
    platforms::PlatformId,
};
use ts_rs::TS;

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
    pub tools: Vec<ImportRow>,
    pub skipped: Vec<Skipped>,
    /// Stored tools that the file does not have, which pruning removes.
    pub absent: Vec<String>,
    /// How many credentials in the file become secrets.
    pub secrets: usize,
    pub findings: Vec<Finding>,
    pub fingerprint: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportRow {
    pub name: String,
    /// Set once the tool has been imported.
    pub id: Option<ToolId>,
    /// Its title, or else the start of its description.
    pub summary: Text,
    pub change: Change,
    pub renamed_from: Option<String>,
    pub diff: Vec<DiffLine>,
    pub findings: Vec<Finding>,
}

impl ImportReport {
    /// Plans the import, and describes the plan.
    pub(super) fn plan(reading: Reading, fingerprint: String, target: &ImportTarget) -> (Plan, Self) {
        let (format, language) = (reading.format, reading.language);
        let plan = tooldesk_core::import::plan(reading, target);
        let stored_tools = target.stored.iter().flat_map(|bundle| &bundle.tools);
        let stored: HashMap<_, _> = stored_tools.map(|entry| (&entry.tool.name, entry)).collect();
        let rows = plan.tools.iter().map(|planned| {
            let (entry, name) = (&planned.entry, &planned.entry.tool.name);
            let old = stored.get(name).filter(|_| planned.change == Change::Changed);
            let spelled = |entry| toolset_file::tool_as_yaml(entry, plan.toolset.model_language());
            ImportRow {
                name: name.clone(),
                id: None,
                summary: summary(&entry.tool),
                change: planned.change,
                renamed_from: planned.renamed_from.clone(),
                diff: old.map(|old| diff::lines(&spelled(old), &spelled(entry))).unwrap_or_default(),
                findings: planned.findings.clone(),
            }
        });
        let settings = toolset_file::settings_as_yaml;
        let settings_diff =
            target.stored.as_ref().map(|old| diff::lines(&settings(&old.toolset), &settings(&plan.toolset)));
        let report = Self {
            format,
            language,
            toolset: plan.toolset.name.clone(),
            toolset_id: None,
            platform: plan.toolset.platform,
            settings_diff: settings_diff.unwrap_or_default(),
            tools: rows.collect(),
            skipped: plan.skipped.clone(),
            absent: plan.absent.clone(),
            secrets: plan.secret_count(),
            findings: plan.findings.clone(),
            fingerprint,
        };
        (plan, report)
    }

    pub fn count(&self, change: Change) -> usize {
        self.tools.iter().filter(|row| row.change == change).count()
    }
}

fn summary(tool: &Tool) -> Text {
    const LONGEST: usize = 160;
    let text = if tool.title.is_empty() { &tool.description } else { &tool.title };
    let start = |text: &str| text.trim().chars().take(LONGEST).collect::<String>();
    Text::new(start(&text.en), start(&text.ru))
}
