//! An open session with a server, on either lifecycle.

use std::{sync::Arc, time::Duration};

use rmcp::{
    ErrorData, RoleClient, Service,
    model::{
        ClientConfig, ClientRequest, ClientResult, CustomRequest, CustomResult, ErrorCode, ProtocolVersion,
        ServerNotification, ServerRequest,
    },
    service::{
        ClientInitializeError, ClientLifecycleMode, ClientServiceExt, NotificationContext, PeerRequestOptions,
        RequestContext, RequestHandle, RunningService,
    },
    transport::{StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig},
};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::{
    link::{Endpoint, Link},
    transport::Backend,
};

/// For what is only courtesy: a goodbye, a cancellation, or the server's own stream opening.
pub(super) const GRACE: Duration = Duration::from_millis(500);

/// A server's request as it came, and where its result goes.
pub(super) type Asked = (Value, oneshot::Sender<Value>);

pub(super) struct Session {
    pub link: Arc<Link>,
    pub questions: mpsc::UnboundedReceiver<Asked>,
    service: RunningService<RoleClient, Client>,
}

struct Client {
    link: Arc<Link>,
    questions: mpsc::UnboundedSender<Asked>,
}

pub(super) fn client_info() -> Value {
    json!({"name": "Tooldesk", "version": env!("CARGO_PKG_VERSION")})
}

/// A server may offer a tool's app only to clients that say that they can show it.
pub(super) fn capabilities() -> Value {
    json!({
        "extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": ["text/html;profile=mcp-app"]}},
        "elicitation": {"form": {}},
    })
}

impl Service<RoleClient> for Client {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        let as_it_came = self.link.state().questions.remove(&context.id.to_string()).unwrap_or_default();
        if let ServerRequest::PingRequest(_) = request {
            return Ok(ClientResult::empty(()));
        }
        let (answer, answered) = oneshot::channel();
        self.questions.send((as_it_came, answer)).ok();
        let result = context.ct.run_until_cancelled(answered).await.and_then(Result::ok);
        let unanswered = || ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "Tooldesk does not answer this request", None);
        result.map(|result| ClientResult::CustomResult(CustomResult::new(result))).ok_or_else(unanswered)
    }

    async fn handle_notification(
        &self,
        _notification: ServerNotification,
        _context: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        Ok(())
    }

    fn get_info(&self) -> ClientConfig {
        let revision = ProtocolVersion::LATEST_WITH_INITIALIZE;
        let info = json!({"protocolVersion": revision, "capabilities": capabilities(), "clientInfo": client_info()});
        serde_json::from_value(info).expect("these are an initialize request's parameters")
    }
}

impl Session {
    /// Tries the stateless lifecycle, then `initialize`.
    pub async fn open(link: Arc<Link>) -> Result<Self, Box<ClientInitializeError>> {
        let mut config = StreamableHttpClientTransportConfig::with_uri(link.endpoint.url.as_str());
        // A forgotten session is replaced by whoever reuses it: servers say so in more ways than rmcp knows.
        config.reinit_on_expired_session = false;
        let transport = StreamableHttpClientTransport::with_client(Backend(link.clone()), config);
        let (asked, questions) = mpsc::unbounded_channel();
        let lifecycle =
            ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::V_2026_07_28], legacy_version: None };
        let client = Client { link: link.clone(), questions: asked };
        let service = client.serve_with_lifecycle(transport, lifecycle).await.map_err(Box::new)?;
        // Many servers ask on their own stream, and drop a question that comes before it is open.
        if link.state().has_session_id {
            tokio::time::timeout(GRACE, link.listening.cancelled()).await.ok();
        }
        Ok(Self { link, questions, service })
    }

    pub fn serves(&self, endpoint: &Endpoint) -> bool {
        self.link.endpoint.is_same(endpoint) && !self.service.is_transport_closed()
    }

    /// Its name and version, and the revision that was agreed.
    pub fn server(&self) -> String {
        let Some(peer) = self.service.peer_info() else { return String::new() };
        let named = peer.server_info.iter().map(|server| format!("{} {}", server.name, server.version));
        named.chain([format!("MCP {}", peer.protocol_version)]).collect::<Vec<_>>().join(" · ")
    }

    /// `None` if the session has ended.
    pub async fn start(&self, method: &str, params: Value) -> Option<RequestHandle<RoleClient>> {
        let request = ClientRequest::CustomRequest(CustomRequest::new(method, Some(params)));
        self.service.send_cancellable_request(request, PeerRequestOptions::no_options()).await.ok()
    }

    pub async fn close(mut self) {
        self.service.close_with_timeout(GRACE).await.ok();
    }
}
