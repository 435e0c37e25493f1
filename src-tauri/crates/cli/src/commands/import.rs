use std::path::PathBuf;

use tooldesk_core::{
    Result,
    diff::{DiffKind, DiffLine},
    formats::Skipped,
    import::Change,
    message,
    model::Language,
    platforms::PlatformId,
};
use tooldesk_engine::transfer::{ImportInput, ImportOptions, ImportReport, Loaded};

use crate::{Exit, context::Context, output::Output};

const EXAMPLES: &str = "\
Reads a toolset file; OpenAI, Anthropic, Gemini, MCP, AgentBlit and Senler tools; Drupal config;
OpenAPI; a Postman collection; or a curl command. The format is recognised from the content.

Examples:
  tooldesk import shop.json
  tooldesk import functions.json --into shop --platform senler --language ru
  tooldesk import openapi.yaml --into api --prune --dry-run
  tooldesk import config/sync --into site
  pbpaste | tooldesk import - --into api";

/// Add tools from a file to the vault, or update them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The toolset to make or update [default: the one that the file names, or the file's name]
    #[arg(long, value_name = "TOOLSET")]
    into: Option<String>,
    /// Remove the toolset's tools that the file does not have
    #[arg(long)]
    prune: bool,
    /// Show what would change, with the differences, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files or a folder, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The toolset's platform: bridgemcp, senler, agentblit, drupal, mcp or http
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// The language of the file's texts [default: ru if they are Cyrillic, else en]
    #[arg(long, value_parser = ["en", "ru"])]
    language: Option<String>,
}

impl InputArgs {
    pub fn load(self) -> Result<(Loaded, Option<PlatformId>)> {
        let platform = self.platform.as_deref().map(str::parse).transpose()?;
        let language = Language::ALL.into_iter().find(|language| self.language.as_deref() == Some(language.code()));
        Ok((ImportInput::Paths { paths: self.paths }.load(language)?, platform))
    }
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (loaded, platform) = args.input.load()?;
    let options = ImportOptions { into: args.into, platform, prune: args.prune };
    let exit = if loaded.require_a_tool().is_ok() { Exit::Success } else { Exit::BadInput };
    context.vault()?;
    let dry_run = args.dry_run || exit != Exit::Success;
    let report = if dry_run {
        context.desk.preview_import(loaded, &options)?
    } else {
        context.desk.import(&context.job, loaded, &options, None)?
    };
    print(context.out, &report, args.prune && exit == Exit::Success, dry_run);
    context.out.result(&Outcome { ok: exit == Exit::Success, dry_run, pruned: args.prune && !dry_run, report });
    Ok(exit)
}

#[derive(serde::Serialize)]
struct Outcome {
    ok: bool,
    dry_run: bool,
    pruned: bool,
    #[serde(flatten)]
    report: ImportReport,
}

fn print(out: Output, report: &ImportReport, prune: bool, dry_run: bool) {
    if out.json {
        return;
    }
    let renamed = |from: &String| out.say(&message!("formats-cli-renamed-from", name = from));
    let labels = [message!("formats-cli-new"), message!("formats-cli-changed"), message!("formats-cli-removed")];
    let [new, changed, removed] = labels.map(|label| out.say(&label));
    let rows = report.tools.iter().filter(|row| row.change != Change::Unchanged).map(|row| {
        let change = if row.change == Change::New { &new } else { &changed };
        vec![change.clone(), row.name.clone(), row.renamed_from.as_ref().map(renamed).unwrap_or_default()]
    });
    let pruned = report.absent.iter().filter(|_| prune).map(|name| vec![removed.clone(), name.clone()]);
    out.table(&rows.chain(pruned).collect::<Vec<_>>());
    print_diff(out, &out.say(&message!("formats-cli-settings")), &report.settings_diff);
    report.tools.iter().filter(|_| dry_run).for_each(|row| print_diff(out, &row.name, &row.diff));

    print_skipped(out, &report.skipped);
    report.tools.iter().for_each(|row| out.findings(&row.findings));
    out.findings(&report.findings);
    out.line(out.say(&message!(
        "formats-cli-summary",
        toolset = report.toolset,
        platform = report.platform.name(),
        format = report.format.name(),
        new = report.count(Change::New),
        changed = report.count(Change::Changed),
        unchanged = report.count(Change::Unchanged),
        skipped = report.skipped.len(),
    )));
    if report.secrets > 0 {
        out.note(&message!("formats-secrets-found", count = report.secrets));
    }
    if !prune && !report.absent.is_empty() {
        out.note(&message!("formats-cli-absent", count = report.absent.len()));
    }
    if dry_run {
        out.note(&message!("formats-cli-nothing-written"));
    }
}

fn print_diff(out: Output, heading: &str, lines: &[DiffLine]) {
    let sign = |line: &DiffLine| match line.kind {
        DiffKind::Same => ' ',
        DiffKind::Added => '+',
        DiffKind::Removed => '-',
    };
    if !lines.is_empty() {
        let body: String = lines.iter().map(|line| format!("{} {}\n", sign(line), line.text)).collect();
        out.line(format!("\n{heading}\n{body}"));
    }
}

pub fn print_skipped(out: Output, skipped: &[Skipped]) {
    for Skipped { name, reason } in skipped.iter().filter(|_| !out.json) {
        out.note(&message!("formats-cli-skipped", name = name, reason = out.say(reason)));
    }
}
