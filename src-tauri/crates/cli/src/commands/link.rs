use std::{path::PathBuf, time::Duration};

use serde_json::json;
use tooldesk_core::{
    Message, Result,
    linked::{WaitingChange, WaitingKind},
    message,
    model::ToolsetId,
};
use tooldesk_engine::{Answer, Source, linked::LinkedFile};

use crate::{Exit, context::Context, output::Output};

const EXAMPLES: &str =
    "The file is then the truth for the toolset's definitions. Secrets and history stay in the vault.

Examples:
  tooldesk link tools/shop.yaml                  open the file as the toolset that it names
  tooldesk link tools/shop.yaml --into shop      link this toolset; a file that is not there is written
  tooldesk link tools/shop.yaml --yes            agree to the changes of a linked file that wait
  tooldesk link --remove shop";

/// Of the changes that wait, a warning names this many.
const MOST_WARNED: usize = 5;

/// Make a toolset file the working copy of a toolset
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(required_unless_present = "remove")]
    file: Option<PathBuf>,
    /// Link this toolset, and not the one that the file names
    #[arg(long, value_name = "TOOLSET")]
    into: Option<String>,
    /// Unlink the toolset. It keeps its definitions, and the file stays
    #[arg(long, value_name = "TOOLSET", conflicts_with_all = ["file", "into"])]
    remove: Option<String>,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (desk, Context { job, out, .. }) = (context.unlocked()?, context);
    let Some(path) = args.file else {
        let name = args.remove.unwrap_or_default();
        let path = desk.unlink(desk.toolset_named(&name)?)?;
        out.line(out.say(&message!("linked-removed", toolset = name, path = path)));
        out.result(&json!({"ok": true, "toolset": name, "path": path}));
        return Ok(Exit::Success);
    };
    let linked = desk.link(job, &path, args.into.as_deref()).await?;
    if let Some(problem) = linked.file.problem {
        return Err(problem.into());
    }
    out.findings(&linked.findings);
    let file = ask_about(context, linked.file).await?;
    let tools = desk.tool_count(linked.toolset)?;
    out.line(out.say(&message!("linked-done", toolset = linked.name, path = file.path, count = tools)));
    out.result(&json!({
        "ok": true, "toolset": linked.name, "path": file.path, "tools": tools,
        "waiting": file.waiting, "findings": linked.findings,
    }));
    Ok(Exit::Success)
}

/// `sync`, for a toolset that has nothing to read but its linked file, which has just been read.
pub fn sync(context: &Context, toolset: &str, file: LinkedFile, check: bool) -> Result<Exit> {
    if let Some(problem) = file.problem {
        return Err(problem.into());
    }
    let ok = !check || file.waiting.is_empty();
    context.out.line(context.out.say(&message!("linked-up-to-date", toolset = toolset, path = file.path)));
    context.out.result(&json!({"ok": ok, "toolset": toolset, "path": file.path, "waiting": file.waiting}));
    Ok(if ok { Exit::Success } else { Exit::Failed })
}

/// Asks about each kind of change that waits. What gets no yes goes on waiting.
pub async fn ask_about(context: &Context, mut file: LinkedFile) -> Result<LinkedFile> {
    let (out, terminal) = (context.out, &context.terminal);
    for kind in [WaitingKind::Command, WaitingKind::Origin, WaitingKind::Permission] {
        let changes: Vec<_> = file.waiting.iter().filter(|change| change.kind == kind).collect();
        if changes.is_empty() {
            continue;
        }
        let text = Vec::from_iter(changes.iter().map(|change| out.say(&change.message))).join("\n");
        let (is_given, other_way) = match kind {
            WaitingKind::Command => (terminal.allows_run(), message!("linked-needs-allow-run")),
            _ => (terminal.agrees(), message!("linked-needs-yes")),
        };
        if is_given {
            out.aside(&text);
        } else if !matches!(terminal.yes_or_no(&text, &other_way).await, Answer::Accept { .. }) {
            continue;
        }
        file = accept(context, file.toolset, &changes, true)?;
    }
    if terminal.allows_run() {
        let source = context.desk.source(file.toolset)?;
        // It may lack a secret as yet, and then its first start asks.
        if source.toolset().has_program()
            && let Err(error) = context.desk.allow_program(&context.job, &source).await
        {
            out.aside(&out.finding_text(&error.message.warning()));
        }
    }
    Ok(file)
}

fn accept(
    context: &Context,
    toolset: ToolsetId,
    changes: &[&WaitingChange],
    allows_origins: bool,
) -> Result<LinkedFile> {
    let keys = Vec::from_iter(changes.iter().map(|it| it.key.clone()));
    let file = context.desk.take_file_changes(toolset, &keys, allows_origins)?;
    context.out.note(&message!("linked-accepted", count = changes.len()));
    Ok(file)
}

/// Before a command on the toolset: takes the waiting changes that its options agree to, and warns of the rest.
/// Scripts give `--yes` to approve one call, so here it loosens no permission, and allows no origin but that call's.
pub fn settle(context: &Context, toolset: ToolsetId) -> Result<()> {
    let Some(mut file) = context.desk.linked_file(toolset)? else { return Ok(()) };
    let is_agreed = |change: &&WaitingChange| match change.kind {
        WaitingKind::Command => context.terminal.allows_run(),
        WaitingKind::Origin => context.terminal.agrees() && context.sends,
        WaitingKind::Permission => false,
    };
    let agreed: Vec<_> = file.waiting.iter().filter(is_agreed).collect();
    if !agreed.is_empty() {
        agreed.iter().for_each(|change| context.out.note(&change.message));
        file = accept(context, toolset, &agreed, false)?;
    }
    warn(context.out, &file);
    Ok(())
}

/// In a word or two, unless all is well.
pub fn state(file: &LinkedFile) -> Option<Message> {
    match file.waiting.len() {
        _ if file.problem.is_some() => Some(message!("linked-state-unusable")),
        0 => None,
        count => Some(message!("linked-state-waiting", count = count)),
    }
}

/// For a command that runs on: says when the file's state changes.
pub fn keep_warning(context: &Context, source: &Source) -> Result<()> {
    let Some(mut last) = source.id().map(|id| context.desk.linked_file(id)).transpose()?.flatten() else {
        return Ok(());
    };
    let (desk, out) = (context.desk.clone(), context.out);
    std::thread::spawn(move || {
        while let Ok(Some(file)) = desk.linked_file(last.toolset) {
            if (&file.problem, &file.waiting) != (&last.problem, &last.waiting) {
                warn(out, &file);
                if state(&file).is_none() {
                    out.note(&message!("linked-usable-again", path = file.path));
                }
            }
            last = file;
            std::thread::sleep(Duration::from_secs(1));
        }
    });
    Ok(())
}

pub fn warn(out: Output, file: &LinkedFile) {
    for change in file.waiting.iter().take(MOST_WARNED) {
        out.aside(&out.finding_text(&change.message.clone().warning()));
    }
    say_what_is_not_in_use(out, file);
}

pub fn say_what_is_not_in_use(out: Output, file: &LinkedFile) {
    if let Some(problem) = &file.problem {
        out.aside(&out.finding_text(&problem.clone().warning()));
        out.note(&message!("linked-last-good-state"));
    } else if !file.waiting.is_empty() {
        out.note(&message!("linked-how-to-agree", count = file.waiting.len(), path = file.path));
    }
}
