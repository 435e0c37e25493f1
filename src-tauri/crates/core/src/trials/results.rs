//! A toolset's trials with their latest results, for one model in one language.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::{
    Confusion, Definitions, LanguageComparison, RunMark, Score, SeenTools, TrialChange, TrialRecord, TrialTool,
    comparing::{Pair, change_in_all, listed},
    confusions::{confusions, expected_by},
};
use crate::{
    Message,
    grade::Grade,
    message,
    model::{Language, Trial},
};

/// A trial as it is now, with what is known of it.
pub struct ListedTrial<'a> {
    pub trial: &'a Trial,
    /// Why it cannot be run.
    pub problem: Option<&'a Message>,
    pub record: Option<&'a TrialRecord>,
    pub is_running: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrialResults {
    pub language: Language,
    pub is_bilingual: bool,
    pub running: bool,
    pub trials: Vec<TrialResult>,
    /// Of the results that are not out of date.
    pub score: Score,
    pub grade: Option<Grade>,
    pub headline: Option<Message>,
    /// Since the definitions were last edited.
    pub change: Option<Message>,
    pub notes: Vec<Message>,
    pub confusions: Vec<Confusion>,
    pub languages: Option<LanguageComparison>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrialResult {
    pub id: String,
    pub prompt: String,
    pub expected: Option<TrialTool>,
    /// Why it cannot be run.
    pub problem: Option<Message>,
    /// One that has not ended is absent.
    pub runs: Vec<Option<RunMark>>,
    pub score: Score,
    pub state: TrialState,
    /// Why its runs no longer count.
    pub outdated: Option<Message>,
    pub change: Option<TrialChange>,
    pub confusions: Vec<Confusion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TrialState {
    NotRun,
    Running,
    Unfinished,
    Passed,
    Failed,
    Error,
}

impl TrialState {
    /// It has failed only if it would have even with every error and every run that was not made counted as right.
    pub(super) fn of(trial: &Trial, record: &TrialRecord) -> Self {
        let (Score { right, judged, errors }, all) = (record.score(), record.runs.len());
        match () {
            () if !trial.passes(all - (judged - right), all) => Self::Failed,
            () if errors > 0 => Self::Error,
            () if judged < all => Self::Unfinished,
            () => Self::Passed,
        }
    }
}

impl TrialResult {
    pub(super) fn can_be_compared(&self) -> bool {
        self.outdated.is_none() && self.score.judged > 0 && self.runs.iter().all(Option::is_some)
    }
}

impl TrialResults {
    /// `earlier` has the definitions that the records rest on, by their digests.
    pub fn new(
        trials: &[ListedTrial],
        seen: &SeenTools,
        language: Language,
        earlier: &HashMap<String, Definitions>,
    ) -> Self {
        let now = seen.definitions(language);
        let edited: HashMap<_, _> = earlier.iter().map(|(digest, then)| (digest, now.edited_since(then))).collect();
        let edited_since = |digest: &String| edited.get(digest).map_or(&[][..], |names| names);
        let (mut current, mut pairs, mut stale, mut rows) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut baselines = IndexSet::new();
        for &ListedTrial { trial, problem, record, is_running } in trials {
            let mut row = TrialResult {
                id: trial.uid.clone(),
                prompt: trial.prompt.clone(),
                expected: expected_by(trial),
                problem: problem.cloned(),
                runs: Vec::new(),
                score: Score::default(),
                state: TrialState::NotRun,
                outdated: None,
                change: None,
                confusions: Vec::new(),
            };
            if let Some(record) = record {
                row.runs = record.runs.iter().map(|run| run.as_ref().map(|run| run.verdict.into())).collect();
                row.score = record.score();
                row.state = if is_running { TrialState::Running } else { TrialState::of(trial, record) };
                if !record.is_of(trial) {
                    row.outdated = Some(message!("trials-outdated-trial"));
                } else if record.definitions != now.digest {
                    let tools = listed(edited_since(&record.definitions));
                    row.outdated = Some(message!("trials-outdated-definitions", tools = tools));
                    stale.push(&record.definitions);
                } else {
                    row.confusions = confusions(&[record], seen, language);
                    current.push(record);
                    if let Some((now, baseline)) = record.finished().zip(record.baseline()) {
                        let pair = Pair { before: baseline.score, now };
                        row.change = Some(pair.change(edited_since(&baseline.definitions)));
                        pairs.push(pair);
                        baselines.insert(&baseline.definitions);
                    }
                }
            }
            rows.push(row);
        }

        let all_edited_since = |digests: IndexSet<&String>| {
            Vec::from_iter(digests.into_iter().flat_map(edited_since).copied().collect::<IndexSet<_>>())
        };
        let score: Score = current.iter().map(|record| record.score()).sum();
        let count = |state| rows.iter().filter(|row| row.outdated.is_none() && row.state == state).count();
        let (failed, unfinished) = (count(TrialState::Failed), count(TrialState::Unfinished));
        let running = count(TrialState::Running) > 0;
        let unrunnable = rows.iter().filter(|row| row.problem.is_some()).count();
        let is_all = pairs.iter().map(|pair| pair.now.judged).sum::<usize>() == score.judged;
        let stale_tools = listed(&all_edited_since(stale.iter().copied().collect()));
        let notes = [
            (score.errors > 0).then(|| message!("trials-note-errors", count = score.errors)),
            (unfinished > 0).then(|| message!("trials-note-unfinished", count = unfinished)),
            (unrunnable > 0).then(|| message!("trials-note-unrunnable", count = unrunnable)),
            (!stale.is_empty()).then(|| message!("trials-note-outdated", count = stale.len(), tools = stale_tools)),
        ];
        Self {
            language,
            is_bilingual: seen.is_bilingual(),
            running,
            score,
            grade: match () {
                () if score.errors > 0 => Some(Grade::Fail),
                () if score.judged == 0 => None,
                () if failed + unfinished + unrunnable > 0 || running && score.right < score.judged => {
                    Some(Grade::Warn)
                }
                () => Some(Grade::Pass),
            },
            headline: match score {
                Score { judged: 0, errors: 0, .. } => None,
                Score { judged: 0, .. } => Some(message!("trials-no-choice")),
                Score { right, judged, .. } => Some(message!("trials-right", right = right, judged = judged)),
            },
            change: change_in_all(&pairs, is_all, &all_edited_since(baselines)).filter(|_| !running),
            notes: notes.into_iter().flatten().collect(),
            confusions: confusions(&current, seen, language),
            languages: None,
            trials: rows,
        }
    }
}
