//! The configs against the live site. The configs say which tools exist; the site says what each one is.

use serde_json::Value;

use super::{Drupal, WIRE_PREFIX, mistakes};
use crate::{
    Finding, message,
    model::{Language, Tool, ToolPart},
    platforms::{
        Catalogue,
        mcp::{Mcp, read_as_declared},
    },
};

impl Catalogue for Drupal {
    fn entry_name<'e>(&self, entry: &'e Value) -> Option<&'e str> {
        Mcp.entry_name(entry).map(|name| name.strip_prefix(WIRE_PREFIX).unwrap_or(name))
    }

    fn read_entry(&self, entry: &Value, language: Language, findings: &mut Vec<Finding>) -> Result<Tool, Finding> {
        if Mcp.entry_name(entry).is_some_and(|name| !name.starts_with(WIRE_PREFIX)) {
            return Err(message!("drupal-not-bridged", prefix = WIRE_PREFIX).note());
        }
        let mut tool = read_as_declared(entry, language, findings)?;
        tool.name.drain(..WIRE_PREFIX.len());
        findings.extend(mistakes::in_id(&tool.name).map(|message| message.warning()));
        findings.extend(mistakes::destructive(&tool));
        Ok(tool)
    }

    fn parts(&self, stored: &Tool, live: &Tool, language: Language) -> Vec<ToolPart> {
        let mut parts = Mcp.parts(stored, live, language);
        // The site lists an override in place of the plugin's own description.
        parts.retain(|part| *part != ToolPart::Description || !is_overridden(stored, live, language));
        parts
    }

    fn owns_the_list(&self) -> bool {
        false
    }

    fn explain(&self, stored: Option<&Tool>, live: Option<&Tool>, language: Language) -> Vec<Finding> {
        let Some(stored) = stored else { return vec![message!("drupal-no-config").warning()] };
        let Some(live) = live else {
            return vec![match stored.enabled {
                true => message!("drupal-not-listed").warning(),
                false => message!("drupal-disabled-agrees").note(),
            }];
        };
        let override_differs = !stored.agent_description.trim().is_empty() && !is_overridden(stored, live, language);
        let differences = [
            (!stored.enabled).then(|| message!("drupal-disabled-but-listed")),
            override_differs.then(|| message!("drupal-override-differs", live = live.description.get(language))),
        ];
        differences.into_iter().flatten().map(|message| message.warning()).collect()
    }
}

fn is_overridden(tool: &Tool, live: &Tool, language: Language) -> bool {
    let text = tool.agent_description.trim();
    !text.is_empty() && text == live.description.get(language).trim()
}
