//! A schema cut down to a tree of typed properties, which is all that these vendors' types hold.

use std::{collections::BTreeSet, ptr};

use serde_json::{Map, Value, json};

use crate::schema::{Refs, Shape, ValueKind, rewrite::described};

const MOST_SCHEMAS: usize = 10_000;
const MOST_LEVELS: usize = 20;

/// Those that a dialect lacks move into the description, where the model still reads them.
const SAID: [&str; 15] = [
    "format",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
    "default",
];
const DROPPED: [&str; 13] = [
    "not",
    "if",
    "additionalProperties",
    "patternProperties",
    "propertyNames",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "prefixItems",
    "contains",
    "unevaluatedItems",
    "unevaluatedProperties",
    "nullable",
];

pub struct VoiceDialect {
    /// Whether it has a keyword with this value, beside `type`, `description`, `properties`, `required`, `items` and an
    /// `enum` of strings.
    pub takes: fn(&str, &Value) -> bool,
}

pub struct Narrowed {
    pub schema: Value,
    /// The keywords that no longer hold the arguments.
    pub lost: BTreeSet<&'static str>,
}

struct Narrowing<'a> {
    dialect: &'a VoiceDialect,
    lost: BTreeSet<&'static str>,
    room: usize,
    /// The `properties` and `items` that are being written, one inside another.
    open: Vec<&'a Value>,
}

impl VoiceDialect {
    pub fn narrow(&self, schema: &Value) -> Narrowed {
        let refs = Refs::new(schema);
        let mut narrowing = Narrowing { dialect: self, lost: BTreeSet::new(), room: MOST_SCHEMAS, open: Vec::new() };
        let mut narrow = narrowing.schema(&Shape::new(&refs, [schema]));
        if narrow["type"] != "object" {
            narrowing.lost.insert("type");
        }
        let mut root = json!({"type": "object", "properties": narrow.get("properties").unwrap_or(&json!({}))});
        if let Some(required) = narrow.get_mut("required") {
            root["required"] = required.take();
        }
        Narrowed { schema: root, lost: narrowing.lost }
    }
}

impl<'a> Narrowing<'a> {
    fn schema(&mut self, whole: &Shape<'a>) -> Value {
        self.room = self.room.saturating_sub(1);
        let mut forms = whole.alternatives();
        let count = forms.len();
        forms.retain(|form| form.kind() != ValueKind::Null);
        self.lost.extend((forms.len() < count).then_some("null"));
        let shape = forms.first().unwrap_or(whole).clone();
        let kind = match shape.kind() {
            ValueKind::Any | ValueKind::Null => {
                self.lost.insert("type");
                ValueKind::String
            }
            kind => kind,
        };
        let choices: Option<Vec<_>> = forms.iter().map(Shape::choices).collect();
        let choices = choices.map(|all| all.concat()).filter(|all| !all.is_empty());
        let are_strings = choices.as_ref().is_some_and(|all| all.iter().all(|choice| choice.is_string()));
        self.lost.extend((forms.len() > 1 && !are_strings).then_some("anyOf"));
        forms.retain(|form| form.kind() == kind);

        let (mut narrow, mut said) = (Map::from_iter([("type".to_owned(), kind.name().into())]), Vec::new());
        match choices {
            Some(choices) if are_strings => _ = narrow.insert("enum".to_owned(), json!(choices)),
            Some(choices) => {
                self.lost.insert("enum");
                said.push(format!("enum: {}", json!(choices)));
            }
            None => {}
        }
        for (keyword, value) in SAID.iter().chain(&["title"]).filter_map(|it| Some((*it, shape.get(it)?))) {
            if (self.dialect.takes)(keyword, value) {
                narrow.insert(keyword.to_owned(), value.clone());
            } else if keyword != "title" && !value.is_null() {
                self.lost.insert(keyword);
                said.push(format!("{keyword}: {value}"));
            }
        }
        self.lost.extend(DROPPED.into_iter().filter(|keyword| shape.get(keyword).is_some()));
        if shape.get("description").is_some() || !said.is_empty() {
            narrow.shift_insert(1, "description".to_owned(), described(shape.text("description"), &said).into());
        }
        match kind {
            ValueKind::Object => narrow.extend(self.inside(shape.get("properties"), |it| it.members(&forms))),
            ValueKind::Array => {
                let item = self.inside(shape.get("items"), |it| Some(it.schema(&shape.item(0))));
                narrow.insert("items".to_owned(), item.unwrap_or_else(|| json!({"type": "object"})));
            }
            _ => {}
        }
        narrow.into()
    }

    /// Nothing, where a schema holds itself or has grown too large.
    fn inside<T: Default>(&mut self, within: Option<&'a Value>, write: impl FnOnce(&mut Self) -> T) -> T {
        let is_open = within.is_some_and(|within| self.open.iter().any(|open| ptr::eq(*open, within)));
        if is_open || self.room == 0 || self.open.len() == MOST_LEVELS {
            self.lost.insert("$ref");
            return T::default();
        }
        self.open.push(within.unwrap_or(&Value::Null));
        let written = write(self);
        self.open.pop();
        written
    }

    /// The properties of all forms. Only what each of them requires is required.
    fn members(&mut self, forms: &[Shape<'a>]) -> Map<String, Value> {
        let (mut members, mut properties) = (Map::new(), Map::new());
        for (name, shape) in forms.iter().flat_map(Shape::properties).filter(|(_, shape)| !shape.forbidden) {
            if !properties.contains_key(name) {
                properties.insert(name.to_owned(), self.schema(&shape));
            }
        }
        let required = forms.iter().map(Shape::required).reduce(|all, more| &all & &more).unwrap_or_default();
        let required: Value = required.into_iter().filter(|name| properties.contains_key(*name)).collect();
        let has = |keyword| forms.iter().any(|form| form.get(keyword).is_some());
        members.extend(has("properties").then(|| ("properties".to_owned(), properties.into())));
        members.extend(has("required").then(|| ("required".to_owned(), required)));
        members
    }
}
