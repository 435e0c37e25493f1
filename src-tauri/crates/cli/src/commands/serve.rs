use tooldesk_core::{Result, message};

use crate::{Exit, context::Context};

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args, _context: &Context) -> Result<Exit> {
    Err(message!("command-unknown", command = "serve").into())
}
