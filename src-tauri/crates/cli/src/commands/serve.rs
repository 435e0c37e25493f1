use serde_json::json;
use tooldesk_core::{Result, message};
use tooldesk_engine::serve::{AllowedTools, Port, Serving, TOKEN_VARIABLE, Token};

use crate::{
    Exit,
    context::Context,
    select::{DestinationArgs, FileArg},
};

const EXAMPLES: &str = "Examples:
  tooldesk serve shop --env local
  tooldesk serve shop --port 4141 --allow refund,cancel_order
  TOOLDESK_SECRET=... tooldesk serve --file shop.json

Without --port, an MCP client starts this command. The window's \"Serve to an agent\" has each client's configuration.
With --port, a client sends TOOLDESK_SERVE_TOKEN as a bearer token. If that is not set, one is made and printed once.
--yes agrees to secrets being used on a new origin. It approves no call: the client is asked, or --allow names the tool.";

/// Make a toolset an MCP server, on standard input and output or on loopback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// Offer Streamable HTTP on 127.0.0.1; 0 takes any free port
    #[arg(long, short, value_name = "N")]
    port: Option<u16>,
    /// Approve every call of these tools for this run, so that the client is not asked
    #[arg(long, value_name = "TOOL,…", value_delimiter = ',')]
    allow: Vec<String>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let Context { desk, job, out, .. } = context;
    if out.json && args.port.is_none() {
        return Err(message!("formats-cli-serve-json").into());
    }
    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let destination = args.destination.destination(&source)?;
    let origin = source.origin(&destination)?;
    let allowed = AllowedTools::named(&source, &args.allow, job)?;
    // Only to the command as it is now: one that an import brings later is not allowed.
    if context.terminal.allows_run() && source.toolset().has_program() {
        desk.allow_program(job, &source.at(&destination)?).await?;
    }
    context.cancel_on_interrupt();
    super::link::keep_warning(context, &source)?;
    let toolset = &source.toolset().name;
    let port = match args.port {
        Some(number) => Some(open(number, toolset, context).await?),
        None => {
            out.note(&message!("serve-started", toolset = toolset));
            None
        }
    };
    if !source.toolset().has_program() {
        out.note(&origin.map_or(message!("serve-to-own-urls"), |origin| message!("serve-to-origin", origin = origin)));
    }
    let serving = Serving { source, destination, origins_agreed: context.terminal.agrees(), allowed };
    desk.serve(job, serving, port).await.map(|()| Exit::Success)
}

/// A token that is made here goes to standard output, and so stays out of a log of standard error.
async fn open(number: u16, toolset: &str, Context { out, .. }: &Context) -> Result<Port> {
    let given = Token::of_variable()?;
    let is_made = given.is_none();
    let token = given.unwrap_or_else(Token::random);
    let made = is_made.then(|| token.expose().to_owned());
    let port = Port::open(number, token).await?;
    out.event(&json!({"event": "listening", "url": port.url(), "port": port.number, "token": made}));
    out.note(&message!("serve-started-on-port", toolset = toolset, url = port.url()));
    match made {
        Some(token) => {
            out.note(&message!("serve-token-made"));
            out.line(format!("{TOKEN_VARIABLE}={token}"));
        }
        None => out.note(&message!("serve-token-given", name = TOKEN_VARIABLE)),
    }
    out.check_written().map(|()| port)
}
