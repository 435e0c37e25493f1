//! Which URLs Tooldesk calls, and which a hosted platform could not.

use std::net::{IpAddr, Ipv6Addr};

use percent_encoding::percent_decode_str;
use url::{Host, Position, Url};

use crate::{Finding, Result, message};

/// Amazon's metadata service, which is not link-local.
const METADATA_V6: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Public,
    /// `localhost` and its subdomains.
    LocalName,
    Loopback,
    Private,
    /// Link-local, where cloud metadata lives. Tooldesk never calls these.
    Refused,
}

impl Reach {
    pub fn of_address(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(v4) if v4.is_link_local() => Self::Refused,
            IpAddr::V6(v6) if v6.is_unicast_link_local() || v6 == METADATA_V6 => Self::Refused,
            local if local.is_loopback() || local.is_unspecified() => Self::Loopback,
            IpAddr::V4(v4) if v4.is_private() => Self::Private,
            // Shared address space (RFC 6598), where Tailscale and some clouds have their networks.
            IpAddr::V4(v4) if matches!(v4.octets(), [100, 64..=127, ..]) => Self::Private,
            IpAddr::V6(v6) if v6.is_unique_local() => Self::Private,
            _ => Self::Public,
        }
    }

    pub fn of_url(url: &Url) -> Self {
        match url.host() {
            Some(Host::Ipv4(address)) => Self::of_address(address.into()),
            Some(Host::Ipv6(address)) => Self::of_address(address.into()),
            Some(Host::Domain(name)) => Self::of_name(name),
            None => Self::Public,
        }
    }

    pub fn of_name(name: &str) -> Self {
        if name.trim_end_matches('.').rsplit('.').next() == Some("localhost") { Self::LocalName } else { Self::Public }
    }

    pub fn is_this_machine(self) -> bool {
        matches!(self, Self::LocalName | Self::Loopback)
    }
}

/// An absolute `http` or `https` URL, without its fragment.
pub fn parse_url(text: &str) -> Result<Url> {
    if text.trim().is_empty() {
        return Err(message!("url-missing").into());
    }
    let mut url = Url::parse(text).map_err(|_| message!("url-invalid", url = text))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(message!("url-has-credentials").into());
    }
    if !matches!(url.scheme(), "http" | "https") {
        return Err(message!("url-invalid", url = text).into());
    }
    url.set_fragment(None);
    Ok(url)
}

/// Whether what is sent there crosses the internet unencrypted.
pub fn is_exposed(url: &Url) -> bool {
    url.scheme() == "http" && Reach::of_url(url) == Reach::Public
}

/// A part of a URL without its percent escapes.
pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// `scheme://host:port` of a URL or URL template, if it has one. A host that waits for a variable is none.
pub fn origin_of(url: &str) -> Option<String> {
    parse_url(url).ok().map(|url| url.origin().ascii_serialization()).filter(|origin| !origin.contains("{{"))
}

/// Reads an environment's origin, which has no path or query.
pub fn parse_origin(text: &str) -> Result<String> {
    match parse_url(text) {
        Ok(url) if &url[Position::BeforePath..] == "/" => Ok(url.origin().ascii_serialization()),
        _ => Err(message!("origin-invalid", origin = text).into()),
    }
}

/// `url` with another scheme, host and port. It works on the text, so that a template's `{braces}` stay.
pub fn with_origin(url: &str, origin: &str) -> String {
    let url = url.trim();
    let after_scheme = url.split_once("://").filter(|_| !url.starts_with('/')).map_or(url, |(_, rest)| rest);
    let path = after_scheme.find(['/', '?', '#']).map_or("", |start| &after_scheme[start..]);
    format!("{origin}{path}")
}

/// What is wrong with a URL that the hosted `platform` must call.
pub fn hosted_url_findings(text: &str, platform: &str, field: &str) -> Vec<Finding> {
    let finding = match parse_url(text) {
        Err(error) => Some(error.into()),
        Ok(url) => reach_finding(&url, platform)
            .or_else(|| (url.scheme() == "http").then(|| message!("url-not-https").warning())),
    };
    finding.into_iter().map(|finding| finding.in_field(field)).collect()
}

/// Says that the hosted `platform` could not call this address.
pub fn reach_finding(url: &Url, platform: &str) -> Option<Finding> {
    let host = url.host_str().unwrap_or_default();
    match Reach::of_url(url) {
        Reach::Public => None,
        Reach::Refused => Some(message!("address-refused", host = host).error()),
        _ => Some(message!("url-not-public", host = host, platform = platform).note()),
    }
}
