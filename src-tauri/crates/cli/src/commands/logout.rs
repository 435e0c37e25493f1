use serde_json::json;
use tooldesk_core::{Result, message};

use crate::{
    Exit,
    context::Context,
    runs,
    select::{DestinationArgs, FileArg, VariableArgs},
};

/// Erase the OAuth tokens that are kept, and revoke those of an MCP server
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tooldesk logout shop\n  tooldesk logout shop --env staging")]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    owner: Option<String>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    variables: VariableArgs,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (source, tool) =
        FileArg { file: None, variables: args.variables.clone() }.toolset_or_tool(context, args.owner.as_deref())?;
    let destination = args.destination.destination(&source)?;
    let mut steps = Vec::new();
    let erased = context.desk.sign_out(&context.job, (&source, tool.as_ref()), destination, &mut steps).await?;
    runs::print_token_steps(context.out, &steps, false);
    context.out.note(&if erased { message!("oauth-signed-out") } else { message!("oauth-no-tokens") });
    context.out.result(&json!({"ok": true, "erased": erased}));
    Ok(Exit::Success)
}
