//! The page on this computer that the provider sends the browser back to.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use tokio::{sync::mpsc, task::JoinSet};
use tokio_util::sync::CancellationToken;
use tooldesk_core::{
    Message, ProblemKind, Result, message,
    model::Secret,
    oauth::{self, Provider, Redirect},
};

use crate::{Words, loopback::Socket};

/// How long the browser gets to read its page, once its answer is in.
const LAST_PAGE: Duration = Duration::from_secs(1);

pub struct Callback {
    sockets: Vec<Socket>,
    path: String,
    pub url: String,
}

struct Expected {
    path: String,
    state: String,
    provider: Provider,
    answers: mpsc::Sender<Result<Secret>>,
}

impl Callback {
    pub async fn listen(redirect: Redirect) -> Result<Self> {
        let failed = |cause: std::io::Error| message!("oauth-port-busy", port = redirect.port, cause = cause);
        let first = Socket::open_at(redirect.addresses[0], redirect.port).await.map_err(failed)?;
        let port = first.port;
        let mut sockets = vec![first];
        for address in &redirect.addresses[1..] {
            match Socket::open_at(*address, port).await {
                Err(cause) if cause.kind() == std::io::ErrorKind::AddrInUse => return Err(failed(cause).into()),
                // A computer may have no IPv6.
                other => sockets.extend(other.ok()),
            }
        }
        Ok(Self { sockets, url: redirect.url(port), path: redirect.path })
    }

    /// The code of the first answer that has this `state`. Dropping the future frees the port.
    pub async fn code(self, state: &str, provider: Provider) -> Result<Secret> {
        let (answers, mut answered) = mpsc::channel(1);
        let expected = Arc::new(Expected { path: self.path, state: state.to_owned(), provider, answers });
        let (end, mut servers) = (CancellationToken::new(), JoinSet::new());
        for socket in self.sockets {
            let serving = socket.serve(Router::new().fallback(answer).with_state(expected.clone()), end.clone());
            servers.spawn(async { serving.await.ended().await });
        }
        let ending = end.drop_guard();
        let code = answered.recv().await.expect("a sender is held here");
        drop(ending);
        tokio::time::timeout(LAST_PAGE, servers.join_all()).await.ok();
        code
    }
}

async fn answer(State(expected): State<Arc<Expected>>, uri: Uri) -> Response {
    if uri.path() != expected.path {
        return StatusCode::NOT_FOUND.into_response();
    }
    let query: HashMap<_, _> = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).collect();
    let value = |name: &str| query.get(name).map(|value| &**value).filter(|value| !value.is_empty());
    // Any page can send a browser here, so this ends nothing.
    if value("state") != Some(&expected.state) {
        return page(StatusCode::BAD_REQUEST, &message!("oauth-page-stale"));
    }
    let code = match (value("error"), value("code")) {
        (Some(error), _) => Err(oauth::provider_error(error, value("error_description").unwrap_or_default())),
        (None, Some(code)) => Ok(Secret::from(code)),
        (None, None) => Err(message!("oauth-no-code")),
    };
    let code = expected.provider.check_answer(value("iss")).and(code);
    let said = if code.is_ok() { message!("oauth-page-done") } else { message!("oauth-page-failed") };
    expected.answers.try_send(code.map_err(|message| message.because(ProblemKind::Failed))).ok();
    page(StatusCode::OK, &said)
}

/// It holds only Tooldesk's own words.
fn page(status: StatusCode, message: &Message) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CONNECTION, "close"),
    ];
    let html = format!(
        "<!doctype html><meta name=color-scheme content='light dark'><title>Tooldesk</title>\
         <p style='font:18px system-ui;text-align:center;margin:30vh 2em 0'>{}",
        Words::of_user().say(message)
    );
    (status, headers, html).into_response()
}
