//! What makes a file's bytes of its text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::{Result, json, message};

pub struct FileEncoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// Its lines end with a lone CR, which its text has as LF.
    has_bare_returns: bool,
}

impl FileEncoding {
    /// Refuses bytes that would not be written back as they are.
    pub fn decode(bytes: &[u8]) -> Result<(String, Self)> {
        let (text, charset, is_malformed) = UTF_8.decode(bytes);
        if is_malformed {
            let line = text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|valid| valid.split('\n')).count();
            return Err(message!("formats-edit-encoding", line = line).into());
        }
        let has_bare_returns = !text.contains('\n') && text.contains('\r');
        let text = if has_bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
        Ok((text, Self { charset, has_mark: json::has_byte_order_mark(bytes), has_bare_returns }))
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = [if self.has_mark { "\u{feff}" } else { "" }, text].concat();
        let text = if self.has_bare_returns { text.replace('\n', "\r") } else { text };
        match self.charset {
            charset if charset == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            charset if charset == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}
