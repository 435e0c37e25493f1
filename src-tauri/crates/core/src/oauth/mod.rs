//! OAuth 2 as a client speaks it: the settings, the requests and the provider's replies.
//!
//! The `oauth2` crate, and rmcp's `auth` over it, write secrets into their requests as text, and keep what they
//! discover to themselves. Here a request holds references to secrets, as any does, and each step can be shown.

mod challenge;
mod discovery;
mod registration;
mod reply;
mod request;
mod settings;

pub use challenge::{Challenge, scope_list};
pub use discovery::{Provider, Resource, check_lead, document, metadata_request, named_url};
pub use registration::Application;
pub use reply::{Issued, is_unknown_client, provider_error, read_token_reply, refusal, shown_reply};
pub use request::{Authorization, ClientAuthentication, TokenGrant, digest};
pub use settings::{Endpoints, Redirect, leave_for_tokens};
