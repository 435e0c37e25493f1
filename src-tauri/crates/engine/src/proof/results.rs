//! Each case's latest result in the window, whichever screen ran it.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;
use tooldesk_core::{
    Result,
    cases::{CaseReport, CasesReport},
    grade::Tally,
    model::ToolId,
};
use ts_rs::TS;

use super::Suite;
use crate::{
    Desk, Job, OpenTool,
    calls::{ResultBasis, Target},
};

/// A tool's id and a case's `uid`.
type CaseId = (Option<ToolId>, String);

#[derive(Default)]
pub(crate) struct LatestResults(Mutex<HashMap<CaseId, (ResultBasis, CaseReport)>>);

impl LatestResults {
    fn lock(&self) -> MutexGuard<'_, HashMap<CaseId, (ResultBasis, CaseReport)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CaseResult {
    pub tool: String,
    pub tool_id: Option<ToolId>,
    pub uid: String,
    pub name: String,
    /// Only while it is current.
    pub report: Option<CaseReport>,
    /// It was run, but the case, its tool, its destination or a secret has changed since.
    pub outdated: bool,
}

impl Suite {
    fn basis_of(&self, open: &OpenTool) -> Result<ResultBasis> {
        let target = Target::new(self.source.clone(), open.clone(), self.destination.clone());
        Target { unsaved: self.unsaved.clone(), ..target }.basis()
    }
}

impl Desk {
    /// Each result is kept as it comes, so of two runs at once the later call wins.
    pub async fn run_and_keep_cases(&self, job: &Job, suite: Suite) -> Result<CasesReport> {
        let mut bases = HashMap::new();
        for open in suite.tools.iter().filter(|open| !open.entry.cases.is_empty()) {
            let of_tool = suite.basis_of(open)?;
            let chosen = open.entry.cases.iter().filter(|case| suite.only.as_ref().is_none_or(|only| only.takes(case)));
            bases.extend(chosen.map(|case| ((open.id, case.uid.clone()), of_tool.with_case(case))));
        }
        self.case_results.lock().retain(|id, _| !bases.contains_key(id));
        let entry = |report: &CaseReport| {
            let id = (report.tool_id, report.uid.clone());
            (id.clone(), (bases[&id].clone(), report.clone()))
        };
        let keep = |reports: &[&CaseReport]| self.case_results.lock().extend(reports.iter().copied().map(entry));
        let report = self.run_cases(job, suite, keep, |_| {}).await?;
        let mut kept = self.case_results.lock();
        for (id, skipped) in report.cases.iter().map(entry) {
            kept.entry(id).or_insert(skipped);
        }
        Ok(report)
    }

    pub fn case_results(&self, suite: &Suite) -> Result<CaseResults> {
        let mut cases = Vec::new();
        for open in &suite.tools {
            let latest = |uid: &String| self.case_results.lock().get(&(open.id, uid.clone())).cloned();
            let latest: Vec<_> = open.entry.cases.iter().map(|case| latest(&case.uid)).collect();
            let of_tool = latest.iter().any(Option::is_some).then(|| suite.basis_of(open)).transpose()?;
            for (index, (case, latest)) in open.entry.cases.iter().zip(latest).enumerate() {
                let basis = of_tool.as_ref().map(|of_tool| of_tool.with_case(case));
                let outdated = latest.as_ref().is_some_and(|(then, _)| Some(then) != basis.as_ref());
                cases.push(CaseResult {
                    tool: open.tool().name.clone(),
                    tool_id: open.id,
                    uid: case.uid.clone(),
                    name: case.shown_name(index),
                    report: latest.filter(|_| !outdated).map(|(_, report)| report),
                    outdated,
                });
            }
        }
        let reports = || cases.iter().filter_map(|case| case.report.as_ref());
        Ok(CaseResults {
            summary: reports().map(|report| report.result).collect(),
            duration_ms: reports().filter_map(|report| report.duration_ms).sum(),
            outdated: cases.iter().filter(|case| case.outdated).count(),
            cases,
        })
    }
}
