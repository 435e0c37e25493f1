//! Tells a credential from an ordinary value, by its name and by its look.

mod looks;
mod names;
mod seen;
mod stand_ins;

use std::sync::LazyLock;

pub use looks::{SECRET_VARIABLE, is_placeholder, keys_in, secret_variable};
pub use names::is_label;
pub(crate) use names::{is_among, is_tracker, words};
use percent_encoding::percent_decode_str;
use regex::Regex;
pub use seen::{SeenValue, ValueFate, ValueSpot};
use serde::Serialize;
pub use stand_ins::{references_in, stands_for_value};
use ts_rs::TS;

use crate::model::HttpPlace;

/// Why a value is taken for a credential.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CredentialReason {
    /// It stands where a request says who sends it.
    Place,
    /// It comes from a variable that is marked or named as a secret.
    Variable,
    Name,
    Jwt,
    /// It has the form of some service's keys.
    KnownKey,
    Random,
    /// It has another credential inside it.
    Holds,
    /// The file has only something in its place.
    Placeholder,
}

/// Why `value`, sent under `name`, is a credential. A path segment's name is the segment before it,
/// and a query's bare key has none.
pub fn recognise(place: HttpPlace, name: &str, value: &str) -> Option<CredentialReason> {
    let value = value.trim();
    if names::says_credential(place, name, value) {
        return Some(CredentialReason::Name);
    }
    // A cursor is opaque too, and may even be a JWT.
    let is_other = names::says_other(place, name);
    let known = looks::known_form(value).filter(|reason| *reason != CredentialReason::Jwt || !names::is_position(name));
    // A hash looks like a key in hex. It is the likelier one in a path or a body.
    let is_hex_key = || match place {
        HttpPlace::Path => (names::precedes_key(name) || names::is_version(name)) && looks::is_hex_token(value),
        HttpPlace::Query if name.is_empty() => looks::is_hex_token(value) || looks::is_short_token(value),
        HttpPlace::Body | HttpPlace::WholeBody => false,
        HttpPlace::Query | HttpPlace::Header | HttpPlace::Cookie | HttpPlace::Env => looks::is_long_hex(value),
    };
    let follows_owner = place == HttpPlace::Path && name.parse::<u64>().is_ok();
    let is_token = || is_hex_key() || follows_owner && looks::is_short_token(value);
    let is_random = || !is_other && (looks::is_random(value) || is_token());
    let holds = || keys_in(value).next().is_some() && !names::is_position(name) || named_in(value).next().is_some();
    known
        .or_else(|| is_random().then_some(CredentialReason::Random))
        .or_else(|| holds().then_some(CredentialReason::Holds))
}

/// Whether whatever is sent under this name is a credential.
pub fn is_credential_name(place: HttpPlace, name: &str) -> bool {
    names::says_credential(place, name, "")
}

pub fn cookie_is_credential(name: &str, value: &str) -> bool {
    recognise(HttpPlace::Cookie, name.trim(), &percent_decode_str(value).decode_utf8_lossy()).is_some()
}

/// By the value alone: a JWT, a key of a known form, or a long random token.
pub fn looks_like_credential(value: &str) -> bool {
    let value = value.trim();
    // The known forms come last, since compiling their patterns takes a tenth of a whole call's time.
    looks::is_random(value) || looks::is_long_hex(value) || looks::known_form(value).is_some()
}

/// The credentials that a longer text names: in a URL's user info or query, in XML, JSON, GraphQL or a form.
pub fn named_in(text: &str) -> impl Iterator<Item = &str> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"(://)[^\s/?#:@]*:([^\s/?#@]+)@",
            r"<([A-Za-z0-9_:.-]+)(?: [^<>]*)?>([^<>]+)<",
            r#"([A-Za-z0-9_.-]+)\\?"? ?[:=] ?\\?"([^"\\]+)"#,
            r#"([A-Za-z0-9_.-]+)=([^\s&;#?"<]+)"#,
        ];
        Regex::new(&forms.join("|").replace(r"\s", r" \t\r\n")).expect("the patterns are valid")
    });
    let found = text.contains(['@', '<', '"', '=']).then(|| NAMED.captures_iter(text)).into_iter().flatten();
    let place = if text.contains("://") && !text.contains([' ', '"']) { HttpPlace::Query } else { HttpPlace::Body };
    let has_spaces = text.contains(' ');
    found.filter_map(move |found| {
        let (_, [name, value]) = found.extract();
        let is_named = name == "://" || names::says_credential(place, name, value);
        // A sentence may speak of `token=abc`.
        let is_prose = has_spaces && value.len() < 8 && !found.get_match().as_str().contains(['"', '<', '@']);
        (is_named && !is_prose && !is_placeholder(value)).then_some(value)
    })
}
