//! Credentials in JSON that is kept as it was written: an envelope with its ids, and a vendor's other keys.

use serde_json::Value;

use super::{Judge, Site, Sweep, ValueFate, ValueSpot, samples::rewrite};
use crate::{
    credentials::{CredentialReason, SECRET_VARIABLE, is_placeholder, secret_variable},
    model::{HttpPlace, Toolset},
    platforms::{PlatformId, Setting},
    schema::walk_mut,
    signing::placeholders,
};

/// Their text goes by the name beside them, or above them.
const VALUE_KEYS: [&str; 3] = ["value", "constant_value", "default"];
/// They hold names, and paths into a reply.
const NAMING_KEYS: [&str; 2] = ["response_variables", "required"];

/// An envelope has no place for a protected value, so a credential there stays.
pub(super) fn list_in_envelope(toolset: &Toolset, judge: &mut Judge) {
    if toolset.envelope.is_none() && !toolset.platform.profile().settings.contains(&Setting::Envelope) {
        return;
    }
    let mut list = |name: &str, value: &str| {
        let is_filled_in = placeholders(value).any(|it| value.ends_with(it)) && judge.keys_in(value).is_empty();
        let reason = judge.reason(HttpPlace::Body, name, value).filter(|_| !is_filled_in && !is_placeholder(value));
        if reason.is_some() || judge.ruling(ValueSpot::Body, name).is_some() {
            judge.takes(Site { spot: ValueSpot::Body, name, value, reason, fate: ValueFate::Stays });
        }
    };
    if let Some(envelope) = &toolset.envelope {
        // A body that is not JSON yet is searched as one text.
        let mut body = envelope.body.parse().unwrap_or_else(|_| envelope.body.as_str().into());
        each_text("body", &mut body, &[], &mut |name, text| list(name, text));
    }
    let is_of_platform = |key: &str| PlatformId::ALL.iter().flat_map(|it| it.profile().ids).any(|id| id.key == key);
    toolset.ids.iter().filter(|(key, _)| !is_of_platform(key)).for_each(|(key, value)| list(key, value));
}

impl Sweep<'_, '_> {
    /// No call of ours sends them, so a credential there is left out.
    pub(super) fn other_keys(&mut self) {
        let mut other_keys = std::mem::take(&mut self.tool.other_keys);
        for text in other_keys.values_mut() {
            rewrite(text, |keys| {
                let mut is_changed = false;
                each_text("", keys, &NAMING_KEYS, &mut |name, text| is_changed |= self.other_text(name, text));
                is_changed
            });
        }
        self.tool.other_keys = other_keys;
    }

    /// A voice platform sends a parameter's `value` or `const` itself, so a credential there needs a stand-in too.
    pub(super) fn set_parameters(&mut self) {
        let mut text = std::mem::take(&mut self.tool.input_schema);
        rewrite(&mut text, |schema| {
            let mut is_changed = false;
            walk_mut(schema, |place, keywords| {
                let name = place.name.as_deref().unwrap_or_default();
                for (_, value) in keywords.iter_mut().filter(|(key, _)| matches!(key.as_str(), "value" | "const")) {
                    each_text(name, value, &[], &mut |name, text| is_changed |= self.other_text(name, text));
                }
            });
            is_changed
        });
        self.tool.input_schema = text;
    }

    fn other_text(&mut self, name: &str, text: &mut String) -> bool {
        // The vendor's id of a credential is no credential.
        let is_reference = name.ends_with("Id") || name.ends_with("_id");
        // Only a header is named with a hyphen there.
        let place = if name.contains('-') { HttpPlace::Header } else { HttpPlace::Body };
        let marked = name.starts_with(SECRET_VARIABLE).then_some(CredentialReason::Variable);
        let reason = marked.or_else(|| self.judge.reason(place, name, text)).filter(|_| !is_placeholder(text));
        let reason = reason
            .filter(|reason| !is_reference || !matches!(reason, CredentialReason::Name | CredentialReason::Random));
        let is_sent = self.secrets.iter().any(|found| found.value.expose() == text);
        let reason = reason.or(is_sent.then_some(CredentialReason::Holds));
        let is_prose =
            reason.is_none_or(|reason| reason == CredentialReason::Holds) && !self.judge.keys_in(text).is_empty();
        if is_prose {
            return self.text(name, text);
        }
        let site = Site { spot: ValueSpot::Body, name, value: text, reason, fate: ValueFate::Dropped };
        let is_taken =
            (reason.is_some() || self.judge.ruling(ValueSpot::Body, name).is_some()) && self.judge.takes(site);
        if is_taken {
            *text = secret_variable(name);
        }
        is_taken
    }
}

/// Each string, and each number as long as a PIN, with the name that it goes by, but for those under the `passed` keys.
fn each_text(name: &str, value: &mut Value, passed: &[&str], visit: &mut impl FnMut(&str, &mut String)) {
    match value {
        Value::String(text) => visit(name, text),
        Value::Number(number) if number.as_str().len() >= 4 => {
            let mut text = number.to_string();
            visit(name, &mut text);
            if text != number.as_str() {
                *value = text.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(name, item, passed, visit)),
        Value::Object(members) => {
            let beside = ["key", "name"].iter().find_map(|key| members.get(*key)?.as_str()).unwrap_or(name).to_owned();
            let is_pair = members.contains_key("value");
            let is_passed = |key: &str| passed.contains(&key) || is_pair && key == "key";
            for (key, member) in members.iter_mut().filter(|(key, _)| !is_passed(key)) {
                each_text(if VALUE_KEYS.contains(&key.as_str()) { &beside } else { key }, member, passed, visit);
            }
        }
        _ => {}
    }
}
