//! What can be seen of a session: its state, and what its server has said. It outlives the session, and holds no secret.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use serde::Serialize;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tooldesk_core::{
    Message, event, limits,
    model::{FailedStep, Failure, ServerLine},
};
use ts_rs::TS;

use super::lock;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum SessionStatus {
    #[default]
    NotConnected,
    Connecting,
    Connected {
        /// Its name and version, and the revision that was agreed.
        server: String,
        /// It has said so since its tools were last read.
        tools_changed: bool,
    },
    Ended {
        why: Message,
        /// Neither the user nor a change of settings ended it.
        failed: bool,
    },
}

#[derive(Default)]
pub(super) struct Monitor {
    seen: Mutex<Seen>,
    /// Fires when the session ends.
    pub ended: CancellationToken,
    /// Signalled for each new line.
    pub heard: Notify,
    /// Signalled when the status changes.
    changed: Arc<Notify>,
}

#[derive(Default)]
struct Seen {
    server: Option<String>,
    tools_changed: bool,
    end: Option<(Failure, bool)>,
    lines: VecDeque<ServerLine>,
    /// With those that have been dropped.
    line_count: usize,
}

impl Monitor {
    pub fn reporting_to(changed: Arc<Notify>) -> Self {
        changed.notify_one();
        Self { changed, ..Self::default() }
    }

    pub fn status(&self) -> SessionStatus {
        match &*lock(&self.seen) {
            Seen { end: Some((failure, failed)), .. } => {
                SessionStatus::Ended { why: failure.message.clone(), failed: *failed }
            }
            Seen { server: Some(server), tools_changed, .. } => {
                SessionStatus::Connected { server: server.clone(), tools_changed: *tools_changed }
            }
            _ => SessionStatus::Connecting,
        }
    }

    pub fn connect(&self, server: String) {
        lock(&self.seen).server = Some(server);
        self.changed.notify_one();
    }

    pub fn set_tools_changed(&self, tools_changed: bool) {
        if std::mem::replace(&mut lock(&self.seen).tools_changed, tools_changed) != tools_changed {
            self.changed.notify_one();
        }
    }

    /// For an end that was asked for. Of several reasons, here and in `fail`, the first stays.
    pub fn end(&self, why: Message) {
        self.finish(Failure { step: FailedStep::Transfer, message: why }, false);
    }

    /// `failure` is masked.
    pub fn fail(&self, failure: Failure) {
        self.finish(failure, true);
    }

    fn finish(&self, failure: Failure, failed: bool) {
        lock(&self.seen).end.get_or_insert_with(|| {
            event!("mcp_ended", why = failure.message.logged_code(), failed = failed);
            (failure, failed)
        });
        self.ended.cancel();
        self.changed.notify_one();
    }

    pub fn why_ended(&self) -> Option<Failure> {
        lock(&self.seen).end.as_ref().map(|(failure, _)| failure.clone())
    }

    pub fn add_line(&self, line: ServerLine) {
        let mut seen = lock(&self.seen);
        if seen.lines.len() == limits::SERVER_LINES {
            seen.lines.pop_front();
        }
        seen.lines.push_back(line);
        seen.line_count += 1;
        self.heard.notify_one();
    }

    pub fn line_count(&self) -> usize {
        lock(&self.seen).line_count
    }

    /// Those that are still kept of the lines after the first `count`, and how many there have been in all.
    pub fn lines_after(&self, count: usize) -> (Vec<ServerLine>, usize) {
        let seen = lock(&self.seen);
        let known = seen.lines.len().saturating_sub(seen.line_count - count);
        (seen.lines.iter().skip(known).cloned().collect(), seen.line_count)
    }
}
