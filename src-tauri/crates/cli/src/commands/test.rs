use std::num::NonZeroUsize;

use tooldesk_core::{
    Message, Result,
    cases::{CaseReport, junit},
    grade::Grade,
    message,
};
use tooldesk_engine::cases::{Only, Suite};

use super::check::{grade_text, indented};
use crate::{
    Exit,
    context::Context,
    junit::JunitArg,
    output::Output,
    select::{DestinationArgs, FileArg},
};

const EXAMPLES: &str = r#"Examples:
  tooldesk test shop
  tooldesk test shop/lookup_order --case 'shipped order' --env local
  TOOLDESK_SECRET=... tooldesk test --file shop.json --origin http://localhost:3000 --junit report.xml --jobs 4"#;

/// Run the saved cases of a toolset or a tool
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    path: Option<String>,
    /// Run only the cases with this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    junit: JunitArg,
    /// How many cases run at once. With one they run in order. A case always waits for the captures that it needs
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Play each case's retry window in seconds, instead of making one attempt
    #[arg(long)]
    fast_forward: bool,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, tool) = args.file.toolset_or_tool(context, args.path.as_deref())?;
    let suite = Suite {
        tools: tool.map_or_else(|| source.tools(), |tool| Ok(vec![tool]))?,
        destination: args.destination.destination(&source)?,
        source,
        only: args.case.map(Only::Name),
        unsaved: Default::default(),
        jobs: args.jobs.get(),
        fast_forward: args.fast_forward,
    };
    let (name, say) = (suite.source.toolset().name.clone(), |message: &Message| out.say(message));
    let unfinished =
        |cases: &[CaseReport]| args.junit.save_interim(out, || junit::write_unfinished(&name, cases, &say));
    context.cancel_on_interrupt();
    let show = |cases: &[&CaseReport]| print(out, cases.iter().copied(), false);
    let report = context.desk.run_cases(&context.job, suite, show, unfinished).await?;
    print(out, report.cases.iter(), true);
    for case in report.cases.iter().filter(|case| !case.warnings.is_empty()) {
        let of_case = |message: &Message| message.clone().warning().for_tool(format!("{}: {}", case.tool, case.name));
        out.findings(&Vec::from_iter(case.warnings.iter().map(of_case)));
    }
    let tally = report.summary;
    out.line(out.say(&message!(
        "proof-cases-summary",
        passed = tally.passed,
        failed = tally.failed,
        skipped = tally.skipped,
        ms = report.duration_ms.ceil(),
    )));
    args.junit.save(out, || junit::write(&report, &say))?;
    out.result(&report);
    let mut failed = report.cases.iter().filter(|case| case.result == Grade::Fail);
    Ok(match report.ok {
        true => Exit::Success,
        false if report.had_none_to_send => Exit::BadInput,
        false if tally.failed > 0 && failed.all(|case| case.unreachable) => Exit::Unreachable,
        false => Exit::Failed,
    })
}

/// Skipped cases are printed last, since some are known only then.
fn print<'a>(out: Output, cases: impl Iterator<Item = &'a CaseReport>, skipped: bool) {
    let cases = cases.filter(|case| !out.json && (case.result == Grade::Skip) == skipped);
    let text: String = cases.map(|case| case_text(out, case)).collect();
    if !text.is_empty() {
        out.line(text.trim_end());
    }
}

fn case_text(out: Output, case: &CaseReport) -> String {
    let time = case.duration_ms.map(|ms| format!("  ({} ms)", ms.ceil())).unwrap_or_default();
    let mut text = format!("{}  {}: {}{time}\n", grade_text(case.result), case.tool, case.name);
    text.extend(case.reasons.iter().map(|reason| indented(&out.say(reason))));
    text.extend(case.details(&|message| out.say(message)).iter().map(|detail| indented(detail)));
    let captured = case.captured.iter().map(|it| message!("proof-cli-captured", name = it.name, value = it.value));
    text.extend(captured.map(|message| indented(&out.say(&message))));
    text
}
