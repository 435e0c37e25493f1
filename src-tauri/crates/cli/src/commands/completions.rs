use clap::CommandFactory;
use tooldesk_core::Result;

use crate::{Cli, Exit, context::Context};

const EXAMPLES: &str = "Examples:
  tooldesk completions bash > ~/.local/share/bash-completion/completions/tooldesk
  tooldesk completions fish > ~/.config/fish/completions/tooldesk.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tooldesk", &mut script);
    let script = String::from_utf8_lossy(&script);
    context.out.line(&script);
    context.out.result(&serde_json::json!({"script": script}));
    Ok(Exit::Success)
}
