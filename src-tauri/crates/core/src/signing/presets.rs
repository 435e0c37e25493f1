use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Algorithm, Encoding, KeyForm, Recipe, TimestampForm};
use crate::model::{Header, PlatformId, Toolset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    HmacBody,
    StandardWebhooks,
    Github,
    Stripe,
    Slack,
    Bridgemcp,
    Senler,
    Vapi,
    Retell,
}

impl Preset {
    pub const ALL: [Self; 9] = [
        Self::HmacBody,
        Self::StandardWebhooks,
        Self::Github,
        Self::Stripe,
        Self::Slack,
        Self::Bridgemcp,
        Self::Senler,
        Self::Vapi,
        Self::Retell,
    ];

    pub fn recipe(self) -> Recipe {
        match self {
            Self::HmacBody => hex_sha256("{body}", &[("X-Signature", "{signature}")]),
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
            Self::Github => hex_sha256("{body}", &[("X-Hub-Signature-256", "sha256={signature}")]),
            Self::Stripe => hex_sha256("{timestamp}.{body}", &[("Stripe-Signature", "t={timestamp},v1={signature}")]),
            Self::Slack => hex_sha256(
                "v0:{timestamp}:{body}",
                &[("X-Slack-Request-Timestamp", "{timestamp}"), ("X-Slack-Signature", "v0={signature}")],
            ),
            Self::Bridgemcp => of_platform(PlatformId::Bridgemcp),
            Self::Senler => of_platform(PlatformId::Senler),
            Self::Vapi => of_platform(PlatformId::Vapi),
            Self::Retell => of_platform(PlatformId::Retell),
        }
    }
}

fn of_platform(platform: PlatformId) -> Recipe {
    platform.rules().recipe(&Toolset::default()).expect("its envelope has a recipe")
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
