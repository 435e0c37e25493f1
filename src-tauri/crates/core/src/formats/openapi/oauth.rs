//! A security scheme's OAuth flows as Tooldesk's settings, and back.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{members, names_in_brief, servers::OpenApiServer};
use crate::{
    Finding, message,
    model::{Grant, OAuth},
    platforms::http::styles::text,
};

/// On a scheme: the settings that OpenAPI has no place for.
const SETTINGS: &str = "x-tooldesk-oauth";
/// The flows that Tooldesk has. The first needs no person.
const FLOWS: [&str; 3] = ["clientCredentials", "authorizationCode", "password"];

/// `None` where the user has to bring a token. `scopes` are those that the operations need.
pub fn read(
    (name, scheme): (&str, &Value),
    scopes: &IndexSet<&str>,
    server: &OpenApiServer,
    findings: &mut Vec<Finding>,
) -> Option<OAuth> {
    let flows = &scheme["flows"];
    let has = |flow: &str, key: &str| !text(&flows[flow][key]).trim().is_empty();
    let is_usable =
        |flow: &&str| has(flow, "tokenUrl") && (*flow != "authorizationCode" || has(flow, "authorizationUrl"));
    let lacking = |flow: &&str| scopes.iter().filter(|scope| flows[flow]["scopes"].get(scope).is_none()).count();
    let chosen = FLOWS.into_iter().filter(is_usable).min_by_key(lacking);
    let others = names_in_brief(members(flows).map(|(flow, _)| flow).filter(|flow| Some(flow.as_str()) != chosen));
    let Some(flow) = chosen else {
        let reason = match scheme["openIdConnectUrl"].as_str() {
            Some(url) => message!("openapi-openid", name = name, url = server.resolve(url)),
            None => message!("openapi-flows-unknown", name = name, flows = others.unwrap_or_else(|| "—".to_owned())),
        };
        findings.push(reason.warning());
        return None;
    };
    findings
        .extend(others.map(|flows| message!("openapi-flows-unused", name = name, flow = flow, flows = flows).note()));

    let own = scheme.get(SETTINGS).and_then(|settings| OAuth::deserialize(settings).ok());
    let url = |key: &str| {
        let written = text(&flows[flow][key]);
        if own.is_some() { written.into_owned() } else { server.resolve(&written) }
    };
    let mut oauth = OAuth {
        token_url: url("tokenUrl"),
        authorize_url: if flow == "authorizationCode" { url("authorizationUrl") } else { String::new() },
        scopes: scopes.iter().map(|scope| (*scope).to_owned()).collect(),
        ..own.clone().unwrap_or_default()
    };
    if flow == "password" && oauth.username.is_empty() {
        oauth.grant = Some(Grant::Password);
    }
    if has(flow, "refreshUrl") && url("refreshUrl") != oauth.token_url {
        findings.push(message!("openapi-refresh-url", name = name, url = url("refreshUrl")).note());
    }
    Some(oauth)
}

pub fn scheme_of(oauth: &OAuth) -> Value {
    let scopes: Map<_, _> = oauth.scopes.iter().map(|scope| (scope.clone(), "".into())).collect();
    let mut flow = json!({"tokenUrl": oauth.token_url, "scopes": scopes});
    let name = match oauth.grant() {
        Grant::ClientCredentials => "clientCredentials",
        Grant::AuthorizationCode => {
            flow["authorizationUrl"] = oauth.authorize_url.as_str().into();
            "authorizationCode"
        }
        Grant::Password => "password",
    };
    let (all, blank) = (json!(oauth), json!(OAuth::default()));
    let in_flow = ["token_url", "authorize_url", "scopes"];
    let rest = members(&all).filter(|(key, value)| !in_flow.contains(&key.as_str()) && **value != blank[key]);
    let settings: Value = rest.map(|(key, value)| (key, value.clone())).collect();
    json!({"type": "oauth2", "flows": {name: flow}, SETTINGS: settings})
}
