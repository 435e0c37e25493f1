//! Where OAuth's requests go, and what is wrong with its settings.

use std::{
    collections::HashSet,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
};

use url::{Host, Url};

use crate::{
    Finding, Message, Result, Severity, message,
    model::{Auth, FixedValue, Grant, HttpPlace, OAuth, Tool, Toolset},
    platforms::{Setting, http::template},
    wire::address,
};

/// The parameters that Tooldesk writes itself.
const OWN_PARAMETERS: [&str; 14] = [
    "client_id",
    "client_secret",
    "code",
    "code_challenge",
    "code_challenge_method",
    "code_verifier",
    "grant_type",
    "password",
    "redirect_uri",
    "refresh_token",
    "response_type",
    "scope",
    "state",
    "username",
];

/// Among a secret's origins, says that its tokens may go to this one. The secret itself may not.
pub fn leave_for_tokens(origin: &str) -> String {
    format!("tokens for {origin}")
}

/// The provider's URLs as the user wrote them, for one destination. On MCP the rest is discovered.
#[derive(Clone, Debug)]
pub struct Endpoints {
    pub token: Option<Url>,
    /// Only where the user signs in.
    pub authorize: Option<Url>,
}

/// Where the browser comes back to.
pub struct Redirect {
    /// As the user wrote it, since a provider compares the text.
    written: Option<String>,
    /// The first must be listened on. A browser may try the others too.
    pub addresses: Vec<IpAddr>,
    /// 0 for any free one.
    pub port: u16,
    pub path: String,
}

impl Redirect {
    pub fn read(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self {
                written: None,
                addresses: vec![Ipv4Addr::LOCALHOST.into()],
                port: 0,
                path: "/callback".into(),
            });
        }
        let invalid = || message!("oauth-redirect-invalid", url = text);
        let url = address::parse_url(text).ok().filter(|url| url.scheme() == "http" && !text.contains('#'));
        let url = url.ok_or_else(invalid)?;
        let addresses = match url.host() {
            Some(Host::Domain("localhost")) => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Some(Host::Ipv4(address)) if address.is_loopback() => vec![address.into()],
            Some(Host::Ipv6(address)) if address.is_loopback() => vec![address.into()],
            _ => return Err(invalid().into()),
        };
        let port = url.port_or_known_default().filter(|port| *port != 0).ok_or_else(invalid)?;
        Ok(Self { written: Some(text.to_owned()), addresses, port, path: url.path().to_owned() })
    }

    /// Whether any free port will do.
    pub fn is_free(&self) -> bool {
        self.written.is_none()
    }

    pub fn url(&self, port: u16) -> String {
        self.written.clone().unwrap_or_else(|| format!("http://127.0.0.1:{port}{}", self.path))
    }
}

impl Toolset {
    /// The OAuth that a call of this tool uses.
    pub fn oauth(&self, tool: Option<&Tool>) -> Option<OAuth> {
        if let Auth::Oauth2(oauth) = self.rules().auth(self, tool) { Some(self.with_grant(*oauth)) } else { None }
    }

    /// The same, or else the one that an MCP server may ask for although none is set.
    pub fn possible_oauth(&self, tool: Option<&Tool>) -> Option<OAuth> {
        let is_authorization =
            |it: &FixedValue| it.place == HttpPlace::Header && it.name.eq_ignore_ascii_case("authorization");
        match self.rules().auth(self, tool) {
            Auth::None if self.discovers_oauth() && !self.fixed_values(tool).iter().any(is_authorization) => {
                Some(self.with_grant(OAuth::default()))
            }
            _ => self.oauth(tool),
        }
    }

    /// How a call proves itself once it has a token. A first sign-in does not change it.
    pub fn possible_auth(&self, tool: Option<&Tool>) -> Auth {
        self.possible_oauth(tool).map_or_else(|| self.rules().auth(self, tool), |oauth| Auth::Oauth2(oauth.into()))
    }

    /// Whether its server tells what OAuth's settings leave out.
    pub fn discovers_oauth(&self) -> bool {
        self.platform.profile().settings.contains(&Setting::OauthDiscovery) && !self.has_program()
    }

    /// On MCP the user signs in, unless a key says otherwise.
    fn with_grant(&self, mut oauth: OAuth) -> OAuth {
        if self.discovers_oauth() && oauth.token_url.trim().is_empty() && oauth.username.trim().is_empty() {
            oauth.grant.get_or_insert(Grant::AuthorizationCode);
        }
        oauth
    }

    /// The path of those settings in their form.
    pub fn auth_field(&self, tool: Option<&Tool>) -> &'static str {
        if tool.is_some_and(|tool| self.has_own_auth(tool)) { "http.auth" } else { "auth" }
    }

    /// `origin` is an environment's. An API that issues its own tokens does so there too, and any other provider stays.
    pub fn oauth_endpoints(&self, oauth: &OAuth, tool: Option<&Tool>, origin: Option<&str>) -> Result<Endpoints> {
        let field = self.auth_field(tool);
        let locate = |text: &str, key: &str| {
            let is_written = !self.discovers_oauth() || !text.trim().is_empty();
            let url = is_written.then(|| self.provider_url(text, tool, origin)).transpose();
            url.map_err(|error| error.in_field(format!("{field}.{key}")))
        };
        Ok(Endpoints {
            token: locate(&oauth.token_url, "token_url")?,
            authorize: if oauth.signs_in() { locate(&oauth.authorize_url, "authorize_url")? } else { None },
        })
    }

    fn provider_url(&self, text: &str, tool: Option<&Tool>, origin: Option<&str>) -> Result<Url> {
        let text = text.trim();
        let has_base_url = self.platform.profile().settings.contains(&Setting::BaseUrl);
        let base = address::parse_url(&self.base_url).ok().filter(|_| has_base_url).map(|mut base| {
            base.set_path(&format!("{}/", base.path().trim_end_matches('/')));
            base
        });
        let of_tool = tool.and_then(|tool| address::parse_url(&self.rules().endpoint(self, tool)).ok()?.join("/").ok());
        let apis: Vec<_> = base.into_iter().chain(of_tool).chain(origin.and_then(|it| Url::parse(it).ok())).collect();
        let url = if text.is_empty() || template::has_scheme(text) {
            address::parse_url(text)?
        } else {
            let base = apis.first().ok_or_else(|| message!("oauth-url-relative", url = text))?;
            address::parse_url(base.join(text).map_err(|_| message!("url-invalid", url = text))?.as_str())?
        };
        match origin.filter(|_| apis.iter().any(|api| api.origin() == url.origin())) {
            Some(origin) => address::parse_url(&address::with_origin(url.as_str(), origin)),
            None => Ok(url),
        }
    }

    /// Tokens belong to the settings that they were got with.
    pub fn ends_sign_in(&self, before: &Self) -> Option<Finding> {
        let has_changed = before.oauth(None).is_some_and(|oauth| oauth.signs_in()) && before.auth != self.auth;
        has_changed.then(|| message!("oauth-import-signs-out").warning())
    }

    /// What the user must still enter before these tools can be called. Tools with the same settings are told of once.
    pub fn oauth_to_complete<'t>(&self, tools: impl Iterator<Item = &'t Tool>) -> Vec<Finding> {
        let mut seen = HashSet::new();
        let users = tools.filter(|tool| self.oauth(Some(tool)).is_some());
        let firsts = users.filter(|tool| seen.insert(self.has_own_auth(tool).then(|| format!("{:?}", tool.http.auth))));
        let of_tool = |tool: &'t Tool| {
            let name = self.has_own_auth(tool).then(|| tool.name.clone());
            let errors = self.oauth_findings(Some(tool), None).into_iter().filter(Finding::is_error);
            errors.map(move |error| Finding { severity: Severity::Warning, tool: name.clone(), ..error })
        };
        firsts.flat_map(of_tool).collect()
    }

    /// About the OAuth that the tool uses, or without one the toolset's. `origin` is an environment's.
    pub fn oauth_findings(&self, tool: Option<&Tool>, origin: Option<&str>) -> Vec<Finding> {
        let Some(oauth) = self.oauth(tool) else { return Vec::new() };
        let (field, profile) = (self.auth_field(tool), self.platform.profile());
        if !profile.settings.contains(&Setting::Oauth) {
            return vec![message!("oauth-not-here", platform = profile.label).error().in_field(field)];
        }
        let of_url = |text: &str, missing: Message| match self.provider_url(text, tool, origin) {
            _ if text.trim().is_empty() => (!self.discovers_oauth()).then(|| missing.error()),
            // Each tool's own URL will tell.
            Err(error) if tool.is_none() && error.code() == "oauth-url-relative" => Some(error.message.note()),
            Err(error) => Some(error.into()),
            Ok(url) => address::is_exposed(&url).then(|| message!("oauth-not-https").warning()),
        };
        let (grant, signs_in) = (oauth.grant(), oauth.signs_in());
        let registers = self.discovers_oauth() && oauth.registers();
        let lacks_client = grant != Grant::Password && oauth.client_id.trim().is_empty() && !registers;
        let lacks_user = grant == Grant::Password && oauth.username.trim().is_empty();
        let taken = oauth.parameters.keys().find(|name| OWN_PARAMETERS.contains(&name.as_str()));
        let found = [
            ("authorize_url", of_url(&oauth.authorize_url, message!("oauth-no-authorize-url")).filter(|_| signs_in)),
            ("token_url", of_url(&oauth.token_url, message!("oauth-no-token-url"))),
            ("client_id", lacks_client.then(|| message!("oauth-no-client-id").error())),
            ("username", lacks_user.then(|| message!("oauth-no-username").error())),
            ("redirect_url", Redirect::read(&oauth.redirect_url).err().filter(|_| signs_in).map(Finding::from)),
            ("parameters", taken.map(|name| message!("oauth-parameter-taken", name = name).error())),
        ];
        found.into_iter().filter_map(|(key, finding)| Some(finding?.in_field(format!("{field}.{key}")))).collect()
    }
}
