//! Dynamic client registration (RFC 7591).

use serde_json::json;
use url::Url;

use super::{
    Provider,
    reply::{members, refusal},
    request::TIMEOUT_S,
};
use crate::{
    Message, message,
    model::{Registration, Secret},
    wire::{Masker, OutgoingRequest, RedactedRequest, Reply},
};

const METHODS: [&str; 3] = ["none", "client_secret_basic", "client_secret_post"];

/// What Tooldesk asks to be registered as.
pub struct Application<'a> {
    pub provider: &'a Provider,
    pub redirect_url: &'a str,
    pub scopes: &'a [String],
}

impl Application<'_> {
    /// A desktop program is a public client, where the provider has those.
    fn method(&self) -> &'static str {
        METHODS.into_iter().find(|method| self.provider.takes(method)).unwrap_or("none")
    }

    pub fn request(&self, endpoint: &Url) -> OutgoingRequest {
        let mut grants = vec!["authorization_code"];
        grants.extend(Some("refresh_token").filter(|grant| self.provider.may_have_grant(grant)));
        let mut body = json!({
            "client_name": "Tooldesk",
            "application_type": "native",
            "redirect_uris": [self.redirect_url],
            "grant_types": grants,
            "response_types": ["code"],
            "token_endpoint_auth_method": self.method(),
        });
        if !self.scopes.is_empty() {
            body["scope"] = self.scopes.join(" ").into();
        }
        let request = RedactedRequest::new("POST", endpoint.as_str()).header("Accept", "application/json");
        OutgoingRequest::unsigned(request.body("application/json", body.to_string()), TIMEOUT_S)
    }

    /// `masker` hides secrets in an error.
    pub fn read_reply(&self, reply: &Reply, masker: &Masker) -> Result<Registration, Message> {
        let members = members(reply).unwrap_or_default();
        let text = |key: &str| members[key].as_str().filter(|text| !text.is_empty());
        let Some(client_id) = text("client_id").filter(|_| reply.is_success()) else {
            return Err(match refusal(reply, masker) {
                Some(refusal) => message!("oauth-not-registered", url = reply.requested, said = refusal.said()),
                None => message!("oauth-registration-empty", url = reply.requested),
            });
        };
        // The provider may choose another method than was asked for. Where nothing tells which, a secret means Basic.
        let is_untold = self.provider.methods.is_empty() && text("client_secret").is_some();
        let method = text("token_endpoint_auth_method").unwrap_or(if is_untold { METHODS[1] } else { self.method() });
        if !METHODS.contains(&method) {
            return Err(message!("oauth-registration-method", method = method));
        }
        let ends_at_s = members["client_secret_expires_at"].as_i64().filter(|seconds| *seconds > 0);
        Ok(Registration {
            client_id: client_id.to_owned(),
            secret: text("client_secret").filter(|_| method != "none").map(Secret::from),
            in_body: method == "client_secret_post",
            redirect_url: self.redirect_url.to_owned(),
            scopes: self.scopes.to_vec(),
            expires_at: ends_at_s.map(|seconds| seconds.saturating_mul(1000)),
        })
    }

    /// Many a provider holds a client to the very port and scopes that it was registered with.
    pub fn is_served_by(&self, kept: &Registration, now: i64) -> bool {
        kept.redirect_url == self.redirect_url
            && self.scopes.iter().all(|scope| kept.scopes.contains(scope))
            && kept.expires_at.is_none_or(|end| now < end)
    }
}
