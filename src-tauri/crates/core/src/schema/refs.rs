use std::{
    cell::{Cell, OnceCell},
    collections::HashMap,
};

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::walk;
use crate::limits;

/// Many references to one large definition multiply the work of reading a schema. This caps it, roughly in bytes.
const MOST_READ: usize = 8 * limits::JSON_BYTES;

/// Finds what a `$ref` points at inside one schema. Nothing outside that schema is ever read.
pub struct Refs<'a> {
    root: &'a Value,
    /// The pointers of subschemas by `$id`, and by `#` and their anchor.
    named: OnceCell<HashMap<String, String>>,
    read: Cell<usize>,
}

impl<'a> Refs<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, named: OnceCell::new(), read: Cell::new(0) }
    }

    pub(super) fn root(&self) -> &'a Value {
        self.root
    }

    /// Counts one reading of a subschema's own keywords. False once so much is read that references should be left.
    pub(super) fn may_read_on(&self, schema: &Map<String, Value>) -> bool {
        const ENTRY: usize = 32;
        let of_entry = |value: &Value| ENTRY + value.as_str().map_or(0, str::len);
        let size = |(keyword, value): (&String, &Value)| match value {
            Value::Array(items) => items.iter().map(of_entry).sum(),
            Value::Object(members) if keyword == "properties" => members.len() * ENTRY,
            other => of_entry(other),
        };
        if self.read.get() <= MOST_READ {
            self.read.set(self.read.get() + schema.iter().map(size).sum::<usize>());
        }
        self.read.get() <= MOST_READ
    }

    pub fn resolve(&self, reference: &str) -> Option<&'a Value> {
        let (document, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let fragment = percent_decode_str(fragment).decode_utf8().ok()?;
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return self.named(&format!("#{fragment}"));
        }
        let document = if document.is_empty() { self.root } else { self.named(document)? };
        document.pointer(&fragment)
    }

    fn named(&self, name: &str) -> Option<&'a Value> {
        self.root.pointer(self.named.get_or_init(|| self.index()).get(name)?)
    }

    fn index(&self) -> HashMap<String, String> {
        let mut named = HashMap::new();
        walk(self.root, |place, schema| {
            for (keyword, prefix) in [("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#")] {
                if let Some(Value::String(name)) = schema.get(keyword) {
                    named
                        .entry(format!("{prefix}{}", name.trim_end_matches('#')))
                        .or_insert_with(|| place.pointer.clone());
                }
            }
        });
        named
    }
}
