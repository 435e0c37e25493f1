//! Serves apps from a loopback port, so that none shares an origin or a protocol with the window.

use std::{
    collections::VecDeque,
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{net::TcpListener, sync::OnceCell};
use tooldesk_core::{Result, apps::AppResource, message};

use crate::desk::random_bytes;

/// A frame loads its page at once, so only the latest few are kept.
const MOST_PAGES: usize = 8;

struct Page {
    /// Random, since any local program can reach the port.
    path: String,
    html: String,
    policy: String,
}

type Pages = Arc<Mutex<VecDeque<Page>>>;

#[derive(Default)]
pub(crate) struct Host {
    address: OnceCell<SocketAddr>,
    pages: Pages,
}

impl Host {
    /// Returns the page's URL.
    pub async fn publish(&self, resource: &AppResource) -> Result<String> {
        let start = || async {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
            let address = listener.local_addr();
            let router = Router::new().route("/{path}", get(page)).with_state(self.pages.clone());
            tokio::spawn(axum::serve(listener, router).into_future());
            address
        };
        let address =
            self.address.get_or_try_init(start).await.map_err(|cause| message!("app-no-port", cause = cause))?;
        let path = hex::encode(random_bytes::<24>());
        let url = format!("http://{address}/{path}");
        let mut pages = self.pages.lock().expect("listing pages does not panic");
        pages.push_front(Page { path, html: resource.html.clone(), policy: resource.policy.clone() });
        pages.truncate(MOST_PAGES);
        Ok(url)
    }
}

async fn page(State(pages): State<Pages>, Path(path): Path<String>) -> Response {
    let pages = pages.lock().expect("listing pages does not panic");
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
