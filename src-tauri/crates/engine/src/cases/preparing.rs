//! Settles everything that could stop a run of cases before the first is sent. A tool that cannot be called fails its own
//! cases, and stops the run only if it leaves nothing to send.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use tooldesk_core::{
    Message, Problem, ProblemKind, Result,
    cases::{CaseReport, CaseStep, Dropped, Queue},
    grade::Grade,
    json::pointer_to,
    message,
    model::{Permission, Secret},
};

use super::suite::{Lineup, Only};
use crate::{
    Desk, Job,
    calls::{CallTarget, Caller, PlannedCase},
};

/// A caller that hides what the run has captured.
pub(super) struct CaseCaller {
    pub caller: Caller,
    /// How many of the run's secrets it knows.
    hidden: AtomicUsize,
}

impl CaseCaller {
    pub fn new(caller: Caller) -> Arc<Self> {
        Arc::new(Self { caller, hidden: AtomicUsize::new(0) })
    }

    /// `secrets` only grows.
    pub fn hide(&self, secrets: &[Secret]) {
        let known = self.hidden.swap(secrets.len(), Ordering::Relaxed);
        secrets.iter().skip(known).for_each(|secret| self.caller.call_secrets.masker.learn_variable(secret));
    }
}

/// A run's state, by step. Each case has its report from the start, as skipped.
pub(super) struct Progress<'l> {
    pub lineup: &'l Lineup,
    pub queue: Queue<'l>,
    pub reports: Vec<CaseReport>,
    pub callers: Vec<Option<Arc<CaseCaller>>>,
}

impl<'l> Progress<'l> {
    fn new(lineup: &'l Lineup) -> Self {
        let steps = &lineup.plan.steps;
        let report = |step: &CaseStep| {
            let (open, reason) = (lineup.tool(step), message!("proof-case-not-run"));
            let skipped = CaseReport::skipped(&open.tool().name, open.id, step.case, lineup.case(step), reason);
            CaseReport { pulled_in: step.pulled_in, ..skipped }
        };
        let reports = steps.iter().map(report).collect();
        Self { lineup, queue: Queue::new(steps), reports, callers: vec![None; steps.len()] }
    }

    /// The steps that are still to be sent.
    pub fn waiting(&self) -> impl Iterator<Item = (usize, &Caller)> {
        let callers = self.callers.iter().enumerate().filter(|(step, _)| self.queue.is_waiting(*step));
        callers.filter_map(|(step, caller)| Some((step, &caller.as_ref()?.caller)))
    }

    fn settle(&mut self, step: usize, result: Grade, reason: Message) {
        (self.reports[step].result, self.reports[step].reasons) = (result, vec![reason]);
        self.give_up(step);
    }

    /// Skips the steps that depend on this one, whose report says what became of it. Gives those steps.
    pub fn give_up(&mut self, step: usize) -> Vec<usize> {
        let skip = |dropped| match dropped {
            Dropped::Unwanted { step } => {
                self.reports[step].reasons = vec![message!("proof-case-unwanted")];
                step
            }
            Dropped::Lacking { step, need } => {
                let (cause, name) = (&self.reports[need.step], &need.name);
                let case = format!("{}: {}", cause.tool, cause.name);
                let reasons = match cause.result {
                    Grade::Fail => vec![message!("proof-case-lacks-failed", name = name, case = case)],
                    // The last reason is where it all began.
                    _ => Vec::from_iter(
                        [message!("proof-case-lacks-skipped", name = name, case = case)]
                            .into_iter()
                            .chain(cause.reasons.last().cloned()),
                    ),
                };
                (self.reports[step].reasons, self.reports[step].lacks) = (reasons, Some(name.clone()));
                step
            }
        };
        self.queue.fail(step).into_iter().map(skip).collect()
    }

    /// Skips a blocked tool's cases. A disabled tool is called only when the user asks for one of its own.
    fn skip_forbidden(&mut self) {
        let (lineup, mut index) = (self.lineup, 0);
        for of_tool in lineup.plan.steps.chunk_by(|one, next| one.tool == next.tool) {
            let tool = lineup.tool(&of_tool[0]).tool();
            let reason = match tool.permission {
                Permission::Blocked => Some(message!("call-blocked", tool = tool.name)),
                _ => (!tool.enabled && of_tool.iter().all(|step| step.pulled_in))
                    .then(|| message!("proof-case-disabled", tool = tool.name)),
            };
            for step in index..index + of_tool.len() {
                reason.iter().for_each(|reason| self.settle(step, Grade::Skip, reason.clone()));
            }
            index += of_tool.len();
        }
    }

    /// Asks once for each tool. A no ends the run, unless the tool is there only for others.
    async fn approve(&mut self, job: &Job) -> Result<()> {
        let (lineup, steps) = (self.lineup, &self.lineup.plan.steps);
        let guarded = self.waiting().filter(|(_, caller)| caller.needs_approval());
        let guarded = Vec::from_iter(guarded.map(|(step, _)| step));
        for of_tool in guarded.chunk_by(|one, next| steps[*one].tool == steps[*next].tool) {
            let waiting = Vec::from_iter(of_tool.iter().copied().filter(|step| self.queue.is_waiting(*step)));
            let mut cases = Vec::new();
            for &index in &waiting {
                let (step, source) = (&steps[index], lineup.source_unrun(&steps[index]));
                let case = lineup.case(step).expanded(source.scope(&lineup.suite.destination)?).value.into_owned();
                let caller = &self.callers[index].as_ref().expect("it waits to be sent").caller;
                cases.push(PlannedCase { caller, case, awaits_values: !step.needs.is_empty() });
            }
            let Some(first) = cases.first() else { continue };
            let approved = first.caller.approve_cases(job, &cases).await;
            match approved {
                Err(error) if is_a_no(&error, job) && waiting.iter().all(|step| steps[*step].pulled_in) => {
                    waiting.into_iter().for_each(|step| self.refuse(step));
                }
                other => other?,
            }
        }
        Ok(())
    }

    fn refuse(&mut self, step: usize) {
        self.settle(step, Grade::Skip, message!("proof-case-refused", tool = self.reports[step].tool));
    }
}

impl Desk {
    pub(super) async fn prepare<'l>(&self, job: &Job, lineup: &'l Lineup) -> Result<Progress<'l>> {
        let steps = &lineup.plan.steps;
        for step in steps.iter().filter(|step| lineup.tool(step).tool().permission != Permission::Blocked) {
            lineup.case(step).check_at(&lineup.tool(step).tool().name, step.case)?;
        }
        lineup.plan.problems.first().cloned().map_or(Ok(()), Err)?;
        let (mut progress, mut made, mut first_obstacle) = (Progress::new(lineup), HashMap::new(), None);
        progress.skip_forbidden();
        for (index, step) in steps.iter().enumerate() {
            if !progress.queue.is_waiting(index) {
                continue;
            }
            let case = lineup.case(step);
            let key = (step.tool, &case.instance, Vec::from_iter(lineup.awaited(step)));
            if !made.contains_key(&key) {
                let target =
                    CallTarget { instance: case.instance.clone(), ..lineup.target(step, lineup.source_unrun(step)) };
                made.insert(key.clone(), self.caller(job, target).await.map(CaseCaller::new));
            }
            let at_tool = |error: &Problem| error.clone().at(pointer_to("", &lineup.tool(step).tool().name));
            match &made[&key] {
                Ok(caller) => progress.callers[index] = Some(caller.clone()),
                Err(error) if is_one_tools_own(error) => {
                    progress.settle(index, Grade::Fail, error.message.clone());
                    first_obstacle.get_or_insert_with(|| at_tool(error));
                }
                Err(error) if step.pulled_in && is_a_no(error, job) => progress.refuse(index),
                Err(error) => return Err(at_tool(error)),
            }
        }
        // A case that is skipped for another's sake has a report that says so.
        if progress.waiting().next().is_none() && progress.reports.iter().all(|report| report.lacks.is_none()) {
            first_obstacle.map_or(Ok(()), Err)?;
            return Err(match (progress.reports.pop(), &lineup.suite.only) {
                (Some(blocked), _) => message!("call-blocked", tool = blocked.tool),
                (None, Some(Only::Name(name))) => message!("proof-no-such-case", name = name),
                (None, Some(Only::Uid(_))) => message!("proof-case-changed"),
                (None, None) => message!("proof-no-cases"),
            }
            .into());
        }
        progress.approve(job).await?;
        Ok(progress)
    }
}

/// As a missing URL or secret is, and a refusal to agree or a locked keyring is not.
fn is_one_tools_own(error: &Problem) -> bool {
    error.kind == ProblemKind::Input || error.code() == "vault-secret-lost"
}

fn is_a_no(error: &Problem, job: &Job) -> bool {
    error.kind == ProblemKind::Cancelled && !job.is_cancelled()
}
