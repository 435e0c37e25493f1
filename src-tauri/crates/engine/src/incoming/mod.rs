//! Incoming: a loopback listener for the user's tunnel, and the record of what it passed on.

mod admission;
mod again;
mod known;
mod recorder;
mod records;
mod server;

use std::sync::{Arc, Mutex};

pub use records::{IncomingLesson, ShownIncoming};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use tooldesk_core::{
    Message, Problem, Result,
    diagnosis::CapturedRequest,
    message,
    model::{Destination, Run, ToolsetId},
};
use ts_rs::TS;

use self::known::{Known, Route};
use crate::{
    Desk, Source, lock,
    loopback::{self, Socket},
};

/// Where requests are passed on to. With `None` they are only recorded.
pub type PassTo = Option<Destination>;

/// What a desk has in memory, and never stores.
#[derive(Default)]
pub(crate) struct Memory {
    /// The window's. One that has ended by itself stays, to say why.
    listeners: Mutex<Vec<Arc<Listener>>>,
    /// Held from the look for a running listener until a new one is listed.
    starting: tokio::sync::Mutex<()>,
    recent: Mutex<records::Recent>,
    judging: Mutex<()>,
}

pub struct Listener {
    toolset: Option<ToolsetId>,
    port: u16,
    state: Mutex<State>,
    stopping: CancellationToken,
    /// The port is free again.
    closed: CancellationToken,
    /// The last request is recorded.
    ended: CancellationToken,
}

struct State {
    known: Arc<Known>,
    pass_to: PassTo,
    /// Settled ahead of the requests, so that none waits for the vault.
    route: Result<Option<Route>>,
    refused: ListenerTally,
    unrecorded: ListenerTally,
    stopped_by: Option<Problem>,
}

/// How often something has happened, and why it last did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ListenerTally {
    pub count: usize,
    pub last: Option<Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ListenerStatus {
    pub toolset: Option<ToolsetId>,
    pub listening: bool,
    pub port: u16,
    pub address: String,
    pub pass_to: PassTo,
    /// What `pass_to` stands for now.
    pub origin: Option<String>,
    /// Why it cannot pass requests on, or why it has stopped.
    pub problem: Option<Problem>,
    pub refused: ListenerTally,
    pub unrecorded: ListenerTally,
}

pub enum Heard<'a> {
    /// `raw` has the request's secrets.
    Request { run: &'a Run, raw: &'a CapturedRequest },
    /// There are new requests, or the status has changed. It comes a few times a second at most.
    News(&'a ListenerStatus),
}

impl ListenerTally {
    fn add(&mut self, count: usize, cause: Message) {
        *self = Self { count: self.count + count, last: Some(cause) };
    }
}

impl Listener {
    pub fn status(&self) -> ListenerStatus {
        let state = lock(&self.state);
        let route = state.route.as_ref();
        ListenerStatus {
            toolset: self.toolset,
            listening: !self.stopping.is_cancelled(),
            port: self.port,
            address: loopback::origin(self.port),
            pass_to: state.pass_to.clone(),
            origin: route.ok().and_then(Option::as_ref).map(Route::origin_text),
            problem: state.stopped_by.as_ref().or(route.err()).cloned(),
            refused: state.refused.clone(),
            unrecorded: state.unrecorded.clone(),
        }
    }

    pub fn stop(&self) {
        self.stopping.cancel();
    }

    /// Waits until it has stopped and has recorded all. An error says why it stopped by itself.
    pub async fn ended(&self) -> Result<()> {
        self.ended.cancelled().await;
        lock(&self.state).stopped_by.clone().map_or(Ok(()), Err)
    }
}

impl Desk {
    /// Listens on loopback until it is stopped, or its toolset has gone. Port 0 is any free one.
    pub async fn listen(
        &self,
        source: &Source,
        port: u16,
        pass_to: PassTo,
        observer: impl Fn(Heard) + Send + 'static,
    ) -> Result<Arc<Listener>> {
        let known = Arc::new(Known::read(source, pass_to.as_ref())?);
        let unavailable = |cause: std::io::Error| match cause.kind() {
            std::io::ErrorKind::AddrInUse => message!("incoming-port-in-use", port = port),
            _ => message!("incoming-port-unavailable", port = port, cause = cause),
        };
        // The likely mistake is to name the handler's own port, which is also in use.
        known.route(self, &pass_to, port)?;
        let socket = Socket::open(port).await.map_err(unavailable)?;
        let port = socket.port;
        let route = Ok(known.route(self, &pass_to, port)?);
        let (refused, unrecorded, stopping, closed, ended) = Default::default();
        let state = Mutex::new(State { known, pass_to, route, refused, unrecorded, stopped_by: None });
        let listener = Arc::new(Listener { toolset: source.id(), port, state, stopping, closed, ended });
        let backlog = recorder::start(self.clone(), listener.clone(), observer);
        tokio::spawn(server::serve(socket, self.clone(), listener.clone(), backlog));
        Ok(listener)
    }

    /// For the window. A toolset that is listening on this port already goes on, and passes to `pass_to` from now on.
    pub(crate) async fn start_listening(
        &self,
        toolset: ToolsetId,
        port: u16,
        pass_to: PassTo,
    ) -> Result<ListenerStatus> {
        let _starting = self.incoming.starting.lock().await;
        let source = self.source(toolset)?;
        if let Some(running) = self.listener(toolset).filter(|it| [0, it.port].contains(&port)) {
            let known = Arc::new(Known::read(&source, pass_to.as_ref())?);
            let route = Ok(known.route(self, &pass_to, running.port)?);
            let mut state = lock(&running.state);
            (state.known, state.pass_to, state.route) = (known, pass_to, route);
            drop(state);
            return Ok(running.status());
        }
        let changed = self.changed.clone();
        let observer = move |heard: Heard| _ = matches!(heard, Heard::News(_)).then(|| changed.notify_one());
        let listener = self.listen(&source, port, pass_to, observer).await?;
        self.stop_listening(toolset).await;
        lock(&self.incoming.listeners).push(listener.clone());
        Ok(listener.status())
    }

    pub(crate) async fn stop_listening(&self, toolset: ToolsetId) {
        let stopped: Vec<_> = lock(&self.incoming.listeners).extract_if(.., |it| it.toolset == Some(toolset)).collect();
        for listener in stopped {
            listener.stop();
            listener.closed.cancelled().await;
        }
    }

    pub(crate) fn listener_statuses(&self) -> Vec<ListenerStatus> {
        lock(&self.incoming.listeners).iter().map(|listener| listener.status()).collect()
    }

    /// The origin of the handler that the tools' own URLs name, if they name one that is no tunnel.
    pub(crate) fn own_handler(&self, toolset: ToolsetId, port: u16) -> Result<Option<String>> {
        Ok(Known::read(&self.source(toolset)?, None)?.own_handler(port))
    }

    fn listener(&self, toolset: ToolsetId) -> Option<Arc<Listener>> {
        let listeners = lock(&self.incoming.listeners);
        listeners.iter().find(|it| it.toolset == Some(toolset) && !it.stopping.is_cancelled()).cloned()
    }
}
