//! Each case's latest result in the window, whichever screen ran it.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Mutex, MutexGuard},
};

use serde::Serialize;
use tooldesk_core::{
    Finding, Result,
    cases::{CaseReport, CaseStep, CasesReport, Need, Queue},
    grade::{Grade, Tally},
    model::ToolId,
};
use ts_rs::TS;

use super::suite::{Lineup, Suite};
use crate::{Desk, Job, calls::ResultBasis, lock};

/// A tool's id and a case's `uid`.
type CaseId = (Option<ToolId>, String);

#[derive(Default)]
pub(crate) struct LatestResults(Mutex<HashMap<CaseId, (ResultBasis, CaseReport)>>);

impl LatestResults {
    fn lock(&self) -> MutexGuard<'_, HashMap<CaseId, (ResultBasis, CaseReport)>> {
        lock(&self.0)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CaseResults {
    /// Every case that there is now, in order.
    pub cases: Vec<CaseResult>,
    /// Of the current results.
    pub summary: Tally,
    pub duration_ms: f64,
    pub outdated: usize,
    /// What would stop a run: a cycle, or a name that several cases capture.
    pub problems: Vec<Finding>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CaseResult {
    pub tool: String,
    pub tool_id: Option<ToolId>,
    pub uid: String,
    pub name: String,
    /// It is another tool's, and captures what one of these needs.
    pub pulled_in: bool,
    /// Only while it is current.
    pub report: Option<CaseReport>,
    /// It was run, but the case, its tool, its destination, a secret or a case that it needs has changed since.
    pub outdated: bool,
}

impl Lineup {
    fn id(&self, step: &CaseStep) -> CaseId {
        (self.tool(step).id, self.case(step).uid.clone())
    }

    /// Each step's, which takes in those of the steps that it needs. Only the wanted steps and theirs have one.
    fn bases(&self, mut wanted: Vec<bool>) -> Result<Vec<Option<ResultBasis>>> {
        let (steps, source) = (&self.plan.steps, &self.suite.source);
        let mut queue = Queue::new(steps);
        let order = Vec::from_iter(std::iter::from_fn(|| queue.start().inspect(|step| queue.pass(*step))));
        for &index in order.iter().rev() {
            let is_wanted = wanted[index];
            steps[index].needs.iter().for_each(|need| wanted[need.step] |= is_wanted);
        }
        let scope = source.scope(&self.suite.destination).unwrap_or_else(|_| source.scope_anywhere());
        let (mut of_tools, mut bases) = (HashMap::new(), vec![None; steps.len()]);
        for index in order.into_iter().filter(|index| wanted[*index]) {
            let step = &steps[index];
            let of_tool = match of_tools.entry(step.tool) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.target(step, source.clone()).basis()?),
            };
            let needed = Vec::from_iter(step.needs.iter().map(|need| bases[need.step].as_ref()));
            bases[index] = Some(of_tool.with_case(&self.case(step).expanded(scope).value, &needed));
        }
        Ok(bases)
    }
}

impl Desk {
    /// Each result is kept as it comes, so of two runs at once the later call wins.
    pub async fn run_and_keep_cases(&self, job: &Job, suite: Suite) -> Result<CasesReport> {
        let lineup = Lineup::new(suite)?;
        let steps = &lineup.plan.steps;
        let bases = steps.iter().zip(lineup.bases(vec![true; steps.len()])?);
        let bases: HashMap<_, _> = bases.filter_map(|(step, basis)| Some((lineup.id(step), basis?))).collect();
        self.case_results.lock().retain(|id, _| !bases.contains_key(id));
        let entry = |report: &CaseReport| {
            let id = (report.tool_id, report.uid.clone());
            (id.clone(), (bases[&id].clone(), report.clone()))
        };
        let keep = |reports: &[&CaseReport]| self.case_results.lock().extend(reports.iter().copied().map(entry));
        let report = self.run_lineup(job, &lineup, keep, |_| {}).await?;
        let mut kept = self.case_results.lock();
        for (id, skipped) in report.cases.iter().map(entry) {
            kept.entry(id).or_insert(skipped);
        }
        Ok(report)
    }

    pub fn case_results(&self, suite: Suite) -> Result<CaseResults> {
        let lineup = Lineup::new(suite)?;
        let steps = &lineup.plan.steps;
        let latest = Vec::from_iter(steps.iter().map(|step| self.case_results.lock().get(&lineup.id(step)).cloned()));
        let bases = lineup.bases(latest.iter().map(Option::is_some).collect())?;
        let current = |index: usize| {
            let (then, report) = latest[index].as_ref()?;
            (Some(then) == bases[index].as_ref()).then_some(report)
        };
        let result = |(index, step): (usize, &CaseStep)| {
            // It was skipped for want of a value, whose case has passed since.
            let is_met = |need: &Need| current(need.step).is_some_and(|it| it.result == Grade::Pass);
            let is_mended =
                |it: &CaseReport| step.needs.iter().any(|need| it.lacks.as_ref() == Some(&need.name) && is_met(need));
            let (open, report) = (lineup.tool(step), current(index).filter(|it| !is_mended(it)).cloned());
            CaseResult {
                tool: open.tool().name.clone(),
                tool_id: open.id,
                uid: lineup.case(step).uid.clone(),
                name: lineup.case(step).shown_name(step.case),
                pulled_in: step.pulled_in,
                outdated: latest[index].is_some() && report.is_none(),
                report,
            }
        };
        let cases = Vec::from_iter(steps.iter().enumerate().map(result));
        let reports = || cases.iter().filter_map(|case| case.report.as_ref());
        Ok(CaseResults {
            summary: reports().map(|report| report.result).collect(),
            duration_ms: reports().filter_map(|report| report.duration_ms).sum(),
            outdated: cases.iter().filter(|case| case.outdated).count(),
            problems: lineup.plan.problems.iter().cloned().map(Finding::from).collect(),
            cases,
        })
    }
}
