use serde_json::json;
use tooldesk_core::{Result, message};
use tooldesk_engine::{DeletedTool, Source};

use crate::{Exit, context::Context, runs, select::FileArg};

const EXAMPLES: &str = "A deleted tool is kept for 30 days, with its secrets, cases, draft and versions.

Examples:
  tooldesk deleted shop
  tooldesk deleted --restore shop/lookup_order
  tooldesk deleted shop --empty";

/// List the deleted tools, restore one, or destroy them for good
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// Bring this tool back. Of several with one name, the one that was deleted last
    #[arg(long, value_name = "TOOLSET/TOOL")]
    restore: Option<String>,
    /// Destroy the toolset's deleted tools, or all of them, after asking
    #[arg(long, conflicts_with = "restore")]
    empty: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    if let Some(path) = &args.restore {
        let (toolset, name) =
            path.rsplit_once('/').map_or((args.toolset.as_deref(), &**path), |(set, name)| (Some(set), name));
        if let Some((other, named)) = args.toolset.as_deref().zip(toolset).filter(|(other, named)| other != named) {
            return Err(message!("formats-cli-two-toolsets", one = other, other = named).into());
        }
        let deleted = deleted_in(context, Some(FileArg::default().toolset(context, toolset)?))?;
        let tool = deleted.iter().find(|tool| tool.name == name).ok_or(message!("cli-not-deleted", name = name))?;
        let name = context.desk.undelete_tools(&[tool.id])?.remove(0);
        let path = format!("{}/{name}", tool.toolset_name);
        out.line(out.say(&match name == tool.name {
            true => message!("cli-undeleted", tool = path),
            false => message!("cli-undeleted-renamed", tool = path, name = tool.name),
        }));
        out.result(&json!({"ok": true, "toolset": tool.toolset_name, "tool": name}));
        return Ok(Exit::Success);
    }
    context.unlocked()?;
    let deleted = deleted_in(context, args.toolset.map(|name| context.desk.source_named(&name)).transpose()?)?;
    if deleted.is_empty() {
        out.note(&message!("cli-nothing-deleted"));
    } else if args.empty {
        context.job.confirm(message!("cli-confirm-empty", count = deleted.len())).await?;
        context.desk.destroy_tools(&deleted.iter().map(|tool| tool.id).collect::<Vec<_>>())?;
    }
    if args.empty {
        out.result(&json!({"ok": true, "destroyed": deleted.len()}));
        return Ok(Exit::Success);
    }
    let rows = deleted.iter().map(|tool| {
        let until = tool.expires_at.map(|time| message!("cli-kept-until", time = runs::time_text(time)));
        let until = out.say(&until.unwrap_or(message!("linked-kept")));
        vec![format!("{}/{}", tool.toolset_name, tool.name), until, tool.title.preferring(out.words.0).to_owned()]
    });
    out.table(&rows.collect::<Vec<_>>());
    out.result(&json!({"deleted": deleted}));
    Ok(Exit::Success)
}

fn deleted_in(context: &Context, toolset: Option<Source>) -> Result<Vec<DeletedTool>> {
    context.desk.deleted_tools(toolset.and_then(|source| source.id()))
}
