//! Hooks into the client's resolver and connector, which time each step and check each resolved address.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, OnceLock},
    task::{Context, Poll},
    time::{Duration, Instant},
};

use hyper_util::client::legacy::connect::dns;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tooldesk_core::{model::Timings, wire::address::Reach};
use tower_layer::Layer;
use tower_service::Service;

use super::failure::ResolveError;
use crate::BoxFuture;

tokio::task_local! {
    static CURRENT: StepTimes;
}

/// When each step of one request began or ended.
#[derive(Clone)]
pub struct StepTimes(Arc<Steps>);

struct Steps {
    started: Instant,
    connecting: OnceLock<Instant>,
    resolving: OnceLock<Instant>,
    resolved: OnceLock<Instant>,
    connected: OnceLock<Instant>,
    head: OnceLock<Instant>,
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

fn mark(step: fn(&Steps) -> &OnceLock<Instant>) {
    // A connection that the pool finishes in the background belongs to no request.
    CURRENT.try_with(|marks| step(&marks.0).get_or_init(Instant::now).elapsed()).ok();
}

impl StepTimes {
    pub fn start() -> Self {
        let [connecting, resolving, resolved, connected, head] = Default::default();
        Self(Arc::new(Steps { started: Instant::now(), connecting, resolving, resolved, connected, head }))
    }

    pub async fn scope<T>(&self, request: impl Future<Output = T>) -> T {
        CURRENT.scope(self.clone(), request).await
    }

    pub fn head_arrived(&self) {
        self.0.head.get_or_init(Instant::now);
    }

    pub fn elapsed_ms(&self) -> f64 {
        milliseconds(self.0.started.elapsed())
    }

    /// The step that is still going on, as a catalogue selector.
    pub fn current_step(&self) -> &'static str {
        let steps = &self.0;
        let between = |from: &OnceLock<Instant>, to: &OnceLock<Instant>| from.get().is_some() && to.get().is_none();
        match () {
            () if steps.head.get().is_some() => "download",
            () if between(&steps.resolving, &steps.resolved) => "dns",
            () if between(&steps.connecting, &steps.connected) => "connect",
            () => "reply",
        }
    }

    /// A step that has not ended counts until now.
    pub fn timings(&self) -> Timings {
        let (steps, now) = (&self.0, Instant::now());
        let span = |from: &OnceLock<Instant>, to: &OnceLock<Instant>| Some(*to.get().unwrap_or(&now) - *from.get()?);
        let head = *steps.head.get().unwrap_or(&now);
        // The pool races a new connection against an idle one, so one that had begun may not be the one used.
        let reused = steps.head.get().is_some() && steps.connected.get().is_none();
        let connecting = span(&steps.connecting, &steps.connected).filter(|_| !reused);
        let dns = connecting.and(span(&steps.resolving, &steps.resolved)).unwrap_or_default();
        Timings {
            dns_ms: milliseconds(dns),
            connect_ms: connecting.map(|whole| milliseconds(whole.saturating_sub(dns))),
            first_byte_ms: milliseconds((head - steps.started).saturating_sub(connecting.unwrap_or_default())),
            download_ms: milliseconds(now - head),
        }
    }
}

#[derive(Clone)]
pub struct Resolver;

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move { Ok(resolve(name.as_str()).await?) })
    }
}

impl Service<dns::Name> for Resolver {
    type Response = Addrs;
    type Error = ResolveError;
    type Future = BoxFuture<'static, Result<Addrs, ResolveError>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), ResolveError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, name: dns::Name) -> Self::Future {
        Box::pin(async move { resolve(name.as_str()).await })
    }
}

async fn resolve(name: &str) -> Result<Addrs, ResolveError> {
    mark(|steps| &steps.resolving);
    let found = look_up(name).await.map_err(ResolveError::Failed)?;
    mark(|steps| &steps.resolved);
    if found.iter().any(|address| Reach::of_address(address.ip()) == Reach::Refused) {
        return Err(ResolveError::Refused);
    }
    Ok(Box::new(found.into_iter()))
}

pub(super) async fn look_up(name: &str) -> io::Result<Vec<SocketAddr>> {
    // A hosts file often gives `localhost` one family only, while the server listens on the other.
    if Reach::of_name(name) == Reach::LocalName {
        return Ok(vec![(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()]);
    }
    Ok(tokio::net::lookup_host((name, 0)).await?.collect())
}

#[derive(Clone)]
pub struct ConnectLayer;

#[derive(Clone)]
pub struct TimedConnect<S>(S);

impl<S> Layer<S> for ConnectLayer {
    type Service = TimedConnect<S>;

    fn layer(&self, connector: S) -> Self::Service {
        TimedConnect(connector)
    }
}

impl<S: Service<Target, Future: Send + 'static>, Target> Service<Target> for TimedConnect<S> {
    type Response = S::Response;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<S::Response, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, target: Target) -> Self::Future {
        let connecting = self.0.call(target);
        Box::pin(async move {
            mark(|steps| &steps.connecting);
            connecting.await.inspect(|_| mark(|steps| &steps.connected))
        })
    }
}
