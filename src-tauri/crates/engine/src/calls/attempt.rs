//! The one driver of core's call steps: single calls, batches, elicitation, retries, the queue and the checkup.

use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, Message, Problem, ProblemKind, Result,
    call::{CallEvent, CallState, CallStep},
    checkup::Forged,
    event, limits, message,
    model::{FailedStep, Failure, Run, RunState, TokenPurpose, TokenStep},
};

use super::{CallSecrets, Caller, Keeping, RawRun, Retries};
use crate::{
    Desk, Job, Notice, Question,
    oauth::{Held, Trail, is_passing},
    sender::{Sender, exchange_of},
};

/// Long enough to watch the attempts go by.
pub(crate) const FAST_FORWARD_PAUSE: Duration = Duration::from_millis(200);

/// A call between attempts. The queue stores it, with the run kept apart in history.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempts {
    pub state: CallState,
    /// What was found before sending, which holds for every attempt.
    standing: Vec<Finding>,
    /// What the latest attempt found while it got its token.
    #[serde(skip)]
    about_token: Vec<Finding>,
    #[serde(skip)]
    pub run: Run,
    /// Whoever gets the run masks it, once they have judged it.
    #[serde(skip)]
    pub leaves_raw: bool,
    /// The time in the body. The first request is signed with it, since a handler may compare the two.
    #[serde(skip)]
    pub written_at: Option<jiff::Timestamp>,
    /// Makes it a probe of the checkup, which brings its own secrets and token, and answers no question.
    #[serde(skip)]
    pub probe: Option<Arc<Forged>>,
}

impl Attempts {
    pub fn new(mut state: CallState, mut run: Run, retries: Retries) -> Self {
        if retries == Retries::None {
            state.plan.offsets.truncate(1);
        }
        let mut standing = mem::take(&mut run.findings);
        standing.append(&mut state.plan.findings);
        Self { state, standing, about_token: Vec::new(), run, leaves_raw: false, written_at: None, probe: None }
    }

    /// Makes every attempt in this process, and waits between them.
    pub async fn make_all(mut self, caller: &Caller, job: &Job, retries: Retries, keeping: Keeping) -> Result<Run> {
        let Caller { desk, sender, call_secrets, .. } = caller;
        let before_send = |attempts: &mut Self| {
            attempts.run.calls.clone_from(&attempts.state.calls);
            attempts.run.id = caller.record_sending(&attempts.run, keeping);
            Ok(())
        };
        while let Some(due) = self.make_one(desk, job, sender, call_secrets, before_send).await? {
            if self.probe.is_none() {
                // A kill during the pause must not lose this attempt's reply.
                self.run.id = caller.record_sending(&Run { next_attempt_at: None, ..self.run.clone() }, keeping);
                // Without an id, since the queue does not have it.
                let shown = RawRun(Run { id: None, ..self.run.clone() }).masked(&call_secrets.masker);
                job.notify(Notice::Run { run: Box::new(shown) });
            }
            if desk.wait_until(job, due, retries, &mut self.state).await.is_err() {
                return Ok(self.finish(RunState::Cancelled, call_secrets));
            }
        }
        Ok(self.run)
    }

    /// Makes one attempt with its rounds of questions, and returns when the next is due.
    /// `before_send` sees each request recorded with an unknown outcome, so that a kill leaves the truth.
    pub async fn make_one(
        &mut self,
        desk: &Desk,
        job: &Job,
        sender: &Sender,
        call_secrets: &CallSecrets,
        mut before_send: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<Option<i64>> {
        let mut step = self.state.step(CallEvent::Due, desk.now())?;
        self.about_token.clear();
        let mut token = match self.token(job, call_secrets, None).await {
            Ok(token) => token,
            Err(error) => return self.do_without_token(error, desk.now(), call_secrets),
        };
        let mut may_renew = token.is_some();
        loop {
            step = match step {
                CallStep::Send(outgoing) => {
                    let now = self.written_at.take().unwrap_or_else(|| desk.clock.now());
                    let prepared = match &self.probe {
                        Some(forged) => forged.prepare(&outgoing, now),
                        None => outgoing.prepare(&call_secrets.secrets_with(token.as_ref()), now),
                    }?;
                    // A dozen long replies would fill the memory, and only the checkup judges more than the last.
                    if self.probe.is_none()
                        && self.run.last_reply().is_some_and(|reply| reply.size > limits::HISTORY_BYTES)
                    {
                        call_secrets.masker.mask_run(&mut self.run);
                        self.run.cut_for_history();
                    }
                    self.run.exchanges.push(exchange_of(&prepared, now.as_millisecond()));
                    before_send(self)?;
                    let began = Instant::now();
                    let Ok(sent) = job.unless_cancelled(sender.send(&prepared, outgoing.timeout_s)).await else {
                        self.state.findings = vec![message!("call-cancelled-in-flight").warning()];
                        self.show(RunState::Cancelled, None, call_secrets);
                        return Ok(None);
                    };
                    event!(
                        "attempt",
                        trigger = self.run.trigger,
                        platform = self.state.platform,
                        probe = self.probe.as_ref().map(|_| true),
                        status = sent.status(),
                        error = sent.error_code(),
                        ms = began.elapsed().as_millis(),
                    );
                    sent.write_into(self.run.exchanges.last_mut().expect("it was just added"));
                    if self.run.status() == Some(401)
                        && mem::take(&mut may_renew)
                        && self.replace_token(job, call_secrets, &mut token).await
                    {
                        step = CallStep::Send(outgoing);
                        continue;
                    }
                    self.state
                        .step(sent.outcome.as_ref().map_or_else(CallEvent::Failed, CallEvent::Replied), desk.now())?
                }
                // A question shows that the probe got through. Nothing is confirmed on the user's behalf.
                CallStep::Ask(_) if self.probe.is_some() => {
                    self.state.findings.push(message!("proof-question-unanswered").note());
                    self.show(RunState::Succeeded, None, call_secrets);
                    return Ok(None);
                }
                CallStep::Ask(mut elicitation) => {
                    call_secrets.masker.mask_question(&mut elicitation);
                    let Ok(answer) = job.ask(Question::Elicit { elicitation }).await else {
                        self.show(RunState::Cancelled, None, call_secrets);
                        return Ok(None);
                    };
                    self.state.step(CallEvent::Answered(&answer), desk.now())?
                }
                CallStep::WaitUntil(_) | CallStep::Done => return Ok(self.settle(&step, call_secrets)),
            }
        }
    }

    async fn token(&mut self, job: &Job, call_secrets: &CallSecrets, rejected: Option<&Held>) -> Result<Option<Held>> {
        let (Some(client), None) = (&call_secrets.oauth, &self.probe) else { return Ok(None) };
        let mut trail = Trail::default();
        // Boxed, or each call would carry this future.
        let token = Box::pin(client.token(job, &call_secrets.masker, rejected, &mut trail)).await;
        self.run.token_steps.append(&mut trail.steps);
        self.about_token.append(&mut trail.findings);
        token.map(Some)
    }

    /// After a 401. With a new token, that exchange is no attempt of the call's. Without one, it is the call's result.
    async fn replace_token(&mut self, job: &Job, call_secrets: &CallSecrets, token: &mut Option<Held>) -> bool {
        let place = self.run.token_steps.len();
        match self.token(job, call_secrets, token.as_ref()).await {
            Ok(new) => *token = new,
            Err(error) => {
                self.about_token.push(error.into());
                return false;
            }
        }
        let exchange = call_secrets.masker.masked_exchange(self.run.exchanges.pop().expect("it got the 401"));
        self.run.token_steps.insert(place, TokenStep { purpose: TokenPurpose::Rejected, exchange });
        true
    }

    /// A provider that is down costs an attempt, where the platform would make another. All else ends the call.
    fn do_without_token(&mut self, error: Problem, now: i64, call_secrets: &CallSecrets) -> Result<Option<i64>> {
        if is_passing(&error, &self.run.token_steps) && self.state.attempts_left() > 0 {
            let failure = Failure { step: FailedStep::Connect, message: error.message.clone() };
            if let step @ CallStep::WaitUntil(_) = self.state.step(CallEvent::Failed(&failure), now)? {
                return Ok(self.settle(&step, call_secrets));
            }
        }
        let state = match error.kind {
            ProblemKind::Cancelled => RunState::Cancelled,
            _ if self.run.exchanges.is_empty() => RunState::Refused,
            _ => RunState::Failed,
        };
        self.state.calls.iter_mut().for_each(|call| call.result = None);
        self.state.findings = vec![error.into()];
        self.show(state, None, call_secrets);
        Ok(None)
    }

    /// Takes up a call whose process ended during an attempt.
    pub fn resume(&mut self, now: i64, call_secrets: &CallSecrets) -> Result<Option<i64>> {
        let step = self.state.step(CallEvent::Interrupted, now)?;
        Ok(self.settle(&step, call_secrets))
    }

    /// Puts off a stored delivery. It adds only `cause` to the masked run, so it works while the keyring is locked.
    pub fn postpone(&mut self, cause: Message, until: i64) {
        let (postponed, findings) = (message!("queue-postponed"), &mut self.run.findings);
        let earlier = if findings.first().is_some_and(|first| first.message == postponed) { 2 } else { 0 };
        findings.splice(..earlier, [postponed.warning(), cause.warning()]);
        self.run.next_attempt_at = Some(until);
    }

    fn settle(&mut self, step: &CallStep, call_secrets: &CallSecrets) -> Option<i64> {
        match step {
            CallStep::WaitUntil(due) => self.show(RunState::Queued, Some(*due), call_secrets),
            _ => self.show(if self.state.ok() { RunState::Succeeded } else { RunState::Failed }, None, call_secrets),
        }
        self.run.next_attempt_at
    }

    pub fn finish(mut self, state: RunState, call_secrets: &CallSecrets) -> Run {
        self.show(state, None, call_secrets);
        self.run
    }

    /// Brings the run up to date with the call's state, and masks it.
    pub fn show(&mut self, state: RunState, next_attempt_at: Option<i64>, call_secrets: &CallSecrets) {
        let run = &mut self.run;
        (run.state, run.next_attempt_at) = (state, next_attempt_at);
        run.calls.clone_from(&self.state.calls);
        run.findings = self.about_token.iter().chain(&self.state.findings).chain(&self.standing).cloned().collect();
        if self.state.plan.offsets.len() > 1 {
            let made = if state == RunState::NotSent { 0 } else { run.exchanges.len() };
            run.attempts_allowed = (made + self.state.attempts_left()) as u32;
        }
        run.findings.sort_by_key(|finding| finding.severity);
        if !self.leaves_raw {
            call_secrets.masker.mask_run(run);
            // The queue stores the state too, and the next attempt needs nothing of this one's reply.
            if state == RunState::Queued {
                self.state
                    .calls
                    .iter_mut()
                    .zip(&run.calls)
                    .for_each(|(call, masked)| call.result.clone_from(&masked.result));
                let quoted = self.state.findings.iter_mut().flat_map(|finding| finding.message.args.values_mut());
                quoted.for_each(|text| call_secrets.masker.mask_in_place(text));
            }
        }
    }
}

impl Desk {
    /// Waits for an attempt that this process will make.
    async fn wait_until(&self, job: &Job, mut due: i64, retries: Retries, state: &mut CallState) -> Result<()> {
        if retries == Retries::FastForward {
            job.unless_cancelled(self.clock.sleep(FAST_FORWARD_PAUSE)).await?;
            state.skip_wait(self.now());
            return Ok(());
        }
        let mut seen = self.now();
        while seen < due {
            job.unless_cancelled(self.nap(Some(due))).await?;
            let set_back = (mem::replace(&mut seen, self.now()) - seen).max(0);
            state.follow_clock_back(set_back);
            due -= set_back;
        }
        Ok(())
    }

    /// Sleeps until `due`, but never long: the machine may suspend, and another process may change the queue.
    pub(crate) async fn nap(&self, due: Option<i64>) {
        const LONGEST_MS: i64 = 400;
        let left = due.map(|due| due - self.now()).filter(|left| *left > 0).unwrap_or(LONGEST_MS);
        self.clock.sleep(Duration::from_millis(left.min(LONGEST_MS).unsigned_abs())).await;
    }
}
