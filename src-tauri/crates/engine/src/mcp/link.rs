//! One session's line to its server: it keeps what went and came, on any transport.

use std::{
    collections::HashMap,
    mem,
    sync::{Arc, Mutex, MutexGuard},
};

use serde_json::{Value, json};
use tokio::{sync::oneshot, time::timeout};
use tokio_util::sync::CancellationToken;
use tooldesk_core::{
    json::JsonText,
    limits,
    model::{Exchange, Failure, ServerLine, ServerLineKind},
    platforms::mcp::read_notification,
    wire::{Header, PreparedRequest, Reply},
};

use super::{
    endpoint::Endpoint,
    lock,
    monitor::Monitor,
    record::{Record, Recorded},
    session::GRACE,
};
use crate::sender::{StepTimes, exchange_of};

pub(super) const DISCOVER: &str = "server/discover";
pub(super) const STATELESS_REVISION: &str = "2026-07-28";

pub(super) struct Link {
    endpoint: Mutex<Endpoint>,
    pub monitor: Arc<Monitor>,
    /// Fires when the server has answered the request for its own stream, either way.
    pub listening: CancellationToken,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    records: Vec<Record>,
    /// No run wants what is sent between requests.
    pub is_idle: bool,
    awaited: Option<Awaited>,
    /// A discovery that was not answered in time, and yet may be.
    abandoned: Option<Awaited>,
    /// The awaited response as it came. rmcp's types would drop unknown members and refuse a whole list for one bad tool.
    pub response: Option<Value>,
    /// The server's requests as they came, by id.
    pub questions: HashMap<String, Value>,
    pub argument_headers: Vec<Header>,
    pub has_session_id: bool,
    /// Discovery has said so, in time or late.
    pub is_stateless: bool,
    /// The server has opened a stream of its own, now or earlier.
    pub has_streamed: bool,
    /// The server's own stream, if it was refused to this endpoint's token, and how to have it asked for again.
    refused_stream: Option<(Endpoint, oneshot::Sender<Asking>)>,
}

/// Held until the server has answered the request for its stream.
type Asking = oneshot::Sender<()>;

/// The request that waits for its response.
struct Awaited {
    id: Value,
    method: String,
    progress_token: Value,
    record: Record,
}

impl Link {
    pub fn new(endpoint: Endpoint, monitor: Arc<Monitor>) -> Self {
        Self { endpoint: Mutex::new(endpoint), monitor, listening: CancellationToken::new(), state: Mutex::default() }
    }

    pub fn endpoint(&self) -> MutexGuard<'_, Endpoint> {
        lock(&self.endpoint)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Makes ready for a request. `endpoint` is the same one, with its latest token.
    pub fn begin(&self, endpoint: &Endpoint, argument_headers: &[Header]) {
        self.endpoint().clone_from(endpoint);
        let mut state = self.state();
        (state.is_idle, state.awaited, state.response) = (false, None, None);
        state.argument_headers = argument_headers.to_vec();
    }

    /// Waits for another token than the one that `refused` has. `None` if the session ends first.
    pub async fn wait_for_token(&self, refused: Endpoint) -> Option<Asking> {
        let (wake, woken) = oneshot::channel();
        self.state().refused_stream = Some((refused, wake));
        self.listening.cancel();
        self.monitor.ended.run_until_cancelled(woken).await?.ok()
    }

    /// Opens the server's own stream if a new token allows that. The next request's questions may come on it.
    pub async fn reopen_stream(&self) {
        let endpoint = self.endpoint().clone();
        let waiting = self.state().refused_stream.take_if(|(refused, _)| !refused.has_same_token(&endpoint));
        if let Some((_, wake)) = waiting {
            let (asking, answered) = oneshot::channel();
            wake.send(asking).ok();
            timeout(GRACE, answered).await.ok();
        }
    }

    /// Starts the record of a request, with the message that it carries if it has one.
    pub fn record(&self, exchange: Exchange, message: Option<&Value>, leads: bool) -> Record {
        let (record, mut state) = (Record::start(exchange, leads), self.state());
        if let Some(message) = message.filter(|_| leads) {
            state.response = None;
            state.awaited = request_id(message).map(|id| Awaited {
                id: id.clone(),
                method: message["method"].as_str().unwrap_or_default().to_owned(),
                progress_token: message["params"]["_meta"]["progressToken"].clone(),
                record: record.clone(),
            });
        }
        if !state.is_idle {
            state.records.push(record.clone());
        }
        record
    }

    pub async fn send(
        &self,
        prepared: &PreparedRequest,
        message: Option<&Value>,
        leads: bool,
    ) -> Result<Recorded, Failure> {
        let (sender, now) = {
            let endpoint = self.endpoint();
            (endpoint.sender.clone(), endpoint.clock.now().as_millisecond())
        };
        let is_wanted = !self.state().is_idle;
        let record = self.record(exchange_of(prepared, now), message, leads);
        let opened = sender.open(prepared, &record.marks()).await;
        if is_wanted {
            record.settle(opened.as_ref().map(|open_reply| open_reply.reply.clone()).map_err(Failure::clone));
        }
        opened.map(|open_reply| Recorded { open_reply, record })
    }

    /// The exchanges since the last time, with the leading one last, and what came of that one. `cut` says why it
    /// was cut short, if it was.
    pub fn take_exchanges(
        &self,
        cut: impl FnOnce(&StepTimes) -> Option<Failure>,
    ) -> (Vec<Exchange>, Option<Result<Reply, Failure>>) {
        let mut records = {
            let mut state = self.state();
            state.is_idle = true;
            mem::take(&mut state.records)
        };
        if let Some(index) = records.iter().rposition(Record::leads) {
            records[index..].rotate_left(1);
        }
        if let Some(last) = records.last()
            && let Some(failure) = cut(&last.marks())
        {
            last.settle(Err(failure));
        }
        let (exchanges, mut outcomes): (_, Vec<_>) = records.iter().map(Record::take).unzip();
        (exchanges, outcomes.pop().flatten())
    }

    /// Stops waiting for the answer to a discovery, and gives what makes rmcp go on. `None` if it has been answered.
    pub fn abandon_discovery(&self) -> Option<Value> {
        let mut state = self.state();
        let discovery = state.awaited.take_if(|awaited| awaited.method == DISCOVER)?;
        Some(initialize_instead(&state.abandoned.insert(discovery).id))
    }

    /// Keeps a message from the server as it came, and gives what rmcp needs to see of it. `text` is for a transport
    /// on which a response is not in its request's reply.
    pub fn sift(&self, message: Value, text: Option<&str>) -> Option<Value> {
        if message["method"].is_string() {
            return self.sift_call(message);
        }
        let mut state = self.state();
        let answers = |awaited: &mut Awaited| is_response_to(&awaited.id, &message);
        let late = state.abandoned.take_if(answers);
        let is_late = late.is_some();
        let Awaited { id, method, record, .. } = late.or_else(|| state.awaited.take_if(answers))?;
        text.inspect(|text| record.add_response(text, message["error"].is_object()));
        state.is_stateless |= is_stateless_server(&method, &message);
        Some(match method.as_str() {
            _ if is_late => return None,
            DISCOVER if !state.is_stateless => initialize_instead(&id),
            DISCOVER | "initialize" => state.response.insert(message).clone(),
            _ => {
                state.response = Some(message);
                json!({"jsonrpc": "2.0", "id": id, "result": {}})
            }
        })
    }

    /// For the server's own requests and notifications.
    fn sift_call(&self, message: Value) -> Option<Value> {
        let (method, params) = (message["method"].as_str().unwrap_or_default(), &message["params"]);
        let is_awaited = |awaited: &Awaited| id_text(&awaited.progress_token) == id_text(&params["progressToken"]);
        match method {
            "ping" => {}
            // A cancelled call may go on for a while.
            "notifications/progress" if !self.state().awaited.as_ref().is_some_and(is_awaited) => {}
            _ => {
                let (kind, text) = read_notification(&message);
                let is_relayed = kind != ServerLineKind::Message && text.len() <= limits::RELAYED_LINE_BYTES;
                self.add_line(kind, &text, is_relayed.then(|| JsonText::compact(params)));
            }
        }
        if method == "notifications/tools/list_changed" {
            self.monitor.set_tools_changed(true);
        }
        let Some(id) = request_id(&message) else { return (method == "notifications/cancelled").then_some(message) };
        let bare = json!({"jsonrpc": "2.0", "id": id, "method": method});
        self.state().questions.insert(id_text(id), message);
        Some(bare)
    }

    /// Adds to what the server has said. It is masked before it is cut, so that no start of a secret is left.
    pub fn hear(&self, kind: ServerLineKind, text: &str) {
        self.add_line(kind, text, None);
    }

    fn add_line(&self, kind: ServerLineKind, text: &str, mut params: Option<JsonText>) {
        let endpoint = self.endpoint();
        params.iter_mut().for_each(|params| endpoint.masker.mask_json(params));
        let masked = endpoint.masker.mask(text);
        let text = match masked.char_indices().nth(limits::SERVER_LINE_CHARS) {
            Some((end, _)) => format!("{}…", &masked[..end]),
            None => masked.into_owned(),
        };
        self.monitor.add_line(ServerLine { at: endpoint.clock.now().as_millisecond(), kind, text, params });
    }

    /// Ends the session.
    pub fn fail(&self, mut failure: Failure) {
        failure.message.args.values_mut().for_each(|text| self.endpoint().masker.mask_in_place(text));
        self.monitor.fail(failure);
    }
}

/// A notification and a response have none.
pub(super) fn request_id(message: &Value) -> Option<&Value> {
    message.get("id").filter(|_| message["method"].is_string())
}

/// Whether the work waits for this message of the client's.
pub(super) fn leads(message: &Value) -> bool {
    request_id(message).is_some() || message["method"] == "notifications/initialized"
}

/// An id as text, since some servers return a number as a string.
fn id_text(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}

/// A server that refuses a request before reading its id answers with none.
pub(super) fn is_response_to(id: &Value, message: &Value) -> bool {
    let is_error = message["error"]["code"].is_number();
    let is_ours = id_text(&message["id"]) == id_text(id) || is_error && message["id"].is_null();
    is_ours && (is_error || message.get("result").is_some())
}

/// A slow program may refuse `initialize`, naming its revisions, before it answers the discovery that came first.
fn is_stateless_server(method: &str, response: &Value) -> bool {
    let revisions = match method {
        DISCOVER => response["result"]["supportedVersions"].as_array(),
        "initialize" => response["error"]["data"]["supported"].as_array(),
        _ => None,
    };
    revisions.is_some_and(|revisions| revisions.iter().any(|revision| revision == STATELESS_REVISION))
}

/// Older servers refuse discovery in every way there is. This is the one refusal that makes rmcp try `initialize`.
pub(super) fn initialize_instead(id: &Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32601, "message": "Method not found"}})
}
