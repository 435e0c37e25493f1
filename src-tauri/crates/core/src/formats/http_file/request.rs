//! One request of a `.http` file.

use std::sync::LazyLock;

use regex::Regex;

use super::body;
use crate::{
    Finding, Result,
    credentials::{is_among, is_credential_name, named_in},
    formats::{
        ImportedTool,
        requests::{ExampleRequest, NamedValue, Variables, authorization, body_kind},
    },
    message,
    model::{Auth, BodyKind, HttpPlace, Language},
    platforms::http::template::has_scheme,
};

const METHODS: &str = "GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT QUERY LOCK UNLOCK PROPFIND PROPPATCH COPY \
    MOVE MKCOL MKCALENDAR ACL SEARCH REPORT PURGE GRAPHQL WEBSOCKET GRPC";

#[derive(Default)]
pub struct RequestBlock<'a> {
    /// The text after `###`.
    pub title: Option<&'a str>,
    /// `# @name`
    pub name: Option<&'a str>,
    /// The comments above the request.
    pub comments: Vec<&'a str>,
    /// Settings such as `@no-redirect`.
    pub directives: Vec<&'a str>,
    pub definitions: Vec<(&'a str, &'a str)>,
    pub scripts: usize,
    /// The request without all of those, and the number of its first line.
    pub lines: Vec<&'a str>,
    pub line: usize,
}

/// The method, which may be left out, and the URL.
pub fn request_line(line: &str) -> Option<(Option<&str>, &str)> {
    let line = line.split(" # ").next().unwrap_or_default().trim();
    let line = line.rsplit_once(" HTTP/").map_or(line, |(before, _)| before.trim_end());
    let named =
        line.split_once(char::is_whitespace).filter(|(method, _)| is_among(METHODS, &method.to_ascii_uppercase()));
    let (method, target) = named.map_or((None, line), |(method, target)| (Some(method), target.trim_start()));
    let host = target.split(['/', '?']).next().unwrap_or_default();
    let is_host =
        host.contains(['.', ':']) && !host.contains(' ') && !host.ends_with(['.', ':']) || host == "localhost";
    let is_url = host.contains(':') && !host.contains(' ') && has_scheme(target) || target.starts_with("{{");
    (is_url || method.is_some() && (target.starts_with('/') || is_host)).then_some((method, target))
}

/// People comment out whole requests, tokens and all, and those describe nothing.
fn is_prose(comment: &str) -> bool {
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:[{}\]"&]|\[[{"]|\[$|--?\w|curl |\w+-[\w-]+: )"#).expect("the pattern is valid")
    });
    let names_credential = comment.split_once([':', '=']).is_some_and(|(before, _)| {
        let name = before.split_whitespace().next_back().unwrap_or_default();
        name.eq_ignore_ascii_case("cookie") || is_credential_name(HttpPlace::Header, name)
    });
    !CODE.is_match(comment)
        && !names_credential
        && named_in(comment).next().is_none()
        && request_line(comment).is_none()
}

impl<'a> RequestBlock<'a> {
    pub fn comment(&mut self, text: &'a str) {
        let (word, rest) = text.split_once([' ', '\t', '\u{a0}', '=']).unwrap_or((text, ""));
        match word {
            "@name" => self.name = Some(rest.trim().trim_start_matches('=').trim()).filter(|name| !name.is_empty()),
            // A variable that is asked for has no value, so it becomes an argument.
            "@prompt" => {}
            _ if word.starts_with('@') => self.directives.push(word),
            _ if self.lines.is_empty() && is_prose(text) => self.comments.push(text),
            _ => {}
        }
    }

    pub fn tool(&self, variables: &Variables, language: Language) -> Result<ImportedTool> {
        let unreadable = || message!("http-file-no-request", line = self.line);
        let (method, target) = request_line(self.lines[0]).ok_or_else(unreadable)?;
        let method = method.unwrap_or("GET").to_ascii_uppercase();
        if matches!(method.as_str(), "WEBSOCKET" | "GRPC") {
            return Err(message!("http-file-not-http", kind = method).into());
        }
        let head_length = self.lines.iter().position(|line| line.trim().is_empty()).unwrap_or(self.lines.len());
        let (head, body) = self.lines.split_at(head_length);
        let mut head = head[1..].iter().map(|line| line.trim()).peekable();
        let mut url = target.to_owned();
        while let Some(more) = head.next_if(|line| line.starts_with(['?', '&', '/']) || url.ends_with(['?', '&'])) {
            url.push_str(more.split(" HTTP/").next().unwrap_or_default());
        }
        let header = |line: &str| {
            let (name, value) = line.split_once(':').filter(|(name, _)| !name.trim().contains([' ', '"']))?;
            Some(NamedValue::new(name.trim(), value.trim()))
        };
        let headers: Option<Vec<_>> = head.map(header).collect();
        let mut headers = headers.ok_or_else(|| message!("http-file-not-a-header", line = self.line))?;

        let mut take = |name: &str, test: &dyn Fn(&str) -> bool| {
            headers.extract_if(.., |it| it.name.eq_ignore_ascii_case(name) && test(&it.value)).last().map(|it| it.value)
        };
        if let Some(host) = take("host", &|_| url.starts_with('/')) {
            let host = variables.fill(&host).text;
            let scheme = if host.ends_with(":443") || host.ends_with(":8443") { "https://" } else { "" };
            url = format!("{scheme}{host}{url}");
        }
        let is_graphql =
            take("x-request-type", &|it| it.eq_ignore_ascii_case("graphql")).is_some() || method == "GRAPHQL";
        let mut findings = Vec::new();
        let auth = take("authorization", &is_worked_out).and_then(|it| login(&variables.fill(&it).text, &mut findings));
        let media_type = headers.iter().rfind(|it| it.name.eq_ignore_ascii_case("content-type"));
        let media_type = media_type.map(|header| variables.fill(&header.value).text);
        let is_request = |line: &&str| matches!(request_line(line), Some((Some(method), _)) if line.starts_with(method) && is_among(METHODS, method));
        // A batch holds requests, and a text may hold anything.
        let may_hold_requests =
            media_type.as_deref().is_some_and(|it| !matches!(body_kind(it), BodyKind::Json | BodyKind::Form));
        if !may_hold_requests && body.iter().any(is_request) {
            return Err(message!("http-file-not-separated", line = self.line).into());
        }
        let example = ExampleRequest {
            title: self.title.or(self.name).unwrap_or_default().to_owned(),
            description: self.comments.join("\n").trim().to_owned(),
            body: if is_graphql { body::graphql(body) } else { body::read(body, media_type.as_deref()) },
            headers,
            auth,
            findings,
            ..ExampleRequest::new(if method == "GRAPHQL" { "POST" } else { &method }, &url)
        };
        let mut tool = example.into_tool(variables, language)?;
        self.name.inspect(|name| (*name).clone_into(&mut tool.entry.tool.name));
        Ok(tool)
    }
}

/// An `Authorization` header that holds a login, from which the client makes the real one.
fn is_worked_out(value: &str) -> bool {
    let (scheme, rest) = value.split_once(' ').unwrap_or((value, ""));
    let scheme = scheme.to_ascii_lowercase();
    scheme == "basic" && rest.trim().contains([' ', ':'])
        || is_among("digest aws cognito", &scheme) && !rest.contains("=\"")
}

fn login(value: &str, findings: &mut Vec<Finding>) -> Option<(Auth, String)> {
    let (scheme, rest) = value.split_once(' ').unwrap_or((value, ""));
    if !scheme.eq_ignore_ascii_case("basic") {
        findings.push(message!("http-import-auth-unknown", kind = scheme).warning());
        return None;
    }
    let (name, password) = rest.trim().split_once([' ', ':'])?;
    Some(authorization::basic(name, password.trim_start()))
}
