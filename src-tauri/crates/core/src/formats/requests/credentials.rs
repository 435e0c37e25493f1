//! Tells the credentials in a request from its other values.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::model::{Auth, Place};

const NAMES: [&str; 6] = ["auth", "cookie", "pass", "pwd", "jwt", "sessionid"];
const ENDINGS: [&str; 16] = [
    "authorization",
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "credential",
    "credentials",
    "apikey",
    "appkey",
    "authkey",
    "accesskey",
    "secretkey",
    "privatekey",
    "licensekey",
    "subscriptionkey",
];
/// These tokens and keys mark a position or a request, and open nothing.
const HARMLESS: [&str; 7] = ["page", "next", "continuation", "cursor", "sync", "idempotency", "partition"];

pub fn is_credential(place: Place, name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let for_its_place = match place {
        Place::Header => name.ends_with("key") || name.ends_with("auth") || name.ends_with("session"),
        Place::Query => name == "key" || name == "appid",
        _ => false,
    };
    let by_name = NAMES.contains(&name.as_str()) || ENDINGS.iter().any(|ending| name.ends_with(ending));
    (by_name || for_its_place) && !HARMLESS.iter().any(|word| name.contains(word))
}

/// What documentation writes where a credential goes.
pub fn is_placeholder(value: &str) -> bool {
    let last = value.split_whitespace().last().unwrap_or_default().to_ascii_uppercase();
    last.is_empty()
        || value.contains("{{")
        || value.contains('<') && value.ends_with('>')
        || last.starts_with("YOUR_")
        || last.starts_with("YOUR-")
        || last.starts_with('$') && last[1..].bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}

/// How an `Authorization` header authenticates, and with what.
pub fn from_authorization(value: &str) -> (Auth, String) {
    let (scheme, rest) = value.trim().split_once(' ').unwrap_or((value.trim(), ""));
    let rest = rest.trim();
    let pair = || String::from_utf8(BASE64_STANDARD.decode(rest).ok()?).ok();
    match scheme.to_ascii_lowercase().as_str() {
        "bearer" => (Auth::Bearer, rest.to_owned()),
        "basic" if let Some((username, password)) = pair().as_deref().and_then(|pair| pair.split_once(':')) => {
            basic(username, password)
        }
        _ => (whole_header(), value.to_owned()),
    }
}

/// Some services take their key as the user name, so beside no real password the whole header is the secret.
pub fn basic(username: &str, password: &str) -> (Auth, String) {
    let is_key = !username.is_empty() && (password.len() <= 1 || ["x-oauth-basic", "api_token"].contains(&password));
    match (is_key, is_placeholder(username)) {
        (true, false) => {
            (whole_header(), format!("Basic {}", BASE64_STANDARD.encode(format!("{username}:{password}"))))
        }
        (true, true) => (whole_header(), String::new()),
        (false, unknown) => {
            (Auth::Basic { username: if unknown { "" } else { username }.to_owned() }, password.to_owned())
        }
    }
}

fn whole_header() -> Auth {
    Auth::ApiKeyHeader { name: "Authorization".to_owned() }
}
