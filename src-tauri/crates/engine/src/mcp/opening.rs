//! The handshake: which transport and lifecycle a server has is found by trying.

use std::{sync::Arc, time::Duration};

use rmcp::transport::{StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig};
use serde_json::json;
use tokio::time::{Instant, timeout};
use tooldesk_core::{
    ProblemKind, event, message,
    model::{FailedStep, Failure},
};

use super::{
    conversation::{Conversation, Ending},
    event_stream,
    fault::Fault,
    link::Link,
    session::{LOG_LEVEL, Session},
    stdio,
    streamable::Backend,
};
use crate::programs::{self, Program};

/// For what a session can do without.
const BRIEF_S: u32 = 2;
/// A first start through npx or uvx downloads the server.
const LEAST_START_S: u32 = 120;
const SLOW_START: Duration = Duration::from_secs(5);

impl Conversation<'_> {
    pub async fn connect(&mut self) -> Result<Session, Fault> {
        let began = Instant::now();
        let mut session = match self.endpoint.program.clone() {
            Some(program) => self.open_over_stdio(&program).await?,
            None => self.open_over_http().await?,
        };
        event!(
            "mcp_connected",
            transport = if self.endpoint.program.is_some() { "stdio" } else { "http" },
            stateless = session.is_stateless(),
            ms = began.elapsed().as_millis(),
        );
        session.link.monitor.connect(self.masker.mask(&session.server()).into_owned());
        if session.logs() && !session.is_stateless() {
            let level = json!({ "level": LOG_LEVEL });
            match self.send_on(&mut session, "logging/setLevel", level, &[], BRIEF_S).await {
                Err(fault) if fault.error.kind == ProblemKind::Cancelled || !session.is_open() => {
                    session.close().await;
                    return Err(fault);
                }
                _ => {}
            }
        }
        // Many servers add tools as a client arrives, which is no news.
        session.link.monitor.set_tools_changed(false);
        Ok(session)
    }

    fn new_link(&mut self) -> Arc<Link> {
        let monitor = self.lease.as_ref().map(|lease| lease.new_monitor(self.desk)).unwrap_or_default();
        self.lines_seen = 0;
        Arc::new(Link::new(self.endpoint.clone(), monitor))
    }

    /// Streamable HTTP, and then the older HTTP+SSE where the server refuses that as the specification says.
    async fn open_over_http(&mut self) -> Result<Session, Fault> {
        let link = self.new_link();
        let mut config = StreamableHttpClientTransportConfig::with_uri(self.endpoint.url.as_str());
        // A forgotten session is replaced by whoever reuses it: servers say so in more ways than rmcp knows.
        config.reinit_on_expired_session = false;
        let transport = StreamableHttpClientTransport::with_client(Backend(link.clone()), config);
        let fault = match self.shake_hands(&link, self.timeout_s, Session::open(&link, transport, true)).await {
            Err(fault) if matches!(fault.status(), Some(400 | 404 | 405)) => fault,
            opened => return opened,
        };

        let (link, exchanges, findings) = (self.new_link(), self.run.exchanges.len(), self.run.findings.len());
        match self.shake_hands(&link, self.timeout_s, event_stream::open(&link)).await {
            Err(other)
                if !link.state().has_streamed
                    && other.refusal().is_none()
                    && other.error.kind != ProblemKind::Cancelled =>
            {
                // It has neither, and what it said to the first is the answer.
                self.run.exchanges[exchanges.saturating_sub(1)..].rotate_left(1);
                self.run.findings.truncate(findings);
                Err(fault.ending(&self.new_link()))
            }
            opened => opened,
        }
    }

    async fn open_over_stdio(&mut self, program: &Program) -> Result<Session, Fault> {
        // The process that this one replaces may hold files and ports that it needs.
        self.job.unless_cancelled(self.desk.mcp.wait_for_goodbyes()).await?;
        self.start(program, true).await
    }

    async fn start(&mut self, program: &Program, discovers: bool) -> Result<Session, Fault> {
        let started = program.start(self.desk, self.job).await;
        let link = self.new_link();
        let (duplex, tending) = stdio::attach(&link, started.map_err(|error| Fault::from(error).ending(&link))?);
        let job = self.job;
        let opening = async {
            let mut opening = std::pin::pin!(stdio::open(&link, duplex, discovers));
            if let Ok(opened) = timeout(SLOW_START, &mut opening).await {
                return opened;
            }
            job.note(message!("mcp-program-slow"));
            opening.await.inspect(|_| job.note(message!("mcp-program-started")))
        };
        match self.shake_hands(&link, self.timeout_s.max(LEAST_START_S), opening).await {
            Ok(mut session) => {
                session.program = Some(tending);
                Ok(session)
            }
            Err(fault) => {
                let failed_on_input = tending.await.unwrap_or(false);
                // Only discovery is worth a second start: whatever else the program did, it would do again.
                if !(failed_on_input && discovers && programs::is_exit(&fault.error)) {
                    return Err(fault);
                }
                self.job.note(message!("mcp-program-restarted"));
                self.run.server_log.clear();
                let session = Box::pin(self.start(program, false)).await?;
                self.run.findings.push(message!("mcp-program-needs-initialize").warning());
                Ok(session)
            }
        }
    }

    async fn shake_hands(
        &mut self,
        link: &Link,
        timeout_s: u32,
        opening: impl Future<Output = Result<Session, String>>,
    ) -> Result<Session, Fault> {
        let unfinished = Unfinished(Some(link));
        let deadline = Instant::now() + Duration::from_secs(timeout_s.into());
        let (ending, cause) = match self.attend(link, (deadline, timeout_s), opening).await {
            Ok(Ok(session)) => {
                unfinished.finish();
                return Ok(session);
            }
            Ok(Err(cause)) => (Ending::Settled, cause),
            Err(ending) => (ending, String::new()),
        };
        let refused = || message!("mcp-handshake", cause = cause).because(ProblemKind::Failed).into();
        Err(self.conclude(link, ending).err().unwrap_or_else(refused).ending(link))
    }
}

impl Fault {
    /// Makes it the reason why the link's session did not open.
    fn ending(self, link: &Link) -> Self {
        match self.error.kind {
            ProblemKind::Cancelled => link.monitor.end(message!("mcp-ended-cancelled")),
            _ => link.fail(Failure { step: FailedStep::Connect, message: self.error.message.clone() }),
        }
        self
    }
}

/// Ends a link whose handshake is dropped halfway.
struct Unfinished<'a>(Option<&'a Link>);

impl Unfinished<'_> {
    fn finish(mut self) {
        self.0 = None;
    }
}

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        self.0.inspect(|link| link.monitor.end(message!("mcp-ended-cancelled")));
    }
}
