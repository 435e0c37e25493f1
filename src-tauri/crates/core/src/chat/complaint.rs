//! A server's error, whichever API's shape it has: a gateway passes on another vendor's.

use serde_json::Value;

use super::protocol::{items, text};
use crate::{json, wire::Reply};

pub(super) struct Complaint {
    /// The reply's, or the one that an error inside a 200 names.
    pub status: u16,
    /// The server's own. A web page has none.
    pub words: String,
    /// The field of the request that OpenAI blames.
    pub param: String,
    /// Google's `RetryInfo`, as `36s`.
    pub retry_delay: Option<String>,
    /// Its codes, types and reasons, and then its words, in lower case.
    clues: String,
    is_json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Key,
    Forbidden,
    Quota,
    RateLimit,
    Overload,
    Context,
    Model,
    NoToolSupport,
    MalformedCall,
    Declined,
    Url,
    Server,
    Request,
}

const KEY: &[&str] = &["api_key_invalid", "invalid_api_key", "api key not valid", "incorrect api key"];
/// Gemini words a limit for each minute as a spent quota too. Only its quota's id tells them apart.
const QUOTA: &[&str] = &[
    "insufficient_quota",
    "billing_error",
    "spend_limit_reached",
    "credit balance",
    "api usage limits",
    "key limit exceeded",
    "perday",
    "-per-day",
    "limit: 0,",
];
const CONTEXT: &[&str] = &[
    "context_length",
    "context length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "input token count",
];
const NO_TOOL_SUPPORT: &[&str] = &["not support tools", "support tool use", "--jinja", "enable-auto-tool-choice"];
const MALFORMED_CALL: &[&str] = &["tool_use_failed", "parse tool call", "parsing tool call", "parse input at pos"];
const DECLINED: &[&str] = &["content_filter", "content_policy", "invalid_prompt", "was flagged"];
const NOT_KNOWN: &[&str] =
    &["not_found", "not found", "not exist", "not a valid model", "invalid model", "unknown model"];

impl Complaint {
    /// `None` for a success with no error inside.
    pub fn of(reply: &Reply, body: Option<&Value>) -> Option<Self> {
        let error = body.and_then(error_in);
        if reply.is_success() && error.is_none() {
            return None;
        }
        let mut complaint = Self {
            status: reply.status,
            words: String::new(),
            param: String::new(),
            retry_delay: None,
            clues: String::new(),
            is_json: body.is_some(),
        };
        if let Some(error) = error.or(body) {
            complaint.read(error);
            // OpenRouter's own words are only "Provider returned error".
            match json::parse_reply(text(&error["metadata"]["raw"])) {
                Ok(raw) => complaint.read(error_in(&raw).unwrap_or(&raw)),
                Err(_) => complaint.read(&error["metadata"]["raw"]),
            }
            if reply.is_success() {
                let named = error["code"].as_u64().or_else(|| text(&error["code"]).parse().ok());
                complaint.status = named.filter(|it| (400..600).contains(it)).map_or(reply.status, |it| it as u16);
            }
        }
        if complaint.words.is_empty() && !is_page(reply) {
            complaint.words = reply.text().unwrap_or_default().trim().to_owned();
        }
        complaint.clues = format!("{} {}", complaint.clues, complaint.words).to_lowercase();
        Some(complaint)
    }

    fn read(&mut self, error: &Value) {
        let said = [error, &error["message"], &error["detail"]].map(|words| text(words).trim());
        if let Some(words) = said.into_iter().find(|words| !words.is_empty()) {
            words.clone_into(&mut self.words);
        }
        self.param.push_str(text(&error["param"]));
        let mut clues = vec![&error["code"], &error["type"], &error["status"], &error["details"]["error_code"]];
        for detail in items(&error["details"]) {
            clues.push(&detail["reason"]);
            clues.extend(items(&detail["violations"]).iter().map(|violation| &violation["quotaId"]));
            self.retry_delay = detail["retryDelay"].as_str().map(str::to_owned).or(self.retry_delay.take());
        }
        self.clues.extend(clues.into_iter().flat_map(|clue| [text(clue), " "]));
    }

    fn says(&self, any: &[&str]) -> bool {
        any.iter().any(|clue| self.clues.contains(clue))
    }

    pub fn cause(&self) -> Cause {
        // A route that is not found is quoted, and Gemini's has the model in it.
        let is_about_model = self.says(&["model"]) && !self.says(&[":generatecontent"]);
        match self.status {
            status if status == 401 || self.says(KEY) => Cause::Key,
            status if status == 402 || self.says(QUOTA) => Cause::Quota,
            // One request is over the limit for a whole minute, so no wait would help.
            status if status == 413 || self.says(&["request too large"]) => Cause::Context,
            status if status == 429 || self.says(&["rate_limit"]) => Cause::RateLimit,
            status if matches!(status, 503 | 529) || self.says(&["overloaded"]) => Cause::Overload,
            _ if self.says(CONTEXT) => Cause::Context,
            _ if self.says(NO_TOOL_SUPPORT) => Cause::NoToolSupport,
            _ if self.says(MALFORMED_CALL) => Cause::MalformedCall,
            _ if self.says(DECLINED) => Cause::Declined,
            ..500 if self.is_json && is_about_model && self.says(NOT_KNOWN) => Cause::Model,
            // llama.cpp blames itself for a schema that it cannot make a grammar of.
            _ if self.says(&["schema conversion failed"]) => Cause::Request,
            403 => Cause::Forbidden,
            404 | 405 | 501 => Cause::Url,
            ..300 if self.says(&["unexpected endpoint"]) => Cause::Url,
            ..300 | 408 | 500.. => Cause::Server,
            _ => Cause::Request,
        }
    }
}

/// Google sometimes wraps its error in a list, and OpenRouter may put one in the choice.
fn error_in(body: &Value) -> Option<&Value> {
    let places = [&body["error"], &body[0]["error"], &body["choices"][0]["error"]];
    places.into_iter().find(|error| error.as_object().is_some_and(|it| !it.is_empty()) || !text(error).is_empty())
}

pub(super) fn is_page(reply: &Reply) -> bool {
    reply.body.trim_ascii_start().starts_with(b"<")
}
