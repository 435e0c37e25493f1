//! Asks the model for each run of each trial, a few at once.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream::FuturesUnordered};
use serde::Serialize;
use tooldesk_core::{
    Finding, Message, Result,
    chat::{Asked, ModelFault, ModelPrompt},
    message,
    trials::{
        KeptRun, LanguageComparison, LanguageTotal, ListedTrial, TrialRecord, TrialReport, TrialRunReport, TrialState,
        TrialsReport, digest, judge,
    },
};
use tooldesk_vault::{EndedRun, TrialSeries};
use ts_rs::TS;

use super::{
    TrialPlan,
    results::{Begun, results_of},
    series,
};
use crate::{Desk, Job, desk::random_bytes};

/// Runs are stored and shown this far apart, so that quick ones cost one write and not one each.
const BATCH_EVERY: Duration = Duration::from_millis(200);
/// Of each text of the model's in the report of a saved trial.
const REPORTED_CHARS: usize = 2000;

#[derive(Serialize, TS)]
pub struct TrialsEnd {
    #[serde(skip)]
    pub report: TrialsReport,
    /// What made the remaining runs pointless. No trial's results have it.
    pub stopped: Option<ModelFault>,
}

/// One trial in one language. The report's trials are in the same order.
struct Entry {
    trial: usize,
    side: usize,
    /// Absent if it cannot be run.
    record: Option<TrialRecord>,
}

struct Unstored {
    entry: usize,
    number: usize,
    is_first: bool,
    run: KeptRun,
}

struct Running<'p> {
    plan: &'p TrialPlan,
    /// One for each side, if the results are kept.
    series: Vec<TrialSeries>,
    entries: Vec<Entry>,
    report: TrialsReport,
    stopped: Option<ModelFault>,
    done: usize,
    unstored: Vec<Unstored>,
    /// For each side, the digest and the text of what its requests share.
    offers: Vec<Option<(String, String)>>,
}

impl Desk {
    /// `show` gets the report at the start and whenever runs have ended. Cancelling keeps those that have.
    pub async fn run_trials(
        &self,
        job: &Job,
        plan: &TrialPlan,
        mut show: impl FnMut(&TrialsReport) + Send,
    ) -> Result<TrialsEnd> {
        let mut running = Running::new(plan)?;
        let _claim = running.begun().map(|begun| self.running_trials.claim(begun)).transpose()?;
        let runnable = running.entries.iter().enumerate().filter(|(_, entry)| entry.record.is_some());
        let all = runnable.flat_map(|(at, entry)| (0..plan.runs).map(move |run| (at, entry.trial, entry.side, run)));
        let (mut waiting, mut asking) = (Vec::from_iter(all).into_iter(), FuturesUnordered::new());
        let (started, total, mut shown, mut more, mut is_recorded) = (Instant::now(), waiting.len(), 0, true, true);
        job.progress(0, total);
        show(&running.report);
        while more {
            let gather = async {
                while running.stopped.is_none() {
                    // The first goes alone, so that a wrong key costs one request.
                    let at_once = if running.done == 0 { 1 } else { plan.jobs.max(1) };
                    while asking.len() < at_once
                        && !job.is_cancelled()
                        && let Some((entry, trial, side, number)) = waiting.next()
                    {
                        asking.push(async move { (entry, number, ask(job, plan, trial, side).await) });
                    }
                    match asking.next().await {
                        Some((entry, number, Ok(asked))) => running.finish(entry, number, asked),
                        Some((.., Err(_))) if job.is_cancelled() => {}
                        Some((.., Err(error))) => return Err(error),
                        None => break,
                    }
                }
                Ok(())
            };
            let ended = tokio::time::timeout(BATCH_EVERY, gather).await;
            if let Err(error) = running.store()
                && std::mem::take(&mut is_recorded)
            {
                job.note(message!("trials-not-kept"));
                job.note(error.message);
            }
            more = ended.ok().transpose()?.is_none();
            if std::mem::replace(&mut shown, running.done) < running.done {
                job.progress(running.done, total);
                show(&running.report);
            }
        }
        drop(asking);
        running.report.duration_ms = started.elapsed().as_secs_f64() * 1000.0;
        running.end()
    }
}

async fn ask(job: &Job, plan: &TrialPlan, trial: usize, side: usize) -> Result<Asked> {
    let trial = &plan.trials[trial].trial;
    plan.sides[side].asker.ask(&ModelPrompt { text: trial.prompt.clone(), system: trial.system.clone() }, job).await
}

impl<'p> Running<'p> {
    fn new(plan: &'p TrialPlan) -> Result<Self> {
        let (mut all_series, mut last) = (Vec::new(), Vec::new());
        if let (Some((vault, id)), true) = (plan.source.in_vault(), plan.is_kept) {
            all_series.extend(plan.sides.iter().map(|side| series(id, &plan.model, side.language)));
            last = all_series.iter().map(|series| vault.trial_records(series)).collect::<Result<_>>()?;
        }
        let (round, masker) = (hex::encode(random_bytes::<8>()), plan.source.masker()?);
        let (mut entries, mut reports) = (Vec::new(), Vec::new());
        for (trial, open) in plan.trials.iter().enumerate() {
            for (at, side) in plan.sides.iter().enumerate() {
                let last = last.get_mut(at).and_then(|records| records.remove(&open.trial.uid));
                let begin = || TrialRecord::begin(&open.trial, &round, &side.definitions.digest, plan.runs, last);
                entries.push(Entry { trial, side: at, record: open.problem.is_none().then(begin) });
                reports.push(TrialReport::new(&open.trial, open.problem.as_ref(), side.language, &masker));
            }
        }
        TrialReport::number_namesakes(&mut reports);
        let report = TrialsReport {
            ok: false,
            toolset: plan.source.toolset().name.clone(),
            model: plan.model.name.clone(),
            summary: Default::default(),
            usage: Default::default(),
            duration_ms: 0.0,
            trials: reports,
            totals: Vec::new(),
            languages: None,
            findings: plan.sides[0].asker.offer().findings().to_vec(),
        };
        let offers = vec![None; plan.sides.len()];
        Ok(Self { plan, series: all_series, entries, report, stopped: None, done: 0, unstored: Vec::new(), offers })
    }

    fn begun(&self) -> Option<Begun> {
        let of_entry = |entry: &Entry| Some((self.series[entry.side].clone(), entry.record.clone()?));
        Some(Begun {
            toolset: self.series.first()?.toolset,
            records: self.entries.iter().filter_map(of_entry).collect(),
        })
    }

    fn finish(&mut self, at: usize, number: usize, asked: Asked) {
        let (Entry { side, record, .. }, report) = (&mut self.entries[at], &mut self.report.trials[at]);
        let record = record.as_mut().expect("a trial that runs has a record");
        let (judged, reasons) = judge(Some(&record.trial.expect).filter(|_| !self.plan.is_prompt), &asked);
        let chars = if self.plan.is_prompt { usize::MAX } else { REPORTED_CHARS };
        report.runs.push(TrialRunReport::new(&asked, judged.verdict, reasons.clone(), chars));
        let asked = match asked {
            Asked::Failed { fault } if fault.is_lasting => return self.stopped = Some(fault),
            asked => asked,
        };
        let is_first = record.runs.iter().all(Option::is_none);
        record.runs[number] = Some(judged);
        self.done += 1;
        if record.has_ended() {
            report.conclude(record);
        }
        if self.plan.is_kept {
            let (run, tools) = KeptRun::new(asked, reasons);
            self.offers[*side].get_or_insert_with(|| (digest([tools.as_str()]), tools));
            self.unstored.push(Unstored { entry: at, number, is_first, run });
        }
    }

    fn store(&mut self) -> Result<()> {
        let unstored = std::mem::take(&mut self.unstored);
        let ended = unstored.iter().filter_map(|Unstored { entry, number, is_first, run }| {
            let Entry { side, record, .. } = &self.entries[*entry];
            let (digest, tools) = self.offers[*side].as_ref()?;
            Some(EndedRun {
                series: &self.series[*side],
                record: record.as_ref()?,
                is_first: *is_first,
                definitions: &self.plan.sides[*side].definitions,
                number: *number,
                run,
                offer: (digest, tools),
            })
        });
        match self.plan.source.in_vault() {
            Some((vault, _)) => vault.keep_trial_runs(&Vec::from_iter(ended)),
            None => Ok(()),
        }
    }

    fn end(self) -> Result<TrialsEnd> {
        let Self { plan, entries, mut report, stopped, .. } = self;
        for (entry, trial) in entries.iter().zip(&mut report.trials) {
            if let Some(record) = entry.record.as_ref().filter(|record| !record.has_ended()) {
                trial.conclude(record);
                trial.reason = Some(reason_of(stopped.as_ref()));
                if stopped.is_some() && trial.result == TrialState::Unfinished {
                    trial.result = TrialState::Error;
                }
            }
        }
        let mut results = Vec::new();
        for (at, side) in plan.sides.iter().enumerate().filter(|_| !plan.is_prompt) {
            let listed = entries.iter().filter(|entry| entry.side == at).map(|entry| {
                let open = &plan.trials[entry.trial];
                ListedTrial {
                    trial: &open.trial,
                    problem: open.problem.as_ref(),
                    record: entry.record.as_ref(),
                    is_running: false,
                }
            });
            let of_side = results_of(&plan.source, &Vec::from_iter(listed), &plan.seen, side.language)?;
            let trials = report.trials.iter_mut().filter(|trial| trial.language == side.language);
            trials.zip(&of_side.trials).for_each(|(trial, row)| trial.change.clone_from(&row.change));
            report.totals.push(LanguageTotal::from(&of_side));
            results.push(of_side);
        }
        if let [en, ru] = &results[..] {
            report.languages = LanguageComparison::new(en, ru);
        }
        if let Some(fault) = &stopped {
            report.findings.push(Finding::from(fault.error.clone()));
            report.findings.extend(fault.refused.iter().map(|refused| refused.finding.clone()));
        }
        report.add_up();
        if let (Some((vault, id)), true) = (plan.source.in_vault(), plan.is_kept) {
            // What cannot be dropped now is after the next run.
            vault.trim_trial_results(id).ok();
        }
        Ok(TrialsEnd { report, stopped })
    }
}

/// Why a trial did not run to its end.
fn reason_of(stopped: Option<&ModelFault>) -> Message {
    stopped.map_or_else(|| message!("trials-cancelled"), |fault| fault.error.message.clone())
}
