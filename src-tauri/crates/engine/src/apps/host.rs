//! Serves apps from a loopback port, so that none shares an origin or a protocol with the window.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use tokio::sync::OnceCell;
use tooldesk_core::{
    Result,
    apps::{AppResource, Domains},
    message,
};

use crate::{
    desk::random_bytes,
    lock,
    loopback::{self, Socket},
};

/// The window withdraws the page of an app that it closes, unless it is reloaded. Past this, the oldest go.
const MOST_PAGES: usize = 64;
const PRELUDE: &str = include_str!("prelude.js");

struct Page {
    /// Random, since any local program can reach the port.
    path: String,
    html: String,
    policy: String,
    domains: Domains,
}

type Pages = Arc<Mutex<VecDeque<Page>>>;

#[derive(Default)]
pub(crate) struct Host {
    origin: OnceCell<String>,
    pages: Pages,
}

impl Host {
    /// Returns the page's URL.
    pub async fn publish(&self, resource: &AppResource) -> Result<String> {
        let start = || async {
            let socket = Socket::open(0).await?;
            let origin = loopback::origin(socket.port);
            socket.serve_until_exit(Router::new().route("/{path}", get(page)).with_state(self.pages.clone()));
            Ok(origin)
        };
        let no_port = |cause: std::io::Error| message!("app-no-port", cause = cause);
        let origin = self.origin.get_or_try_init(start).await.map_err(no_port)?;
        let path = hex::encode(random_bytes::<24>());
        let url = format!("{origin}/{path}");
        let (policy, domains) = (resource.policy.clone(), resource.domains.clone());
        let page = Page { path, html: with_prelude(&resource.html), policy, domains };
        let mut pages = lock(&self.pages);
        pages.push_front(page);
        pages.truncate(MOST_PAGES);
        Ok(url)
    }

    pub fn withdraw(&self, url: &str) {
        lock(&self.pages).retain(|page| !url.ends_with(&page.path));
    }

    pub fn lets_frame(&self, url: &str) -> bool {
        lock(&self.pages).iter().any(|page| page.domains.lets_frame(url))
    }
}

/// The prelude adds no line, so an error's line is that of the app's source. A parser skips the second doctype.
fn with_prelude(html: &str) -> String {
    let (script, html) = (BASE64_STANDARD.encode(PRELUDE), html.trim_start_matches('\u{feff}'));
    format!(r#"<!doctype html><script src="data:text/javascript;base64,{script}"></script>{html}"#)
}

async fn page(State(pages): State<Pages>, Path(path): Path<String>) -> Response {
    let pages = lock(&pages);
    let Some(page) = pages.iter().find(|page| page.path == path) else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, &page.policy),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_DNS_PREFETCH_CONTROL, "off"),
    ];
    (headers, page.html.clone()).into_response()
}
