//! The listener's own thread. It judges and stores what was passed on, and follows the toolset's changes.

use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use bytes::Bytes;
use http::{HeaderMap, Request, Response};
use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
};
use tooldesk_core::{
    Result,
    diagnosis::CapturedRequest,
    incoming::Passage,
    json, limits,
    model::{Arrival, Destination, Failure, Timings},
    wire::Header,
};

use super::{
    Heard, Listener,
    known::{Known, revision_of},
    lock,
};
use crate::{Desk, sender};

/// Between looks at the toolset, and between news.
const PAUSE: Duration = Duration::from_millis(250);
/// The memory that requests may take while they wait. Each counts as its bodies and the longest head.
const BACKLOG_BYTES: usize = 128 * limits::MIB;
const MOST_IN_ONE_WRITE: usize = 50;
/// Counted after unpacking, which the backlog's size knows nothing of.
const BYTES_IN_ONE_WRITE: usize = 8 * limits::MIB;

/// A request and what came of it, as they crossed the network.
pub(super) struct Passed {
    pub at: i64,
    pub request: Request<Bytes>,
    pub destination: Destination,
    /// `None` where there is no handler.
    pub outcome: Option<Result<Response<Bytes>, Failure>>,
    pub timings: Timings,
}

pub(super) struct Backlog {
    waiting: mpsc::Sender<(Passed, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

impl Backlog {
    /// It never waits. Says whether there was room.
    pub fn add(&self, passed: Passed) -> bool {
        let answer = passed.outcome.iter().flatten().map(|answer| answer.body().len()).sum::<usize>();
        let bytes = limits::INCOMING_HEAD_BYTES + passed.request.body().len() + answer;
        let room = self.room.clone().try_acquire_many_owned(bytes as u32);
        room.is_ok_and(|room| self.waiting.send((passed, room)).is_ok())
    }
}

impl Passed {
    pub async fn read(self, arrival: Arrival) -> (Passage, Destination) {
        let (head, body) = self.request.into_parts();
        let path = head.uri.path_and_query().map(ToString::to_string).unwrap_or_default();
        let outcome = match self.outcome {
            Some(Ok(answer)) => {
                let headers = shown_headers(answer.headers());
                Some(
                    sender::read_answer(answer, String::new())
                        .await
                        .map(|reply| tooldesk_core::wire::Reply { headers, ..reply }),
                )
            }
            Some(Err(failure)) => Some(Err(failure)),
            None => None,
        };
        let request = CapturedRequest::new(head.method.as_str(), &path, shown_headers(&head.headers), body.into());
        (Passage { arrival, at: self.at, request, outcome, timings: self.timings }, self.destination)
    }
}

/// The server passes each name on in its own case, and keeps that to itself.
fn shown_headers(headers: &HeaderMap) -> Vec<Header> {
    let capital =
        |word: &str| word.split_at_checked(1).map_or(String::new(), |(first, rest)| first.to_ascii_uppercase() + rest);
    let usual = |name: &str| name.split('-').map(capital).collect::<Vec<_>>().join("-");
    headers.iter().map(|(name, value)| Header::new(usual(name.as_str()), json::decode(value.as_bytes()))).collect()
}

/// It ends once the backlog has been dropped and is empty.
pub(super) fn start(desk: Desk, listener: Arc<Listener>, observer: impl Fn(Heard) + Send + 'static) -> Backlog {
    let (waiting, backlog) = mpsc::channel::<(Passed, OwnedSemaphorePermit)>();
    let runtime = Handle::current();
    std::thread::spawn(move || {
        // Also after a panic, a listener that records nothing stops.
        let _guards = (listener.stopping.clone().drop_guard(), listener.ended.clone().drop_guard());
        let (mut told, mut told_at, mut has_new) = (listener.status(), Instant::now(), false);
        loop {
            let first = backlog.recv_timeout(PAUSE);
            let is_last = matches!(first, Err(mpsc::RecvTimeoutError::Disconnected));
            let (mut batch, mut bytes) = (Vec::new(), 0);
            for (passed, _room) in first.into_iter().chain(backlog.try_iter()).take(MOST_IN_ONE_WRITE) {
                let (passage, destination) = runtime.block_on(passed.read(Arrival::Listener));
                bytes += passage.bytes();
                batch.push((passage, destination));
                if bytes > BYTES_IN_ONE_WRITE {
                    break;
                }
            }
            let (known, count) = (listener.follow_toolset(&desk), batch.len());
            if count > 0 {
                let (runs, stored) = match known {
                    Ok(known) => desk.record_passages(&known, batch),
                    Err(error) => (Vec::new(), Err(error)),
                };
                if let Err(error) = stored {
                    lock(&listener.state).unrecorded.add(count, error.message);
                }
                runs.iter().for_each(|(run, passage)| observer(Heard::Request { run, raw: &passage.request }));
                has_new = true;
            }
            let status = listener.status();
            if (has_new || status != told) && (is_last || told_at.elapsed() >= PAUSE) {
                observer(Heard::News(&status));
                (told, told_at, has_new) = (status, Instant::now(), false);
            }
            if is_last {
                break;
            }
        }
    });
    Backlog { waiting, room: Arc::new(Semaphore::new(BACKLOG_BYTES)) }
}

impl Listener {
    /// The toolset as it is now. If it has gone, or the vault cannot be read, the listener stops.
    /// It fails where there may be a new secret that cannot be masked.
    fn follow_toolset(&self, desk: &Desk) -> Result<Arc<Known>> {
        let (last, pass_to) = {
            let state = lock(&self.state);
            (state.known.clone(), state.pass_to.clone())
        };
        let followed = revision_of(&last.source).and_then(|revision| {
            (revision != last.revision).then(|| Known::read(&last.source, pass_to.as_ref())).transpose()
        });
        match followed {
            Ok(None) => Ok(last),
            Ok(Some(known)) => {
                let (known, pass_to) = (Arc::new(known), lock(&self.state).pass_to.clone());
                let route = known.route(desk, &pass_to, self.port);
                let mut state = lock(&self.state);
                // The user may have chosen anew in the meantime.
                if state.pass_to == pass_to {
                    state.pass_to = pass_to.map(|chosen| known.source.current(chosen.clone()).unwrap_or(chosen));
                    (state.known, state.route) = (known.clone(), route);
                }
                Ok(known)
            }
            Err(error) => {
                lock(&self.state).stopped_by.get_or_insert_with(|| error.clone());
                self.stop();
                if error.is_from_keyring() { Err(error) } else { Ok(last) }
            }
        }
    }
}
