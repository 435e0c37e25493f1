//! Writes `$ref`s out in place. Sizes are added up before anything is copied, since each reference can double them.

use std::{collections::HashMap, ptr};

use serde_json::Value;

use super::{
    Refs, Shape, ValueKind,
    rewrite::{self, Keywords},
    walk, walk_mut,
};
use crate::{json, limits};

/// All the copies together. No model takes a schema near this size.
const MOST_BYTES: usize = limits::MIB / 4;
/// The copies are also held in proportion to the schema, or many small tools would each grow to the limit.
const MOST_GROWTH: usize = 10;
const LEAST_BYTES: usize = 4 * 1024;
const MOST_NESTED_REFERENCES: usize = 24;
const MOST_PARTS: usize = 64;

#[derive(Clone, Copy)]
struct Size {
    bytes: usize,
    nested_references: usize,
}

pub struct Inliner<'a> {
    refs: &'a Refs<'a>,
    bytes_left: usize,
    /// `None` for a target that cannot be written out, or is being measured.
    sizes: HashMap<*const Value, Option<Size>>,
}

impl<'a> Inliner<'a> {
    pub fn new(refs: &'a Refs<'a>) -> Self {
        Self::within(refs, Self::room_for(refs.root()))
    }

    pub fn within(refs: &'a Refs<'a>, room: usize) -> Self {
        Self { refs, bytes_left: room, sizes: HashMap::new() }
    }

    /// How many bytes may be copied within this schema.
    pub fn room_for(root: &Value) -> usize {
        (MOST_GROWTH * weight(root)).clamp(LEAST_BYTES, MOST_BYTES)
    }

    pub fn room(&self) -> usize {
        self.bytes_left
    }

    /// Counts one copy of these keywords. False if there is no room for it, and then there is none for any other.
    pub fn spend_on(&mut self, keywords: &Keywords) -> bool {
        if self.bytes_left > 0 {
            let copied = keywords.iter().filter(|(keyword, _)| !rewrite::names_a_schema(keyword));
            let bytes = copied.map(|(keyword, value)| keyword.len() + weight(value)).sum();
            self.bytes_left = self.bytes_left.saturating_sub(bytes);
        }
        self.bytes_left > 0
    }

    /// Copies of these schemas and of those that their own `$ref` and `allOf` apply, each without those two keywords.
    /// `None` if one is missing, or they are too many or too large.
    pub fn parts(&mut self, schemas: &[Value]) -> Option<Vec<Value>> {
        let mut waiting: Vec<_> = schemas.iter().rev().map(|schema| (schema, false)).collect();
        let (mut parts, mut followed) = (Vec::new(), 0);
        while let Some((schema, is_copy)) = waiting.pop() {
            let Value::Object(keywords) = schema else {
                parts.push(schema.clone());
                continue;
            };
            if followed > MOST_PARTS || is_copy && !self.spend_on(keywords) {
                return None;
            }
            let listed = keywords.get("allOf").and_then(Value::as_array).into_iter().flatten();
            waiting.extend(listed.rev().map(|part| (part, false)));
            if let Some(reference) = keywords.get("$ref") {
                followed += 1;
                waiting.push((self.refs.resolve(reference.as_str()?)?, true));
            }
            let is_own = |keyword: &str| !matches!(keyword, "$ref" | "allOf") && !rewrite::names_a_schema(keyword);
            let own = keywords.iter().filter(|(keyword, _)| is_own(keyword));
            parts.push(own.map(|(keyword, value)| (keyword.clone(), value.clone())).collect());
        }
        Some(parts)
    }

    /// The types that a schema takes, through its references and unions.
    pub fn kinds(&self, schema: &Value) -> Vec<ValueKind> {
        Shape::new(self.refs, [schema]).alternatives().iter().map(Shape::kind).collect()
    }

    pub fn is_of_kinds(&self, schema: &Value, kinds: &[ValueKind]) -> bool {
        self.kinds(schema).into_iter().all(|own| kinds.iter().any(|kind| kind.includes(own)))
    }

    /// A copy with no `$ref` left in it. `None` if one is missing, recursive or too large.
    pub fn copy(&mut self, schema: &Value) -> Option<Value> {
        self.bytes_left = self.bytes_left.checked_sub(self.measure_references(schema, 0)?.bytes)?;
        Some(self.expand(schema.clone())).filter(|copy| json::depth(copy) <= limits::JSON_DEPTH / 2)
    }

    fn measure_references(&mut self, schema: &Value, above: usize) -> Option<Size> {
        let mut references = Vec::new();
        walk(schema, |_, keywords| references.extend(keywords.get("$ref")));
        references.into_iter().try_fold(Size { bytes: 0, nested_references: 0 }, |sum, reference| {
            let size = self.measure_target(self.refs.resolve(reference.as_str()?)?, above + 1)?;
            let nested_references = sum.nested_references.max(size.nested_references + 1);
            let fits = sum.bytes + size.bytes <= MOST_BYTES && nested_references <= MOST_NESTED_REFERENCES;
            fits.then_some(Size { bytes: sum.bytes + size.bytes, nested_references })
        })
    }

    fn measure_target(&mut self, target: &'a Value, above: usize) -> Option<Size> {
        if let Some(known) = self.sizes.get(&ptr::from_ref(target)) {
            return *known;
        }
        if above > MOST_NESTED_REFERENCES || target == &Value::Bool(false) {
            return None;
        }
        self.sizes.insert(target, None);
        let size = self.measure_references(target, above)?;
        let size = Some(Size { bytes: size.bytes + weight(target), ..size });
        self.sizes.insert(target, size);
        size
    }

    fn expand(&self, mut schema: Value) -> Value {
        walk_mut(&mut schema, |_, keywords| {
            keywords.retain(|keyword, _| !rewrite::names_a_schema(keyword));
            while let Some(Value::String(reference)) = keywords.shift_remove("$ref")
                && let Some(Value::Object(target)) = self.refs.resolve(&reference)
            {
                rewrite::merge(keywords, target);
            }
        });
        schema
    }
}

/// About the length of a value's text, and never much more.
pub fn weight(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(weight).sum::<usize>(),
        Value::Object(members) => 1 + members.iter().map(|(key, member)| key.len() + 3 + weight(member)).sum::<usize>(),
        Value::String(text) => text.len() + 2,
        Value::Number(number) => number.as_str().len() + 1,
        Value::Null | Value::Bool(_) => 4,
    }
}
