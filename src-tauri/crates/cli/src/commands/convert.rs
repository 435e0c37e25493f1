use std::path::Path;

use serde_json::json;
use tooldesk_core::{Result, formats::Format};
use tooldesk_engine::transfer::DownloadFor;

use super::{
    export::{OutputArgs, formats_help},
    import::{InputArgs, WantedArgs, print_skipped},
};
use crate::{Exit, context::Context};

const EXAMPLES: &str = "\
Reads whatever `tooldesk import` reads. Credentials in the input are left out.
You are asked before a toolset file at PATH is changed.

Examples:
  tooldesk convert openapi.yaml --format openai-strict -o tools.json
  tooldesk convert functions.json --format tooldesk --platform senler -o shop.yaml
  tooldesk convert https://api.example.com/openapi.json --tag orders --format anthropic";

/// Turn tools from one format into another, with no vault
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    wanted: WantedArgs,
    #[arg(long, value_name = "NAME", help = formats_help())]
    format: String,
    #[command(flatten)]
    output: OutputArgs,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let format: Format = args.format.parse()?;
    let (loaded, platform) = args.input.load(context, DownloadFor::Conversion).await?;
    let converted = loaded.convert(platform, &args.wanted.wanted(), format, args.output.wants_yaml(format)?)?;
    print_skipped(context.out, &converted.skipped);
    let result = json!({"from": converted.from, "format": format, "skipped": converted.skipped});
    let save = async |output, path: &Path| {
        context.desk.save_export(&context.job, None, format, output, path, context.out.words).await
    };
    args.output.deliver(context, converted.export, save, !converted.skipped.is_empty(), result).await
}
