//! What one reply amounts to, whatever the probe.

use serde_json::Value;

use super::{CheckupSubject, mcp};
use crate::{
    Message,
    json::{self, ChildKey},
    message,
    model::{Failure, Outcome, Run},
};

/// How an endpoint took one request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seen<'a> {
    Accepted,
    /// A 2xx that holds an error, or that the platform cannot read.
    ErrorInside(u16),
    Refused(u16),
    Crashed(u16),
    Redirected(u16),
    NoReply(Option<&'a Failure>),
}

impl CheckupSubject<'_> {
    pub(super) fn seen<'r>(&self, run: &'r Run) -> Seen<'r> {
        let reply = match run.exchanges.last().map(|exchange| &exchange.outcome) {
            Some(Outcome::Replied { reply }) => reply,
            Some(Outcome::Failed { failure }) => return Seen::NoReply(Some(failure)),
            _ => return Seen::NoReply(None),
        };
        // A row with no place for an error can only have one in its result.
        let has_no_place = self.envelope_with_rows().is_some_and(|it| it.error.is_empty() && it.failed.is_empty());
        let in_result = has_no_place && run.model_text().is_some_and(reports_error);
        let is_accepted = match self.is_on_mcp() {
            true => mcp::is_accepted(run),
            false => run.ok() && !reports_error(&reply.body) && !in_result,
        };
        match reply.status {
            ..300 if is_accepted => Seen::Accepted,
            status @ ..300 => Seen::ErrorInside(status),
            status @ 300..400 => Seen::Redirected(status),
            status @ 400..500 => Seen::Refused(status),
            status => Seen::Crashed(status),
        }
    }

    /// Whether a model could learn from this reply what it did wrong.
    pub(super) fn explains_itself(&self, run: &Run) -> bool {
        // A row's id is not an explanation.
        let of_row = run.model_text().filter(|_| self.envelope_with_rows().is_some());
        let text = of_row.or(run.last_reply().map(|reply| reply.body.as_str())).unwrap_or_default().trim();
        json::parse_reply(text).map_or(!text.is_empty() && !text.starts_with('<'), |json| has_words(&json))
    }
}

impl Seen<'_> {
    pub(super) fn describe(self) -> Message {
        match self {
            Self::Accepted => message!("proof-seen-accepted"),
            Self::ErrorInside(status) => message!("proof-seen-error-inside", status = status),
            Self::Refused(status) => message!("proof-seen-refused", status = status),
            Self::Crashed(status) => message!("proof-seen-crashed", status = status),
            Self::Redirected(status) => message!("proof-seen-redirected", status = status),
            Self::NoReply(failure) => failure.map_or(message!("proof-seen-no-reply"), |it| it.message.clone()),
        }
    }
}

/// The usual ways to say "no" inside a 200, on platforms that take any 2xx for a success.
fn reports_error(body: &str) -> bool {
    let is_set =
        |value: Value| value == true || value.as_object().is_some_and(|it| !it.is_empty()) || has_words(&value);
    let mut reports = false;
    let is_json = json::type_name_of_text(body) == "object"
        && json::each_inside(body, |place, value| {
            reports |= match place {
                ChildKey::Key("error") => json::parse_reply(value).map_or(true, is_set),
                ChildKey::Key("isError") => value == "true",
                ChildKey::Key("ok" | "success") => value == "false",
                _ => false,
            }
        });
    is_json && reports
}

fn has_words(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => items.iter().any(has_words),
        Value::Object(members) => members.values().any(has_words),
        _ => false,
    }
}
