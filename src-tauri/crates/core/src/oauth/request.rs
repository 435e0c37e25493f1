//! The requests of each grant.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use percent_encoding::utf8_percent_encode;
use sha2::{Digest, Sha256};
use url::Url;

use crate::{
    model::{Grant, OAuth, Secret, SecretKind, TokenPurpose},
    wire::{OutgoingRequest, RedactedRequest, RedactedText, SecretSpelling, Secrets, URL_COMPONENT},
};

pub(super) const TIMEOUT_S: u32 = 30;

/// SHA-256 as PKCE writes it.
pub fn digest(text: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(text))
}

/// One visit to the provider's page.
pub struct Authorization {
    pub redirect_url: String,
    pub state: String,
    verifier: Secret,
}

impl Authorization {
    pub fn new(redirect_url: String, random: [u8; 48]) -> Self {
        let (state, verifier) = random.split_at(16);
        let [state, verifier] = [state, verifier].map(|bytes| BASE64_URL_SAFE_NO_PAD.encode(bytes));
        Self { redirect_url, state, verifier: verifier.into() }
    }

    /// What the browser opens.
    pub fn url(&self, oauth: &OAuth, endpoint: &Url) -> Url {
        let (challenge, scope) = (digest(self.verifier.expose()), oauth.scope());
        let mut pairs = vec![
            ("response_type", "code"),
            ("client_id", oauth.client_id.trim()),
            ("redirect_uri", &self.redirect_url),
            ("state", &self.state),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
        ];
        pairs.extend(scope.as_deref().map(|scope| ("scope", scope)));
        pairs.extend(oauth.further_parameters());
        // A URL that was copied from a browser has these already, and a provider refuses a repeated one.
        let own = endpoint.query_pairs().filter(|(name, _)| pairs.iter().all(|(ours, _)| ours != name));
        let mut url = endpoint.clone();
        url.query_pairs_mut().clear().extend_pairs(own).extend_pairs(&pairs);
        url
    }
}

/// What a token is asked for with.
#[derive(Clone, Copy)]
pub enum TokenGrant<'a> {
    /// The client's secret, or the user's password.
    Secret,
    Code(&'a Secret, &'a Authorization),
    Refresh(&'a Secret),
}

impl TokenGrant<'_> {
    pub fn purpose(self) -> TokenPurpose {
        if matches!(self, Self::Refresh(_)) { TokenPurpose::Refresh } else { TokenPurpose::Request }
    }
}

/// What a client has besides its id.
pub enum ClientAuthentication {
    /// A public client.
    None,
    /// Its own, or in the password grant the user's.
    Secret(Secret),
    /// A JWT that it has signed.
    Assertion(Secret),
}

#[derive(Default)]
struct Form {
    body: RedactedText,
    secrets: Secrets,
}

impl Form {
    fn add(&mut self, name: &str, value: RedactedText) {
        let separator = if self.body.is_empty() { "" } else { "&" };
        self.body = std::mem::take(&mut self.body).text(format!("{separator}{}=", escaped(name))).join(value);
    }

    fn text(&mut self, name: &str, value: &str) {
        self.add(name, escaped(value).into());
    }

    fn secret(&mut self, name: &str, kind: SecretKind) {
        self.add(name, RedactedText::default().secret(kind, SecretSpelling::Url));
    }

    /// A value that is good for one request or a few.
    fn passing(&mut self, name: &str, value: &Secret) {
        let kind = SecretKind::Protected { instance: String::new(), key: name.to_owned() };
        self.secrets.insert(kind.clone(), value.clone());
        self.secret(name, kind);
    }
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, URL_COMPONENT).to_string()
}

impl OAuth {
    fn scope(&self) -> Option<String> {
        let scopes = Vec::from_iter(self.scopes.iter().flat_map(|scope| scope.split_whitespace()));
        (!scopes.is_empty()).then(|| scopes.join(" "))
    }

    fn further_parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().filter(|(name, _)| !name.is_empty()).map(|(name, value)| (&**name, &**value))
    }

    /// The request, and the values to prepare it with.
    pub fn token_request(
        &self,
        url: &Url,
        proof: ClientAuthentication,
        asking: TokenGrant,
    ) -> (OutgoingRequest, Secrets) {
        let mut form = Form::default();
        match asking {
            TokenGrant::Secret if self.grant() == Grant::Password => {
                form.text("grant_type", "password");
                form.text("username", self.username.trim());
                form.secret("password", SecretKind::Password);
            }
            TokenGrant::Secret => form.text("grant_type", "client_credentials"),
            TokenGrant::Code(code, authorization) => {
                form.text("grant_type", "authorization_code");
                form.passing("code", code);
                form.passing("code_verifier", &authorization.verifier);
                form.text("redirect_uri", &authorization.redirect_url);
            }
            TokenGrant::Refresh(token) => {
                form.text("grant_type", "refresh_token");
                form.passing("refresh_token", token);
            }
        }
        if let (TokenGrant::Secret, Some(scope)) = (asking, self.scope()) {
            form.text("scope", &scope);
        }
        self.further_parameters().for_each(|(name, value)| form.text(name, value));
        self.as_client(url, proof, form)
    }

    /// Asks the provider to end a token (RFC 7009). `hint` is its kind.
    pub fn revocation_request(
        &self,
        url: &Url,
        proof: ClientAuthentication,
        hint: &str,
        token: &Secret,
    ) -> (OutgoingRequest, Secrets) {
        let mut form = Form::default();
        form.passing("token", token);
        form.text("token_type_hint", hint);
        self.as_client(url, proof, form)
    }

    /// Posts the form with the client's id, and its proof.
    fn as_client(&self, url: &Url, proof: ClientAuthentication, mut form: Form) -> (OutgoingRequest, Secrets) {
        match proof {
            ClientAuthentication::None => {}
            ClientAuthentication::Secret(secret) => form.secrets.extend([(self.secret_kind(), secret)]),
            ClientAuthentication::Assertion(jwt) => {
                form.text("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer");
                form.passing("client_assertion", &jwt);
            }
        }
        let mut request = RedactedRequest::new("POST", url.as_str()).header("Accept", "application/json");
        let (id, has_secret) = (self.client_id.trim(), form.secrets.contains_key(&SecretKind::ClientSecret));
        if has_secret && !self.client_in_body {
            let spelling = SecretSpelling::EscapedBasic { username: escaped(id) };
            request = request
                .header("Authorization", RedactedText::from("Basic ").secret(SecretKind::ClientSecret, spelling));
        } else if !id.is_empty() {
            form.text("client_id", id);
            if has_secret {
                form.secret("client_secret", SecretKind::ClientSecret);
            }
        }
        (
            OutgoingRequest::unsigned(request.body("application/x-www-form-urlencoded", form.body), TIMEOUT_S),
            form.secrets,
        )
    }
}
