//! An entry of `tools/list`.

use serde_json::Value;

use super::Mcp;
use crate::{
    Finding, Result, function, json, message,
    model::{Bilingual, Hints, Language, Tool, ToolPart},
    platforms::Catalogue,
};

pub(crate) const PARTS: &[ToolPart] = &[
    ToolPart::Title,
    ToolPart::Description,
    ToolPart::InputSchema,
    ToolPart::OutputSchema,
    ToolPart::Hints,
    ToolPart::App,
];

impl Catalogue for Mcp {
    fn entry_name<'e>(&self, entry: &'e Value) -> Option<&'e str> {
        entry["name"].as_str()
    }

    fn read_entry(&self, entry: &Value, language: Language, findings: &mut Vec<Finding>) -> Result<Tool, Finding> {
        let mut tool = read_as_declared(entry, language, findings)?;
        // MCP's default for this hint is true, and every other platform's is false.
        if tool.hints.read_only != Some(true) {
            tool.hints.destructive.get_or_insert(true);
        }
        Ok(tool)
    }

    fn parts(&self, _stored: &Tool, _live: &Tool, _language: Language) -> Vec<ToolPart> {
        PARTS.to_vec()
    }

    /// MCP only recommends its rule for names, and real servers break it.
    fn allows_aliases(&self) -> bool {
        true
    }
}

pub(in crate::platforms) fn read_as_declared(
    entry: &Value,
    language: Language,
    findings: &mut Vec<Finding>,
) -> Result<Tool, Finding> {
    let tool = read_tool(entry, language)?;
    match &entry["inputSchema"] {
        Value::Object(schema) if !schema.contains_key("type") => findings.push(message!("sync-entry-untyped").error()),
        Value::Object(_) => {}
        other => {
            findings.push(message!("sync-entry-schema", place = "inputSchema", found = json::type_name(other)).error());
        }
    }
    findings.extend(super::header_findings(&entry["inputSchema"]));
    findings.extend(app_breaches(entry));
    Ok(tool)
}

/// What is malformed in `_meta.ui`, which AgentBlit shares, and which reading passes over.
pub(in crate::platforms) fn app_breaches(entry: &Value) -> impl Iterator<Item = Finding> {
    let ui = &entry["_meta"]["ui"];
    let (uri, visibility) = (&ui["resourceUri"], &ui["visibility"]);
    let is_audience = |one: &Value| one == "model" || one == "app";
    let visibility_is_valid = visibility.as_array().map_or(visibility.is_null(), |all| all.iter().all(is_audience));
    let of_uri = (!uri.is_null() && !uri.is_string()).then(|| message!("sync-entry-resource-uri").error());
    of_uri.into_iter().chain((!visibility_is_valid).then(|| message!("sync-entry-visibility").error()))
}

pub(crate) fn read_tool(entry: &Value, language: Language) -> Result<Tool> {
    let annotations = &entry["annotations"];
    let title = entry["title"].as_str().or(annotations["title"].as_str());
    Ok(Tool {
        title: Bilingual::only(language, title.unwrap_or_default()),
        output_schema: function::schema(entry, &["outputSchema", "output_schema"])?,
        hints: Hints {
            read_only: annotations["readOnlyHint"].as_bool(),
            destructive: annotations["destructiveHint"].as_bool(),
            idempotent: annotations["idempotentHint"].as_bool(),
            open_world: annotations["openWorldHint"].as_bool(),
        },
        app: function::read_app(entry),
        ..function::read(entry, &["inputSchema", "input_schema"], language)?
    })
}
