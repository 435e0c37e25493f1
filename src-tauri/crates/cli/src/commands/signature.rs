use std::path::PathBuf;

use serde_json::json;
use tooldesk_core::{
    Message, Result,
    diagnosis::SignatureVerdict,
    json,
    learning::{Lesson, LessonItem, LessonStanding, LessonSubject},
    message,
    model::Destination,
    signing::Recipe,
};
use tooldesk_engine::{
    read_user_file,
    signatures::{self, SignatureExamination},
};

use crate::{Exit, context::Context, output::Output, select::FileArg};

const EXAMPLES: &str = "Examples:
  tooldesk signature shop --request captured.txt
  tooldesk signature shop --request captured.txt --adopt
  tooldesk signature shop --request captured.txt --reply answer.json --place id=/request_id --adopt
  pbpaste | tooldesk signature shop/lookup_order --env local
  TOOLDESK_SECRET=... tooldesk signature --file shop.json --request captured.txt

Exits with 0 if a recipe reproduces the signature, and 1 after a mistake or no match.";

/// Learn from a captured request: the recipe or the mistake behind its signature, and a custom envelope
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose secret to try [default tool: the one that the request names]
    #[arg(value_name = "TOOLSET[/TOOL]")]
    owner: Option<String>,
    /// The request, as raw HTTP or a curl command; - is standard input
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    request: PathBuf,
    /// Your handler's reply to it, as a body or as raw HTTP
    #[arg(long, value_name = "FILE")]
    reply: Option<PathBuf>,
    /// Correct a place: tool, arguments, id, time, rows, result or error, then a JSON pointer or none
    #[arg(long, value_name = "WHAT=POINTER", value_parser = read_place)]
    place: Vec<(LessonSubject, Option<String>)>,
    /// Try this environment's secret
    #[arg(long, value_name = "NAME")]
    env: Option<String>,
    /// Make the recipe that reproduces the signature the toolset's, as confirmed, with all else that was learned
    #[arg(long)]
    adopt: bool,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, tool) = args.file.toolset_or_tool(context, args.owner.as_deref())?;
    let adopter = source.id();
    if args.adopt && adopter.is_none() {
        return Err(message!("signature-adopt-file").into());
    }
    if args.request.as_os_str() == "-" && context.terminal.is_interactive() {
        out.note(&message!("signature-paste-prompt", keys = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" }));
    }
    let request = read_user_file(&args.request)?;
    let destination =
        args.env.map_or(Ok(Destination::Own), |name| source.environment_named(&name).map(Destination::from))?;
    let reply = args.reply.map(|path| read_user_file(&path)).transpose()?;
    let (request, reply) = (json::decode(&request), reply.as_deref().map(json::decode));
    let choices = args.place.into_iter().collect();
    let examination = signatures::examine_pasted(&source, tool, &destination, &request, reply.as_deref(), &choices)?;
    let SignatureExamination { diagnosis, lesson, .. } = &examination;
    if let Some(problem) = lesson.findings.iter().find(|finding| finding.is_error()) {
        return Err(problem.clone().into());
    }

    out.line(out.say(&diagnosis.message));
    if let Some(recipe) = &diagnosis.recipe {
        let preset = diagnosis.preset.map(|preset| (message!("signature-label-preset"), spelled(preset)));
        let rows = preset.into_iter().chain(rows(recipe)).map(|(label, value)| vec![out.say(&label), value]);
        out.line("");
        out.table(&rows.collect::<Vec<_>>());
    }
    print_lesson(out, lesson);
    out.findings(&diagnosis.findings);
    let advice = lesson.advice.clone().filter(|advice| *advice != diagnosis.message).map(Message::warning);
    out.findings(&advice.into_iter().chain(lesson.findings.clone()).collect::<Vec<_>>());

    let reproduced =
        matches!(diagnosis.verdict, SignatureVerdict::Matches | SignatureVerdict::Found | SignatureVerdict::Credential);
    let offer = adopter.filter(|_| lesson.adoptable);
    let adopted = args.adopt && offer.is_some();
    let name = &source.toolset().name;
    match offer {
        Some(id) if args.adopt => {
            context.desk.adopt_lesson(id, &lesson.adoption)?;
            let is_confirmed = reproduced || diagnosis.adoptable;
            out.note(&match is_confirmed {
                true => message!("signature-adopted", toolset = name),
                false => message!("learning-adopted-unproved", toolset = name),
            });
        }
        Some(_) => out.note(&message!("signature-adopt-hint")),
        None if args.adopt && !reproduced => out.note(&message!("signature-adopt-nothing")),
        None => {}
    }
    // An adopted envelope does not make up for a signature that was tried and failed.
    let was_untried = matches!(diagnosis.verdict, SignatureVerdict::NoSignature | SignatureVerdict::NoSecret);
    let ok = reproduced || adopted && (diagnosis.adoptable || was_untried);
    let mut result = json!(examination);
    (result["ok"], result["adopted"]) = (ok.into(), adopted.into());
    out.result(&result);
    Ok(if ok { Exit::Success } else { Exit::Failed })
}

/// All but the signature, which the diagnosis has told.
fn print_lesson(out: Output, lesson: &Lesson) {
    let row = |item: &LessonItem| {
        let standing = match item.standing {
            LessonStanding::Proved => message!("learning-proved", reason = out.say(&item.reason)),
            _ => item.reason.clone(),
        };
        let details: Vec<_> = item.details.iter().map(|detail| out.say(detail)).collect();
        vec![out.say(&item.label), out.say(&item.text), out.say(&standing), details.join("; ")]
    };
    let rows: Vec<_> = lesson.items.iter().filter(|item| item.subject != LessonSubject::Signature).map(row).collect();
    if !rows.is_empty() {
        out.line(format!("\n{}", out.say(&lesson.title)));
        out.table(&rows);
    }
    if let Some(envelope) = &lesson.adoption.envelope {
        out.line(format!("\n{}", envelope.body.as_str()));
    }
}

fn read_place(text: &str) -> Result<(LessonSubject, Option<String>), String> {
    use LessonSubject::*;
    let chosen = text.split_once('=').and_then(|(name, place)| {
        let subject = [Tool, Arguments, Id, Time, Rows, Result, Error].into_iter().find(|it| spelled(it) == name)?;
        Some((subject, (place != "none").then(|| place.to_owned())))
    });
    chosen.ok_or("write tool, arguments, id, time, rows, result or error, then = and a JSON pointer or none".into())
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
