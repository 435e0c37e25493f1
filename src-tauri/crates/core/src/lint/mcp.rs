//! What MCP's specification, and so its official client, asks of a tool's input schema.

use std::collections::HashSet;

use serde_json::Value;

use super::pass::{Pass, Rewrite};
use crate::{
    json::pointer_to,
    message,
    schema::{rewrite, walk_mut},
};

const HEADER: &str = "x-mcp-header";

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    for (name, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let Value::Bool(allows) = *property else { continue };
        let problem = message!("lint-mcp-property").error().at(pointer_to("/properties", name));
        if pass.mends(problem, Rewrite::safe(message!("lint-fix-mcp-property"))) {
            *property = rewrite::as_object(allows);
        }
    }
    headers(pass, schema);
}

fn headers(pass: &mut Pass<'_>, schema: &mut Value) {
    let is_token_letter = |letter: char| letter.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(letter);
    let mut taken = HashSet::new();
    walk_mut(schema, |place, schema| {
        let Some(header) = schema.get(HEADER) else { return };
        let is_property = !place.is_root() && place.pointer.matches('/').count() == 2 * place.level;
        let is_plain = matches!(schema.get("type").and_then(Value::as_str), Some("string" | "integer" | "boolean"));
        let problem = match header.as_str().filter(|name| !name.is_empty() && name.chars().all(is_token_letter)) {
            None => message!("lint-mcp-header-token"),
            Some(_) if !is_property || !is_plain => message!("lint-mcp-header-place"),
            Some(name) if !taken.insert(name.to_ascii_lowercase()) => message!("lint-mcp-header-repeated", name = name),
            Some(_) => return,
        };
        let removal = Rewrite::lossy(message!("lint-fix-remove", keyword = HEADER));
        if pass.mends(problem.error().at(place.pointer_to(HEADER)), removal) {
            schema.shift_remove(HEADER);
        }
    });
}
