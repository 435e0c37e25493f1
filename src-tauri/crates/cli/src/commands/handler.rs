use std::path::PathBuf;

use tooldesk_core::{Result, codegen::Runtime, export, message};
use tooldesk_engine::transfer;

use crate::{Exit, context::Context, select::FileArg};

const EXAMPLES: &str = "Examples:
  tooldesk handler shop/lookup_order -o handler.mjs
  tooldesk handler lookup_order --file shop.json --lang python > handler.py";

/// Write a handler for a tool that verifies the request, validates arguments and replies in the right shape
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "TOOLSET/TOOL")]
    tool: String,
    /// The handler's language [default: python for a .py file, or else node]
    #[arg(long, short, value_parser = ["node", "python"])]
    lang: Option<String>,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, tool) = args.file.tool(context, &args.tool)?;
    let extension = args.output.as_ref().and_then(|path| path.extension()?.to_str());
    let is_python = matches!(args.lang.as_deref().or(extension), Some("python" | "py"));
    let handler = source.handler(tool.tool(), if is_python { Runtime::Python } else { Runtime::Node })?;
    match &args.output {
        Some(path) => {
            // By now it may hold the user's own work.
            if path.is_file() {
                context.job.confirm(message!("proof-handler-replace", path = path.display())).await?;
            }
            transfer::save(export::ExportOutput::Text(handler.code.clone()), path, out.words)?;
            out.note(&message!("proof-handler-written", path = path.display()));
        }
        None => out.line(handler.code.trim_end()),
    }
    out.result(&handler);
    out.findings(&handler.findings);
    Ok(Exit::Success)
}
