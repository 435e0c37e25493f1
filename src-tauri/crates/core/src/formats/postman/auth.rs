//! How a request authenticates, and with what credential.

use indexmap::IndexMap;
use serde_json::Value;

use super::{is_enabled, list};
use crate::{
    Finding,
    credentials::recognise,
    formats::requests::{NamedValue, Variables, authorization},
    message,
    model::{Auth, Grant, HttpPlace, OAuth},
    platforms::http::styles::text,
};

/// No kind of authentication has as many, and each request reads them.
const MOST_SETTINGS: usize = 64;

struct Settings<'a> {
    all: &'a Value,
    variables: &'a Variables,
    /// The names of those that could not be kept.
    lost: Vec<String>,
}

pub fn read(
    auth: &Value,
    headers: &[NamedValue],
    variables: &Variables,
    findings: &mut Vec<Finding>,
) -> Option<(Auth, String)> {
    let kind = auth["type"].as_str()?;
    let mut settings = Settings { all: &auth[kind], variables, lost: Vec::new() };
    let (auth, credential) = match kind {
        "noauth" => return None,
        "bearer" => (Auth::Bearer, settings.text("token")),
        "basic" => authorization::basic(&settings.text("username"), &settings.text("password")),
        "apikey" if settings.text("key").is_empty() && settings.text("value").is_empty() => return None,
        "apikey" if settings.text("in") == "query" => {
            (Auth::ApiKeyQuery { name: settings.open("key") }, settings.text("value"))
        }
        "apikey" => (Auth::ApiKeyHeader { name: settings.open("key") }, settings.text("value")),
        "oauth2" => settings.oauth(findings),
        "jwt" => {
            findings.push(message!("postman-token-by-hand", kind = "JWT").warning());
            (settings.carrier("queryParam", &settings.text("queryParamKey")).0, String::new())
        }
        _ => {
            findings.push(message!("http-import-auth-unknown", kind = kind).warning());
            return None;
        }
    };
    if !settings.lost.is_empty() {
        findings.push(message!("postman-auth-incomplete", names = settings.lost.join(", ")).warning());
    }
    let is_carrier = |header: &&NamedValue| {
        auth.carrier()
            .is_some_and(|(place, name)| place == HttpPlace::Header && name.eq_ignore_ascii_case(&header.name))
    };
    match headers.iter().filter(|header| !header.disabled).find(is_carrier) {
        // With no token Postman leaves the request's own header alone.
        Some(_) if auth == Auth::Bearer && credential.is_empty() => return None,
        Some(header) => findings.push(message!("postman-header-replaced", name = header.name).note()),
        None => {}
    }
    Some((auth, credential))
}

impl<'a> Settings<'a> {
    /// Version 2.1 lists the settings, and 2.0 has them as an object.
    fn get(&self, key: &str) -> &'a Value {
        let listed = list(self.all).iter().take(MOST_SETTINGS).find(|entry| entry["key"] == key);
        listed.map_or(&self.all[key], |entry| &entry["value"])
    }

    fn text(&self, key: &str) -> String {
        let value = text(self.get(key));
        self.variables.count_copy(&value);
        self.variables.fill(&value).text
    }

    /// A setting that the definition holds in the open, so it must be known and no secret.
    fn open(&mut self, key: &str) -> String {
        self.open_value(key, self.get(key)).unwrap_or_default()
    }

    fn open_value(&mut self, name: &str, value: &Value) -> Option<String> {
        self.variables.count_copy(&text(value));
        let filled = Some(self.variables.fill(&text(value))).filter(|it| it.is_known() && !it.is_secret);
        self.lost.extend(filled.is_none().then(|| name.to_owned()));
        filled.map(|filled| filled.text.trim().to_owned())
    }

    /// Where a ready token goes, and what stands before it.
    fn carrier(&self, in_query: &str, query_name: &str) -> (Auth, String) {
        let prefix = self.text("headerPrefix").trim().to_owned();
        match self.get("addTokenTo") {
            place if place == in_query => (Auth::ApiKeyQuery { name: query_name.to_owned() }, String::new()),
            _ if self.get("headerPrefix").is_null() || prefix.eq_ignore_ascii_case("bearer") => {
                (Auth::Bearer, String::new())
            }
            _ => (Auth::ApiKeyHeader { name: "Authorization".to_owned() }, prefix),
        }
    }

    fn oauth(&mut self, findings: &mut Vec<Finding>) -> (Auth, String) {
        let token = self.text("accessToken");
        let (carrier, prefix) = self.carrier("queryParams", "access_token");
        let is_given = |key: &str| !text(self.get(key)).trim().is_empty();
        let grant = match self.text("grant_type").as_str() {
            "client_credentials" => Some(Grant::ClientCredentials),
            "password_credentials" => Some(Grant::Password),
            // Postman leaves out the grant that it starts with.
            "" | "authorization_code" | "authorization_code_with_pkce" if is_given("authUrl") => {
                Some(Grant::AuthorizationCode)
            }
            _ => None,
        };
        let Some(grant) = grant.filter(|_| is_given("accessTokenUrl")) else {
            let has_more = token.is_empty() || is_given("authUrl") || is_given("accessTokenUrl");
            findings.extend(has_more.then(|| message!("postman-token-by-hand", kind = "OAuth 2").warning()));
            return (carrier, if prefix.is_empty() || token.is_empty() { token } else { format!("{prefix} {token}") });
        };
        let (by_code, by_password) = (grant == Grant::AuthorizationCode, grant == Grant::Password);
        let mut oauth = OAuth {
            token_url: self.open("accessTokenUrl"),
            authorize_url: if by_code { self.open("authUrl") } else { String::new() },
            username: if by_password { self.open("username") } else { String::new() },
            client_id: self.open("clientId"),
            scopes: self.open("scope").split_whitespace().map(str::to_owned).collect(),
            parameters: self.parameters(by_code),
            client_in_body: self.get("client_authentication") == "body",
            token_in_query: matches!(carrier, Auth::ApiKeyQuery { .. }),
            ..OAuth::default()
        };
        oauth.grant = Some(grant).filter(|grant| *grant != oauth.grant());
        let has_other_refresh = !["", &self.text("accessTokenUrl")].contains(&self.text("refreshTokenUrl").as_str());
        let unused = [
            ("headerPrefix", matches!(carrier, Auth::ApiKeyHeader { .. })),
            ("clientSecret", by_password && !self.text("clientSecret").is_empty()),
            ("refreshTokenUrl", has_other_refresh),
        ];
        let unused: Vec<_> = unused.into_iter().filter(|(_, is_unused)| *is_unused).map(|(name, _)| name).collect();
        findings.extend(
            (!unused.is_empty()).then(|| message!("postman-oauth-unused", names = unused.join(", ")).warning()),
        );
        findings.extend((!token.is_empty()).then(|| message!("postman-oauth-token").note()));
        findings.extend(by_code.then(|| message!("postman-oauth-redirect").note()));
        let credential = self.text(if by_password { "password" } else { "clientSecret" });
        (Auth::Oauth2(oauth.into()), credential)
    }

    fn parameters(&mut self, by_code: bool) -> IndexMap<String, String> {
        let mut given = Vec::new();
        for name in ["audience", "resource"] {
            // Postman keeps each under an id of its own.
            let value = self.get(name);
            given.push((name.into(), value.as_object().and_then(|all| all.values().next()).unwrap_or(value), true));
        }
        for key in ["tokenRequestParams"].into_iter().chain(by_code.then_some("authRequestParams")) {
            let entries = list(self.get(key)).iter().take(MOST_SETTINGS).filter(|entry| is_enabled(entry));
            given.extend(entries.map(|it| (text(&it["key"]), &it["value"], it["send_as"] != "request_header")));
        }
        let mut parameters = IndexMap::new();
        for (name, value, fits) in
            given.into_iter().filter(|(name, it, _)| !name.is_empty() && (it.is_string() || it.is_number()))
        {
            match self.open_value(&name, value).filter(|value| !value.is_empty()) {
                Some(value) if fits && recognise(HttpPlace::Body, &name, &value).is_none() => {
                    drop(parameters.insert(name.into_owned(), value))
                }
                Some(_) => self.lost.push(name.into_owned()),
                None => {}
            }
        }
        parameters
    }
}
