//! Signing by a recipe.

use base64::{Engine, prelude::*};
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;

use crate::{
    Finding, Result, message,
    model::{Algorithm, Encoding, Header, KeyForm, Recipe, Secret, TimestampForm},
};

const SIGNATURE: &str = "{signature}";
pub(crate) const IN_HEADERS: [&str; 3] = [SIGNATURE, "{timestamp}", "{id}"];
const IN_SIGNED: [&str; 6] = ["{body}", "{timestamp}", "{id}", "{method}", "{path}", "{url}"];

/// The values that fill a recipe's templates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signable<'a> {
    pub body: &'a [u8],
    pub timestamp: &'a str,
    pub id: &'a str,
    pub method: &'a str,
    /// With the query.
    pub path: &'a str,
    /// The whole URL that is called.
    pub url: &'a str,
}

impl Algorithm {
    pub const ALL: [Self; 4] = [Self::HmacSha256, Self::HmacSha384, Self::HmacSha512, Self::HmacSha1];

    pub fn name(self) -> &'static str {
        match self {
            Self::HmacSha256 => "HMAC-SHA256",
            Self::HmacSha384 => "HMAC-SHA384",
            Self::HmacSha512 => "HMAC-SHA512",
            Self::HmacSha1 => "HMAC-SHA1",
        }
    }

    pub fn digest(self, key: &[u8], parts: &[&[u8]]) -> Vec<u8> {
        fn mac<M: Mac + KeyInit>(key: &[u8], parts: &[&[u8]]) -> Vec<u8> {
            let mac = M::new_from_slice(key).expect("HMAC takes a key of any length");
            parts.iter().fold(mac, Mac::chain_update).finalize().into_bytes().to_vec()
        }
        match self {
            Self::HmacSha256 => mac::<Hmac<sha2::Sha256>>(key, parts),
            Self::HmacSha384 => mac::<Hmac<sha2::Sha384>>(key, parts),
            Self::HmacSha512 => mac::<Hmac<sha2::Sha512>>(key, parts),
            Self::HmacSha1 => mac::<Hmac<sha1::Sha1>>(key, parts),
        }
    }
}

impl Encoding {
    pub const ALL: [Self; 4] = [Self::Hex, Self::HexUpper, Self::Base64, Self::Base64Url];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::HexUpper => "HEX",
            Self::Base64 => "base64",
            Self::Base64Url => "base64url",
        }
    }

    pub fn encode(self, digest: &[u8]) -> String {
        match self {
            Self::Hex => hex::encode(digest),
            Self::HexUpper => hex::encode_upper(digest),
            Self::Base64 => BASE64_STANDARD.encode(digest),
            Self::Base64Url => BASE64_URL_SAFE_NO_PAD.encode(digest),
        }
    }
}

impl KeyForm {
    pub const ALL: [Self; 3] = [Self::Text, Self::Base64, Self::Hex];

    pub fn bytes(self, secret: &Secret) -> Result<Vec<u8>> {
        let text = secret.expose();
        match self {
            Self::Text => Ok(text.as_bytes().to_vec()),
            Self::Base64 => BASE64_STANDARD
                .decode(text.strip_prefix("whsec_").unwrap_or(text))
                .map_err(|_| message!("signing-key-form", form = "base64").into()),
            Self::Hex => hex::decode(text).map_err(|_| message!("signing-key-form", form = "hex").into()),
        }
    }
}

impl TimestampForm {
    /// The form that a timestamp was written in.
    pub fn of(text: &str) -> Self {
        match text.parse::<u64>() {
            Ok(..100_000_000_000) => Self::Seconds,
            Ok(_) => Self::Milliseconds,
            Err(_) => Self::Iso8601,
        }
    }

    pub fn write(self, now: Timestamp) -> String {
        match self {
            Self::Seconds => now.as_second().to_string(),
            Self::Milliseconds => now.as_millisecond().to_string(),
            Self::Iso8601 => format!("{now:.3}"),
        }
    }
}

impl Recipe {
    pub fn sign(&self, secret: &Secret, request: &Signable) -> Result<String> {
        let values = [
            ("{body}", request.body),
            ("{timestamp}", request.timestamp.as_bytes()),
            ("{id}", request.id.as_bytes()),
            ("{method}", request.method.as_bytes()),
            ("{path}", request.path.as_bytes()),
            ("{url}", request.url.as_bytes()),
        ];
        Ok(self.encoding.encode(&self.algorithm.digest(&self.key.bytes(secret)?, &fill(&self.signed, &values))))
    }

    /// The first header that carries this placeholder.
    pub fn header_with(&self, placeholder: &str) -> Option<&Header> {
        self.headers.iter().find(|header| header.value.contains(placeholder))
    }

    /// The headers to send. With no signature, those that would carry it are left out.
    pub fn fill_headers(&self, request: &Signable, signature: Option<&str>) -> Vec<Header> {
        let values = [
            (SIGNATURE, signature.unwrap_or_default().as_bytes()),
            ("{timestamp}", request.timestamp.as_bytes()),
            ("{id}", request.id.as_bytes()),
        ];
        (self.headers.iter())
            .filter(|header| signature.is_some() || !header.value.contains(SIGNATURE))
            .map(|header| Header::new(&header.name, String::from_utf8_lossy(&fill(&header.value, &values).concat())))
            .collect()
    }

    pub fn findings(&self) -> Vec<Finding> {
        let in_headers = |part: &str| self.headers.iter().any(|header| header.value.contains(part));
        let mut findings: Vec<_> = (self.headers.iter())
            .filter_map(|header| header.problem().map(|problem| problem.error().in_field("signing.headers")))
            .collect();
        let places = self.headers.iter().map(|header| ("signing.headers", &header.value, &IN_HEADERS[..]));
        for (field, template, known) in places.chain([("signing.signed", &self.signed, &IN_SIGNED[..])]) {
            findings.extend(placeholders(template).filter(|name| !known.contains(name)).map(|name| {
                message!("signing-placeholder", name = name, known = known.join(", ")).error().in_field(field)
            }));
            if template.matches('{').count() != template.matches('}').count() {
                findings.push(message!("signing-brace", text = template).error().in_field(field));
            }
        }
        for (index, header) in self.headers.iter().enumerate() {
            let is_named = |name: &str| name.eq_ignore_ascii_case(&header.name);
            let is_replaced = self.headers[index + 1..].iter().any(|later| is_named(&later.name));
            if is_replaced || is_named("Host") || is_named("Content-Length") {
                findings
                    .push(message!("signing-header-replaced", name = header.name).error().in_field("signing.headers"));
            }
        }
        if !in_headers(SIGNATURE) {
            findings.push(message!("signing-no-signature").error().in_field("signing.headers"));
        }
        if !self.signed.contains("{body}") {
            findings.push(message!("signing-body-unsigned").warning().in_field("signing.signed"));
        }
        if self.signed.contains("{timestamp}") && !in_headers("{timestamp}") {
            findings.push(message!("signing-timestamp-unsent").error().in_field("signing.headers"));
        }
        findings
    }
}

/// Each `{word}`. Other braces, such as JSON's, are text.
pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split_inclusive('}').filter_map(|piece| {
        let name = &piece[piece.rfind('{')?..];
        let word = name[1..].strip_suffix('}')?.trim();
        let is_word = word.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
        (is_word && !word.is_empty()).then_some(name)
    })
}

/// A template, cut into its placeholders and the text between them.
pub(crate) fn pieces(template: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), template);
    for name in placeholders(template) {
        let (before, after) = rest.split_once(name).unwrap_or((rest, ""));
        pieces.extend([before, name]);
        rest = after;
    }
    pieces.into_iter().chain([rest]).filter(|piece| !piece.is_empty()).collect()
}

/// A template as slices, filled in one pass so that a value's own braces stay text.
fn fill<'a>(template: &'a str, values: &[(&str, &'a [u8])]) -> Vec<&'a [u8]> {
    let mut parts = Vec::new();
    for piece in template.split_inclusive('}') {
        match values.iter().find_map(|(name, value)| Some((piece.strip_suffix(name)?, *value))) {
            Some((before, value)) => parts.extend([before.as_bytes(), value]),
            None => parts.push(piece.as_bytes()),
        }
    }
    parts
}
