//! Sends a request with the toolset's OAuth token, and again with another when the server refuses that.

use serde_json::Value;
use tooldesk_core::{
    Finding, Problem, ProblemKind, Severity, message,
    model::{TokenPurpose, TokenStep, Trigger},
    oauth::Challenge,
    wire::Header,
};

use super::{conversation::Conversation, fault::Fault};
use crate::{Words, oauth::Trail};

impl Conversation<'_> {
    pub async fn send_authorised(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value, Fault> {
        self.prepare_token().await?;
        loop {
            let fault = match self.send(method, params.clone(), headers).await {
                Err(fault) => fault,
                result => return result,
            };
            let Some((challenge, bearer)) = fault.refusal().and_then(Challenge::of).zip(self.bearer.as_mut()) else {
                return Err(fault);
            };
            let mut trail = Trail::default();
            let purpose = if bearer.token().is_some() { TokenPurpose::Rejected } else { TokenPurpose::Challenge };
            let replaced = Box::pin(bearer.replace(self.job, self.masker, &challenge, &mut trail)).await;
            // With a new token, that exchange was a step on the way. Without one, it is the result.
            if let Some(exchange) = self.run.exchanges.pop_if(|_| replaced == Ok(true)) {
                self.run.token_steps.push(TokenStep { purpose, exchange: self.masker.masked_exchange(exchange) });
            }
            self.take_trail(trail);
            match replaced {
                Ok(true) => {}
                Ok(false) => return Err(fault),
                // An agent's user sees no findings, and only they can sign in.
                Err(error) if self.run.trigger == Trigger::Serve => {
                    return Err(Fault { model_text: Words::ENGLISH.say(&error.message), error, ..fault });
                }
                Err(error) => return Err(Fault { error: self.explained(error), ..fault }),
            }
        }
    }

    /// Puts a token that is good now in the endpoint, if one is to be had without a sign-in.
    pub async fn prepare_token(&mut self) -> Result<(), Problem> {
        let Some(bearer) = &mut self.bearer else { return Ok(()) };
        let mut trail = Trail::default();
        let prepared = Box::pin(bearer.prepare(self.job, self.masker, &mut trail)).await;
        self.take_trail(trail);
        prepared.map_err(|error| self.explained(error))
    }

    /// Also takes the token. What went wrong on the way to one fails nothing by itself.
    fn take_trail(&mut self, Trail { mut steps, findings }: Trail) {
        self.run.token_steps.append(&mut steps);
        let softened = |finding: Finding| Finding { severity: finding.severity.max(Severity::Warning), ..finding };
        for finding in findings.into_iter().map(softened) {
            if !self.run.findings.contains(&finding) {
                self.run.findings.push(finding);
            }
        }
        if let Some(token) = self.bearer.as_ref().and_then(|bearer| bearer.token()) {
            self.endpoint.set_token(token.clone());
        }
    }

    /// To decline a question about the secret is not to cancel the work.
    fn explained(&self, error: Problem) -> Problem {
        if error.kind == ProblemKind::Cancelled && !self.job.is_cancelled() {
            return message!("oauth-provider-declined").because(ProblemKind::Failed);
        }
        error
    }
}
