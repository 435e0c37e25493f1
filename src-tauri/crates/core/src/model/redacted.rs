//! Text that knows where its secrets go, and holds none of them.

use std::{collections::HashMap, fmt, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{FixedValue, Secret, SecretKind};
use crate::{Result, limits, message};

/// What stands in a secret's place.
pub const HIDDEN: &str = "[secret hidden]";

/// Everything but RFC 3986's unreserved characters.
pub const URL_COMPONENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The values that one request may use.
pub type Secrets = HashMap<SecretKind, Secret>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RedactedText(pub Vec<TextPiece>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TextPiece {
    Text {
        text: String,
    },
    Secret {
        kind: SecretKind,
        spelling: SecretSpelling,
        /// A protected value's name, where that is not its key.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        name: Option<String>,
    },
    /// A file that is not text, or is long. It is sent, and never stored or shown.
    File {
        size: usize,
        #[serde(skip)]
        #[ts(skip)]
        bytes: Arc<[u8]>,
    },
}

/// How a secret is written where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SecretSpelling {
    Plain,
    /// Inside a JSON string's quotes.
    Json,
    Url,
    /// The base64 of `username:secret`.
    Basic {
        username: String,
    },
    /// The same with the secret escaped first, as OAuth has it.
    EscapedBasic {
        username: String,
    },
}

impl SecretSpelling {
    pub fn write(&self, secret: &Secret) -> String {
        let value = secret.expose();
        match self {
            Self::Plain => value.to_owned(),
            Self::Json => {
                let quoted = serde_json::Value::from(value).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
            Self::Url => utf8_percent_encode(value, URL_COMPONENT).to_string(),
            Self::Basic { username } => BASE64_STANDARD.encode(format!("{username}:{value}")),
            Self::EscapedBasic { username } => {
                BASE64_STANDARD.encode(format!("{username}:{}", Self::Url.write(secret)))
            }
        }
    }
}

impl<T: Into<String>> From<T> for RedactedText {
    fn from(text: T) -> Self {
        Self::default().text(text)
    }
}

impl RedactedText {
    pub fn text(mut self, more: impl Into<String>) -> Self {
        let more = more.into();
        match self.0.last_mut() {
            _ if more.is_empty() => {}
            Some(TextPiece::Text { text }) => text.push_str(&more),
            _ => self.0.push(TextPiece::Text { text: more }),
        }
        self
    }

    pub fn secret(mut self, kind: SecretKind, spelling: SecretSpelling) -> Self {
        self.0.push(TextPiece::Secret { kind, spelling, name: None });
        self
    }

    pub fn protected(fixed: &FixedValue, spelling: SecretSpelling) -> Self {
        let name = (fixed.name != fixed.uid).then(|| fixed.name.clone());
        Self(vec![TextPiece::Secret { kind: fixed.secret_kind(), spelling, name }])
    }

    pub fn file(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) if text.len() <= limits::KEPT_FILE_BYTES && !text.contains('\0') => text.into(),
            _ => Self(vec![TextPiece::File { size: bytes.len(), bytes: bytes.into() }]),
        }
    }

    pub fn join(self, more: Self) -> Self {
        more.0.into_iter().fold(self, |mut joined, piece| match piece {
            TextPiece::Text { text } => joined.text(text),
            other => {
                joined.0.push(other);
                joined
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its size, less its secrets.
    pub fn size(&self) -> usize {
        let size = |piece: &TextPiece| match piece {
            TextPiece::Text { text } => text.len(),
            TextPiece::Secret { .. } => 0,
            TextPiece::File { size, .. } => *size,
        };
        self.0.iter().map(size).sum()
    }

    pub fn secrets(&self) -> impl Iterator<Item = (&SecretKind, &SecretSpelling)> {
        self.0.iter().filter_map(|piece| match piece {
            TextPiece::Secret { kind, spelling, .. } => Some((kind, spelling)),
            _ => None,
        })
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().filter_map(|piece| match piece {
            TextPiece::Text { text } => Some(text),
            _ => None,
        })
    }

    /// The bytes with the secrets in place, for the wire only.
    pub fn reveal_bytes(&self, secrets: &Secrets) -> Result<Vec<u8>> {
        let mut revealed = Vec::with_capacity(self.size());
        for piece in &self.0 {
            match piece {
                TextPiece::Text { text } => revealed.extend_from_slice(text.as_bytes()),
                TextPiece::File { bytes, .. } => revealed.extend_from_slice(bytes),
                TextPiece::Secret { kind, spelling, name } => {
                    let secret = secrets.get(kind).ok_or_else(|| match kind.called(name.as_deref()) {
                        SecretKind::Protected { key, .. } => message!("protected-value-missing", key = key),
                        _ => message!("credential-missing"),
                    })?;
                    revealed.extend_from_slice(spelling.write(secret).as_bytes());
                }
            }
        }
        Ok(revealed)
    }

    /// The same for a URL or a header, which has no files.
    pub fn reveal(&self, secrets: &Secrets) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.reveal_bytes(secrets)?).into_owned())
    }
}

/// Shows a secret as [`HIDDEN`], and a file by its size.
impl fmt::Display for TextPiece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { text } => formatter.write_str(text),
            Self::Secret { .. } => formatter.write_str(HIDDEN),
            Self::File { size, .. } => write!(formatter, "[file of {size} bytes]"),
        }
    }
}

impl fmt::Display for RedactedText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| piece.fmt(formatter))
    }
}
