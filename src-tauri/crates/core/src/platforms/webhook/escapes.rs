//! Compact JSON, with the escapes of the library that a platform writes it with.

use std::{io, sync::LazyLock};

use regex::Regex;
use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};

use crate::model::Escapes;

static STRING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("the pattern is valid"));

/// Whether JSON has white space between its tokens, which Tooldesk never writes.
pub fn has_white_space(json: &str) -> bool {
    STRING.split(json.trim()).any(|between| between.contains([' ', '\n', '\t']))
}

impl Escapes {
    /// Those that write each string of this JSON again, byte for byte.
    pub fn reproducing(json: &str) -> Vec<Self> {
        let mut all = vec![Self::Minimal, Self::Ascii, Self::Dotnet];
        for raw in STRING.find_iter(json).map(|raw| raw.as_str()) {
            let text = serde_json::from_str::<String>(raw).ok();
            all.retain(|escapes| text.as_ref().is_some_and(|text| escapes.write(text) == raw));
        }
        all
    }

    pub fn write(self, value: &(impl Serialize + ?Sized)) -> String {
        let mut bytes = Vec::with_capacity(128);
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, self);
        value.serialize(&mut serializer).expect("strings and JSON values can be written to memory");
        String::from_utf8(bytes).expect("JSON is text")
    }
}

impl Formatter for Escapes {
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if *self == Self::Minimal {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.encode_utf16().try_for_each(|unit| match (*self, u8::try_from(unit)) {
            (Self::Dotnet, Ok(byte @ ..0x7f)) if !b"&'+<>`".contains(&byte) => writer.write_all(&[byte]),
            (Self::Dotnet, _) => write!(writer, "\\u{unit:04X}"),
            (_, Ok(byte @ ..0x7f)) => writer.write_all(&[byte]),
            _ => write!(writer, "\\u{unit:04x}"),
        })
    }

    fn write_char_escape<W: ?Sized + io::Write>(&mut self, writer: &mut W, escape: CharEscape) -> io::Result<()> {
        match (*self, escape) {
            (Self::Dotnet, CharEscape::Quote) => writer.write_all(br"\u0022"),
            (Self::Dotnet, CharEscape::AsciiControl(byte)) => write!(writer, "\\u{byte:04X}"),
            (_, usual) => CompactFormatter.write_char_escape(writer, usual),
        }
    }
}
