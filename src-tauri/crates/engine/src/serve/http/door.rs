//! Who may come in: a program on this computer that has the token, and never a web page.

use http::{HeaderName, StatusCode, header, request::Parts, uri::Authority};
use subtle::ConstantTimeEq;
use tooldesk_core::{Result, message, model::Secret};

use super::{PATH, Refusal};
use crate::desk::random_bytes;

pub const TOKEN_VARIABLE: &str = "TOOLDESK_SERVE_TOKEN";

/// How a container reaches its host. Elsewhere a network's DNS can answer for it, so it may be a stranger's page too.
const DOCKER_HOST: &str = "host.docker.internal";
const OWN_NAMES: [&str; 4] = ["127.0.0.1", "localhost", "[::1]", DOCKER_HOST];

pub struct Token(Secret);

impl Token {
    pub fn random() -> Self {
        Self(hex::encode(random_bytes::<32>()).into())
    }

    /// `None` if the variable is not set. An empty one is more likely a mistake than a wish for a random token.
    pub fn of_variable() -> Result<Option<Self>> {
        let Some(value) = crate::own_env::get(TOKEN_VARIABLE) else { return Ok(None) };
        let value = value.to_str().unwrap_or_default().trim();
        if value.is_empty() || !value.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(message!("serve-token-invalid", name = TOKEN_VARIABLE).into());
        }
        Ok(Some(Self(value.into())))
    }

    pub fn expose(&self) -> &str {
        self.0.expose()
    }

    fn is_in(&self, authorization: &str) -> bool {
        let Some((scheme, given)) = authorization.split_once(' ') else { return false };
        scheme.eq_ignore_ascii_case("bearer") && given.trim().as_bytes().ct_eq(self.expose().as_bytes()).into()
    }
}

pub(super) fn check(head: &Parts, token: &Token) -> Result<(), Refusal> {
    let only = |name: HeaderName| match Vec::from_iter(head.headers.get_all(name))[..] {
        [value] => value.to_str().ok(),
        _ => None,
    };
    // Any port will do, since a tunnel or a container may have given the client another.
    let is_own = |host: &&str| {
        let named = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        named.is_some_and(|named| OWN_NAMES.iter().any(|own| named.host().eq_ignore_ascii_case(own)))
    };
    let Some(host) = only(header::HOST).filter(is_own) else {
        return Err((StatusCode::FORBIDDEN, message!("serve-foreign-host")));
    };
    let host = host.to_ascii_lowercase();
    let is_own =
        |origin: &str| !host.starts_with(DOCKER_HOST) && origin.eq_ignore_ascii_case(&format!("http://{host}"));
    if head.headers.contains_key(header::ORIGIN) && !only(header::ORIGIN).is_some_and(is_own) {
        return Err((StatusCode::FORBIDDEN, message!("serve-foreign-origin")));
    }
    if head.uri.path().trim_end_matches('/') != PATH {
        return Err((StatusCode::NOT_FOUND, message!("serve-other-path", path = PATH)));
    }
    match only(header::AUTHORIZATION) {
        Some(given) if token.is_in(given) => Ok(()),
        Some(_) => Err((StatusCode::UNAUTHORIZED, message!("serve-token-wrong"))),
        None => Err((StatusCode::UNAUTHORIZED, message!("serve-token-missing"))),
    }
}
