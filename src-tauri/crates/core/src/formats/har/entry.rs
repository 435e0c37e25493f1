//! What is read of one exchange.

use std::collections::HashSet;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use crate::{
    formats::requests::{ExampleBody, NamedValue, body_kind},
    model::BodyKind,
    platforms::http::{
        styles::{escape, text},
        template::UrlTemplate,
    },
    wire::address::decoded,
};

#[derive(Deserialize)]
pub struct HarEntry {
    pub request: HarRequest,
    #[serde(default, deserialize_with = "or_default")]
    pub response: Response,
    /// Chrome's and Safari's word for what was loaded.
    #[serde(rename = "_resourceType", default, deserialize_with = "or_default")]
    pub resource_type: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HarRequest {
    #[serde(deserialize_with = "method")]
    pub method: String,
    pub url: String,
    #[serde(default, deserialize_with = "or_default")]
    pub headers: Vec<Pair>,
    #[serde(default, deserialize_with = "or_default")]
    pub cookies: Vec<Pair>,
    #[serde(default, deserialize_with = "or_default")]
    query_string: Vec<Pair>,
    pub post_data: Option<PostData>,
    #[serde(default, deserialize_with = "number")]
    pub body_size: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pair {
    pub name: String,
    #[serde(default, deserialize_with = "or_default")]
    pub value: String,
    file_name: Option<String>,
    content_type: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PostData {
    #[serde(deserialize_with = "or_default")]
    pub mime_type: String,
    #[serde(deserialize_with = "or_default")]
    text: String,
    #[serde(deserialize_with = "or_default")]
    params: Vec<Pair>,
    encoding: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Response {
    #[serde(deserialize_with = "number")]
    pub status: f64,
    #[serde(deserialize_with = "or_default")]
    pub content: Content,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Content {
    #[serde(deserialize_with = "or_default")]
    pub mime_type: String,
}

/// Recorders write null for what they lack.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// Some write their numbers as text.
fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Ok(text(&Value::deserialize(deserializer)?).parse().unwrap_or_default())
}

fn method<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let method = String::deserialize(deserializer)?.trim().to_ascii_uppercase();
    let is_valid = !method.is_empty() && method.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    if is_valid { Ok(method) } else { Err(D::Error::custom("not a method")) }
}

impl HarRequest {
    /// The URL's own, and what some recorders only list. They list a name either decoded or as it is written.
    pub fn query(&self) -> String {
        let own = UrlTemplate::new(&self.url).query;
        let written = own.split(['&', ';']).filter_map(|member| member.split('=').next());
        let names: HashSet<_> =
            written.flat_map(|it| [it.to_owned(), decoded(it), decoded(&it.replace('+', " "))]).collect();
        let listed = self.query_string.iter().filter(|pair| !pair.name.is_empty() && !names.contains(&pair.name));
        let listed = listed.map(|pair| format!("{}={}", escape(&pair.name), escape(&pair.value)));
        Vec::from_iter((!own.is_empty()).then(|| own.to_owned()).into_iter().chain(listed)).join("&")
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value.as_str())
    }
}

impl PostData {
    /// `was_sent` says that the request had a body, which a browser leaves out of the record if it was a file.
    pub fn into_body(self, media_type: &str, was_sent: bool) -> ExampleBody {
        let kind = (!media_type.is_empty()).then(|| body_kind(media_type));
        let field = |pair: Pair| NamedValue {
            is_file: pair.file_name.is_some() || pair.value == "(binary)",
            content_type: pair.content_type,
            ..NamedValue::new(pair.name, pair.value)
        };
        let (has_text, fields) = (!self.text.is_empty(), Vec::from_iter(self.params.into_iter().map(field)));
        match kind {
            Some(BodyKind::Multipart) if let Some(parts) = NamedValue::parts_in(&self.text, media_type) => {
                ExampleBody::Multipart(parts)
            }
            Some(BodyKind::Multipart) if !fields.is_empty() => ExampleBody::Multipart(fields),
            Some(BodyKind::Binary) if has_text || was_sent => ExampleBody::File,
            _ if self.encoding.is_some_and(|encoding| encoding == "base64") => ExampleBody::File,
            _ if has_text => ExampleBody::Raw(self.text),
            _ if !fields.is_empty() => ExampleBody::Form(fields),
            _ if was_sent => ExampleBody::InFile,
            _ => ExampleBody::None,
        }
    }
}
