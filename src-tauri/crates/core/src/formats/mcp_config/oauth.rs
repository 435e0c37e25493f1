//! A server's OAuth settings. Each client spells them in its own way.

use serde_json::Value;

use super::server::Entry;
use crate::{
    credentials::stands_for_value,
    formats::ImportedSecret,
    model::{Auth, Grant, OAuth, SecretKind},
};

/// Reads the entry's `key`. Members that have no place go back among its keys, to be reported.
pub(super) fn read(entry: &mut Entry, key: &str) {
    let members = match entry.keys.get(key) {
        Some(Value::Object(members)) if members.get("enabled").is_none_or(|enabled| enabled != false) => {
            members.clone()
        }
        Some(switch) if switch == true || switch == "oauth" => Default::default(),
        _ => return,
    };
    let (mut oauth, mut secret, mut unread) = (OAuth::default(), None, Vec::new());
    for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
        let text = match value {
            Value::Array(items) => Some(Vec::from_iter(items.iter().filter_map(|it| entry.filled(it))).join(" ")),
            _ => entry.filled(value),
        };
        match (name.replace('_', "").to_ascii_lowercase().as_str(), text) {
            ("enabled", _) => {}
            ("type", Some(kind)) if kind.starts_with("oauth") => {}
            ("clientsecret", Some(text)) => secret = Some(text),
            (_, Some(text)) if stands_for_value(&text) => unread.push(name),
            ("clientid", Some(text)) => oauth.client_id = text,
            ("scope" | "scopes", Some(text)) => oauth.scopes = text.split_whitespace().map(str::to_owned).collect(),
            ("authorizationurl", Some(text)) => oauth.authorize_url = text,
            ("tokenurl", Some(text)) => oauth.token_url = text,
            ("redirecturi", Some(text)) if text.starts_with("http://") => oauth.redirect_url = text,
            ("callbackport", Some(port)) => oauth.redirect_url = format!("http://localhost:{port}/callback"),
            ("audience" | "audiences", Some(text)) => drop(oauth.parameters.insert("audience".to_owned(), text)),
            _ => unread.push(name),
        }
    }
    // `auth` may describe anything.
    if key == "auth" && oauth == OAuth::default() && !unread.is_empty() {
        return;
    }
    entry.keys.shift_remove(key);
    entry.keys.extend(unread.into_iter().map(|name| (format!("{key}.{name}"), true.into())));
    // A client's user signs in, also where the client has a secret.
    oauth.grant = (secret.is_some() || !oauth.token_url.is_empty()).then_some(Grant::AuthorizationCode);
    entry.server.toolset.auth = Auth::Oauth2(oauth.into());
    entry.server.secrets.extend(secret.map(|it| ImportedSecret { kind: SecretKind::ClientSecret, value: it.into() }));
}
