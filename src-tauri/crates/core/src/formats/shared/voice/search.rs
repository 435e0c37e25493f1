//! Finds a vendor's tools wherever a document has them: bare, in a list, or anywhere in an agent.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::VoiceFormat;

/// What is inside these is a user's own, whatever it looks like: a schema, or a conversation with a model.
const DATA_KEYS: [&str; 7] = ["parameters", "properties", "metadata", "examples", "messages", "input", "contents"];
/// Anthropic's and MCP's own marks.
const FOREIGN_MARKS: [&str; 2] = ["input_schema", "inputSchema"];

#[derive(Default)]
pub struct FoundTools<'a> {
    /// Each with the agent that it stands in, or null.
    pub entries: Vec<(&'a Value, &'a Value)>,
    pub references: IndexSet<&'a str>,
}

pub fn has_marks(format: &dyn VoiceFormat, value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_marks(format, item)),
        Value::Object(keys) if !FOREIGN_MARKS.iter().any(|mark| keys.contains_key(*mark)) => {
            format.is_tool(value) || format.is_agent(value) || members(value).any(|(_, it)| has_marks(format, it))
        }
        _ => false,
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = object.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member));
    all.filter(|(key, _)| !DATA_KEYS.contains(key) && !FOREIGN_MARKS.contains(key))
}

impl<'a> FoundTools<'a> {
    pub fn search(&mut self, format: &dyn VoiceFormat, value: &'a Value, agent: &'a Value) {
        match value {
            Value::Array(items) if items.iter().any(|item| format.is_tool(item)) => self.list(format, items, agent),
            Value::Array(items) => items.iter().for_each(|item| self.search(format, item, agent)),
            Value::Object(_) if format.is_tool(value) => self.entries.push((value, agent)),
            Value::Object(_) => {
                let (vendor, agent) = (format.vendor(), if format.is_agent(value) { value } else { agent });
                for (key, member) in members(value) {
                    match member {
                        Value::Array(items) if vendor.lists.contains(&key) => self.list(format, items, agent),
                        _ if vendor.references.contains(&key) => self.refer(member),
                        _ => self.search(format, member, agent),
                    }
                }
            }
            _ => {}
        }
    }

    fn list(&mut self, format: &dyn VoiceFormat, items: &'a [Value], agent: &'a Value) {
        for item in items {
            if format.is_agent(item) { self.search(format, item, agent) } else { self.entries.push((item, agent)) }
        }
    }

    fn refer(&mut self, ids: &'a Value) {
        let ids = ids.as_array().map_or(std::slice::from_ref(ids), Vec::as_slice);
        self.references.extend(ids.iter().filter_map(Value::as_str).filter(|id| !id.is_empty()));
    }

    /// Leaves the references to what the documents do not hold.
    pub fn resolve(&mut self, documents: &[Value]) {
        let mut held = HashSet::new();
        documents.iter().for_each(|document| held_ids(document, &mut held));
        self.references.retain(|id| !held.contains(id));
    }
}

fn held_ids<'a>(value: &'a Value, held: &mut HashSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| held_ids(item, held)),
        Value::Object(members) => {
            // What only refers to a thing has a type and a version at most, beside the id. A flow's node has more.
            let is_whole = value.get("tool_config").is_some() || value.get("name").is_some() || members.len() > 3;
            if is_whole && value.get("tool_type").is_none() {
                held.extend(
                    ["id", "tool_id", "llm_id", "conversation_flow_id"].iter().filter_map(|key| value[key].as_str()),
                );
            }
            members.values().for_each(|member| held_ids(member, held));
        }
        _ => {}
    }
}
