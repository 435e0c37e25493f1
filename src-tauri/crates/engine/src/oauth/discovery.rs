//! Finds what the settings leave open: an MCP server names its provider, and the provider its endpoints.

use serde_json::{Value, json};
use tooldesk_core::{
    Result, message,
    model::{FixedValue, HttpPlace, SecretSlot, Terms, TokenPurpose},
    oauth::{self, Challenge, Provider, Resource},
    wire::{
        OutgoingRequest, RedactedRequest, Reply, Secrets,
        address::{self, Reach},
    },
};
use url::Url;

use super::{
    Client,
    requests::{Asker, Errand},
};
use crate::{Job, sender::reaches_of};

const TIMEOUT_S: u32 = 30;
/// A refusal comes at once, and a stream that is open to anyone never ends.
const STREAM_TIMEOUT_S: u32 = 3;
const MOST_REDIRECTS: usize = 3;

/// The MCP server that the tokens are for.
#[derive(Clone)]
pub(crate) struct Server {
    pub url: Url,
    fixed: Vec<FixedValue>,
    /// Its protected values. They go to the server alone, never to a URL that it names.
    pub secrets: Secrets,
}

impl Server {
    /// Ordinary values in its path are part of its name.
    pub fn new(url: &Url, fixed: Vec<FixedValue>) -> Result<Self> {
        let in_path =
            Vec::from_iter(fixed.iter().filter(|it| it.place == HttpPlace::Path && it.value.is_some()).cloned());
        let url = address::parse_url(&RedactedRequest::new("GET", url.as_str()).with_fixed(&in_path).url.to_string())?;
        Ok(Self { url, fixed, secrets: Secrets::new() })
    }

    fn without_token(&self, method: &str) -> RedactedRequest {
        let request = RedactedRequest::new(method, self.url.as_str()).with_fixed(&self.fixed);
        request.header("Accept", "application/json, text/event-stream")
    }
}

/// All that it takes to ask for a token, but for a client that is yet to be registered.
pub(super) struct Found {
    pub asker: Asker,
    /// With the URLs that the user wrote in place of its own.
    pub provider: Provider,
    /// Nothing is published, and the endpoints are MCP's defaults.
    pub is_assumed: bool,
    pub token_origin: String,
}

impl Found {
    /// What the user knows the provider by.
    pub fn name(&self) -> &str {
        if self.provider.issuer.is_empty() { &self.token_origin } else { &self.provider.issuer }
    }
}

impl Client {
    /// It sends nothing if the settings say it all. `more` are scopes to ask for besides the usual ones.
    pub(super) async fn find(
        &self,
        errand: &mut Errand<'_>,
        challenge: Option<&Challenge>,
        more: &[String],
    ) -> Result<Found> {
        let (written, signs_in) = (&self.endpoints, self.oauth.signs_in());
        let is_open = written.token.is_none() || signs_in && written.authorize.is_none() || self.oauth.registers();
        let (mut oauth, mut provider, mut is_assumed) = (self.oauth.clone(), Provider::default(), false);
        if let Some(server) = &self.server {
            let mut challenge = challenge.cloned();
            let mut resource = Resource::unpublished(&server.url);
            if is_open {
                if challenge.is_none() {
                    challenge = self.provoke_challenge(errand, server).await?;
                }
                let named = challenge.as_ref().and_then(|challenge| challenge.metadata_url.as_deref());
                let published;
                (resource, published) = self.discover(errand, &server.url, named).await?;
                is_assumed = published.is_none() && written.token.is_none();
                if is_assumed && self.is_unset && challenge.is_none() {
                    return Err(message!("oauth-not-asked", origin = self.origin).into());
                }
                provider = published.unwrap_or_else(|| Provider::assumed(&server.url));
            }
            oauth = oauth.completed(&resource, &provider, &challenge.unwrap_or_default(), more);
        } else {
            oauth.scopes = oauth::scope_list(oauth.scopes.iter().chain(more));
        }
        if let Some(url) = &written.token {
            provider.revocation.take_if(|revocation| revocation.origin() != url.origin());
            provider.token = Some(url.clone());
        }
        let lacks = |key: &str| self.failed(message!("oauth-metadata-lacks", issuer = provider.issuer, key = key));
        let token = provider.token.as_ref().ok_or_else(|| lacks("token_endpoint"))?;
        oauth.token_url = token.to_string();
        let terms = Terms {
            oauth,
            issuer: provider.issuer.clone(),
            revocation_url: provider.revocation.clone().map(Into::into),
        };
        let token_origin = token.origin().ascii_serialization();
        Ok(Found { asker: Asker { terms, registered_secret: None }, provider, is_assumed, token_origin })
    }

    async fn provoke_challenge(&self, errand: &mut Errand<'_>, server: &Server) -> Result<Option<Challenge>> {
        let read = |reply: &Reply| Ok((Challenge::of(reply), reply.status));
        // Some servers let anyone shake hands, and few let anyone list their tools.
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).to_string();
        let listing = OutgoingRequest::unsigned(server.without_token("POST").body("application/json", body), TIMEOUT_S);
        let (challenge, status) =
            self.send(errand, TokenPurpose::Challenge, (listing, server.secrets.clone()), read).await?;
        if !matches!(status, 404 | 405) {
            return Ok(challenge);
        }
        // On HTTP+SSE the URL is only for the stream.
        let stream = OutgoingRequest::unsigned(server.without_token("GET"), STREAM_TIMEOUT_S);
        let answer = self.send(errand, TokenPurpose::Challenge, (stream, server.secrets.clone()), read).await;
        errand.job.check().map(|()| answer.ok().and_then(|(challenge, _)| challenge))
    }

    /// `named` is where the server's refusal said that its metadata is.
    async fn discover(
        &self,
        errand: &mut Errand<'_>,
        server: &Url,
        named: Option<&str>,
    ) -> Result<(Resource, Option<Provider>)> {
        let failed = |message| self.failed(message);
        let shown_server = server.join(server.path()).unwrap_or_else(|_| server.clone());
        let named = named.map(|text| oauth::named_url(&shown_server, "resource_metadata", text));
        let named = named.transpose().map_err(failed)?;
        let mut urls = Resource::urls(server);
        urls.retain(|url| Some(url) != named.as_ref());
        urls.splice(..0, named.clone());
        let (resource, source) =
            match self.first_document(errand, TokenPurpose::ResourceMetadata, server, urls, Resource::KEY).await? {
                Some((document, source)) => (Resource::read(&document, &source, server).map_err(failed)?, source),
                None => match named {
                    Some(url) => return Err(failed(message!("oauth-no-resource-metadata", url = url))),
                    None => (Resource::unpublished(server), server.clone()),
                },
            };

        // Before 2025-06-18 a server was its own provider.
        let root = server.join("/").unwrap_or_else(|_| server.clone());
        let urls = Provider::urls(resource.issuer.as_ref().unwrap_or(&root));
        let found = self.first_document(errand, TokenPurpose::ProviderMetadata, &source, urls, Provider::KEY).await?;
        let Some((document, source)) = found else {
            return match &resource.issuer {
                Some(issuer) => Err(failed(message!("oauth-no-provider-metadata", issuer = issuer))),
                None => Ok((resource, None)),
            };
        };
        let provider = Provider::read(&document, &source, resource.issuer.as_ref()).map_err(failed)?;
        for endpoint in Vec::from_iter(provider.endpoints()) {
            self.check_lead(errand.job, &source, endpoint).await?;
        }
        Ok((resource, Some(provider)))
    }

    /// The first of `urls` that has the document, and where it was in the end. `source` led to them.
    async fn first_document(
        &self,
        errand: &mut Errand<'_>,
        purpose: TokenPurpose,
        source: &Url,
        urls: Vec<Url>,
        key: &str,
    ) -> Result<Option<(Value, Url)>> {
        for mut url in urls {
            let mut source = source.clone();
            for _ in 0..=MOST_REDIRECTS {
                self.check_lead(errand.job, &source, &url).await?;
                let read = |reply: &Reply| Ok((oauth::document(reply, key), reply.redirect()));
                match self.send(errand, purpose, (oauth::metadata_request(&url), Secrets::new()), read).await? {
                    (Some(document), _) => return Ok(Some((document, url))),
                    (None, Some(location)) => {
                        let next = oauth::named_url(&url, "Location", &location).map_err(|it| self.failed(it))?;
                        source = std::mem::replace(&mut url, next);
                    }
                    (None, None) => break,
                }
            }
        }
        Ok(None)
    }

    /// Names are looked up, since a public one may stand for a private address.
    async fn check_lead(&self, job: &Job, from: &Url, to: &Url) -> Result<()> {
        let [from_reach, to_reach] = if from.host() == to.host() {
            [Reach::of_url(to); 2]
        } else {
            let (of_from, of_to) =
                job.unless_cancelled(async { tokio::join!(reaches_of(from), reaches_of(to)) }).await?;
            // A host with several addresses counts as the one that allows least.
            let outermost = of_from.into_iter().min_by_key(|reach| *reach != Reach::Public);
            let innermost = of_to.into_iter().max_by_key(|reach| (*reach == Reach::Refused, *reach != Reach::Public));
            [outermost, innermost].map(|reach| reach.unwrap_or(Reach::Public))
        };
        oauth::check_lead((from, from_reach), (to, to_reach)).map_err(|message| self.failed(message))
    }

    /// The user's secret goes to a provider that the server chose only once the user has agreed to that one.
    pub(super) async fn agree_to_provider(&self, job: &Job, found: &Found) -> Result<()> {
        let slot = self.blank.secret_owner.clone().map(|owner| SecretSlot { owner, kind: self.oauth.secret_kind() });
        let origin = &found.token_origin;
        if self.secret.is_none() || self.endpoints.token.is_some() || self.store.is_agreed(slot.as_ref(), origin)? {
            return Ok(());
        }
        job.confirm(message!("oauth-confirm-provider", server = self.origin, origin = origin)).await?;
        self.store.agree(slot.as_ref(), origin)
    }
}
