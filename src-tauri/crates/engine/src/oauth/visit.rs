//! The user's visit to the provider's page: the client that it is for, the browser, and the code that it brings back.

use std::time::Duration;

use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Exchange, Outcome, Registration, Secret, SecretKind, Timings, TokenPurpose, TokenStep},
    oauth::{self, Application, Authorization, Provider, Redirect, TokenGrant},
    wire::{RedactedRequest, Reply, Secrets},
};
use url::Url;

use super::{
    Client, Held, browser,
    callback::Callback,
    discovery::Found,
    requests::{Asker, Errand},
};
use crate::desk::random_bytes;

/// It explains itself to whoever finds it in a provider's log.
const NO_TOKEN: &str = "not-a-token.tooldesk-checks-that-its-client-is-still-registered";

impl Asker {
    fn become_client(&mut self, client: &Registration) {
        self.terms.oauth.client_id.clone_from(&client.client_id);
        self.terms.oauth.client_in_body = client.in_body;
        self.registered_secret.clone_from(&client.secret);
    }
}

impl Client {
    /// The provider's page, and the provider that must answer from it. One that the user wrote may be any provider's.
    pub(super) fn page(&self, Found { provider, .. }: &Found) -> Result<(Url, Provider)> {
        if self.oauth.registers() && provider.registration.is_none() {
            let issuer = &provider.issuer;
            let message = message!("oauth-no-registration", issuer = issuer, url = provider.reads_client_metadata);
            return Err(self.failed(message));
        }
        if let Some(written) = &self.endpoints.authorize {
            let is_same = provider.authorize.as_ref() == Some(written);
            return Ok((written.clone(), if is_same { provider.clone() } else { Provider::default() }));
        }
        provider.check_sign_in().map_err(|message| self.failed(message))?;
        let lacks = message!("oauth-metadata-lacks", issuer = provider.issuer, key = "authorization_endpoint");
        Ok((provider.authorize.clone().ok_or_else(|| self.failed(lacks))?, provider.clone()))
    }

    /// Signs in, and keeps the tokens. The browser has `patience` to answer.
    pub(super) async fn visit(&self, errand: &mut Errand<'_>, mut found: Found, patience: Duration) -> Result<Held> {
        let (job, (endpoint, provider)) = (errand.job, self.page(&found)?);
        self.agree_to_provider(job, &found).await?;
        let redirect = Redirect::read(&self.oauth.redirect_url)?;
        if found.is_assumed {
            errand.trail.findings.push(message!("oauth-endpoints-assumed", origin = self.origin).warning());
        }
        let callback = match found.provider.registration.clone().filter(|_| self.oauth.registers()) {
            Some(endpoint) => self.register(errand, &mut found, &endpoint, redirect).await?,
            None => Callback::listen(redirect).await?,
        };
        let mut settings = found.asker.terms.oauth.clone();
        if !provider.issuer.is_empty() {
            if settings.client_id.starts_with("https://") && !provider.reads_client_metadata {
                errand.trail.findings.push(message!("oauth-client-url-unread", issuer = provider.issuer).warning());
            }
            settings = settings.asking_consent();
        }
        let authorization = Authorization::new(callback.url.clone(), random_bytes());
        let url = authorization.url(&settings, &endpoint);
        let exchange = Exchange {
            started_at: self.desk.now(),
            request: RedactedRequest::new("GET", url.as_str()),
            signature: None,
            outcome: Outcome::NotSent,
            timings: Timings::default(),
        };
        let exchange = errand.masker.masked_exchange(exchange);
        errand.trail.steps.push(TokenStep { purpose: TokenPurpose::Authorization, exchange });

        if let Err(cause) = browser::open(&url) {
            job.note(message!("oauth-no-browser", cause = cause));
        }
        let (issuer, origins) = (&found.token_origin, self.blank.origins.join(", "));
        job.note(message!("oauth-waiting", url = url, redirect = callback.url, issuer = issuer, origins = origins));
        let late = message!("oauth-timeout", count = patience.as_secs(), redirect = callback.url);
        let answer = tokio::time::timeout(patience, callback.code(&authorization.state, provider));
        let answer = job.unless_cancelled(answer).await;
        job.note(message!("oauth-wait-over", answered = matches!(answer, Ok(Ok(_)))));
        let code = answer?.map_err(|_| late.because(ProblemKind::Failed))??;

        let mut turn = self.store.turn(job).await?;
        let held = self.ask(errand, &found.asker, TokenGrant::Code(&code, &authorization), None).await?;
        self.store.save(&turn, &held)?;
        *turn.setback = None;
        if self.is_unset && self.store.take_oauth()? {
            errand.trail.findings.push(message!("oauth-taken").note());
        }
        self.desk.changed.notify_one();
        Ok(held)
    }

    /// Makes `found` a registered client: the one that is kept for this provider while it serves, and else a new one.
    async fn register(
        &self,
        errand: &mut Errand<'_>,
        found: &mut Found,
        endpoint: &Url,
        redirect: Redirect,
    ) -> Result<Callback> {
        let (issuer, masker) = (found.name().to_owned(), errand.masker);
        let kept = self.store.registration(&issuer)?;
        let at_kept_port = match kept.as_ref().filter(|_| redirect.is_free()) {
            Some(kept) => Callback::listen(Redirect::read(&kept.redirect_url)?).await.ok(),
            None => None,
        };
        let callback = match at_kept_port {
            Some(callback) => callback,
            None => Callback::listen(redirect).await?,
        };
        let scopes = found.asker.terms.oauth.scopes.clone();
        let application = Application { provider: &found.provider, redirect_url: &callback.url, scopes: &scopes };
        if let Some(kept) = kept.filter(|kept| application.is_served_by(kept, self.desk.now())) {
            found.asker.become_client(&kept);
            if self.is_known(errand, &found.asker).await? {
                return Ok(callback);
            }
            errand.trail.findings.push(message!("oauth-client-forgotten").note());
        }
        let read = |reply: &Reply| {
            let client = application.read_reply(reply, masker)?;
            client.secret.iter().for_each(|secret| masker.learn(&SecretKind::ClientSecret, secret));
            Ok(client)
        };
        let request = (application.request(endpoint), Secrets::new());
        let client = self.send(errand, TokenPurpose::Registration, request, read).await?;
        self.store.keep_registration(&issuer, &client)?;
        found.asker.become_client(&client);
        Ok(callback)
    }

    /// A provider tells a browser of an unknown client on a page of its own, and never sends it back. At the token
    /// endpoint it tells Tooldesk, since it looks at the client before the grant.
    async fn is_known(&self, errand: &mut Errand<'_>, asker: &Asker) -> Result<bool> {
        let (masker, no_token) = (errand.masker, Secret::from(NO_TOKEN));
        let read = |reply: &Reply| {
            Ok(!oauth::read_token_reply(reply, 0, masker).is_err_and(|refused| oauth::is_unknown_client(&refused)))
        };
        self.send(errand, TokenPurpose::ClientCheck, self.token_request(asker, TokenGrant::Refresh(&no_token))?, read)
            .await
    }
}
