//! Tells a credential from an ordinary value, by its name and by its look.

mod looks;
mod names;

pub use looks::{is_placeholder, keys_in};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use ts_rs::TS;

use crate::model::Place;

/// Why a value is taken for a credential.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "CredentialReason")]
pub enum Reason {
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
}

/// Why `value`, sent under `name`, is a credential. A path segment's name is the segment before it.
pub fn recognise(place: Place, name: &str, value: &str) -> Option<Reason> {
    let value = value.trim();
    if names::says_credential(place, name, value) {
        return Some(Reason::Name);
    }
    // A cursor is opaque too, and may even be a JWT.
    let is_other = names::says_other(place, name);
    let known = looks::known_form(value).filter(|reason| *reason != Reason::Jwt || !names::is_position(name));
    // A hash looks like a key in hex. It is the likelier one in a path or a body.
    let hex_counts = match place {
        Place::Path => names::precedes_key(name),
        Place::Body | Place::WholeBody => false,
        Place::Query | Place::Header | Place::Cookie => true,
    };
    let is_random = || !is_other && (looks::is_random(value) || hex_counts && looks::is_long_hex(value));
    let holds = || keys_in(value).next().is_some() && !names::is_position(name) || is_url_with_key(value);
    known.or_else(|| is_random().then_some(Reason::Random)).or_else(|| holds().then_some(Reason::Holds))
}

/// Whether whatever is sent under this name is a credential.
pub fn is_credential_name(place: Place, name: &str) -> bool {
    names::says_credential(place, name, "")
}

pub fn cookie_is_credential(name: &str, value: &str) -> bool {
    recognise(Place::Cookie, name.trim(), &percent_decode_str(value).decode_utf8_lossy()).is_some()
}

/// By the value alone: a JWT, a key of a known form, or a long random token.
pub fn looks_like_credential(value: &str) -> bool {
    let value = value.trim();
    looks::known_form(value).is_some() || looks::is_random(value) || looks::is_long_hex(value)
}

/// An address, such as a `Referer` or a callback, with a password, or with a credential in its query or fragment.
fn is_url_with_key(text: &str) -> bool {
    let Some((_, rest)) = text.split_once("://").filter(|_| !text.contains(char::is_whitespace)) else { return false };
    let user_info = rest.split(['/', '?', '#']).next().and_then(|authority| authority.rsplit_once('@'));
    let password = user_info.and_then(|(user_info, _)| user_info.split_once(':'));
    let mut members = rest.split(['?', '&', '#']).skip(1).filter_map(|member| member.split_once('='));
    password.is_some_and(|(_, password)| !is_placeholder(password))
        || members.any(|(name, value)| names::says_credential(Place::Query, name, value) && !is_placeholder(value))
}
