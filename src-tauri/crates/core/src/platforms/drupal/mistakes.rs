//! The bridge's common mistakes, as far as a config, a call or its result shows them.

use serde_json::{Map, Value};

use super::{Drupal, LONGEST_WIRE_NAME, WIRE_PREFIX};
use crate::{
    Finding, Message, json, message,
    model::{Permission, Tool},
    platforms::Platform,
};

const HANDLE_PREFIX: &str = "handle:";
/// An entity input is a plain string in the schema. Only these words, which Tool API adds to its description, mark it.
const HANDLE_MARK: &str = "pass a handle";

pub(super) fn too_long(id: &str) -> Option<Message> {
    (WIRE_PREFIX.len() + id.len() > LONGEST_WIRE_NAME)
        .then(|| message!("drupal-id-too-long", limit = LONGEST_WIRE_NAME))
}

/// What the site would do with a config whose id its own form refuses.
pub(super) fn in_id(id: &str) -> Option<Message> {
    let rule = Drupal.name_rule();
    let slips_through = |letter: char| letter == '-' || letter.is_ascii_uppercase();
    let registers = id.contains(slips_through) && id.chars().all(|letter| rule.allows(letter) || slips_through(letter));
    too_long(id).or_else(|| registers.then(|| message!("drupal-id-bypasses-rule")))
}

pub(super) fn destructive(tool: &Tool) -> Option<Finding> {
    let is_destructive = tool.destructive || tool.hints.destructive == Some(true);
    (tool.enabled && is_destructive).then(|| message!("drupal-destructive").warning().in_field("drupal"))
}

pub(super) fn in_config(tool: &Tool) -> Vec<Finding> {
    let mut findings = Vec::from_iter(in_id(&tool.name).map(|message| message.warning().in_field("name")));
    if tool.drupal.tool_id.trim().is_empty() {
        // The site's list does not name plugins, so a tool that sync found has none, and works all the same.
        let finding = match tool.synced {
            true => message!("drupal-plugin-unknown").warning(),
            false => message!("drupal-plugin-missing").error(),
        };
        findings.push(finding.in_field("drupal.tool_id"));
    } else if tool.drupal.tool_id.contains(char::is_whitespace) {
        findings.push(message!("drupal-plugin-white-space").error().in_field("drupal.tool_id"));
    }
    if tool.enabled && (tool.permission == Permission::Blocked || !tool.app.visible_to_model) {
        findings.push(message!("drupal-not-hidden").warning().in_field("drupal"));
    }
    let other_keys = tool.drupal.other_keys.as_ref().and_then(|keys| keys.parse().ok()).unwrap_or_default();
    let needs = |module: &str| {
        let lists = [&other_keys["dependencies"]["module"], &other_keys["dependencies"]["enforced"]["module"]];
        lists.into_iter().filter_map(Value::as_array).flatten().any(|name| name == module)
    };
    if needs("mcp_server") && !needs("mcp_server_tool_bridge") {
        findings.push(message!("drupal-old-config").warning().in_field("drupal.other_keys"));
    }
    findings.extend(destructive(tool));
    findings
}

pub(super) fn in_arguments(tool: &Tool, arguments: &Map<String, Value>) -> Vec<Finding> {
    let schema = tool.input_schema.parse().unwrap_or_default();
    // Before the first sync, nothing says which inputs the plugin declares.
    let is_known = tool.synced || schema.get("properties").is_some();
    let findings = arguments.iter().filter_map(|(name, value)| {
        let input = &schema["properties"][name];
        let message = match value {
            _ if input.is_null() && is_known => message!("drupal-drops-undeclared", name = name),
            Value::Null => message!("drupal-drops-null", name = name),
            _ if lacks_handle(input, value, false) => message!("drupal-needs-handle", name = name),
            _ => return None,
        };
        Some(message.warning().in_field("arguments").at(json::pointer_to("", name)))
    });
    findings.collect()
}

/// A list's description speaks for its items, and the bridge takes a single handle for a list too.
fn lacks_handle(input: &Value, value: &Value, in_marked_list: bool) -> bool {
    let has_mark = |input: &Value| input["description"].as_str().is_some_and(|text| text.contains(HANDLE_MARK));
    let is_marked = in_marked_list || has_mark(input) || has_mark(&input["items"]);
    match value {
        Value::Array(items) => items.iter().any(|item| lacks_handle(&input["items"], item, is_marked)),
        Value::Object(members) if !is_marked => {
            members.iter().any(|(name, member)| lacks_handle(&input["properties"][name], member, false))
        }
        _ => is_marked && !value.is_null() && !value.as_str().is_some_and(|text| text.starts_with(HANDLE_PREFIX)),
    }
}

pub(super) fn in_failure(wire_name: &str, model_text: &str) -> Option<Finding> {
    if model_text.contains("Tool plugin access denied") {
        return Some(message!("drupal-access-denied").warning());
    }
    let is_unknown_tool = model_text.contains(wire_name) && model_text.to_lowercase().contains("not found");
    is_unknown_tool.then(|| message!("drupal-not-listed").warning())
}
