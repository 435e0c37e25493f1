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
/// Too short to look for at the end of a longer word.
const LAST_WORDS: [&str; 4] = ["pwd", "jwt", "csrf", "xsrf"];
/// A token or key named after one of these marks a position or a request, and opens nothing.
const HARMLESS: [&str; 9] =
    ["page", "nextpage", "pagination", "next", "continuation", "cursor", "sync", "idempotency", "partition"];

pub fn is_credential(place: Place, name: &str) -> bool {
    let mut words = words(name);
    let whole = words.concat();
    // `X-Auth-Token-V2` is still a token.
    let is_suffix =
        |word: &mut String| word == "value" || word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
    while words.pop_if(is_suffix).is_some() {}
    let (name, last) = (words.concat(), words.last().map_or("", String::as_str));
    let for_its_place = match place {
        Place::Header => ["key", "auth", "session", "sessionid"].iter().any(|ending| name.ends_with(ending)),
        Place::Query => whole == "key" || whole == "appid",
        _ => false,
    };
    let by_name = NAMES.contains(&whole.as_str())
        || LAST_WORDS.contains(&last)
        || ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_harmless = |ending: &str| {
        ending.strip_suffix("token").or(ending.strip_suffix("key")).is_some_and(|kind| HARMLESS.contains(&kind))
    };
    (by_name || for_its_place) && !is_harmless(last) && !is_harmless(&words[words.len().saturating_sub(2)..].concat())
}

/// In lower case, split at punctuation and where camel case starts a word.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in name.chars() {
        if letter.is_ascii_alphanumeric() {
            let goes_on = previous.is_ascii_uppercase() || previous.is_ascii_alphanumeric() && !letter.is_uppercase();
            match words.last_mut().filter(|_| goes_on) {
                Some(word) => word.push(letter.to_ascii_lowercase()),
                None => words.push(letter.to_ascii_lowercase().into()),
            }
        }
        previous = letter;
    }
    words
}

/// An address, such as a `Referer`, with a credential in its query or fragment.
pub fn is_url_with_key(text: &str) -> bool {
    let mut members = text.split(['?', '&', '#']).skip(1).filter_map(|member| member.split_once('='));
    text.contains("://")
        && !text.contains(char::is_whitespace)
        && members.any(|(name, value)| is_credential(Place::Query, name) && !is_placeholder(value))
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
