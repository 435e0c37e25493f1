//! A multipart body: its parts as arguments, and the parts of one that is written out.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;

use super::{Learner, NamedValue};
use crate::{
    formats::requests::file_schema,
    model::{HttpPlace, HttpStyle, Placement},
};

static DISPOSITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i);\s*(name|filename\*?)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;\s]*))"#).expect("the pattern is valid")
});

impl NamedValue {
    /// The parts of a body of this media type, if it is a form whose parts all have names.
    pub fn parts_in(body: &str, media_type: &str) -> Option<Vec<Self>> {
        let media_type: mime::Mime = media_type.parse().ok()?;
        let boundary = media_type.get_param(mime::BOUNDARY).filter(|_| media_type.subtype() == mime::FORM_DATA)?;
        let (body, delimiter) = (format!("\n{body}"), format!("\n--{boundary}"));
        let parts = body.split(&delimiter).skip(1).take_while(|part| !part.starts_with("--"));
        let parts: Vec<_> = parts.filter(|part| !part.trim().is_empty()).map(part).collect::<Option<_>>()?;
        (!parts.is_empty()).then_some(parts)
    }
}

fn part(text: &str) -> Option<NamedValue> {
    let mut lines = text.split_inclusive('\n').skip(1);
    let mut field = NamedValue::default();
    for line in lines.by_ref().take_while(|line| !line.trim().is_empty()) {
        let (name, value) = line.split_once(':')?;
        if name.eq_ignore_ascii_case("content-type") {
            field.content_type = Some(value.trim().to_owned());
        }
        for found in DISPOSITION.captures_iter(value).filter(|_| name.eq_ignore_ascii_case("content-disposition")) {
            if found[1].eq_ignore_ascii_case("name") {
                field.name = found.get(2).or(found.get(3))?.as_str().replace("\\\"", "\"").replace("%22", "\"");
            } else {
                field.is_file = true;
            }
        }
    }
    let content: String = lines.collect();
    field.value = content.strip_suffix('\r').unwrap_or(&content).to_owned();
    (!field.name.is_empty()).then_some(field)
}

impl Learner<'_> {
    /// The files that are sent under one name, of which there is at least one.
    pub(super) fn files(&mut self, name: &str, files: &[NamedValue]) {
        let (first, sent) = (&files[0], files.iter().filter(|file| !file.disabled).count());
        let schema = match sent > 1 || name.ends_with("[]") {
            true if first.description.is_empty() => json!({"type": "array", "items": file_schema("")}),
            true => json!({"type": "array", "description": first.description, "items": file_schema("")}),
            false => file_schema(&first.description),
        };
        let is_shared = |named: &String| files.iter().all(|file| file.content_type.as_ref() == Some(named));
        let content_type = first.content_type.clone().filter(is_shared);
        let placement = Placement { style: Some(HttpStyle::File), content_type, ..HttpPlace::Body.into() };
        self.arguments.add(name, placement, schema, sent > 0);
    }
}
