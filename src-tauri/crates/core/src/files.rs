//! Files in a call's arguments. A value is always the content, never a path: plain text, or a `data:` URL.

use std::borrow::Cow;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
    prelude::BASE64_STANDARD,
};
use percent_encoding::{percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Problem, Result, limits, message, wire::URL_COMPONENT};

const BASE64_PADDED_OR_NOT: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// `data:TYPE;name=NAME;base64,CONTENT`. Without its content it has a `size`, and `picked` if the user picked it.
pub struct DataUrl<'a> {
    /// Between `data:` and the comma.
    head: &'a str,
    content: &'a str,
}

/// What a form shows in place of a file's content.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FileSummary {
    pub name: String,
    pub media_type: String,
    pub size: usize,
}

impl<'a> DataUrl<'a> {
    /// A text that merely starts with `data:`, as an event stream does, is not one.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (head, content) = text.strip_prefix("data:")?.split_once(',')?;
        let url = Self { head, content };
        let is_typed = url.essence().parse::<mime::Mime>().is_ok();
        (is_typed || url.essence().is_empty() && url.is_base64()).then_some(url)
    }

    pub fn of_value(value: &'a Value) -> Option<Self> {
        Self::parse(value.as_str()?)
    }

    fn essence(&self) -> &'a str {
        self.head.split(';').next().unwrap_or_default()
    }

    fn is_base64(&self) -> bool {
        self.head.ends_with(";base64")
    }

    fn parameter(&self, name: &str) -> Option<&'a str> {
        self.head.split(';').filter_map(|pair| pair.split_once('=')).find(|(key, _)| *key == name).map(|pair| pair.1)
    }

    pub fn media_type(&self) -> Option<String> {
        let charset = self.parameter("charset").map(|charset| format!("{}; charset={charset}", self.essence()));
        charset.into_iter().chain([self.essence().to_owned()]).find(|it| it.parse::<mime::Mime>().is_ok())
    }

    /// Without folders, which a server might follow.
    pub fn name(&self) -> Option<String> {
        let name = percent_decode_str(self.parameter("name").or(self.parameter("filename"))?).decode_utf8_lossy();
        let last = name.trim_matches('"').rsplit(['/', '\\']).next()?;
        (!matches!(last, "" | "." | "..")).then(|| last.to_owned())
    }

    /// The size of the content that it does not hold.
    fn left_out(&self) -> Option<usize> {
        self.parameter("size")?.parse().ok().filter(|size| *size > 0 && self.content.is_empty())
    }

    pub fn is_left_out(&self) -> bool {
        self.left_out().is_some()
    }

    pub fn picked_id(&self) -> Option<&'a str> {
        self.parameter("picked")
    }

    pub fn summary(&self) -> FileSummary {
        let size = self.left_out().unwrap_or_else(|| match self.is_base64() {
            true => self.content.trim_end_matches('=').len() * 3 / 4,
            false => percent_decode_str(self.content).count(),
        });
        FileSummary { name: self.name().unwrap_or_default(), media_type: self.essence().to_owned(), size }
    }

    pub fn bytes(&self) -> Result<Cow<'a, [u8]>> {
        if self.is_left_out() {
            return Err(self.left_out_error());
        }
        if !self.is_base64() {
            return Ok(percent_decode_str(self.content).into());
        }
        let unwrapped: String = self.content.split_ascii_whitespace().collect();
        let decoded = BASE64_PADDED_OR_NOT.decode(unwrapped);
        Ok(decoded.map_err(|_| message!("file-not-base64", name = self.label()))?.into())
    }

    pub fn left_out_error(&self) -> Problem {
        message!("file-left-out", name = self.label(), limit = limits::KEPT_FILE_BYTES / 1024).into()
    }

    pub fn label(&self) -> String {
        self.name().unwrap_or_else(|| self.essence().to_owned())
    }

    pub fn with_content(&self, bytes: &[u8]) -> String {
        let mut text = format!("data:{},", self.head);
        BASE64_STANDARD.encode_string(bytes, &mut text);
        text
    }

    pub fn without_content(&self) -> String {
        let kept = self.head.split(';').filter(|part| *part != "base64" && !part.starts_with("size="));
        format!("data:{};size={};base64,", Vec::from_iter(kept).join(";"), self.summary().size)
    }
}

fn head(name: &str) -> String {
    let media_type = mime_guess::from_path(name).first_or_octet_stream();
    format!("data:{media_type};name={}", utf8_percent_encode(name, URL_COMPONENT))
}

/// The argument for a file that is small enough to be kept in it.
pub fn with_content(name: &str, bytes: &[u8]) -> String {
    format!("{};base64,{}", head(name), BASE64_STANDARD.encode(bytes))
}

/// The argument for a larger one, which whoever knows it by `id` reads when it is sent.
pub fn picked(name: &str, size: u64, id: &str) -> String {
    format!("{};picked={id};size={size};base64,", head(name))
}

/// Each file in `value`, at any depth.
pub fn each(value: &Value) -> Vec<DataUrl<'_>> {
    match value {
        Value::Array(items) => items.iter().flat_map(each).collect(),
        Value::Object(members) => members.values().flat_map(each).collect(),
        other => DataUrl::of_value(other).into_iter().collect(),
    }
}

/// A copy in which `change` has rewritten the files for which it gives a text.
pub fn rewritten<E>(value: &Value, change: &impl Fn(&DataUrl) -> Result<Option<String>, E>) -> Result<Value, E> {
    Ok(match value {
        Value::Array(items) => items.iter().map(|item| rewritten(item, change)).collect::<Result<_, _>>()?,
        Value::Object(members) => {
            members.iter().map(|(key, member)| Ok((key, rewritten(member, change)?))).collect::<Result<_, _>>()?
        }
        other => match DataUrl::of_value(other).map(|file| change(&file)).transpose()?.flatten() {
            Some(text) => text.into(),
            None => other.clone(),
        },
    })
}

/// A copy without the content of each file in base64 that is larger than `most` bytes. What can be read stays.
pub fn left_out_past(value: &Value, most: usize) -> Value {
    let change = |file: &DataUrl| Ok((file.is_base64() && file.summary().size > most).then(|| file.without_content()));
    let Ok(copy) = rewritten::<std::convert::Infallible>(value, &change);
    copy
}
