//! The token of one piece of work with an MCP server, and what is done when the server refuses it.

use std::{mem, time::Duration};

use tooldesk_core::{
    Problem, ProblemKind, Result, message,
    model::Secret,
    oauth::{Challenge, scope_list},
    wire::Masker,
};

use super::{Client, Held, SIGN_IN_SECONDS, Trail, client::asks_for_sign_in, requests::Errand};
use crate::Job;

/// A server that asks for one more scope each time is stopped here.
const MOST_STEP_UPS: usize = 2;

pub(crate) struct Bearer<'a> {
    client: &'a Client,
    held: Option<Held>,
    has_renewed: bool,
    has_signed_in: bool,
    step_ups: usize,
}

impl<'a> Bearer<'a> {
    pub fn new(client: &'a Client) -> Self {
        Self { client, held: None, has_renewed: false, has_signed_in: false, step_ups: 0 }
    }

    pub fn token(&self) -> Option<&Secret> {
        self.held.as_ref().map(|held| &held.tokens.access)
    }

    /// Takes a token that is good now. Without a sign-in it takes none: the server may not need one.
    pub async fn prepare(&mut self, job: &Job, masker: &Masker, trail: &mut Trail) -> Result<()> {
        if self.client.oauth.signs_in() && self.client.store.facts()?.is_none() {
            self.held = None;
            return Ok(());
        }
        self.held = match self.client.token(job, masker, None, trail).await {
            Err(error) if asks_for_sign_in(&error) => None,
            held => Some(held?),
        };
        Ok(())
    }

    /// Gets a token to send the request again with. `false` if the refusal is not about OAuth.
    pub async fn replace(
        &mut self,
        job: &Job,
        masker: &Masker,
        challenge: &Challenge,
        trail: &mut Trail,
    ) -> Result<bool> {
        let (client, errand) = (self.client, &mut Errand { job, masker, trail });
        let asked = self.held.as_ref().map(|held| held.facts.terms.oauth.scopes.clone());
        let mut more = Vec::new();
        if let Some(asked) = asked.filter(|_| challenge.lacks_scope) {
            more = scope_list(asked.iter().chain(&challenge.scopes));
            // Scopes that the user wrote are widened only by the user.
            let may_widen = client.oauth.signs_in() || client.oauth.scopes.is_empty();
            self.step_ups += 1;
            if more.len() == asked.len() || !may_widen || self.step_ups > MOST_STEP_UPS {
                let [wanted, asked] = [&challenge.scopes, &asked].map(|it| it.join(" "));
                let [wanted, asked] = [wanted, asked].map(|it| if it.is_empty() { "—".to_owned() } else { it });
                return Err(client.failed(message!("oauth-scope-refused", wanted = wanted, asked = asked)));
            }
            if !client.oauth.signs_in() {
                self.held = Some(client.token_for(errand, self.held.as_ref(), Some(challenge)).await?);
                return Ok(true);
            }
        } else if self.held.is_some() && !self.has_signed_in && !mem::replace(&mut self.has_renewed, true) {
            match client.token_for(errand, self.held.as_ref(), Some(challenge)).await {
                Err(error) if asks_for_sign_in(&error) => {}
                held => {
                    self.held = Some(held?);
                    return Ok(true);
                }
            }
        } else if self.has_signed_in || !client.oauth.signs_in() {
            job.give_up_sign_in();
            let said = if challenge.description.is_empty() { "HTTP 401" } else { &challenge.description };
            return Err(client.failed(message!("oauth-token-refused", said = said)));
        }
        self.offer_sign_in(errand, challenge, more).await
    }

    /// `more` are the scopes of a step-up.
    async fn offer_sign_in(
        &mut self,
        errand: &mut Errand<'_>,
        challenge: &Challenge,
        more: Vec<String>,
    ) -> Result<bool> {
        let (client, job) = (self.client, errand.job);
        let serial = |held: &Option<Held>| held.as_ref().map(|held| held.facts.serial.clone());
        let _offering = client.store.offering(job).await?;
        // Another call signed in since this one took its token.
        let kept = client.kept(errand.masker)?.filter(|kept| !kept.facts.has_expired(client.desk.now()));
        if kept.is_some() && serial(&kept) != serial(&self.held) {
            self.held = kept;
            return Ok(true);
        }

        let before = (errand.trail.steps.len(), errand.trail.findings.len());
        let found = client.find(errand, Some(challenge), &more).await;
        let is_published = found.as_ref().is_ok_and(|found| !found.is_assumed);
        if client.is_unset && !challenge.is_bearer && !is_published && !job.is_cancelled() {
            errand.trail.steps.truncate(before.0);
            errand.trail.findings.truncate(before.1);
            return Ok(false);
        }
        let found = found?;
        client.page(&found)?;
        let (origin, issuer, scopes) = (&client.origin, found.name(), found.asker.terms.oauth.scopes.join(" "));
        let offer = match more.is_empty() {
            _ if found.is_assumed => message!("oauth-offer-assumed", origin = origin),
            true if scopes.is_empty() => message!("oauth-offer", origin = origin, issuer = issuer),
            true => message!("oauth-offer-scopes", origin = origin, issuer = issuer, scopes = scopes),
            false => message!("oauth-offer-more", origin = origin, issuer = issuer, scopes = scopes),
        };
        if !job.may_offer_sign_in() || job.confirm(errand.masker.masked_message(offer)).await.is_err() {
            job.check()?;
            job.give_up_sign_in();
            return Err(Problem { kind: ProblemKind::Failed, ..client.sign_in_for(&more) });
        }
        let signed_in = client.visit(errand, found, Duration::from_secs(SIGN_IN_SECONDS)).await;
        self.held = Some(signed_in.inspect_err(|_| job.give_up_sign_in())?);
        self.has_signed_in = true;
        Ok(true)
    }
}

impl Client {
    /// Says what to run.
    fn sign_in_for(&self, scopes: &[String]) -> Problem {
        if scopes.is_empty() || !self.store.outlives_process() {
            return self.sign_in_needed();
        }
        // The server wrote them, and the user may paste this into a shell.
        let is_plain = |scope: &&String| scope.chars().all(|it| it.is_ascii_alphanumeric() || "_-.:/@+".contains(it));
        let options = String::from_iter(scopes.iter().filter(is_plain).map(|scope| format!(" --scope={scope}")));
        let arguments = format!("{}{options}", self.login);
        self.failed(message!("oauth-sign-in-for-scopes", scopes = scopes.join(" "), arguments = arguments))
    }
}
