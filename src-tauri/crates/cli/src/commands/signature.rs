use std::path::PathBuf;

use serde_json::json;
use tooldesk_core::{
    Message, Result, json, message,
    model::Destination,
    signing::{Recipe, doctor::Verdict},
};
use tooldesk_engine::{Source, signatures};

use crate::{Exit, context::Context, select::FileArg};

const EXAMPLES: &str = "Examples:
  tooldesk signature shop --request captured.txt
  tooldesk signature shop --request captured.txt --adopt
  pbpaste | tooldesk signature shop/lookup_order --env local
  TOOLDESK_SECRET=... tooldesk signature --file shop.json --request captured.txt

Exits with 0 if a recipe reproduces the signature, and 1 after a mistake or no match.";

/// Find the recipe, or the mistake, behind a captured request's signature
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose secret to try [default tool: the one that the request names]
    #[arg(value_name = "TOOLSET[/TOOL]")]
    owner: Option<String>,
    /// The request, as raw HTTP or a curl command; - is standard input
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    request: PathBuf,
    /// Try this environment's secret
    #[arg(long, value_name = "NAME")]
    env: Option<String>,
    /// Make the recipe that reproduces the signature the toolset's, as confirmed
    #[arg(long)]
    adopt: bool,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, tool) = args.file.toolset_or_tool(context, args.owner.as_deref())?;
    let adopter = match &source {
        Source::File { .. } if args.adopt => return Err(message!("signature-adopt-file").into()),
        Source::File { .. } => None,
        Source::Vault { id, .. } => Some(*id),
    };
    if args.request.as_os_str() == "-" && context.terminal.is_interactive() {
        out.note(&message!("signature-paste-prompt"));
    }
    let request = Source::read_bytes(&args.request)?;
    let destination =
        args.env.map_or(Ok(Destination::Own), |name| source.environment_named(&name).map(Destination::from))?;
    let examination = signatures::examine(&source, tool, &destination, &json::decode(&request))?;
    let diagnosis = &examination.diagnosis;

    out.line(out.say(&diagnosis.message));
    if let Some(recipe) = &diagnosis.recipe {
        let preset = diagnosis.preset.map(|preset| (message!("signature-label-preset"), spelled(preset)));
        let rows = preset.into_iter().chain(rows(recipe)).map(|(label, value)| vec![out.say(&label), value]);
        out.line("");
        out.table(&rows.collect::<Vec<_>>());
    }
    out.findings(&diagnosis.findings);

    let reproduced = matches!(diagnosis.verdict, Verdict::Matches | Verdict::Found);
    let offer = adopter.zip(diagnosis.recipe.clone()).filter(|_| diagnosis.adoptable);
    let adopted = args.adopt && offer.is_some();
    match offer {
        Some((id, recipe)) if args.adopt => {
            context.desk.adopt_recipe(id, recipe)?;
            out.note(&message!("signature-adopted", toolset = source.toolset().name));
        }
        Some(_) => out.note(&message!("signature-adopt-hint")),
        None if args.adopt && !reproduced => out.note(&message!("signature-adopt-nothing")),
        None => {}
    }
    let mut result = json!(examination);
    (result["ok"], result["adopted"]) = ((reproduced || adopted).into(), adopted.into());
    out.result(&result);
    Ok(if reproduced || adopted { Exit::Success } else { Exit::Failed })
}

fn rows(recipe: &Recipe) -> Vec<(Message, String)> {
    let headers = recipe.headers.iter().map(|header| format!("{}: {}", header.name, header.value));
    let mut rows: Vec<_> = headers.map(|header| (message!("signature-label-header"), header)).collect();
    rows.extend([
        (message!("signature-label-signed"), json!(recipe.signed).to_string()),
        (message!("signature-label-algorithm"), spelled(recipe.algorithm)),
        (message!("signature-label-encoding"), spelled(recipe.encoding)),
        (message!("signature-label-key"), spelled(recipe.key)),
    ]);
    if recipe.headers.iter().any(|header| header.value.contains("{timestamp}")) {
        rows.push((message!("signature-label-timestamp"), spelled(recipe.timestamp)));
    }
    rows
}

/// A setting as a toolset file spells it.
fn spelled(setting: impl serde::Serialize) -> String {
    json!(setting).as_str().unwrap_or_default().to_owned()
}
