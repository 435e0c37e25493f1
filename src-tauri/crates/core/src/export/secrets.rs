//! Keeps secrets out of an export.

use serde_json::Value;

use crate::{
    Finding,
    import::credentials,
    json::JsonText,
    message,
    model::{Bundle, ToolEntry},
    schema::walk_mut,
    wire::Masker,
};

pub(super) fn strip_credentials(bundle: &mut Bundle, has_urls: bool) -> Vec<Finding> {
    let stripped = || message!("formats-credential-stripped").warning();
    let mut findings = Vec::from_iter((!credentials::take_from_toolset(&mut bundle.toolset).is_empty()).then(stripped));
    let keys_in = |url: &str| {
        let keys = credentials::take_from_query(&mut url.to_owned()).into_iter().filter(|_| has_urls);
        Vec::from_iter(keys.map(|key| message!("formats-key-in-url", name = key.name).warning()))
    };
    credentials::hand_down_keys(&mut bundle.toolset, bundle.tools.iter_mut().map(|entry| &mut entry.tool));
    for (field, url) in [("base_url", &bundle.toolset.base_url), ("dashboard_url", &bundle.toolset.dashboard_url)] {
        findings.extend(keys_in(url).into_iter().map(|finding| finding.in_field(field)));
    }
    for ToolEntry { tool, .. } in &mut bundle.tools {
        if !credentials::take_from_tool(&bundle.toolset, tool).is_empty() {
            findings.push(stripped().for_tool(&tool.name));
        }
        findings.extend(keys_in(&tool.url).into_iter().map(|finding| finding.for_tool(&tool.name)));
    }
    findings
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
