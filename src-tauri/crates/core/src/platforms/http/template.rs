//! URL templates: `https://host/orders/{id}`, or `/orders/{id}` under the toolset's base URL.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::{Result, message};

/// The tool's URL, under the base URL if it is relative.
pub fn resolve<'a>(base_url: &str, url: &'a str) -> Cow<'a, str> {
    let (base, base_query) = base_url.trim().split_once('?').unwrap_or((base_url.trim(), ""));
    let (base, url) = (base.trim_end_matches('/'), url.trim());
    if base.is_empty() || url.is_empty() || has_scheme(url) {
        return Cow::Borrowed(url);
    }
    let separator = if url.starts_with(['/', '?']) { "" } else { "/" };
    if base_query.is_empty() {
        return Cow::Owned(format!("{base}{separator}{url}"));
    }
    let UrlTemplate { path, query, .. } = UrlTemplate::new(url);
    let joint = if query.is_empty() { "" } else { "&" };
    Cow::Owned(format!("{base}{separator}{path}?{base_query}{joint}{query}"))
}

pub fn has_scheme(url: &str) -> bool {
    url.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?', '#']))
}

/// A template cut where an argument's reach changes.
pub struct UrlTemplate<'a> {
    /// The scheme, host and port. Empty in a relative template.
    pub origin: &'a str,
    pub path: &'a str,
    pub query: &'a str,
}

impl<'a> UrlTemplate<'a> {
    pub fn new(url: &'a str) -> Self {
        let url = url.trim().split('#').next().unwrap_or_default();
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let path_start = match url.split_once("://").filter(|_| has_scheme(url)) {
            // URL parsers skip any further slashes before the host.
            Some((_, rest)) => {
                let host_on = rest.trim_start_matches(['/', '\\', '\t', '\r', '\n']);
                url.len() - host_on.len() + host_on.find('/').unwrap_or(host_on.len())
            }
            None => 0,
        };
        let (origin, path) = url.split_at(path_start);
        Self { origin, path, query }
    }

    /// The arguments that it names, in order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.path.split('/').chain([self.query]).flat_map(pieces).filter_map(|(_, name)| name)
    }

    /// Whether a request for `target` has this path, with anything for an argument. Queries are not compared.
    pub fn has_path(&self, target: &str) -> bool {
        let (ours, theirs) = (self.path.trim_end_matches('/'), UrlTemplate::new(target).path.trim_end_matches('/'));
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
        let fits = |(ours, theirs)| match pieces(ours).next() {
            Some((before, Some(_))) => {
                let after = ours.rsplit('}').next().unwrap_or_default();
                decoded(theirs).starts_with(&*decoded(before)) && decoded(theirs).ends_with(&*decoded(after))
            }
            _ => decoded(ours) == decoded(theirs),
        };
        ours.split('/').count() == theirs.split('/').count() && ours.split('/').zip(theirs.split('/')).all(fits)
    }

    /// An argument may never choose the host.
    pub fn check_origin(&self) -> Result<()> {
        if self.origin.contains(['{', '}']) { Err(message!("http-host-template").into()) } else { Ok(()) }
    }

    /// The URL without its query, and the query. `write` gives each argument's percent-encoded text.
    pub fn fill(&self, write: impl Fn(&str) -> Result<String>) -> Result<(String, String)> {
        self.check_origin()?;
        let fill = |text: &str| {
            pieces(text).try_fold(String::new(), |filled, (literal, name)| -> Result<String> {
                Ok(filled + literal + &name.map(&write).transpose()?.unwrap_or_default())
            })
        };
        let segments = self.path.split('/').map(|segment| {
            let filled = fill(segment)?;
            let climbs = matches!(percent_decode_str(&filled).decode_utf8_lossy().as_ref(), "" | "." | "..");
            match pieces(segment).find_map(|(_, name)| name) {
                Some(name) if climbs => Err(message!("http-path-argument-climbs", name = name).into()),
                _ => Ok(filled),
            }
        });
        let path = segments.collect::<Result<Vec<_>>>()?.join("/");
        Ok((format!("{}{path}", self.origin), fill(self.query)?))
    }
}

/// Each run of literal text, with the `{name}` after it. A `{{variable}}` is text.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let next_pieces = text.split_inclusive('}').skip(1).chain([""]);
    text.split_inclusive('}').zip(next_pieces).map(|(piece, next)| {
        match piece.strip_suffix('}').and_then(|open| open.rsplit_once('{')) {
            Some((literal, _)) if literal.ends_with('{') && next == "}" => (piece, None),
            Some((literal, name)) if !name.is_empty() => (literal, Some(name)),
            _ => (piece, None),
        }
    })
}
