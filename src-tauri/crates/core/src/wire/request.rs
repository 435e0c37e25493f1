//! A request in its two stages: a [`OutgoingRequest`] that can be stored, and the [`PreparedRequest`] bytes of one attempt.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::{Position, Url};

use super::{RedactedText, SecretSpelling, Secrets, address};
use crate::{
    Message, Result, message,
    model::{Auth, SecretKind},
    signing::{Recipe, Signable, SignatureTrace},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub name: String,
    pub value: String,
}

impl Header {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Why this header cannot be sent. The value may be a secret, so it is never quoted.
    pub fn problem(&self) -> Option<Message> {
        let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
        if self.name.is_empty() || !self.name.bytes().all(is_token) {
            return Some(message!("header-name-invalid", name = self.name));
        }
        let has_control = self.value.bytes().any(|byte| byte.is_ascii_control() && byte != b'\t');
        has_control.then(|| message!("header-value-invalid", name = self.name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RedactedHeader {
    pub name: String,
    pub value: RedactedText,
}

/// A request without its secrets' values: safe to show and to store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RedactedRequest {
    pub method: String,
    pub url: RedactedText,
    pub headers: Vec<RedactedHeader>,
    pub body: RedactedText,
}

impl RedactedRequest {
    /// The method of a line that is written to a program, whose command stands for the URL.
    pub const STDIO: &str = "STDIO";

    pub fn is_for_program(&self) -> bool {
        self.method == Self::STDIO
    }

    pub fn new(method: &str, url: impl Into<RedactedText>) -> Self {
        Self { method: method.to_owned(), url: url.into(), headers: Vec::new(), body: RedactedText::default() }
    }

    pub fn header(mut self, name: impl Into<String>, value: impl Into<RedactedText>) -> Self {
        self.headers.push(RedactedHeader { name: name.into(), value: value.into() });
        self
    }

    pub fn body(self, content_type: &str, body: impl Into<RedactedText>) -> Self {
        Self { body: body.into(), ..self }.header("Content-Type", content_type)
    }

    /// Adds the credential that `auth` sends. A signature is the [`OutgoingRequest`]'s business.
    pub fn authenticated(mut self, auth: &Auth) -> Self {
        let kind = if matches!(auth, Auth::Oauth2(_)) { SecretKind::AccessToken } else { SecretKind::Credential };
        let credential = |prefix: &str, spelling| RedactedText::from(prefix).secret(kind, spelling);
        match auth {
            Auth::None | Auth::Signature => self,
            Auth::Bearer => self.header("Authorization", credential("Bearer ", SecretSpelling::Plain)),
            Auth::Oauth2(oauth) if oauth.token_in_query => {
                self.add_to_query(credential("access_token=", SecretSpelling::Url));
                self
            }
            Auth::Oauth2(_) => self.header("Authorization", credential("Bearer ", SecretSpelling::Plain)),
            Auth::Basic { username } => {
                self.header("Authorization", credential("Basic ", SecretSpelling::Basic { username: username.clone() }))
            }
            Auth::ApiKeyHeader { name } => self.header(name, credential("", SecretSpelling::Plain)),
            Auth::ApiKeyQuery { name } => {
                let name = percent_encoding::utf8_percent_encode(name, super::URL_COMPONENT);
                self.add_to_query(credential(&format!("{name}="), SecretSpelling::Url));
                self
            }
        }
    }

    /// `pair` is `name=value`, escaped.
    pub fn add_to_query(&mut self, pair: RedactedText) {
        let separator = if self.url.to_string().contains('?') { "&" } else { "?" };
        self.url = std::mem::take(&mut self.url).text(separator).join(pair);
    }

    pub fn has_header(&self, name: &str) -> bool {
        self.headers.iter().any(|header| header.name.eq_ignore_ascii_case(name))
    }

    pub fn secrets(&self) -> impl Iterator<Item = (&SecretKind, &SecretSpelling)> {
        let headers = self.headers.iter().map(|header| &header.value);
        [&self.url, &self.body].into_iter().chain(headers).flat_map(RedactedText::secrets)
    }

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
