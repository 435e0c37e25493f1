//! The fields that hold a tool back.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::{Operation, Permission, Tool};

/// The values of all the fields that [`loosens`] looks at.
pub(crate) fn guards(tool: &Tool) -> Value {
    json!([tool.permission, tool.destructive, tool.operation, tool.app.visible_to_model, tool.app.visible_to_app])
}

/// Whether this change of a field lets the tool do more, or be called with less asking.
pub(super) fn loosens(path: &[&str], from: Option<&Value>, to: Option<&Value>) -> bool {
    let Some((from, to)) = from.zip(to) else { return false };
    let is_read_only = |value| Operation::deserialize(value).ok().map(Operation::is_read_only);
    match path {
        ["permission"] => Permission::deserialize(to).ok() < Permission::deserialize(from).ok(),
        ["destructive"] => *from == true && *to == false,
        ["operation"] => is_read_only(from) == Some(false) && is_read_only(to) == Some(true),
        ["app", "visible_to_model" | "visible_to_app"] => *from == false && *to == true,
        _ => false,
    }
}
