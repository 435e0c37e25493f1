//! From files to a plan: [`read`] gathers what the formats read, and [`plan`] says what importing it would do.

mod adapting;
mod cases;
mod credentials;
mod earlier;
mod environments;
mod matching;
mod plan;
mod reading;
mod served;
mod server;
mod settings;
mod short_names;
mod source_url;
mod steps;
mod sweep;
mod tokens_by_hand;
mod tools;
mod trials;
mod variables;
mod wanted;

pub use credentials::{PlannedSecret, Rival, SECRET_FIELD, StoredSecrets, is_written_out};
pub use earlier::Earlier;
pub use plan::*;
pub use reading::*;
pub use served::Served;
pub use server::{Kinship, PlannedServer};
pub use source_url::*;
pub(crate) use sweep::sweep_export;
pub use sweep::{SeenValue, ValueFate, ValueSpot};
pub use tools::{ImportChange, PlannedTool};
pub use wanted::Wanted;
