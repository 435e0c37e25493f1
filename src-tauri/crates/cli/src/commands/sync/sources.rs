//! `sync` of a toolset that came from URLs and files.

use serde::Serialize;
use tooldesk_core::{Finding, Problem, ProblemKind, Result, message, model::ToolsetId};
use tooldesk_engine::{
    sync::ToolsetSource,
    transfer::{ImportOptions, ImportPick, ImportReport},
};

use super::Args;
use crate::{Exit, commands::import, context::Context};

#[derive(Serialize)]
struct Outcome {
    ok: bool,
    applied: bool,
    sources: Vec<Refreshed>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Refreshed {
    location: String,
    /// Why it could not be read.
    error: Option<Problem>,
    #[serde(flatten)]
    report: Option<ImportReport>,
}

/// One that cannot be read does not stop the others, and decides the exit code.
pub async fn run(args: &Args, context: &Context, toolset: ToolsetId, all: Vec<ToolsetSource>) -> Result<Exit> {
    let (out, dry_run) = (context.out, args.dry_run || args.check);
    let (mut exit, mut sources, mut findings) = (Exit::Success, Vec::new(), Vec::new());
    let has_several = context.desk.toolset_sources(toolset)?.len() > 1;
    for ToolsetSource { location, .. } in all {
        out.note(&message!("source-reading", location = location));
        let (report, error) = match refresh(args, context, toolset, &location).await {
            Ok(report) => {
                import::print(out, &report, args.prune, dry_run);
                let news: Vec<_> = report.tools.iter().filter(|row| row.is_waiting()).map(|row| &*row.name).collect();
                if let Some(first) = news.first() {
                    let (count, toolset) = (news.len(), &report.toolset);
                    let first = if has_several { format!("{first} --source \"{location}\"") } else { (*first).into() };
                    out.note(&message!("source-new-waiting", count = count, toolset = toolset, first = first));
                }
                if args.check && report.has_news() && exit == Exit::Success {
                    exit = Exit::Failed;
                }
                findings.extend(report.findings.iter().chain(report.tools.iter().flat_map(|it| &it.findings)).cloned());
                (Some(report), None)
            }
            Err(error) if context.job.is_cancelled() || error.kind == ProblemKind::Vault => return Err(error),
            Err(error) => {
                exit = error.kind.into();
                out.aside(&out.finding_text(findings.push_mut(error.clone().into())));
                (None, Some(error))
            }
        };
        sources.push(Refreshed { location, error, report });
    }
    let applied = !dry_run && sources.iter().any(|source| source.report.is_some());
    out.result(&Outcome { ok: exit == Exit::Success, applied, sources, findings });
    Ok(exit)
}

async fn refresh(args: &Args, context: &Context, toolset: ToolsetId, location: &str) -> Result<ImportReport> {
    let Context { desk, job, .. } = context;
    let reopened = desk.reopen_source(job, toolset, location).await?;
    let loaded = desk.load(reopened.input, reopened.language, &Default::default())?;
    loaded.require_a_tool()?;
    let into = Some(desk.source(toolset)?.toolset().name.clone());
    let options = ImportOptions { into, prune: args.prune, theirs: args.theirs, refresh: true, ..Default::default() };
    let keys = desk.keys_of(&loaded, &options, &args.wanted.wanted())?;
    let pick = ImportPick { keys, ..ImportPick::default() };
    let mut reports = match args.dry_run || args.check {
        true => desk.preview_import(loaded, &options, &pick)?,
        false => desk.import(job, loaded, &options, pick, true).await?,
    };
    Ok(reports.remove(0))
}
