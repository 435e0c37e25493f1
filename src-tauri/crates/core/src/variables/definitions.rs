//! A tool and its toolset's settings with values in place of names, each escaped for where it goes.

use std::borrow::Cow;

use indexmap::IndexSet;
use serde_json::Value;

use super::{
    Expanded, Scope,
    expansion::{Expansion, text_of},
    lone_name, references,
    url::climbs,
};
use crate::{
    Message, message,
    model::{Auth, BodyKind, Environment, FixedValue, HttpPlace, Tool, Toolset},
    platforms::{
        Setting, ToolField,
        http::{styles, template::has_scheme},
    },
    wire::Header,
};

/// The names in what a call of this tool sends at this scope's environment, apart from its arguments.
pub fn names_in_request(scope: Scope, tool: &Tool) -> IndexSet<String> {
    let mut notes = scope.settings(Some(tool)).notes;
    notes.append(scope.tool(tool).notes);
    notes.names().into_iter().map(str::to_owned).collect()
}

fn has_names(text: &str) -> bool {
    references(text).next().is_some()
}

fn fixed_has_names(fixed: &FixedValue) -> bool {
    !fixed.omit && fixed.value.as_deref().is_some_and(has_names)
}

fn auth_has_names(auth: &Auth) -> bool {
    matches!(auth, Auth::Oauth2(oauth) if has_names(&oauth.token_url) || has_names(&oauth.authorize_url))
}

impl<'a> Scope<'a> {
    /// The toolset's settings. The notes are of those that a call of `tool` uses, or without one a request of the toolset's own.
    pub fn settings(self, tool: Option<&Tool>) -> Expanded<Cow<'a, Toolset>> {
        let blank = Tool::default();
        self.expand(|it| it.settings(Some(tool.unwrap_or(&blank))))
    }

    /// The same, with notes of all of them.
    pub fn all_settings(self) -> Expanded<Cow<'a, Toolset>> {
        self.expand(|it| it.settings(None))
    }

    /// It goes with the expanded settings, and not with the written ones.
    pub fn tool<'t>(self, tool: &'t Tool) -> Expanded<Cow<'t, Tool>> {
        self.expand(|it| it.tool(tool))
    }

    /// The URL that the tool's calls go to, before an environment replaces its origin.
    pub fn url(self, tool: &Tool) -> String {
        self.toolset.rules().endpoint(&self.all_settings().value, &self.tool(tool).value).into_owned()
    }
}

impl<'a> Expansion<'a> {
    /// The result has no variables, so nothing can expand it again.
    fn settings(&mut self, user: Option<&Tool>) -> Cow<'a, Toolset> {
        let written = self.scope.toolset;
        let is_plain = written.variables.is_empty()
            && written.environments.iter().all(|it| it.variables.is_empty() && it.base_url.is_empty())
            && ![&written.base_url].into_iter().chain(written.ids.values()).any(|text| has_names(text))
            && !written.fixed.iter().any(fixed_has_names)
            && !auth_has_names(&written.auth);
        if is_plain {
            return Cow::Borrowed(written);
        }
        let (mut toolset, profile) = (without_variables(written), written.platform.profile());
        let is_absolute = |tool: &Tool| profile.has(ToolField::Url) && has_scheme(&self.aside(|it| it.url(&tool.url)));
        let is_used = !user.is_some_and(is_absolute) && profile.settings.contains(&Setting::BaseUrl);
        toolset.base_url = self.in_field("base_url", is_used, Self::base_url);
        for (key, id) in &mut toolset.ids {
            let is_used = profile.settings.contains(&Setting::Envelope) || profile.ids.iter().any(|it| it.key == key);
            *id = self.in_field(&format!("ids.{key}"), is_used, |it| it.plain(id));
        }
        let is_used = user.is_none_or(|tool| !written.has_own_auth(tool));
        self.auth(&mut toolset.auth, "auth", is_used);
        let used: Vec<_> = user.map_or_else(|| written.fixed.iter().collect(), |it| written.inherited(it).collect());
        for (fixed, own) in toolset.fixed.iter_mut().zip(&written.fixed).filter(|(_, own)| fixed_has_names(own)) {
            *fixed = self.in_field("fixed", used.contains(&own), |it| it.fixed(own, None));
        }
        Cow::Owned(toolset)
    }

    fn tool<'t>(&mut self, written: &'t Tool) -> Cow<'t, Tool> {
        let (toolset, mut tool) = (self.scope.toolset, Cow::Borrowed(written));
        let profile = toolset.platform.profile();
        let url = self.in_field("url", profile.has(ToolField::Url), |it| it.url(&written.url));
        let url = if profile.has(ToolField::Url) { self.tool_under_environment(url) } else { url };
        if url != written.url {
            tool.to_mut().url = url;
        }
        if matches!(written.http.auth, Some(Auth::Oauth2(_))) {
            tool.to_mut().http.auth.iter_mut().for_each(|it| self.auth(it, "http.auth", toolset.has_own_auth(written)));
        }
        let is_sent = profile.has(ToolField::FixedValues) && !toolset.has_program();
        for (index, own) in written.http.fixed.iter().enumerate().filter(|(_, own)| fixed_has_names(own)) {
            tool.to_mut().http.fixed[index] = self.in_field("http.fixed", is_sent, |it| it.fixed(own, Some(written)));
        }
        // The toolset's is escaped for a tool that has no such parameter. One that has escapes the value itself.
        let in_path = |fixed: &&FixedValue| fixed.place == HttpPlace::Path && fixed_has_names(fixed);
        if profile.has(ToolField::HttpBinding) && toolset.fixed.iter().any(|fixed| in_path(&fixed)) {
            for shared in toolset.inherited(written).filter(in_path).filter(|it| is_parameter(written, it)) {
                let own = self.aside(|it| it.fixed(shared, Some(written)));
                tool.to_mut().http.fixed.push(own);
            }
        }
        tool
    }

    pub fn in_field<T>(&mut self, field: &str, is_used: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        self.field = Some(field.to_owned());
        if is_used { work(self) } else { self.aside(work) }
    }

    fn auth(&mut self, auth: &mut Auth, field: &str, is_used: bool) {
        let Auth::Oauth2(oauth) = auth else { return };
        for (key, url) in [("token_url", &mut oauth.token_url), ("authorize_url", &mut oauth.authorize_url)] {
            let expanded = self.in_field(&format!("{field}.{key}"), is_used, |it| it.url(url));
            *url = self.under_environment(&expanded).unwrap_or(expanded);
        }
    }

    fn fixed(&mut self, fixed: &FixedValue, tool: Option<&Tool>) -> FixedValue {
        let with = |text: String, json: bool| FixedValue { value: Some(text), json, ..fixed.clone() };
        let written = fixed.value.as_deref().unwrap_or_default();
        let is_blank = |name| self.scope.get(name).is_none_or(|it| it.value == "");
        if references(written).any(|it| self.scope.given.awaited.contains(it.name) && is_blank(it.name)) {
            return FixedValue { omit: true, ..fixed.clone() };
        }
        if fixed.place == HttpPlace::Env {
            // The user agreed to start the program with these, before any reply.
            let text = self.replace(written, |it, [_, name, _]| Some(text_of(&it.users_own(name)?).into_owned()));
            return with(text, fixed.json);
        }
        let body = tool.filter(|_| fixed.place == HttpPlace::WholeBody).map(whole_body_syntax);
        let unquoted = fixed.typed().and_then(|value| Some(value.as_str()?.to_owned()));
        let text = match unquoted.as_deref().or(lone_name(written.trim()).map(|_| written.trim())) {
            Some(text) if body != Some(Syntax::Json) => text,
            _ => return with(self.json(written), fixed.json),
        };
        let is_cookie_header = fixed.place == HttpPlace::Header && fixed.name.eq_ignore_ascii_case("cookie");
        if let Some(name) = lone_name(text) {
            let Some(value) = self.value(name) else { return fixed.clone() };
            if fixed.place == HttpPlace::Path && climbs(&styles::in_path(&fixed.name, &value, &HttpPlace::Path.into()))
            {
                self.refuse(message!("variable-climbs", name = name));
                return fixed.clone();
            }
            if !value.is_string() || body.is_some() {
                return with(text_of(&value).into_owned(), !value.is_string());
            }
        }
        let expanded = match (fixed.place, body) {
            (HttpPlace::Path, _) if !tool.is_some_and(|tool| is_parameter(tool, fixed)) => self.path(text),
            (HttpPlace::Path, _) => {
                self.path(text);
                self.aside(|it| it.plain(text))
            }
            (HttpPlace::Cookie, _) => self.text(text, |_, value| Ok(styles::escape_in_cookie(value))),
            (HttpPlace::Header, _) if is_cookie_header && lone_name(text).is_none() => {
                self.text(text, |_, value| Ok(styles::escape_in_cookie(value)))
            }
            (HttpPlace::Header, _) => self.text(text, |name, value| in_header(&fixed.name, name, value)),
            (_, Some(Syntax::Form)) => self.text(text, |_, value| Ok(styles::escape(value))),
            (_, Some(Syntax::Xml)) => self.text(text, |_, value| Ok(in_xml(value))),
            // The request's builder escapes the whole of it.
            _ => self.plain(text),
        };
        with(expanded, false)
    }
}

/// It is made for each tool of a list, so the variables, which can be hundreds, are not copied first.
fn without_variables(toolset: &Toolset) -> Toolset {
    let bare = |it: &Environment| Environment {
        id: it.id.clone(),
        ..Environment::new(&it.name, it.address().unwrap_or_default())
    };
    Toolset {
        name: toolset.name.clone(),
        ids: toolset.ids.clone(),
        base_url: toolset.base_url.clone(),
        command: toolset.command.clone(),
        folder: toolset.folder.clone(),
        dashboard_url: toolset.dashboard_url.clone(),
        envelope: toolset.envelope.clone(),
        envelope_variant: toolset.envelope_variant.clone(),
        signing: toolset.signing.clone(),
        auth: toolset.auth.clone(),
        variables: Default::default(),
        fixed: toolset.fixed.clone(),
        environments: toolset.environments.iter().map(bare).collect(),
        reserved_names: toolset.reserved_names.clone(),
        credentials: toolset.credentials.clone(),
        ..*toolset
    }
}

fn is_parameter(tool: &Tool, fixed: &FixedValue) -> bool {
    tool.input_schema.parse().is_ok_and(|schema: Value| schema["properties"].get(&fixed.name).is_some())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Json,
    Form,
    Xml,
    Plain,
}

/// A whole body is sent as it is written, so its content type says how a value is escaped in it.
fn whole_body_syntax(tool: &Tool) -> Syntax {
    let header = tool.http.fixed.iter().find(|fixed| fixed.is_at(HttpPlace::Header, "content-type"));
    let content_type = header.and_then(|header| header.value.as_deref()).unwrap_or_default().to_ascii_lowercase();
    match tool.http.body {
        _ if content_type.contains("xml") => Syntax::Xml,
        _ if content_type.contains("json") => Syntax::Json,
        _ if content_type.contains("urlencoded") => Syntax::Form,
        BodyKind::Json => Syntax::Json,
        BodyKind::Form => Syntax::Form,
        _ => Syntax::Plain,
    }
}

fn in_header(header: &str, name: &str, value: &str) -> Result<String, Message> {
    match Header::new("name", value).problem() {
        Some(_) => Err(message!("variable-in-header", name = name, header = header)),
        None => Ok(value.to_owned()),
    }
}

fn in_xml(value: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;")];
    entities.into_iter().fold(value.to_owned(), |text, (letter, entity)| text.replace(letter, entity))
}
