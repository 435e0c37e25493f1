use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlatformId {
    #[default]
    Bridgemcp,
    Senler,
    Vapi,
    Retell,
    Custom,
    Agentblit,
    Drupal,
    Mcp,
    Http,
}
