//! Finds a vendor's tools wherever a document has them: bare, in a list, or anywhere in an agent.

use indexmap::IndexSet;
use serde_json::Value;

use super::VoiceFormat;

/// What is inside these is a user's own, whatever it looks like.
const SCHEMA_KEYS: [&str; 6] = ["parameters", "properties", "input_schema", "inputSchema", "metadata", "examples"];

#[derive(Default)]
pub struct Found<'a> {
    /// Each with the agent that it stands in, or null.
    pub entries: Vec<(&'a Value, &'a Value)>,
    pub references: IndexSet<&'a str>,
}

pub fn has_marks(format: &dyn VoiceFormat, value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| has_marks(format, item)),
        Value::Object(_) => {
            format.is_tool(value) || format.is_agent(value) || members(value).any(|(_, it)| has_marks(format, it))
        }
        _ => false,
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = object.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member));
    all.filter(|(key, _)| !SCHEMA_KEYS.contains(key))
}

impl<'a> Found<'a> {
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
    pub fn resolve(&mut self, value: &Value) {
        match value {
            _ if self.references.is_empty() => {}
            Value::Array(items) => items.iter().for_each(|item| self.resolve(item)),
            Value::Object(members) => {
                // What only refers to a thing has a type and a version at most, beside the id.
                let is_whole = value.get("tool_config").is_some() || value.get("name").is_some() || members.len() > 3;
                let ids =
                    ["id", "tool_id", "llm_id", "conversation_flow_id"].iter().filter_map(|key| value[key].as_str());
                let is_node = value.get("tool_type").is_some();
                ids.filter(|_| is_whole && !is_node).for_each(|id| _ = self.references.shift_remove(id));
                members.values().for_each(|member| self.resolve(member));
            }
            _ => {}
        }
    }
}
