//! Sends prepared requests exactly as they are: HTTP/1.1, no redirects, no cookies, no retries.

mod body;
mod failure;
mod passing;
mod proxy;
mod timing;
mod tls;
mod trusted;

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, OnceLock},
    time::{Duration, Instant},
};

use bytes::Bytes;
use tooldesk_core::{
    Result, event, json, limits, message,
    model::{Exchange, FailedStep, Failure, Outcome, Timings},
    wire::{Header, PreparedRequest, Reply, address::Reach},
};
use tooldesk_vault::{NoteScope, Vault};
use url::Url;

pub use self::{
    failure::{timeout, too_large},
    passing::read_answer,
    proxy::Proxies,
    timing::StepTimes,
    tls::parse_certificates,
};
use crate::{Desk, Job, Source, own_env, read_user_file};

/// The vault note that holds the user's own certificate authorities, as PEM.
pub const CA_NOTE: &str = "ca_certificates";
/// A PEM file with more of them, for use without a vault.
pub const CA_VARIABLE: &str = "TOOLDESK_CA_FILE";

#[derive(Clone)]
pub struct Sender(Arc<Clients>);

struct Clients {
    tls: rustls::ClientConfig,
    /// For this machine, which a proxy could not reach.
    direct: OnceLock<reqwest::Client>,
    /// For everything else: it goes by `proxies`.
    proxied: OnceLock<reqwest::Client>,
    /// For requests that are passed on, where no proxy is in the way.
    passing: OnceLock<passing::Client>,
    proxies: Proxies,
    /// Names that a proxy has been given. Each is looked up here only once, since that may take its whole second.
    screened: Mutex<HashSet<String>>,
}

impl Desk {
    pub(crate) fn sender(&self, source: &Source) -> Result<Sender> {
        self.sender_of(source.in_vault().map(|(vault, _)| vault))
    }

    /// It trusts the vault's own certificates too.
    pub(crate) fn sender_of(&self, vault: Option<&Vault>) -> Result<Sender> {
        let of_vault = vault.map(|vault| vault.note(NoteScope::Vault, CA_NOTE)).transpose()?;
        let mut pem = of_vault.flatten().unwrap_or_default();
        if let Some(path) = own_env::filled(CA_VARIABLE) {
            pem = format!("{pem}\n{}", json::decode(&read_user_file(path.as_ref())?));
        }
        // The system's settings can change while the window is open.
        let proxies = Proxies::read();
        let settings = format!("{proxies:?}\n{pem}");
        let mut cached = self.sender.lock().expect("making a sender does not panic");
        match &*cached {
            Some((known, sender)) if *known == settings => Ok(sender.clone()),
            _ => {
                let tls = tls::config(if pem.is_empty() { Vec::new() } else { parse_certificates(&pem)? });
                let (direct, proxied, passing, screened) = Default::default();
                let sender = Sender(Arc::new(Clients { tls, direct, proxied, passing, proxies, screened }));
                Ok(cached.insert((settings, sender)).1.clone())
            }
        }
    }
}

/// What came of one request. It is not masked.
pub struct Sent {
    pub outcome: Result<Reply, Failure>,
    pub timings: Timings,
}

/// A reply whose head has arrived.
pub struct OpenReply {
    /// The body grows as chunks are read.
    pub reply: Reply,
    body: body::ReplyBody,
    head_timings: Timings,
    head_at: Instant,
}

impl Sender {
    /// A request that is no attempt of a call, such as one for a token or a catalogue. The log has its `kind`.
    pub async fn request(
        &self,
        job: &Job,
        kind: &'static str,
        prepared: &PreparedRequest,
        timeout_s: u32,
    ) -> Result<Sent> {
        let began = Instant::now();
        let sent = job.unless_cancelled(self.send(prepared, timeout_s)).await?;
        event!(
            "request",
            kind = kind,
            status = sent.status(),
            error = sent.error_code(),
            ms = began.elapsed().as_millis()
        );
        Ok(sent)
    }

    /// Sends, and reads the whole reply within the time allowed.
    pub async fn send(&self, prepared: &PreparedRequest, timeout_s: u32) -> Sent {
        let marks = StepTimes::start();
        let whole = async {
            let mut open_reply = self.open(prepared, &marks).await?;
            while open_reply.chunk().await?.is_some() {}
            Ok(Sent { timings: open_reply.timings(), outcome: Ok(open_reply.reply) })
        };
        let limited = tokio::time::timeout(Duration::from_secs(timeout_s.into()), whole).await;
        (limited.unwrap_or_else(|_| Err(timeout(timeout_s, &marks))))
            .unwrap_or_else(|failure| Sent { outcome: Err(failure), timings: marks.timings() })
    }

    /// Sends, and returns at the reply's head, for replies that stream. The caller limits the time.
    pub async fn open(&self, prepared: &PreparedRequest, marks: &StepTimes) -> Result<OpenReply, Failure> {
        let (reach, proxy) = self.route(&prepared.url).await?;
        let method = prepared.shown.method.parse().map_err(|_| Failure {
            step: FailedStep::Refused,
            message: message!("send-method-invalid", method = prepared.shown.method),
        })?;
        let mut request = self.client(reach).request(method, prepared.url.clone());
        for Header { name, value } in &prepared.headers {
            request = request.header(name, value.as_bytes());
        }
        if !prepared.body.is_empty() {
            request = request.body(prepared.body.clone());
        }
        let response =
            marks.scope(request.send()).await.map_err(|error| failure::of(&error, &prepared.url, proxy.as_deref()))?;
        Ok(OpenReply::of(response, prepared.shown.url.to_string(), marks))
    }

    /// How a URL is reached, and through which proxy.
    async fn route(&self, url: &Url) -> Result<(Reach, Option<String>), Failure> {
        match Reach::of_url(url) {
            // The resolver checks names, but never sees a literal address.
            Reach::Refused => Err(failure::refused(url)),
            reach if reach.is_this_machine() => Ok((reach, None)),
            reach => Ok((reach, self.proxy_for(url).await?)),
        }
    }

    async fn proxy_for(&self, url: &Url) -> Result<Option<String>, Failure> {
        if let Some(variable) = Proxies::unusable_variable(url) {
            let message = message!("health-proxy-invalid", variable = variable);
            return Err(Failure { step: FailedStep::Connect, message });
        }
        let proxy = self.0.proxies.of(url);
        let screened = || self.0.screened.lock().expect("a set does not panic");
        if let Some(name) = url.domain().filter(|name| proxy.is_some() && !screened().contains(*name)) {
            if proxy::leads_to_refused_address(timing::look_up(name)).await {
                return Err(failure::refused(url));
            }
            screened().insert(name.to_owned());
        }
        Ok(proxy)
    }

    fn client(&self, reach: Reach) -> &reqwest::Client {
        let direct = reach.is_this_machine();
        (if direct { &self.0.direct } else { &self.0.proxied }).get_or_init(|| {
            let builder = reqwest::Client::builder()
                .tls_backend_preconfigured(self.0.tls.clone())
                .http1_only()
                .http1_title_case_headers()
                .redirect(reqwest::redirect::Policy::none())
                .retry(reqwest::retry::never())
                .dns_resolver(timing::Resolver)
                .connector_layer(timing::ConnectLayer);
            (if direct { builder.no_proxy() } else { builder }).build().expect("the TLS settings are rustls's own")
        })
    }
}

impl OpenReply {
    fn of(response: reqwest::Response, requested: String, marks: &StepTimes) -> Self {
        let headers = response.headers().iter();
        let reply = Reply {
            requested,
            status: response.status().as_u16(),
            reason: response.status().canonical_reason().unwrap_or_default().to_owned(),
            headers: headers.map(|(name, value)| Header::new(name.as_str(), json::decode(value.as_bytes()))).collect(),
            ..Reply::default()
        };
        marks.head_arrived();
        let body = body::ReplyBody::of(response, reply.content_encodings());
        Self { reply, body, head_timings: marks.timings(), head_at: Instant::now() }
    }

    /// The next part of the body, which is also added to `reply`.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Failure> {
        let chunk = match self.body.chunk().await {
            // A gateway's error page may keep the header of the reply that it replaced. Its status is what matters.
            Err(Failure { step: FailedStep::Decoding, message }) if !self.reply.is_success() => {
                (self.reply.body, self.reply.undecoded) = (Vec::new(), Some(message));
                None
            }
            chunk => chunk?,
        };
        if let Some(chunk) = &chunk {
            if self.reply.body.len() + chunk.len() > limits::REPLY_BYTES {
                return Err(failure::too_large());
            }
            self.reply.body.extend_from_slice(chunk);
        }
        Ok(chunk)
    }

    pub fn timings(&self) -> Timings {
        Timings { download_ms: timing::milliseconds(self.head_at.elapsed()), ..self.head_timings }
    }
}

/// Where the addresses of a URL's host are. There are none for a name that only a proxy knows.
pub(crate) async fn reaches_of(url: &Url) -> Vec<Reach> {
    match (Reach::of_url(url), url.domain()) {
        (Reach::Public, Some(name)) => {
            let found = timing::look_up(name).await.unwrap_or_default();
            found.iter().map(|address| Reach::of_address(address.ip())).collect()
        }
        (reach, _) => vec![reach],
    }
}

/// The record of a request whose outcome is not known yet.
pub fn exchange_of(prepared: &PreparedRequest, started_at: i64) -> Exchange {
    Exchange {
        started_at,
        request: prepared.shown.clone(),
        signature: prepared.signature.clone(),
        outcome: Outcome::Unknown,
        timings: Timings::default(),
    }
}

impl Sent {
    pub fn status(&self) -> Option<u16> {
        self.outcome.as_ref().ok().map(|reply| reply.status)
    }

    pub fn error_code(&self) -> Option<&'static str> {
        self.outcome.as_ref().err().map(|failure| failure.message.logged_code())
    }

    /// Completes the record of the request. It still needs masking.
    pub fn write_into(&self, exchange: &mut Exchange) {
        exchange.timings = self.timings;
        exchange.outcome = match &self.outcome {
            Err(failure) => Outcome::Failed { failure: failure.clone() },
            Ok(reply) => Outcome::Replied { reply: reply.shown() },
        };
    }
}
