//! A request in its two stages: an [`OutgoingRequest`] that can be stored, and the [`PreparedRequest`] bytes of one attempt.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::{Header, RedactedHeader, RedactedRequest, Secrets, address};
use crate::{
    Result, message,
    model::SecretKind,
    signing::{Recipe, Signable, SignatureTrace},
};

impl RedactedRequest {
    /// Puts the secrets in. The request must already hold every header that is to be sent.
    pub fn reveal(self, secrets: &Secrets) -> Result<PreparedRequest> {
        let url =
            address::parse_url(&self.url.reveal(secrets)?).map_err(|_| message!("url-invalid", url = self.url))?;
        let headers = (self.headers.iter())
            .map(|header| {
                let header = Header::new(&header.name, header.value.reveal(secrets)?);
                header.problem().map_or(Ok(header), |problem| Err(problem.into()))
            })
            .collect::<Result<_>>()?;
        let body = self.body.reveal_bytes(secrets)?;
        Ok(PreparedRequest { shown: self, signature: None, url, headers, body })
    }
}

/// What a platform wants sent. Each attempt prepares it anew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutgoingRequest {
    pub request: RedactedRequest,
    pub signing: Option<Signing>,
    pub timeout_s: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signing {
    pub recipe: Recipe,
    /// Fills the recipe's `{id}`.
    pub id: String,
}

/// The bytes that are signed and sent, beside the same request with its secrets redacted.
#[derive(Clone)]
pub struct PreparedRequest {
    pub shown: RedactedRequest,
    pub signature: Option<SignatureTrace>,
    pub url: Url,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
}

impl OutgoingRequest {
    pub fn unsigned(request: RedactedRequest, timeout_s: u32) -> Self {
        Self { request, signing: None, timeout_s }
    }

    /// Signs if `secrets` has a signing secret, and writes out each header that the HTTP client would add by itself.
    pub fn prepare(&self, secrets: &Secrets, now: Timestamp) -> Result<PreparedRequest> {
        let mut prepared = self.request.clone().reveal(secrets)?;
        if let Some(Signing { recipe, id }) = &self.signing {
            let timestamp = recipe.timestamp.write(now);
            let path = &prepared.url[Position::BeforePath..Position::AfterQuery];
            let (body, method, url) = (&prepared.body, &self.request.method, prepared.url.as_str());
            let signable = Signable { body, timestamp: &timestamp, id, method, path, url };
            let signature =
                secrets.get(&SecretKind::Signing).map(|secret| recipe.sign(secret, &signable)).transpose()?;
            for header in recipe.fill_headers(&signable, signature.as_deref()) {
                if let Some(problem) = header.problem() {
                    return Err(problem.into());
                }
                prepared.set_header(header);
            }
            prepared.signature = signature.map(|signature| SignatureTrace {
                recipe: recipe.clone(),
                timestamp,
                id: id.clone(),
                body_bytes: prepared.body.len(),
                signature,
            });
        }
        prepared.add_client_headers();
        Ok(prepared)
    }
}

impl PreparedRequest {
    /// Sets a header that holds no secret, in what is sent and what is shown alike.
    pub fn set_header(&mut self, header: Header) {
        let shown = RedactedHeader { name: header.name.clone(), value: header.value.as_str().into() };
        match self.headers.iter().position(|known| known.name.eq_ignore_ascii_case(&header.name)) {
            Some(index) => (self.headers[index], self.shown.headers[index]) = (header, shown),
            None => {
                self.headers.push(header);
                self.shown.headers.push(shown);
            }
        }
    }

    fn add_client_headers(&mut self) {
        let user_agent = concat!("Tooldesk/", env!("CARGO_PKG_VERSION"));
        for (name, value) in [("User-Agent", user_agent), ("Accept", "*/*"), ("Accept-Encoding", "gzip")] {
            if !self.shown.has_header(name) {
                self.set_header(Header::new(name, value));
            }
        }
        self.set_header(Header::new("Host", &self.url[Position::BeforeHost..Position::AfterPort]));
        if !self.body.is_empty() || matches!(self.shown.method.as_str(), "POST" | "PUT" | "PATCH") {
            self.set_header(Header::new("Content-Length", self.body.len().to_string()));
        }
    }
}
