//! Asks a model through the sender, and waits while its server is busy. Try and trials both come here.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use tooldesk_core::{
    Result,
    chat::{Asked, Inquiry, ModelChoice, ModelPrompt, Next, Offer},
    limits, message,
    model::{CallResult, Language, ModelApi, OpenModel},
};

use crate::{
    Clock, Desk, Job, Source,
    sender::{Sender, exchange_of},
};

/// One model, and the definitions that it is given.
#[derive(Clone)]
pub struct Asker {
    model: Arc<OpenModel>,
    offer: Arc<Offer>,
    sender: Sender,
    clock: Arc<dyn Clock>,
    timeout_s: u32,
}

impl Source {
    /// The saved tools that the model sees, written for this API. `language` replaces the one that it reads.
    pub(crate) fn offer(&self, api: ModelApi, language: Option<Language>) -> Result<Offer> {
        let tools = self.tools()?.into_iter().map(|open| (open.id, Arc::new(open.entry)));
        Offer::new(api, self.toolset(), tools, language, &self.masker()?)
    }

    /// Refuses typed text that would give a model a secret.
    pub(crate) fn check_prompt(&self, text: &str, system: &str) -> Result<()> {
        let masker = self.masker()?.for_definitions();
        match masker.finds_secret(text) || masker.finds_secret(system) {
            true => Err(message!("trials-secret-in-prompt").into()),
            false => Ok(()),
        }
    }
}

impl Desk {
    /// Sends nothing. `source` only says whether the vault's certificates are at hand.
    pub(crate) fn asker(&self, source: &Source, model: OpenModel, offer: Arc<Offer>) -> Result<Asker> {
        Ok(Asker {
            model: Arc::new(model),
            offer,
            sender: self.sender(source)?,
            clock: self.clock.clone(),
            timeout_s: limits::MODEL_TIMEOUT_S,
        })
    }
}

impl Asker {
    /// For each request.
    pub fn with_timeout(self, timeout_s: u32) -> Self {
        Self { timeout_s, ..self }
    }

    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    /// A model that is not reached is a fault, not an error.
    pub async fn ask(&self, prompt: &ModelPrompt, job: &Job) -> Result<Asked> {
        self.pursue(Inquiry::new(&self.model, &self.offer, prompt)?, job).await
    }

    /// Gives the model a result for each call of its choice. One that is absent was not run.
    pub async fn answer(&self, choice: &ModelChoice, results: &[Option<CallResult>], job: &Job) -> Result<Asked> {
        self.pursue(Inquiry::follow_up(&self.model, &self.offer, choice, results)?, job).await
    }

    async fn pursue(&self, mut inquiry: Inquiry<'_>, job: &Job) -> Result<Asked> {
        let prepared = inquiry.request(self.clock.now())?;
        loop {
            job.check()?;
            let mut exchange = exchange_of(&prepared, self.clock.now().as_millisecond());
            let sent = self.sender.request(job, "model", &prepared, self.timeout_s).await?;
            sent.write_into(&mut exchange);
            match inquiry.next(&sent.outcome, exchange, self.clock.now()) {
                Next::Done(asked) => return Ok(*asked),
                Next::Wait { duration, note } => {
                    job.note(note);
                    job.unless_cancelled(self.clock.sleep(duration)).await?;
                }
            }
        }
    }
}
