//! One module for each command, with its `Args` and its `run`.

use std::time::Instant;

use tooldesk_core::{Problem, Result, event};

use crate::{Exit, context::Context};

macro_rules! commands {
    ($($variant:ident => $module:ident),* $(,)?) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub async fn run(self, context: &Context) -> Result<Exit> {
                let began = Instant::now();
                let (name, outcome) = match self {
                    $(Self::$variant(args) => (stringify!($module), Box::pin($module::run(args, context)).await),)*
                };
                let exit = outcome.as_ref().map_or_else(|error| error.kind.into(), |exit| *exit) as u8;
                let error = outcome.as_ref().err().map(Problem::logged_code);
                event!("command", name = name, exit = exit, error = error, ms = began.elapsed().as_millis());
                outcome
            }
        }
    };
}

mod backup;
mod call;
mod check;
mod completions;
mod convert;
mod deleted;
mod demo;
mod doctor;
mod export;
mod handler;
mod history;
mod import;
pub mod link;
mod lint;
mod list;
mod listen;
mod login;
mod logout;
mod program;
mod queue;
mod recover;
mod resource;
mod restore;
mod secret;
mod serve;
mod signature;
mod sync;
mod test;
mod trials;
pub mod vault;

commands! {
    Demo => demo,
    List => list,
    Call => call,
    Check => check,
    Test => test,
    Try => trials,
    Lint => lint,
    Import => import,
    Export => export,
    Convert => convert,
    Link => link,
    Deleted => deleted,
    Secret => secret,
    Login => login,
    Logout => logout,
    Program => program,
    Sync => sync,
    Resource => resource,
    Serve => serve,
    Handler => handler,
    Signature => signature,
    Listen => listen,
    History => history,
    Queue => queue,
    Backup => backup,
    Restore => restore,
    Recover => recover,
    Vault => vault,
    Doctor => doctor,
    Completions => completions,
}

impl Command {
    /// Whether `--yes` agrees to a secret's new origin in it.
    pub fn sends(&self) -> bool {
        matches!(
            self,
            Self::Call(_) | Self::Check(_) | Self::Test(_) | Self::Serve(_) | Self::Resource(_) | Self::Login(_)
        )
    }
}
