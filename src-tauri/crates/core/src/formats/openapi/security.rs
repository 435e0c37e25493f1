//! Security schemes as ways of authenticating, and back.

use std::{borrow::Cow, collections::HashMap};

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{follow, list, members, names_in_brief, oauth, paths::ListedOperation, servers::OpenApiServer, swagger};
use crate::{
    Finding, message,
    model::{Auth, FixedValue, HttpBinding, HttpPlace},
    platforms::http::styles::text,
    schema::Refs,
    signing::Recipe,
};

const RECIPE: &str = "x-tooldesk-recipe";
const USERNAME: &str = "x-tooldesk-username";
const MOST_ALTERNATIVES: usize = 32;
const MOST_SCOPES: usize = 1000;

pub fn recipe(document: &Value) -> Option<Recipe> {
    members(&document["components"]["securitySchemes"])
        .find_map(|(_, scheme)| Recipe::deserialize(scheme.get(RECIPE)?).ok())
}

pub struct Security<'a> {
    /// What an operation requires unless it says otherwise.
    general: &'a Value,
    schemes: IndexMap<&'a str, Cow<'a, Value>>,
    /// Of each scheme that Tooldesk can follow. OAuth's has every operation's scopes, so that the tools share a token.
    auths: HashMap<&'a str, Auth>,
}

/// A scheme's name, and the scopes that an operation needs of it.
type Requirement<'a> = (&'a str, &'a [Value]);

impl<'a> Security<'a> {
    pub fn read(
        (refs, document): (&Refs<'a>, &'a Value),
        operations: &[ListedOperation<'a>],
        server: &OpenApiServer,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let followed =
            |(name, scheme): (&'a String, &'a Value)| (name.as_str(), follow(refs, scheme).unwrap_or(scheme));
        let upgraded = |(name, scheme)| (name, Cow::Owned(swagger::security_scheme(scheme)));
        let schemes: IndexMap<_, _> = (members(&document["securityDefinitions"]).map(followed).map(upgraded))
            .chain(
                members(&document["components"]["securitySchemes"])
                    .map(followed)
                    .map(|(name, it)| (name, Cow::Borrowed(it))),
            )
            .collect();
        let auths = schemes.iter().filter_map(|(name, scheme)| Some((*name, auth_of(scheme)?))).collect();
        let mut security = Self { general: &document["security"], schemes, auths };

        let mut needed = IndexMap::<_, IndexSet<_>>::new();
        for (name, scopes) in operations.iter().flat_map(|operation| security.chosen(operation.own)) {
            let all = needed.entry(name).or_default();
            let room = MOST_SCOPES.saturating_sub(all.len());
            all.extend(scopes.iter().take(room).filter_map(Value::as_str));
        }
        for (name, scopes) in &needed {
            if security.is_oauth(name)
                && let Some(oauth) = oauth::read((name, security.scheme(name)), scopes, server, findings)
            {
                security.auths.insert(name, Auth::Oauth2(oauth.into()));
            }
        }
        let unused = names_in_brief(security.schemes.keys().filter(|name| !needed.contains_key(*name)));
        findings.extend(unused.map(|names| message!("openapi-schemes-unused", names = names).note()));
        security
    }

    fn scheme(&self, name: &str) -> &Value {
        self.schemes.get(name).map_or(&Value::Null, |scheme| scheme)
    }

    fn is_oauth(&self, name: &str) -> bool {
        matches!(self.scheme(name)["type"].as_str(), Some("oauth2" | "openIdConnect"))
    }

    fn alternatives<'v>(&self, operation: &'v Value) -> impl Iterator<Item = &'v Value>
    where
        'a: 'v,
    {
        list(operation.get("security").unwrap_or(self.general)).iter().take(MOST_ALTERNATIVES)
    }

    /// The simplest of the alternatives. OAuth comes first in it, since only a tool's authentication can fetch tokens.
    fn chosen<'v>(&self, operation: &'v Value) -> Vec<Requirement<'v>>
    where
        'a: 'v,
    {
        let requirement = |(name, scopes): (&'v String, &'v Value)| {
            (name.trim_start_matches("#/components/securitySchemes/"), list(scopes))
        };
        let effort_of = |(name, _): &Requirement| match self.auths.get(name) {
            Some(_) => 1,
            None if self.scheme(name)["in"] == "cookie" => 2,
            None => 100,
        };
        // Calling with no credential comes after every way that Tooldesk has, and before those that it lacks.
        let effort = |all: &Vec<Requirement>| if all.is_empty() { 50 } else { all.iter().map(effort_of).sum::<u32>() };
        let alternatives = self.alternatives(operation).map(|all| members(all).take(8).map(requirement).collect());
        let mut chosen = alternatives.min_by_key(effort).unwrap_or_default();
        chosen.sort_by_key(|(name, _)| !self.is_oauth(name));
        chosen
    }

    /// Those of its OAuth's scopes that the operation needs.
    pub fn scopes(&self, operation: &Value) -> Vec<String> {
        let Some((name, scopes)) = self.chosen(operation).into_iter().next() else { return Vec::new() };
        let is_read = matches!(self.auths.get(name), Some(Auth::Oauth2(_)));
        let scopes = scopes.iter().take(if is_read { MOST_SCOPES } else { 0 });
        scopes.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    /// Where the operation needs several credentials, the later ones are protected values.
    pub fn apply(&self, operation: &Value, binding: &mut HttpBinding) -> Vec<Finding> {
        let chosen = self.chosen(operation);
        let is_optional = !chosen.is_empty() && self.alternatives(operation).any(|all| members(all).next().is_none());
        let mut findings = Vec::from_iter(is_optional.then(|| message!("openapi-auth-optional").note()));
        for (name, _) in chosen {
            let (scheme, auth) = (self.scheme(name), self.auths.get(name));
            if auth.is_some() && binding.auth.is_none() {
                binding.auth = auth.cloned();
                continue;
            }
            let cookie =
                scheme["name"].as_str().filter(|_| scheme["in"] == "cookie").map(|key| (HttpPlace::Cookie, key));
            let carrier = auth.and_then(Auth::carrier).or(cookie);
            match carrier {
                Some((place, key)) if !is_sent(binding, place, key) => {
                    binding.fixed.push(FixedValue::new(place, key, None))
                }
                Some((_, key)) => findings.push(message!("openapi-scheme-shares", name = name, key = key).note()),
                None => findings.push(message!("http-import-auth-unknown", kind = name).warning()),
            }
        }
        findings
    }
}

/// Whether the authentication or a fixed value already goes there.
pub fn is_sent(binding: &HttpBinding, place: HttpPlace, name: &str) -> bool {
    let fixed = binding.fixed.iter().map(|fixed| (fixed.place, fixed.name.as_str()));
    let mut taken = fixed.chain(binding.auth.as_ref().and_then(Auth::carrier));
    taken.any(|(there, key)| there == place && key.eq_ignore_ascii_case(name))
}

/// OAuth is a bearer token until its flows are read.
fn auth_of(scheme: &Value) -> Option<Auth> {
    let name = text(&scheme["name"]).into_owned();
    match (scheme["type"].as_str()?, text(&scheme["scheme"]).to_ascii_lowercase().as_str(), scheme["in"].as_str()) {
        _ if scheme.get(RECIPE).is_some() => Some(Auth::Signature),
        ("oauth2" | "openIdConnect", ..) | ("http", "bearer", _) => Some(Auth::Bearer),
        ("http", "basic", _) => Some(Auth::Basic { username: text(&scheme[USERNAME]).into_owned() }),
        ("apiKey", _, Some("header")) => Some(Auth::ApiKeyHeader { name }),
        ("apiKey", _, Some("query")) => Some(Auth::ApiKeyQuery { name }),
        _ => None,
    }
}

/// A scheme, with the name that it would like.
pub fn scheme_of(auth: &Auth, recipe: Option<&Recipe>) -> Option<(&'static str, Value)> {
    Some(match auth {
        Auth::None => return None,
        Auth::Oauth2(settings) if !settings.token_url.is_empty() => ("oauth2", oauth::scheme_of(settings)),
        Auth::Bearer | Auth::Oauth2(_) => ("bearer", json!({"type": "http", "scheme": "bearer"})),
        Auth::Basic { username } => ("basic", json!({"type": "http", "scheme": "basic", USERNAME: username})),
        Auth::ApiKeyHeader { name } => ("apiKey", json!({"type": "apiKey", "in": "header", "name": name})),
        Auth::ApiKeyQuery { name } => ("apiKey", json!({"type": "apiKey", "in": "query", "name": name})),
        Auth::Signature => {
            let header = recipe?.headers.iter().find(|header| header.value.contains("{signature}"))?;
            ("signature", json!({"type": "apiKey", "in": "header", "name": header.name, RECIPE: recipe}))
        }
    })
}
