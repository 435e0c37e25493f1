//! Which of a request's values an envelope may keep. It is stored and exported, so in doubt a value is replaced.

use serde_json::Value;

use super::{id, members::Member, time::Time};
use crate::{
    credentials::{self, is_among},
    model::HttpPlace,
    signing::placeholders,
    wire::{HIDDEN, Masker},
};

/// Objects and lists that describe a person or a conversation.
const PERSONAL_PARTS: &str = "user users customer caller callee contact lead client person profile sender recipient \
    visitor member patient author from to address location geo device metadata variables vars attributes traits messages history \
    transcript conversation chat turns utterances artifact memory";
const PERSONAL_KEYS: &str = "name firstname lastname surname nickname username login handle email mail phone mobile tel \
    number msisdn ip street city zip postcode postal country lat latitude lon lng longitude birth birthday dob age \
    gender ssn passport card iban pin otp code text content message query question answer prompt input utterance \
    summary title subject comment note description reason";
const PRIVATE_PARTS: &str = "secrets private headers cookies keys tokens env";
/// Their values are chosen from a few, and a handler may well switch on them.
const KINDS: &str = "type kind event status state role mode version object channel direction source platform provider \
    model env environment region locale language lang method action op operation format schema jsonrpc";
/// Their names are not people's.
const THINGS: &str =
    "event type action method operation agent assistant bot model app provider platform service source";
const TENANTS: &str = "tenant org organization organisation workspace account team company project";
const LONGEST_WORD: usize = 64;
/// As many digits may be a telephone's, a card's or a document's.
const PERSONAL_DIGITS: usize = 7;

pub enum Constant {
    Kept,
    /// It goes into the toolset's ids, under about this key.
    Id(String),
    Credential(Value),
    StandIn(Value),
}

/// `arguments` are the texts among the call's arguments, which the conversation gave.
pub fn judge(member: &Member, arguments: &[&str], masker: &Masker) -> Constant {
    let Some(text) = member.text().filter(|text| !text.is_empty()) else { return Constant::Kept };
    let is_number = member.value.is_number();
    let is_tenant = member.ends_in(TENANTS) || member.ends_in("id uuid slug") && member.belongs_to(TENANTS);
    let is_id = is_tenant || id::is_named_as_id(member);
    let is_kind = member.ends_in(KINDS) || member.ends_in("name") && member.belongs_to(THINGS);
    if text.len() <= 4096 && is_credential(member, text, is_id, masker) {
        return Constant::Credential(if is_number { 0.into() } else { "".into() });
    }
    let is_personal = match (is_kind, is_id) {
        _ if !is_word(text) || text.starts_with('+') || is_address(text) => true,
        (true, _) => false,
        (_, true) => !is_tenant && arguments.contains(&text),
        _ => {
            let is_named_so = member.ends_in(PERSONAL_KEYS) || member.ends_in(PERSONAL_PARTS);
            let has_digits = text.bytes().filter(u8::is_ascii_digit).count() >= PERSONAL_DIGITS;
            let is_opaque = has_digits && Time::read(text).is_none();
            member.is_personal || is_named_so || is_opaque || is_capitalised(text) || arguments.contains(&text)
        }
    };
    match () {
        () if is_personal => Constant::StandIn(if is_number { 0.into() } else { stand_in(text).into() }),
        () if is_number => Constant::Kept,
        () if is_tenant => Constant::Id("tenant".to_owned()),
        // An id's value is never read as a placeholder.
        () if is_id || placeholders(text).next().is_some() => Constant::Id(key_for(member)),
        () => Constant::Kept,
    }
}

pub fn key_for(member: &Member) -> String {
    let outer = member.outer_words.iter().filter(|_| member.words.len() < 2 && id::is_named_as_id(member));
    let words: Vec<_> = outer.chain(&member.words).map(String::as_str).collect();
    if words.is_empty() { "value".to_owned() } else { words.join("_") }
}

pub fn holds_personal(member: &Member) -> bool {
    member.words.iter().any(|word| is_among(PERSONAL_PARTS, word) && !is_among("to from", word))
        || member.words.len() == 1 && member.ends_in(PERSONAL_PARTS)
}

pub fn holds_credentials(member: &Member) -> bool {
    let is_private = member.words.iter().any(|word| is_among(PRIVATE_PARTS, word));
    is_private || credentials::is_credential_name(HttpPlace::Body, member.key)
}

/// Some objects are keyed by addresses, numbers or tokens.
pub fn is_plain_key(key: &str, masker: &Masker) -> bool {
    key.len() <= LONGEST_WORD
        && !key.contains(['{', '}'])
        && !key.trim_start_matches('@').contains('@')
        && key.split_whitespace().count() <= 3
        && key.bytes().filter(u8::is_ascii_digit).count() < PERSONAL_DIGITS
        && !credentials::looks_like_credential(key)
        && !key.contains(HIDDEN)
        && !masker.for_definitions().finds_secret(key)
}

/// `text` with a placeholder for `part`, if what stands around that may be kept.
pub fn around(text: &str, part: &str, placeholder: &str, masker: &Masker) -> Option<String> {
    let (before, after) = text.rsplit_once(part)?;
    let is_plain = |rest: &str| {
        let is_token = rest.split([':', '/', '.', '_', '-']).any(credentials::looks_like_credential);
        is_word(rest) && is_plain_key(rest, masker) && !is_token && !masker.finds_secret(rest)
    };
    let is_kept = text == part || is_plain(before) && is_plain(after) && !masker.finds_secret(text);
    is_kept.then(|| format!("{before}{placeholder}{after}"))
}

fn is_credential(member: &Member, text: &str, is_id: bool, masker: &Masker) -> bool {
    let is_hidden = text.contains(HIDDEN) || masker.finds_secret(text);
    let is_placed = member.is_private && !member.ends_in(KINDS) || member.ends_in("key sig signature hmac");
    let has_look = credentials::recognise(HttpPlace::Body, member.key, text).is_some()
        || !is_id && credentials::looks_like_credential(text);
    is_hidden || is_placed || has_look
}

fn is_word(text: &str) -> bool {
    let is_of_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.:/+#{}".contains(&byte);
    text.len() <= LONGEST_WORD && text.bytes().all(is_of_word) && !text.contains("://")
}

fn is_capitalised(text: &str) -> bool {
    text.len() > 1 && text.starts_with(char::is_uppercase) && text.chars().skip(1).all(char::is_lowercase)
}

fn is_address(text: &str) -> bool {
    text.parse::<std::net::IpAddr>().is_ok()
}

/// Whether an envelope's constant only holds the place of a value that is not kept.
pub fn is_stand_in(value: &Value) -> bool {
    *value == 0 || value.as_str().is_some_and(|text| text.is_empty() || stand_in(text) == text)
}

/// Of the same kind where a handler might check that, from the ranges that are kept for examples.
fn stand_in(text: &str) -> &'static str {
    let is_dialled = |letter: char| letter.is_ascii_digit() || "+-() ".contains(letter);
    let is_one_word = !text.contains(char::is_whitespace);
    match () {
        () if is_one_word && text.contains("://") => "https://example.com/",
        () if is_one_word && text.contains('@') => "user@example.com",
        () if is_address(text) => "192.0.2.1",
        () if text.bytes().all(|byte| byte.is_ascii_digit()) => "0",
        () if text.starts_with('+') && text.chars().all(is_dialled) => "+12025550100",
        () if Time::read(text).is_some() => "2026-01-01T00:00:00Z",
        () if id::Id::inside(text).is_some_and(|id| id.text == text && text.len() == 36) => {
            "00000000-0000-4000-8000-000000000000"
        }
        () => "text",
    }
}
