//! Exports and conversions, as text or as files.

use std::{
    collections::{HashMap, HashSet},
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;
use tooldesk_core::{
    Finding, Problem, Result,
    codegen::{self, Handler, Runtime},
    export::{self, ConsoleSheet, Export, ExportOutput, SheetValue},
    formats::{Format, SkippedEntry},
    import::{self, ImportTarget},
    merge::MergeChoices,
    message,
    model::{Bundle, Link, Tool, ToolEntry, Trial, Upstream},
    platforms::PlatformId,
};
use ts_rs::TS;

use super::{Loaded, LoadedToolset, location};
use crate::{Job, Source, Words};

/// How much of an export the window shows.
const PREVIEW_BYTES: usize = 200 * 1024;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportChoice {
    pub format: Format,
    pub offers_yaml: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportPreview {
    pub tools: usize,
    pub findings: Vec<Finding>,
    /// The start of the text, unless the export is sheets.
    pub text: String,
    pub is_cut: bool,
    pub sheets: Option<Vec<ConsoleSheet>>,
    /// A name for the file. Without one, the export is several files and needs a folder.
    pub file_name: Option<String>,
}

pub struct Converted {
    /// The format that was read.
    pub from: Format,
    pub export: Export,
    pub skipped: Vec<SkippedEntry>,
}

pub fn export_choices() -> Vec<ExportChoice> {
    Format::WRITABLE.map(|format| ExportChoice { format, offers_yaml: format.offers_yaml() }).into()
}

impl Source {
    pub fn export(&self, format: Format, yaml: bool) -> Result<Export> {
        let (mut bundle, mut findings) = (self.bundle()?, Vec::new());
        if format == Format::Tooldesk {
            // In a file, the name of a tool that has gone would mean no tool, or another.
            let (kept, orphans): (Vec<_>, _) = self.resolved_trials()?.into_iter().partition(|(_, tool)| tool.is_ok());
            for (trial, _) in orphans {
                findings.push(left_out(&Trial { prompt: self.masker()?.mask(&trial.prompt).into_owned(), ..trial }));
            }
            bundle.trials = kept.into_iter().map(|(trial, _)| trial).collect();
        }
        let mut export = self.export_bundle(bundle, format, yaml)?;
        export.findings.extend(findings);
        Ok(export)
    }

    pub(crate) fn export_bundle(&self, bundle: Bundle, format: Format, yaml: bool) -> Result<Export> {
        export::refuse_secrets(&bundle, &self.masker()?)?;
        if format == Format::Tooldesk && !self.given().options.is_empty() {
            return Err(message!("variable-option-own-file").into());
        }
        export::export_with(bundle, self.given(), format, yaml)
    }

    /// Refuses a text that was made from this tool for others to read, if it holds a secret.
    pub(crate) fn refuse_secrets_in(&self, text: &str, tool: &Tool) -> Result<()> {
        let masker = self.masker()?;
        if !masker.for_definitions().finds_secret(text) {
            return Ok(());
        }
        let tools = vec![ToolEntry { tool: tool.clone(), ..ToolEntry::default() }];
        export::refuse_secrets(&Bundle { toolset: self.toolset().clone(), tools, trials: Vec::new() }, &masker)
    }

    pub fn handler(&self, tool: &Tool, runtime: Runtime) -> Result<Handler> {
        let scope = self.scope_anywhere();
        let handler = codegen::generate(&scope.all_settings().value, &scope.tool(tool).value, runtime)?;
        self.refuse_secrets_in(&handler.code, tool).map(|()| handler)
    }

    /// A toolset file that has just been written is the base of its own next import, unless the toolset has another.
    pub(crate) fn remember_export(&self, path: &Path) {
        let Some((vault, id)) = self.in_vault() else { return };
        let (kind, location) = (Format::Tooldesk.name().to_owned(), location(path));
        if location.is_empty()
            || !vault.upstream_location(id, &kind).is_ok_and(|known| known.is_none_or(|it| it == location))
        {
            return;
        }
        // The export stands without it: the next import then has an older base, and asks more.
        _ = vault.write(|tx| {
            let held = tx.held(id)?;
            let before = held.upstreams.iter().find(|upstream| upstream.kind == kind && upstream.settings.is_some());
            let stored = before.map_or(&[][..], |before| &before.links);
            let ids: HashMap<_, _> = stored.iter().map(|link| (link.tool, link)).collect();
            let links = held.live().map(|tool| Link {
                id: ids.get(&Some(tool.id)).and_then(|link| link.id),
                tool: Some(tool.id),
                said: tool.entry.clone(),
                listed: true,
                adopted: ids.get(&Some(tool.id)).is_none_or(|link| link.adopted),
            });
            let (known, settings) = (before.and_then(|before| before.id), Some(held.toolset.clone()));
            let links: Vec<_> = links.collect();
            let (live, mut trials) = (HashSet::<_>::from_iter(links.iter().map(|it| it.tool)), held.trials.clone());
            trials.retain(|trial| trial.expect.tool.as_ref().is_none_or(|tool| live.contains(&tool.id)));
            tx.save_upstream(id, &Upstream { id: known, kind, location, settings, links, trials }, stored)
        });
    }

    pub fn preview_export(&self, format: Format, yaml: bool) -> Result<ExportPreview> {
        let Export { output, tools, findings } = self.export(format, yaml)?;
        let stem = self.toolset().name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        let named = |extension: &str| Some(format!("{stem}.{}.{extension}", format.name()));
        let (file_name, mut text, sheets) = match output {
            ExportOutput::Text(text) => (named(if yaml && format.offers_yaml() { "yaml" } else { "json" }), text, None),
            ExportOutput::Files(_) => (None, as_text(output, Words::ENGLISH), None),
            ExportOutput::ConsoleSheets(sheets) => (named("txt"), String::new(), Some(sheets)),
        };
        let is_cut = text.len() > PREVIEW_BYTES;
        text.truncate(text.floor_char_boundary(PREVIEW_BYTES));
        Ok(ExportPreview { tools, findings, text, is_cut, sheets, file_name })
    }
}

fn left_out(trial: &Trial) -> Finding {
    message!("trial-not-exported", trial = trial.label(), tool = trial.tool_name().unwrap_or_default()).warning()
}

impl Loaded {
    /// An import into a new toolset and its export, with no vault between them.
    pub fn convert(
        self,
        platform: Option<PlatformId>,
        wanted: &import::Wanted,
        format: Format,
        yaml: bool,
    ) -> Result<Converted> {
        self.require_a_tool()?;
        let LoadedToolset { reading, name, .. } = self.narrowed(wanted).joined()?.toolsets(None)?.remove(0);
        if reading.server_name().is_some() && format != Format::Tooldesk {
            return Err(message!("servers-no-tools-yet").into());
        }
        let (from, choices) = (reading.format, MergeChoices::new());
        // Any other format has a rule for names of its own, and they should be changed only once.
        let keeps_names = format != Format::Tooldesk;
        let mut plan =
            import::plan(reading, &ImportTarget { platform, keeps_names, ..ImportTarget::new(&name, &choices) })?;
        if !wanted.is_empty() {
            let keys = HashSet::<_>::from_iter(wanted.keys(&[&plan])?.remove(0));
            plan.tools.retain(|planned| keys.contains(&planned.key));
            plan.skipped.clear();
            let names: HashSet<_> = plan.tools.iter().map(|it| &*it.entry.tool.name).collect();
            let gone = plan.trials.extract_if(.., |it| it.tool_name().is_some_and(|name| !names.contains(name)));
            plan.findings.extend(gone.map(|trial| left_out(&trial)));
        }
        let dropped = Some(plan.secret_count()).filter(|count| *count > 0);
        let mut findings = plan.findings;
        findings.extend(plan.server.into_iter().flat_map(|server| server.findings));
        findings.extend(dropped.map(|count| message!("formats-secrets-dropped", count = count).warning()));
        let mut tools = Vec::with_capacity(plan.tools.len());
        for planned in plan.tools {
            let renamed = |from| message!("formats-renamed", name = planned.entry.tool.name).warning().for_tool(from);
            findings.extend(planned.renamed_from.map(renamed).into_iter().chain(planned.findings));
            tools.push(planned.entry);
        }
        let mut export = export::export(Bundle { toolset: plan.toolset, tools, trials: plan.trials }, format, yaml)?;
        export.findings.splice(..0, findings);
        Ok(Converted { from, export, skipped: plan.skipped })
    }
}

/// A platform that calls a URL as it is written has no other place for a key in it, nor has an envelope, so
/// the user must agree to write it.
pub async fn agree_to_keys_in_urls(job: &Job, export: &Export) -> Result<()> {
    let with_code = |code| export.findings.iter().filter(move |finding| finding.message.code == code);
    let names: Vec<_> = with_code("formats-key-in-envelope").map(|it| it.message.args["name"].as_str()).collect();
    if !names.is_empty() {
        job.confirm(message!("confirm-export-key-of-envelope", names = names.join(", "))).await?;
    }
    let mut keys = with_code("formats-key-in-url");
    let Some(first) = keys.next() else { return Ok(()) };
    let (name, count) = (&first.message.args["name"], keys.count() + 1);
    job.confirm(match &first.tool {
        Some(tool) => message!("confirm-export-key-of-tool", tool = tool, name = name, count = count),
        None => message!("confirm-export-key-of-toolset", name = name, count = count),
    })
    .await
}

/// The whole output as one text. Several files become one YAML stream, which imports again.
pub fn as_text(output: ExportOutput, words: Words) -> String {
    match output {
        ExportOutput::Text(text) => text,
        ExportOutput::Files(files) => files.iter().map(|file| format!("---\n# {}\n{}", file.name, file.text)).collect(),
        ExportOutput::ConsoleSheets(sheets) => {
            sheets.iter().map(|sheet| sheet_text(sheet, words)).collect::<Vec<_>>().join("\n")
        }
    }
}

fn sheet_text(sheet: &ConsoleSheet, words: Words) -> String {
    let rows = sheet.rows.iter().map(|row| {
        let value = match &row.value {
            SheetValue::Text { text } => text.clone(),
            SheetValue::Choice { choice } => words.say(choice),
        };
        format!("{}:{}{value}\n", words.say(&row.label), if value.contains('\n') { "\n" } else { " " })
    });
    format!("== {} ==\n{}", sheet.tool, rows.collect::<String>())
}

/// Several files go into the folder `path`, unless it is named like one YAML file.
pub fn save(output: ExportOutput, path: &Path, words: Words) -> Result<()> {
    let is_one_file = path.extension().is_some_and(|end| end == "yml" || end == "yaml") && !path.is_dir();
    let written = match output {
        ExportOutput::Files(files) if !is_one_file => fs::create_dir_all(path)
            .and_then(|()| replace(files.iter().map(|file| (path.join(&file.name), file.text.as_bytes())))),
        whole => replace([(path.to_owned(), as_text(whole, words).as_bytes())]),
    };
    written.map_err(|cause| unwritable(path, &cause))
}

/// Writes the file wholly or not at all. It keeps its permissions, and a link to it stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace([(path.to_owned(), bytes)]).map_err(|cause| unwritable(path, &cause))
}

fn unwritable(path: &Path, cause: &io::Error) -> Problem {
    message!("formats-unwritable", path = path.display(), cause = cause).into()
}

/// Writes all the files before it replaces any, so a full disk changes none. Each keeps its permissions, and a link to
/// it stays a link.
fn replace<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> io::Result<()> {
    let mut written = Vec::new();
    for (path, bytes) in files {
        let existing = fs::metadata(&path).ok();
        // A pipe or a device cannot be replaced, only written to.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            fs::write(path, bytes)?;
            continue;
        }
        let path = dunce::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        written.push((file.into_temp_path(), path));
    }
    written.into_iter().try_for_each(|(file, path)| Ok(file.persist(path)?))
}
