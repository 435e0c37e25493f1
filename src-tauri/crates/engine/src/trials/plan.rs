//! Which trials are to run and what that takes. Nothing is sent here.

use std::sync::Arc;

use tooldesk_core::{
    Message, Problem, Result,
    chat::Offer,
    cost, limits, message,
    model::{Language, Model, OpenModel, Trial},
    trials::{Definitions, SeenTools},
};

use crate::{Desk, Source, chat::Asker, editing::OpenTrial};

pub struct TrialsWanted {
    pub source: Source,
    pub model: OpenModel,
    pub which: WhichTrials,
    /// For each trial that has no system prompt of its own.
    pub system: String,
    /// Without any, the one that the platform's model reads.
    pub languages: Vec<Language>,
    pub runs: usize,
    /// How many requests may be on their way at once.
    pub jobs: usize,
    /// For each request.
    pub timeout_s: u32,
}

pub enum WhichTrials {
    All,
    /// By their `uid`s.
    Only(Vec<String>),
    /// One that is not saved, and expects only a choice that could be sent.
    Prompt(String),
}

pub struct TrialPlan {
    pub(super) source: Source,
    pub(super) model: Model,
    pub(super) trials: Vec<OpenTrial>,
    pub(super) sides: Vec<Side>,
    pub(super) seen: SeenTools,
    pub(super) runs: usize,
    pub(super) jobs: usize,
    pub(super) is_prompt: bool,
    /// The trials run as they are saved, so the vault keeps the results.
    pub(super) is_kept: bool,
}

/// The toolset in one language.
pub(super) struct Side {
    pub language: Language,
    pub asker: Asker,
    pub definitions: Definitions,
}

impl Desk {
    pub fn plan_trials(&self, wanted: TrialsWanted) -> Result<TrialPlan> {
        let TrialsWanted { source, model, which, system, languages, runs, jobs, timeout_s } = wanted;
        if !(1..=limits::TRIAL_RUNS).contains(&runs) {
            return Err(Problem::from(message!("trials-runs-range", most = limits::TRIAL_RUNS)).in_field("runs"));
        }
        let (is_prompt, masker) = (matches!(which, WhichTrials::Prompt(_)), source.masker()?);
        let mut trials = match which {
            WhichTrials::All => source.trials()?,
            WhichTrials::Only(uids) => {
                let trials = Vec::from_iter(source.trials()?.into_iter().filter(|open| uids.contains(&open.trial.uid)));
                if trials.is_empty() { Err(message!("trials-gone")) } else { Ok(trials) }?
            }
            WhichTrials::Prompt(prompt) => {
                vec![OpenTrial { trial: Trial { prompt, ..Trial::default() }.checked()?, problem: None }]
            }
        };
        let Some(first) = trials.first() else { return Err(message!("trials-none").into()) };
        if let Some(problem) = first.problem.clone().filter(|_| trials.iter().all(|open| open.problem.is_some())) {
            return Err(problem.into());
        }
        source.check_prompt(if is_prompt { &first.trial.prompt } else { "" }, &system)?;
        for open in trials.iter_mut().filter(|open| open.trial.system.trim().is_empty() && !system.is_empty()) {
            open.trial.system.clone_from(&system);
        }

        let toolset = source.toolset();
        let tools = Vec::from_iter(source.tools()?.into_iter().map(|open| (open.id, Arc::new(open.entry))));
        let seen = SeenTools::new(toolset, tools.iter().map(|(id, entry)| (*id, &entry.tool)));
        let usual = toolset.model_language();
        let is_wanted = |it: &Language| languages.contains(it) || languages.is_empty() && *it == usual;
        let languages = Vec::from_iter(Language::ALL.into_iter().filter(is_wanted));
        let side = |language: Language| {
            let offer = Offer::new(model.model.api, toolset, tools.iter().cloned(), Some(language), &masker)?;
            let asker = self.asker(&source, model.clone(), Arc::new(offer))?.with_timeout(timeout_s);
            Ok(Side { language, asker, definitions: seen.definitions(language) })
        };
        let sides = languages.iter().copied().map(side).collect::<Result<Vec<_>>>()?;
        let is_written = |language| tools.iter().any(|(_, entry)| toolset.model_reads(&entry.tool) == Some(language));
        if !seen.is_bilingual() && languages != [usual] && (languages.len() > 1 || !is_written(languages[0])) {
            return Err(message!("trials-one-language").into());
        }
        let is_kept = source.id().is_some() && !is_prompt && system.is_empty();
        let plan = TrialPlan { source, model: model.model, trials, sides, seen, runs, jobs, is_prompt, is_kept };
        match plan.requests() {
            count if count > limits::TRIAL_REQUESTS => {
                Err(message!("trials-too-many-requests", count = count, most = limits::TRIAL_REQUESTS).into())
            }
            _ => Ok(plan),
        }
    }
}

impl TrialPlan {
    fn runnable(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|open| open.problem.is_none()).map(|open| &open.trial)
    }

    /// Why some of the trials cannot be run.
    pub fn problems(&self) -> impl Iterator<Item = &Message> {
        self.trials.iter().filter_map(|open| open.problem.as_ref())
    }

    pub fn requests(&self) -> usize {
        self.runnable().count() * self.sides.len() * self.runs
    }

    /// What all the requests send, by some measure of a text.
    fn size(&self, measure: fn(&str) -> usize) -> usize {
        let definitions: usize = self.sides.iter().map(|side| measure(side.asker.offer().json())).sum();
        let of_trial = |trial: &Trial| (measure(&trial.prompt) + measure(&trial.system)) * self.sides.len();
        self.runnable().map(|trial| definitions + of_trial(trial)).sum::<usize>() * self.runs
    }

    /// How many requests and about how many tokens, if either is large.
    pub fn announcement(&self) -> Option<Message> {
        let (requests, model) = (self.requests(), &self.model.name);
        let is_large = |tokens| requests > limits::UNANNOUNCED_REQUESTS || tokens > limits::UNANNOUNCED_TOKENS;
        // No token is shorter than a byte, so a small run does not load the tokenizer.
        let tokens =
            is_large(self.size(str::len)).then(|| self.size(cost::count)).filter(|tokens| is_large(*tokens))?;
        Some(message!(
            "trials-estimate",
            count = requests,
            token_count = crate::cost::rounded(tokens),
            model = model,
            origin = self.model.origin()
        ))
    }
}
