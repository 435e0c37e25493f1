//! The URL of a document to import, apart from the credentials in it.

use std::sync::LazyLock;

use regex::Regex;
use url::{Position, Url};

use crate::{
    ProblemKind, Result, credentials, message,
    model::{HttpPlace, Secret},
    wire::{
        SecretSpelling,
        address::{self, Reach, decoded},
    },
};

/// Stands in a location for each of its keys.
const HIDDEN_KEY: &str = "***";

#[derive(Clone, Debug)]
pub struct SourceUrl {
    /// What is shown and stored.
    pub location: String,
    /// The credentials in its path and query, in order and as they were written. One that was hidden already is absent.
    pub keys: Vec<Option<Secret>>,
    /// Its `user:password@`, as the value of an `Authorization` header.
    pub login: Option<Secret>,
}

/// Whether an argument or a stored location is a URL, and not a path.
pub fn is_url(location: &str) -> bool {
    location.trim().split_once("://").is_some_and(|(scheme, _)| scheme.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

impl SourceUrl {
    /// No error quotes `typed`, which may hold a key.
    pub fn parse(typed: &str) -> Result<Self> {
        let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(message!("source-url-invalid"))?;
        let login = (!url.username().is_empty() || url.password().is_some()).then(|| {
            let password = decoded(url.password().unwrap_or_default()).into();
            format!("Basic {}", SecretSpelling::Basic { username: decoded(url.username()) }.write(&password)).into()
        });
        let mut keys = Vec::new();
        let mut hide = |place, name: &str, value: &str| {
            let is_key =
                || !value.is_empty() && credentials::recognise(place, &decoded(name), &decoded(value)).is_some();
            if !value.contains(HIDDEN_KEY) && !is_key() {
                return value.to_owned();
            }
            keys.push((value != HIDDEN_KEY).then(|| value.into()));
            HIDDEN_KEY.to_owned()
        };
        let segments = url.path().split('/');
        let path: Vec<_> = [""]
            .into_iter()
            .chain(segments.clone())
            .zip(segments)
            .map(|(before, it)| hide(HttpPlace::Path, before, it))
            .collect();
        let members =
            url.query().into_iter().flat_map(|query| query.split('&')).map(|member| match member.split_once('=') {
                Some((name, value)) => format!("{}={}", name.replace('*', "%2A"), hide(HttpPlace::Query, name, value)),
                None => hide(HttpPlace::Query, "", member),
            });
        let query = members.collect::<Vec<_>>().join("&");
        let mark = if query.is_empty() { "" } else { "?" };
        let location = format!("{}{}{mark}{query}", url.origin().ascii_serialization(), path.join("/"));
        Ok(Self { location, keys, login })
    }

    /// A URL that a server named, fit to be shown.
    pub fn shown(url: &Url) -> String {
        Self::parse(url.as_str()).map(|url| url.location).unwrap_or_default()
    }

    /// With its keys put back.
    pub fn revealed(&self) -> Result<Url> {
        let mut pieces = self.location.split(HIDDEN_KEY);
        let mut url = pieces.next().unwrap_or_default().to_owned();
        for (key, piece) in self.keys.iter().zip(pieces) {
            url += key.as_ref().ok_or_else(|| message!("source-key-missing", url = self.location))?.expose();
            url += piece;
        }
        address::parse_url(&url).map_err(|_| message!("source-url-invalid").into())
    }
}

/// By how it starts, since many servers call any file `text/html`.
pub fn is_web_page(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^\s*(<\?xml[^>]*>\s*)?<(!--|!doctype html|html|head|body|meta|title|script)")
            .expect("it is valid")
    });
    START.is_match(text)
}

/// Where the document that a page shows probably is: what Swagger UI, Redoc and their like are told to load.
pub fn document_behind(page: &str, url: &Url) -> Url {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?i)(?:url["']?\s*[:=]|Redoc\.init\()\s*["']([^"'\s<>]*(?:\.json|\.ya?ml|api-docs|openapi|swagger|schema)/?(?:\?[^"'\s<>]*)?)["']"#;
        Regex::new(pattern).expect("it is valid")
    });
    let on_github =
        url[..Position::AfterPath].strip_prefix("https://github.com/").filter(|path| path.contains("/blob/"));
    let raw = on_github.map(|path| format!("https://raw.githubusercontent.com/{}", path.replacen("/blob/", "/", 1)));
    let named = raw.or_else(|| Some(NAMED.captures(page)?[1].to_owned())).and_then(|named| url.join(&named).ok());
    named.filter(|named| named.has_host()).unwrap_or_else(|| url.join("/openapi.json").expect("a path is valid"))
}

/// A redirect may not give up TLS, nor lead from the internet into this computer or its network.
pub fn redirect_target(from: &Url, location: &str) -> Result<Url> {
    let url = SourceUrl::shown(from);
    let to = from.join(location).ok().filter(|to| matches!(to.scheme(), "http" | "https"));
    let to = to.ok_or_else(|| message!("source-redirect-invalid", url = url).because(ProblemKind::Failed))?;
    let goes_inside = Reach::of_url(from) == Reach::Public && Reach::of_url(&to) != Reach::Public;
    if goes_inside || (from.scheme(), to.scheme()) == ("https", "http") {
        return Err(
            message!("source-redirect-unsafe", url = url, to = SourceUrl::shown(&to)).because(ProblemKind::Failed)
        );
    }
    Ok(to)
}
