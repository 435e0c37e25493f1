use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
};

use serde_json::json;
use tokio::sync::mpsc;
use tooldesk_core::{
    Result, message,
    model::{Fit, Run},
};
use tooldesk_engine::{
    IncomingRow,
    incoming::{Heard, ListenerStatus},
};

use crate::{
    Exit,
    context::Context,
    output::{self, Output},
    runs,
    select::{DestinationArgs, FileArg},
};

const EXAMPLES: &str = "Examples:
  tooldesk listen shop --port 4040 --env local
  TOOLDESK_SECRET=... tooldesk listen --file shop.yaml --port 4040 --origin http://localhost:3000 --json
  tooldesk listen shop --port 4040 --capture | tooldesk signature shop --adopt

Point your tunnel at the port. Without --env or --origin, requests go to the tools' own origin
if that is on this machine or its network, and are otherwise only recorded.
With --json, each event is one line.";

/// Take a platform's real requests on loopback, pass them on to your handler, and judge them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// On 127.0.0.1; 0 takes any free one
    #[arg(long, short, value_name = "N")]
    port: u16,
    #[command(flatten)]
    destination: DestinationArgs,
    /// Pass nothing on, and answer 501
    #[arg(long, conflicts_with_all = ["env", "origin"])]
    record_only: bool,
    /// Stop at the first request with a body, and write it unmasked to standard output, for `tooldesk signature`
    #[arg(long, conflicts_with = "json")]
    capture: bool,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let Context { desk, job, out, .. } = context;
    if args.capture && io::stdout().is_terminal() {
        return Err(message!("incoming-capture-to-terminal").into());
    }
    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let pass_to = (!args.record_only).then(|| args.destination.destination(&source)).transpose()?;
    let (captured, mut captures) = mpsc::channel(1);
    let printer = Printer { out: *out, keeps_stdout_free: args.capture, told: Mutex::default() };
    let observer = move |heard: Heard| match heard {
        Heard::Request { run, raw } => {
            printer.request(run);
            if args.capture && !raw.body.is_empty() {
                captured.try_send(raw.to_http()).ok();
            }
        }
        Heard::News(status) => printer.news(status),
    };
    context.cancel_on_interrupt();
    super::link::keep_warning(context, &source)?;
    let listener = desk.listen(&source, args.port, pass_to, observer).await?;

    let ListenerStatus { address, port, origin, .. } = listener.status();
    out.event(&json!({"event": "listening", "address": address, "port": port, "origin": origin}));
    out.note(&match origin {
        Some(origin) => message!("incoming-listening", address = address, origin = origin),
        None => message!("incoming-listening-only", address = address),
    });
    if !args.capture && !out.json && source.id().is_some() && source.toolset().webhook().is_some() {
        out.note(&message!("incoming-adopt-hint", toolset = source.toolset().name, port = port));
    }
    let capture = tokio::select! {
        () = job.cancelled() => None,
        // It closes when the listener has stopped by itself.
        capture = captures.recv() => capture,
    };
    listener.stop();
    listener.ended().await?;
    match capture {
        Some(request) => output::note_written(io::stdout().write_all(&request).and_then(|()| io::stdout().flush())),
        None if args.capture => job.check()?,
        None => {}
    }
    Ok(Exit::Success)
}

struct Printer {
    out: Output,
    keeps_stdout_free: bool,
    told: Mutex<Option<ListenerStatus>>,
}

impl Printer {
    fn request(&self, run: &Run) {
        let (out, Some(received), Some(row)) = (self.out, &run.received, IncomingRow::of(run)) else { return };
        if out.json {
            let mut event = json!({"event": "request", "fit": received.fit, "proof": received.proof});
            event
                .as_object_mut()
                .into_iter()
                .zip(runs::to_json(run).as_object())
                .for_each(|(event, run)| event.extend(run.clone()));
            return out.event(&event);
        }
        let mut cells = runs::incoming_cells(out, &row);
        cells.retain(|cell| !cell.is_empty());
        cells.extend(run.duration_ms().map(|ms| out.say(&message!("cli-milliseconds", ms = ms.round()))));
        let mut lines = vec![cells.join("  ").replace('\n', " ")];
        if received.fit != Fit::NotCall {
            lines.push(out.say(&received.proof_message));
        }
        lines.extend(received.differences.iter().chain(&run.findings).map(|finding| out.finding_text(finding)));
        let text = lines.join("\n  ");
        if self.keeps_stdout_free { out.aside(&text) } else { out.line(text) }
    }

    fn news(&self, status: &ListenerStatus) {
        let told = self.told.lock().unwrap_or_else(PoisonError::into_inner).replace(status.clone());
        let (refused, unrecorded) = told.as_ref().map_or((0, 0), |told| (told.refused.count, told.unrecorded.count));
        for (event, tally, before) in
            [("refused", &status.refused, refused), ("unrecorded", &status.unrecorded, unrecorded)]
        {
            if let Some(cause) = tally.last.as_ref().filter(|_| tally.count > before) {
                let (count, words) = (tally.count - before, self.out.say(cause));
                self.out.event(&json!({"event": event, "count": count, "message": cause}));
                self.out.note(&match event {
                    "refused" => message!("incoming-refused", count = count, cause = words),
                    _ => message!("incoming-unrecorded", count = count, cause = words),
                });
            }
        }
        let is_new = told.is_none_or(|told| told.problem != status.problem);
        if let Some(problem) = status.problem.clone().filter(|_| is_new && status.listening) {
            self.out.event(&json!({"event": "problem", "message": problem.message}));
            self.out.aside(&self.out.finding_text(&problem.into()));
        }
    }
}
