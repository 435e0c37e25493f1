//! Runs saved cases, each as soon as it has the values that it needs.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use tooldesk_core::{
    Result,
    cases::{CaseReport, CasesReport, sent_as_credentials},
    grade::{Grade, Tally},
    message,
    model::{Case, Run, RunState, Secret, Trigger},
    variables::{self, Expanded},
    wire::address,
};

use super::{
    preparing::{CaseCaller, Progress},
    suite::{Lineup, Suite},
};
use crate::{
    Desk, Job,
    calls::{CallTarget, Caller, Keeping, Options, RawRun, Retries},
};

/// Results are recorded and shown in batches this far apart, so that quick cases cost one write and not one each.
const BATCH_EVERY: Duration = Duration::from_millis(200);

/// A case with its values, about to be sent.
struct Sending<'l> {
    step: usize,
    case: Result<Cow<'l, Case>>,
    caller: Arc<CaseCaller>,
    /// Where captured values are in the request's own definition, it needs a caller of its own, and the secrets so far.
    own: Option<(CallTarget, Vec<Secret>)>,
}

struct Sent<'l> {
    step: usize,
    caller: Arc<CaseCaller>,
    outcome: Result<(Cow<'l, Case>, RawRun)>,
}

struct Running<'l> {
    progress: Progress<'l>,
    /// They last for this run only, and are not masked.
    values: HashMap<String, Value>,
    secrets: Vec<Secret>,
    /// The names that some call sends as a credential.
    credentials: HashSet<String>,
    /// The steps that have ended since the last batch, and their runs for history.
    ended: Vec<usize>,
    runs: Vec<(usize, Arc<CaseCaller>, Run)>,
}

impl Desk {
    /// `show` gets results as they come, and `unfinished` all the reports whenever more are still to come. A cancelled
    /// run reports the cases that it did not reach as skipped.
    pub async fn run_cases(
        &self,
        job: &Job,
        suite: Suite,
        show: impl FnMut(&[&CaseReport]) + Send,
        unfinished: impl FnMut(&[CaseReport]) + Send,
    ) -> Result<CasesReport> {
        self.run_lineup(job, &Lineup::new(suite)?, show, unfinished).await
    }

    pub(super) async fn run_lineup(
        &self,
        job: &Job,
        lineup: &Lineup,
        mut show: impl FnMut(&[&CaseReport]) + Send,
        mut unfinished: impl FnMut(&[CaseReport]) + Send,
    ) -> Result<CasesReport> {
        let (suite, progress) = (&lineup.suite, self.prepare(job, lineup).await?);
        let callers = Vec::from_iter(progress.waiting().map(|(_, caller)| caller));
        let total = callers.len();
        announce(job, &callers).await?;

        let options = Options { retries: Retries::for_test(suite.fast_forward), ..Options::new(Trigger::Case) };
        let (mut running, mut calls) = (Running::new(progress), FuturesUnordered::new());
        let (started, mut done, mut more) = (Instant::now(), 0, true);
        unfinished(&running.progress.reports);
        show(&Vec::from_iter(running.progress.reports.iter().filter(|report| report.result == Grade::Fail)));
        while more {
            let gather = async {
                loop {
                    while calls.len() < suite.jobs.max(1)
                        && !job.is_cancelled()
                        && let Some(sending) = running.start()
                    {
                        calls.push(self.send_case(job, sending, options));
                    }
                    let Some(sent) = calls.next().await else { break };
                    running.finish(job, sent);
                }
            };
            more = tokio::time::timeout(BATCH_EVERY, gather).await.is_err();
            if let Err(error) = running.record() {
                job.note(message!("call-not-recorded"));
                job.note(error.message);
            }
            let (ended, reports) = (std::mem::take(&mut running.ended), &running.progress.reports);
            if !ended.is_empty() {
                done += ended.len();
                if more {
                    unfinished(reports);
                }
                job.progress(done, total);
                show(&Vec::from_iter(ended.iter().map(|step| &reports[*step])));
            }
        }
        let cases = running.progress.reports;
        let summary: Tally = cases.iter().map(|report| report.result).collect();
        Ok(CasesReport {
            ok: summary.failed == 0 && !job.is_cancelled() && cases.iter().all(|report| report.lacks.is_none()),
            toolset: suite.source.toolset().name.clone(),
            summary,
            duration_ms: started.elapsed().as_secs_f64() * 1000.0,
            cases,
            had_none_to_send: total == 0,
        })
    }

    async fn send_case<'l>(&self, job: &Job, sending: Sending<'l>, options: Options) -> Sent<'l> {
        let Sending { step, case, mut caller, own } = sending;
        let outcome = async {
            let case = case?;
            if let Some((target, secrets)) = own {
                caller = CaseCaller::new(Box::pin(self.caller(job, target)).await?);
                caller.hide(&secrets);
            }
            let options = Options { validate: case.validate, ..options };
            let run = caller.caller.call(job, std::slice::from_ref(&case.arguments), options, Keeping::Start).await?;
            Ok((case, run))
        };
        let outcome = outcome.await;
        Sent { step, caller, outcome }
    }
}

impl<'l> Running<'l> {
    fn new(progress: Progress<'l>) -> Self {
        let Suite { source, tools, .. } = &progress.lineup.suite;
        let credentials = sent_as_credentials(source.written(), tools.iter().map(|open| open.tool()));
        Self { progress, credentials, values: HashMap::new(), secrets: Vec::new(), ended: Vec::new(), runs: Vec::new() }
    }

    fn start(&mut self) -> Option<Sending<'l>> {
        let (index, lineup) = (self.progress.queue.start()?, self.progress.lineup);
        let step = &lineup.plan.steps[index];
        let caller = self.progress.callers[index].clone().expect("a case that waits has its caller");
        caller.hide(&self.secrets);
        let written = lineup.case(step);
        if step.needs.is_empty() && !written.has_braces() {
            return Some(Sending { step: index, case: Ok(Cow::Borrowed(written)), caller, own: None });
        }
        let source = lineup.source(step, |name| self.values[name].clone());
        let case = source.scope(&lineup.suite.destination).and_then(|scope| {
            let Expanded { value, notes } = written.expanded(scope);
            let warning = |name| variables::undefined(source.written(), name).message;
            self.progress.reports[index].warnings = notes.undefined().into_iter().map(warning).collect();
            notes.check().map(|()| value)
        });
        let own = (step.shapes_request && !step.needs.is_empty()).then(|| {
            (CallTarget { instance: written.instance.clone(), ..lineup.target(step, source) }, self.secrets.clone())
        });
        Some(Sending { step: index, case, caller, own })
    }

    fn finish(&mut self, job: &Job, Sent { step, caller, outcome }: Sent) {
        let (report, masker) = (&mut self.progress.reports[step], &caller.caller.call_secrets.masker);
        match outcome {
            Ok((case, raw)) => {
                let mut taken = case.take(&raw.0, masker, &self.credentials);
                self.secrets.append(&mut taken.secrets);
                caller.hide(&self.secrets);
                report.judge(&case.expect, &taken, &raw.0, masker);
                self.values.extend(taken.values);
                if raw.0.state != RunState::Invalid && caller.caller.tools[0].id.is_some() {
                    let mut run = Run { case: Some(case.uid.clone()), ..raw.masked(masker) };
                    run.cut_for_history();
                    self.runs.push((step, caller.clone(), run));
                }
            }
            Err(error) => report.fail(&error, masker),
        }
        self.ended.push(step);
        if report.result == Grade::Pass {
            self.progress.queue.pass(step);
        } else if !job.is_cancelled() {
            self.ended.extend(self.progress.give_up(step));
        }
    }

    fn record(&mut self) -> Result<()> {
        let mut runs = std::mem::take(&mut self.runs);
        let mut rows = Vec::from_iter(runs.iter_mut().map(|(_, caller, run)| (run, caller.caller.tool_ids.as_slice())));
        if !rows.is_empty() {
            self.progress.lineup.suite.source.record(&mut rows)?;
        }
        runs.iter().for_each(|(step, _, run)| self.progress.reports[*step].run = run.id);
        Ok(())
    }
}

/// `callers` has one for each case that is to be sent.
async fn announce(job: &Job, callers: &[&Caller]) -> Result<()> {
    let Some(first) = callers.first() else { return Ok(()) };
    // A no ends the run, and is not a failure of each case.
    first.agree_to_program(job).await?;
    job.note(message!("proof-running", count = callers.len(), places = places(callers)));
    let about_secrets = callers.iter().flat_map(|caller| &caller.call_secrets.findings);
    let by_code: IndexMap<_, _> = about_secrets.map(|finding| (&finding.message.code, &finding.message)).collect();
    by_code.into_values().for_each(|message| job.note(message.clone()));
    job.progress(0, callers.len());
    Ok(())
}

/// The one URL that the cases go to, or else their origins.
fn places(callers: &[&Caller]) -> String {
    let urls: IndexSet<_> = callers.iter().map(|caller| &caller.url).collect();
    if urls.len() == 1 {
        return callers[0].call_secrets.masker.for_definitions().mask(urls[0]).into_owned();
    }
    let urls = urls.into_iter().filter_map(|url| address::parse_url(url).ok());
    Vec::from_iter(urls.map(|url| url.origin().ascii_serialization()).collect::<IndexSet<_>>()).join(", ")
}
