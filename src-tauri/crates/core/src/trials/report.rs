//! One run of the trials, as the command line prints it and as JUnit XML.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Confusion, LanguageComparison, RunVerdict, Score, TrialChange, TrialRecord, TrialResults, TrialState};
use crate::{
    Finding, Message,
    chat::{Asked, TokenUsage},
    excerpt::excerpt,
    json::JsonText,
    junit::{self, Flaw, TestCase},
    message,
    model::{Language, Trial},
    wire::Masker,
};

const NAME_CHARS: usize = 200;

type Say<'a> = &'a dyn Fn(&Message) -> String;

#[derive(Clone, Debug, Serialize)]
pub struct TrialsReport {
    pub ok: bool,
    pub toolset: String,
    pub model: String,
    pub summary: TrialTally,
    /// As the model's server counted.
    pub usage: TokenUsage,
    pub duration_ms: f64,
    /// Each in each language.
    pub trials: Vec<TrialReport>,
    pub totals: Vec<LanguageTotal>,
    pub languages: Option<LanguageComparison>,
    /// What the exporter says of the definitions, and what stopped the run.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TrialTally {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    pub skipped: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct LanguageTotal {
    pub language: Language,
    pub score: Score,
    pub headline: Option<Message>,
    pub change: Option<Message>,
    pub confusions: Vec<Confusion>,
}

impl From<&TrialResults> for LanguageTotal {
    fn from(results: &TrialResults) -> Self {
        let TrialResults { language, score, headline, change, confusions, .. } = results.clone();
        Self { language, score, headline, change, confusions }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TrialReport {
    /// Its prompt on one line, with a number if an earlier trial's reads the same.
    #[serde(skip)]
    pub name: String,
    pub prompt: String,
    pub language: Language,
    pub expected: Option<String>,
    pub result: TrialState,
    pub score: Score,
    pub change: Option<TrialChange>,
    /// Why it was not run, or not to its end.
    pub reason: Option<Message>,
    /// In the order in which they ended.
    pub runs: Vec<TrialRunReport>,
    /// The trial itself is at fault, and nothing was asked.
    #[serde(skip)]
    pub has_problem: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct TrialRunReport {
    pub verdict: RunVerdict,
    pub reasons: Vec<Message>,
    pub calls: Vec<ReportedCall>,
    pub text: String,
    pub usage: Option<TokenUsage>,
    pub duration_ms: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReportedCall {
    pub tool: String,
    pub arguments: JsonText,
}

impl TrialRunReport {
    /// It keeps `chars` of each text that the model wrote.
    pub fn new(asked: &Asked, verdict: RunVerdict, reasons: Vec<Message>, chars: usize) -> Self {
        let (calls, text, usage, duration_ms) = match asked {
            Asked::Chose { choice } => (&choice.calls[..], &choice.text, choice.usage, choice.time_ms),
            Asked::Failed { fault } => (&[][..], &fault.text, fault.usage, fault.time_ms),
        };
        let calls = calls.iter().map(|call| ReportedCall {
            tool: excerpt(&call.name, chars),
            arguments: JsonText(excerpt(call.arguments.as_str(), chars)),
        });
        Self { verdict, reasons, calls: calls.collect(), text: excerpt(text, chars), usage, duration_ms }
    }
}

impl TrialReport {
    /// A trial with a `problem` is an error before it starts.
    pub fn new(trial: &Trial, problem: Option<&Message>, language: Language, masker: &Masker) -> Self {
        let prompt = masker.mask(&trial.prompt).into_owned();
        Self {
            name: excerpt(&Vec::from_iter(prompt.split_whitespace()).join(" "), NAME_CHARS),
            prompt,
            language,
            expected: trial.tool_name().map(str::to_owned),
            result: if problem.is_some() { TrialState::Error } else { TrialState::Running },
            score: Score::default(),
            change: None,
            reason: problem.cloned(),
            runs: Vec::new(),
            has_problem: problem.is_some(),
        }
    }

    /// Takes its result from the runs that have ended.
    pub fn conclude(&mut self, record: &TrialRecord) {
        (self.result, self.score) = (TrialState::of(&record.trial, record), record.score());
    }

    /// Neither a reader nor a CI server could tell two of one name apart.
    pub fn number_namesakes(all: &mut [Self]) {
        let mut counts = HashMap::new();
        for trial in all {
            let count =
                counts.entry((trial.language.code(), trial.name.clone())).and_modify(|it| *it += 1).or_insert(1);
            if *count > 1 {
                trial.name += &format!(" ({count})");
            }
        }
    }

    pub fn headline(&self) -> Option<Message> {
        let Score { right, judged, .. } = self.score;
        (judged > 0).then(|| message!("trials-right", right = right, judged = judged))
    }

    /// What went wrong, each thing once and with how often.
    pub fn faults(&self, say: Say) -> Vec<String> {
        let mut counts = IndexMap::<_, usize>::new();
        for run in self.runs.iter().filter(|run| run.verdict != RunVerdict::Right) {
            *counts.entry(Vec::from_iter(run.reasons.iter().map(say)).join(" ")).or_default() += 1;
        }
        let reason = self.reason.as_ref().map(say).filter(|reason| !counts.contains_key(reason));
        let counted = |(text, count)| if self.runs.len() > 1 { format!("{count}× {text}") } else { text };
        counts.into_iter().map(counted).chain(reason).collect()
    }
}

impl TrialsReport {
    pub fn add_up(&mut self) {
        let count = |state| self.trials.iter().filter(|trial| trial.result == state).count();
        self.summary = TrialTally {
            passed: count(TrialState::Passed),
            failed: count(TrialState::Failed),
            errors: count(TrialState::Error),
            skipped: count(TrialState::Unfinished),
        };
        self.ok = self.summary.passed == self.trials.len();
        let usages = || self.trials.iter().flat_map(|trial| &trial.runs).filter_map(|run| run.usage);
        self.usage = TokenUsage {
            input: usages().map(|usage| usage.input).fold(0, u64::saturating_add),
            output: usages().map(|usage| usage.output).fold(0, u64::saturating_add),
        };
    }

    /// One suite for each language. A trial that is still running is an error, in case the run never ends.
    pub fn junit(&self, say: Say) -> String {
        let test_case = |trial: &TrialReport| {
            let unknown = (trial.result == TrialState::Running).then(|| message!("trials-no-result"));
            TestCase {
                suite: format!("{}.trials.{}", self.toolset, trial.language.code()),
                name: trial.name.clone(),
                duration_ms: trial.runs.iter().map(|run| run.duration_ms).sum(),
                flaw: match trial.result {
                    TrialState::Passed => None,
                    TrialState::Failed => Some(Flaw::Failure),
                    TrialState::Error | TrialState::Running => Some(Flaw::Error),
                    TrialState::Unfinished | TrialState::NotRun => Some(Flaw::Skipped),
                },
                reasons: (trial.headline().iter().map(|headline| say(headline) + "."))
                    .chain(trial.faults(say))
                    .chain(unknown.iter().map(say))
                    .collect(),
                details: Vec::new(),
            }
        };
        let mut cases = Vec::from_iter(self.trials.iter().map(test_case));
        cases.sort_by(|one, other| one.suite.cmp(&other.suite));
        junit::write(&self.toolset, &cases, self.duration_ms)
    }
}
