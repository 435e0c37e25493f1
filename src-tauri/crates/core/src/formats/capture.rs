//! Raw HTTP requests, as a proxy, a log or a packet capture shows them.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    CapturedRequest, FileFormat, Identity, Imported,
    requests::{self, ExampleBody, ExampleRequest, NamedValue, Variables},
};
use crate::{
    Result, limits, message,
    model::Language,
    platforms::PlatformId,
    wire::address::{self, Reach},
};

/// A request's first line, or a reply's. A body with no line end runs into the reply that follows it.
static START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(^[A-Z]{3,10} +(?:/|https?://)\S* +HTTP/[0-9.]+[ \t\r]*$)|HTTP/[0-9.]+ [1-5][0-9]{2}(?: [A-Za-z -]*)?\r?$")
        .expect("the pattern is valid")
});

pub(super) struct RawCapture;

impl FileFormat for RawCapture {
    fn name(&self) -> &'static str {
        "capture"
    }

    fn identity(&self) -> Identity {
        Identity::Request { may_move: false }
    }

    fn recognises_text(&self, text: &str) -> bool {
        let first = text.trim_start().lines().next().unwrap_or_default();
        let is_request_line = first.contains(" HTTP/") && START.captures(first).is_some_and(|it| it.get(1).is_some());
        is_request_line && !super::http_file::has_own_syntax(text)
    }

    fn read_text(&self, text: &str, language: Language) -> Result<Imported> {
        let (text, variables) = (text.trim_start(), Variables::default());
        let mut imported = Imported::for_platform(PlatformId::Http);
        let mut starts = START.captures_iter(text).map(|it| (it.get_match().start(), it.get(1).is_some())).peekable();
        while let Some((start, is_request)) = starts.next() {
            let end = starts.peek().map_or(text.len(), |next| next.0);
            if is_request {
                let tool = example(&text[start..end]).and_then(|example| example.into_tool(&variables, language));
                imported.add(format!("request {}", imported.entry_count() + 1), tool);
                limits::check_tool_count(imported.entry_count())?;
            }
        }
        requests::finish(imported, &variables)
    }
}

fn example(text: &str) -> Result<ExampleRequest> {
    let capture = CapturedRequest::parse(text)?;
    let mut findings = capture.findings.clone();
    let url = match (&capture.url, capture.header("host")) {
        (Some(url), _) => url.clone(),
        (None, Some(host)) => {
            format!("{}://{}{}", scheme(&capture, &host.value, &mut findings), host.value, capture.path)
        }
        (None, None) => format!("{{{{Host}}}}{}", capture.path),
    };
    let body = String::from_utf8_lossy(&capture.body);
    let body = if capture.end_is_uncertain { body.trim_end_matches(['\r', '\n']) } else { &body };
    Ok(ExampleRequest {
        headers: capture.headers.iter().map(|header| NamedValue::new(&header.name, &header.value)).collect(),
        body: ExampleBody::Raw(body.to_owned()),
        findings,
        ..ExampleRequest::new(&capture.method, &url)
    })
}

/// A request does not say its scheme. In doubt it is the one that keeps credentials private.
fn scheme(capture: &CapturedRequest, host: &str, findings: &mut Vec<crate::Finding>) -> &'static str {
    let says = |scheme: &&str| {
        let is_of_page =
            |name| capture.header(name).is_some_and(|it| it.value.starts_with(&format!("{scheme}://{host}")));
        let is_forwarded = capture.header("x-forwarded-proto").is_some_and(|it| it.value == **scheme);
        is_forwarded || is_of_page("origin") || is_of_page("referer")
    };
    ["https", "http"].into_iter().find(says).unwrap_or_else(|| {
        let is_local =
            address::parse_url(&format!("http://{host}")).is_ok_and(|it| Reach::of_url(&it).is_this_machine());
        let scheme = if host.ends_with(":80") || is_local && !host.ends_with("443") { "http" } else { "https" };
        findings.push(message!("capture-scheme", scheme = scheme).note());
        scheme
    })
}
