//! What lets a handler tell an old or repeated request from a new one. Handler code and the checkup both go by this.

use super::Placeholder;
use crate::{
    model::{Auth, Tool, Toolset},
    signing::Recipe,
};

/// A retry keeps the body's first time. Past this, that time says too little about a request's age.
const LONGEST_WINDOW_FOR_BODY_TIME_S: u32 = 30 * 60;

/// Where a request has a time that its sender vouches for, or why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedTime {
    Header,
    Body,
    /// Anybody who holds the request can renew its time.
    Unsigned,
    /// Only the body has a signed time, and an honest retry may bring it hours later.
    Retried,
    Absent,
}

impl Toolset {
    /// The recipe, where it is a signature that authenticates.
    pub fn signing_recipe(&self, tool: Option<&Tool>) -> Option<Recipe> {
        self.rules().recipe(self).filter(|_| self.rules().auth(self, tool) == Auth::Signature)
    }

    pub fn clock(&self, tool: &Tool) -> SignedTime {
        let Some(recipe) = self.signing_recipe(Some(tool)) else { return SignedTime::Absent };
        let is_time = |it: &Placeholder| matches!(it, Placeholder::Timestamp(_));
        let in_body = self.template(Some(tool)).is_some_and(|template| template.slot_of(is_time).is_some());
        if recipe.signed.contains("{timestamp}") {
            SignedTime::Header
        } else if in_body && recipe.signed.contains("{body}") {
            let comes_late = self.retry_window_s(tool).is_some_and(|it| it > LONGEST_WINDOW_FOR_BODY_TIME_S);
            if comes_late { SignedTime::Retried } else { SignedTime::Body }
        } else if in_body || recipe.header_with("{timestamp}").is_some() {
            SignedTime::Unsigned
        } else {
            SignedTime::Absent
        }
    }

    /// How long after the first attempt the platform may send the same body again, if it ever does.
    pub fn retry_window_s(&self, tool: &Tool) -> Option<u32> {
        self.webhook()?.retry_window_s().or_else(|| {
            let envelope = self.envelope_of(Some(tool))?;
            let attempts = envelope.retry.waits_s.iter().map(|wait| wait.saturating_add(tool.execution.timeout_s));
            attempts.reduce(u32::saturating_add)
        })
    }

    /// Without an id, a repeat looks like an honest second call with the same arguments.
    pub fn sends_call_id(&self, tool: &Tool) -> bool {
        self.template(Some(tool)).is_some_and(|template| template.has(&Placeholder::Id))
            || self.signing_recipe(Some(tool)).is_some_and(|recipe| recipe.header_with("{id}").is_some())
    }
}
