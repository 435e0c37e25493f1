//! The argument form: a tree of fields, built from a schema and the arguments so far. An object's fields are built only
//! once it is there, so a recursive schema opens one level at a time.

mod edit;

use std::collections::HashMap;

pub use edit::{ArgumentChange, ArgumentEdit, edit, seed};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{Refs, Shape, ValueKind};
use crate::{
    files::{DataUrl, FileSummary},
    json::{JsonText, pointer_to},
};

/// Past this many fields, or this depth, the rest is edited as JSON.
const MOST_FIELDS: usize = 2_000;
const DEEPEST: usize = 16;
const MOST_ITEMS: usize = 200;
const MOST_CHOICES: usize = 1_000;

/// The variant that the user chose for a union, by the field's pointer.
pub type Picks = HashMap<String, usize>;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ArgumentField {
    pub pointer: String,
    /// A property's name, or an item's number from 1.
    pub name: String,
    pub is_item: bool,
    pub description: String,
    pub kind: ValueKind,
    pub control: ArgumentControl,
    pub required: bool,
    pub nullable: bool,
    pub state: ArgumentState,
    /// What its input shows. For a choice, that is the value's JSON.
    pub text: String,
    /// The file that it holds, whose content is not shown.
    pub file: Option<FileSummary>,
    /// The schema's default, as its input would show it.
    pub default: String,
    pub choices: Vec<ArgumentChoice>,
    /// A union's variants. Empty where there is only one.
    pub variants: Vec<String>,
    pub variant: usize,
    /// An object's properties, or an array's items followed by a place for one more.
    pub children: Vec<ArgumentField>,
    /// What it holds before anything is typed, if it is there at all.
    #[serde(skip)]
    blank: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ArgumentControl {
    Text,
    /// Typed as text, or picked.
    File,
    Number,
    Choice,
    Object,
    Array,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ArgumentState {
    NotSent,
    Null,
    /// `""`, `[]` or `{}`.
    Empty,
    Filled,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ArgumentChoice {
    pub label: String,
    pub json: JsonText,
}

/// The field for the arguments as a whole.
pub fn fields(schema: &Value, arguments: &Value, picks: &Picks) -> ArgumentField {
    let refs = Refs::new(schema);
    let slot = Slot { pointer: String::new(), name: "", required: true, depth: 0, in_absent_array: false };
    Builder { picks, left: MOST_FIELDS }.field(&Shape::new(&refs, [schema]), Some(arguments), slot)
}

struct Slot<'a> {
    pointer: String,
    name: &'a str,
    required: bool,
    depth: usize,
    in_absent_array: bool,
}

/// One way to fill a field. All of a union's listed values make one variant.
struct Variant<'a> {
    shape: Shape<'a>,
    choices: Vec<(&'a Value, &'a str)>,
}

fn variants<'a>(union: &Shape<'a>, alternatives: Vec<Shape<'a>>) -> Vec<Variant<'a>> {
    static BOOLEANS: [Value; 2] = [Value::Bool(true), Value::Bool(false)];
    let mut found: Vec<Variant<'_>> = Vec::new();
    for shape in alternatives.into_iter().filter(|shape| shape.kind() != ValueKind::Null) {
        let listed =
            shape.choices().or_else(|| (shape.kind() == ValueKind::Boolean).then(|| BOOLEANS.iter().collect()));
        let listed = listed.filter(|values| values.len() <= MOST_CHOICES).unwrap_or_default();
        let title = if listed.len() == 1 { shape.branch_text(union, "title") } else { "" };
        let choices: Vec<_> = listed.into_iter().map(|value| (value, title)).collect();
        match found.iter_mut().find(|variant| !variant.choices.is_empty()).filter(|_| !choices.is_empty()) {
            Some(variant) => variant.choices.extend(choices),
            None => found.push(Variant { shape, choices }),
        }
    }
    if found.is_empty() {
        found.push(Variant { shape: union.clone(), choices: Vec::new() });
    }
    found
}

fn plain(value: &Value) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), str::to_owned)
}

/// The one value that a property may have, which tells a union's objects apart.
fn tag<'a>(shape: &Shape<'a>) -> Option<&'a Value> {
    shape.choices().filter(|choices| choices.len() == 1).map(|choices| choices[0])
}

impl Variant<'_> {
    fn label(&self, union: &Shape<'_>) -> String {
        let (title, properties) = (self.shape.branch_text(union, "title"), self.shape.properties());
        match properties.values().find_map(tag) {
            _ if self.choices.len() > 1 && self.shape.kind() != ValueKind::Boolean => "enum".to_owned(),
            _ if !title.is_empty() => title.to_owned(),
            Some(tag) => plain(tag),
            None if properties.is_empty() => self.shape.kind().name().to_owned(),
            None => {
                let required = self.shape.required();
                let names = if required.is_empty() { properties.into_keys().collect() } else { required };
                format!("{{ {} }}", Vec::from_iter(names.into_iter().take(4)).join(", "))
            }
        }
    }

    /// How well a value fits, or `None` if it is of another type.
    fn fit(&self, value: &Value) -> Option<isize> {
        if self.choices.iter().any(|(choice, _)| *choice == value) {
            return Some(1);
        }
        let kind = if self.shape.kind() == ValueKind::Integer { ValueKind::Number } else { self.shape.kind() };
        let Value::Object(members) = kind.includes(ValueKind::of(value)).then_some(value)? else {
            return Some(-isize::from(!self.choices.is_empty()));
        };
        let properties = self.shape.properties();
        let known = members.iter().map(|(name, member)| match properties.get(name.as_str()).map(tag) {
            Some(Some(tag)) if tag != member => -1_000,
            Some(_) => 2,
            None => 0,
        });
        let missing = self.shape.required().into_iter().filter(|name| !members.contains_key(*name)).map(|_| -1);
        Some(known.chain(missing).sum())
    }

    fn control(&self, value: Option<&Value>, is_roomy: bool) -> ArgumentControl {
        let has_fields = || self.shape.get("properties").and_then(Value::as_object).is_some_and(|it| !it.is_empty());
        match (self.shape.kind(), value) {
            _ if !self.choices.is_empty() => ArgumentControl::Choice,
            (ValueKind::Object | ValueKind::Any, None | Some(Value::Object(_))) if is_roomy && has_fields() => {
                ArgumentControl::Object
            }
            (ValueKind::Array, None) if is_roomy => ArgumentControl::Array,
            (ValueKind::Array, Some(Value::Array(items))) if is_roomy && items.len() <= MOST_ITEMS => {
                ArgumentControl::Array
            }
            (_, Some(Value::Object(_) | Value::Array(_))) => ArgumentControl::Json,
            (ValueKind::String | ValueKind::Any, _) if self.shape.is_file() => ArgumentControl::File,
            (ValueKind::String, _) => ArgumentControl::Text,
            (ValueKind::Number | ValueKind::Integer, _) => ArgumentControl::Number,
            _ => ArgumentControl::Json,
        }
    }
}

struct Builder<'a> {
    picks: &'a Picks,
    left: usize,
}

impl Builder<'_> {
    fn field(&mut self, shape: &Shape<'_>, given: Option<&Value>, slot: Slot<'_>) -> ArgumentField {
        self.left = self.left.saturating_sub(1);
        let alternatives = shape.alternatives();
        let nullable = alternatives.iter().any(|shape| shape.kind() == ValueKind::Null);
        let variants = variants(shape, alternatives);
        let value = given.filter(|value| !value.is_null());
        let index = self.choose(&variants, value, &slot.pointer);
        let variant = &variants[index];
        let control = match variant.control(value, self.left > 0 && slot.depth < DEEPEST) {
            ArgumentControl::Json if slot.depth == 0 && value.is_some_and(Value::is_object) => ArgumentControl::Object,
            control => control,
        };
        let shown = |value: &Value| match (control, value) {
            (ArgumentControl::Text | ArgumentControl::File | ArgumentControl::Number, Value::String(text)) => {
                text.clone()
            }
            _ => value.to_string(),
        };
        let children = match control {
            ArgumentControl::Object => self.members(&variant.shape, value, &slot),
            ArgumentControl::Array => self.items(&variant.shape, value, &slot),
            _ => Vec::new(),
        };
        let choice = |(value, title): &(&Value, &str)| ArgumentChoice {
            label: if title.is_empty() { plain(value) } else { format!("{title} ({})", plain(value)) },
            json: JsonText::compact(value),
        };
        let file =
            value.filter(|_| control == ArgumentControl::File).and_then(DataUrl::of_value).map(|file| file.summary());
        let has_text = file.is_none() && !matches!(control, ArgumentControl::Object | ArgumentControl::Array);
        let texts = ["description", "title"].map(|keyword| variant.shape.text(keyword));
        let repeats_name = |title: &str| title.replace(' ', "_").eq_ignore_ascii_case(slot.name);
        ArgumentField {
            name: slot.name.to_owned(),
            is_item: false,
            description: texts
                .into_iter()
                .find(|text| !text.is_empty() && !repeats_name(text))
                .unwrap_or_default()
                .to_owned(),
            kind: variant.shape.kind(),
            control,
            required: slot.required,
            nullable,
            state: state(given),
            text: value.filter(|_| has_text).map(shown).unwrap_or_default(),
            file,
            default: variant.shape.get("default").filter(|value| !value.is_null()).map(plain).unwrap_or_default(),
            choices: variant.choices.iter().map(choice).collect(),
            variants: variants.iter().filter(|_| variants.len() > 1).map(|variant| variant.label(shape)).collect(),
            variant: index,
            children,
            blank: blank(variant),
            pointer: slot.pointer,
        }
    }

    fn choose(&self, variants: &[Variant<'_>], value: Option<&Value>, pointer: &str) -> usize {
        let picked = self.picks.get(pointer).copied().filter(|index| *index < variants.len());
        let Some(value) = value.filter(|_| variants.len() > 1) else { return picked.unwrap_or(0) };
        // A half-typed number is held as a string.
        let holds = |variant: &Variant<'_>| match variant.fit(value) {
            Some(fit) => fit > -500,
            None => value.is_string() && variant.control(None, false) != ArgumentControl::Choice,
        };
        let best = || (0..variants.len()).rev().max_by_key(|index| variants[*index].fit(value));
        picked.filter(|index| holds(&variants[*index])).or_else(best).unwrap_or(0)
    }

    fn members(&mut self, shape: &Shape<'_>, value: Option<&Value>, parent: &Slot<'_>) -> Vec<ArgumentField> {
        let Some(Value::Object(members)) = value else { return Vec::new() };
        let (mut properties, required) = (shape.properties(), shape.required());
        properties.retain(|name, shape| !shape.forbidden || members.contains_key(*name));
        let others = required.iter().copied().chain(members.keys().map(String::as_str));
        let others: indexmap::IndexSet<_> = others.filter(|name| !properties.contains_key(name)).collect();
        let other_shape = shape.other_member();
        let all = properties
            .iter()
            .map(|(name, shape)| (*name, shape))
            .chain(others.into_iter().map(|name| (name, &other_shape)));
        let field = |(name, shape)| {
            let (pointer, required) = (pointer_to(&parent.pointer, name), required.contains(name));
            self.field(
                shape,
                members.get(name),
                Slot { pointer, name, required, depth: parent.depth + 1, in_absent_array: false },
            )
        };
        all.take(MOST_FIELDS).map(field).collect()
    }

    fn items(&mut self, shape: &Shape<'_>, value: Option<&Value>, parent: &Slot<'_>) -> Vec<ArgumentField> {
        let items = value.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let has_room =
            shape.count("maxItems").is_none_or(|most| items.len() < most) && !shape.item(items.len()).forbidden;
        let length = items.len() + usize::from(has_room && !parent.in_absent_array);
        let field = |index: usize| {
            let slot = Slot {
                pointer: format!("{}/{index}", parent.pointer),
                name: &(index + 1).to_string(),
                // Emptying the last item takes it away. Taking another away would move the rest under the cursor.
                required: index + 1 < items.len(),
                depth: parent.depth + 1,
                in_absent_array: value.is_none(),
            };
            ArgumentField { is_item: true, ..self.field(&shape.item(index), items.get(index), slot) }
        };
        (0..length).map(field).collect()
    }
}

fn state(value: Option<&Value>) -> ArgumentState {
    match value {
        None => ArgumentState::NotSent,
        Some(Value::Null) => ArgumentState::Null,
        Some(Value::String(text)) if text.is_empty() => ArgumentState::Empty,
        Some(Value::Array(items)) if items.is_empty() => ArgumentState::Empty,
        Some(Value::Object(members)) if members.is_empty() => ArgumentState::Empty,
        Some(_) => ArgumentState::Filled,
    }
}

/// A number or a choice has no blank: the user must say which.
fn blank(variant: &Variant<'_>) -> Option<Value> {
    match (variant.shape.kind(), &variant.choices[..]) {
        (_, [(only, _)]) => Some((*only).clone()),
        (ValueKind::Boolean, _) => Some(Value::Bool(variant.shape.get("default") == Some(&Value::Bool(true)))),
        // An empty file is sent only on purpose.
        _ if variant.shape.is_file() => None,
        (ValueKind::String, []) => Some("".into()),
        (ValueKind::Array, []) => Some(Value::Array(Vec::new())),
        (ValueKind::Object, []) => Some(Value::Object(Default::default())),
        _ => None,
    }
}
