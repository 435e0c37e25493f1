use std::{cell::OnceCell, collections::HashMap};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::walk;

/// Finds what a `$ref` points at inside one schema. Nothing outside that schema is ever read.
pub struct Refs<'a> {
    root: &'a Value,
    /// The pointers of subschemas by `$id`, and by `#` and their anchor.
    named: OnceCell<HashMap<String, String>>,
}

impl<'a> Refs<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, named: OnceCell::new() }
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
