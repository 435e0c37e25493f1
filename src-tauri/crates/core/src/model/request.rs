//! A request as it is shown and stored.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Auth, RedactedText, SecretKind, SecretSpelling};
use crate::{Message, message};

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

    /// Adds the credential that `auth` sends. A signature is added to each attempt.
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
}
