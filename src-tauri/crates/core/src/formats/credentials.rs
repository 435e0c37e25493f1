//! Credentials written where definitions go. An import makes secrets of them, and an export leaves them out.

use percent_encoding::percent_decode_str;

use serde_json::Value;

use super::FoundSecret;
use crate::{
    Finding,
    json::JsonText,
    message,
    model::{Auth, Bundle, SecretKind, Tool, ToolEntry, Toolset},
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

pub(super) fn take_from_tool(tool: &mut Tool) -> Vec<FoundSecret> {
    let mut found = Vec::new();
    if let Some((auth, password)) = take_from_url(&mut tool.url) {
        tool.http.auth = Some(auth);
        found.extend(password);
    }
    found
}

/// Removes `user:password@`. It works on the text, so that a template's `{braces}` stay.
fn take_from_url(url: &mut String) -> Option<(Auth, Option<FoundSecret>)> {
    let start = url.find("://").filter(|_| !url.starts_with('/'))? + 3;
    let length = url[start..].split(['/', '?', '#']).next()?.rfind('@')?;
    let user_info: String = url.drain(start..=start + length).collect();
    let user_info = &user_info[..length];
    let (username, password) = user_info.split_once(':').unwrap_or((user_info, ""));
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let secret = FoundSecret { kind: SecretKind::Credential, value: decoded(password).into() };
    Some((Auth::Basic { username: decoded(username) }, (!password.is_empty()).then_some(secret)))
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
