use std::num::NonZeroUsize;

use tooldesk_core::{
    Message, Result, limits, message,
    model::Language,
    trials::{RunMark, RunVerdict, TrialReport, TrialState, TrialsReport},
};
use tooldesk_engine::trials::{TrialsWanted, WhichTrials};

use super::check::indented;
use crate::{Exit, context::Context, junit::JunitArg, output::Output, select::FileArg};

const EXAMPLES: &str = r#"The model is --model, or else the one in TOOLDESK_MODEL_URL, TOOLDESK_MODEL, TOOLDESK_MODEL_KEY and
TOOLDESK_MODEL_API, or else the one chosen in the window.

Examples:
  tooldesk try shop --runs 5
  tooldesk try shop --prompt 'Where is order A-1042?'
  TOOLDESK_MODEL_URL=http://localhost:11434/v1 TOOLDESK_MODEL=qwen3 tooldesk try --file shop.yaml --junit trials.xml"#;

/// Ask a model which tool it would call, for the saved trials or one prompt. No tool is called
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    /// Ask this instead of the saved trials, and print the choice
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prompt: Option<String>,
    /// The system prompt, wherever a trial has none. Results with it are not kept
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    system: Option<String>,
    /// How many times to ask each prompt, up to 100
    #[arg(long, value_name = "N", default_value = "1")]
    runs: usize,
    /// One of the models in Settings
    #[arg(long, value_name = "LABEL")]
    model: Option<String>,
    /// The language of the descriptions [default: the one that the platform's model reads]
    #[arg(long, value_parser = ["en", "ru", "both"])]
    language: Option<String>,
    #[command(flatten)]
    junit: JunitArg,
    /// How many requests go at once
    #[arg(long, short, value_name = "N", default_value = "4")]
    jobs: NonZeroUsize,
    /// How long the model may take over each request
    #[arg(long, value_name = "SECONDS", default_value_t = limits::MODEL_TIMEOUT_S, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    file: FileArg,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (out, is_prompt) = (context.out, args.prompt.is_some());
    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let is_wanted = |it: &Language| args.language.as_deref().is_some_and(|code| code == "both" || code == it.code());
    let languages = Vec::from_iter(Language::ALL.into_iter().filter(is_wanted));
    let printer = Printer { out, is_prompt, names_language: languages.len() > 1 };
    let plan = context.desk.plan_trials(TrialsWanted {
        source,
        model: context
            .desk
            .model_for_command_line(&context.job, args.model.as_deref(), || context.unlocked().map(drop))?,
        which: args.prompt.map_or(WhichTrials::All, WhichTrials::Prompt),
        system: args.system.unwrap_or_default(),
        languages,
        runs: args.runs,
        jobs: args.jobs.get(),
        timeout_s: args.timeout,
    })?;
    // In CI the run could not pass, so no token is spent on it.
    if let Some(problem) = plan.problems().next().filter(|_| args.file.file.is_some()) {
        return Err(problem.clone().into());
    }
    match plan.announcement() {
        Some(announcement) if context.terminal.is_interactive() && !context.terminal.agrees() => {
            context.job.confirm(announcement).await?;
        }
        Some(announcement) => out.note(&announcement),
        None => {}
    }

    args.junit.check_writable(out)?;
    context.cancel_on_interrupt();
    let (say, mut printed) = (|message: &Message| out.say(message), 0);
    let show = |report: &TrialsReport| {
        args.junit.save_interim(out, || report.junit(&say));
        for trial in report.trials[printed..].iter().take_while(|trial| trial.result != TrialState::Running) {
            printer.trial(trial, None);
            printed += 1;
        }
    };
    let end = context.desk.run_trials(&context.job, &plan, show).await?;
    let (report, stopped) = (end.report, end.stopped.map(|fault| fault.error.message));
    report.trials[printed..].iter().for_each(|trial| printer.trial(trial, stopped.as_ref()));
    out.findings(&report.findings);
    printer.totals(&report);
    args.junit.save(out, || report.junit(&say))?;
    out.result(&report);
    Ok(match report.summary {
        _ if report.ok => Exit::Success,
        tally if tally.failed > 0 || tally.errors == 0 => Exit::Failed,
        _ if report.trials.iter().any(|trial| trial.has_problem) => Exit::BadInput,
        _ => Exit::Unreachable,
    })
}

/// What a model wrote never starts a line, where it could pass for a result or for a command to the CI server.
fn detail(text: &str) -> String {
    indented(&text.replace('\n', " "))
}

struct Printer {
    out: Output,
    is_prompt: bool,
    names_language: bool,
}

impl Printer {
    fn tag(&self, language: Language) -> String {
        if self.names_language { format!("[{}] ", language.code()) } else { String::new() }
    }

    /// What `stopped` the run is said once, after all the trials.
    fn trial(&self, trial: &TrialReport, stopped: Option<&Message>) {
        let (out, tag) = (self.out, self.tag(trial.language));
        if self.is_prompt {
            return self.choices(trial, stopped);
        }
        let grade = match trial.result {
            TrialState::Passed => "pass",
            TrialState::Failed => "FAIL",
            TrialState::Error => "ERR ",
            TrialState::NotRun | TrialState::Running | TrialState::Unfinished => "skip",
        };
        let score = trial.headline().map(|headline| format!("  ({})", out.say(&headline))).unwrap_or_default();
        let mut text = format!("{grade}  {tag}{}{score}\n", trial.name);
        let stopped = stopped.map(|message| out.say(message));
        let faults = trial.faults(&|message| out.say(message));
        let is_news = |fault: &&String| stopped.as_ref().is_none_or(|stopped| !fault.ends_with(stopped));
        text.extend(faults.iter().filter(is_news).map(|fault| detail(fault)));
        out.line(text.trim_end());
    }

    fn choices(&self, trial: &TrialReport, stopped: Option<&Message>) {
        let (out, tag) = (self.out, self.tag(trial.language));
        for run in trial.runs.iter().filter(|run| stopped.is_none() || run.reasons.first() != stopped) {
            let mut lines = Vec::from_iter(run.calls.iter().map(|call| format!("{} {}", call.tool, call.arguments.0)));
            if lines.is_empty() {
                let verdict = if run.verdict == RunVerdict::Error { run.verdict } else { RunVerdict::NoTool };
                lines.push(out.say(&RunMark::from(verdict).label));
            }
            let mut text: String = lines.iter().map(|line| format!("→ {tag}{}\n", line.replace('\n', " "))).collect();
            text += &detail(&Vec::from_iter(run.reasons.iter().map(|reason| out.say(reason))).join(" "));
            text.extend(run.text.trim().lines().map(|line| indented(&format!("> {line}"))));
            out.line(text.trim_end());
        }
    }

    fn totals(&self, report: &TrialsReport) {
        let out = self.out;
        if self.is_prompt && report.trials.iter().all(|trial| trial.score.judged == 0) {
            return;
        }
        for total in report.totals.iter().filter(|total| total.score.judged > 0) {
            let said = Vec::from_iter(total.headline.iter().chain(&total.change).map(|message| out.say(message)));
            let mut text = format!("\n{}{}\n", self.tag(total.language), said.join(" · "));
            for trial in report.trials.iter().filter(|trial| trial.language == total.language) {
                let change = trial.change.iter().filter(|change| change.label != "0");
                text.extend(change.map(|change| format!("{:>5} {}\n", change.label, trial.name)));
            }
            text.extend(total.confusions.iter().map(|confusion| detail(&out.say(&confusion.message))));
            out.line(text.trim_end());
        }
        report.languages.iter().for_each(|languages| out.line(format!("\n{}", out.say(&languages.message))));
        let (tally, usage, ms) = (report.summary, report.usage, report.duration_ms.ceil());
        let summary = message!(
            "trials-cli-summary",
            passed = tally.passed,
            failed = tally.failed,
            errors = tally.errors,
            skipped = tally.skipped,
        );
        let parts = [
            (!self.is_prompt).then_some(summary),
            (usage.input > 0).then(|| message!("trials-cli-tokens", input = usage.input, output = usage.output)),
            Some(message!("trials-cli-time", ms = ms)),
        ];
        out.line(Vec::from_iter(parts.iter().flatten().map(|part| out.say(part))).join(" · "));
    }
}
