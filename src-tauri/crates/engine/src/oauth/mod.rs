//! OAuth 2. The store keeps tokens and knows no grant; a client gets and renews them.

mod assertion;
mod browser;
mod callback;
mod client;
mod discovery;
mod refusals;
mod requests;
mod sign_in;
mod store;
mod visit;

pub(crate) use client::Client;
pub(crate) use client::{Trail, is_passing};
pub(crate) use refusals::Bearer;
pub use sign_in::{SIGN_IN_SECONDS, SignInOptions, TokenState, TokenStatus};
pub(crate) use store::{Held, Memory};
