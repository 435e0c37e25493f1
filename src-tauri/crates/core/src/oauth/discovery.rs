//! How an MCP server names its provider (RFC 9728), and the provider its endpoints (RFC 8414 and OpenID Connect).

use serde_json::Value;
use url::{Position, Url};

use super::{Challenge, reply::members, scope_list};
use crate::{
    Message, message,
    model::{Grant, OAuth},
    wire::{
        OutgoingRequest, RedactedRequest, Reply,
        address::{self, Reach},
    },
};

const TIMEOUT_S: u32 = 15;
const OFFLINE_ACCESS: &str = "offline_access";

pub fn metadata_request(url: &Url) -> OutgoingRequest {
    OutgoingRequest::unsigned(RedactedRequest::new("GET", url.as_str()).header("Accept", "application/json"), TIMEOUT_S)
}

/// Whether a document at `from` may send Tooldesk or the browser on to `to`. Each comes with where its host really is.
pub fn check_lead((from, from_reach): (&Url, Reach), (to, to_reach): (&Url, Reach)) -> Result<(), Message> {
    let (source, url) = (from.origin().ascii_serialization(), to.as_str());
    match to_reach {
        Reach::Refused => Err(message!("oauth-leads-to-refused", source = source, url = url)),
        _ if from.scheme() == "https" && to.scheme() != "https" => {
            Err(message!("oauth-leads-to-http", source = source, url = url))
        }
        Reach::Public => Ok(()),
        _ if from_reach == Reach::Public => Err(message!("oauth-leads-inside", source = source, url = url)),
        _ => Ok(()),
    }
}

/// A URL that `source` gave under `key`. It is `http` or `https`, and holds no password.
pub fn named_url(source: &Url, key: &str, text: &str) -> Result<Url, Message> {
    address::parse_url(text).map_err(|_| message!("oauth-metadata-url", source = source, key = key, url = text))
}

fn well_known(origin_of: &Url, path: String) -> Url {
    let mut url = origin_of.clone();
    url.set_query(None);
    url.set_path(&path);
    url
}

fn path_of(url: &Url) -> &str {
    url.path().trim_end_matches('/')
}

fn texts(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// A reply that holds this key is the document. Many a site answers any path with a page or an error of its own.
pub fn document(reply: &Reply, key: &str) -> Option<Value> {
    members(reply).filter(|members| reply.is_success() && members.get(key).is_some())
}

/// A server's protected resource metadata.
#[derive(Clone, Debug)]
pub struct Resource {
    /// What tokens are asked for, as the `resource` parameter.
    pub name: String,
    pub issuer: Option<Url>,
    pub scopes: Vec<String>,
}

impl Resource {
    pub const KEY: &str = "resource";

    /// Where the document may be, in order.
    pub fn urls(server: &Url) -> Vec<Url> {
        let at = |path: &str| well_known(server, format!("/.well-known/oauth-protected-resource{path}"));
        let mut urls = vec![at(path_of(server)), at("")];
        urls.dedup();
        urls
    }

    /// Of a server that publishes none. Its query is left out, since that may hold a key.
    pub fn unpublished(server: &Url) -> Self {
        let end = if server.path() == "/" { Position::BeforePath } else { Position::AfterPath };
        Self { name: server[..end].to_owned(), issuer: None, scopes: Vec::new() }
    }

    /// A server that could name another's resource would be handed that one's tokens.
    pub fn read(document: &Value, source: &Url, server: &Url) -> Result<Self, Message> {
        let name = document[Self::KEY].as_str().unwrap_or_default();
        let covers_server = |named: Url| {
            named.origin() == server.origin()
                && format!("{}/", path_of(server)).starts_with(&format!("{}/", path_of(&named)))
        };
        if !address::parse_url(name).is_ok_and(covers_server) {
            let server = Self::unpublished(server).name;
            return Err(message!("oauth-resource-mismatch", source = source, resource = name, server = server));
        }
        let issuers = texts(&document["authorization_servers"]);
        let issuer = issuers.first().map(|text| named_url(source, "authorization_servers", text)).transpose()?;
        Ok(Self { name: name.to_owned(), issuer, scopes: texts(&document["scopes_supported"]) })
    }
}

/// An authorisation server, as far as it is known.
#[derive(Clone, Debug, Default)]
pub struct Provider {
    /// As it writes it. Empty without metadata.
    pub issuer: String,
    pub authorize: Option<Url>,
    pub token: Option<Url>,
    pub registration: Option<Url>,
    pub revocation: Option<Url>,
    /// How a client may prove itself at the token endpoint. Empty if it does not say.
    pub methods: Vec<String>,
    grants: Vec<String>,
    scopes: Vec<String>,
    lacks_s256: bool,
    /// It names itself when it sends the browser back (RFC 9207).
    pub sends_issuer: bool,
    pub reads_client_metadata: bool,
}

impl Provider {
    pub const KEY: &str = "issuer";

    /// Where an issuer's metadata may be, in order.
    pub fn urls(issuer: &Url) -> Vec<Url> {
        let path = path_of(issuer);
        let mut paths = vec![
            format!("/.well-known/oauth-authorization-server{path}"),
            format!("/.well-known/openid-configuration{path}"),
            format!("{path}/.well-known/openid-configuration"),
        ];
        paths.dedup();
        paths.into_iter().map(|path| well_known(issuer, path)).collect()
    }

    /// MCP's 2025-03-26 has these for a server that publishes nothing.
    pub fn assumed(server: &Url) -> Self {
        let [authorize, token, registration] =
            ["/authorize", "/token", "/register"].map(|path| Some(well_known(server, path.to_owned())));
        Self { authorize, token, registration, ..Self::default() }
    }

    /// `named` is the issuer that the server named. Without one, any on the document's own origin will do.
    pub fn read(document: &Value, source: &Url, named: Option<&Url>) -> Result<Self, Message> {
        let issuer = document[Self::KEY].as_str().unwrap_or_default();
        let is_expected = |found: Url| match named {
            Some(named) => (found.origin(), path_of(&found)) == (named.origin(), path_of(named)),
            None => found.origin() == source.origin(),
        };
        if !address::parse_url(issuer).is_ok_and(is_expected) {
            let expected = named.map_or_else(|| source.origin().ascii_serialization(), Url::to_string);
            return Err(message!("oauth-issuer-mismatch", source = source, issuer = issuer, expected = expected));
        }
        let url = |key: &str| document[key].as_str().map(|text| named_url(source, key, text)).transpose();
        let token = url("token_endpoint")?;
        // It gets the client's secret, which is agreed for the token endpoint's origin alone.
        let is_beside_token = |url: &Url| token.as_ref().is_some_and(|token| token.origin() == url.origin());
        Ok(Self {
            issuer: issuer.to_owned(),
            authorize: url("authorization_endpoint")?,
            registration: url("registration_endpoint")?,
            revocation: url("revocation_endpoint").ok().flatten().filter(is_beside_token),
            token,
            methods: texts(&document["token_endpoint_auth_methods_supported"]),
            grants: texts(&document["grant_types_supported"]),
            scopes: texts(&document["scopes_supported"]),
            lacks_s256: !texts(&document["code_challenge_methods_supported"]).iter().any(|method| method == "S256"),
            sends_issuer: document["authorization_response_iss_parameter_supported"] == true,
            reads_client_metadata: document["client_id_metadata_document_supported"] == true,
        })
    }

    pub fn endpoints(&self) -> impl Iterator<Item = &Url> {
        [&self.authorize, &self.token, &self.registration].into_iter().flatten()
    }

    pub fn takes(&self, method: &str) -> bool {
        self.methods.iter().any(|known| known == method)
    }

    /// One that lists no grants may have any.
    pub(super) fn may_have_grant(&self, grant: &str) -> bool {
        self.grants.is_empty() || self.grants.iter().any(|known| known == grant)
    }

    /// Whether it can give a token by a sign-in.
    pub fn check_sign_in(&self) -> Result<(), Message> {
        if !self.may_have_grant("authorization_code") {
            return Err(message!("oauth-no-sign-in", issuer = self.issuer, grants = self.grants.join(", ")));
        }
        if self.lacks_s256 { Err(message!("oauth-no-s256", issuer = self.issuer)) } else { Ok(()) }
    }

    /// Checks the `iss` that the browser came back with, so that one provider's code never goes to another.
    pub fn check_answer(&self, iss: Option<&str>) -> Result<(), Message> {
        match iss {
            None if self.sends_issuer => Err(message!("oauth-iss-missing", issuer = self.issuer)),
            Some(iss) if !self.issuer.is_empty() && iss != self.issuer => {
                Err(message!("oauth-iss-mismatch", iss = iss, issuer = self.issuer))
            }
            _ => Ok(()),
        }
    }
}

impl OAuth {
    /// These settings, with what they leave open filled in. `more` are the scopes that a refusal asked for.
    pub fn completed(&self, resource: &Resource, provider: &Provider, challenge: &Challenge, more: &[String]) -> Self {
        let mut oauth = self.clone();
        let choices = [&self.scopes, &challenge.scopes, &resource.scopes];
        oauth.scopes = scope_list(choices.into_iter().find(|it| !it.is_empty()).into_iter().flatten().chain(more));
        // Alone, it would replace the provider's default scopes.
        let may_add = self.grant() == Grant::AuthorizationCode && self.scopes.is_empty() && !oauth.scopes.is_empty();
        if may_add && provider.scopes.iter().any(|scope| scope == OFFLINE_ACCESS) {
            oauth.scopes = scope_list(oauth.scopes.iter().map(String::as_str).chain([OFFLINE_ACCESS]));
        }
        oauth.parameters.entry("resource".to_owned()).or_insert_with(|| resource.name.clone());
        oauth.client_in_body |= provider.takes("client_secret_post") && !provider.takes("client_secret_basic");
        oauth
    }

    /// OpenID Connect gives no refresh token unless the user is asked anew.
    pub fn asking_consent(mut self) -> Self {
        if self.scopes.iter().any(|scope| scope == OFFLINE_ACCESS) {
            self.parameters.entry("prompt".to_owned()).or_insert_with(|| "consent".to_owned());
        }
        self
    }
}
