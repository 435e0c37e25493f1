//! Sessions between calls. A session serves one call at a time: only then is it certain which call a server's
//! question or line belongs to.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures_util::future::join_all;
use tokio::{sync::OwnedMutexGuard, task::JoinHandle};
use tooldesk_core::{Message, ProblemKind, Result, message, model::SecretSlot};

use super::{
    endpoint::{Endpoint, Owner},
    lock,
    monitor::Monitor,
    session::Session,
    settings::Settings,
};
use crate::{Desk, Job};

/// How long a session that was opened beside the kept one waits for more work.
const SPARE_LIFE: Duration = Duration::from_secs(15);
/// A program has been killed by then.
const LONGEST_GOODBYE: Duration = Duration::from_secs(3);
/// Tools with fixed values of their own each need a session. Those past this many are spare ones.
const MOST_KEPT: usize = 8;

/// What a piece of work does when the toolset's session is busy. Work for a program always waits: a second process
/// would not know what the first does, and might want its files and ports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    /// It waits, if the session may hold state.
    InTurn,
    /// It opens a spare one.
    Parallel,
    /// It has a session of its own in any case.
    Apart,
}

#[derive(Default)]
pub(crate) struct Connections {
    pub(super) kept: Mutex<HashMap<Owner, Kept>>,
    /// The goodbyes that are under way.
    closing: Mutex<Vec<JoinHandle<()>>>,
}

/// One toolset's sessions, all with one server.
pub(super) struct Kept {
    pub settings: Settings,
    seats: Vec<Arc<Seat>>,
    /// That of the last session to be ended, which says why.
    last: Option<Arc<Monitor>>,
    /// Where the vault has been seen to hold tokens while these sessions were open.
    pub tokens: HashSet<SecretSlot>,
}

/// The place of one session, and of those that replace it.
struct Seat {
    endpoint: Endpoint,
    session: Arc<tokio::sync::Mutex<Option<Session>>>,
    monitor: Mutex<Option<Arc<Monitor>>>,
    is_spare: bool,
    /// Its server keeps nothing from one call to the next.
    is_stateless: AtomicBool,
    is_retired: AtomicBool,
}

/// A seat, for as long as one piece of work has it.
pub(super) struct Lease {
    seat: Arc<Seat>,
    pub session: OwnedMutexGuard<Option<Session>>,
}

impl Seat {
    fn new(endpoint: &Endpoint, is_spare: bool) -> Arc<Self> {
        let (session, monitor, is_stateless, is_retired) = Default::default();
        Arc::new(Self { endpoint: endpoint.clone(), session, monitor, is_spare, is_stateless, is_retired })
    }

    fn monitor(&self) -> Option<Arc<Monitor>> {
        lock(&self.monitor).clone()
    }

    fn try_lease(self: &Arc<Self>) -> Option<Lease> {
        Some(Lease { session: self.session.clone().try_lock_owned().ok()?, seat: self.clone() })
    }

    /// Lets a call that is under way end first.
    async fn close(self: Arc<Self>, why: Message) {
        let session = self.session.lock().await.take();
        if let Some(session) = session {
            session.link.monitor.end(why);
            session.close().await;
        }
    }
}

impl Lease {
    /// For the next session in this seat.
    pub fn new_monitor(&self, desk: &Desk) -> Arc<Monitor> {
        let monitor = if self.seat.is_spare { Monitor::default() } else { Monitor::reporting_to(desk.changed.clone()) };
        // A Disconnect may have come while the user was asked about the program.
        if !self.seat.is_spare && self.seat.is_retired.load(Ordering::Relaxed) {
            monitor.end(message!("mcp-session-ended"));
        }
        lock(&self.seat.monitor).insert(Arc::new(monitor)).clone()
    }

    pub async fn release(mut self) {
        let is_stateless = self.session.as_ref().is_some_and(|session| !session.may_hold_state());
        self.seat.is_stateless.store(is_stateless, Ordering::Relaxed);
        let is_apart = self.seat.is_spare && self.seat.is_retired.load(Ordering::Relaxed);
        if let Some(session) = self.session.take_if(|_| is_apart) {
            session.close().await;
        }
    }
}

impl Kept {
    /// That of the session which the user is shown.
    pub fn monitor(&self) -> Option<Arc<Monitor>> {
        let all = Vec::from_iter(self.seats.iter().filter(|seat| !seat.is_spare).filter_map(|seat| seat.monitor()));
        all.iter().find(|it| !it.ended.is_cancelled()).or(all.first()).or(self.last.as_ref()).cloned()
    }

    pub fn has_sessions(&self) -> bool {
        !self.seats.is_empty()
    }

    pub fn has_program(&self) -> bool {
        self.seats.iter().any(|seat| seat.endpoint.program.is_some())
    }

    /// With `at_once`, calls that are under way are cut short. Gives the goodbyes to wait for.
    fn retire(&mut self, why: &Message, at_once: bool) -> Vec<impl Future<Output = ()> + use<>> {
        self.last = self.monitor();
        self.tokens.clear();
        let retire = |seat: Arc<Seat>| {
            seat.is_retired.store(true, Ordering::Relaxed);
            seat.monitor().filter(|_| at_once).inspect(|monitor| monitor.end(why.clone()));
            seat.close(why.clone())
        };
        self.seats.drain(..).map(retire).collect()
    }
}

impl Connections {
    pub(super) async fn lease(self: &Arc<Self>, job: &Job, endpoint: &Endpoint, sharing: Sharing) -> Result<Lease> {
        if sharing == Sharing::Apart && endpoint.program.is_none() {
            let seat = Seat::new(endpoint, true);
            seat.is_retired.store(true, Ordering::Relaxed);
            return Ok(seat.try_lease().expect("nobody else has it"));
        }
        let seat = match self.find_seat(endpoint, sharing) {
            Ok(lease) => return Ok(lease),
            Err(busy) => busy,
        };
        if sharing == Sharing::InTurn {
            job.note(message!("mcp-waiting-for-turn"));
        }
        let session = job.unless_cancelled(seat.session.clone().lock_owned()).await?;
        // A call that waited through a Disconnect or a change of settings must not bring the old server back.
        if seat.is_retired.load(Ordering::Relaxed) {
            return Err(message!("mcp-session-ended").because(ProblemKind::Unreachable));
        }
        if sharing == Sharing::InTurn {
            job.note(message!("call-sending", url = endpoint.masker.for_definitions().mask(&endpoint.url)));
        }
        Ok(Lease { seat, session })
    }

    /// A free seat, or else the one to wait for.
    fn find_seat(self: &Arc<Self>, endpoint: &Endpoint, sharing: Sharing) -> Result<Lease, Arc<Seat>> {
        let mut all = lock(&self.kept);
        let new =
            || Kept { settings: endpoint.settings.clone(), seats: Vec::new(), last: None, tokens: HashSet::new() };
        let kept = all.entry(endpoint.owner.clone()).or_insert_with(new);
        if kept.seats.first().is_some_and(|seat| !seat.endpoint.is_same_server(endpoint)) {
            self.close_later(kept.retire(&message!("mcp-ended-settings"), false));
        }
        kept.settings = endpoint.settings.clone();

        let fitting = Vec::from_iter(kept.seats.iter().filter(|seat| seat.endpoint.is_same(endpoint)));
        if let Some(first) = fitting.first() {
            let may_hold_state = !first.is_stateless.load(Ordering::Relaxed);
            if endpoint.program.is_some() || sharing == Sharing::InTurn && may_hold_state {
                return first.try_lease().ok_or_else(|| Arc::clone(first));
            }
            if let Some(lease) = fitting.iter().find_map(|seat| seat.try_lease()) {
                return Ok(lease);
            }
        }
        let seat = Seat::new(endpoint, !fitting.is_empty() || kept.seats.len() >= MOST_KEPT);
        kept.seats.push(seat.clone());
        if seat.is_spare {
            tokio::spawn(self.clone().expire(seat.clone()));
        }
        Ok(seat.try_lease().expect("nobody else has it"))
    }

    async fn expire(self: Arc<Self>, seat: Arc<Seat>) {
        let lease = loop {
            tokio::time::sleep(SPARE_LIFE).await;
            let mut all = lock(&self.kept);
            if let Some(lease) = seat.try_lease() {
                all.values_mut().for_each(|kept| kept.seats.retain(|other| !Arc::ptr_eq(other, &seat)));
                seat.is_retired.store(true, Ordering::Relaxed);
                break lease;
            }
        };
        lease.release().await;
    }

    fn close_later(&self, goodbyes: Vec<impl Future<Output = ()> + Send + 'static>) {
        let mut closing = lock(&self.closing);
        closing.retain(|goodbye| !goodbye.is_finished());
        closing.extend(goodbyes.into_iter().map(tokio::spawn));
    }

    pub(super) async fn wait_for_goodbyes(&self) {
        let closing = std::mem::take(&mut *lock(&self.closing));
        tokio::time::timeout(LONGEST_GOODBYE, join_all(closing)).await.ok();
    }

    /// Ends a toolset's sessions. With `at_once`, calls that are under way are cut short.
    pub(super) fn end(&self, owner: &Owner, why: &Message, at_once: bool) {
        let goodbyes = lock(&self.kept).get_mut(owner).map(|kept| kept.retire(why, at_once));
        self.close_later(goodbyes.unwrap_or_default());
    }

    /// The same at once, and waits until they have ended.
    pub(super) async fn end_and_wait(&self, owner: &Owner, why: &Message) {
        let goodbyes = lock(&self.kept).get_mut(owner).map(|kept| kept.retire(why, true));
        let ended = join_all(goodbyes.unwrap_or_default().into_iter().map(tokio::spawn));
        tokio::time::timeout(LONGEST_GOODBYE, ended).await.ok();
    }
}

impl Desk {
    /// Ends every MCP session. Call it before the process exits.
    pub async fn disconnect(&self) {
        let owners = Vec::from_iter(lock(&self.mcp.kept).keys().cloned());
        owners.iter().for_each(|owner| self.mcp.end(owner, &message!("mcp-ended-closed"), true));
        self.mcp.wait_for_goodbyes().await;
    }
}
