//! The requests that the listener refuses by their head alone.

use std::time::{Duration, Instant};

use http::{Method, StatusCode, header, request::Parts};
use tooldesk_core::{Message, limits, message, wire::address::Reach};
use url::{Host, Url};

pub(super) type Refusal = (StatusCode, Message);

/// Counts the requests of the present second.
pub(super) struct Rate {
    since: Instant,
    count: usize,
}

impl Rate {
    pub fn new() -> Self {
        Self { since: Instant::now(), count: 0 }
    }

    pub fn admit(&mut self) -> Result<(), Refusal> {
        if self.since.elapsed() >= Duration::from_secs(1) {
            *self = Self::new();
        }
        self.count += 1;
        let too_often =
            || (StatusCode::TOO_MANY_REQUESTS, message!("incoming-too-often", count = limits::INCOMING_PER_SECOND));
        if self.count > limits::INCOMING_PER_SECOND { Err(too_often()) } else { Ok(()) }
    }
}

pub(super) fn too_large() -> Refusal {
    (StatusCode::PAYLOAD_TOO_LARGE, message!("incoming-too-large", limit = limits::INCOMING_BODY_BYTES / limits::MIB))
}

/// `port` is the listener's, and `handler` the origin that it passes requests on to.
pub(super) fn check(head: &Parts, port: u16, handler: Option<&Url>) -> Result<(), Refusal> {
    let text = |name: &str| head.headers.get(name).and_then(|value| value.to_str().ok());
    if head.method == Method::CONNECT || head.uri.authority().is_some() || !head.uri.path().starts_with('/') {
        return Err((StatusCode::BAD_REQUEST, message!("incoming-not-a-path")));
    }
    let scheme = handler.map_or("http", Url::scheme);
    let url_of = |name: &str| Url::parse(&format!("{scheme}://{}", text(name)?)).ok();
    let is_of_page = text("origin").is_some_and(|origin| origin == "null" || origin.contains("://"))
        || text("sec-fetch-site").is_some_and(|site| site != "none");
    if is_of_page {
        return Err((StatusCode::FORBIDDEN, message!("incoming-from-page")));
    }
    // A page whose own name has been pointed at this machine sends neither header, and could read the handler's answers.
    if url_of("host").is_some_and(|url| url.port() == Some(port) && has_public_name(&url)) {
        return Err((StatusCode::FORBIDDEN, message!("incoming-public-name")));
    }
    // It was sent to the handler's address and came here. Tunnels can be told to write `localhost` there, though.
    let is_own = |handler: &&Url| {
        ["host", "x-forwarded-host"].into_iter().filter_map(url_of).any(|called| called.origin() == handler.origin())
    };
    if handler.filter(|url| url.domain().is_some_and(|name| name != "localhost")).filter(is_own).is_some() {
        return Err((StatusCode::LOOP_DETECTED, message!("incoming-loop")));
    }
    let length = text(header::CONTENT_LENGTH.as_str()).and_then(|length| length.parse::<u64>().ok());
    if length.is_some_and(|length| length > limits::INCOMING_BODY_BYTES as u64) { Err(too_large()) } else { Ok(()) }
}

/// Containers reach their host by a name in `.internal`, which nobody can register.
fn has_public_name(url: &Url) -> bool {
    let Some(Host::Domain(name)) = url.host() else { return false };
    Reach::of_name(name) == Reach::Public && name.contains('.') && !name.ends_with(".internal")
}
