//! One piece of work with a server: its requests, the server's questions on the way, and the record of it all.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tooldesk_core::{
    Finding, Problem, ProblemKind,
    call::{Answer, MOST_ELICITATION_ROUNDS},
    excerpt::excerpt,
    limits, message,
    model::{Execution, FailedStep, Failure, Outcome, Run, ServerLineKind},
    platforms::mcp::{read_question, says_session_is_gone},
    wire::{Header, Masker},
};

use super::{
    endpoint::Endpoint,
    fault::Fault,
    link::Link,
    monitor::SessionStatus,
    pool::{Lease, Sharing},
    session::{GRACE, Session},
};
use crate::{Desk, Job, Notice, Question, calls::CallSecrets, oauth::Bearer, sender};

/// A server's lines are passed on no more often, so that a flood of them stalls nobody.
const BETWEEN_NOTICES: Duration = Duration::from_millis(50);
const QUOTED_CHARS: usize = 120;

pub(super) struct Conversation<'a> {
    pub desk: &'a Desk,
    pub job: &'a Job,
    /// Each request is sent with it is then, so a new token needs no new session.
    pub endpoint: Endpoint,
    pub masker: &'a Masker,
    /// Without it, requests go with whatever token `endpoint` has.
    pub bearer: Option<Bearer<'a>>,
    /// Takes the exchanges and findings, unmasked.
    pub run: &'a mut Run,
    /// Who the user is told is asking.
    pub asker: &'a str,
    /// For the handshake, and for each wait on the server. The user's time to answer does not count.
    pub timeout_s: u32,
    pub sharing: Sharing,
    /// Its hold on a session, from the first request on.
    pub lease: Option<Lease>,
    /// How many of the session's lines came before it, or have been passed on.
    pub lines_seen: usize,
    rounds: usize,
}

/// Why the wait for a response ended.
pub(super) enum Ending {
    Settled,
    /// After so many seconds.
    TimedOut(u32),
    Stopped(Problem),
}

impl<'a> Conversation<'a> {
    pub fn new(
        desk: &'a Desk,
        job: &'a Job,
        endpoint: Endpoint,
        call_secrets: &'a CallSecrets,
        run: &'a mut Run,
    ) -> Self {
        Self {
            desk,
            job,
            endpoint,
            masker: &call_secrets.masker,
            bearer: call_secrets.oauth.as_deref().map(Bearer::new),
            run,
            asker: "MCP",
            timeout_s: Execution::default().timeout_s,
            sharing: Sharing::InTurn,
            lease: None,
            lines_seen: 0,
            rounds: 0,
        }
    }

    pub fn session(&self) -> Option<&Session> {
        self.lease.as_ref()?.session.as_ref()
    }

    pub async fn end(self) {
        if let Some(lease) = self.lease {
            lease.release().await;
        }
    }

    /// The final result as it came, after any rounds of `input_required`.
    pub async fn request(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value, Fault> {
        let mut round = params.clone();
        loop {
            let result = self.send_authorised(method, round, headers).await?;
            if result["resultType"] != "input_required" {
                return Ok(result);
            }
            self.count_round()?;
            let mut responses = Map::new();
            for (key, request) in result["inputRequests"].as_object().into_iter().flatten() {
                responses.insert(key.clone(), self.answer(request).await?);
            }
            round = params.clone();
            if !responses.is_empty() {
                round["inputResponses"] = responses.into();
            }
            if let Some(state) = result.get("requestState") {
                round["requestState"] = state.clone();
            }
        }
    }

    /// After a [`Fault::refusal`] it may be called again, with a new token in `endpoint`.
    pub async fn send(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value, Fault> {
        if let Some(session) = self.kept_session().await? {
            match self.send_and_keep(session, method, params.clone(), headers).await {
                // A server that has restarted refuses the old session without acting on the request.
                Err(fault) if fault.reply.as_deref().is_some_and(says_session_is_gone) => {
                    self.run.findings.push(message!("mcp-session-renewed").note());
                }
                outcome => return outcome,
            }
        }
        let session = self.connect().await?;
        self.send_and_keep(session, method, params, headers).await
    }

    /// Waits for its turn, and takes the session that is there, if that is still open.
    async fn kept_session(&mut self) -> Result<Option<Session>, Problem> {
        let is_first_request = self.lease.is_none();
        if is_first_request {
            self.lease = Some(self.desk.mcp.lease(self.job, &self.endpoint, self.sharing).await?);
        }
        let Some(session) = self.lease.as_mut().and_then(|lease| lease.session.take()) else { return Ok(None) };
        if !session.is_open() {
            session.close().await;
            self.run.findings.push(message!("mcp-session-replaced").note());
            return Ok(None);
        }
        if is_first_request {
            self.lines_seen = session.link.monitor.line_count();
        }
        Ok(Some(session))
    }

    /// An error response, a refusal, a cancellation and a timeout all leave the session as it was.
    async fn send_and_keep(
        &mut self,
        mut session: Session,
        method: &str,
        params: Value,
        headers: &[Header],
    ) -> Result<Value, Fault> {
        let outcome = self.send_on(&mut session, method, params, headers, self.timeout_s).await;
        if let Err(fault) = &outcome {
            let is_unanswered = fault.error.message.code != "mcp-error-response";
            let why = match &fault.reply {
                Some(reply) if says_session_is_gone(reply) => Some(message!("mcp-ended-forgotten")),
                // It may mean the same in words of its own, so the next call starts afresh.
                Some(reply) if reply.status == 400 && is_unanswered => Some(fault.error.message.clone()),
                _ => self.could_not_connect().then(|| fault.error.message.clone()),
            };
            why.into_iter().for_each(|message| session.link.fail(Failure { step: FailedStep::Transfer, message }));
        }
        match &mut self.lease {
            Some(lease) if session.is_open() => *lease.session = Some(session),
            _ => session.close().await,
        }
        outcome
    }

    fn could_not_connect(&self) -> bool {
        let last = self.run.exchanges.last().map(|exchange| &exchange.outcome);
        matches!(last, Some(Outcome::Failed { failure }) if failure.step == FailedStep::Connect)
    }

    pub async fn send_on(
        &mut self,
        session: &mut Session,
        method: &str,
        params: Value,
        headers: &[Header],
        timeout_s: u32,
    ) -> Result<Value, Fault> {
        // Whatever was asked between calls belongs to none.
        while session.questions.try_recv().is_ok() {}
        let link = session.link.clone();
        link.begin(&self.endpoint, headers);
        link.reopen_stream().await;
        let mut handle = session.start(method, params).await;
        let mut deadline = Instant::now() + Duration::from_secs(timeout_s.into());
        let ending = loop {
            let Some(handle) = &mut handle else { break Ending::Settled };
            let next_question = async {
                tokio::select! {
                    biased;
                    _ = &mut handle.rx => None,
                    Some(asked) = session.questions.recv() => Some(asked),
                }
            };
            let (request, mut answer) = match self.attend(&link, (deadline, timeout_s), next_question).await {
                Ok(Some(asked)) => asked,
                Ok(None) => break Ending::Settled,
                Err(ending) => break ending,
            };
            if let Err(endless) = self.count_round() {
                break Ending::Stopped(endless);
            }
            let asked_at = Instant::now();
            let given = tokio::select! {
                biased;
                () = link.monitor.ended.cancelled() => break Ending::Settled,
                given = self.answer(&request) => Some(given),
                // The server has stopped waiting: it has ended the call, or withdrawn its question.
                _ = &mut handle.rx => break Ending::Settled,
                () = answer.closed() => None,
            };
            match given {
                None => {}
                Some(Ok(result)) => {
                    // The user may have taken longer than the token lasts.
                    if let Err(error) = self.prepare_token().await {
                        self.run.findings.push(error.message.warning());
                    }
                    link.endpoint().clone_from(&self.endpoint);
                    answer.send(result).ok();
                }
                Some(Err(error)) if error.kind == ProblemKind::Cancelled => break Ending::Stopped(error),
                // The server gets an error, and may yet manage without.
                Some(Err(error)) => self.run.findings.push(error.message.warning()),
            }
            deadline += asked_at.elapsed();
        };
        let was_cut_short = !matches!(ending, Ending::Settled);
        let outcome = self.conclude(&link, ending);
        if let Some(handle) = handle.filter(|_| was_cut_short) {
            timeout(GRACE, handle.cancel(None)).await.ok();
        }
        outcome
    }

    /// Waits for `work`, and passes on what the server says meanwhile. A session that ends settles the wait.
    pub async fn attend<T>(
        &mut self,
        link: &Link,
        (deadline, timeout_s): (Instant, u32),
        work: impl Future<Output = T>,
    ) -> Result<T, Ending> {
        let mut work = std::pin::pin!(work);
        let outcome = loop {
            let heard = async {
                link.monitor.heard.notified().await;
                sleep(BETWEEN_NOTICES).await;
            };
            tokio::select! {
                biased;
                done = &mut work => break Ok(done),
                () = link.monitor.ended.cancelled() => break Err(Ending::Settled),
                woken = self.job.unless_cancelled(sleep_until(deadline)) => {
                    break Err(woken.map_or_else(Ending::Stopped, |()| Ending::TimedOut(timeout_s)));
                }
                () = heard => self.pass_on_lines(link),
            }
        };
        self.pass_on_lines(link);
        outcome
    }

    fn pass_on_lines(&mut self, link: &Link) {
        let (lines, count) = link.monitor.lines_after(self.lines_seen);
        let new = count - std::mem::replace(&mut self.lines_seen, count);
        let Run { server_log, findings, .. } = &mut *self.run;
        let mut say_once = |finding: Finding| {
            if !findings.iter().any(|said| said.message.code == finding.message.code) {
                findings.push(finding);
            }
        };
        if let Some(stray) = lines.iter().find(|line| line.kind == ServerLineKind::StrayOutput) {
            say_once(message!("mcp-stray-output", text = excerpt(&stray.text, QUOTED_CHARS)).warning());
        }
        if server_log.len() + new > limits::SERVER_LINES {
            say_once(message!("mcp-log-cut", count = limits::SERVER_LINES).note());
        }
        server_log.extend_from_slice(&lines);
        server_log.drain(..server_log.len().saturating_sub(limits::SERVER_LINES));
        if !lines.is_empty() {
            self.job.notify(Notice::Server { lines });
        }
    }

    /// Moves the link's exchanges into the run, and reads the response or says why there is none.
    pub fn conclude(&mut self, link: &Link, ending: Ending) -> Result<Value, Fault> {
        let response = link.state().response.take();
        let broken = link.monitor.why_ended().filter(|_| response.is_none());
        let (exchanges, last) = link.take_exchanges(|marks| match ending {
            Ending::TimedOut(seconds)
                if self.endpoint.program.is_some() && link.monitor.status() == SessionStatus::Connecting =>
            {
                Some(Failure { step: FailedStep::Timeout, message: message!("mcp-program-silent", seconds = seconds) })
            }
            Ending::TimedOut(seconds) => Some(sender::timeout(seconds, marks)),
            Ending::Settled => broken.clone(),
            Ending::Stopped(_) => None,
        });
        self.run.exchanges.extend(exchanges);
        if let Some(Ok(reply)) = &last {
            self.run.findings.extend(reply.findings());
        }
        match (ending, response, last) {
            (Ending::Stopped(error), ..) => Err(error.into()),
            (Ending::Settled, Some(response), Some(Ok(reply))) if response["error"].is_object() => {
                Err(Fault::of_error_response(&response["error"]).with(reply))
            }
            (Ending::Settled, Some(mut response), _) if response.get("result").is_some() => {
                Ok(response["result"].take())
            }
            (.., last) => Err(Fault::of_outcome(last.or(broken.map(Err)))),
        }
    }

    fn count_round(&mut self) -> Result<(), Problem> {
        self.rounds += 1;
        if self.rounds <= MOST_ELICITATION_ROUNDS {
            return Ok(());
        }
        Err(message!("elicitation-endless", count = MOST_ELICITATION_ROUNDS).because(ProblemKind::Failed))
    }

    async fn answer(&self, request: &Value) -> Result<Value, Problem> {
        let unsupported = |finding: Finding| finding.message.because(ProblemKind::Failed);
        let mut elicitation = read_question(self.asker, request).map_err(unsupported)?;
        self.masker.mask_question(&mut elicitation);
        match self.job.ask(Question::Elicit { elicitation }).await? {
            // An accepted form has content, even one with no fields.
            Answer::Accept { content: None } => Ok(json!({"action": "accept", "content": {}})),
            answer => answer.to_wire(),
        }
    }
}
