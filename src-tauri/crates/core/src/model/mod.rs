//! What users define, and what their calls leave behind.

mod call;
mod case;
mod destination;
mod envelope;
mod exchange;
mod http;
mod ids;
mod oauth;
mod platform;
mod received;
mod recipe;
mod redacted;
mod request;
mod run;
mod secret;
mod server_log;
mod text;
mod tokens;
mod tool;
mod tool_part;
mod toolset;
mod trial;
mod upstream;
mod user_model;

pub use call::*;
pub use case::*;
pub use destination::*;
pub use envelope::*;
pub use exchange::*;
pub use http::*;
pub use ids::{free_id, settle_new_uids};
pub use oauth::*;
pub use platform::*;
pub use received::*;
pub use recipe::*;
pub use redacted::*;
pub use request::*;
pub use run::*;
pub use secret::*;
pub use server_log::*;
pub use text::*;
pub use tokens::*;
pub use tool::*;
pub use tool_part::*;
pub use toolset::*;
pub use trial::*;
pub use upstream::*;
pub use user_model::*;

macro_rules! row_ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        pub struct $name(pub i64);
    )*};
}

row_ids!(ToolsetId, ToolId, RunId);
