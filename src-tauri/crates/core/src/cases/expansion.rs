//! A case with values in place of its names.

use std::borrow::Cow;

use serde_json::Value;

use super::CaseCapture;
use crate::{
    json::{self, JsonText},
    model::{Case, Expect},
    variables::{Expanded, ExpansionNotes, Scope},
};

impl Case {
    /// Whether it may have a name. Most cases have none, and need no more work.
    pub fn has_braces(&self) -> bool {
        let Expect { contains, json, schema, .. } = &self.expect;
        let texts = contains.iter().chain(json.keys()).chain(self.capture.values());
        let jsons = json.values().chain(schema).chain([&self.arguments]).map(|json| &json.0);
        texts.chain(jsons).any(|text| text.contains("{{"))
    }

    /// Each text is read once, so a value is never read for names.
    pub fn expanded(&self, scope: Scope) -> Expanded<Cow<'_, Self>> {
        if !self.has_braces() {
            return Expanded { value: Cow::Borrowed(self), notes: ExpansionNotes::default() };
        }
        let mut work = Work { scope, notes: ExpansionNotes::default() };
        let arguments = work.json(&self.arguments);
        let expect = Expect {
            contains: self.expect.contains.as_ref().map(|text| work.keep(scope.text(text))),
            json: self.expect.json.iter().map(|(pointer, value)| (work.pointer(pointer), work.json(value))).collect(),
            schema: self.expect.schema.as_ref().map(|schema| work.schema(schema)),
            ..self.expect
        };
        let capture = self.capture.iter().map(|(name, pointer)| (name.clone(), work.pointer(pointer))).collect();
        Expanded { value: Cow::Owned(Self { arguments, expect, capture, ..self.clone() }), notes: work.notes }
    }
}

/// For a call outside a run of cases: those of the first case that can do without a capture, with their values.
pub fn first_arguments<'c>(
    cases: impl Iterator<Item = &'c Case>,
    scope: Scope,
    captures: &[CaseCapture],
) -> Option<JsonText> {
    let stands_alone =
        |notes: &ExpansionNotes| notes.undefined().iter().all(|name| captures.iter().all(|it| it.name != *name));
    cases.map(|case| scope.json(&case.arguments)).find(|arguments| stands_alone(&arguments.notes)).map(|it| it.value)
}

struct Work<'a> {
    scope: Scope<'a>,
    notes: ExpansionNotes,
}

impl Work<'_> {
    fn keep<T>(&mut self, Expanded { value, notes }: Expanded<T>) -> T {
        self.notes.append(notes);
        value
    }

    fn json(&mut self, json: &JsonText) -> JsonText {
        self.keep(self.scope.json(json))
    }

    fn pointer(&mut self, pointer: &str) -> String {
        self.keep(self.scope.escaped_text(pointer, |key| json::pointer_to("", key).split_off(1)))
    }

    fn schema(&mut self, text: &JsonText) -> JsonText {
        let Some(Ok(mut schema)) = text.0.contains("{{").then(|| text.parse()) else { return text.clone() };
        self.inside("", &mut schema);
        JsonText::compact(&schema)
    }

    fn inside(&mut self, key: &str, value: &mut Value) {
        match value {
            Value::Object(members) => members.iter_mut().for_each(|(key, member)| self.inside(key, member)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.inside("", item)),
            Value::String(text) if key == "pattern" => *text = self.keep(self.scope.escaped_text(text, in_pattern)),
            Value::String(text) if text.contains("{{") => {
                if let Ok(expanded) = serde_json::from_str(&self.json(&JsonText::compact(value)).0) {
                    *value = expanded;
                }
            }
            _ => {}
        }
    }
}

/// JSON Schema's patterns allow an escape only before these.
fn in_pattern(text: &str) -> String {
    text.chars()
        .flat_map(|letter| r"\^$.|?*+()[]{}".contains(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}
