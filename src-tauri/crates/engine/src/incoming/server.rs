//! Takes requests and answers them. Nothing here waits for the vault: that is the recorder's work.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bytes::Bytes;
use http::{Request, Response, StatusCode, header};
use http_body_util::Full;
use hyper::{body::Incoming, server::conn::http1};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use tokio_util::sync::{CancellationToken, DropGuard};
use tooldesk_core::{
    Message, limits, message,
    model::{Destination, FailedStep, Failure, Timings},
};

use super::{
    Listener,
    admission::{self, Rate, Refusal},
    known::Route,
    lock,
    recorder::{Backlog, Passed},
};
use crate::{
    Desk, Words,
    loopback::{BodyFault, Responder, Socket},
    sender::{self, StepTimes},
};

const TAKEN_WITHIN: Duration = Duration::from_secs(limits::INCOMING_TAKE_S);

struct Server {
    desk: Desk,
    listener: Arc<Listener>,
    backlog: Backlog,
    rate: Mutex<Rate>,
    at_once: Semaphore,
    large_answers: Arc<Semaphore>,
}

pub(super) async fn serve(socket: Socket, desk: Desk, listener: Arc<Listener>, backlog: Backlog) {
    let (rate, at_once) = (Mutex::new(Rate::new()), Semaphore::new(limits::INCOMING_AT_ONCE));
    let large_answers = Arc::new(Semaphore::new(limits::INCOMING_LARGE_ANSWERS));
    let server = Server { desk, listener: listener.clone(), backlog, rate, at_once, large_answers };
    let connections = socket.serve(server, listener.stopping.clone()).await;
    listener.closed.cancel();
    connections.ended().await;
}

impl Responder for Server {
    type Body = Full<Bytes>;

    const MOST_CONNECTIONS: usize = limits::INCOMING_CONNECTIONS;
    const READ_WITHIN: Duration = Duration::from_secs(limits::INCOMING_READ_S);

    async fn respond(&self, request: Request<Incoming>, closing: &CancellationToken) -> Response<Self::Body> {
        let answer = self.answer(request, closing).await.unwrap_or_else(|(status, cause)| {
            self.count_refusal(cause.clone());
            own_answer(status, &cause)
        });
        answer.map(Full::new)
    }

    fn configure(http: &mut http1::Builder) {
        http.max_header_size(limits::INCOMING_HEAD_BYTES);
        http.preserve_header_case(true).title_case_headers(true).auto_date_header(false);
    }

    fn turned_away(&self) {
        self.count_refusal(message!("incoming-too-many-connections", count = Self::MOST_CONNECTIONS));
    }

    fn could_not_parse(&self, cause: hyper::Error) {
        self.count_refusal(message!("incoming-unreadable", cause = cause));
    }
}

impl Server {
    async fn answer(
        &self,
        request: Request<Incoming>,
        closing: &CancellationToken,
    ) -> Result<Response<Bytes>, Refusal> {
        let (head, body) = request.into_parts();
        let (route, pass_to) = {
            let state = lock(&self.listener.state);
            (state.route.clone(), state.pass_to.clone())
        };
        lock(&self.rate).admit()?;
        admission::check(&head, self.listener.port, route.iter().flatten().map(|route| &route.origin).next())?;
        let too_many =
            |_| (StatusCode::TOO_MANY_REQUESTS, message!("incoming-too-many", count = limits::INCOMING_AT_ONCE));
        let _place = self.at_once.try_acquire().map_err(too_many)?;
        let request = Request::from_parts(head, read_body(body).await?);

        let mut under_way = UnderWay::new(self, &request, pass_to.unwrap_or_default());
        let mut place = None;
        let outcome = match route {
            Ok(Some(route)) => {
                let turn = async { place = self.large_answers.clone().acquire_owned().await.ok() };
                Some(route.pass(request, &under_way.marks, turn).await)
            }
            Ok(None) => None,
            Err(error) => Some(Err(Failure { step: FailedStep::Refused, message: error.message })),
        };
        under_way.passed.as_mut().into_iter().for_each(|passed| passed.outcome.clone_from(&outcome));
        // Whoever sent the request reads this, so it names nothing of the user's. The record has the whole cause.
        Ok(match outcome {
            Some(Ok(answer)) => match place {
                Some(place) => answer.map(|body| LargeBody::holding(body, place, closing.clone())),
                None => answer,
            },
            Some(Err(failure)) => {
                let status = if failure.step == FailedStep::Timeout {
                    StatusCode::GATEWAY_TIMEOUT
                } else {
                    StatusCode::BAD_GATEWAY
                };
                let step = serde_json::json!(failure.step);
                own_answer(status, &message!("incoming-no-answer", step = step.as_str().unwrap_or_default()))
            }
            None => own_answer(StatusCode::NOT_IMPLEMENTED, &message!("incoming-no-handler")),
        })
    }

    fn count_refusal(&self, cause: Message) {
        lock(&self.listener.state).refused.add(1, cause);
    }
}

impl Route {
    pub(super) async fn pass(
        &self,
        request: Request<Bytes>,
        marks: &StepTimes,
        turn: impl Future<Output = ()>,
    ) -> Result<Response<Bytes>, Failure> {
        let passing = timeout(
            Duration::from_secs(self.timeout_s.into()),
            self.sender.pass_on(request, &self.origin, marks, turn),
        );
        passing.await.unwrap_or_else(|_| Err(sender::timeout(self.timeout_s, marks)))
    }
}

/// It keeps its place until its last byte is written, or a sender that does not read has lost its connection.
struct LargeBody {
    body: Bytes,
    _place: OwnedSemaphorePermit,
    _written: DropGuard,
}

impl LargeBody {
    fn holding(body: Bytes, place: OwnedSemaphorePermit, closing: CancellationToken) -> Bytes {
        let written = CancellationToken::new();
        let large = Self { body, _place: place, _written: written.clone().drop_guard() };
        tokio::spawn(async move { timeout(TAKEN_WITHIN, written.cancelled()).await.map_err(|_| closing.cancel()) });
        Bytes::from_owner(large)
    }
}

impl AsRef<[u8]> for LargeBody {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

/// Hands a request to the recorder however it ends: the work on it is dropped when its sender hangs up.
struct UnderWay<'a> {
    server: &'a Server,
    marks: StepTimes,
    passed: Option<Passed>,
}

impl<'a> UnderWay<'a> {
    fn new(server: &'a Server, request: &Request<Bytes>, destination: Destination) -> Self {
        let outcome = Some(Err(Failure { step: FailedStep::Transfer, message: message!("incoming-hung-up") }));
        let passed = Passed {
            at: server.desk.now(),
            request: request.clone(),
            destination,
            outcome,
            timings: Timings::default(),
        };
        Self { server, marks: StepTimes::start(), passed: Some(passed) }
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        let Some(passed) = self.passed.take() else { return };
        if !self.server.backlog.add(Passed { timings: self.marks.timings(), ..passed }) {
            lock(&self.server.listener.state).unrecorded.add(1, message!("incoming-backlog-full"));
        }
    }
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    Server::read_body(body, limits::INCOMING_BODY_BYTES).await.map_err(|fault| match fault {
        BodyFault::TooLarge => admission::too_large(),
        BodyFault::Unreadable(cause) => (StatusCode::BAD_REQUEST, message!("incoming-unreadable", cause = cause)),
        BodyFault::TooSlow => {
            (StatusCode::REQUEST_TIMEOUT, message!("incoming-too-slow", seconds = limits::INCOMING_READ_S))
        }
    })
}

fn own_answer(status: StatusCode, cause: &Message) -> Response<Bytes> {
    let body = serde_json::json!({"error": format!("Tooldesk: {}", Words::ENGLISH.say(cause))});
    let mut answer = Response::builder().status(status).header(header::CONTENT_TYPE, "application/json");
    if status == StatusCode::TOO_MANY_REQUESTS {
        answer = answer.header(header::RETRY_AFTER, "1");
    }
    answer.body(body.to_string().into()).expect("the status and the headers are valid")
}
