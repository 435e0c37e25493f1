//! Text that knows where its secrets go, and holds none of them.

use std::{collections::HashMap, fmt};

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::HIDDEN;
use crate::{
    Result, message,
    model::{FixedValue, Secret, SecretKind},
};

/// Everything but RFC 3986's unreserved characters.
pub const URL_COMPONENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The values that one request may use.
pub type Secrets = HashMap<SecretKind, Secret>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Marked(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Piece {
    Text {
        text: String,
    },
    Secret {
        kind: SecretKind,
        spelling: Spelling,
        /// A protected value's name, where that is not its key.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        name: Option<String>,
    },
}

/// How a secret is written where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Spelling {
    Plain,
    /// Inside a JSON string's quotes.
    Json,
    Url,
    /// The base64 of `username:secret`.
    Basic {
        username: String,
    },
}

impl Spelling {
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
        }
    }
}

impl<T: Into<String>> From<T> for Marked {
    fn from(text: T) -> Self {
        Self::default().text(text)
    }
}

impl Marked {
    pub fn text(mut self, more: impl Into<String>) -> Self {
        let more = more.into();
        match self.0.last_mut() {
            _ if more.is_empty() => {}
            Some(Piece::Text { text }) => text.push_str(&more),
            _ => self.0.push(Piece::Text { text: more }),
        }
        self
    }

    pub fn secret(mut self, kind: SecretKind, spelling: Spelling) -> Self {
        self.0.push(Piece::Secret { kind, spelling, name: None });
        self
    }

    pub fn protected(fixed: &FixedValue, spelling: Spelling) -> Self {
        let name = (fixed.name != fixed.uid).then(|| fixed.name.clone());
        Self(vec![Piece::Secret { kind: fixed.secret_kind(), spelling, name }])
    }

    pub fn join(self, more: Self) -> Self {
        more.0.into_iter().fold(self, |mut joined, piece| match piece {
            Piece::Text { text } => joined.text(text),
            secret => {
                joined.0.push(secret);
                joined
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its size, less its secrets.
    pub fn text_bytes(&self) -> usize {
        self.0.iter().map(|piece| if let Piece::Text { text } = piece { text.len() } else { 0 }).sum()
    }

    pub fn secrets(&self) -> impl Iterator<Item = (&SecretKind, &Spelling)> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Secret { kind, spelling, .. } => Some((kind, spelling)),
            Piece::Text { .. } => None,
        })
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().filter_map(|piece| match piece {
            Piece::Text { text } => Some(text),
            Piece::Secret { .. } => None,
        })
    }

    /// The text with its secrets in place, for the wire only.
    pub fn reveal(&self, secrets: &Secrets) -> Result<String> {
        self.0.iter().try_fold(String::new(), |revealed, piece| match piece {
            Piece::Text { text } => Ok(revealed + text),
            Piece::Secret { kind, spelling, name } => {
                let secret = secrets.get(kind).ok_or_else(|| match kind.called(name.as_deref()) {
                    SecretKind::Protected { key, .. } => message!("protected-value-missing", key = key),
                    _ => message!("credential-missing"),
                })?;
                Ok(revealed + &spelling.write(secret))
            }
        })
    }
}

/// Shows each secret as [`HIDDEN`].
impl fmt::Display for Marked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text { text } => formatter.write_str(text),
            Piece::Secret { .. } => formatter.write_str(HIDDEN),
        })
    }
}
