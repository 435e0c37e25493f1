//! The `Authorization` header as a way of authenticating.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{credentials::is_placeholder, model::Auth};

/// How an `Authorization` header authenticates, and with what.
pub fn read(value: &str) -> (Auth, String) {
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
        (true, false) => whole(username, password),
        (true, true) => (whole_header(), String::new()),
        (false, unknown) => {
            (Auth::Basic { username: if unknown { "" } else { username }.to_owned() }, password.to_owned())
        }
    }
}

/// curl's `-u` with no colon: a key, or else a person's name whose password curl would ask for.
pub fn user_alone(user: &str) -> (Auth, String) {
    let stem = user.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_words = stem.chars().all(|letter| letter.is_alphabetic() || "._-\\".contains(letter));
    let says_key = ["key", "token", "secret"].iter().any(|word| stem.to_lowercase().contains(word));
    let is_name = user.contains('@') || is_words && !says_key && user.len() <= 16 && user.len() - stem.len() <= 4;
    basic(user, if is_name { "{{password}}" } else { "" })
}

/// Basic authentication whose user name is secret too.
pub fn whole(username: &str, password: &str) -> (Auth, String) {
    (whole_header(), format!("Basic {}", BASE64_STANDARD.encode(format!("{username}:{password}"))))
}

fn whole_header() -> Auth {
    Auth::ApiKeyHeader { name: "Authorization".to_owned() }
}
