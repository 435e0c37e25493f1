//! Requests for the sake of a token. Each goes through the sender, and leaves a masked step.

use tooldesk_core::{
    Message, Problem, ProblemKind, Result, message,
    model::{Grant, Outcome, Secret, Terms, TokenFacts, TokenPurpose, TokenStep, Tokens},
    oauth::{self, ClientAuthentication, TokenGrant},
    wire::{Masker, OutgoingRequest, Reply, Secrets, address},
};

use super::{
    Client, Held, Trail,
    assertion::{assertion, is_private_key},
};
use crate::{Job, desk::random_bytes, sender::exchange_of};

/// The work that a token is got for.
pub(super) struct Errand<'a> {
    pub job: &'a Job,
    /// It learns each secret on the way.
    pub masker: &'a Masker,
    pub trail: &'a mut Trail,
}

/// The client as the provider knows it.
pub(super) struct Asker {
    pub terms: Terms,
    /// That of a client that Tooldesk registered. Any other has the user's.
    pub registered_secret: Option<Secret>,
}

impl Held {
    pub(super) fn asker(&self) -> Asker {
        Asker { terms: self.facts.terms.clone(), registered_secret: self.tokens.client_secret.clone() }
    }
}

impl Client {
    /// The server or its provider did not do as OAuth asks.
    pub(super) fn failed(&self, message: Message) -> Problem {
        message.because(ProblemKind::Failed).in_field(self.field)
    }

    /// `read` has the reply before it is masked, so that the masker can learn what is in it.
    pub(super) async fn send<T>(
        &self,
        errand: &mut Errand<'_>,
        purpose: TokenPurpose,
        (outgoing, secrets): (OutgoingRequest, Secrets),
        read: impl FnOnce(&Reply) -> Result<T, Message>,
    ) -> Result<T> {
        let (masker, now) = (errand.masker, self.desk.clock.now());
        let prepared = outgoing.prepare(&secrets, now)?;
        for (kind, spelling) in outgoing.request.secrets() {
            secrets.get(kind).into_iter().for_each(|secret| {
                masker.learn(kind, secret);
                masker.learn(kind, &spelling.write(secret).into());
            });
        }
        let mut exchange = exchange_of(&prepared, now.as_millisecond());
        let sent = self.sender.request(errand.job, "oauth", &prepared, outgoing.timeout_s).await?;
        exchange.timings = sent.timings;
        let value;
        (value, exchange.outcome) = match sent.outcome {
            Ok(reply) => (
                read(&reply).map_err(|message| self.failed(message)),
                Outcome::Replied { reply: oauth::shown_reply(purpose, &reply, masker) },
            ),
            Err(failure) => {
                let url = outgoing.request.url.to_string();
                let unanswered = message!("oauth-unreachable", url = masker.for_definitions().mask(&url));
                errand.trail.findings.extend((purpose != TokenPurpose::Challenge).then(|| unanswered.warning()));
                (Err(failure.clone().into_error().in_field(self.field)), Outcome::Failed { failure })
            }
        };
        errand.trail.steps.push(TokenStep { purpose, exchange: masker.masked_exchange(exchange) });
        value
    }

    fn proof(&self, asker: &Asker) -> Result<ClientAuthentication> {
        Ok(match asker.registered_secret.as_ref().or(self.secret.as_ref()) {
            Some(key) if is_private_key(key) && self.oauth.grant() != Grant::Password => {
                ClientAuthentication::Assertion(assertion(key, &asker.terms, self.desk.now())?)
            }
            Some(secret) => ClientAuthentication::Secret(secret.clone()),
            None => ClientAuthentication::None,
        })
    }

    pub(super) fn token_request(&self, asker: &Asker, asking: TokenGrant) -> Result<(OutgoingRequest, Secrets)> {
        let oauth = &asker.terms.oauth;
        Ok(oauth.token_request(&address::parse_url(&oauth.token_url)?, self.proof(asker)?, asking))
    }

    /// Makes one token request.
    pub(super) async fn ask(
        &self,
        errand: &mut Errand<'_>,
        asker: &Asker,
        asking: TokenGrant<'_>,
        old: Option<&Held>,
    ) -> Result<Held> {
        let (masker, got_at) = (errand.masker, self.desk.now());
        let read = |reply: &Reply| {
            let issued = oauth::read_token_reply(reply, got_at, masker)?;
            // A provider that does not rotate it sends it once. With its own credentials a client needs none.
            let same = if let TokenGrant::Refresh(same) = asking { Some(same.clone()) } else { None };
            let refresh = issued.refresh.or(same).filter(|_| self.oauth.grant() != Grant::ClientCredentials);
            let facts = TokenFacts {
                serial: hex::encode(random_bytes::<8>()),
                got_at,
                expires_at: issued.expires_at,
                has_refresh_token: refresh.is_some(),
                terms: asker.terms.clone(),
                ..old.map_or(&self.blank, |old| &old.facts).clone()
            };
            let tokens = Tokens {
                access: issued.access,
                refresh,
                earlier: old.map(|old| old.tokens.access.clone()),
                secret_digest: self.secret_digest(),
                client_secret: asker.registered_secret.clone(),
            };
            let held = Held { facts, tokens };
            held.hide_in(masker);
            Ok(held)
        };
        self.send(errand, asking.purpose(), self.token_request(asker, asking)?, read).await
    }

    /// Both tokens, since a provider need not end one with the other.
    pub(super) async fn revoke(&self, errand: &mut Errand<'_>, held: &Held) -> Result<()> {
        let (asker, masker) = (held.asker(), errand.masker);
        let Some(url) = asker.terms.revocation_url.as_deref().map(address::parse_url).transpose()? else {
            return Ok(());
        };
        held.hide_in(masker);
        let refresh = held.tokens.refresh.iter().map(|token| ("refresh_token", token));
        for (hint, token) in Vec::from_iter(refresh.chain([("access_token", &held.tokens.access)])) {
            let request = asker.terms.oauth.revocation_request(&url, self.proof(&asker)?, hint, token);
            let read = |reply: &Reply| match oauth::refusal(reply, masker) {
                Some(refusal) => Err(message!("oauth-revocation-refused", said = refusal.said())),
                None => Ok(()),
            };
            self.send(errand, TokenPurpose::Revocation, request, read).await?;
        }
        Ok(())
    }
}
