//! Streamable HTTP on loopback. rmcp speaks the protocol, and gets only what has passed the door and been read by the
//! rules that hold on standard input.

mod door;
mod sessions;

use std::{
    collections::HashSet,
    convert::Infallible,
    io,
    sync::{Arc, Mutex},
};

use bytes::Bytes;
use http::{HeaderValue, Method, Request, Response, StatusCode, header, request::Parts};
use http_body_util::{BodyExt, Full, combinators::BoxBody};
use hyper::body::Incoming;
use rmcp::{
    ErrorData,
    model::{ClientJsonRpcMessage, ClientRequest, ProtocolVersion},
    transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService},
};
use serde_json::Value;
use tokio_util::sync::CancellationToken;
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
use crate::{
    Job, Words,
    loopback::{self, BodyFault, Responder, Socket},
};

const PATH: &str = "/mcp";

type Answer = Response<BoxBody<Bytes, Infallible>>;
type Refusal = (StatusCode, Message);

pub(super) fn url(port: u16) -> String {
    loopback::origin(port) + PATH
}

/// An open port, at which clients wait until it is served.
pub struct Port {
    socket: Socket,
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
        let socket = Socket::open(number).await.map_err(unavailable)?;
        Ok(Self { number: socket.port, socket, token })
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
        let front = Front { token, mcp, sessions, operator: job.clone(), told: Mutex::default() };
        socket.serve(front, job.child_token()).await.ended().await;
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

impl Responder for Front {
    type Body = BoxBody<Bytes, Infallible>;

    async fn respond(&self, request: Request<Incoming>, _closing: &CancellationToken) -> Answer {
        self.answer(request).await.unwrap_or_else(|refusal| self.refuse(refusal))
    }

    fn turned_away(&self) {
        self.tell(&message!("serve-too-many-connections", count = Self::MOST_CONNECTIONS));
    }
}

impl Front {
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
    match Front::read_body(body, limit).await {
        Ok(bytes) if bytes.len() > LINE_BYTES => Ok(messages::read_too_long(&*bytes)),
        Ok(bytes) => Ok(messages::read(&bytes)),
        Err(BodyFault::Unreadable(_)) => Ok(Line::Nothing),
        Err(BodyFault::TooLarge) => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, message!("serve-line-too-long", limit = limit / limits::MIB)))
        }
        Err(BodyFault::TooSlow) => {
            Err((StatusCode::REQUEST_TIMEOUT, message!("serve-body-too-slow", seconds = limits::SERVED_READ_S)))
        }
    }
}

fn json_answer(status: StatusCode, body: &Value) -> Answer {
    let answer = Response::builder().status(status).header(header::CONTENT_TYPE, "application/json");
    answer.body(Full::from(body.to_string()).boxed()).expect("the status and the header are valid")
}
