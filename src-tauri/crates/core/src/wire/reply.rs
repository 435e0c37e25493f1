use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::Header;
use crate::{Finding, json, message};

/// A reply as it arrived, decompressed and not yet masked.
#[derive(Clone, Default)]
pub struct Reply {
    pub status: u16,
    pub reason: String,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value.as_str())
    }

    /// The body in the charset that the reply declares, or else UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        let declared = self.header("content-type").and_then(|kind| kind.parse::<mime::Mime>().ok());
        let charset = declared.and_then(|kind| Encoding::for_label(kind.get_param(mime::CHARSET)?.as_str().as_bytes()));
        charset.unwrap_or(UTF_8).decode(&self.body).0
    }

    /// What is worth saying about a reply on any platform.
    pub fn findings(&self) -> Vec<Finding> {
        let redirect = (300..400).contains(&self.status).then(|| self.header("location")).flatten();
        let redirect = redirect.map(|to| message!("reply-redirect", status = self.status, location = to).warning());
        let marked = json::has_byte_order_mark(&self.body).then(|| message!("reply-byte-order-mark").note());
        redirect.into_iter().chain(marked).collect()
    }
}
