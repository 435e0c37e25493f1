//! What is remembered of one trial with one model in one language.

use std::iter::Sum;

use jsonschema::json::cmp::equal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Judged, NewIds, RunVerdict};
use crate::{
    Message,
    chat::Asked,
    json,
    model::{Exchange, Outcome, Trial},
    wire::TextPiece,
};

/// Of one run's response, and of the model's text in it.
const KEPT_REPLY_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Score {
    pub right: usize,
    /// The runs in which the model chose, rightly or not.
    pub judged: usize,
    pub errors: usize,
}

impl Sum for Score {
    fn sum<Scores: Iterator<Item = Self>>(scores: Scores) -> Self {
        scores.fold(Self::default(), |sum, next| Self {
            right: sum.right + next.right,
            judged: sum.judged + next.judged,
            errors: sum.errors + next.errors,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrialRecord {
    /// As it was when it ran.
    pub trial: Trial,
    /// Tells the latest runs from those that another process makes at the same time.
    pub round: String,
    /// The digest of the definitions that they were given.
    pub definitions: String,
    /// `None` until that run has ended.
    pub runs: Vec<Option<Judged>>,
    /// The last finished scores with two different definitions, the later first. So one is always from before an edit.
    earlier: Vec<Baseline>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Baseline {
    pub definitions: String,
    pub score: Score,
}

impl TrialRecord {
    /// For runs that are about to be made.
    pub fn begin(trial: &Trial, round: &str, definitions: &str, runs: usize, last: Option<Self>) -> Self {
        let mut earlier = Vec::new();
        if let Some(last) = last.filter(|last| last.is_of(trial)) {
            earlier.extend(last.finished().map(|score| Baseline { definitions: last.definitions.clone(), score }));
            earlier.extend(last.earlier);
            earlier.dedup_by(|older, newer| older.definitions == newer.definitions);
            earlier.truncate(2);
        }
        Self {
            trial: trial.clone(),
            round: round.into(),
            definitions: definitions.into(),
            runs: vec![None; runs],
            earlier,
        }
    }

    /// Whether `trial` still asks and expects the same. Its share has no say in a run.
    pub fn is_of(&self, trial: &Trial) -> bool {
        let arguments =
            |it: &Trial| it.expect.arguments.as_ref().and_then(|text| text.parse().ok()).unwrap_or_default();
        (&self.trial.prompt, &self.trial.system, self.trial.tool_key())
            == (&trial.prompt, &trial.system, trial.tool_key())
            && equal(&arguments(&self.trial), &arguments(trial))
    }

    pub fn score(&self) -> Score {
        let count = |verdict| self.runs.iter().flatten().filter(|run| run.verdict == verdict).count();
        let errors = count(RunVerdict::Error);
        Score { right: count(RunVerdict::Right), judged: self.runs.iter().flatten().count() - errors, errors }
    }

    pub fn has_ended(&self) -> bool {
        self.runs.iter().all(Option::is_some)
    }

    /// Its score, if that can be compared: it was not cancelled, and the model chose at least once.
    pub(super) fn finished(&self) -> Option<Score> {
        Some(self.score()).filter(|score| self.has_ended() && score.judged > 0)
    }

    pub(super) fn baseline(&self) -> Option<&Baseline> {
        self.earlier.iter().find(|earlier| earlier.definitions != self.definitions)
    }

    /// The digests of the definitions that it refers to.
    pub fn rests_on(&self) -> impl Iterator<Item = &String> {
        self.earlier.iter().map(|earlier| &earlier.definitions).chain([&self.definitions])
    }

    pub fn renumber(&mut self, new_ids: NewIds) {
        let chosen = self.runs.iter_mut().flatten().filter_map(|run| run.instead.as_mut()).map(|tool| &mut tool.id);
        chosen.chain(self.trial.expect.tool.as_mut().map(|tool| &mut tool.id)).for_each(|id| *id = id.map(new_ids));
    }
}

/// One run in full, but for the definitions in its request, which all runs share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptRun {
    pub asked: Asked,
    pub reasons: Vec<Message>,
    /// Where they were in the request's body.
    tools_at: Option<usize>,
}

impl KeptRun {
    /// With the definitions that were taken out.
    pub fn new(mut asked: Asked, reasons: Vec<Message>) -> (Self, String) {
        cut(match &mut asked {
            Asked::Chose { choice } => &mut choice.text,
            Asked::Failed { fault } => &mut fault.text,
        });
        let Exchange { request, outcome, .. } = exchange_of(&mut asked);
        if let Outcome::Replied { reply } = outcome {
            reply.cut |= cut(&mut reply.body);
        }
        let (mut tools_at, mut tools) = (None, String::new());
        if let [TextPiece::Text { text: body }] = &mut request.body.0[..]
            && let Some(found) = json::text_at(body, "/tools")
        {
            let at = found.as_ptr().addr() - body.as_ptr().addr();
            (tools_at, tools) = (Some(at), found.to_owned());
            *body = [&body[..at], &body[at + tools.len()..]].concat();
        }
        (Self { asked, reasons, tools_at }, tools)
    }

    /// As it was, given the definitions that [`Self::new`] took out.
    pub fn whole(mut self, tools: &str) -> (Asked, Vec<Message>) {
        if let [TextPiece::Text { text: body }] = &mut exchange_of(&mut self.asked).request.body.0[..]
            && let Some(at) = self.tools_at.filter(|at| body.is_char_boundary(*at))
        {
            body.insert_str(at, tools);
        }
        (self.asked, self.reasons)
    }

    pub fn renumber(&mut self, new_ids: NewIds) {
        let tools: Vec<_> = match &mut self.asked {
            Asked::Chose { choice } => choice.calls.iter_mut().filter_map(|call| call.tool.as_mut()).collect(),
            Asked::Failed { fault } => fault.refused.iter_mut().map(|refused| &mut refused.tool).collect(),
        };
        tools.into_iter().for_each(|tool| tool.id = tool.id.map(new_ids));
    }
}

fn cut(text: &mut String) -> bool {
    let is_long = text.len() > KEPT_REPLY_BYTES;
    if is_long {
        *text = format!("{}…", &text[..text.floor_char_boundary(KEPT_REPLY_BYTES)]);
    }
    is_long
}

fn exchange_of(asked: &mut Asked) -> &mut Exchange {
    match asked {
        Asked::Chose { choice } => &mut choice.exchange,
        Asked::Failed { fault } => &mut fault.exchange,
    }
}
