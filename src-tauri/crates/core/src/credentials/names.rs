//! What a name says of the value that is sent under it.

use crate::model::HttpPlace;

const NAMES: &str = "auth cookie pass pwd jwt sessionid jsessionid phpsessid";
const ENDINGS: &str = "authorization token secret password passwd passphrase credential credentials apikey appkey \
    authkey accesskey secretkey privatekey licensekey subscriptionkey signingkey encryptionkey masterkey";
/// Too short to look for at the end of a longer word.
const LAST_WORDS: &str = "pwd jwt csrf xsrf";
const SIGNATURES: &str = "sig signature hmac";
const COOKIE_WORDS: &str = "sid ssid sess session auth token jwt csrf xsrf remember clearance key";
const COOKIE_ENDINGS: &str = "sid sessid session sessionid auth";
/// A token or key named after one of these marks a position or a request, and opens nothing.
const POSITIONS: &str = "page nextpage pagination next continuation cursor sync idempotency partition after before \
    marker offset skip resume";
/// The last words of names whose values are often long and opaque, and open nothing.
const OTHERS: &str = "id ids uid uuid guid gid sid ref sha sha1 sha256 sha512 md5 hash digest checksum etag match \
    commit revision rev version nonce state challenge trace traceparent tracestate baggage fingerprint address slug \
    name filename file path content data image photo avatar icon thumbnail base64 model type boundary agent \
    v sheet spreadsheet document folder playlist channel";
/// The starts of the names of analytics' cookies.
const TRACKERS: &str = "_ga _gid _gcl _fb _ym _hj _pk_ _uet _clck _clsk __utm __hs ajs_ amp_ mp_ optanon";
const BEFORE_KEYS: &str = "hook hooks webhook webhooks key apikey token secret auth";
/// Beside a credential, these say whose it is and of what kind.
const LABELS: &str = "type kind method scheme mode provider user username login email name id scope url";
/// Values that switch something on or off.
const SWITCHES: &str = "true false yes no on off none null 0 1";

pub(crate) fn is_among(list: &str, word: &str) -> bool {
    listed(list).any(|listed| listed == word.as_bytes())
}

/// As bytes, since a text's search for a space costs more to start than such short words take.
fn listed(list: &str) -> impl Iterator<Item = &[u8]> {
    list.as_bytes().split(|byte| *byte == b' ')
}

fn ends_among(list: &str, name: &str) -> bool {
    listed(list).any(|ending| name.as_bytes().ends_with(ending))
}

/// An empty `value` is one that is not known.
pub(super) fn says_credential(place: HttpPlace, name: &str, value: &str) -> bool {
    if place == HttpPlace::Path || value.len() < 6 && is_among(SWITCHES, &value.to_ascii_lowercase()) {
        return false;
    }
    let mut words = words(name);
    let whole = words.concat();
    // `X-Auth-Token-V2` is still a token.
    let is_suffix =
        |word: &mut String| word == "value" || word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
    while words.pop_if(is_suffix).is_some() {}
    let (joined, last) = (words.concat(), words.last().map_or("", String::as_str));
    let is_opaque = value.len() >= 8 && !value.contains(' ') && value.contains(|letter: char| letter.is_ascii_digit());
    let for_its_place = match place {
        HttpPlace::Header => ends_among("key auth session sessionid", &joined),
        HttpPlace::Env => is_among("key pat pass auth", last),
        HttpPlace::Query => {
            is_among("key appid", &whole) || is_among(SIGNATURES, last) || is_opaque && is_among("session sid", &whole)
        }
        HttpPlace::Cookie => {
            let has_word = is_opaque && words.iter().any(|word| is_among(COOKIE_WORDS, word));
            !is_tracker(name) && (has_word || is_among(COOKIE_WORDS, last) || ends_among(COOKIE_ENDINGS, &joined))
        }
        _ => is_opaque && is_among(SIGNATURES, last),
    };
    let anywhere = is_among(NAMES, &whole) || is_among(LAST_WORDS, last) || ends_among(ENDINGS, &joined);
    (anywhere || for_its_place) && !is_position(name)
}

/// A page's cursor, an idempotency key and their like.
pub(super) fn is_position(name: &str) -> bool {
    let words = words(name);
    (1..=words.len().min(2)).map(|count| words[words.len() - count..].concat()).any(|ending| {
        is_among(POSITIONS, ending.strip_suffix("token").or(ending.strip_suffix("key")).unwrap_or(&ending))
    })
}

/// Whether the name explains why its value looks random.
pub(super) fn says_other(place: HttpPlace, name: &str) -> bool {
    let words = words(name);
    let last = words.last().map_or("", String::as_str);
    let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic() || "-_".contains(letter));
    match place {
        // What follows a collection's name is the id of one of its members.
        HttpPlace::Path if precedes_key(name) => false,
        HttpPlace::Path => is_word && (last.len() > 2 && last.ends_with('s') || last == "d" || is_among(OTHERS, last)),
        HttpPlace::Cookie => is_tracker(name),
        _ => {
            is_among(OTHERS, last) || is_position(name) || words.iter().any(|word| is_among("public publishable", word))
        }
    }
}

/// Whether a member of a credential's object only describes it.
pub fn is_label(name: &str) -> bool {
    words(name).last().is_some_and(|last| is_among(LABELS, last))
}

/// A segment such as `v6`. What follows it is no member of a collection.
pub(super) fn is_version(segment: &str) -> bool {
    segment == "api" || segment.strip_prefix('v').is_some_and(|number| number.parse::<f32>().is_ok())
}

pub(super) fn precedes_key(segment: &str) -> bool {
    words(segment).last().is_some_and(|last| is_among(BEFORE_KEYS, last))
}

pub(crate) fn is_tracker(cookie: &str) -> bool {
    let name = cookie.to_ascii_lowercase();
    let is_start = |start: &str| {
        // `_ga_XYZ` is one, and `_game_session` is not.
        name.strip_prefix(start).is_some_and(|rest| start != "_ga" || !rest.starts_with(char::is_alphabetic))
    };
    TRACKERS.split(' ').any(is_start)
}

/// In lower case, split at punctuation and where camel case starts a word.
pub(crate) fn words(name: &str) -> Vec<String> {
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
