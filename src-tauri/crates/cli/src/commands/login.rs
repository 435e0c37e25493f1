use std::time::Duration;

use serde_json::json;
use tooldesk_core::{Result, message, model::Grant};
use tooldesk_engine::oauth::{SIGN_IN_SECONDS, SignInOptions};

use crate::{
    Exit,
    context::Context,
    runs,
    select::{DestinationArgs, FileArg, VariableArgs},
};

const EXAMPLES: &str = "Examples:
  tooldesk login shop
  tooldesk login shop --env staging
  tooldesk login weather --verbose                       see each step of an MCP server's OAuth
  BROWSER=firefox tooldesk login shop/export_orders      a tool that has its own OAuth";

/// Sign in with OAuth in a browser, or get a token with the stored secret
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    owner: Option<String>,
    /// How long to wait for the browser
    #[arg(long, value_name = "SECONDS", default_value_t = SIGN_IN_SECONDS, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Ask for this scope too, as when an MCP server has said that a tool needs it
    #[arg(long, value_name = "SCOPE")]
    scope: Vec<String>,
    /// Show each request and reply
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    variables: VariableArgs,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (source, tool) =
        FileArg { file: None, variables: args.variables.clone() }.toolset_or_tool(context, args.owner.as_deref())?;
    let (destination, patience) = (args.destination.destination(&source)?, Duration::from_secs(args.timeout));
    context.cancel_on_interrupt();
    let (options, mut steps) = (SignInOptions { patience, scopes: args.scope }, Vec::new());
    let token = context.desk.sign_in(&context.job, (&source, tool.as_ref()), destination, options, &mut steps).await;
    runs::print_token_steps(context.out, &steps, args.verbose);
    let token = token?;
    let is_sign_in = token.grant == Grant::AuthorizationCode;
    context.out.note(&if is_sign_in { message!("oauth-signed-in") } else { message!("oauth-got-token") });
    context.out.result(&json!({"ok": true, "token": token, "token_steps": runs::token_steps_json(&steps)}));
    Ok(Exit::Success)
}
