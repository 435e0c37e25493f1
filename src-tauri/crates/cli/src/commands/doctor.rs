use serde_json::json;
use tooldesk_core::{Result, message};
use tooldesk_engine::maintenance::{HealthResult, HealthTopic};

use crate::{Exit, context::Context};

const EXAMPLES: &str = "It sends nothing. It exits with 4 if the vault does not open, and with 1 for any other problem.

Examples:
  tooldesk doctor
  tooldesk doctor --fix";

/// Check the keyring, the vault, its secrets, and the proxy and certificate settings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Delete the keyring items that an interrupted change left behind
    #[arg(long)]
    fix: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    if context.terminal.is_interactive() && context.desk.has_vault() {
        // For the passphrase prompt. The checks themselves report a vault that stays closed.
        context.unlocked().ok();
    }
    let checks = context.desk.check_health(args.fix);
    let rows = checks.iter().map(|check| {
        let result = match check.result {
            HealthResult::Pass => message!("health-result-pass"),
            HealthResult::Warn => message!("health-result-warn"),
            HealthResult::Fail => message!("health-result-fail"),
        };
        vec![out.say(&result), out.say(&check.message)]
    });
    out.table(&rows.collect::<Vec<_>>());

    let failures = checks.iter().filter(|check| check.result == HealthResult::Fail);
    let exit = failures.map(|check| if check.id == HealthTopic::Vault { Exit::Vault } else { Exit::Failed }).max();
    out.result(&json!({"ok": exit.is_none(), "checks": checks}));
    Ok(exit.unwrap_or(Exit::Success))
}
