//! Values that a file leaves open: a variable that it gives no value, or a dynamic one. None is sent as text or as null.

use serde_json::{Map, Value};

use super::Learner;
use crate::{
    credentials::{is_credential_name, is_label, is_placeholder},
    formats::requests::{
        dynamic::{Dynamic, Open},
        variables::{VARIABLE, is_unquoted},
    },
    message,
    model::{FixedValue, HttpPlace},
};

impl Learner<'_> {
    /// With the variables that have values filled in.
    pub(super) fn filled(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.variables.fill(&text).text.into(),
            Value::Array(items) => items.into_iter().map(|item| self.filled(item)).collect(),
            Value::Object(members) => {
                members.into_iter().map(|(key, it)| (self.variables.fill(&key).text, self.filled(it))).collect()
            }
            other => other,
        }
    }

    /// What is left of a body's member. A credential in it is protected whether or not the file has its value.
    pub(super) fn less_open_credentials(&mut self, path: &[&str], value: Value) -> Option<Value> {
        match value {
            Value::Object(members) if !members.is_empty() => {
                let mut left = Map::new();
                for (key, member) in members {
                    let member = self.less_open_credentials(&[path, &[&key]].concat(), member);
                    left.extend(member.map(|member| (key, member)));
                }
                (!left.is_empty()).then(|| left.into())
            }
            Value::String(text) => {
                let filled = self.variables.fill(&text);
                let (name, within) = path.split_last()?;
                let is_named = |name: &&str| is_credential_name(HttpPlace::Body, name);
                let is_secret = filled.is_secret || is_named(name) || !is_label(name) && within.iter().any(is_named);
                if !is_secret || !Open::of(&filled.text.into()).unknown {
                    return Some(text.into());
                }
                let pointer = path.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1")));
                let name = if within.is_empty() { (*name).to_owned() } else { pointer.collect() };
                self.binding.fixed.push(FixedValue::new(HttpPlace::Body, name, None));
                None
            }
            other => Some(other),
        }
    }

    /// Says which arguments were open. What is no argument takes a dynamic variable's sample.
    pub(super) fn report_open(&mut self, url: &mut String) {
        let names = |is_listed: fn(&Open) -> bool| {
            let names: Vec<_> = self.open.iter().filter(|(_, it)| is_listed(it)).map(|(name, _)| &**name).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        self.findings.extend(names(|it| it.unknown).map(|names| message!("http-import-open", names = names).warning()));
        self.findings.extend(names(|it| it.dynamic).map(|names| message!("http-import-dynamic", names = names).note()));
        let fixed = self.binding.fixed.iter_mut().filter_map(|it| Some((it.name.as_str(), it.value.as_mut()?)));
        for (name, text) in fixed.chain([("URL", url)]) {
            let sampled = Dynamic::sampled(text);
            if sampled != std::mem::replace(text, sampled.clone()) {
                self.findings.push(message!("http-import-dynamic-fixed", name = name).warning());
            }
        }
    }
}

/// A filled value for the example case, less what is unknown or only shows where a credential goes.
pub(super) fn example(name: &str, value: Value) -> Option<Value> {
    match value {
        Value::String(text) if is_placeholder(&text) && is_credential_name(HttpPlace::Body, name) => None,
        Value::String(text) => {
            let sampled = Some(Dynamic::sampled(&text)).filter(|sampled| !VARIABLE.is_match(sampled))?;
            Some(is_unquoted(&text).then(|| sampled.parse().ok()).flatten().unwrap_or_else(|| sampled.into()))
        }
        Value::Array(items) if !items.is_empty() => {
            let left: Vec<_> = items.into_iter().filter_map(|item| example(name, item)).collect();
            (!left.is_empty()).then(|| left.into())
        }
        Value::Object(members) if !members.is_empty() => {
            let left: Map<_, _> =
                members.into_iter().filter_map(|(key, it)| Some((key.clone(), example(&key, it)?))).collect();
            (!left.is_empty()).then(|| left.into())
        }
        other => Some(other),
    }
}
