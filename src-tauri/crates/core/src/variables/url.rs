//! Values into URLs. Only the user's own may give the start or the host; anywhere else a value is one escaped piece.

use serde_json::Value;

use super::{
    Scope,
    expansion::{Expansion, text_of},
    references,
};
use crate::{
    Message, Result, message,
    model::Toolset,
    platforms::{
        Transport,
        http::{
            styles::escape,
            template::{UrlTemplate, has_scheme},
        },
    },
    wire::address,
};

/// Refuses a URL that has no host because a name has no value.
pub fn check_host(url: &str) -> Result<()> {
    let origin = UrlTemplate::new(url).origin;
    let in_host = references(url.trim()).next().filter(|it| it.range.start == 0 || it.range.start < origin.len());
    in_host.map_or(Ok(()), |it| Err(message!("variable-host-undefined", name = it.name).into()))
}

impl Scope<'_> {
    /// One URL by itself, under no base URL. Its `{arguments}` stay.
    pub fn url_template(self, url: &str) -> String {
        self.expand(|it| it.url(url)).value
    }
}

impl Toolset {
    /// Whether a variable makes a whole URL of this one, which is then not under the base URL.
    pub fn starts_with_address(&self, url: &str) -> bool {
        url.trim_start().starts_with("{{") && has_scheme(&Scope::anywhere(self).url_template(url))
    }
}

/// Whether the call would go to another path than the one that is written.
pub(super) fn climbs(segment: &str) -> bool {
    matches!(address::decoded(segment).as_str(), "" | "." | "..")
}

impl Expansion<'_> {
    pub fn url(&mut self, url: &str) -> String {
        if !url.contains("{{") {
            return url.to_owned();
        }
        let (url, mut in_path) = (url.trim(), Vec::new());
        let whole = self.replace(url, |this, [before, name, after]| {
            let is_start = |value: &Value| value.as_str().is_some_and(|it| has_scheme(it) || it.starts_with('/'));
            if before.contains(['?', '#']) {
                this.piece(name)
            } else if before.is_empty() && this.scope.users_own(name).is_some_and(|it| is_start(&it.value)) {
                let start = this.users_own(name)?;
                Some(this.as_written(&text_of(&start), after))
            } else if (has_scheme(before) || has_scheme(url) && !before.contains('/')) && !has_path(before) {
                let value = text_of(&this.users_own(name)?).into_owned();
                if value.starts_with('/') && has_scheme(before) && !before.ends_with(['/', '.', ':']) {
                    return Some(this.as_written(&value, after));
                }
                host_part(name, &value).map_err(|problem| this.refuse(problem)).ok()
            } else {
                if before.is_empty() && this.scope.users_own(name).is_some() && !this.has_base() {
                    this.refuse(message!("variable-not-address", name = name));
                }
                this.piece(name).inspect(|_| in_path.push((before.len(), name.to_owned())))
            }
        });
        self.refuse_climbing(&whole, in_path);
        whole
    }

    /// A text that stands in a URL's path as it is written.
    pub fn path(&mut self, path: &str) -> String {
        let mut in_path = Vec::new();
        let whole = self.replace(path, |this, [before, name, _]| {
            this.piece(name).inspect(|_| in_path.push((before.len(), name.to_owned())))
        });
        self.refuse_climbing(&whole, in_path);
        whole
    }

    /// Whether the URL that is being expanded may be relative.
    fn has_base(&self) -> bool {
        let has_address = self.scope.environment.is_some_and(|it| it.address().is_some());
        match self.field.as_deref() {
            Some("url") => has_address || !self.scope.toolset.base_url.trim().is_empty(),
            field => field != Some("base_url"),
        }
    }

    /// The start of a URL or of its path, which keeps its slashes. It gets no place for an argument.
    fn as_written(&self, start: &str, after: &str) -> String {
        let start = if after.starts_with('/') { start.trim().trim_end_matches('/') } else { start.trim() };
        self.braces_as_text(start.replace('{', "%7B").replace('}', "%7D"))
    }

    fn piece(&mut self, name: &str) -> Option<String> {
        let value = self.value(name)?;
        Some(self.braces_as_text(escape(&text_of(&value))))
    }

    /// An MCP server's URL is parsed before its `{name}` is filled, so there `%7B` starts a placeholder, and `%7b` does not.
    fn braces_as_text(&self, escaped: String) -> String {
        let is_mcp = matches!(self.scope.toolset.rules().transport(), Transport::Mcp);
        if is_mcp { escaped.replace("%7B", "%7b") } else { escaped }
    }

    /// No escape keeps a parser from reading `..`. Each of `places` is where a name's value starts.
    fn refuse_climbing(&mut self, url: &str, places: Vec<(usize, String)>) {
        let ends = ['/', '\\', '?', '#'];
        for (at, name) in places {
            let start = url[..at].rfind(ends).map_or(0, |end| end + 1);
            let end = url[at..].find(ends).map_or(url.len(), |end| at + end);
            if climbs(&url[start..end]) {
                self.refuse(message!("variable-climbs", name = name));
            }
        }
    }
}

fn has_path(start: &str) -> bool {
    has_scheme(start) && !UrlTemplate::new(start).path.is_empty()
}

fn host_part(name: &str, text: &str) -> Result<String, Message> {
    let fits = |letter: char| letter.is_alphanumeric() || ".-_:[]".contains(letter);
    if text.chars().all(fits) { Ok(text.to_owned()) } else { Err(message!("variable-not-host", name = name)) }
}
