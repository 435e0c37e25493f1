use serde_json::json;
use tooldesk_core::{
    Result, message,
    model::{Destination, Trigger},
};
use tooldesk_engine::{
    OpenTool,
    calls::{CallTarget, Options},
    demo::DEMO_SECRET,
};

use super::call;
use crate::{Exit, context::Context, runs::Detail};

const EXAMPLES: &str = r#"Examples:
  tooldesk demo --once
  tooldesk demo &
  tooldesk call demo/lookup_order --args '{"order_id":"A-1042"}'"#;

/// Add sample toolsets, and run a loopback endpoint that verifies their signatures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Make one signed call to it and stop, instead of serving until Ctrl-C
    #[arg(long)]
    once: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (desk, Context { job, out, .. }) = (context.unlocked()?, context);
    let demo = desk.start_demo().await?;
    let source = desk.source(demo.toolset)?;
    let tool = OpenTool::from(desk.tool(demo.tool.ok_or(message!("call-nothing"))?)?);
    let arguments = tool.entry.cases.first().map(|case| case.arguments.clone()).unwrap_or_default();
    context.cancel_on_interrupt();
    if args.once {
        let target = CallTarget::new(source, tool, Destination::Own);
        let run = desk.call(job, target, &[arguments], Options::new(Trigger::Terminal)).await?;
        return Ok(call::finish(context, &run, Detail::ModelText));
    }
    let path = format!("{}/{}", source.toolset().name, tool.tool().name);
    out.line(out.say(&message!(
        "cli-demo",
        origin = demo.origin,
        tool = path,
        arguments = arguments.parse()?,
        toolset = source.toolset().name
    )));
    out.result(&json!({"origin": demo.origin, "toolset": source.toolset().name, "tool": tool.tool().name, "secret": DEMO_SECRET}));
    out.check_written()?;
    job.cancelled().await;
    Ok(Exit::Success)
}
