//! Streamable HTTP on loopback. rmcp speaks the protocol, and gets only what has passed the door and been read by the
//! rules that hold on standard input.

mod door;
mod sessions;

use std::{
    collections::HashSet,
    convert::Infallible,
    io,
    net::Ipv4Addr,
    pin::pin,
    sync::{Arc, Mutex},
    time::Duration,
};

use bytes::Bytes;
use http::{HeaderValue, Method, Request, Response, StatusCode, header, request::Parts};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited, combinators::BoxBody};
use hyper::{
    body::{Body, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use rmcp::{
    ErrorData,
    model::{ClientJsonRpcMessage, ClientRequest, ProtocolVersion},
    transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService},
};
use serde_json::Value;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::{sleep, timeout},
};
use tooldesk_core::{Message, Result, limits, message};

use self::sessions::Sessions;
pub use self::{
    door::{TOKEN_VARIABLE, Token},
    sessions::AnswerStream,
};
use super::{
    messages::{self, ArgumentsText, LINE_BYTES, Line},
    server::{Connection, ToolsetServer},
};
use crate::{Job, Words};

const PATH: &str = "/mcp";
const READ_WITHIN: Duration = Duration::from_secs(limits::SERVED_READ_S);
/// What an answer that is under way has left, once the server is stopped.
const GRACE: Duration = Duration::from_secs(2);
/// The system may be out of sockets, and asking again at once would not help.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

type Answer = Response<BoxBody<Bytes, Infallible>>;
type Refusal = (StatusCode, Message);

/// By number, since `localhost` may be ::1 to a client.
pub(super) fn url(port: u16) -> String {
    format!("http://{}:{port}{PATH}", Ipv4Addr::LOCALHOST)
}

/// An open port, at which clients wait until it is served.
pub struct Port {
    socket: TcpListener,
    token: Token,
    pub number: u16,
}

impl Port {
    /// 0 takes any free one.
    pub async fn open(number: u16, token: Token) -> Result<Self> {
        let unavailable = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AddrInUse => message!("serve-port-in-use", port = number),
            _ => message!("incoming-port-unavailable", port = number, cause = cause),
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, number)).await.map_err(unavailable)?;
        Ok(Self { number: socket.local_addr().map_err(unavailable)?.port(), socket, token })
    }

    pub fn url(&self) -> String {
        url(self.number)
    }

    /// Until the job is cancelled.
    pub(super) async fn serve(self, server: Arc<ToolsetServer>, job: &Job) {
        let Self { socket, token, .. } = self;
        let config = StreamableHttpServerConfig::default()
            .disable_allowed_hosts()
            .with_json_response(true)
            .with_max_request_body_bytes(limits::SERVED_BODY_BYTES)
            .with_cancellation_token(job.child_token());
        let sessions = Arc::new(Sessions::new());
        let mcp = StreamableHttpService::new(move || Ok(server.connection()), sessions.clone(), config);
        let front = Arc::new(Front { token, mcp, sessions, operator: job.clone(), told: Mutex::default() });
        let mut connections = JoinSet::new();
        while let Ok(accepted) = job.unless_cancelled(socket.accept()).await {
            while connections.try_join_next().is_some() {}
            match accepted {
                Ok(_) if connections.len() >= limits::SERVED_CONNECTIONS => {
                    front.tell(&message!("serve-too-many-connections", count = limits::SERVED_CONNECTIONS));
                }
                Ok((stream, _)) => drop(connections.spawn(front.clone().converse(stream))),
                Err(_) => sleep(PAUSE_AFTER_ERROR).await,
            }
        }
        drop(socket);
        timeout(GRACE, connections.join_all()).await.ok();
    }
}

struct Front {
    token: Token,
    mcp: StreamableHttpService<Connection, Sessions>,
    sessions: Arc<Sessions>,
    operator: Job,
    /// The codes of the refusals that the operator has heard of.
    told: Mutex<HashSet<String>>,
}

impl Front {
    async fn converse(self: Arc<Self>, stream: TcpStream) {
        stream.set_nodelay(true).ok();
        let service = service_fn(|request| async {
            Ok::<_, Infallible>(self.answer(request).await.unwrap_or_else(|refusal| self.refuse(refusal)))
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(READ_WITHIN);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
        if self.operator.unless_cancelled(connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            connection.await.ok();
        }
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Answer, Refusal> {
        let (mut head, body) = request.into_parts();
        door::check(&head, &self.token)?;
        // What curl sends. rmcp looks for both types by name.
        if head.headers.get(header::ACCEPT).is_none_or(|accepted| accepted == "*/*") {
            head.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        }
        let mut passed = Vec::new();
        if head.method == Method::POST {
            let mut message = match read(body).await? {
                Line::Message(message) => *message,
                Line::Answer(answer) => return Ok(json_answer(StatusCode::BAD_REQUEST, &answer)),
                Line::Nothing => return Err((StatusCode::BAD_REQUEST, message!("serve-body-unreadable"))),
            };
            if let ClientJsonRpcMessage::Request(request) = &mut message {
                self.prepare(&mut request.request, &mut head).await?;
            }
            passed = serde_json::to_vec(&message).expect("messages have string keys");
        }
        Ok(self.mcp.handle(Request::from_parts(head, Full::new(Bytes::from(passed)))).await)
    }

    async fn prepare(&self, request: &mut ClientRequest, head: &mut Parts) -> Result<(), Refusal> {
        match request {
            ClientRequest::InitializeRequest(_) if !self.sessions.make_room().await => {
                let too_many = message!("serve-too-many-sessions", count = limits::SERVED_SESSIONS);
                return Err((StatusCode::SERVICE_UNAVAILABLE, too_many));
            }
            ClientRequest::CallToolRequest(call) => {
                let arguments = ArgumentsText::take(&mut call.extensions);
                // Only for rmcp to hold the `Mcp-Param-…` headers against. The call is made with the text.
                let revision = head.headers.get("mcp-protocol-version").map(HeaderValue::as_bytes);
                if revision >= Some(ProtocolVersion::STANDARD_HEADERS.as_str().as_bytes()) {
                    call.params.arguments = arguments.text.parse_object().ok();
                }
                head.extensions.insert(arguments);
            }
            _ => {}
        }
        Ok(())
    }

    fn refuse(&self, (status, reason): Refusal) -> Answer {
        // A client that gets a 401 goes on to look for OAuth's documents.
        if status != StatusCode::NOT_FOUND {
            self.tell(&reason);
        }
        let error = ErrorData::invalid_request(Words::ENGLISH.say(&reason), None);
        let mut answer = json_answer(status, &messages::error_answer(Value::Null, error));
        if status == StatusCode::UNAUTHORIZED {
            answer.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        answer
    }

    /// Once for each kind, so that nobody can flood the terminal. A reason quotes nothing of the request.
    fn tell(&self, reason: &Message) {
        if self.told.lock().expect("telling does not panic").insert(reason.code.to_string()) {
            self.operator.note(message!("serve-request-refused"));
            self.operator.note(reason.clone());
        }
    }
}

async fn read(body: Incoming) -> Result<Line, Refusal> {
    let limit = limits::SERVED_BODY_BYTES;
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, message!("serve-line-too-long", limit = limit / limits::MIB));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let bytes = match timeout(READ_WITHIN, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large()),
        Ok(Err(_)) => return Ok(Line::Nothing),
        Err(_) => {
            return Err((
                StatusCode::REQUEST_TIMEOUT,
                message!("serve-body-too-slow", seconds = limits::SERVED_READ_S),
            ));
        }
    };
    Ok(if bytes.len() > LINE_BYTES { messages::read_too_long(&*bytes) } else { messages::read(&bytes) })
}

fn json_answer(status: StatusCode, body: &Value) -> Answer {
    let answer = Response::builder().status(status).header(header::CONTENT_TYPE, "application/json");
    answer.body(Full::from(body.to_string()).boxed()).expect("the status and the header are valid")
}
