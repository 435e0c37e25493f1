use std::path::PathBuf;

use serde_json::json;
use tooldesk_core::{Result, message, model::Secret};
use tooldesk_engine::{BackupContents, own_env};

use super::vault::read_new_passphrase;
use crate::{Exit, context::Context, output::Output};

const EXAMPLES: &str = "The file's passphrase comes from TOOLDESK_BACKUP_PASSPHRASE, a prompt, or standard input.

Examples:
  tooldesk backup all.tooldesk-backup
  pass show backups | tooldesk backup all.tooldesk-backup --yes
  tooldesk backup shop.tooldesk-backup --toolset shop      to share with a colleague";

/// Write the vault, secrets included, to one passphrase-encrypted file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    file: PathBuf,
    /// Only this toolset, with its secrets but no history, versions or drafts
    #[arg(long, value_name = "NAME")]
    toolset: Option<String>,
}

pub async fn run(Args { file, toolset }: Args, context: &Context) -> Result<Exit> {
    let (desk, out) = (context.unlocked()?, context.out);
    let only = toolset.map(|name| desk.toolset_named(&name)).transpose()?;
    if file.exists() {
        context.job.confirm(message!("backup-overwrite-confirm", path = file.display())).await?;
    }
    let passphrase = passphrase_variable().map_or_else(|| read_new_passphrase(context), Ok)?;
    let contents = desk.back_up(&context.job, &file, &passphrase, only)?;
    out.note(&message!("backup-written", path = file.display()));
    show_contents(out, &contents);
    out.result(&json!({"ok": true, "contents": contents}));
    Ok(Exit::Success)
}

pub fn passphrase_variable() -> Option<Secret> {
    own_env::text("TOOLDESK_BACKUP_PASSPHRASE").map(Secret::from)
}

pub fn show_contents(out: Output, contents: &BackupContents) {
    let BackupContents { toolsets, tools, secrets, runs, lost_secrets, .. } = contents;
    let summary = message!("backup-contents", toolsets = toolsets.len(), tools = tools, secrets = secrets, runs = runs);
    out.line(out.say(&summary));
    if !contents.models.is_empty() {
        out.line(out.say(&message!("backup-models", labels = contents.models.join(", "))));
    }
    if *lost_secrets > 0 {
        out.findings(&[message!("backup-lost-secrets", count = lost_secrets).warning()]);
    }
}
