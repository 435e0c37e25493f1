//! What a document leaves to the URL that it is served at.

use url::Url;

use crate::{
    formats::{Identity, Imported},
    model::{Auth, Secret},
    platforms::http::template::{UrlTemplate, has_scheme},
};

#[derive(Clone, Debug)]
pub struct Served {
    /// After any redirects.
    pub url: Url,
    /// What was sent to get it, which the document may repeat.
    pub secrets: Vec<Secret>,
}

impl Served {
    /// Only an API's description is served by the API. A collection or a list of tools may be kept anywhere.
    pub(super) fn complete(&self, imported: &mut Imported, identity: Identity) {
        imported.marked.extend(self.secrets.iter().cloned());
        if identity != Identity::Operation {
            return;
        }
        let Imported { toolset, tools, findings, .. } = imported;
        if toolset.base_url.is_empty() {
            toolset.base_url = self.url.origin().ascii_serialization();
            findings.retain(|finding| finding.message.code != "openapi-no-server");
            for url in tools.iter_mut().map(|it| &mut it.entry.tool.url).filter(|url| !has_scheme(url)) {
                *url = self.path_of(url);
            }
        }
        // Swagger may leave the scheme out. One port does not speak both.
        let assumed = self.url.origin().ascii_serialization().replacen("http:", "https:", 1);
        if self.url.port().is_some() && UrlTemplate::new(&toolset.base_url).origin == assumed {
            toolset.base_url = toolset.base_url.replacen("https", self.url.scheme(), 1);
        }
        let server = Url::parse(&format!("{}/", toolset.base_url)).unwrap_or_else(|_| self.url.clone());
        let of_tools = tools.iter_mut().filter_map(|it| it.entry.tool.http.auth.as_mut());
        for auth in of_tools.chain([&mut toolset.auth]) {
            let Auth::Oauth2(oauth) = auth else { continue };
            for url in [&mut oauth.token_url, &mut oauth.authorize_url] {
                // Only a server that is relative to the document puts a dot first.
                let base = if url.starts_with('.') { &self.url } else { &server };
                if let Some(whole) = base.join(url).ok().filter(|_| !url.is_empty() && !has_scheme(url)) {
                    *url = whole.into();
                }
            }
        }
    }

    /// `v1/orders/{id}` from the root. `Url::join` would escape the braces.
    fn path_of(&self, template: &str) -> String {
        if template.starts_with('/') {
            return template.to_owned();
        }
        let mut segments: Vec<_> = self.url.path().split('/').skip(1).collect();
        segments.pop();
        for segment in template.split('/').filter(|segment| *segment != ".") {
            match segment {
                ".." => drop(segments.pop()),
                _ => segments.push(segment),
            }
        }
        format!("/{}", segments.join("/"))
    }
}
