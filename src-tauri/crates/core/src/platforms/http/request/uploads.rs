//! Bodies that carry files: multipart, and one file as it is.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{Builder, Placed};
use crate::{
    Result,
    files::DataUrl,
    json, limits, message,
    model::{FixedValue, HttpPlace, HttpStyle},
    platforms::http::{layout::header_problem, styles},
    schema::{Refs, Shape},
    wire::{RedactedText, SecretSpelling},
};

const OCTET_STREAM: &str = "application/octet-stream";

struct File {
    name: Option<String>,
    media_type: Option<String>,
    content: RedactedText,
}

impl File {
    fn of(argument: &str, value: &Value) -> Result<Self> {
        let found = json::type_name(value);
        let text = value.as_str().ok_or_else(|| message!("file-not-text", name = argument, found = found))?;
        Ok(match DataUrl::parse(text) {
            Some(url) => {
                Self { name: url.name(), media_type: url.media_type(), content: RedactedText::file(&url.bytes()?) }
            }
            None => Self { name: None, media_type: None, content: RedactedText::file(text.as_bytes()) },
        })
    }
}

pub(super) fn binary(whole: &Placed) -> Result<(String, RedactedText)> {
    let File { media_type, content, .. } = File::of(&whole.name, whole.value)?;
    Ok((media_type.unwrap_or_else(|| OCTET_STREAM.to_owned()), content))
}

struct MultipartBody<'a> {
    /// Random, so no content has it.
    boundary: &'a str,
    written: RedactedText,
}

impl MultipartBody<'_> {
    fn add(
        &mut self,
        name: &str,
        file_name: Option<&str>,
        media_type: Option<&str>,
        content: RedactedText,
    ) -> Result<()> {
        // As browsers and curl write them.
        let quoted = |text: &str| text.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
        let mut head = format!("--{}\r\nContent-Disposition: form-data; name=\"{}\"", self.boundary, quoted(name));
        head.extend(file_name.map(|name| format!("; filename=\"{}\"", quoted(name))));
        if let Some(media_type) = media_type {
            header_problem("Content-Type", media_type).map_or(Ok(()), Err)?;
            head += &format!("\r\nContent-Type: {media_type}");
        }
        self.written = std::mem::take(&mut self.written).text(head).text("\r\n\r\n").join(content).text("\r\n");
        Ok(())
    }

    fn add_files(&mut self, member: &Placed) -> Result<()> {
        // A list of types, or `image/*`, says what may be sent and not what is.
        let stated = member.placement.content_type.as_deref().filter(|types| !types.contains([',', '*']));
        let values = member.value.as_array().map_or(std::slice::from_ref(member.value), Vec::as_slice);
        values.iter().filter(|value| !value.is_null()).try_for_each(|value| {
            let file = File::of(&member.name, value)?;
            let unstated = if DataUrl::of_value(value).is_some() { OCTET_STREAM } else { "text/plain" };
            let media_type = stated.or(file.media_type.as_deref()).unwrap_or(unstated);
            self.add(&member.name, Some(file.name.as_deref().unwrap_or(&member.name)), Some(media_type), file.content)
        })
    }
}

impl Builder<'_> {
    /// The content type, which names the boundary, and the body. `whole` is the argument that the members came from.
    pub(super) fn multipart<'p>(
        &self,
        members: impl Iterator<Item = &'p Placed<'p>>,
        whole: Option<&Placed>,
    ) -> Result<(String, RedactedText)> {
        let boundary = format!("tooldesk-{}", self.id);
        let mut parts = MultipartBody { boundary: &boundary, written: RedactedText::default() };
        for fixed in self.fixed_in(HttpPlace::Body) {
            let (name, placement) = (fixed.name.clone(), self.layout.fixed_placement(fixed));
            match &fixed.styled() {
                Some(value) => parts.add_fields(&Placed { argument: &fixed.name, name, value, placement }, &[])?,
                None => {
                    parts.add(&name, None, placement.content_type.as_deref(), fixed.spelled(SecretSpelling::Plain))?
                }
            }
        }
        let schema = self.schema.parse().unwrap_or_default();
        let refs = Refs::new(&schema);
        let root = Shape::new(&refs, [&schema]);
        let owners = whole.map_or_else(|| vec![root.clone()], |whole| root.member(whole.argument));
        for member in members {
            let mut shapes = owners.iter().flat_map(|owner| owner.member(member.argument));
            match member.placement.style {
                Some(HttpStyle::File) => parts.add_files(member)?,
                None if shapes.any(|shape| shape.holds_files()) => parts.add_files(member)?,
                _ => parts.add_fields(member, &self.layout.binding.fixed)?,
            }
        }
        let body = parts.written.text(format!("--{boundary}--\r\n"));
        if body.size() > limits::REQUEST_BYTES {
            return Err(message!("files-too-large", limit = limits::REQUEST_BYTES / limits::MIB).into());
        }
        let stated = self.fixed_in(HttpPlace::Header).find(|fixed| fixed.is_at(HttpPlace::Header, "content-type"));
        let stated = stated.and_then(|fixed| fixed.value.as_deref()).unwrap_or("multipart/form-data");
        let kept = stated.split(';').filter(|part| !part.trim().to_ascii_lowercase().starts_with("boundary="));
        Ok((format!("{}; boundary={boundary}", Vec::from_iter(kept).join(";")), body))
    }
}

impl MultipartBody<'_> {
    /// No field can have the name of one of the `fixed` values.
    fn add_fields(&mut self, member: &Placed, fixed: &[FixedValue]) -> Result<()> {
        let Placed { name, value, placement, .. } = member;
        if let Some(file) = DataUrl::of_value(value).filter(DataUrl::is_left_out) {
            return Err(file.left_out_error());
        }
        let is_unstyled = placement.style.is_none() && placement.explode.is_none();
        let is_json =
            placement.style == Some(HttpStyle::Json) || is_unstyled && (value.is_object() || value[0].is_object());
        let media_type = placement.content_type.as_deref().or(is_json.then_some("application/json"));
        let decoded = |text: &str| Cow::into_owned(percent_decode_str(text).decode_utf8_lossy());
        styles::as_pairs(name, value, placement).into_iter().try_for_each(|(name, value)| {
            let name = decoded(&name);
            if fixed.iter().any(|fixed| fixed.is_at(HttpPlace::Body, &name)) {
                return Err(message!("http-name-taken", name = name).into());
            }
            self.add(&name, None, media_type, decoded(&value).into())
        })
    }
}
