use serde_json::json;
use tooldesk_core::{Result, cost::TOKENIZER, message};
use tooldesk_engine::Source;

use super::link;
use crate::{Exit, context::Context, select::FileArg};

/// List the toolsets, or the tools of one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tooldesk list\n  tooldesk list shop --json\n  tooldesk list shop --tokens\n  tooldesk list --file shop.json"
)]
pub struct Args {
    toolset: Option<String>,
    /// Show about how many tokens each definition takes, the costliest first
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    if args.tokens {
        return list_tokens(context, &args.file.toolset(context, args.toolset.as_deref())?);
    }
    if args.toolset.is_none() && args.file.file.is_none() {
        let toolsets = context.unlocked()?.toolsets()?;
        if toolsets.is_empty() {
            out.note(&message!("cli-no-toolsets"));
        }
        let count = |tools: u32| out.say(&message!("cli-tool-count", count = tools));
        let (files, mut rows, mut listed) = (context.desk.linked_files()?, Vec::new(), Vec::new());
        for toolset in &toolsets {
            let row =
                rows.push_mut(vec![toolset.name.clone(), toolset.platform.name().to_owned(), count(toolset.tools)]);
            let entry = listed.push_mut(json!(toolset));
            if let Some(file) = files.iter().find(|file| file.toolset == toolset.id) {
                row.extend([file.path.clone()].into_iter().chain(link::state(file).map(|state| out.say(&state))));
                entry["linked_file"] = json!(file);
            }
        }
        out.table(&rows);
        files.iter().for_each(|file| link::warn(out, file));
        out.result(&json!({"toolsets": listed}));
        return Ok(Exit::Success);
    }

    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let (bundle, scope) = (source.bundle()?, source.scope(&tooldesk_core::model::Destination::Own)?);
    let toolset = &bundle.toolset;
    let (mut rows, mut tools) = (Vec::new(), Vec::new());
    for entry in &bundle.tools {
        let (tool, url) = (&entry.tool, scope.url(&entry.tool));
        if out.json {
            let (name, title, description) = (&tool.name, &tool.title, &tool.description);
            tools.push(json!({
                "name": name, "title": title, "description": description, "url": url,
                "enabled": tool.enabled, "signed": entry.signed, "permission": tool.permission, "cases": entry.cases.len(),
            }));
        } else {
            let state = out.say(&message!("cli-tool-state", enabled = tool.enabled, signed = entry.signed));
            rows.push(vec![tool.name.clone(), state, url, tool.title.preferring(out.words.0).to_owned()]);
        }
    }
    out.table(&rows);
    let mut result = json!({"toolset": toolset.name, "platform": toolset.platform, "tools": tools});
    if let Some(file) = source.id().map(|id| context.desk.linked_file(id)).transpose()?.flatten() {
        result["linked_file"] = json!(file);
    }
    out.result(&result);
    Ok(Exit::Success)
}

fn list_tokens(context: &Context, source: &Source) -> Result<Exit> {
    let (out, toolset) = (context.out, source.toolset());
    let cost = context.desk.toolset_cost(&context.job, source, None)?;
    let width = cost.tools.first().map_or(0, |costliest| costliest.tokens.to_string().len());
    let counted = cost.tools.iter().map(|tool| vec![tool.name.clone(), format!("{:width$}", tool.tokens)]);
    let left_out =
        cost.left_out.iter().map(|(name, reason)| vec![name.clone(), format!("{:>width$}  {}", "-", out.say(reason))]);
    out.table(&Vec::from_iter(counted.chain(left_out)));
    out.line(out.say(&message!("cost-total", count = cost.tokens, tokenizer = TOKENIZER)));
    let tools = Vec::from_iter(cost.tools.iter().map(|tool| json!({"name": tool.name, "tokens": tool.tokens})));
    let left_out = Vec::from_iter(cost.left_out.iter().map(|(name, reason)| json!({"name": name, "reason": reason})));
    out.result(&json!({
        "toolset": toolset.name, "platform": toolset.platform, "tokenizer": TOKENIZER, "tokens": cost.tokens,
        "tools": tools, "left_out": left_out,
    }));
    Ok(Exit::Success)
}
