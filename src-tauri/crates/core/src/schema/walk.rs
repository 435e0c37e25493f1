//! The one walk over a schema's subschemas. It follows keywords only, so a property named `items`, or a `default`
//! that looks like a schema, is never taken for one. It does not follow `$ref`.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::json::pointer_to;

/// What a keyword's subschemas are applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Applies {
    SameValue,
    /// The member of an object that the subschema's own name selects.
    NamedMember,
    AnyMember,
    Nothing,
}

struct Keyword {
    name: &'static str,
    /// Its value maps names to schemas. Otherwise it is a schema or a list of them.
    named: bool,
    applies: Applies,
}

const fn keyword(name: &'static str, named: bool, applies: Applies) -> Keyword {
    Keyword { name, named, applies }
}

const KEYWORDS: &[Keyword] = &[
    keyword("properties", true, Applies::NamedMember),
    keyword("patternProperties", true, Applies::AnyMember),
    keyword("dependentSchemas", true, Applies::SameValue),
    keyword("dependencies", true, Applies::SameValue),
    keyword("$defs", true, Applies::Nothing),
    keyword("definitions", true, Applies::Nothing),
    keyword("items", false, Applies::AnyMember),
    keyword("prefixItems", false, Applies::AnyMember),
    keyword("additionalItems", false, Applies::AnyMember),
    keyword("unevaluatedItems", false, Applies::AnyMember),
    keyword("contains", false, Applies::AnyMember),
    keyword("additionalProperties", false, Applies::AnyMember),
    keyword("unevaluatedProperties", false, Applies::AnyMember),
    keyword("propertyNames", false, Applies::AnyMember),
    keyword("allOf", false, Applies::SameValue),
    keyword("anyOf", false, Applies::SameValue),
    keyword("oneOf", false, Applies::SameValue),
    keyword("not", false, Applies::SameValue),
    keyword("if", false, Applies::SameValue),
    keyword("then", false, Applies::SameValue),
    keyword("else", false, Applies::SameValue),
    keyword("contentSchema", false, Applies::Nothing),
];

fn find(name: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name == name)
}

/// Whether this keyword's value maps names to schemas, or `None` if it holds no schema.
pub(crate) fn holds_named_schemas(keyword: &str) -> Option<bool> {
    find(keyword).map(|keyword| keyword.named)
}

/// Where a subschema is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SchemaPlace {
    /// Its JSON pointer, which is empty at the root.
    pub pointer: String,
    /// The keyword that holds it, which is empty at the root.
    pub keyword: &'static str,
    /// Its name or index under that keyword.
    pub name: Option<String>,
    /// It is, or is part of, a test on a value (`if`, `not`) and so describes no argument.
    pub in_condition: bool,
    /// How many `properties` lie between the root and it.
    pub level: usize,
}

impl SchemaPlace {
    pub fn is_root(&self) -> bool {
        self.pointer.is_empty()
    }

    /// The pointer to one of this subschema's keywords.
    pub fn pointer_to(&self, keyword: &str) -> String {
        pointer_to(&self.pointer, keyword)
    }

    fn child(&self, keyword: &'static str, name: Option<String>) -> Self {
        let holder = self.pointer_to(keyword);
        Self {
            pointer: name.as_ref().map_or_else(|| holder.clone(), |name| pointer_to(&holder, name)),
            keyword,
            name,
            level: self.level + usize::from(keyword == "properties"),
            in_condition: self.in_condition || matches!(keyword, "if" | "then" | "else" | "not" | "contains"),
        }
    }
}

/// The subschemas under one keyword, each with its name or index, whether `$value` is borrowed mutably or not.
macro_rules! held {
    ($keyword:expr, $value:expr, $iter:ident) => {
        match ($keyword.named, $value) {
            (true, Value::Object(named)) => named.$iter().map(|(name, held)| (Some(name.clone()), held)).collect(),
            (true, _) => Vec::new(),
            (false, Value::Array(list)) => {
                list.$iter().enumerate().map(|(at, held)| (Some(at.to_string()), held)).collect()
            }
            (false, single) => vec![(None, single)],
        }
    };
}

pub(super) struct Child<'a> {
    pub place: SchemaPlace,
    pub applies: Applies,
    pub schema: &'a Value,
}

pub(super) fn children<'a>(place: &SchemaPlace, schema: &'a Map<String, Value>) -> Vec<Child<'a>> {
    let mut found = Vec::new();
    for (keyword, value) in schema.iter().filter_map(|(name, value)| Some((find(name)?, value))) {
        for (name, schema) in held!(keyword, value, iter) {
            found.push(Child { place: place.child(keyword.name, name), applies: keyword.applies, schema });
        }
    }
    found
}

/// Visits every subschema that is an object, parents first, in the order of the text.
pub fn walk<'a>(root: &'a Value, mut visit: impl FnMut(&SchemaPlace, &'a Map<String, Value>)) {
    let mut waiting = vec![(SchemaPlace::default(), root)];
    while let Some((place, schema)) = waiting.pop() {
        let Value::Object(schema) = schema else { continue };
        visit(&place, schema);
        waiting.extend(children(&place, schema).into_iter().rev().map(|child| (child.place, child.schema)));
    }
}

/// Like [`walk`]. It goes on into whatever subschemas `visit` leaves behind.
pub fn walk_mut(root: &mut Value, mut visit: impl FnMut(&SchemaPlace, &mut Map<String, Value>)) {
    let mut waiting = vec![(SchemaPlace::default(), root)];
    while let Some((place, schema)) = waiting.pop() {
        let Value::Object(schema) = schema else { continue };
        visit(&place, schema);
        for (keyword, value) in schema.iter_mut().rev().filter_map(|(name, value)| Some((find(name)?, value))) {
            let held = held!(keyword, value, iter_mut).into_iter().rev();
            waiting.extend(held.map(|(name, schema)| (place.child(keyword.name, name), schema)));
        }
    }
}

/// The schema with `change` made in each subschema that needs it. Most have none, and are not copied.
pub(super) fn changed_where(
    schema: &Value,
    needs_it: fn(&Map<String, Value>) -> bool,
    mut change: impl FnMut(&mut Map<String, Value>),
) -> Cow<'_, Value> {
    fn may_need_it(value: &Value, needs_it: fn(&Map<String, Value>) -> bool) -> bool {
        match value {
            Value::Object(members) => needs_it(members) || members.values().any(|it| may_need_it(it, needs_it)),
            Value::Array(items) => items.iter().any(|it| may_need_it(it, needs_it)),
            _ => false,
        }
    }

    let mut schema = Cow::Borrowed(schema);
    if may_need_it(&schema, needs_it) {
        walk_mut(schema.to_mut(), |_, keywords| {
            if needs_it(keywords) {
                change(keywords);
            }
        });
    }
    schema
}
