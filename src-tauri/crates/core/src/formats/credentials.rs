//! Credentials written where definitions go. An import makes secrets of them, and an export leaves them out.

use percent_encoding::percent_decode_str;

use serde_json::Value;

use super::{
    FoundSecret,
    requests::credentials::{basic, is_credential, is_placeholder, is_url_with_key},
};
use crate::{
    Finding,
    json::JsonText,
    message,
    model::{Auth, Bundle, FixedValue, Place, SecretKind, Tool, ToolEntry, Toolset},
    platforms::{Field, http::template::has_scheme},
    schema::walk_mut,
    wire::Masker,
};

/// Whether calls of the tool need a secret of this kind.
pub(super) fn uses(toolset: &Toolset, tool: &Tool, kind: &SecretKind) -> bool {
    toolset.secret_kind(Some(tool)).as_ref() == Some(kind) || tool.http.protected().any(|protected| protected == *kind)
}

pub(super) fn take_from_toolset(toolset: &mut Toolset) -> Vec<FoundSecret> {
    take_from_url(&mut toolset.dashboard_url);
    toolset.environments.iter_mut().for_each(|environment| drop(take_from_url(&mut environment.origin)));
    let Some((auth, password)) = take_from_url(&mut toolset.base_url) else { return Vec::new() };
    toolset.auth = auth;
    Vec::from_iter(password)
}

/// Moves a key in the base URL's query to the tools under that URL, which can keep it as a protected value.
pub(super) fn hand_down_keys<'a>(toolset: &mut Toolset, tools: impl Iterator<Item = &'a mut Tool>) {
    let mut under_base = tools.filter(|tool| !has_scheme(&tool.url)).peekable();
    if toolset.platform.profile().has(Field::HttpBinding) && under_base.peek().is_some() {
        let keys = take_from_query(&mut toolset.base_url);
        under_base.for_each(|tool| tool.http.fixed.extend_from_slice(&keys));
    }
}

pub(super) fn take_from_tool(toolset: &Toolset, tool: &mut Tool) -> Vec<FoundSecret> {
    let mut found = Vec::new();
    if let Some((auth, password)) = take_from_url(&mut tool.url) {
        tool.http.auth = Some(auth);
        found.extend(password);
    }
    // Other platforms call the URL unchanged, and have nowhere else to keep a key.
    if toolset.platform.profile().has(Field::HttpBinding) {
        tool.http.fixed.extend(take_from_query(&mut tool.url));
    }
    let is_secret = |fixed: &&mut FixedValue| {
        is_credential(fixed.place, &fixed.name) || fixed.value.as_deref().is_some_and(is_url_with_key)
    };
    for fixed in tool.http.fixed.iter_mut().filter(is_secret) {
        let value = fixed.value.take_if(|value| !is_placeholder(value));
        found.extend(value.map(|value| FoundSecret { kind: fixed.secret_kind(), value: value.into() }));
    }
    found
}

/// Removes `user:password@`. It works on the text, so that a template's `{braces}` stay.
fn take_from_url(url: &mut String) -> Option<(Auth, Option<FoundSecret>)> {
    let start = url.find("://").filter(|_| !url.starts_with('/'))? + 3;
    let length = url[start..].split(['/', '?', '#']).next()?.rfind('@')?;
    let user_info: String = url.drain(start..=start + length).collect();
    let (username, password) = user_info[..length].split_once(':').unwrap_or((&user_info[..length], ""));
    let (auth, secret) = basic(&decoded(username), &decoded(password));
    Some((auth, (!is_placeholder(&secret)).then(|| FoundSecret { kind: SecretKind::Credential, value: secret.into() })))
}

/// Removes the query's members that hold a key.
pub(super) fn take_from_query(url: &mut String) -> Vec<FixedValue> {
    let Some((address, query)) = url.split_once('?') else { return Vec::new() };
    let key = |member: &str| {
        let (name, value) = member.split_once('=')?;
        let is_key = is_credential(Place::Query, name) && !value.contains('{') && !is_placeholder(value);
        is_key.then(|| FixedValue { place: Place::Query, name: decoded(name), value: Some(decoded(value)) })
    };
    let keys: Vec<_> = query.split('&').filter_map(key).collect();
    if !keys.is_empty() {
        let rest = query.split('&').filter(|member| key(member).is_none()).collect::<Vec<_>>().join("&");
        *url = if rest.is_empty() { address.to_owned() } else { format!("{address}?{rest}") };
    }
    keys
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Masks stored secrets that the user has also pasted into a value. Names and keys stay, so a weak secret breaks none.
pub fn hide_secrets(bundle: &mut Bundle, masker: &Masker) -> Vec<Finding> {
    let hidden = || message!("formats-secret-hidden").warning();
    let mut hider = Hider { masker, found: false };
    [&mut bundle.toolset.base_url, &mut bundle.toolset.dashboard_url].into_iter().for_each(|url| hider.text(url));
    let mut findings = Vec::from_iter(hider.found.then(hidden));
    for entry in &mut bundle.tools {
        hider.found = false;
        hider.tool(entry);
        findings.extend(hider.found.then(|| hidden().for_tool(&entry.tool.name)));
    }
    findings
}

struct Hider<'a> {
    masker: &'a Masker,
    found: bool,
}

impl Hider<'_> {
    fn tool(&mut self, ToolEntry { tool, cases, .. }: &mut ToolEntry) {
        let texts = [&mut tool.title, &mut tool.description, &mut tool.response_description];
        (texts.into_iter().flat_map(|text| [&mut text.en, &mut text.ru]))
            .chain([&mut tool.agent_description, &mut tool.url])
            .chain(tool.http.fixed.iter_mut().filter_map(|fixed| fixed.value.as_mut()))
            .chain(cases.iter_mut().filter_map(|case| case.expect.contains.as_mut()))
            .for_each(|text| self.text(text));
        (cases.iter_mut().flat_map(|case| case.expect.json.values_mut().chain([&mut case.arguments])))
            .chain(tool.instances.iter_mut().map(|instance| &mut instance.configuration))
            .for_each(|json| self.json(json, Self::value));
        tool.output_schema
            .iter_mut()
            .chain([&mut tool.input_schema])
            .for_each(|schema| self.json(schema, Self::schema));
    }

    fn text(&mut self, text: &mut String) {
        if let std::borrow::Cow::Owned(masked) = self.masker.mask(text) {
            (*text, self.found) = (masked, true);
        }
    }

    fn json(&mut self, json: &mut JsonText, hide: fn(&mut Self, &mut Value)) {
        if self.masker.leaks(json.as_str()).is_empty() {
            return;
        }
        let Ok(mut value) = json.parse() else { return self.text(&mut json.0) };
        hide(self, &mut value);
        *json = JsonText::pretty(&value);
    }

    fn value(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(members) => members.values_mut().for_each(|member| self.value(member)),
            _ => {}
        }
    }

    fn schema(&mut self, schema: &mut Value) {
        const VALUES: [&str; 7] = ["title", "description", "default", "const", "enum", "example", "examples"];
        walk_mut(schema, |_, keywords| {
            keywords.iter_mut().filter(|(key, _)| VALUES.contains(&key.as_str())).for_each(|(_, it)| self.value(it));
        });
    }
}
