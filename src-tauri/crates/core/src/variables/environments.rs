//! Where an environment sends calls. Expansion gives URLs its path, and its origin is put in last, as `--origin` is.

use indexmap::IndexSet;

use super::{Scope, check_host, expansion::Expansion};
use crate::{
    Problem, Result, message,
    model::{Auth, Tool, Toolset},
    platforms::{
        Setting,
        http::template::{UrlTemplate, has_scheme, resolve},
    },
    wire::address,
};

impl Scope<'_> {
    /// The origin that the environment puts in place of each URL's own. An error's field is one of the environment's.
    pub fn origin(self) -> Result<Option<String>> {
        let Some(environment) = self.environment else { return Ok(None) };
        let expanded = |text: &str| {
            let url = self.expand(|it| it.url(text)).checked()?;
            check_host(&url).map(|()| url)
        };
        let (field, origin) = match [&environment.origin, &environment.base_url].map(|text| text.trim()) {
            ["", ""] if !environment.variables.is_empty() => return Ok(None),
            ["", ""] => ("origin", Err(message!("environment-empty", name = environment.name).into())),
            [origin, ""] => ("origin", expanded(origin).and_then(|origin| address::parse_origin(&origin))),
            ["", base_url] => {
                let url = expanded(base_url).and_then(|url| address::parse_url(&url));
                ("base_url", url.map(|url| url.origin().ascii_serialization()))
            }
            _ => ("base_url", Err(message!("environment-origin-and-base", name = environment.name).into())),
        };
        origin.map(Some).map_err(|error: Problem| error.in_field(field))
    }

    /// Where this tool's calls go, and its requests for a token. Without a tool, the toolset's own requests.
    pub fn origins(self, tool: Option<&Tool>) -> Vec<String> {
        let (toolset, tool) = (self.settings(tool).value, tool.map(|tool| self.tool(tool).value));
        origins_of(&toolset, tool.as_deref(), self.origin().ok().flatten())
    }
}

fn origins_of(toolset: &Toolset, tool: Option<&Tool>, moved_to: Option<String>) -> Vec<String> {
    let url = tool.map_or(toolset.base_url.as_str().into(), |tool| toolset.rules().endpoint(toolset, tool));
    let provider = match toolset.rules().auth(toolset, tool) {
        Auth::Oauth2(oauth) => toolset.oauth_endpoints(&oauth, tool, moved_to.as_deref()).ok().and_then(|it| it.token),
        _ => None,
    };
    let api = moved_to.or_else(|| address::origin_of(&url));
    api.into_iter().chain(provider.map(|url| url.origin().ascii_serialization())).collect()
}

/// Each origin that calls and requests for a token go to, with the id of the environment under which they do, if any.
pub fn origins<'t>(toolset: &Toolset, tools: impl Iterator<Item = &'t Tool>) -> IndexSet<(Option<String>, String)> {
    let (tools, mut all) = (Vec::from_iter(tools), IndexSet::new());
    for environment in [None].into_iter().chain(toolset.environments.iter().map(Some)) {
        let scope = Scope::new(toolset, environment);
        let (settings, moved_to) = (scope.all_settings().value, scope.origin().ok().flatten());
        let of_tool = |tool: &&Tool| origins_of(&settings, Some(&scope.tool(tool).value), moved_to.clone());
        let own = if tools.is_empty() { origins_of(&settings, None, moved_to.clone()) } else { Vec::new() };
        let origins = tools.iter().flat_map(of_tool).chain(own);
        all.extend(origins.map(|origin| (environment.map(|it| it.id.clone()), origin)));
    }
    all
}

impl Expansion<'_> {
    /// The toolset's, with the path and query of the environment's.
    pub fn base_url(&mut self) -> String {
        let written = &self.scope.toolset.base_url;
        let Some(theirs) = self.environments_base_url() else { return self.url(written) };
        let own = self.aside(|it| it.url(written));
        if has_scheme(&own) { address::with_origin(&theirs, UrlTemplate::new(&own).origin) } else { theirs }
    }

    fn environments_base_url(&mut self) -> Option<String> {
        let written = self.scope.environment.map(|it| it.base_url.trim()).filter(|url| !url.is_empty())?;
        Some(self.url(written))
    }

    /// The toolset's base URL as it is without an environment's, where the platform has one.
    fn own_base_url(&mut self) -> Option<String> {
        let toolset = self.scope.toolset;
        let written = Some(toolset.base_url.trim()).filter(|url| !url.is_empty());
        let written = written.filter(|_| toolset.platform.profile().settings.contains(&Setting::BaseUrl))?;
        Some(self.aside(|it| it.url(written)))
    }

    /// A whole URL that is under the toolset's base URL, under the environment's.
    pub fn under_environment(&mut self, url: &str) -> Option<String> {
        let (theirs, own) = (self.aside(Self::environments_base_url)?, self.own_base_url()?);
        let UrlTemplate { origin, path, .. } = UrlTemplate::new(&own);
        moved(url, &format!("{origin}{}", path.trim_end_matches('/')), &theirs)
    }

    /// In a toolset that has no base URL, a whole URL's origin counts as that.
    pub fn tool_under_environment(&mut self, url: String) -> String {
        let moved = match self.aside(Self::environments_base_url) {
            Some(theirs) if self.own_base_url().is_none() => moved(&url, UrlTemplate::new(&url).origin, &theirs),
            Some(_) => self.under_environment(&url),
            None => None,
        };
        moved.unwrap_or(url)
    }
}

/// `url` with the path of `new_base` in place of that of `base`. Its origin stays.
fn moved(url: &str, base: &str, new_base: &str) -> Option<String> {
    let rest = url.trim().strip_prefix(base).filter(|_| has_scheme(base))?;
    let new_base = address::with_origin(new_base, UrlTemplate::new(base).origin);
    match rest.chars().next() {
        None => Some(new_base),
        Some('/' | '?') => Some(resolve(&new_base, rest).into_owned()),
        Some(_) => None,
    }
}
