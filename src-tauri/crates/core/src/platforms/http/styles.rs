//! One argument as text, in OpenAPI's styles. Everything that comes from a value is escaped; only delimiters are not.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use crate::{
    model::{HttpPlace, HttpStyle, Placement},
    wire::URL_COMPONENT,
};

const NOT_IN_COOKIE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b',').add(b';').add(b'\\');

impl HttpPlace {
    /// The styles that apply here, the default first.
    pub fn styles(self) -> &'static [HttpStyle] {
        use HttpStyle::*;
        match self {
            Self::Path => &[Simple, Label, Matrix, SpaceDelimited, PipeDelimited, TabDelimited, Json],
            Self::Query | Self::Body => &[Form, SpaceDelimited, PipeDelimited, TabDelimited, DeepObject, Json],
            Self::Header => &[Simple, SpaceDelimited, PipeDelimited, TabDelimited, Json],
            Self::Cookie => &[Form, Cookie, Json],
            Self::WholeBody => &[Form, DeepObject],
            Self::Env => &[Json],
        }
    }
}

impl HttpStyle {
    /// Unless the placement says.
    pub fn explodes(self) -> bool {
        matches!(self, Self::Form | Self::Cookie)
    }

    /// What stands between a value's parts, as it is and in a URL.
    fn delimiter(self) -> (&'static str, &'static str) {
        match self {
            Self::SpaceDelimited => (" ", "%20"),
            Self::PipeDelimited => ("|", "%7C"),
            Self::TabDelimited => ("\t", "%09"),
            _ => (",", ","),
        }
    }
}

impl Placement {
    pub fn style(&self) -> HttpStyle {
        let styles = self.place.styles();
        self.style.filter(|style| styles.contains(style)).unwrap_or(styles[0])
    }

    pub fn explodes(&self) -> bool {
        self.explode.unwrap_or(self.style().explodes())
    }

    pub fn wire_name<'a>(&'a self, argument: &'a str) -> &'a str {
        self.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(argument)
    }
}

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, URL_COMPONENT).to_string()
}

pub fn escape_in_cookie(text: &str) -> String {
    utf8_percent_encode(text, NOT_IN_COOKIE).to_string()
}

/// A string as itself, null as nothing, and the rest as JSON.
pub fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => Cow::Borrowed(text),
        Value::Null => Cow::Borrowed(""),
        other => Cow::Owned(other.to_string()),
    }
}

/// A value's parts: a list's items, or an object's keys and values.
fn parts(value: &Value, explode: bool, escape: fn(&str) -> String) -> Vec<String> {
    let between = if explode { '=' } else { ',' };
    match value {
        Value::Array(items) => items.iter().map(|item| escape(&text(item))).collect(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| format!("{}{between}{}", escape(key), escape(&text(member)))).collect()
        }
        scalar => vec![escape(&text(scalar))],
    }
}

pub fn in_path(name: &str, value: &Value, placement: &Placement) -> String {
    let explode = placement.explodes();
    let parts = parts(value, explode, escape);
    let named = |part: &String| format!(";{}{}{part}", escape(name), if part.is_empty() { "" } else { "=" });
    match placement.style() {
        HttpStyle::Json => escape(&value.to_string()),
        HttpStyle::Label => format!(".{}", parts.join(if explode { "." } else { "," })),
        HttpStyle::Matrix if !explode => named(&parts.join(",")),
        HttpStyle::Matrix if value.is_object() => format!(";{}", parts.join(";")),
        HttpStyle::Matrix => parts.iter().map(named).collect(),
        style => parts.join(style.delimiter().1),
    }
}

pub fn in_header(value: &Value, placement: &Placement) -> String {
    match placement.style() {
        HttpStyle::Json => value.to_string(),
        style => parts(value, placement.explodes(), str::to_owned).join(style.delimiter().0),
    }
}

/// The escaped names and values for a query, a form or a cookie.
pub fn as_pairs(name: &str, value: &Value, placement: &Placement) -> Vec<(String, String)> {
    let escape_value = if placement.style() == HttpStyle::Cookie { escape_in_cookie } else { escape };
    let pair = |name: &str, value: &Value| (escape(name), escape_value(&text(value)));
    // In a form body, OpenAPI sends an object that was given no style as JSON.
    let unstyled_member =
        placement.place == HttpPlace::Body && placement.style.is_none() && placement.explode.is_none();
    match (placement.style(), value) {
        (HttpStyle::Json, _) => vec![(escape(name), escape(&value.to_string()))],
        (_, Value::Null) => Vec::new(),
        (_, Value::Object(_)) if unstyled_member => vec![pair(name, value)],
        (HttpStyle::DeepObject, _) => bracketed(name, value).iter().map(|(name, leaf)| pair(name, leaf)).collect(),
        (_, Value::Array(items)) if placement.explodes() => items.iter().map(|item| pair(name, item)).collect(),
        (_, Value::Object(members)) if placement.explodes() => {
            members.iter().map(|(key, member)| pair(key, member)).collect()
        }
        (style, _) => {
            vec![(escape(name), parts(value, false, escape_value).join(",").replace(',', style.delimiter().1))]
        }
    }
}

/// The value as its place would have it, without the escapes.
pub fn legible(name: &str, value: &Value, placement: &Placement) -> String {
    let written = match placement.place {
        HttpPlace::Path => in_path(name, value, placement),
        HttpPlace::Header => in_header(value, placement),
        place => {
            let pairs = as_pairs(name, value, placement).into_iter().map(|(name, value)| format!("{name}={value}"));
            pairs.collect::<Vec<_>>().join(if place == HttpPlace::Cookie { "; " } else { "&" })
        }
    };
    percent_decode_str(&written).decode_utf8_lossy().into_owned()
}

/// `name[key][0]` for each leaf.
fn bracketed<'a>(name: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| bracketed(&format!("{name}[{index}]"), item)).collect()
        }
        Value::Object(members) => {
            members.iter().flat_map(|(key, member)| bracketed(&format!("{name}[{key}]"), member)).collect()
        }
        leaf => vec![(name.to_owned(), leaf)],
    }
}
