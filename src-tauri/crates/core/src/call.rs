//! A call over HTTP as a pure step, `(state, event) → what to do next`.
//!
//! Platforms say what to send and how to read a reply. Retries and elicitation rounds are counted here, in a state that
//! holds no secret and can be stored between attempts.

use serde::{Deserialize, Serialize};

use crate::{
    Finding, Result, Stamp, message,
    model::{Call, CallResult, FailedStep, Failure, Mode},
    platforms::{PlatformId, ToolField, Transport},
    replies,
    wire::{OutgoingRequest, Reply},
};
pub use crate::{
    model::{Answer, Elicitation},
    platforms::{AttemptOutcome, CallInput, CallOutcome, CallPlan, HttpCalls},
};

/// More rounds of questions than this end the call as an error.
pub const MOST_ELICITATION_ROUNDS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallState {
    pub platform: PlatformId,
    pub plan: CallPlan,
    pub calls: Vec<Call>,
    /// What the latest readings found.
    pub findings: Vec<Finding>,
    first_attempt_at: i64,
    /// The index in the plan's offsets of the next scheduled attempt.
    next_offset: usize,
    /// Calls that wait for an answer, by index. The first is being asked, or its answer sent.
    questions: Vec<(usize, Elicitation)>,
    rounds: usize,
}

pub enum CallEvent<'a> {
    /// An attempt is to be made now: the first, a scheduled one, or one that the user asked for early.
    Due,
    Replied(&'a Reply),
    Failed(&'a Failure),
    /// The process that made the attempt ended before its outcome was known.
    Interrupted,
    Answered(&'a Answer),
}

#[derive(Debug, PartialEq)]
pub enum CallStep {
    Send(OutgoingRequest),
    Ask(Elicitation),
    /// Unix milliseconds.
    WaitUntil(i64),
    Done,
}

impl CallState {
    pub fn new(input: &CallInput, stamp: &Stamp) -> Result<Self> {
        let platform = input.toolset.platform;
        let plan = http_calls(platform)?.plan(input, stamp)?;
        let calls = (plan.ids.iter().zip(input.calls))
            .map(|(id, (tool, arguments))| Call {
                id: id.clone(),
                tool: platform.rules().wire_name(tool).into_owned(),
                arguments: input.toolset.kept_arguments(tool, arguments),
                result: None,
            })
            .collect();
        Ok(Self {
            platform,
            plan,
            calls,
            findings: Vec::new(),
            first_attempt_at: stamp.millis(),
            next_offset: 0,
            questions: Vec::new(),
            rounds: 0,
        })
    }

    pub fn ok(&self) -> bool {
        self.calls.iter().all(|call| call.result.as_ref().is_some_and(|result| result.ok))
    }

    /// `now` is in Unix milliseconds.
    pub fn step(&mut self, event: CallEvent, now: i64) -> Result<CallStep> {
        let rules = http_calls(self.platform)?;
        match event {
            CallEvent::Due => {
                if self.next_offset == 0 {
                    self.first_attempt_at = now;
                }
                // Every offset that has passed is spent, so a pause gives one late attempt and not a burst.
                while self.next_due().is_some_and(|due| due <= now) {
                    self.next_offset += 1;
                    if self.plan.waits_between {
                        break;
                    }
                }
                Ok(CallStep::Send(self.plan.outgoing.clone()))
            }
            CallEvent::Replied(reply) => Ok(self.take_reading(rules, Ok(reply), now)),
            CallEvent::Failed(failure) => Ok(self.take_reading(rules, Err(failure), now)),
            CallEvent::Interrupted => {
                let failure = Failure { step: FailedStep::Transfer, message: message!("attempt-interrupted") };
                Ok(self.take_reading(rules, Err(&failure), now))
            }
            CallEvent::Answered(answer) => match self.questions.first() {
                Some((index, _)) => rules.answer(&self.plan.outgoing, &self.calls[*index], answer).map(CallStep::Send),
                None => Ok(CallStep::Done),
            },
        }
    }

    /// Moves the schedule up, so that the next attempt falls at `now`.
    pub fn skip_wait(&mut self, now: i64) {
        self.first_attempt_at -= self.next_due().map_or(0, |due| (due - now).max(0));
    }

    /// Moves the schedule back with a clock that was set back.
    pub fn follow_clock_back(&mut self, milliseconds: i64) {
        self.first_attempt_at -= milliseconds;
    }

    pub fn attempts_left(&self) -> usize {
        self.plan.offsets.len() - self.next_offset
    }

    fn next_due(&self) -> Option<i64> {
        self.plan.offsets.get(self.next_offset).map(|offset| self.first_attempt_at + i64::from(*offset) * 1000)
    }

    fn take_reading(&mut self, rules: &dyn HttpCalls, outcome: Result<&Reply, &Failure>, now: i64) -> CallStep {
        let carried: Vec<usize> = if self.questions.is_empty() {
            self.findings.clear();
            (0..self.calls.len()).collect()
        } else {
            vec![self.questions.remove(0).0]
        };
        let calls: Vec<_> = carried.iter().map(|index| &self.calls[*index]).collect();
        let (reading, of_any_platform) = crate::parallel::both(
            outcome.map_or(0, |reply| reply.body.len()),
            || rules.read(&self.plan, &calls, outcome),
            || outcome.map_or_else(|failure| vec![failure.message.clone().error()], Reply::findings),
        );
        self.findings.extend(of_any_platform);
        self.findings.extend(reading.findings);

        let mut asked = Vec::new();
        for (index, verdict) in carried.into_iter().zip(reading.verdicts) {
            match verdict {
                CallOutcome::Ask(question) if self.rounds < MOST_ELICITATION_ROUNDS => asked.push((index, question)),
                CallOutcome::Ask(_) => {
                    self.findings.push(message!("elicitation-endless", count = MOST_ELICITATION_ROUNDS).error());
                    self.calls[index].result = Some(CallResult::failure(r#"{"error":"Too many elicitation rounds"}"#));
                }
                CallOutcome::Result(result) => self.calls[index].result = Some(result),
            }
        }
        // Rounds are counted for one call: they start again when the next call's question comes up.
        self.rounds = if asked.is_empty() { 1 } else { self.rounds + 1 };
        self.questions.splice(0..0, asked);
        if let Some((_, question)) = self.questions.first() {
            return CallStep::Ask(question.clone());
        }
        self.rounds = 0;

        if let Some(made) = self.plan.offsets[..self.next_offset].last().filter(|_| self.plan.waits_between) {
            self.first_attempt_at = now - i64::from(*made) * 1000;
        }
        let next = self.next_due().filter(|_| reading.retry);
        for result in self.calls.iter_mut().filter_map(|call| call.result.as_mut()) {
            if self.plan.mode == Mode::Background || next.is_some() {
                *result = CallResult { ok: result.ok, ..CallResult::default() };
            }
        }
        let (can_choose, is_batch) = (self.platform.profile().has(ToolField::Reply), self.calls.len() > 1);
        self.findings.extend(self.calls.iter().filter_map(|call| {
            let large = replies::size_finding(call.result.as_ref()?, can_choose)?;
            Some(if is_batch { large.for_tool(&call.tool) } else { large })
        }));
        next.map_or(CallStep::Done, CallStep::WaitUntil)
    }
}

fn http_calls(platform: PlatformId) -> Result<&'static dyn HttpCalls> {
    match platform.rules().transport() {
        Transport::Http(calls) => Ok(calls),
        Transport::Mcp => Err(message!("platform-not-http", platform = platform.profile().label).into()),
    }
}
