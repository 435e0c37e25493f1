use serde_json::json;
use tooldesk_core::{Result, message};

use crate::{Exit, context::Context, select::FileArg};

const EXAMPLES: &str = "Examples:
  tooldesk program files               what it would start, and whether it may
  tooldesk program files --allow-run   agree now, as for a later `serve`
  tooldesk program files --withdraw";

/// Show the program that a toolset starts, allow it, or withdraw that consent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// Ask again before the next start
    #[arg(long, conflicts_with = "allow_run")]
    withdraw: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let Context { desk, job, out, terminal, .. } = context;
    let source = FileArg::default().toolset(context, args.toolset.as_deref())?;
    if let Some(id) = source.id().filter(|_| args.withdraw) {
        let withdrawn = desk.withdraw_consent(id)?;
        out.note(&if withdrawn { message!("program-withdrawn") } else { message!("program-had-no-consent") });
        out.result(&json!({"ok": true, "withdrawn": withdrawn}));
        return Ok(Exit::Success);
    }
    if terminal.allows_run() {
        desk.allow_program(job, &source).await?;
    }
    let status = desk.program_status(job, &source).await?;
    let state = if status.allowed { message!("program-is-allowed") } else { message!("program-is-not-allowed") };
    out.line(format!("{}\n{}", out.say(&state), status.program.facts(out.words)));
    out.result(&json!({"ok": true, "allowed": status.allowed, "program": status.program}));
    Ok(Exit::Success)
}
