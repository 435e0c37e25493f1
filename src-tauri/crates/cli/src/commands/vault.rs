use std::path::{Path, PathBuf};

use serde_json::json;
use tooldesk_core::{
    Message, ProblemKind, Result, json,
    limits::MIB,
    message,
    model::{Secret, ToolId},
};
use tooldesk_engine::{Protection, maintenance::WayIn, read_user_file};

use crate::{Exit, context::Context, runs, select::FileArg};

const PASSPHRASE_TRIES: usize = 3;

const EXAMPLES: &str = "Examples:
  tooldesk vault                                    where it is, and what protects it
  tooldesk vault recovery-key
  tooldesk vault passphrase                         prompts, or reads standard input
  tooldesk vault history-limit 200
  tooldesk vault ca --add \"$(mkcert -CAROOT)/rootCA.pem\"
  tooldesk vault versions shop/lookup_order --diff 2";

/// Show or change the vault's protection and settings, and restore a tool's earlier version
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the key that opens the vault when the keyring or the passphrase is lost
    RecoveryKey,
    /// Set or change the passphrase, and take everything out of the keyring
    Passphrase,
    /// Move the key and the secrets to the system keyring
    Keyring,
    /// Keep history under a size, by deleting its oldest calls
    HistoryLimit {
        /// In MiB; 0 removes the limit
        #[arg(value_name = "MIB")]
        mebibytes: u32,
    },
    /// List, add or remove the certificate authorities that calls trust besides the system's
    Ca {
        /// A PEM file
        #[arg(long, value_name = "FILE")]
        add: Option<PathBuf>,
        /// A name from the list
        #[arg(long, value_name = "NAME")]
        remove: Option<String>,
    },
    /// List a tool's earlier versions, compare one with the tool, or restore it
    Versions {
        #[arg(value_name = "TOOLSET/TOOL")]
        tool: String,
        /// Show what restoring this version would change
        #[arg(long, value_name = "VERSION")]
        diff: Option<i64>,
        /// Save this version as the newest
        #[arg(long, value_name = "VERSION", conflicts_with = "diff")]
        restore: Option<i64>,
    },
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (desk, out) = (context.unlocked()?, context.out);
    match args.action {
        None => show_status(context)?,
        Some(Action::RecoveryKey) => {
            let key = desk.recovery_key()?;
            out.note(&message!("vault-recovery-key-note"));
            out.line(key.expose());
            out.result(&json!({"recovery_key": key.expose()}));
            out.check_handed_over()?;
            desk.mark_recovery_key_saved()?;
        }
        Some(Action::Passphrase) => {
            desk.protect(Some(&read_new_passphrase(context)?))?;
            show_status(context)?;
        }
        Some(Action::Keyring) => {
            desk.protect(None)?;
            show_status(context)?;
        }
        Some(Action::HistoryLimit { mebibytes }) => {
            let limit = (mebibytes > 0).then(|| i64::from(mebibytes) * MIB as i64);
            let size = desk.history_size()?.bytes;
            if limit.is_some_and(|limit| limit < size) {
                context.job.confirm(message!("vault-history-trim-confirm")).await?;
            }
            desk.set_history_limit(limit)?;
            show_status(context)?;
        }
        Some(Action::Ca { add, remove }) => {
            remove.iter().try_for_each(|name| desk.remove_certificates(name))?;
            add.iter().try_for_each(|path| desk.add_certificates(path))?;
            show_certificates(context)?;
        }
        Some(Action::Versions { tool, diff, restore }) => {
            let (_, open) = FileArg::default().tool(context, &tool)?;
            let id = open.id.expect("a tool in the vault has an id");
            match (diff, restore) {
                (Some(version), _) => show_changes(context, id, version)?,
                (_, Some(version)) => {
                    let new = desk.restore_version(id, version, None)?;
                    out.note(&message!("vault-version-restored", version = version, new = new));
                    out.result(&json!({"ok": true, "version": new}));
                }
                _ => show_versions(context, id)?,
            }
        }
    }
    Ok(Exit::Success)
}

fn show_status(context: &Context) -> Result<()> {
    let (status, history, out) = (context.desk.vault_status()?, context.desk.history_size()?, context.out);
    let mebibytes = |bytes: i64| format!("{:.1}", bytes as f64 / MIB as f64);
    let size = mebibytes(history.bytes);
    out.line(&status.folder);
    out.line(out.say(&match status.protection {
        Protection::Keyring => message!("vault-protection-keyring"),
        Protection::Passphrase => message!("vault-protection-passphrase"),
    }));
    out.line(out.say(&match history.limit_bytes.map(mebibytes) {
        Some(limit) => message!("vault-history-size-limited", runs = history.runs, size = size, limit = limit),
        None => message!("vault-history-size", runs = history.runs, size = size),
    }));
    let mut result = json!(status);
    result["history"] = json!(history);
    out.result(&result);
    Ok(())
}

fn show_certificates(context: &Context) -> Result<()> {
    let (files, out) = (context.desk.certificate_files()?, context.out);
    if files.is_empty() {
        out.note(&message!("vault-ca-none"));
    }
    out.table(&files.iter().map(|file| vec![file.name.clone()]).collect::<Vec<_>>());
    out.result(&json!({"files": files}));
    Ok(())
}

fn show_versions(context: &Context, id: ToolId) -> Result<()> {
    let (versions, out) = (context.desk.tool_versions(id)?, context.out);
    if versions.is_empty() {
        out.note(&message!("vault-versions-none"));
    }
    let rows = versions.iter().map(|earlier| {
        let replaced = message!("vault-version-replaced", time = runs::time_text(earlier.replaced_at));
        vec![earlier.version.to_string(), out.say(&replaced)]
    });
    out.table(&rows.collect::<Vec<_>>());
    out.result(&json!({"versions": versions}));
    Ok(())
}

fn show_changes(context: &Context, id: ToolId, version: i64) -> Result<()> {
    let changes = context.desk.version_changes(id, version)?;
    changes.iter().for_each(|line| context.out.line(line.to_string()));
    context.out.result(&json!({"changes": changes}));
    Ok(())
}

/// Opens the vault, asking for its passphrase where there is a terminal.
pub fn unlock(context: &Context) -> Result<()> {
    let (desk, interactive) = (&context.desk, context.terminal.is_interactive());
    let Err(problem) = desk.open_vault() else { return Ok(()) };
    match desk.way_in(&problem) {
        WayIn::Passphrase if interactive => ask_until_unlocked(context).and_then(|()| desk.open_vault()),
        WayIn::NewPassphrase if interactive => {
            context.out.note(&message!("vault-no-keyring-choose"));
            desk.unlock(&read_new_passphrase(context)?).and_then(|()| desk.open_vault())
        }
        WayIn::NewPassphrase if problem.code() == "vault-keyring-absent" => {
            Err(message!("vault-no-keyring-variable").because(ProblemKind::Vault))
        }
        _ => Err(problem),
    }
}

fn ask_until_unlocked(context: &Context) -> Result<()> {
    let ask = || context.desk.unlock(&context.terminal.prompt_secret(&message!("vault-ask-passphrase"))?);
    for _ in 1..PASSPHRASE_TRIES {
        match ask() {
            Err(error) if error.code() == "vault-passphrase-wrong" => context.out.note(&error.message),
            outcome => return outcome,
        }
    }
    ask()
}

/// Prompts where there is a terminal, and otherwise takes standard input.
pub fn read_hidden(context: &Context, prompt: &Message) -> Result<Secret> {
    if context.terminal.is_interactive() {
        return context.terminal.prompt_secret(prompt);
    }
    Ok(json::decode(&read_user_file(Path::new("-"))?).into_owned().into())
}

/// A terminal asks twice, since a typing mistake here would lock the user out.
pub fn read_new_passphrase(context: &Context) -> Result<Secret> {
    let passphrase = read_hidden(context, &message!("vault-ask-new-passphrase"))?;
    if context.terminal.is_interactive()
        && read_hidden(context, &message!("vault-ask-again"))?.expose() != passphrase.expose()
    {
        return Err(message!("vault-passphrases-differ").into());
    }
    Ok(passphrase)
}
