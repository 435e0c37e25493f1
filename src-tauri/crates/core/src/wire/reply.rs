//! A reply, read by its status, content type and charset. Every platform reads through this.

use std::{borrow::Cow, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use encoding_rs::Encoding;
use mime::Mime;
use regex::bytes::Regex;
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
/// A document must name its charset within this much of its start.
const DECLARATION_BYTES: usize = 1024;

/// A reply as it arrived, decompressed and not yet masked.
#[derive(Clone, Default)]
pub struct Reply {
    /// The request's URL as it is shown, against which a redirect is read.
    pub requested: String,
    pub status: u16,
    pub reason: String,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
    /// Why a reply that failed by its status has no body here: it could not be decompressed.
    pub undecoded: Option<Message>,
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

    /// In the order in which the server applied them. Some servers put a charset there, or `none`.
    pub fn content_encodings(&self) -> Vec<String> {
        let headers = self.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("content-encoding"));
        let names = headers.flat_map(|header| header.value.split(',')).map(|name| name.trim().to_ascii_lowercase());
        let is_plain =
            |name: &str| ["", "identity", "none"].contains(&name) || Encoding::for_label(name.as_bytes()).is_some();
        names.filter(|name| !is_plain(name)).collect()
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
        let mut findings = Vec::from_iter(redirect.into_iter().chain(self.undecoded.clone()).map(Message::error));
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
        // HTTP allows a space before a semicolon, and the parser does not.
        let parts: Vec<_> = self.header("content-type").unwrap_or_default().split(';').map(str::trim).collect();
        parts.join(";").parse().unwrap_or(mime::APPLICATION_OCTET_STREAM)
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
        let charset = kind.get_param(mime::CHARSET).map(|charset| charset.as_str());
        match self.decode(charset.or_else(|| self.charset_in_markup(&kind))) {
            // Servers send text under many other types, and under none.
            Ok(text) if is_declared_text || !text.bytes().any(is_binary_byte) => Body::Text(text),
            Err(problem) if is_declared_text => Body::Unreadable(problem),
            _ => Body::Binary,
        }
    }

    /// What an XML declaration or HTML's `<meta>` names. Many a document keeps one after it has been saved as UTF-8.
    fn charset_in_markup(&self, kind: &Mime) -> Option<&str> {
        static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?i-u)<(?:\?xml\s[^>]*encoding|meta\s[^>]*charset)\s*=\s*["']?([\w-]+)"#)
                .expect("the pattern is valid")
        });
        if !matches!(syntax_of(kind), "xml" | "html") || str::from_utf8(&self.body).is_ok() {
            return None;
        }
        let found = DECLARED.captures(&self.body[..self.body.len().min(DECLARATION_BYTES)])?;
        str::from_utf8(found.get(1)?.as_bytes()).ok()
    }

    /// A charset that nobody knows, such as `utf8mb4`, says as little as none.
    fn decode(&self, charset: Option<&str>) -> Result<Cow<'_, str>, Message> {
        let known = charset.and_then(|charset| Encoding::for_label_no_replacement(charset.as_bytes()));
        let (encoding, mark) = Encoding::for_bom(&self.body).unwrap_or((known.unwrap_or(encoding_rs::UTF_8), 0));
        encoding.decode_without_bom_handling_and_without_replacement(&self.body[mark..]).ok_or_else(|| match charset {
            Some(charset) if known.is_none() => message!("reply-charset-unknown", charset = charset),
            _ => message!("reply-charset-broken", charset = encoding.name()),
        })
    }
}

fn syntax_of(kind: &Mime) -> &str {
    kind.suffix().unwrap_or(kind.subtype()).as_str()
}

/// As the MIME Sniffing standard has them: the control characters that no text uses.
fn is_binary_byte(byte: u8) -> bool {
    matches!(byte, 0..=0x08 | 0x0b | 0x0e..=0x1a | 0x1c..=0x1f)
}

fn is_text_type(kind: &Mime) -> bool {
    kind.type_() == mime::TEXT || matches!(syntax_of(kind), "json" | "xml" | "yaml")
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
