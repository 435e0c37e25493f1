//! What a schema says about one value once `$ref`, `allOf` and unions are seen through. The argument form, examples
//! and conversions all read schemas this way. Each step is bounded, so cycles and huge unions cost little.

use std::{collections::HashSet, ptr};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::Refs;

const MOST_PARTS: usize = 128;
const MOST_UNIONS_OPENED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    String,
    Number,
    Integer,
    Boolean,
    Array,
    Object,
    Null,
    Any,
}

impl ValueKind {
    const TYPES: [Self; 7] =
        [Self::String, Self::Number, Self::Integer, Self::Boolean, Self::Array, Self::Object, Self::Null];

    pub fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Boolean => "boolean",
            Self::Array => "array",
            Self::Object => "object",
            Self::Null => "null",
            Self::Any => "any",
        }
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) if !number.as_str().contains(['.', 'e', 'E']) => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::Bool(_) => Self::Boolean,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
            Value::Null => Self::Null,
        }
    }

    /// The kinds that a schema's own `type` names, in either case.
    pub fn declared(schema: &Map<String, Value>) -> Vec<Self> {
        let names = one_or_many(schema.get("type")).iter().filter_map(Value::as_str);
        names.filter_map(|name| Self::TYPES.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))).collect()
    }

    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Any || (self, other) == (Self::Number, Self::Integer)
    }
}

fn one_or_many(value: Option<&Value>) -> &[Value] {
    match value {
        Some(Value::Array(many)) => many,
        Some(one) => std::slice::from_ref(one),
        None => &[],
    }
}

/// The schemas that one value must satisfy together, the nearest first.
#[derive(Clone)]
pub struct Shape<'a> {
    refs: &'a Refs<'a>,
    parts: Vec<&'a Map<String, Value>>,
    /// The unions of which a branch is already among the parts.
    chosen: Vec<&'a Value>,
    /// The one type of several that this alternative stands for.
    only: Option<ValueKind>,
    /// One of the parts is the schema `false`.
    pub forbidden: bool,
}

impl<'a> Shape<'a> {
    pub fn new(refs: &'a Refs<'a>, schemas: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut shape = Self { refs, parts: Vec::new(), chosen: Vec::new(), only: None, forbidden: false };
        schemas.into_iter().for_each(|schema| shape.add(schema));
        shape
    }

    fn add(&mut self, schema: &'a Value) {
        self.forbidden |= schema == &Value::Bool(false);
        let Value::Object(part) = schema else { return };
        if self.parts.len() == MOST_PARTS || self.parts.iter().any(|known| ptr::eq(*known, part)) {
            return;
        }
        self.parts.push(part);
        let may_read_on = self.refs.may_read_on(part);
        let target = part.get("$ref").filter(|_| may_read_on).and_then(|it| self.refs.resolve(it.as_str()?));
        target.into_iter().chain(one_or_many(part.get("allOf"))).for_each(|schema| self.add(schema));
    }

    fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(keyword))
    }

    pub fn get(&self, keyword: &'static str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    pub fn text(&self, keyword: &'static str) -> &'a str {
        self.get(keyword).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn count(&self, keyword: &'static str) -> Option<usize> {
        self.get(keyword)?.as_u64()?.try_into().ok()
    }

    /// The only values allowed, where `const` or `enum` lists them.
    pub fn choices(&self) -> Option<Vec<&'a Value>> {
        let listed = self.get("const").map(std::slice::from_ref).or_else(|| Some(self.get("enum")?.as_array()?))?;
        Some(listed.iter().filter(|value| self.only.is_none_or(|kind| kind.includes(ValueKind::of(value)))).collect())
    }

    /// The type of one of [`Shape::alternatives`].
    pub fn kind(&self) -> ValueKind {
        self.only.or_else(|| self.kinds().first().copied()).unwrap_or(ValueKind::Any)
    }

    fn kinds(&self) -> Vec<ValueKind> {
        let narrower = |one: ValueKind, other: ValueKind| {
            if one.includes(other) { Some(other) } else { other.includes(one).then_some(one) }
        };
        let declared = self.parts.iter().map(|part| ValueKind::declared(part)).filter(|kinds| !kinds.is_empty());
        let common = declared.reduce(|ours, theirs| {
            ours.into_iter().filter_map(|one| theirs.iter().find_map(|other| narrower(one, *other))).collect()
        });
        let mut kinds = common.unwrap_or_else(|| self.implied_kinds());
        let mut seen = HashSet::new();
        kinds.retain(|kind| seen.insert(kind.name()));
        kinds
    }

    fn implied_kinds(&self) -> Vec<ValueKind> {
        if let Some(choices) = self.choices() {
            let fractions = choices.iter().any(|value| ValueKind::of(value) == ValueKind::Number);
            let kind =
                |value: &Value| if fractions && value.is_number() { ValueKind::Number } else { ValueKind::of(value) };
            return choices.into_iter().map(kind).collect();
        }
        let signs = [("properties", ValueKind::Object), ("required", ValueKind::Object), ("items", ValueKind::Array)];
        vec![
            signs.into_iter().find(|(keyword, _)| self.get(keyword).is_some()).map_or(ValueKind::Any, |(_, kind)| kind),
        ]
    }

    /// The ways to satisfy it: one for each branch of its unions and each of its types.
    pub fn alternatives(&self) -> Vec<Self> {
        let (mut found, mut waiting, mut opened) = (Vec::new(), vec![self.clone()], 0);
        while let Some(shape) = waiting.pop() {
            let is_open = |union: &&Value| !shape.chosen.iter().any(|chosen| ptr::eq(*chosen, *union));
            match shape.all("anyOf").chain(shape.all("oneOf")).find(is_open) {
                _ if shape.forbidden => {}
                Some(union) if opened < MOST_UNIONS_OPENED => {
                    opened += 1;
                    waiting.extend(one_or_many(Some(union)).iter().rev().map(|branch| shape.choosing(union, branch)));
                }
                _ => found.extend(shape.kinds().into_iter().map(|kind| Self { only: Some(kind), ..shape.clone() })),
            }
        }
        found.retain(|shape| shape.choices().is_none_or(|choices| !choices.is_empty()));
        found
    }

    fn choosing(&self, union: &'a Value, branch: &'a Value) -> Self {
        let mut shape = self.clone();
        shape.chosen.push(union);
        shape.add(branch);
        shape
    }

    /// A text of the branch that this alternative took, rather than of the union around it.
    pub fn branch_text(&self, union: &Self, keyword: &'static str) -> &'a str {
        let own = self.parts.iter().skip(union.parts.len());
        own.filter_map(|part| part.get(keyword)?.as_str()).next().unwrap_or_default()
    }

    pub fn properties(&self) -> IndexMap<&'a str, Self> {
        let mut properties = IndexMap::new();
        for (name, schema) in self.all("properties").filter_map(Value::as_object).flatten() {
            properties.entry(name.as_str()).or_insert_with(|| Self::new(self.refs, [])).add(schema);
        }
        properties
    }

    /// Each thing that its member of this name may be.
    pub fn member(&self, name: &str) -> Vec<Self> {
        let of = |owner: &Self| owner.properties().swap_remove(name).unwrap_or_else(|| owner.other_member());
        self.alternatives().iter().flat_map(|owner| of(owner).alternatives()).collect()
    }

    /// These keys lead to a property that it lists.
    pub fn declares(&self, path: &[String]) -> bool {
        let Some((key, rest)) = path.split_first() else { return true };
        let member = |owner: &Self| owner.properties().swap_remove(key.as_str());
        self.alternatives().iter().filter_map(member).any(|member| member.declares(rest))
    }

    /// It is a file's content, as OpenAPI 3.0 or 3.1 says that.
    pub fn is_file(&self) -> bool {
        let is_bytes = self.text("contentMediaType") == "application/octet-stream";
        self.text("format") == "binary" || is_bytes && self.get("contentEncoding").is_none()
    }

    /// It is a file, or a list of them.
    pub fn holds_files(&self) -> bool {
        self.is_file() || self.item(0).alternatives().iter().any(Self::is_file)
    }

    pub fn required(&self) -> indexmap::IndexSet<&'a str> {
        self.all("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str).collect()
    }

    /// The shape of a member that `properties` does not name.
    pub fn other_member(&self) -> Self {
        let patterned = self.all("patternProperties").filter_map(Value::as_object).flat_map(Map::values).next();
        Self::new(self.refs, patterned.or_else(|| self.get("additionalProperties")))
    }

    /// The schemas of a tuple's leading items, in either draft's spelling.
    pub fn tuple(&self) -> &'a [Value] {
        self.get("prefixItems").or_else(|| self.get("items")).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn item(&self, index: usize) -> Self {
        match self.tuple().get(index) {
            Some(leading) => Self::new(self.refs, [leading]),
            None if self.get("items").is_some_and(Value::is_array) => Self::new(self.refs, self.get("additionalItems")),
            None => Self::new(self.refs, self.all("items")),
        }
    }
}
