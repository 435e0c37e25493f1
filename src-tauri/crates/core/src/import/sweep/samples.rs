//! Credentials where a model or a reader would see them: in a schema's examples, in cases and in texts.

use serde_json::Value;

use super::{Origin, Site, Sweep, ValueFate, ValueSpot, has_binding};
use crate::{
    credentials::CredentialReason,
    formats::stored_json,
    json::JsonText,
    model::{Case, CredentialRuling, FixedValue, HttpPlace},
    platforms::http::RequestLayout,
    schema::walk_mut,
    wire::HIDDEN,
};

const SAMPLES: [&str; 5] = ["example", "examples", "default", "const", "enum"];

impl Sweep<'_, '_> {
    pub(super) fn samples(&mut self, cases: &mut [Case]) {
        let has_samples = |text: &str| ["\"example", "\"default\"", "\"const\""].iter().any(|key| text.contains(key));
        let mut schemas = [Some(std::mem::take(&mut self.tool.input_schema)), self.tool.output_schema.take()];
        for (index, text) in schemas.iter_mut().enumerate().filter_map(|(index, text)| Some((index, text.as_mut()?))) {
            if has_samples(&text.0) || !self.judge.keys_in(&text.0).is_empty() {
                rewrite(text, |schema| (index == 0 && self.defaults(schema)) | self.schema(schema));
            }
        }
        let [input, output] = schemas;
        (self.tool.input_schema, self.tool.output_schema) = (input.unwrap_or_default(), output);
        for case in cases {
            rewrite(&mut case.arguments, |arguments| self.sample(ValueSpot::Case, "", arguments, false).is_some());
        }
    }

    /// A parameter whose default is a credential is meant to be sent with it.
    fn defaults(&mut self, schema: &mut Value) -> bool {
        let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
        let Some(properties) = properties.filter(|_| self.origin == Origin::Description && has_binding(self.toolset))
        else {
            return false;
        };
        let mut taken = Vec::new();
        properties.retain(|argument, property| {
            let Some(value) = property.get("const").unwrap_or(&property["default"]).as_str() else { return true };
            let placement = RequestLayout::new(&self.tool.http, &self.tool.url).placement(argument);
            let (place, name) = (placement.place, placement.wire_name(argument));
            let reason = self.judge.reason_in_sample(name, value);
            let site = Site { spot: ValueSpot::of(place), name, value, reason, fate: ValueFate::Secret };
            if place == HttpPlace::WholeBody || !self.judge.takes(site) {
                return true;
            }
            let name = if place == HttpPlace::Path { argument } else { name };
            self.protect(FixedValue::new(place, name, Some(value.to_owned())), reason);
            self.tool.http.arguments.shift_remove(argument);
            taken.push(Value::from(argument.as_str()));
            false
        });
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.retain(|name| !taken.contains(name));
        }
        !taken.is_empty()
    }

    fn schema(&mut self, schema: &mut Value) -> bool {
        let mut is_changed = false;
        walk_mut(schema, |place, keywords| {
            let property = place.pointer.rsplit_once("/properties/").map(|(_, rest)| rest.split('/').next());
            let name = property.flatten().or(place.name.as_deref()).unwrap_or_default();
            // A default that the user has called ordinary is known by its place in the request.
            let sent = (place.level == 1 && self.judge.has_rulings())
                .then(|| RequestLayout::new(&self.tool.http, &self.tool.url).default_place(name));
            let sent = sent.map(|default| self.tool.http.arguments.get(name).map_or(default, |it| it.place));
            if sent.is_some_and(|sent| self.judge.ruling(ValueSpot::of(sent), name) == Some(CredentialRuling::Ordinary))
            {
                return;
            }
            keywords.retain(|keyword, value| {
                let is_choice = matches!(keyword.as_str(), "enum" | "const");
                let is_lost = SAMPLES
                    .contains(&keyword.as_str())
                    .then(|| {
                        self.sample(
                            ValueSpot::Example,
                            if is_choice { "id" } else { name },
                            value,
                            place.level == 1 && !is_choice,
                        )
                    })
                    .flatten();
                is_changed |= is_lost.is_some();
                is_lost.is_none_or(|is_lost| !is_lost && !is_choice)
            });
        });
        is_changed
    }

    /// Drops the credentials inside `value`. If there were any, says whether nothing is left of it.
    fn sample(&mut self, spot: ValueSpot, name: &str, value: &mut Value, lists_ordinary: bool) -> Option<bool> {
        let mut is_changed = false;
        let mut stays = |name: &str, inner: &mut Value| {
            let is_lost = self.sample(spot, name, inner, lists_ordinary);
            is_changed |= is_lost.is_some();
            is_lost != Some(true)
        };
        let is_empty = match value {
            Value::Array(items) => {
                items.retain_mut(|item| stays(name, item));
                items.is_empty()
            }
            Value::Object(members) => {
                members.retain(|key, member| stays(key, member));
                false
            }
            Value::String(text) => return self.sample_text(spot, name, text, lists_ordinary).then_some(true),
            _ => false,
        };
        is_changed.then_some(is_empty)
    }

    fn sample_text(&mut self, spot: ValueSpot, name: &str, value: &str, lists_ordinary: bool) -> bool {
        let (reason, ruling) = (self.judge.reason_in_sample(name, value), self.judge.ruling(spot, name));
        // The user's own test may well send a made-up token, so it changes only for a credential that calls use.
        let is_sure = self.origin != Origin::OwnFile || ruling.is_some() || self.judge.repeats(value);
        let reason =
            reason.filter(|reason| is_sure || !matches!(reason, CredentialReason::Name | CredentialReason::Random));
        let fate = if is_sure { ValueFate::Dropped } else { ValueFate::Stays };
        (lists_ordinary || reason.is_some() || ruling.is_some())
            && self.judge.takes(Site { spot, name, value, reason, fate })
    }

    pub(super) fn texts(&mut self) {
        let mut tool = std::mem::take(self.tool);
        let is_named_by_title = tool.name == tool.title.en;
        for (name, text) in [("title", &mut tool.title), ("description", &mut tool.description)] {
            [&mut text.en, &mut text.ru].into_iter().for_each(|text| _ = self.text(name, text));
        }
        self.text("description", &mut tool.agent_description);
        if is_named_by_title && self.origin == Origin::Request {
            tool.name.clone_from(&tool.title.en);
        }
        if !self.judge.keys_in(&tool.input_schema.0).is_empty() {
            rewrite(&mut tool.input_schema, |schema| {
                let mut is_changed = false;
                walk_mut(schema, |_, keywords| {
                    if let Some(Value::String(text)) = keywords.get_mut("description") {
                        is_changed |= self.text("description", text);
                    }
                });
                is_changed
            });
        }
        *self.tool = tool;
    }

    pub(super) fn text(&mut self, name: &str, text: &mut String) -> bool {
        let mut keys = self.judge.keys_in(text);
        keys.sort_by_key(|key| key.start);
        let (mut written, mut done) = (String::new(), 0);
        for key in keys {
            let value = &text[key.clone()];
            let is_sure = self.origin != Origin::OwnFile
                || self.judge.ruling(ValueSpot::Text, name).is_some()
                || self.judge.repeats(value);
            let (reason, fate) =
                (Some(CredentialReason::Holds), if is_sure { ValueFate::Dropped } else { ValueFate::Stays });
            if self.judge.takes(Site { spot: ValueSpot::Text, name, value, reason, fate }) {
                written.extend((key.start >= done).then(|| format!("{}{HIDDEN}", &text[done..key.start])));
                done = done.max(key.end);
            }
        }
        if done > 0 {
            *text = written + &text[done..];
        }
        done > 0
    }
}

/// The text stays as it is written unless `change` says that it changed something.
pub(super) fn rewrite(text: &mut JsonText, change: impl FnOnce(&mut Value) -> bool) {
    if let Ok(mut value) = text.parse()
        && change(&mut value)
    {
        *text = stored_json(&value).unwrap_or_else(|_| JsonText::compact(&value));
    }
}
