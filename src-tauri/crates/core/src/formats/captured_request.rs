//! A captured request, pasted as raw HTTP or as a curl command. Errors never quote it: it may hold protected values.

use httparse::Status;

use crate::{Finding, Result, formats::curl, limits, message, platforms::http::template::UrlTemplate, wire::Header};

const MOST_HEADERS: usize = 200;

#[derive(Clone)]
pub struct CapturedRequest {
    pub method: String,
    /// With the query.
    pub path: String,
    /// The whole URL, where the capture has it.
    pub url: Option<String>,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
    /// No length was captured, so a line end after the body may be the paste's own.
    pub end_is_uncertain: bool,
    pub findings: Vec<Finding>,
}

impl CapturedRequest {
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > limits::JSON_BYTES {
            return Err(message!("signature-capture-too-large", limit = limits::JSON_BYTES / limits::MIB).into());
        }
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.rsplit_once("```"));
        let text = fenced.map_or(text, |(inside, _)| inside);
        if text.is_empty() {
            return Err(message!("signature-capture-empty").into());
        }
        if curl::recognises(text) { Self::from_curl(text) } else { Self::from_http(text) }
    }

    /// A request as it arrived. `target` is its path with the query, or its whole URL.
    pub fn new(method: &str, target: &str, headers: Vec<Header>, body: Vec<u8>) -> Self {
        let url = (!UrlTemplate::new(target).origin.is_empty()).then(|| target.to_owned());
        let (method, path) = (method.to_owned(), path_of(target));
        Self { method, path, url, headers, body, end_is_uncertain: false, findings: Vec::new() }
    }

    pub fn header(&self, name: &str) -> Option<&Header> {
        self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))
    }

    fn from_curl(text: &str) -> Result<Self> {
        let command = curl::first_command(text)?;
        let has_unread = command.findings.iter().any(|finding| finding.message.code == "curl-file-not-read");
        let body = match command.body {
            curl::CurlBody::None => Vec::new(),
            curl::CurlBody::Data(data) if !has_unread && !data.contains(curl::IN_FILE) => data.into_bytes(),
            _ => return Err(message!("signature-capture-body-elsewhere").into()),
        };
        let headers = command.headers.into_iter().take(MOST_HEADERS).collect();
        Ok(Self::new(&command.method, &command.urls[0], headers, body))
    }

    fn from_http(text: &str) -> Result<Self> {
        // The request line is read here, since logs print versions that httparse refuses, or none at all.
        let (first, after_first) = text.split_once('\n').unwrap_or((text, ""));
        let (method, target, rest) = match first.split_whitespace().collect::<Vec<_>>()[..] {
            [method, target, ..] if method.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                (method, target, after_first)
            }
            _ => ("POST", "/", text),
        };
        // A capture with no body often stops before its blank line.
        let head: String = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).collect();
        let closed = format!("{head}\n\n");
        let mut slots = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let Ok(Status::Complete((_, headers))) = httparse::parse_headers(closed.as_bytes(), &mut slots) else {
            return Err(message!("signature-capture-unreadable").into());
        };
        let headers = headers.iter().map(|one| Header::new(one.name, String::from_utf8_lossy(one.value))).collect();
        let mut capture = Self::new(method, target, headers, Vec::new());
        capture.take_body(rest[head.len()..].split_once('\n').map_or("", |(_, body)| body));
        Ok(capture)
    }

    /// Uses the captured length to undo what pasting does to line ends.
    fn take_body(&mut self, pasted: &str) {
        let is_chunked = self.header("transfer-encoding").is_some_and(|header| header.value.contains("chunked"));
        if let Some(body) = is_chunked.then(|| join_chunks(pasted.as_bytes())).flatten() {
            self.body = body;
            return;
        }
        self.body = pasted.into();
        let Some(length) = self.header("content-length").and_then(|header| header.value.trim().parse().ok()) else {
            self.end_is_uncertain = true;
            return;
        };
        let with_lf = pasted.replace("\r\n", "\n");
        let spellings = [pasted, &with_lf, &with_lf.replace('\n', "\r\n")];
        let fits = |text: &&&str| text.get(length..).is_some_and(|spare| spare.trim().is_empty());
        let ends_there = |text: &&&str| text.trim_end().len() == length;
        match spellings.iter().find(ends_there).or_else(|| spellings.iter().find(fits)) {
            Some(text) => self.body = text[..length].into(),
            None => {
                self.end_is_uncertain = true;
                let differs = message!("signature-length-differs", declared = length, pasted = pasted.len());
                self.findings.push(differs.warning());
            }
        }
    }
}

fn path_of(url: &str) -> String {
    let UrlTemplate { path, query, .. } = UrlTemplate::new(url);
    format!("{}{}{query}", if path.is_empty() { "/" } else { path }, if query.is_empty() { "" } else { "?" })
}

/// `None` if the capture shows the body already joined, as most do.
fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let line = rest.split(|byte| *byte == b'\n').next()?;
        let size = usize::from_str_radix(str::from_utf8(line).ok()?.trim(), 16).ok()?;
        if size == 0 {
            return Some(body);
        }
        let (chunk, after) = rest.get(line.len() + 1..)?.split_at_checked(size)?;
        body.extend(chunk);
        rest = after.trim_ascii_start();
    }
}
