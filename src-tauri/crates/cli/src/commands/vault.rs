use tooldesk_core::{Result, message};

use crate::{Exit, context::Context};

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args, _context: &Context) -> Result<Exit> {
    Err(message!("command-unknown", command = "vault").into())
}

/// Opens the vault, asking for its passphrase where there is a terminal.
pub fn unlock(context: &Context) -> Result<std::sync::Arc<tooldesk_engine::vault::Vault>> {
    context.desk.vault()
}
