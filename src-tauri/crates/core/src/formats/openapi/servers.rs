//! A document's servers as the base URL and environments.

use serde_json::Value;

use super::{list, names_in_brief};
use crate::{
    Finding,
    formats::Imported,
    message,
    model::Environment,
    platforms::http::{
        styles::text,
        template::{UrlTemplate, has_scheme},
    },
    wire::address,
};

const MOST_ENVIRONMENTS: usize = 20;

/// The document's first server, which may be only a path.
pub struct OpenApiServer(String);

impl OpenApiServer {
    /// The first server is the base URL, and the others are environments.
    pub fn read(servers: &Value, imported: &mut Imported) -> Self {
        let mut servers = list(servers).iter().map(|server| (url_of(server), server));
        let first = servers.next().map(|(url, _)| url).unwrap_or_default();
        let (environments, mut left_out) = (&mut imported.toolset.environments, Vec::new());
        for (url, server) in servers.filter(|(url, _)| *url != first) {
            match environment(&url, server, &first)
                .filter(|_| has_scheme(&first) && environments.len() < MOST_ENVIRONMENTS)
            {
                Some(new) if environments.iter().all(|known| known.name != new.name) => environments.push(new),
                _ => left_out.push(url),
            }
        }
        imported.findings.extend(unused(left_out));
        if has_scheme(&first) {
            imported.findings.extend(unfilled(&first).map(|finding| finding.in_field("base_url")));
            imported.toolset.base_url.clone_from(&first);
        } else {
            imported.findings.push(message!("openapi-no-server").warning().in_field("base_url"));
        }
        Self(first)
    }

    /// What the URL of an operation with these servers of its own starts with.
    pub fn prefix(&self, own: &[Value], findings: &mut Vec<Finding>) -> String {
        let mut urls = own.iter().take(MOST_ENVIRONMENTS).map(url_of);
        let Some(url) = urls.next() else { return if has_scheme(&self.0) { String::new() } else { self.0.clone() } };
        findings.extend(unused(urls.collect()).into_iter().chain(unfilled(&url)));
        if has_scheme(&url) || !has_scheme(&self.0) {
            url
        } else {
            self.resolve(&format!("/{}", url.trim_matches('/')))
        }
    }

    /// A URL that the document gives relative to its server, as FastAPI's `token` is.
    pub fn resolve(&self, url: &str) -> String {
        let UrlTemplate { origin, path, .. } = UrlTemplate::new(&self.0);
        match url.trim() {
            url if url.is_empty() || has_scheme(url) => url.to_owned(),
            url if url.starts_with("//") => format!("https:{url}"),
            url if self.0.is_empty() => url.trim_start_matches("./").to_owned(),
            "/" => origin.to_owned(),
            url if url.starts_with('/') => format!("{origin}{url}"),
            url if origin.is_empty() && !path.starts_with(['/', '.']) => format!("./{path}/{url}"),
            url => format!("{origin}{path}/{}", url.trim_start_matches("./")),
        }
    }
}

fn environment(url: &str, server: &Value, first: &str) -> Option<Environment> {
    let origin = address::origin_of(&without_login(url)).filter(|_| !url.contains('{'))?;
    let mut names = ["name", "description"].into_iter().filter_map(|key| Some(server[key].as_str()?.trim()));
    let path = UrlTemplate::new(url).path;
    let is_alike = path == UrlTemplate::new(first).path;
    let address = if is_alike { origin } else { format!("{origin}{path}") };
    let name = names.find(|name| (1..=40).contains(&name.chars().count())).unwrap_or(address.split_once("://")?.1);
    Some(match is_alike {
        true => Environment::new(name, &address),
        false => Environment { base_url: address.clone(), ..Environment::new(name, "") },
    })
}

fn without_login(url: &str) -> String {
    let UrlTemplate { origin, path, .. } = UrlTemplate::new(url);
    let Some((scheme, host)) = origin.split_once("://") else { return format!("/{}", path.trim_start_matches('/')) };
    format!("{scheme}://{}{path}", host.rsplit('@').next().unwrap_or(host))
}

fn unused(urls: Vec<String>) -> Option<Finding> {
    let urls = names_in_brief(urls.iter().map(|url| without_login(url)))?;
    Some(message!("openapi-servers-unused", urls = urls).note())
}

fn unfilled(url: &str) -> Option<Finding> {
    let name = UrlTemplate::new(url).origin.split_once('{')?.1.split_once('}')?.0;
    Some(message!("openapi-server-variable", name = name).warning())
}

/// With each variable's default, and without a final slash.
fn url_of(server: &Value) -> String {
    let filled = text(&server["url"]).trim().split_inclusive('}').fold(String::new(), |url, piece| {
        let variable = piece.strip_suffix('}').and_then(|open| open.rsplit_once('{'));
        match variable.and_then(|(before, name)| Some((before, server["variables"][name].get("default")?))) {
            Some((before, default)) if url.len() < 4096 => url + before + &text(default),
            _ => url + piece,
        }
    });
    let url = filled.strip_prefix("//").map_or_else(|| filled.clone(), |rest| format!("https://{rest}"));
    let UrlTemplate { origin, path, .. } = UrlTemplate::new(&url);
    format!("{origin}{}", path.trim_end_matches('/'))
}
