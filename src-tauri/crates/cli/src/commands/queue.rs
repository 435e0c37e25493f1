use serde_json::json;
use tooldesk_core::{
    Result, message,
    model::{Run, RunId},
};

use super::call;
use crate::{
    Exit,
    context::Context,
    runs::{self, Detail},
};

const EXAMPLES: &str = "Examples:
  tooldesk queue
  tooldesk queue run
  tooldesk queue fast-forward 17

Retries are sent only while the window, a waiting call or `tooldesk queue run` is running.";

/// Show the queued deliveries, or run, retry or cancel them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make each attempt as it falls due, until the queue is empty
    Run,
    /// Make an extra attempt now. The schedule stays
    Retry { id: i64 },
    /// Play the rest of a delivery's retry window in seconds
    FastForward { id: i64 },
    /// Give a delivery up
    Cancel { id: i64 },
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    context.unlocked()?;
    context.cancel_on_interrupt();
    let Context { desk, job, out, .. } = context;
    let run = match args.action {
        None => return list(context),
        Some(Action::Run) => return run_all(context).await,
        Some(Action::Retry { id }) => desk.retry_now(job, RunId(id)).await?,
        Some(Action::FastForward { id }) => desk.fast_forward(job, RunId(id)).await?,
        Some(Action::Cancel { id }) => {
            out.result(&runs::to_json(&desk.cancel_delivery(RunId(id))?));
            out.note(&message!("cli-delivery-cancelled", id = id));
            return Ok(Exit::Success);
        }
    };
    Ok(call::finish(context, &run, Detail::ModelText))
}

fn heading(run: &Run) -> String {
    let (tool, event) = run.calls.first().map_or(("", ""), |call| (&call.tool, &call.id));
    format!("{}  {tool}  {event}", run.id.map_or(0, |id| id.0))
}

fn list(context: &Context) -> Result<Exit> {
    let (out, pending) = (context.out, context.desk.queue()?);
    if pending.is_empty() {
        out.note(&message!("cli-queue-empty"));
    }
    for run in &pending {
        out.line(heading(run));
        for exchange in &run.exchanges {
            out.line(format!("  {}  {}", runs::time_text(exchange.started_at), runs::outcome_text(out, exchange)));
        }
        let seconds = (run.next_attempt_at.unwrap_or(0) - context.desk.now() + 999).max(0) / 1000;
        let next = message!(
            "cli-next-attempt",
            number = run.exchanges.len() + 1,
            allowed = run.attempts_allowed,
            count = seconds
        );
        out.line(format!("  {}", out.say(&next)));
    }
    out.result(&json!({"deliveries": pending.iter().map(runs::to_json).collect::<Vec<_>>()}));
    Ok(Exit::Success)
}

async fn run_all(context: &Context) -> Result<Exit> {
    let (out, ended) = (context.out, context.desk.run_queue(&context.job, true).await?);
    ended.iter().for_each(|run| out.line(format!("{}  {}", heading(run), runs::state_text(out, run.state))));
    let left = context.desk.pending_deliveries();
    out.note(&if left == 0 { message!("cli-queue-empty") } else { message!("cli-queue-left", count = left) });
    out.result(&json!({"ended": ended.iter().map(runs::to_json).collect::<Vec<_>>(), "pending": left}));
    let unfinished = (left > 0 && context.job.is_cancelled()).then_some(Exit::Failed);
    Ok(ended.iter().map(runs::exit_of).chain(unfinished).max().unwrap_or(Exit::Success))
}
