//! What a captured request has for the placeholders of a recipe.

use indexmap::IndexSet;
use regex::Regex;

use super::CapturedRequest;
use crate::{
    platforms::http::template::UrlTemplate,
    signing::{IN_HEADERS, Recipe},
    wire::Header,
};

impl CapturedRequest {
    /// The text at each placeholder of a recipe's header, if the request has that header in that form.
    pub fn parts_by(&self, template: &Header) -> Option<Vec<(&'static str, &str)>> {
        let places = IN_HEADERS.iter().flat_map(|part| template.value.match_indices(part).map(|(at, _)| (at, *part)));
        let mut names: Vec<_> = places.collect();
        names.sort_unstable();
        let group = |pattern: String, part: &&str| {
            let content = if *part == "{signature}" { "([A-Za-z0-9+/_-]+=*)" } else { "([^,; ]+)" };
            pattern.replace(&regex::escape(part), content)
        };
        // During a rotation a header lists other signatures too, before, after or between the parts.
        let form = IN_HEADERS.iter().fold(regex::escape(&template.value).replace(',', ",(?:[^,]*,)*?"), group);
        let form = Regex::new(&format!("(?:^|[,; ]){form}(?:$|[,; ])")).ok()?;
        let parts = form.captures(&self.header(&template.name)?.value)?;
        let texts = parts.iter().skip(1).flatten().map(|part| part.as_str());
        Some(names.into_iter().map(|(_, name)| name).zip(texts).collect())
    }

    pub fn has_headers_of(&self, recipe: &Recipe) -> bool {
        recipe.headers.iter().all(|template| self.parts_by(template).is_some())
    }

    pub fn id_by(&self, recipe: &Recipe) -> Option<&str> {
        self.part_by(recipe, "{id}").map(|(_, text)| text)
    }

    pub fn timestamp_by(&self, recipe: &Recipe) -> Option<&str> {
        self.part_by(recipe, "{timestamp}").map(|(_, text)| text)
    }

    /// With the header that has it.
    pub(super) fn part_by(&self, recipe: &Recipe, wanted: &str) -> Option<(&Header, &str)> {
        recipe.headers.iter().filter(|template| template.value.contains(wanted)).find_map(|template| {
            let (_, text) = self.parts_by(template)?.into_iter().find(|(name, _)| *name == wanted)?;
            Some((self.header(&template.name)?, text))
        })
    }

    /// The URLs that the sender may have called, the likeliest first: a tunnel or a proxy hides which it was.
    pub fn possible_urls(&self, tool_url: Option<&str>) -> IndexSet<String> {
        // Each proxy adds its own value after those before it.
        let first = |name| self.header(name).and_then(|header| header.value.split(',').next()).map(str::trim);
        let forwarded = |key: &str| {
            let mut pairs = first("forwarded")?.split(';').filter_map(|pair| pair.trim().split_once('='));
            pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim_matches('"'))
        };
        let port = first("x-forwarded-port").filter(|port| !["80", "443"].contains(port));
        let with_port = first("x-forwarded-host").zip(port).map(|(host, port)| format!("{host}:{port}"));
        let hosts = [with_port.as_deref(), first("x-forwarded-host"), forwarded("host"), first("host")];
        let is_plain = first("x-forwarded-proto").or_else(|| forwarded("proto")) == Some("http");
        let schemes = if is_plain { ["http", "https"] } else { ["https", "http"] };
        let prefix = first("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/');

        let origins = hosts.into_iter().flatten().flat_map(|host| schemes.map(|it| format!("{it}://{host}{prefix}")));
        let tool_url = tool_url.map(str::trim).filter(|url| !UrlTemplate::new(url).origin.is_empty());
        let origins = tool_url.map(|url| UrlTemplate::new(url).origin.to_owned()).into_iter().chain(origins);
        let whole = self.url.iter().cloned().chain(tool_url.map(str::to_owned));
        whole.chain(origins.map(|origin| origin + &self.path)).collect()
    }
}
