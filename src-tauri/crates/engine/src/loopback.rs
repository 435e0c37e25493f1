//! The one HTTP server, for Incoming, `serve --port`, OAuth's callback, apps and the demo.

use std::{
    convert::Infallible,
    error::Error,
    io,
    net::{IpAddr, Ipv4Addr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    body::{Body, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;
use tooldesk_core::limits;
use tower_service::Service;

/// What a request that is under way has left, once its server is stopped.
const GRACE: Duration = Duration::from_secs(2);
/// The system may be out of sockets, and asking again at once would not help.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

/// What answers at a port.
pub(crate) trait Responder: Send + Sync + 'static {
    type Body: Body<Data = Bytes, Error: Error + Send + Sync> + Send;

    const MOST_CONNECTIONS: usize = limits::SERVED_CONNECTIONS;
    /// For a request's head, and again for its body.
    const READ_WITHIN: Duration = Duration::from_secs(limits::SERVED_READ_S);

    /// Cancelling `closing` ends the request's connection.
    fn respond(
        &self,
        request: Request<Incoming>,
        closing: &CancellationToken,
    ) -> impl Future<Output = Response<Self::Body>> + Send;

    fn configure(_http: &mut http1::Builder) {}

    /// A connection past the limit was closed unread.
    fn turned_away(&self) {}

    /// What came was not HTTP.
    fn could_not_parse(&self, _cause: hyper::Error) {}

    fn read_body(body: Incoming, limit: usize) -> impl Future<Output = Result<Bytes, BodyFault>> + Send {
        async move {
            if body.size_hint().lower() > limit as u64 {
                return Err(BodyFault::TooLarge);
            }
            match timeout(Self::READ_WITHIN, Limited::new(body, limit).collect()).await {
                Ok(Ok(body)) => Ok(body.to_bytes()),
                Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(BodyFault::TooLarge),
                Ok(Err(cause)) => Err(BodyFault::Unreadable(cause)),
                Err(_) => Err(BodyFault::TooSlow),
            }
        }
    }
}

pub(crate) enum BodyFault {
    TooLarge,
    TooSlow,
    Unreadable(Box<dyn Error + Send + Sync>),
}

impl Responder for axum::Router {
    type Body = axum::body::Body;

    async fn respond(&self, request: Request<Incoming>, _closing: &CancellationToken) -> Response<Self::Body> {
        let Ok(response) = self.clone().call(request).await;
        response
    }
}

/// An open port, at which clients wait until it is served.
pub(crate) struct Socket {
    listener: TcpListener,
    pub port: u16,
}

/// Those that were still open when their server stopped. Dropping this cuts them off.
pub(crate) struct LastConnections(JoinSet<()>);

impl Socket {
    /// On 127.0.0.1. Port 0 is any free one.
    pub async fn open(port: u16) -> io::Result<Self> {
        Self::open_at(Ipv4Addr::LOCALHOST.into(), port).await
    }

    pub async fn open_at(address: IpAddr, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((address, port)).await?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// Returns once `stopping` is cancelled and the port is free.
    pub async fn serve<R: Responder>(self, responder: R, stopping: CancellationToken) -> LastConnections {
        let (responder, mut connections) = (Arc::new(responder), JoinSet::new());
        while let Some(accepted) = stopping.run_until_cancelled(self.listener.accept()).await {
            while connections.try_join_next().is_some() {}
            match accepted {
                Ok(_) if connections.len() >= R::MOST_CONNECTIONS => responder.turned_away(),
                Ok((stream, _)) => drop(connections.spawn(converse(responder.clone(), stream, stopping.child_token()))),
                Err(_) => sleep(PAUSE_AFTER_ERROR).await,
            }
        }
        LastConnections(connections)
    }

    pub fn serve_until_exit(self, responder: impl Responder) {
        tokio::spawn(self.serve(responder, CancellationToken::new()));
    }
}

impl LastConnections {
    pub async fn ended(mut self) {
        while self.0.join_next().await.is_some() {}
    }
}

/// By number, since `localhost` may be ::1 to a client.
pub(crate) fn origin(port: u16) -> String {
    format!("http://{}:{port}", Ipv4Addr::LOCALHOST)
}

async fn converse<R: Responder>(responder: Arc<R>, stream: TcpStream, closing: CancellationToken) {
    stream.set_nodelay(true).ok();
    let service = service_fn(|request| async { Ok::<_, Infallible>(responder.respond(request, &closing).await) });
    let mut http = http1::Builder::new();
    R::configure(http.timer(TokioTimer::new()).header_read_timeout(R::READ_WITHIN));
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    match closing.run_until_cancelled(connection.as_mut()).await {
        Some(Err(cause)) if cause.is_parse() => responder.could_not_parse(cause),
        Some(_) => {}
        None => {
            connection.as_mut().graceful_shutdown();
            timeout(GRACE, connection).await.ok();
        }
    }
}
