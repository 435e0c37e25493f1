//! OpenAPI's and Gemini's `nullable`. JSON Schema ignores it, but whoever wrote it meant that null is a value.

use std::borrow::Cow;

use serde_json::Value;

use super::{
    rewrite::{Keywords, allow_null},
    walk::changed_where,
};

pub(super) fn is_marked_nullable(keywords: &Keywords) -> bool {
    keywords.get("nullable") == Some(&Value::Bool(true))
}

/// The schema with each `nullable: true` said in JSON Schema's own way.
pub fn with_nulls_allowed(schema: &Value) -> Cow<'_, Value> {
    changed_where(schema, is_marked_nullable, |keywords| {
        keywords.shift_remove("nullable");
        allow_null(keywords);
    })
}
