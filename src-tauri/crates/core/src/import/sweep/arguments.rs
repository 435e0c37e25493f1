//! Credentials among the arguments of a real request. Each leaves the schema and the example, and is sent as a protected value.

use serde_json::{Map, Value, json};

use super::{MOST_SECRETS, Site, Sweep, ValueFate, ValueSpot};
use crate::{
    credentials::{CredentialReason, is_credential_name, is_label, is_placeholder},
    formats::stored_json,
    model::{BodyKind, Case, FixedValue, HttpPlace},
    platforms::http::{RequestLayout, styles},
};

/// A smaller number is a count or a limit, whatever it is called.
const SHORTEST_NUMBER: usize = 5;

/// Where a value is in its request.
struct At<'a> {
    place: HttpPlace,
    /// Its name, or in a JSON body the keys down to it.
    path: Vec<String>,
    /// The name of a credential that it is a part of.
    within: Option<&'a str>,
}

impl Sweep<'_, '_> {
    pub(super) fn example(&mut self, cases: &mut Vec<Case>) {
        let Some(Ok(before)) = cases.first().map(|case| case.arguments.parse_object()) else { return };
        let mut kept = Map::new();
        let layout = RequestLayout::new(&self.tool.http, &self.tool.url);
        let placements: Vec<_> = before.keys().map(|argument| layout.placement(argument)).collect();
        for ((argument, value), placement) in before.clone().into_iter().zip(placements) {
            let name = if placement.place == HttpPlace::Path { &argument } else { placement.wire_name(&argument) };
            let path = Vec::from_iter((placement.place != HttpPlace::WholeBody).then(|| name.to_owned()));
            let left = self.value(&At { place: placement.place, path, within: None }, value);
            kept.extend(left.map(|left| (argument, left)));
        }
        if kept == before || self.secrets.len() > MOST_SECRETS {
            return;
        }
        let Ok(mut schema) = self.tool.input_schema.parse() else { return };
        for (argument, value) in before.iter().filter(|(argument, value)| kept.get(*argument) != Some(value)) {
            let Some(left) = kept.get(argument) else {
                remove_property(&mut schema, argument);
                self.tool.http.arguments.shift_remove(argument);
                continue;
            };
            let property = &mut schema["properties"][argument];
            narrow(property, value, left);
            property["examples"] = json!([left]);
        }
        let is_empty = kept.is_empty();
        if let (Ok(schema), Ok(arguments)) = (stored_json(&schema), stored_json(&kept.into())) {
            (self.tool.input_schema, cases[0].arguments) = (schema, arguments);
        }
        cases.retain(|_| !is_empty);
    }

    /// What is left of the value.
    fn value(&mut self, at: &At, value: Value) -> Option<Value> {
        let name = at.path.iter().rfind(|key| key.parse::<usize>().is_err()).map_or("", String::as_str);
        let is_json = self.tool.http.body == BodyKind::Json && ValueSpot::of(at.place) == ValueSpot::Body;
        let inner = |key: &str| At {
            place: at.place,
            path: at.path.iter().map(String::as_str).chain([key]).map(str::to_owned).collect(),
            within: at.within.or(Some(name).filter(|name| is_credential_name(HttpPlace::Body, name))),
        };
        let key = match &at.path[..] {
            [] => "body".to_owned(),
            [only] if at.place != HttpPlace::WholeBody && !(is_json && only.starts_with('/')) => only.clone(),
            path => crate::json::pointer_of(path),
        };
        let place = if at.place == HttpPlace::WholeBody && !at.path.is_empty() { HttpPlace::Body } else { at.place };
        let fixed = |text: String| FixedValue::new(place, &key, Some(text));
        let beside = at.within.filter(|_| !is_label(name)).unwrap_or(name);
        match value {
            Value::Object(members) => {
                let (was_empty, is_item) = (members.is_empty(), at.path.last().is_none_or(|last| last != name));
                let left: Map<_, _> = (members.into_iter())
                    .filter_map(|(key, member)| Some((key.clone(), self.value(&inner(&key), member)?)))
                    .collect();
                (was_empty || is_item || !left.is_empty()).then(|| left.into())
            }
            Value::Array(items) => {
                let taken: Vec<_> = items.iter().map(|item| self.scalar(place, (&key, beside), item)).collect();
                if taken.iter().all(Option::is_none) {
                    let left = items.into_iter().enumerate().map(|(index, item)| match item {
                        Value::Object(_) | Value::Array(_) => self.value(&inner(&index.to_string()), item),
                        scalar => Some(scalar),
                    });
                    // A list that became a protected value would leave a gap, so its holder keeps a null there.
                    return Some(left.map(Option::unwrap_or_default).collect());
                }
                if is_json {
                    self.protect(
                        FixedValue { json: place == HttpPlace::Body, ..fixed(Value::from(items).to_string()) },
                        None,
                    );
                    return None;
                }
                for (item, taken) in items.iter().zip(taken) {
                    let fixed = fixed(styles::text(item).into_owned());
                    if taken.is_some() { self.protect(fixed, None) } else { self.tool.http.fixed.push(fixed) }
                }
                None
            }
            scalar => {
                let Some(reason) = self.scalar(place, (&key, beside), &scalar) else { return Some(scalar) };
                let text = styles::text(&scalar);
                let text = if place == HttpPlace::Path { as_in_path(&text) } else { text.into_owned() };
                self.protect(FixedValue { json: is_json && scalar.is_number(), ..fixed(text) }, reason);
                None
            }
        }
    }

    fn scalar(
        &mut self,
        place: HttpPlace,
        (key, beside): (&str, &str),
        value: &Value,
    ) -> Option<Option<CredentialReason>> {
        let text = (value.is_string() || value.is_number()).then(|| styles::text(value))?;
        // A path argument has a name of its own, as a query's does.
        let reason = self.judge.reason(if place == HttpPlace::Path { HttpPlace::Body } else { place }, beside, &text);
        let reason =
            reason.filter(|it| *it == CredentialReason::Variable || value.is_string() || text.len() >= SHORTEST_NUMBER);
        let site = Site { spot: ValueSpot::of(place), name: key, value: &text, reason, fate: ValueFate::Secret };
        (!is_placeholder(&text) && self.judge.takes(site)).then_some(reason)
    }
}

/// A fixed value goes into the path as it is written.
fn as_in_path(value: &str) -> String {
    value.replace('?', "%3F").replace('#', "%23")
}

fn remove_property(schema: &mut Value, name: &str) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.get_mut("properties").and_then(Value::as_object_mut).map(|properties| properties.shift_remove(name));
    if let Some(Value::Array(required)) = keywords.get_mut("required") {
        required.retain(|listed| listed != name);
        if required.is_empty() {
            keywords.shift_remove("required");
        }
    }
}

/// Removes from an example's schema the members that the example has lost.
fn narrow(schema: &mut Value, before: &Value, after: &Value) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            for (key, member) in before {
                match (after.get(key), schema.get_mut("properties").and_then(|all| all.get_mut(key))) {
                    (Some(left), Some(inner)) => narrow(inner, member, left),
                    _ => remove_property(schema, key),
                }
            }
        }
        (Value::Array(before), Value::Array(after)) => {
            if let Some(items) = schema.get_mut("items") {
                before.iter().zip(after).for_each(|(before, after)| narrow(items, before, after));
            }
        }
        _ => {}
    }
}
