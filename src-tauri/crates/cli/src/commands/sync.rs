use serde_json::json;
use tooldesk_core::{
    Result,
    diff::DiffKind,
    message,
    sync::{Compared, Status},
};
use tooldesk_engine::sync::{Decisions, Mode, Report};

use crate::{
    Exit,
    context::Context,
    output::Output,
    runs,
    select::{DestinationArgs, FileArg},
};

const EXAMPLES: &str = "Examples:
  tooldesk sync connector --probe              see that it is reachable, without a key
  tooldesk sync connector --dry-run            show what would change
  tooldesk sync site --env staging
  tooldesk sync --file site.json --check       fail in CI when the file and the server differ";

/// Read the live catalogue of an AgentBlit, MCP or Drupal toolset, and bring its tools up to date
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// Report the differences and change nothing, as with --file
    #[arg(long)]
    dry_run: bool,
    /// Like --dry-run, and exit with 1 if there is any difference
    #[arg(long)]
    check: bool,
    /// Only send AgentBlit's probe, which needs no key
    #[arg(long, conflicts_with_all = ["dry_run", "check"])]
    probe: bool,
    /// Also move removed tools that hold cases or other work of yours to Deleted, after asking
    #[arg(long, conflicts_with_all = ["dry_run", "check", "probe", "file"])]
    prune: bool,
    /// Let the catalogue win over your edits, and bring back the tools that you deleted
    #[arg(long, conflicts_with = "probe")]
    theirs: bool,
    /// Show the request and reply that failed
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let mode = match () {
        () if args.probe => Mode::Probe,
        () if args.dry_run || args.check => Mode::Preview,
        () if args.prune => Mode::Prune,
        () => Mode::Apply,
    };
    let decisions = Decisions { theirs: args.theirs, ..Decisions::default() };
    context.cancel_on_interrupt();
    let mut report = context
        .desk
        .sync(&context.job, &source, &args.destination.destination(&source)?, (mode, decisions), true)
        .await?;
    report.ok &= !(args.check && report.tools.iter().any(Compared::differs));

    let out = context.out;
    if let Some(exchange) = report.exchange.as_ref().filter(|_| args.verbose) {
        out.aside(&runs::exchange_text(out, exchange));
    }
    print(out, &report);
    Ok(report.failure.map_or(if report.ok { Exit::Success } else { Exit::Failed }, Exit::from))
}

fn print(out: Output, report: &Report) {
    if out.json {
        // As in every other command, `findings` has them all.
        let mut whole = report.clone();
        whole.findings.extend(report.tools.iter().flat_map(|tool| &tool.findings).cloned());
        return out.result(&whole);
    }
    out.findings(&report.findings);
    for tool in report.tools.iter().filter(|tool| tool.status != Status::Unchanged || !tool.findings.is_empty()) {
        let status = json!(tool.status);
        out.line(out.say(&message!("sync-line", status = status.as_str().unwrap_or_default(), tool = tool.name)));
        for line in &tool.diff {
            let sign = match line.kind {
                DiffKind::Same => ' ',
                DiffKind::Added => '+',
                DiffKind::Removed => '-',
            };
            out.line(format!("    {sign} {}", line.text));
        }
        out.findings(&tool.findings);
    }
    let Some(listed) = report.listed else { return };
    if !report.server.is_empty() {
        out.aside(&report.server);
    }
    out.line(out.say(&message!(
        "sync-summary",
        count = listed,
        added = report.count(Status::Added),
        changed = report.count(Status::Changed),
        removed = report.count(Status::Removed),
        unchanged = report.count(Status::Unchanged),
    )));
    if report.applied && report.tools.iter().any(|tool| tool.status == Status::Removed && tool.id.is_none()) {
        out.note(&message!("cli-in-deleted"));
    }
    if !report.applied {
        out.note(&message!("sync-not-saved"));
    }
}
