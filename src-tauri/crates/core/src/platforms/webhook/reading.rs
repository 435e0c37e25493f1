//! What an envelope makes of a reply. Only the parts that it points at are built.

use std::{borrow::Cow, ffi::CString};

use super::Webhook;
use crate::{
    Finding, Message, Result,
    json::{self, ChildKey},
    message,
    model::{Call, CallResult, Envelope, EnvelopeRows, FailedStep, Failure, Mode},
    platforms::{AttemptOutcome, CallOutcome},
    wire::Reply,
};

/// Why a call failed.
#[derive(Clone, Copy)]
pub enum CallFault<'a> {
    NoReply(&'a Failure),
    /// Its status is not a success.
    Status(&'a Reply),
    NotText(&'a Reply),
    /// The reply lacks what the envelope points at. A finding says what.
    Unreadable,
    /// The handler's own words.
    Reported(&'a str),
}

impl CallFault<'_> {
    pub fn in_plain_words(self) -> String {
        match self {
            Self::NoReply(failure) => format!("The endpoint {}", failure.for_model()),
            Self::Status(reply) | Self::NotText(reply) => reply.status_and_body(),
            Self::Unreadable => "The endpoint returned no result".to_owned(),
            Self::Reported(text) => text.to_owned(),
        }
    }
}

/// What a reply or a row says of one call. Each value is JSON text.
#[derive(Clone, Copy, Debug)]
pub struct ReplyValues<'t> {
    pub result: Option<&'t str>,
    pub error: Option<&'t str>,
    pub failed: bool,
}

impl<'t> ReplyValues<'t> {
    pub fn of(envelope: &Envelope, text: &'t str) -> Result<Self, Message> {
        let parts = Self { result: json::text_at(text, &envelope.result), ..Self::of_failure(envelope, text) };
        if parts.result.is_some() || parts.is_failure() {
            return Ok(parts);
        }
        Err(match (json::text_at(text, ""), first_key(text)) {
            (None, _) => message!("envelope-reply-not-json"),
            (_, Some(key)) => message!("envelope-result-elsewhere", pointer = envelope.result, key = key),
            (_, None) => message!("envelope-result-missing", pointer = envelope.result),
        })
    }

    fn of_failure(envelope: &Envelope, text: &'t str) -> Self {
        let at = |pointer: &str| (!pointer.is_empty()).then(|| json::text_at(text, pointer)).flatten();
        let error = at(&envelope.error).filter(|error| !["null", "false"].contains(error));
        Self { result: None, error, failed: at(&envelope.failed) == Some("true") }
    }

    pub fn is_failure(&self) -> bool {
        self.failed || self.error.is_some()
    }

    /// An error that is only `true` has no words of its own.
    fn words(&self) -> Cow<'t, str> {
        let said = self.error.filter(|error| *error != "true").or(self.result).or(self.error);
        said.filter(|said| *said != "null").map(text_of).unwrap_or_default()
    }
}

/// A string's content, or any other value as it is written.
pub fn text_of(value: &str) -> Cow<'_, str> {
    // JavaScript's `slice` can leave half an emoji, which only bytes can hold.
    let bytes = || serde_json::from_str::<CString>(value).ok().filter(|_| value.starts_with('"'));
    let text = serde_json::from_str(value).ok().or_else(|| Some(bytes()?.to_string_lossy().into_owned()));
    text.map_or(Cow::Borrowed(value), Cow::Owned)
}

fn first_key(text: &str) -> Option<String> {
    let mut first = None;
    json::each_inside(text, |place, _| {
        if let ChildKey::Key(key) = place {
            first.get_or_insert_with(|| key.to_owned());
        }
    });
    first
}

pub(super) fn read(
    platform: &dyn Webhook,
    envelope: &Envelope,
    mode: Mode,
    calls: &[&Call],
    outcome: Result<&Reply, &Failure>,
) -> AttemptOutcome {
    let mut reader = Reader { platform, envelope, calls, findings: Vec::new() };
    let mut results = match outcome {
        Err(failure) => reader.all_fail(CallFault::NoReply(failure), None),
        // Nobody waits for it, so nobody reads it.
        Ok(reply) if mode == Mode::Background && reply.is_success() => vec![reply.as_result(); calls.len()],
        Ok(reply) if mode == Mode::Background => reader.all_fail(CallFault::Status(reply), None),
        Ok(reply) if !envelope.accepts(reply) => reader.read_refusal(reply),
        Ok(reply) => reader.read_answer(reply),
    };
    let mut findings = reader.findings;
    if let Some(limit) = envelope.max_characters.filter(|_| mode != Mode::Background)
        && results.iter_mut().map(|result| result.cut_to(limit as usize)).filter(|was_cut| *was_cut).count() > 0
    {
        findings.push(platform.cut_warning(limit).warning());
    }
    findings.extend(platform.failure_note().filter(|_| results.iter().any(|it| !it.ok)).map(Message::note));
    AttemptOutcome {
        verdicts: results.into_iter().map(CallOutcome::Result).collect(),
        retry: envelope.retries(outcome),
        findings,
    }
}

impl Envelope {
    /// The one that a handler should answer with.
    pub(crate) fn usual_status(&self) -> u16 {
        self.success.iter().copied().min().unwrap_or(200)
    }

    fn accepts(&self, reply: &Reply) -> bool {
        reply.is_success() && (self.success.is_empty() || self.success.contains(&reply.status))
    }

    fn retries(&self, outcome: Result<&Reply, &Failure>) -> bool {
        match outcome {
            Err(failure) => !failure.was_answered() && failure.step != FailedStep::Refused,
            Ok(reply) => {
                let (only, except) = (&self.retry.statuses, &self.retry.except);
                let is_listed = only.is_empty() || only.iter().any(|it| it.includes(reply.status));
                !reply.is_success() && is_listed && !except.iter().any(|it| it.includes(reply.status))
            }
        }
    }
}

struct Reader<'a> {
    platform: &'a dyn Webhook,
    envelope: &'a Envelope,
    calls: &'a [&'a Call],
    findings: Vec<Finding>,
}

impl Reader<'_> {
    fn fail(&self, call: &Call, fault: CallFault) -> CallResult {
        CallResult::failure(self.platform.tell(&call.tool, fault))
    }

    fn all_fail(&mut self, fault: CallFault, cause: Option<Message>) -> Vec<CallResult> {
        self.findings.extend(cause.map(Message::error));
        self.calls.iter().map(|call| self.fail(call, fault)).collect()
    }

    fn read_refusal(&mut self, reply: &Reply) -> Vec<CallResult> {
        let wanted = self.envelope.success.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
        let text = reply.text().unwrap_or_default();
        match (reply.status, &self.envelope.rows, ReplyValues::of_failure(self.envelope, &text).error) {
            (status @ ..300, ..) => {
                let cause = message!("envelope-status-ignored", status = status, wanted = wanted);
                self.all_fail(CallFault::Status(reply), Some(cause))
            }
            // These two refuse the sender, which no row could.
            (status @ 400.., Some(_), _) if ![401, 403].contains(&status) => {
                let cause = message!("envelope-rows-ignored", status = status, wanted = self.envelope.usual_status());
                self.all_fail(CallFault::Status(reply), Some(cause))
            }
            (400.., None, Some(error)) if error != "true" => self.all_fail(CallFault::Reported(&text_of(error)), None),
            _ => self.all_fail(CallFault::Status(reply), None),
        }
    }

    fn read_answer(&mut self, reply: &Reply) -> Vec<CallResult> {
        let Envelope { rows, result, .. } = self.envelope;
        let reads_whole = rows.is_none() && result.is_empty();
        let text = reply.text();
        if reads_whole && text.as_ref().is_none_or(|text| !ReplyValues::of_failure(self.envelope, text).is_failure()) {
            return vec![reply.as_result()];
        }
        match (text, rows) {
            (None, _) => self.all_fail(CallFault::NotText(reply), Some(self.platform.not_text_error())),
            (Some(text), None) => vec![self.read_one(self.calls[0], &text)],
            (Some(text), Some(rows)) => self.read_rows(rows, &text),
        }
    }

    fn read_one(&mut self, call: &Call, text: &str) -> CallResult {
        match self.platform.parts(self.envelope, text, &mut self.findings) {
            Ok(parts) if parts.is_failure() => {
                // Many services write these for "no error".
                if let Some(value @ ("\"\"" | "0" | "[]" | "{}")) = parts.error {
                    let empty = message!("envelope-error-empty", value = value, pointer = self.envelope.error);
                    self.findings.push(empty.warning());
                }
                self.fail(call, CallFault::Reported(&parts.words()))
            }
            Ok(parts) => CallResult::success(parts.words()),
            Err(cause) => {
                self.findings.push(cause.error());
                self.fail(call, CallFault::Unreadable)
            }
        }
    }

    fn read_rows(&mut self, rows: &EnvelopeRows, text: &str) -> Vec<CallResult> {
        let Some(list) = json::text_at(text, &rows.list).filter(|list| list.starts_with('[')) else {
            let cause = match json::text_at(text, "") {
                None => message!("envelope-reply-not-json"),
                Some(_) if rows.list.is_empty() => message!("envelope-reply-not-list"),
                Some(_) => message!("envelope-rows-missing", pointer = rows.list),
            };
            return self.all_fail(CallFault::Unreadable, Some(cause));
        };
        // Each call's first row, and whether it has another.
        let (mut own, mut stray) = (vec![(None, false); self.calls.len()], None);
        json::each_inside(list, |_, row| {
            let id = json::text_at(row, &rows.id).map(text_of);
            match (self.calls.iter().position(|call| id.as_deref() == Some(&call.id)), id) {
                (Some(index), _) => own[index] = (own[index].0.or(Some(row)), own[index].0.is_some()),
                (None, _) if stray.is_some() => {}
                (None, Some(id)) => stray = Some(message!("envelope-row-stray", id = crate::excerpt::excerpt(&id, 80))),
                (None, None) => stray = Some(message!("envelope-row-without-id", pointer = rows.id)),
            }
        });
        self.findings.extend(stray.map(Message::warning));
        let calls = self.calls;
        let read = |(call, (row, is_doubled)): (&&Call, (Option<&str>, bool))| {
            let known = self.findings.len();
            self.findings.extend(is_doubled.then(|| message!("envelope-row-doubled", id = call.id).warning()));
            let result = row.map(|row| self.read_one(call, row)).unwrap_or_else(|| {
                self.findings.push(message!("envelope-row-missing", id = call.id, pointer = rows.id).error());
                self.fail(call, CallFault::Unreadable)
            });
            self.findings[known..].iter_mut().for_each(|finding| finding.tool = Some(call.tool.clone()));
            result
        };
        calls.iter().zip(own).map(read).collect()
    }
}
