use tooldesk_core::Result;

use crate::{
    Exit,
    context::Context,
    select::{DestinationArgs, FileArg},
};

/// Read and check the ui:// resource of a tool's app, and print its HTML
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tooldesk resource connector/list_slots > app.html\n  tooldesk resource connector/list_slots --env local --json"
)]
pub struct Args {
    #[arg(value_name = "TOOLSET/TOOL")]
    tool: String,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (source, tool) = args.file.tool(context, &args.tool)?;
    let uri = &tool.tool().app.resource_uri;
    let resource = context.desk.read_app(&context.job, &source, &args.destination.destination(&source)?, uri).await?;
    context.out.line(&resource.html);
    context.out.findings(&resource.findings);
    context.out.result(&resource);
    Ok(if resource.can_be_shown() { Exit::Success } else { Exit::Failed })
}
