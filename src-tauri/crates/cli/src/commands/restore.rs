use std::path::PathBuf;

use serde_json::json;
use tooldesk_core::{Result, message};
use tooldesk_engine::NameClash;

use super::{
    backup::{passphrase_variable, show_contents},
    vault::read_hidden,
};
use crate::{Exit, context::Context};

const EXAMPLES: &str = "The file's passphrase comes from TOOLDESK_BACKUP_PASSPHRASE, a prompt, or standard input.
Toolsets that the file does not have stay as they are. One of the same name is replaced, after a question.

Examples:
  tooldesk restore all.tooldesk-backup
  tooldesk restore all.tooldesk-backup --dry-run      check the file, and say what it holds
  tooldesk restore shop.tooldesk-backup --keep-both";

/// Bring a backup or a shared toolset into the vault
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    file: PathBuf,
    /// Give a restored toolset a new name if its own is taken
    #[arg(long)]
    keep_both: bool,
    /// Check the whole file and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let Context { desk, job, out, .. } = context;
    let ask = || read_hidden(context, &message!("backup-ask-passphrase"));
    let backup = desk.open_backup(job, &args.file, &passphrase_variable().map_or_else(ask, Ok)?)?;
    show_contents(*out, &backup.contents);
    if args.dry_run {
        out.line(backup.contents.toolsets.join(", "));
        out.result(&json!({"ok": true, "contents": backup.contents}));
        return Ok(Exit::Success);
    }

    context.unlocked()?;
    let clashes = desk.preview_backup(&backup)?.clashes;
    let clash = if args.keep_both || clashes.is_empty() { NameClash::KeepBoth } else { NameClash::Replace };
    if clash == NameClash::Replace {
        job.confirm(message!("backup-replace-confirm", names = clashes.join(", "))).await?;
    }
    let restored = desk.restore(job, backup, clash)?;
    let names: Vec<_> = restored.toolsets.iter().map(|toolset| toolset.name.as_str()).collect();
    out.line(out.say(&message!("backup-restored", names = names.join(", "))));
    out.result(&json!({"ok": true, "contents": restored.contents, "toolsets": names}));
    Ok(Exit::Success)
}
