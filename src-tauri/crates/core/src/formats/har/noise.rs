//! What a browser sends that is no part of an API.

use std::collections::BTreeSet;

use super::entry::{HarEntry, HarRequest};
use crate::{
    Finding,
    credentials::{is_among, is_tracker},
    excerpt::excerpt,
    formats::requests::NamedValue,
    message,
    platforms::http::{is_client_header, template::UrlTemplate},
};

/// As `_resourceType` and `Sec-Fetch-Dest` have them.
const ASSET_KINDS: &str = "image font stylesheet style script media video audio track texttrack manifest worker \
    serviceworker sharedworker";
const ASSET_TYPES: [&str; 8] =
    ["image/", "font", "audio/", "video/", "text/css", "javascript", "wasm", "manifest+json"];
const ASSET_EXTENSIONS: &str =
    "js mjs css map png jpg jpeg gif svg webp avif ico woff woff2 ttf otf eot mp4 webm mp3 wasm";
const HEADERS: &str = "user-agent accept-encoding accept-language priority dnt te pragma cache-control \
    upgrade-insecure-requests proxy-connection keep-alive alt-used x-client-data traceparent tracestate baggage \
    sentry-trace newrelic";
const HEADER_STARTS: [&str; 4] = ["sec-", "x-datadog-", "x-b3-", "x-browser-"];

#[derive(Default)]
pub struct Noise {
    assets: usize,
    pages: usize,
    preflights: usize,
    /// Sockets, beacons and URLs that are not HTTP.
    others: usize,
    /// The names of the headers and cookies that were left out.
    names: BTreeSet<String>,
}

impl Noise {
    /// Counts an entry that is no call of an API.
    pub fn passes_over(&mut self, HarEntry { request, response, resource_type }: &HarEntry) -> bool {
        let kind = Some(resource_type.as_str()).filter(|it| !it.is_empty()).or(request.header("sec-fetch-dest"));
        let (kind, reply) = (kind.unwrap_or_default(), &response.content.mime_type);
        let extension = UrlTemplate::new(&request.url).path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_get = request.method == "GET";
        // A script may well fetch an image or a piece of HTML from an API.
        let is_by_script = is_among("xhr fetch empty", kind);
        let is_asset = is_among(ASSET_KINDS, kind)
            || is_among(ASSET_EXTENSIONS, &extension.to_ascii_lowercase()) && !reply.contains("/json")
            || !is_by_script && ASSET_TYPES.iter().any(|it| reply.contains(it));
        let is_page = reply.contains("html") || is_among("document iframe", kind) && !reply.contains("json");
        let is_http = request.url.starts_with("http://") || request.url.starts_with("https://");
        let is_socket = request.method == "CONNECT" || request.header("upgrade").is_some();
        let count = if kind == "preflight" || request.header("access-control-request-method").is_some() {
            &mut self.preflights
        } else if is_get && is_asset {
            &mut self.assets
        } else if !is_http || is_socket || is_among("websocket ping beacon report csp_violation_report", kind) {
            &mut self.others
        } else if is_get && is_page && !is_by_script {
            &mut self.pages
        } else {
            return false;
        };
        *count += 1;
        true
    }

    /// The headers that the API may need, with the cookies as one.
    pub fn headers(&mut self, request: &HarRequest) -> Vec<NamedValue> {
        let in_headers = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("cookie"));
        let mut cookies: Vec<_> =
            in_headers.flat_map(|it| it.value.split(';')).map(|it| it.trim().to_owned()).collect();
        if cookies.is_empty() {
            cookies.extend(request.cookies.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value)));
        }
        cookies.retain(|cookie| {
            let name = cookie.split('=').next().unwrap_or_default();
            self.names.extend(is_tracker(name).then(|| name.to_owned()));
            !cookie.is_empty() && !is_tracker(name)
        });
        let is_read = matches!(&*request.method, "GET" | "HEAD");
        let mut headers = Vec::new();
        for header in request.headers.iter().filter(|header| !header.name.starts_with(':')) {
            let name = header.name.to_ascii_lowercase();
            let is_noise = match name.as_str() {
                // A server that knows its user by a cookie checks these before it changes anything.
                "origin" | "referer" => is_read || cookies.is_empty(),
                "if-none-match" | "if-modified-since" => is_read,
                _ => is_among(HEADERS, &name) || HEADER_STARTS.iter().any(|start| name.starts_with(start)),
            };
            if is_noise {
                self.names.insert(name);
            } else if name != "cookie" && !is_client_header(&name) {
                headers.push(NamedValue::new(&header.name, &header.value));
            }
        }
        headers.extend((!cookies.is_empty()).then(|| NamedValue::new("Cookie", cookies.join("; "))));
        headers
    }

    pub fn findings(self) -> impl Iterator<Item = Finding> {
        let Self { assets, pages, preflights, others, names } = self;
        let entries = (assets + pages + preflights + others > 0).then(|| {
            message!("har-passed-over", assets = assets, pages = pages, preflights = preflights, others = others)
        });
        let names = Vec::from_iter(names).join(", ");
        let names = (!names.is_empty()).then(|| message!("http-import-browser-headers", names = excerpt(&names, 400)));
        entries.into_iter().chain(names).map(|message| message.note())
    }
}
