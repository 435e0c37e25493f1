//! Scores side by side: before and after an edit, and in the two languages.

use std::cmp::Ordering;

use serde::Serialize;
use ts_rs::TS;

use super::{Score, TrialResults};
use crate::{Message, message};

const NAMED_TOOLS: usize = 3;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrialChange {
    /// In runs, or in percentage points where their number differs.
    pub label: String,
    pub direction: ChangeDirection,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeDirection {
    Better,
    Worse,
    Same,
}

/// Two scores of one trial, each with some judged run.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub before: Score,
    pub now: Score,
}

impl Pair {
    pub fn change(self, edited: &[&str]) -> TrialChange {
        let Self { before, now } = self;
        let (direction, sign) = match (now.right * before.judged).cmp(&(before.right * now.judged)) {
            Ordering::Greater => (ChangeDirection::Better, "+"),
            Ordering::Less => (ChangeDirection::Worse, "−"),
            Ordering::Equal => (ChangeDirection::Same, ""),
        };
        let label = match direction {
            ChangeDirection::Same => "0".to_owned(),
            _ if before.judged == now.judged => format!("{sign}{}", now.right.abs_diff(before.right)),
            _ => format!("{sign}{}%", percent((share(now) - share(before)).abs())),
        };
        let message = message!("trials-was-of", right = before.right, judged = before.judged, tools = listed(edited));
        TrialChange { label, direction, message }
    }
}

/// `is_all` if these are all the trials that the total beside it counts.
pub(super) fn change_in_all(pairs: &[Pair], is_all: bool, edited: &[&str]) -> Option<Message> {
    let (now, tools): (Score, _) = (pairs.iter().map(|pair| pair.now).sum(), listed(edited));
    if pairs.is_empty() {
        return None;
    }
    if is_all && pairs.iter().all(|pair| pair.before.judged == pair.now.judged) {
        let right: usize = pairs.iter().map(|pair| pair.before.right).sum();
        return Some(message!("trials-was", right = right, tools = tools));
    }
    // Each trial weighs the same before as now, however often it ran then.
    let before: f64 = pairs.iter().map(|pair| share(pair.before) * pair.now.judged as f64).sum();
    let (before, now) = (percent(before / now.judged as f64), percent(share(now)));
    Some(match is_all {
        true => message!("trials-was-percent", now = now, before = before, tools = tools),
        false => message!("trials-was-some", count = pairs.len(), now = now, before = before, tools = tools),
    })
}

/// The first few names.
pub(super) fn listed(names: &[&str]) -> String {
    let shown = names[..names.len().min(NAMED_TOOLS)].join(", ");
    if names.len() > NAMED_TOOLS { format!("{shown} (+{})", names.len() - NAMED_TOOLS) } else { shown }
}

fn share(score: Score) -> f64 {
    score.right as f64 / score.judged as f64
}

/// Only none is 0, and only all is 100.
fn percent(share: f64) -> f64 {
    let rounded = (share * 100.0).round();
    if share > 1e-9 && share < 1.0 - 1e-9 { rounded.clamp(1.0, 99.0) } else { rounded }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LanguageComparison {
    pub en: Score,
    pub ru: Score,
    pub message: Message,
    /// Those with current, finished results in both.
    pub trials: Vec<TrialLanguages>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrialLanguages {
    pub id: String,
    pub prompt: String,
    pub en: Score,
    pub ru: Score,
}

impl LanguageComparison {
    /// Both list the same trials.
    pub fn new(en: &TrialResults, ru: &TrialResults) -> Option<Self> {
        let both = en.trials.iter().zip(&ru.trials).filter(|(en, ru)| en.can_be_compared() && ru.can_be_compared());
        let trials = Vec::from_iter(both.map(|(en, ru)| TrialLanguages {
            id: en.id.clone(),
            prompt: en.prompt.clone(),
            en: en.score,
            ru: ru.score,
        }));
        // The mean of the trials' shares, which holds when one language has had more runs of some.
        let mean = |score: fn(&TrialLanguages) -> Score| {
            percent(trials.iter().map(|it| share(score(it))).sum::<f64>() / trials.len() as f64)
        };
        let (en, ru): (Score, Score) = (trials.iter().map(|it| it.en).sum(), trials.iter().map(|it| it.ru).sum());
        let message = match trials.iter().all(|it| it.en.judged == it.ru.judged) {
            true => message!("trials-languages", en = en.right, ru = ru.right, judged = en.judged),
            false => message!("trials-languages-percent", en = mean(|it| it.en), ru = mean(|it| it.ru)),
        };
        (!trials.is_empty()).then_some(Self { en, ru, message, trials })
    }
}
