use std::path::Path;

use tooldesk_core::{
    Result, message,
    model::{Run, RunState, Trigger},
    parameters,
};
use tooldesk_engine::{
    Answer,
    calls::{Options, Retries},
};

use crate::{
    Exit,
    context::Context,
    runs::{self, Detail},
    select::{DestinationArgs, FileArg, json_argument},
};

const EXAMPLES: &str = r#"Examples:
  tooldesk call shop/lookup_order --args '{"order_id":"A-1042"}'
  tooldesk call shop/lookup_order --args @order.json --env local --verbose
  tooldesk call shop/issue_refund --args @refund.json --fast-forward
  tooldesk call shop/upload_receipt --args '{"order_id":"A-1042"}' --attach file=receipt.pdf
  tooldesk call lookup_order --file shop.json --dry-run --curl
  tooldesk call connector/list_slots --args '{"day":"today"}' --and 'hold_slot={"time":"13:00"}'"#;

/// Send the request that the platform would send, and print what the model would read
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "TOOLSET/TOOL")]
    tool: String,
    /// The call's arguments
    #[arg(long, short, value_name = "JSON|@FILE", default_value = "{}")]
    args: String,
    /// Send a file as an argument. Repeat it for a list of files
    #[arg(long, value_name = "ARGUMENT=PATH")]
    attach: Vec<String>,
    /// Add a call to the same request, on a platform that batches
    #[arg(long, value_name = "TOOL[=JSON|@FILE]")]
    and: Vec<String>,
    /// Send arguments that the schema refuses
    #[arg(long)]
    no_validate: bool,
    /// Print the signed request without sending it
    #[arg(long)]
    dry_run: bool,
    /// Play a whole retry window in seconds
    #[arg(long)]
    fast_forward: bool,
    /// The instance of a configurable tool [default: its first]
    #[arg(long, value_name = "ID")]
    instance: Option<String>,
    /// The answer to the tool's questions
    #[arg(long, value_name = "JSON|@FILE|accept|decline|cancel")]
    answer: Option<String>,
    /// Print the request as a curl command instead of the result
    #[arg(long, conflicts_with = "verbose")]
    curl: bool,
    /// Show each request and reply on standard error
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

fn answer(text: &str) -> Result<Answer> {
    let answer = match text {
        "accept" => Answer::Accept { content: None },
        "decline" => Answer::Decline,
        "cancel" => Answer::Cancel,
        content => Answer::Accept { content: Some(json_argument(content)?) },
    };
    answer.to_wire().map(|_| answer)
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (source, tool) = args.file.tool(context, &args.tool)?;
    let mut target = args.destination.target(source, tool, args.instance.as_deref())?;
    let mut arguments = vec![json_argument(&args.args)?];
    for attachment in &args.attach {
        let (name, path) = attachment.split_once('=').ok_or(message!("cli-attach-form", text = attachment))?;
        let file = context.desk.pick_file(Path::new(path))?;
        arguments[0] = parameters::attach_file(target.tools[0].tool(), &arguments[0], name, file)?;
    }
    for more in &args.and {
        let (name, text) = more.split_once('=').unwrap_or((more, "{}"));
        target.tools.push(target.source.tool(name)?);
        arguments.push(json_argument(text)?);
    }
    if let Some(text) = &args.answer {
        context.terminal.answer_with(answer(text)?);
    }
    let options = Options {
        trigger: Trigger::Terminal,
        validate: !args.no_validate,
        dry_run: args.dry_run,
        retries: if args.fast_forward { Retries::FastForward } else { Retries::AsAgent },
    };
    context.cancel_on_interrupt();
    let run = context.desk.call(&context.job, target, &arguments, options).await?;
    Ok(finish(context, &run, detail(args.curl, args.verbose)))
}

pub fn detail(curl: bool, verbose: bool) -> Detail {
    match (curl, verbose) {
        (true, _) => Detail::Curl,
        (_, true) => Detail::Verbose,
        _ => Detail::ModelText,
    }
}

/// Prints a run that this process has just attended to.
pub fn finish(context: &Context, run: &Run, detail: Detail) -> Exit {
    runs::print(context.out, run, detail);
    if let (RunState::Queued | RunState::Running, Some(id)) = (run.state, run.id) {
        context.out.note(&message!("cli-still-queued", id = id.0));
    }
    runs::exit_of(run)
}
