//! The command line: the window's engine, for terminals and CI.

#![cfg_attr(all(clippy, not(test)), warn(unused_crate_dependencies))]

mod commands;
mod context;
mod junit;
mod output;
mod runs;
mod select;
mod terminal;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Parser;
use tooldesk_core::{ProblemKind, Result};
use tooldesk_engine::{Words, own_env, start_log};

use crate::{commands::Command, context::Context, output::Output};

const AFTER_HELP: &str = "\
Examples:
  tooldesk demo --once                                  make a first signed call
  tooldesk call shop/lookup_order --args '{\"id\":\"A-1\"}'
  tooldesk import tools.json --into shop
  TOOLDESK_SECRET=... tooldesk test --file shop.json    run saved cases in CI, with no vault

Exit codes: 0 success; 1 a call, case, trial, probe or lint rule failed; 2 bad usage or input;
3 endpoint unreachable or timed out; 4 vault locked or unreadable.";

/// Define, call and check the HTTP tools of AI agents.
#[derive(Parser)]
#[command(name = "tooldesk", version, after_help = AFTER_HELP)]
pub struct Cli {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Agree to whatever would be asked, except to start a program
    #[arg(long, short, global = true)]
    yes: bool,
    /// Agree to start the toolset's command on this computer
    #[arg(long, global = true)]
    allow_run: bool,
    /// Read the TOOLDESK_… variables, and no others, from this dotenv file
    #[arg(long, global = true, value_name = "PATH")]
    env_file: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A call, case, trial, probe or lint rule failed.
    Failed = 1,
    BadInput = 2,
    Unreachable = 3,
    Vault = 4,
}

impl From<ProblemKind> for Exit {
    fn from(kind: ProblemKind) -> Self {
        match kind {
            ProblemKind::Failed => Self::Failed,
            ProblemKind::Input | ProblemKind::Conflict | ProblemKind::Cancelled => Self::BadInput,
            ProblemKind::Unreachable => Self::Unreachable,
            ProblemKind::Vault => Self::Vault,
        }
    }
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => {
            output::note_written(help.print().and_then(|()| std::io::stdout().flush()));
            return ExitCode::from(finish(Output { json: false, words: Words::of_user() }, Ok(Exit::Success)) as u8);
        }
    };
    if let Err(error) = cli.env_file.as_deref().map_or(Ok(()), own_env::add_file).and_then(|()| start_log("cli")) {
        return ExitCode::from(finish(Output { json: cli.json, words: Words::of_user() }, Err(error)) as u8);
    }
    // One thread starts faster, and the work is waiting on sockets.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("the system can poll");
    let context = Context { sends: cli.command.sends(), ..Context::new(cli.json, cli.yes, cli.allow_run) };
    let exit = finish(context.out, runtime.block_on(cli.command.run(&context)));
    runtime.block_on(context.desk.disconnect());
    // A prompt or a name lookup may still be blocked, and must not hold the exit.
    runtime.shutdown_background();
    ExitCode::from(exit as u8)
}

fn finish(out: Output, outcome: Result<Exit>) -> Exit {
    outcome.and_then(|exit| out.check_written().map(|()| exit)).unwrap_or_else(|error| {
        out.error(&error);
        error.kind.into()
    })
}
