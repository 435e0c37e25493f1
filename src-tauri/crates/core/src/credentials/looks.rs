//! What a value's own form says.

use std::{ops::Range, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use regex::Regex;

use super::CredentialReason;

const JWT: &str = r"eyJ[\w-]{8,}(?:\.[\w-]*){2,4}";
const KEYS: [&str; 16] = [
    r"[sr]k_(?:live|test|prod)_\w{8,}",
    r"(?:sk|xai|pplx|glpat|nvapi|tvly)-[\w-]{20,}",
    r"(?:gh[pousr]|github_pat|whsec|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|npm|hf|gsk|ntn|r8|sbp|sk|secret)_[A-Za-z0-9]\w{19,}",
    r"(?:xox[abeprs]|xapp)-[\w-]{10,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    r"AIza[\w-]{30,}",
    r"ya29\.[\w.-]{20,}",
    r"SG\.[\w-]{16,}\.[\w-]{16,}",
    r"pypi-AgE[\w-]{20,}",
    r"pat-(?:na|eu)\d-[0-9a-f-]{36}",
    r"pat\w{14}\.[0-9a-f]{64}",
    r"key-[0-9a-f]{32}",
    r"(?:bot)?\d{6,12}:[\w-]{30,}",
    r"vk1\.a\.[\w-]{30,}",
    r"(?:y[0-3]_|AQVN)[\w-]{30,}",
    r"BEGIN [A-Z ]*PRIVATE KEY-----[^-]{20,}",
];

static KNOWN: LazyLock<Regex> = LazyLock::new(|| {
    let forms = format!("{JWT}|{}", KEYS.join("|")).replace(r"[\w", "[A-Za-z0-9_");
    let forms = forms.replace(r"\w", "[A-Za-z0-9_]").replace(r"\d", "[0-9]");
    Regex::new(&format!(r"(?-u:\b)(?:{forms})")).expect("the patterns are valid")
});

const SHORTEST_RANDOM: usize = 20;
/// Anything longer is a file.
const LONGEST_RANDOM: usize = 1024;

/// Where a text has a JWT or a key of a known form.
pub fn keys_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    // A slug may start as a key does.
    let is_key = |found: &str| found.contains(|letter: char| letter.is_ascii_uppercase()) || has_mixed_part(found);
    let found = (text.len() >= 16 && is_key(text)).then(|| KNOWN.find_iter(text)).into_iter().flatten();
    found.filter(move |found| is_key(found.as_str()) && !is_placeholder(found.as_str())).map(|found| found.range())
}

fn has_mixed_part(text: &str) -> bool {
    text.split(['-', '_']).any(|part| part.len() >= 8 && part.contains(|letter: char| letter.is_ascii_digit()))
}

pub(super) fn known_form(value: &str) -> Option<CredentialReason> {
    match keys_in(value).next() {
        Some(found) if found.len() == value.len() && value.starts_with("eyJ") => Some(CredentialReason::Jwt),
        Some(found) if found.len() == value.len() => Some(CredentialReason::KnownKey),
        _ => {
            let (scheme, token) = value.split_once(' ')?;
            let is_token = !token.contains(' ') && !token.chars().all(char::is_alphabetic);
            (scheme == "Bearer" && is_token || matches!(scheme, "Basic" | "Token") && is_token && token.len() >= 12)
                .then_some(CredentialReason::Place)
        }
    }
}

pub(super) fn is_long_hex(value: &str) -> bool {
    value.len() >= 32 && is_hex_token(value)
}

/// As long as an id in hex is, so only its place can say that it is a key.
pub(super) fn is_hex_token(value: &str) -> bool {
    (SHORTEST_RANDOM..=256).contains(&value.len())
        && value.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters and digits in no order that words, dates or hex have.
pub(super) fn is_random(value: &str) -> bool {
    let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"-_+/=.~:|!*".contains(&byte);
    if !(SHORTEST_RANDOM..=LONGEST_RANDOM).contains(&value.len()) || !value.bytes().all(is_token) {
        return false;
    }
    if value.contains("://")
        || value.starts_with('/') && !value.ends_with('=')
        || is_id(value)
        || is_encoded_text(value)
    {
        return false;
    }
    let parts = value.split(|letter: char| !letter.is_ascii_alphanumeric());
    let jumbled: usize = parts.filter(|part| is_jumbled(part)).map(str::len).sum();
    jumbled >= SHORTEST_RANDOM - 2
}

/// A shorter token, as a webhook's address has one after its owner's number.
pub(super) fn is_short_token(value: &str) -> bool {
    (16..SHORTEST_RANDOM).contains(&value.len())
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && is_jumbled(value)
}

/// Words have long runs of one kind of character. Hex is left out, since ids and hashes are written in it.
fn is_jumbled(part: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let runs: Vec<_> = part.as_bytes().chunk_by(|one, next| kind(one) == kind(next)).collect();
    let is_word = |run: &&&[u8]| run.len() >= 3 && run[0].is_ascii_lowercase() && is_pronounceable(run);
    let in_words: usize = runs.iter().filter(is_word).map(|run| run.len() + 1).sum();
    let is_hex = part.trim_start_matches("0x").bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_time = part.bytes().all(|byte| byte.is_ascii_digit() || b"TZ".contains(&byte));
    part.len() >= 5
        && !is_hex
        && !is_time
        && runs.len() >= 3
        && runs.len() * 6 >= part.len()
        && in_words * 5 < part.len() * 3
}

fn is_pronounceable(letters: &[u8]) -> bool {
    let mut between_vowels = letters.split(|letter| b"aeiouy".contains(letter));
    between_vowels.clone().count() > 1 && between_vowels.all(|consonants| consonants.len() <= 3)
}

/// A ULID, or an id that starts with its kind, as `cus_…` does.
fn is_id(value: &str) -> bool {
    let is_ulid = value.len() == 26
        && value.starts_with('0')
        && value.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
    let has_kind = value.split_once(['_', '-']).is_some_and(|(kind, id)| {
        let is_secret = ["key", "api", "tok", "token", "pat", "sk", "sec", "secret", "live", "test"].contains(&kind);
        let is_kind = (2..=12).contains(&kind.len()) && kind.bytes().all(|byte| byte.is_ascii_lowercase());
        is_kind && !is_secret && id.len() < 30 && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    is_ulid || has_kind
}

/// Base64 of a text is content, a cursor or a global id.
fn is_encoded_text(value: &str) -> bool {
    let decoded = BASE64_STANDARD_NO_PAD.decode(value.trim_end_matches('=')).ok();
    let text = decoded.and_then(|bytes| String::from_utf8(bytes).ok());
    text.is_some_and(|text| !text.split([':', ' ']).any(super::looks_like_credential))
}

/// What stands for a secret in a voice platform's tool, as `{{secret__api_key}}`. ElevenLabs' own begin so.
pub const SECRET_VARIABLE: &str = "secret__";

pub fn secret_variable(name: &str) -> String {
    let name = name
        .trim_start_matches('/')
        .trim_start_matches(SECRET_VARIABLE)
        .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    format!("{{{{{SECRET_VARIABLE}{}}}}}", name.to_ascii_lowercase())
}

/// What documentation writes where a credential goes.
pub fn is_placeholder(value: &str) -> bool {
    let last = value.split_whitespace().last().unwrap_or_default().to_ascii_uppercase();
    last.is_empty()
        || value.contains("{{")
        || value.contains('<') && value.ends_with('>') && !value.contains("</")
        || last.starts_with("YOUR_")
        || last.starts_with("YOUR-")
        || last.starts_with('$') && last[1..].bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}
