use serde_json::json;
use tooldesk_core::{Result, message};

use super::vault::{read_hidden, read_new_passphrase};
use crate::{Exit, context::Context};

const EXAMPLES: &str =
    "The key comes from a prompt or standard input. Afterwards the vault opens with the system keyring,
or with TOOLDESK_PASSPHRASE if that is set.

Examples:
  tooldesk recover
  tooldesk recover --passphrase                       after a forgotten passphrase, or with no keyring
  tooldesk recover --start-over && tooldesk restore all.tooldesk-backup";

/// Open the vault with its recovery key, when the keyring or the passphrase is lost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Ask for a new passphrase, instead of putting the key in the keyring
    #[arg(long)]
    passphrase: bool,
    /// With no recovery key: move the vault into a folder of its own, to make room for a new one
    #[arg(long, conflicts_with = "passphrase")]
    start_over: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let Context { desk, job, out, .. } = context;
    if args.start_over {
        job.confirm(message!("vault-start-over-confirm")).await?;
        let folder = desk.start_over()?;
        out.line(out.say(&message!("vault-set-aside", path = folder)));
        out.result(&json!({"ok": true, "folder": folder}));
        return Ok(Exit::Success);
    }
    if args.passphrase && !context.terminal.is_interactive() {
        return Err(message!("vault-recover-needs-terminal").into());
    }

    let key = read_hidden(context, &message!("vault-ask-recovery-key"))?;
    let passphrase = args.passphrase.then(|| read_new_passphrase(context)).transpose()?;
    let lost = desk.recover(&key, passphrase.as_ref())?;
    let findings: Vec<_> = lost.into_iter().map(|secret| secret.message.warning()).collect();
    out.line(out.say(&message!("vault-recovered")));
    out.findings(&findings);
    out.result(&json!({"ok": true, "findings": findings}));
    Ok(Exit::Success)
}
