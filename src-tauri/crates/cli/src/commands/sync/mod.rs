mod sources;

use serde_json::json;
use tooldesk_core::{
    Result, message,
    sync::{SyncStatus, SyncedTool},
};
use tooldesk_engine::sync::{SourceKind, SyncDecisions, SyncMode, SyncReport, ToolsetSource};

use crate::{
    Exit,
    commands::{import::WantedArgs, link},
    context::Context,
    output::Output,
    runs,
    select::{DestinationArgs, FileArg},
};

const EXAMPLES: &str = "Examples:
  tooldesk sync shop                           read its URL or file again, and merge
  tooldesk sync shop --only upload_file        take a tool that is new in the source
  tooldesk sync connector --probe              see that it is reachable, without a key
  tooldesk sync connector --dry-run            show what would change
  tooldesk sync site --env staging
  tooldesk sync --file site.json --check       fail in CI when the file and the server differ";

/// Read a toolset's live catalogue, URL or file again, and bring its tools up to date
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
    /// Move the tools that the source no longer has to Deleted, even with cases or other work of yours
    #[arg(long, conflicts_with_all = ["dry_run", "check", "probe", "file"])]
    prune: bool,
    /// Let the source win over your edits. A catalogue also brings back the tools that you deleted
    #[arg(long, conflicts_with = "probe")]
    theirs: bool,
    #[command(flatten)]
    wanted: WantedArgs,
    /// Read only this one of the toolset's URLs and files, by its file name or in full
    #[arg(long, value_name = "LOCATION")]
    source: Option<String>,
    /// Stop reading the URL or file, and remove its token. The tools stay
    #[arg(long, conflicts_with_all = ["dry_run", "check", "probe", "prune", "theirs", "only", "tag", "file"])]
    forget: bool,
    /// Show the request and reply that failed, and those of OAuth
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

impl Args {
    fn needs_one_source(&self) -> bool {
        self.forget || !self.wanted.wanted().is_empty()
    }

    /// There is at least one.
    fn chosen(&self, all: Vec<ToolsetSource>, toolset: &str) -> Result<Vec<ToolsetSource>> {
        let locations = Vec::from_iter(all.iter().map(|it| it.location.as_str())).join(", ");
        let is_named =
            |it: &ToolsetSource| self.source.as_ref().is_none_or(|name| [&it.location, &it.label].contains(&name));
        let chosen: Vec<_> = all.into_iter().filter(is_named).collect();
        match chosen.len() {
            0 if locations.is_empty() => Err(message!("source-none", toolset = toolset).into()),
            0 => Err(message!("source-which", locations = locations).into()),
            2.. if self.needs_one_source() => Err(message!("source-which", locations = locations).into()),
            _ => Ok(chosen),
        }
    }
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let may_change = !(args.dry_run || args.check || args.probe || args.forget);
    let settle = |id| if may_change { Ok(()) } else { link::settle(context, id) };
    let mut source = args.file.toolset_after(context, args.toolset.as_deref(), settle)?;
    if let Some(file) = source.id().filter(|_| may_change).map(|id| context.desk.linked_file(id)).transpose()?.flatten()
    {
        link::say_what_is_not_in_use(context.out, &link::ask_about(context, file).await?);
        source = source.refreshed()?;
    }
    context.cancel_on_interrupt();
    let is_for_catalogue = args.probe || args.destination.env.is_some() || args.destination.origin.is_some();
    if let Some(id) = source.id().filter(|_| !is_for_catalogue) {
        let all = context.desk.toolset_sources(id)?;
        if let Some(file) = context.desk.linked_file(id)?.filter(|_| all.is_empty() && !args.forget) {
            return link::sync(context, &source.toolset().name, file, args.check);
        }
        if all.iter().all(|it| it.kind != SourceKind::Catalogue) {
            let chosen = args.chosen(all, &source.toolset().name)?;
            if !args.forget {
                return sources::run(&args, context, id, chosen).await;
            }
            let location = &chosen[0].location;
            context.desk.forget_source(id, location)?;
            context.out.line(context.out.say(&message!("source-forgotten", location = location)));
            context.out.result(&json!({"ok": true, "forgotten": location}));
            return Ok(Exit::Success);
        }
    }
    if args.needs_one_source() || args.source.is_some() {
        return Err(message!("source-only-for-imports").into());
    }
    let mode = match () {
        () if args.probe => SyncMode::Probe,
        () if args.dry_run || args.check => SyncMode::Preview,
        () if args.prune => SyncMode::Prune,
        () => SyncMode::Apply,
    };
    let decisions = SyncDecisions { theirs: args.theirs, ..SyncDecisions::default() };
    let mut report = context
        .desk
        .sync(&context.job, &source, &args.destination.destination(&source)?, (mode, decisions), true)
        .await?;
    report.ok &= !(args.check && report.tools.iter().any(SyncedTool::differs));

    let out = context.out;
    if !out.json {
        runs::print_token_steps(out, &report.token_steps, args.verbose);
    }
    if let Some(exchange) = report.exchange.as_ref().filter(|_| args.verbose) {
        out.aside(&runs::exchange_text(out, exchange));
    }
    print(out, &report);
    Ok(report.failure.map_or(if report.ok { Exit::Success } else { Exit::Failed }, Exit::from))
}

fn print(out: Output, report: &SyncReport) {
    if out.json {
        // As in every other command, `findings` has them all.
        let mut whole = report.clone();
        whole.findings.extend(report.tools.iter().flat_map(|tool| &tool.findings).cloned());
        return out.result(&whole);
    }
    out.findings(&report.findings);
    for tool in report.tools.iter().filter(|tool| tool.status != SyncStatus::Unchanged || !tool.findings.is_empty()) {
        let status = json!(tool.status);
        out.line(out.say(&message!("sync-line", status = status.as_str().unwrap_or_default(), tool = tool.name)));
        tool.diff.iter().for_each(|line| out.line(format!("    {line}")));
        out.findings(&tool.findings);
    }
    let Some(listed) = report.listed else { return };
    if !report.server.is_empty() {
        out.aside(&report.server);
    }
    out.line(out.say(&message!(
        "sync-summary",
        count = listed,
        added = report.count(SyncStatus::Added),
        changed = report.count(SyncStatus::Changed),
        removed = report.count(SyncStatus::Removed),
        unchanged = report.count(SyncStatus::Unchanged),
    )));
    if report.applied && report.tools.iter().any(|tool| tool.status == SyncStatus::Removed && tool.id.is_none()) {
        out.note(&message!("cli-in-deleted"));
    }
    if !report.applied {
        out.note(&message!("sync-not-saved"));
    }
}
