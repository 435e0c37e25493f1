//! One request to a server, written down as it goes.

use std::sync::{Arc, Mutex};

use bytes::Bytes;
use serde_json::Value;
use tooldesk_core::{
    json,
    model::{Exchange, FailedStep, Failure, NO_STATUS},
    wire::Reply,
};

use super::lock;
use crate::sender::{OpenReply, Sent, StepTimes};

#[derive(Clone)]
pub(super) struct Record(Arc<Mutex<Written>>);

struct Written {
    exchange: Exchange,
    marks: StepTimes,
    sent: Option<Sent>,
    /// A response that came by another way than the request's own reply. It is shown as that reply's body.
    response: Option<String>,
    /// The work waits for this one, unlike an answer to the server or its own stream.
    leads: bool,
}

impl Record {
    pub fn start(exchange: Exchange, leads: bool) -> Self {
        Self(Arc::new(Mutex::new(Written { exchange, marks: StepTimes::start(), sent: None, response: None, leads })))
    }

    pub fn leads(&self) -> bool {
        lock(&self.0).leads
    }

    pub fn marks(&self) -> StepTimes {
        lock(&self.0).marks.clone()
    }

    pub fn settle(&self, outcome: Result<Reply, Failure>) {
        let mut written = lock(&self.0);
        written.sent = Some(Sent { outcome, timings: written.marks.timings() });
    }

    /// For a line to a program, whose `reason` is `result`, `error` or `sent`.
    pub fn settle_without_status(&self, reason: &str) {
        self.settle(Ok(Reply { status: NO_STATUS, reason: reason.to_owned(), ..Reply::default() }));
    }

    pub fn add_response(&self, text: &str, is_error: bool) {
        if lock(&self.0).exchange.request.is_for_program() {
            self.settle_without_status(if is_error { "error" } else { "result" });
        }
        let written = &mut *lock(&self.0);
        written.response = Some(text.to_owned());
        // The reply's head came earlier, and the wait was for this.
        let waited = written.marks.elapsed_ms();
        written.sent.iter_mut().for_each(|sent| sent.timings.first_byte_ms += waited - sent.timings.total_ms());
    }

    /// The exchange as it stands, and what came of it. Nothing is written down after this.
    pub fn take(&self) -> (Exchange, Option<Result<Reply, Failure>>) {
        let mut written = lock(&self.0);
        let (mut exchange, mut sent) = (written.exchange.clone(), written.sent.take());
        if let (Some(Sent { outcome: Ok(reply), .. }), Some(response)) = (&mut sent, written.response.take()) {
            reply.body = response.into_bytes();
        }
        sent.iter().for_each(|sent| sent.write_into(&mut exchange));
        (exchange, sent.map(|sent| sent.outcome))
    }

    /// `None` for what is not JSON. A message past the limit on values fails this exchange.
    pub fn parse(&self, text: &str) -> Result<Option<Value>, Failure> {
        parse(text).inspect_err(|failure| self.settle(Err(failure.clone())))
    }
}

/// `None` for what is not JSON.
pub(super) fn parse(text: &str) -> Result<Option<Value>, Failure> {
    match json::parse_reply(text) {
        Err(error) if json::is_past_limit(&error) => {
            Err(Failure { step: FailedStep::TooLarge, message: error.message })
        }
        parsed => Ok(parsed.ok()),
    }
}

/// A reply whose body is recorded as it is read.
pub(super) struct Recorded {
    pub open_reply: OpenReply,
    pub record: Record,
}

impl Recorded {
    pub fn reply(&self) -> &Reply {
        &self.open_reply.reply
    }

    pub fn is_stream(&self) -> bool {
        let content_type = self.reply().header("content-type").unwrap_or_default();
        self.reply().is_success() && content_type.to_ascii_lowercase().starts_with("text/event-stream")
    }

    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Failure> {
        let chunk = self.open_reply.chunk().await;
        let mut written = lock(&self.record.0);
        let Some(sent) = &mut written.sent else {
            // A stream may last as long as its session, so the limit on a reply holds for each of its later events.
            let body = &mut self.open_reply.reply.body;
            if body.ends_with(b"\n\n") || body.ends_with(b"\r\n\r\n") {
                *body = Vec::new();
            }
            return chunk;
        };
        sent.timings = self.open_reply.timings();
        match (&chunk, &mut sent.outcome) {
            (Ok(Some(chunk)), Ok(reply)) => reply.body.extend_from_slice(chunk),
            (Ok(None), Ok(reply)) if self.reply().undecoded.is_some() => reply.clone_from(self.reply()),
            (Err(failure), outcome) => *outcome = Err(failure.clone()),
            _ => {}
        }
        chunk
    }

    pub async fn read_to_end(&mut self) -> Result<(), Failure> {
        while self.chunk().await?.is_some() {}
        Ok(())
    }
}
