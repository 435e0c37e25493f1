//! OpenAPI's and Gemini's `nullable`. JSON Schema ignores it, but whoever wrote it meant that null is a value.

use std::borrow::Cow;

use serde_json::Value;

use super::{
    rewrite::{Keywords, allow_null},
    walk_mut,
};

pub(super) fn is_marked_nullable(keywords: &Keywords) -> bool {
    keywords.get("nullable") == Some(&Value::Bool(true))
}

/// The schema with each `nullable: true` said in JSON Schema's own way.
pub fn with_nulls_allowed(schema: &Value) -> Cow<'_, Value> {
    fn has_mark(value: &Value) -> bool {
        match value {
            Value::Object(members) => is_marked_nullable(members) || members.values().any(has_mark),
            Value::Array(items) => items.iter().any(has_mark),
            _ => false,
        }
    }

    let mut schema = Cow::Borrowed(schema);
    if has_mark(&schema) {
        walk_mut(schema.to_mut(), |_, keywords| {
            if is_marked_nullable(keywords) {
                keywords.shift_remove("nullable");
                allow_null(keywords);
            }
        });
    }
    schema
}
