use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Auth, ProtectedValue, SecretKind, ids::id_defaults_to_name};
use crate::json::JsonText;

/// How a plain HTTP tool turns its arguments into a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct HttpBinding {
    pub method: String,
    pub body: BodyKind,
    /// A call that gives none of the body's members sends no body, instead of an empty one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub optional_body: bool,
    /// Where arguments go. One that is not listed goes to its `{name}` in the URL, else the body, else the query.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub arguments: IndexMap<String, Placement>,
    /// What every call sends and the model never sees. A parameter of the same place and name is withheld from it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<FixedValue>,
    /// Replaces the toolset's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub auth: Option<Auth>,
}

impl Default for HttpBinding {
    fn default() -> Self {
        Self {
            method: "POST".to_owned(),
            body: BodyKind::Json,
            optional_body: false,
            arguments: IndexMap::new(),
            fixed: Vec::new(),
            auth: None,
        }
    }
}

impl HttpBinding {
    /// The protected values that its calls send.
    pub fn protected(&self) -> impl Iterator<Item = ProtectedValue<'_>> {
        self.fixed.iter().filter_map(FixedValue::protected)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Placement {
    pub place: HttpPlace,
    /// Its name in the request, where that is not the argument's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Absent, this and `explode` take OpenAPI's defaults for the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<HttpStyle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explode: Option<bool>,
    /// Of its part in a multipart body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
}

impl From<HttpPlace> for Placement {
    fn from(place: HttpPlace) -> Self {
        Self { place, name: None, style: None, explode: None, content_type: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HttpPlace {
    /// In place of its `{name}` in the URL.
    Path,
    Query,
    Header,
    Cookie,
    /// One member of the body.
    Body,
    /// The body itself: an array, a text, or an object whose members are not known.
    WholeBody,
    /// A variable of the toolset's program. No request has this place.
    Env,
}

/// How a list or an object is written as text. The names are OpenAPI's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HttpStyle {
    Simple,
    Label,
    Matrix,
    Form,
    SpaceDelimited,
    PipeDelimited,
    /// Swagger 2's `tsv`.
    TabDelimited,
    DeepObject,
    /// As `form`, but only what a cookie cannot hold is escaped.
    Cookie,
    /// As JSON text, which OpenAPI declares with `content`.
    Json,
    /// As a file, or a list as several, in a multipart body. The value is the content: text, or a `data:` URL.
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    None,
    Json,
    Form,
    /// One string argument, sent as it is.
    Text,
    Multipart,
    /// One file argument, sent as it is.
    Binary,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct FixedValue {
    /// Its id in the vault. Files do not have it.
    #[serde(default)]
    pub uid: String,
    pub place: HttpPlace,
    /// In a JSON body it may be a pointer, as `/login/password`.
    pub name: String,
    /// `None` when the value is a protected value, stored under `uid`.
    pub value: Option<String>,
    /// The value is JSON text, as a number's is, and not a string. Files have the value itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub json: bool,
    /// Nothing is sent in its place: no value, no argument, and no value of the toolset's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub omit: bool,
}

id_defaults_to_name!(FixedValue, |it| Some((&mut it.uid, &it.name)));

impl FixedValue {
    pub fn new(place: HttpPlace, name: impl Into<String>, value: Option<String>) -> Self {
        let name = name.into();
        Self { uid: name.clone(), place, name, value, json: false, omit: false }
    }

    pub fn of(place: HttpPlace, name: impl Into<String>, value: &Value) -> Self {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Self { json: !value.is_string(), ..Self::new(place, name, Some(text)) }
    }

    /// `None` where it is protected, or is not the JSON that it should be.
    pub fn typed(&self) -> Option<Value> {
        match self.value.as_deref()? {
            text if !self.json => Some(text.into()),
            text if text.trim().is_empty() => None,
            text => JsonText::from(text).parse().ok(),
        }
    }

    pub fn protected(&self) -> Option<ProtectedValue<'_>> {
        self.value.is_none().then(|| ProtectedValue { kind: self.secret_kind(), name: &self.name, instance: None })
    }

    pub fn secret_kind(&self) -> SecretKind {
        SecretKind::Protected { instance: String::new(), key: self.uid.clone() }
    }
}
