use tooldesk_core::{
    limits,
    model::{Language, ModelId, ToolsetId},
    trials::TrialResults,
};

use crate::trials::{OpenedRun, TrialsEnd, TrialsWanted, WhichTrials};

const AT_ONCE: usize = 4;

commands! { |desk, job|
    /// Every saved trial, with this model's latest results. No language is the one that the platform's model reads.
    trial_results(toolset: ToolsetId, model: Option<ModelId>, language: Option<Language>) -> TrialResults =
        desk.trial_results(toolset, model.as_ref(), language);
    /// Asks first if the run is large. Results are stored before each notice of progress.
    run_trials(toolset: ToolsetId, model: ModelId, only: Option<Vec<String>>, runs: usize, languages: Vec<Language>) -> TrialsEnd = {
        let (source, model, system) = (desk.source(toolset)?, desk.open_model(&model)?, String::new());
        let which = only.map_or(WhichTrials::All, WhichTrials::Only);
        let (jobs, timeout_s) = (AT_ONCE, limits::MODEL_TIMEOUT_S);
        let plan = desk.plan_trials(TrialsWanted { source, model, which, system, languages, runs, jobs, timeout_s })?;
        if let Some(announcement) = plan.announcement() {
            job.confirm(announcement).await?;
        }
        desk.run_trials(job, &plan, |_| {}).await
    };
    trial_run(toolset: ToolsetId, model: ModelId, language: Option<Language>, trial: String, index: usize) -> OpenedRun =
        desk.trial_run(toolset, &model, language, &trial, index);
}
