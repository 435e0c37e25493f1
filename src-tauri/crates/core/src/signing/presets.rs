use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Algorithm, Encoding, KeyForm, Recipe, TimestampForm};
use crate::wire::Header;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    Bridgemcp,
    Senler,
    StandardWebhooks,
    Retell,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Bridgemcp, Self::Senler, Self::StandardWebhooks, Self::Retell];

    pub fn recipe(self) -> Recipe {
        match self {
            Self::Bridgemcp => hex_sha256("{body}", &[("X-Bridge-Signature", "sha256={signature}")]),
            // Senler publishes the header names only.
            Self::Senler => Recipe {
                assumed: true,
                ..hex_sha256(
                    "{timestamp}.{body}",
                    &[
                        ("X-Webhook-Event-Id", "{id}"),
                        ("X-Webhook-Timestamp", "{timestamp}"),
                        ("X-Webhook-Signature", "{signature}"),
                    ],
                )
            },
            Self::StandardWebhooks => Recipe {
                encoding: Encoding::Base64,
                key: KeyForm::Base64,
                ..hex_sha256(
                    "{id}.{timestamp}.{body}",
                    &[
                        ("webhook-id", "{id}"),
                        ("webhook-timestamp", "{timestamp}"),
                        ("webhook-signature", "v1,{signature}"),
                    ],
                )
            },
            Self::Retell => Recipe {
                timestamp: TimestampForm::Milliseconds,
                ..hex_sha256("{body}{timestamp}", &[("X-Retell-Signature", "v={timestamp},d={signature}")])
            },
        }
    }
}

fn hex_sha256(signed: &str, headers: &[(&str, &str)]) -> Recipe {
    Recipe {
        headers: headers.iter().map(|(name, value)| Header::new(*name, *value)).collect(),
        signed: signed.to_owned(),
        algorithm: Algorithm::HmacSha256,
        encoding: Encoding::Hex,
        key: KeyForm::Text,
        timestamp: TimestampForm::Seconds,
        assumed: false,
    }
}
