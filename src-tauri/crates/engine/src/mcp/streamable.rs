//! rmcp's backend for Streamable HTTP. The stock one would follow redirects, drop the body of a 401 and show nothing of
//! what it sent.

use std::{collections::HashMap, io, sync::Arc};

use futures_util::{
    StreamExt, TryStreamExt, future,
    stream::{self, BoxStream},
};
use http::{HeaderName, HeaderValue};
use rmcp::{
    model::ClientJsonRpcMessage,
    transport::streamable_http_client::{
        SseError, StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse,
    },
};
use serde_json::Value;
use sse_stream::{Sse, SseStream};
use tooldesk_core::{
    json, message,
    model::{FailedStep, Failure},
    platforms::mcp::says_session_is_gone,
    wire::Header,
};

use super::{
    link::{DISCOVER, Link, initialize_instead, is_response_to, leads, request_id},
    record::Recorded,
};

const SESSION_ID: &str = "Mcp-Session-Id";

type Headers = HashMap<HeaderName, HeaderValue>;
pub(super) type Events = BoxStream<'static, Result<Sse, SseError>>;
type Error = StreamableHttpError<io::Error>;

/// The cause is in the link's record of the exchange, which is what the user is shown.
fn failed<T>(_cause: T) -> Error {
    StreamableHttpError::UnexpectedEndOfStream
}

#[derive(Clone)]
pub(super) struct Backend(pub Arc<Link>);

fn headers_of(session_id: Option<Arc<str>>, protocol: &Headers) -> Vec<Header> {
    let title_case = |name: &HeaderName| {
        let words = name.as_str().split_inclusive('-');
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>()
    };
    let mut headers: Vec<_> =
        protocol.iter().map(|(name, value)| Header::new(title_case(name), json::decode(value.as_bytes()))).collect();
    headers.extend(session_id.map(|id| Header::new(SESSION_ID, &*id)));
    headers.sort_by(|one, other| one.name.cmp(&other.name));
    headers
}

/// The events of a reply that is a stream.
pub(super) fn events(recorded: Recorded) -> Events {
    let chunks = stream::try_unfold(recorded, |mut recorded| async move {
        let chunk = recorded.chunk().await.map_err(|_| io::Error::from(io::ErrorKind::ConnectionAborted))?;
        Ok::<_, io::Error>(chunk.map(|chunk| (chunk, recorded)))
    });
    SseStream::from_bytes_stream(chunks).boxed()
}

impl Backend {
    async fn send(&self, method: &str, headers: Vec<Header>, message: Option<&Value>) -> Result<Recorded, Failure> {
        let prepared = self.0.endpoint().prepare(method, headers, message.map(Value::to_string));
        let prepared = prepared.map_err(|error| Failure { step: FailedStep::Refused, message: error.message })?;
        self.0.send(&prepared, message, message.is_some_and(leads)).await
    }

    fn messages(&self, recorded: Recorded) -> Events {
        let (link, record) = (self.0.clone(), recorded.record.clone());
        let sift = move |mut event: Sse| {
            let data = event.data.take().map(|data| record.parse(&data)).transpose();
            let message = data.map_err(|_| SseError::Body(io::Error::from(io::ErrorKind::FileTooLarge).into()))?;
            event.data = message.flatten().and_then(|message| link.sift(message, None)).map(|it| it.to_string());
            Ok(event)
        };
        events(recorded).and_then(move |event| future::ready(sift(event))).boxed()
    }

    /// Between calls, a stream that cannot be opened again is the only sign that the session is gone.
    fn lose_stream(&self, failure: Failure) {
        let is_the_sign = {
            let state = self.0.state();
            state.has_streamed && state.is_idle
        };
        if is_the_sign {
            self.0.fail(failure);
        }
    }
}

impl StreamableHttpClient for Backend {
    type Error = io::Error;

    async fn post_message(
        &self,
        _uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session_id: Option<Arc<str>>,
        _auth_header: Option<String>,
        protocol_headers: Headers,
    ) -> Result<StreamableHttpPostResponse, Error> {
        let message = serde_json::to_value(&message)?;
        let method = message["method"].as_str().unwrap_or_default();
        let id = request_id(&message);
        let mut headers = headers_of(session_id, &protocol_headers);
        if protocol_headers.contains_key(&HeaderName::from_static("mcp-name")) {
            headers.extend(self.0.state().argument_headers.iter().cloned());
        }
        let mut recorded = self.send("POST", headers, Some(&message)).await.map_err(failed)?;
        let session_id = recorded.reply().header(SESSION_ID).map(str::to_owned);
        self.0.state().has_session_id |= method == "initialize" && session_id.is_some();
        if recorded.is_stream() {
            return Ok(match id {
                Some(_) => StreamableHttpPostResponse::Sse(self.messages(recorded), session_id),
                None => StreamableHttpPostResponse::Accepted,
            });
        }
        recorded.read_to_end().await.map_err(failed)?;
        let reply = recorded.reply();
        let Some(id) = id else {
            return if reply.is_success() { Ok(StreamableHttpPostResponse::Accepted) } else { Err(failed(())) };
        };
        // Under another status than a 2xx, only an error is believed.
        let is_believed = |response: &Value| reply.is_success() || response["error"].is_object();
        let response = match recorded.record.parse(&reply.text().unwrap_or_default()).map_err(failed)? {
            _ if matches!(reply.status, 300..=399 | 401 | 403 | 429) => return Err(failed(())),
            Some(response) if is_response_to(id, &response) && is_believed(&response) => {
                self.0.sift(response, None).ok_or_else(|| failed(()))?
            }
            _ if method == DISCOVER => initialize_instead(id),
            _ => return Err(failed(())),
        };
        Ok(StreamableHttpPostResponse::Json(serde_json::from_str(&response.to_string())?, session_id))
    }

    async fn delete_session(
        &self,
        _uri: Arc<str>,
        session_id: Arc<str>,
        _auth_header: Option<String>,
        protocol_headers: Headers,
    ) -> Result<(), Error> {
        let sent = self.send("DELETE", headers_of(Some(session_id), &protocol_headers), None).await;
        sent.map_err(failed)?.read_to_end().await.map_err(failed)
    }

    async fn get_stream(
        &self,
        _uri: Arc<str>,
        session_id: Option<Arc<str>>,
        last_event_id: Option<String>,
        _auth_header: Option<String>,
        protocol_headers: Headers,
    ) -> Result<Events, Error> {
        let mut headers = headers_of(session_id, &protocol_headers);
        // Any other resumes a call, which cannot wait for the next one's token.
        let is_servers_own = last_event_id.is_none() || self.0.state().is_idle;
        headers.extend(last_event_id.map(|id| Header::new("Last-Event-Id", id)));
        let _answered = self.0.listening.drop_guard_ref();
        let mut asking = None;
        loop {
            let sent_as = self.0.endpoint().clone();
            match self.send("GET", headers.clone(), None).await {
                Ok(recorded) if recorded.is_stream() => {
                    self.0.state().has_streamed = true;
                    return Ok(self.messages(recorded));
                }
                Ok(mut refusal) => {
                    refusal.read_to_end().await.ok();
                    if says_session_is_gone(refusal.reply()) {
                        self.lose_stream(Failure {
                            step: FailedStep::Transfer,
                            message: message!("mcp-ended-forgotten"),
                        });
                    } else if refusal.reply().status == 401 && is_servers_own {
                        drop(asking);
                        asking = self.0.wait_for_token(sent_as).await;
                        if asking.is_some() {
                            continue;
                        }
                    }
                }
                Err(failure) if failure.step == FailedStep::Connect => self.lose_stream(failure),
                Err(_) => {}
            }
            // Any other error would make rmcp ask again and again.
            return Err(StreamableHttpError::ServerDoesNotSupportSse);
        }
    }
}
