//! HTTP+SSE, of 2024-11-05: the server's messages come on one stream, which first says where to POST the client's.

use std::{io, sync::Arc, time::Duration};

use futures_util::StreamExt;
use serde_json::Value;
use tokio::{
    sync::{Mutex, mpsc},
    time::timeout,
};
use tooldesk_core::{
    message,
    model::{FailedStep, Failure},
    platforms::mcp::posting_url,
};

use super::{
    duplex::{self, Duplex},
    link::{Link, leads},
    record,
    session::{GRACE, Session},
    streamable::{self, Events},
};

/// A server of this kind sends its first event at once. Any other stream may stay silent.
const FIRST_EVENT_WAIT: Duration = Duration::from_secs(5);

/// Held while a request's POST is on its way.
type Posting = Arc<Mutex<()>>;

/// Why it failed is in the link, which has streamed only if the server is of this kind.
pub(super) async fn open(link: &Arc<Link>) -> Result<Session, String> {
    let (named, events) = listen(link).await.ok_or_else(String::new)?;
    link.state().has_streamed = true;
    let url = posting_url(&link.endpoint().url, &named);
    let url = url.map_err(|message| link.fail(Failure { step: FailedStep::Refused, message }));
    let url: Arc<str> = url.map_err(|()| String::new())?.into();

    let ((sifted, inbox), posting) = (duplex::inbox(), Posting::default());
    let reading = read(link.clone(), events, sifted, posting.clone());
    let ended = link.monitor.ended.clone();
    tokio::spawn(ended.run_until_cancelled_owned(reading));
    let poster = link.clone();
    let deliver = move |message| Box::pin(post(poster.clone(), url.clone(), message, posting.clone())) as _;
    Session::open(link, Duplex::new(inbox, deliver), false).await
}

/// What the `endpoint` event names, and the rest of the stream.
async fn listen(link: &Link) -> Option<(String, Events)> {
    let prepared = link.endpoint().prepare("GET", Vec::new(), None).ok()?;
    let mut recorded = link.send(&prepared, None, true).await.ok()?;
    if !recorded.is_stream() {
        recorded.read_to_end().await.ok();
        return None;
    }
    let mut events = streamable::events(recorded);
    let first = async {
        loop {
            let event = events.next().await?.ok()?;
            if let Some(data) = event.data {
                return (event.event.as_deref() == Some("endpoint")).then_some(data);
            }
        }
    };
    Some((timeout(FIRST_EVENT_WAIT, first).await.ok()??, events))
}

async fn post(link: Arc<Link>, url: Arc<str>, message: Value, posting: Posting) -> io::Result<()> {
    // The cause is in the link's record of the exchange.
    let failed = || io::Error::from(io::ErrorKind::ConnectionAborted);
    let prepared = link.endpoint().prepare_for(&url, "POST", Vec::new(), Some(message.to_string()));
    let _posting = posting.try_lock();
    let sent = link.send(&prepared.map_err(|_| failed())?, Some(&message), leads(&message)).await;
    let mut recorded = sent.map_err(|_| failed())?;
    recorded.read_to_end().await.map_err(|_| failed())?;
    if recorded.reply().is_success() { Ok(()) } else { Err(failed()) }
}

async fn read(link: Arc<Link>, mut events: Events, sifted: mpsc::Sender<Value>, posting: Posting) {
    while let Some(Ok(event)) = events.next().await {
        let Some(text) = event.data else { continue };
        let message = match record::parse(&text) {
            Ok(Some(message)) => message,
            Ok(None) => continue,
            Err(failure) => return link.fail(failure),
        };
        // A response may overtake the reply to its POST, which the record needs first.
        if !message["method"].is_string() {
            drop(timeout(GRACE, posting.lock()).await);
        }
        if let Some(message) = link.sift(message, Some(&text)) {
            sifted.send(message).await.ok();
        }
    }
    link.fail(Failure { step: FailedStep::Transfer, message: message!("mcp-ended-stream") });
}
