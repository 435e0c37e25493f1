//! The stored results of a toolset's trials, beside the trials and definitions as they are now.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard},
};

use serde::Serialize;
use tooldesk_core::{
    Message, ProblemKind, Result,
    chat::{Asked, ModelFault, ModelPrompt},
    message,
    model::{Language, Model, ModelId, ToolsetId},
    trials::{LanguageComparison, ListedTrial, RunMark, SeenTools, TrialRecord, TrialResults},
};
use tooldesk_vault::TrialSeries;
use ts_rs::TS;

use super::series;
use crate::{
    Desk, Source,
    editing::OpenTrial,
    lock,
    trying::{AskedPrompt, Tried},
};

/// The runs that this process is making, at most one for each toolset.
#[derive(Default)]
pub(crate) struct RunningTrials(Mutex<HashMap<ToolsetId, Arc<Begun>>>);

pub(super) struct Begun {
    pub toolset: ToolsetId,
    /// As they were before any run ended.
    pub records: Vec<(TrialSeries, TrialRecord)>,
}

pub(super) struct Claim<'a>(&'a RunningTrials, ToolsetId);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.lock().remove(&self.1);
    }
}

impl RunningTrials {
    fn lock(&self) -> MutexGuard<'_, HashMap<ToolsetId, Arc<Begun>>> {
        lock(&self.0)
    }

    pub(super) fn claim(&self, begun: Begun) -> Result<Claim<'_>> {
        let (mut all, toolset) = (self.lock(), begun.toolset);
        if all.contains_key(&toolset) {
            return Err(message!("trials-already-running").because(ProblemKind::Conflict));
        }
        all.insert(toolset, Arc::new(begun));
        Ok(Claim(self, toolset))
    }
}

#[derive(Serialize, TS)]
pub struct OpenedRun {
    pub mark: RunMark,
    /// Why it is not right.
    pub reasons: Vec<Message>,
    pub prompt: String,
    pub system: String,
    /// Its call can be sent as that of any Try.
    pub tried: Option<Tried>,
    pub failure: Option<ModelFault>,
}

impl Desk {
    /// Without a model the trials have no results. It reads no secret.
    pub fn trial_results(
        &self,
        toolset: ToolsetId,
        model: Option<&ModelId>,
        language: Option<Language>,
    ) -> Result<TrialResults> {
        let (source, model) = (self.source(toolset)?, self.find_model(model)?);
        let (trials, begun) = (source.trials()?, self.running_trials.lock().get(&toolset).cloned());
        let seen = self.seen_tools.get(&*self.vault()?, toolset, || {
            let now = self.source(toolset)?;
            Ok(SeenTools::new(now.toolset(), now.tools()?.iter().map(|open| (open.id, open.tool()))))
        })?;
        let in_language = |language| {
            let series = model.as_ref().map(|model| series(toolset, model, language));
            let mut records =
                series.as_ref().map(|it| self.vault()?.trial_records(it)).transpose()?.unwrap_or_default();
            let mut running = HashSet::new();
            for (_, new) in begun.iter().flat_map(|it| &it.records).filter(|(of, _)| Some(of) == series.as_ref()) {
                let stored = records.remove(&new.trial.uid).filter(|stored| stored.round == new.round);
                let record = stored.unwrap_or_else(|| new.clone());
                running.extend((!record.has_ended()).then_some(&new.trial.uid));
                records.insert(new.trial.uid.clone(), record);
            }
            let listed = trials.iter().map(|OpenTrial { trial, problem }| ListedTrial {
                trial,
                problem: problem.as_ref(),
                record: records.get(&trial.uid),
                is_running: running.contains(&trial.uid),
            });
            results_of(&source, &Vec::from_iter(listed), &seen, language)
        };
        let language = language.unwrap_or_else(|| source.toolset().model_language());
        let mut results = in_language(language)?;
        results.running = begun.is_some();
        if results.is_bilingual {
            let other = in_language(language.other())?;
            let (en, ru) = if language == Language::En { (&results, &other) } else { (&other, &results) };
            results.languages = LanguageComparison::new(en, ru);
        }
        Ok(results)
    }

    pub fn trial_run(
        &self,
        toolset: ToolsetId,
        model: &ModelId,
        language: Option<Language>,
        trial: &str,
        index: usize,
    ) -> Result<OpenedRun> {
        let (vault, model) = (self.vault()?, self.find_model(Some(model))?.ok_or_else(|| message!("model-gone"))?);
        let language = language.unwrap_or(vault.toolset(toolset)?.toolset.model_language());
        let not_kept = || message!("trials-run-not-kept");
        let (record, run, tools) =
            vault.trial_run(&series(toolset, &model, language), trial, index)?.ok_or_else(not_kept)?;
        let mark = record.runs.get(index).and_then(Option::as_ref).ok_or_else(not_kept)?.verdict.into();
        let ((asked, reasons), prompt, system) = (run.whole(&tools), record.trial.prompt, record.trial.system);
        let (tried, failure) = match asked {
            Asked::Chose { choice } => {
                let prompt = ModelPrompt { text: prompt.clone(), system: system.clone() };
                let asking = AskedPrompt { toolset, model, prompt, language: Some(language) };
                (Some(self.hold_choice(asking, choice)), None)
            }
            Asked::Failed { fault } => (None, Some(fault)),
        };
        Ok(OpenedRun { mark, reasons, prompt, system, tried, failure })
    }

    fn find_model(&self, id: Option<&ModelId>) -> Result<Option<Model>> {
        Ok(self.vault()?.models()?.into_iter().map(|(model, _)| model).find(|model| Some(&model.id) == id))
    }
}

pub(super) fn results_of(
    source: &Source,
    trials: &[ListedTrial],
    seen: &SeenTools,
    language: Language,
) -> Result<TrialResults> {
    let mut earlier = HashMap::new();
    if let Some((vault, id)) = source.in_vault() {
        let digests: HashSet<_> = trials.iter().filter_map(|it| it.record).flat_map(TrialRecord::rests_on).collect();
        for digest in digests {
            earlier.extend(vault.trial_definitions(id, digest)?.map(|found| (digest.clone(), found)));
        }
    }
    Ok(TrialResults::new(trials, seen, language, &earlier))
}
