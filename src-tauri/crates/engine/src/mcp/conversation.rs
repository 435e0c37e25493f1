//! One piece of work with a server: its requests, the server's questions on the way, and the record of it all.

use std::{sync::Arc, time::Duration};

use rmcp::service::ClientInitializeError;
use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep_until, timeout};
use tooldesk_core::{
    Error, ErrorKind, Finding,
    call::{Answer, MOST_ELICITATION_ROUNDS},
    message,
    model::{Execution, Run},
    platforms::mcp::read_question,
    wire::{Header, Masker},
};

use super::{
    fault::Fault,
    link::{Endpoint, Link},
    session::{GRACE, Session},
};
use crate::{Desk, Job, Question};

pub(super) struct Conversation<'a> {
    desk: &'a Desk,
    job: &'a Job,
    endpoint: Endpoint,
    masker: &'a Masker,
    /// Takes the exchanges and findings, unmasked.
    pub run: &'a mut Run,
    /// Who the user is told is asking.
    pub asker: &'a str,
    /// For the handshake, and for each wait on the server. The user's time to answer does not count.
    pub timeout_s: u32,
    /// Whether the session may come from earlier work, and serve later work.
    pub shares_session: bool,
    session: Option<Session>,
    rounds: usize,
}

/// Why the wait for a response ended.
enum Ending {
    Settled,
    TimedOut,
    Stopped(Error),
}

impl<'a> Conversation<'a> {
    pub fn new(desk: &'a Desk, job: &'a Job, endpoint: Endpoint, masker: &'a Masker, run: &'a mut Run) -> Self {
        let timeout_s = Execution::default().timeout_s;
        Self {
            desk,
            job,
            endpoint,
            masker,
            run,
            asker: "MCP",
            timeout_s,
            shares_session: false,
            session: None,
            rounds: 0,
        }
    }

    pub fn server(&self) -> String {
        self.session.as_ref().map(Session::server).unwrap_or_default()
    }

    pub async fn end(self) {
        match self.session {
            Some(session) if self.shares_session => self.desk.mcp.keep(session),
            Some(session) => session.close().await,
            None => {}
        }
    }

    /// The final result as it came, after any rounds of `input_required`.
    pub async fn request(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value, Fault> {
        let mut round = params.clone();
        loop {
            let result = self.send(method, round, headers).await?;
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

    async fn send(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value, Fault> {
        let shared = || self.desk.mcp.take(&self.endpoint);
        if let Some(session) = (self.shares_session && self.session.is_none()).then(shared).flatten() {
            let has_session_id = session.link.state().has_session_id;
            let outcome = self.send_on(session, method, params.clone(), headers).await;
            // A server that has restarted refuses the old session without acting on the request.
            if outcome.is_ok() || !has_session_id || !matches!(self.run.status(), Some(400 | 404)) {
                return outcome;
            }
            self.run.findings.push(message!("mcp-session-renewed").note());
        }
        let session = match self.session.take() {
            Some(session) => session,
            None => self.connect().await?,
        };
        self.send_on(session, method, params, headers).await
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.timeout_s.into())
    }

    async fn connect(&mut self) -> Result<Session, Fault> {
        let link = Arc::new(Link::new(self.endpoint.clone()));
        let opening = self.job.unless_cancelled(timeout(self.patience(), Session::open(link.clone()))).await;
        let (ending, cause) = match opening {
            Ok(Ok(Ok(session))) => return Ok(session),
            Ok(Ok(Err(cause))) => (Ending::Settled, Some(cause)),
            Ok(Err(_)) => (Ending::TimedOut, None),
            Err(cancelled) => (Ending::Stopped(cancelled), None),
        };
        let cause = cause.map(|cause| match *cause {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => fallback.to_string(),
            other => other.to_string(),
        });
        let refused = || message!("mcp-handshake", cause = cause.unwrap_or_default()).because(ErrorKind::Failed).into();
        Err(self.conclude(&link, ending).err().unwrap_or_else(refused))
    }

    async fn send_on(
        &mut self,
        mut session: Session,
        method: &str,
        params: Value,
        headers: &[Header],
    ) -> Result<Value, Fault> {
        // Whatever was asked between calls belongs to none.
        while session.questions.try_recv().is_ok() {}
        {
            let mut state = session.link.state();
            (state.argument_headers, state.response) = (headers.to_vec(), None);
        }
        let mut handle = session.start(method, params).await;
        let mut deadline = Instant::now() + self.patience();
        let ending = loop {
            let Some(handle) = &mut handle else { break Ending::Settled };
            let (request, answer) = tokio::select! {
                biased;
                _ = &mut handle.rx => break Ending::Settled,
                woken = self.job.unless_cancelled(sleep_until(deadline)) => {
                    break woken.map_or_else(Ending::Stopped, |()| Ending::TimedOut);
                }
                Some(asked) = session.questions.recv() => asked,
            };
            if let Err(endless) = self.count_round() {
                break Ending::Stopped(endless);
            }
            let asked_at = Instant::now();
            match self.answer(&request).await {
                Ok(result) => drop(answer.send(result)),
                Err(error) if error.kind == ErrorKind::Cancelled => break Ending::Stopped(error),
                // The server gets an error, and may yet manage without.
                Err(error) => self.run.findings.push(error.message.warning()),
            }
            deadline += asked_at.elapsed();
        };
        let was_cut_short = !matches!(ending, Ending::Settled);
        let outcome = self.conclude(&session.link, ending);
        if let Some(handle) = handle.filter(|_| was_cut_short) {
            timeout(GRACE, handle.cancel(None)).await.ok();
        }
        match &outcome {
            Ok(_) => self.session = Some(session),
            Err(_) => session.close().await,
        }
        outcome
    }

    /// Moves the link's exchanges into the run, and reads the response or says why there is none.
    fn conclude(&mut self, link: &Link, ending: Ending) -> Result<Value, Fault> {
        let (exchanges, last) = link.take_exchanges(matches!(ending, Ending::TimedOut).then_some(self.timeout_s));
        self.run.exchanges.extend(exchanges);
        if let Some(Ok(reply)) = &last {
            self.run.findings.extend(reply.findings());
        }
        match (ending, link.state().response.take()) {
            (Ending::Stopped(error), _) => Err(error.into()),
            (Ending::Settled, Some(response))
                if response["error"].is_object() && last.as_ref().is_some_and(Result::is_ok) =>
            {
                Err(Fault::of_error_response(&response["error"]))
            }
            (Ending::Settled, Some(mut response)) if response.get("result").is_some() => Ok(response["result"].take()),
            _ => Err(Fault::of_outcome(last)),
        }
    }

    fn count_round(&mut self) -> Result<(), Error> {
        self.rounds += 1;
        if self.rounds <= MOST_ELICITATION_ROUNDS {
            return Ok(());
        }
        Err(message!("elicitation-endless", count = MOST_ELICITATION_ROUNDS).because(ErrorKind::Failed))
    }

    async fn answer(&self, request: &Value) -> Result<Value, Error> {
        let unsupported = |finding: Finding| finding.message.because(ErrorKind::Failed);
        let mut elicitation = read_question(self.asker, request).map_err(unsupported)?;
        self.masker.mask_question(&mut elicitation);
        match self.job.ask(Question::Elicit { elicitation }).await? {
            // An accepted form has content, even one with no fields.
            Answer::Accept { content: None } => Ok(json!({"action": "accept", "content": {}})),
            answer => answer.to_wire(),
        }
    }
}
