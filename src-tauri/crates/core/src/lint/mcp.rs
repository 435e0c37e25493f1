//! What MCP's specification, and so its official client, asks of a tool's input schema.

use serde_json::Value;

use super::pass::{Pass, SchemaRewrite};
use crate::{
    json::pointer_to,
    message,
    platforms::mcp::{HEADER, header_problems},
    schema::rewrite,
};

pub(super) fn check(pass: &mut Pass<'_>, schema: &mut Value) {
    for (name, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let Value::Bool(allows) = *property else { continue };
        let problem = message!("lint-mcp-property").error().at(pointer_to("/properties", name));
        if pass.mends(problem, SchemaRewrite::safe(message!("lint-fix-mcp-property"))) {
            *property = rewrite::as_object(allows);
        }
    }
    headers(pass, schema);
}

fn headers(pass: &mut Pass<'_>, schema: &mut Value) {
    for (place, problem) in header_problems(schema) {
        let removal = SchemaRewrite::lossy(message!("lint-fix-remove", keyword = HEADER));
        if pass.mends(problem.error().at(pointer_to(&place, HEADER)), removal)
            && let Some(Value::Object(marked)) = schema.pointer_mut(&place)
        {
            marked.shift_remove(HEADER);
        }
    }
}
