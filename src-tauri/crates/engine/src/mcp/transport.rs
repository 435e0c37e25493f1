//! rmcp's HTTP backend. The stock one would follow redirects, drop the body of a 401 and show nothing of what it sent.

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
use tooldesk_core::{json, wire::Header};

use super::link::{DISCOVER, Link, Recorded, initialize_instead, is_response_to};

const SESSION_ID: &str = "Mcp-Session-Id";

type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;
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

fn is_stream(recorded: &Recorded) -> bool {
    let content_type = recorded.reply().header("content-type").unwrap_or_default();
    recorded.reply().is_success() && content_type.to_ascii_lowercase().starts_with("text/event-stream")
}

async fn read_to_end(recorded: &mut Recorded) -> Result<(), Error> {
    while recorded.chunk().await.map_err(failed)?.is_some() {}
    Ok(())
}

impl Backend {
    async fn send(
        &self,
        method: &str,
        headers: Vec<Header>,
        body: Option<String>,
        leads: bool,
    ) -> Result<Recorded, Error> {
        let sealed = self.0.endpoint.seal(method, headers, body).map_err(failed)?;
        self.0.send(&sealed, leads).await.map_err(failed)
    }

    fn events(&self, recorded: Recorded) -> Events {
        let parser = recorded.parser();
        let chunks = stream::try_unfold(recorded, |mut recorded| async move {
            let chunk = recorded.chunk().await.map_err(|_| io::Error::from(io::ErrorKind::ConnectionAborted))?;
            Ok::<_, io::Error>(chunk.map(|chunk| (chunk, recorded)))
        });
        let link = self.0.clone();
        let sift = move |mut event: Sse| {
            let data = event.data.take().map(|data| parser.parse(&data)).transpose();
            let message = data.map_err(|_| SseError::Body(io::Error::from(io::ErrorKind::FileTooLarge).into()))?;
            event.data = message.flatten().map(|message| link.sift(message).to_string());
            Ok(event)
        };
        SseStream::from_bytes_stream(chunks).and_then(move |event| future::ready(sift(event))).boxed()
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
        let id = message.get("id").filter(|_| !method.is_empty());
        let mut headers = headers_of(session_id, &protocol_headers);
        if protocol_headers.contains_key(&HeaderName::from_static("mcp-name")) {
            headers.extend(self.0.state().argument_headers.iter().cloned());
        }
        let leads = id.is_some() || method == "notifications/initialized";
        if leads {
            let mut state = self.0.state();
            (state.awaited, state.response) = (id.map(|id| (id.clone(), method.to_owned())), None);
        }
        let mut recorded = self.send("POST", headers, Some(message.to_string()), leads).await?;
        let session_id = recorded.reply().header(SESSION_ID).map(str::to_owned);
        self.0.state().has_session_id |= method == "initialize" && session_id.is_some();
        if is_stream(&recorded) {
            return Ok(match id {
                Some(_) => StreamableHttpPostResponse::Sse(self.events(recorded), session_id),
                None => StreamableHttpPostResponse::Accepted,
            });
        }
        read_to_end(&mut recorded).await?;
        let reply = recorded.reply();
        let Some(id) = id else {
            return if reply.is_success() { Ok(StreamableHttpPostResponse::Accepted) } else { Err(failed(())) };
        };
        // Under another status than a 2xx, only an error is believed.
        let is_believed = |response: &Value| reply.is_success() || response["error"].is_object();
        let response = match recorded.parser().parse(&reply.text().unwrap_or_default()).map_err(failed)? {
            _ if matches!(reply.status, 300..=399 | 401 | 403 | 429) => return Err(failed(())),
            Some(response) if is_response_to(id, &response) && is_believed(&response) => self.0.sift(response),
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
        read_to_end(&mut self.send("DELETE", headers_of(Some(session_id), &protocol_headers), None, false).await?).await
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
        headers.extend(last_event_id.map(|id| Header::new("Last-Event-Id", id)));
        let _answered = self.0.listening.drop_guard_ref();
        match self.send("GET", headers, None, false).await {
            Ok(recorded) if is_stream(&recorded) => return Ok(self.events(recorded)),
            Ok(mut refusal) => read_to_end(&mut refusal).await.unwrap_or_default(),
            Err(_) => {}
        }
        // Any other error would make rmcp ask again and again.
        Err(StreamableHttpError::ServerDoesNotSupportSse)
    }
}
