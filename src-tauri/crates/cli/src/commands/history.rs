use serde_json::json;
use tooldesk_core::{
    Result, message,
    model::{Destination, RunId, Trigger},
};
use tooldesk_engine::{HistoryQuery, calls::Retries, search_reach};

use super::call;
use crate::{
    Exit,
    context::Context,
    runs::{self, Detail},
    select::{DestinationArgs, FileArg, VariableArgs},
};

const EXAMPLES: &str = "Examples:
  tooldesk history shop --search A-1042 --failed
  tooldesk history --show 17
  tooldesk history --again 17
  tooldesk history shop --incoming";

/// Search past calls, show one, or send one again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("instead").args(["env", "origin"]).requires("again"))]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]", conflicts_with_all = ["show", "again"])]
    scope: Option<String>,
    /// Text in the tool's name, the URL, the arguments or the result
    #[arg(long, short, value_name = "TEXT", default_value = "", hide_default_value = true, conflicts_with = "action")]
    search: String,
    /// Only calls that failed
    #[arg(long, conflicts_with = "action")]
    failed: bool,
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20, conflicts_with = "action")]
    limit: u32,
    /// Show one call with its requests and replies
    #[arg(long, value_name = "ID", group = "action")]
    show: Option<i64>,
    /// Send one call again, with a new time and id
    #[arg(long, value_name = "ID", group = "action")]
    again: Option<i64>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    variables: VariableArgs,
    /// List the requests that `tooldesk listen` or the window took, instead of calls
    #[arg(long, conflicts_with_all = ["action", "search", "failed"])]
    incoming: bool,
    /// Delete the toolset's history, or all of it
    #[arg(long, group = "action")]
    clear: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (desk, out) = (context.unlocked()?, context.out);
    if let Some(id) = args.show {
        let run = desk.stored_run(RunId(id))?.run;
        // A call that is being made prints these as they come.
        run.server_log.iter().filter(|_| !out.json).for_each(|line| out.aside(&runs::server_line(line)));
        runs::print(out, &run, Detail::Verbose);
        return Ok(Exit::Success);
    }
    if let Some(id) = args.again {
        context.cancel_on_interrupt();
        let chosen = args.destination.destination(&desk.source(desk.stored_run(RunId(id))?.toolset)?)?;
        let destination = Some(chosen).filter(|chosen| *chosen != Destination::Own);
        let instead = tooldesk_engine::Again { destination, options: args.variables.options()? };
        let run = desk.send_again(&context.job, RunId(id), instead, Trigger::Terminal, Retries::AsAgent).await?;
        return Ok(call::finish(context, &run, Detail::ModelText));
    }

    if args.incoming {
        let toolset = FileArg::default().toolset(context, args.scope.as_deref())?.id();
        let rows = toolset.map(|id| desk.incoming(id, args.limit)).transpose()?.unwrap_or_default();
        if rows.is_empty() {
            out.note(&message!("incoming-none"));
        }
        out.table(&Vec::from_iter(rows.iter().map(|row| runs::incoming_cells(out, row))));
        out.result(&json!({"requests": rows}));
        return Ok(Exit::Success);
    }

    let scope = args.scope.map(|scope| FileArg::default().toolset_or_tool(context, Some(&scope))).transpose()?;
    let (toolset, tool) = match scope {
        Some((source, tool)) => (source.id(), tool.and_then(|tool| tool.id)),
        None => (None, None),
    };
    if args.clear {
        if tool.is_some() {
            return Err(message!("cli-clear-toolset-only").into());
        }
        context.job.confirm(message!("cli-confirm-clear")).await?;
        desk.clear_history(toolset)?;
        out.result(&json!({"ok": true}));
        return Ok(Exit::Success);
    }

    let query =
        HistoryQuery { toolset, tool, search: args.search, failed_only: args.failed, before: None, limit: args.limit };
    let found = desk.history(&query)?;
    if found.is_empty() {
        out.note(&message!("cli-no-calls"));
    }
    let rows = found.iter().map(|row| {
        vec![
            row.id.0.to_string(),
            runs::time_text(row.started_at),
            row.tools.clone(),
            runs::state_text(out, row.state),
            row.status.map(|status| status.to_string()).unwrap_or_default(),
            row.duration_ms.map(|ms| out.say(&message!("cli-milliseconds", ms = ms.round()))).unwrap_or_default(),
            row.arguments.clone(),
        ]
    });
    out.table(&rows.collect::<Vec<_>>());
    search_reach(&query).iter().for_each(|reach| out.note(reach));
    out.result(&json!({"runs": found, "searched_characters": query.reach()}));
    Ok(Exit::Success)
}
