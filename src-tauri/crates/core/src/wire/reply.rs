//! A reply, read by its status, content type and charset. Every platform reads through this.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use encoding_rs::Encoding;
use mime::Mime;
use url::Url;

use super::Header;
use crate::{
    Finding, Message,
    json::{self, RepeatedKey},
    limits, message,
    model::{Block, CallResult, Media, ShownReply},
};

/// Escapes make a body up to four times longer.
const MOST_ESCAPED_BYTES: usize = limits::MIB;

/// A reply as it arrived, decompressed and not yet masked.
#[derive(Clone, Default)]
pub struct Reply {
    /// The request's URL as it is shown, against which a redirect is read.
    pub requested: String,
    pub status: u16,
    pub reason: String,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
}

enum Body<'a> {
    Text(Cow<'a, str>),
    Image,
    Binary,
    /// Declared as text, but not readable in its charset.
    Unreadable(Message),
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value.as_str())
    }

    /// The whole URL that a redirect points to.
    pub fn redirect(&self) -> Option<String> {
        let location = self.header("location").filter(|_| (300..400).contains(&self.status))?;
        Some(Url::parse(&self.requested).and_then(|from| from.join(location)).map_or(location.to_owned(), Into::into))
    }

    /// The body, if it is text: in the charset that the reply declares, or else UTF-8.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        if let Body::Text(text) = self.read_body() { Some(text) } else { None }
    }

    /// The result on a platform whose model reads the body as it is.
    pub fn as_result(&self) -> CallResult {
        match self.read_body() {
            Body::Text(text) if self.is_success() => CallResult::success(text),
            Body::Text(text) if self.status >= 400 && !text.trim().is_empty() => CallResult::failure(text),
            Body::Image if self.is_success() => {
                let image = Block::Image { mime_type: self.mime_type(), base64: BASE64_STANDARD.encode(&self.body) };
                CallResult { blocks: vec![image], ..CallResult::success(self.describe_body()) }
            }
            Body::Binary if self.is_success() => CallResult::success(self.describe_body()),
            _ => CallResult::failure(self.status_and_body()),
        }
    }

    /// What a model is told of a reply that failed: `HTTP 404`, and whatever it came with.
    pub fn status_and_body(&self) -> String {
        let detail = match self.redirect() {
            Some(url) => format!("a redirect to {url}, which is not followed").into(),
            None => self.text().unwrap_or_else(|| self.describe_body().into()),
        };
        if detail.trim().is_empty() {
            format!("HTTP {}", self.status)
        } else {
            format!("HTTP {}: {detail}", self.status)
        }
    }

    /// What is worth saying about a reply on any platform.
    pub fn findings(&self) -> Vec<Finding> {
        let redirect = self.redirect().map(|url| message!("reply-redirect", status = self.status, location = url));
        let mut findings = Vec::from_iter(redirect.map(Message::error));
        match self.read_body() {
            Body::Text(text) => {
                findings
                    .extend(json::has_byte_order_mark(&self.body).then(|| message!("reply-byte-order-mark").note()));
                findings.extend(
                    self.repeated_key(&text)
                        .map(|repeat| message!("reply-repeated-key", key = repeat.key, line = repeat.line).warning()),
                );
            }
            Body::Image => {}
            Body::Binary => findings.push(message!("reply-binary", kind = self.mime_type()).warning()),
            Body::Unreadable(problem) => findings.push(problem.error()),
        }
        findings
    }

    /// The reply for a run to keep. It still needs masking.
    pub fn shown(&self) -> ShownReply {
        let (status, reason, headers, size) = (self.status, self.reason.clone(), self.headers.clone(), self.body.len());
        let head = ShownReply { status, reason, headers, size, body: String::new(), media: None, cut: false };
        let media = |base64| Some(Media { mime_type: self.mime_type(), base64 });
        match self.read_body() {
            Body::Text(text) => ShownReply { body: text.into_owned(), ..head },
            Body::Image => ShownReply { media: media(Some(BASE64_STANDARD.encode(&self.body))), ..head },
            Body::Binary => ShownReply { media: media(None), ..head },
            Body::Unreadable(_) if size > MOST_ESCAPED_BYTES => ShownReply { media: media(None), ..head },
            Body::Unreadable(_) => ShownReply { body: escaped(&self.body), ..head },
        }
    }

    fn repeated_key(&self, text: &str) -> Option<RepeatedKey> {
        if self.content_type().subtype() != mime::EVENT_STREAM {
            return json::repeated_key(text);
        }
        (1..).zip(text.lines()).find_map(|(number, line)| {
            let mut repeat = json::repeated_key(line.strip_prefix("data:")?)?;
            repeat.line = number;
            Some(repeat)
        })
    }

    fn content_type(&self) -> Mime {
        self.header("content-type").and_then(|kind| kind.parse().ok()).unwrap_or(mime::APPLICATION_OCTET_STREAM)
    }

    fn mime_type(&self) -> String {
        self.content_type().essence_str().to_owned()
    }

    fn describe_body(&self) -> String {
        let remark = match self.read_body() {
            Body::Image => "",
            Body::Unreadable(_) => ", which could not be decoded as text",
            _ => ", which is not text and is left out",
        };
        format!("({} bytes of {}{remark})", self.body.len(), self.mime_type())
    }

    fn read_body(&self) -> Body<'_> {
        let kind = self.content_type();
        let is_declared_text = is_text_type(&kind);
        match kind.type_() {
            _ if self.body.is_empty() => return Body::Text("".into()),
            _ if is_declared_text => {}
            mime::IMAGE => return Body::Image,
            mime::AUDIO | mime::VIDEO | mime::FONT => return Body::Binary,
            _ => {}
        }
        match self.decode(kind.get_param(mime::CHARSET).map_or("utf-8", |charset| charset.as_str())) {
            // Servers send text under many other types, and under none.
            Ok(text) if is_declared_text || !text.contains('\0') => Body::Text(text),
            Err(problem) if is_declared_text => Body::Unreadable(problem),
            _ => Body::Binary,
        }
    }

    fn decode(&self, charset: &str) -> Result<Cow<'_, str>, Message> {
        let declared = || Some((Encoding::for_label_no_replacement(charset.as_bytes())?, 0));
        let (encoding, mark) = (Encoding::for_bom(&self.body).or_else(declared))
            .ok_or_else(|| message!("reply-charset-unknown", charset = charset))?;
        (encoding.decode_without_bom_handling_and_without_replacement(&self.body[mark..]))
            .ok_or_else(|| message!("reply-charset-broken", charset = encoding.name()))
    }
}

fn is_text_type(kind: &Mime) -> bool {
    let syntax = kind.suffix().unwrap_or(kind.subtype());
    kind.type_() == mime::TEXT || matches!(syntax.as_str(), "json" | "xml" | "yaml")
}

/// Each byte that is not UTF-8 as `\xNN`, so that the author of the endpoint sees which they are.
fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}
