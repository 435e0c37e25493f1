//! Writes `$ref`s out in place. Sizes are added up before anything is copied, since each reference can double them.

use std::{collections::HashMap, ptr};

use serde_json::Value;

use super::{Refs, rewrite, walk, walk_mut};
use crate::{json, limits};

/// All the copies together. No model takes a schema near this size.
const MOST_BYTES: usize = limits::MIB / 4;
const MOST_NESTED_REFERENCES: usize = 24;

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
        Self { refs, bytes_left: MOST_BYTES, sizes: HashMap::new() }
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
        let size = Some(Size { bytes: size.bytes + target.to_string().len(), ..size });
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
