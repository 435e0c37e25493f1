//! What each platform and model vendor would make of a tool.

mod adapt;
mod advice;
mod anthropic;
mod arguments;
mod composition;
mod fix;
mod gemini;
mod keywords;
mod look_alikes;
mod mcp;
mod openai;
mod pass;
mod root;
mod spelling;
mod target;
mod tool_count;
mod types;
mod verdict;

pub use adapt::{Adapted, adapt, for_export, renamed_arguments};
pub(crate) use anthropic::StrictLoad;
pub use fix::{FixEffect, SchemaFix};
pub use look_alikes::{LookAlike, LookAlikes, look_alikes};
pub use pass::{Remark, SchemaRewrite};
use serde_json::Value;
pub use target::{LintTarget, check_schema};
pub use verdict::{LintStanding, LintVerdict, verdicts};

use crate::{
    Finding,
    json::JsonText,
    message,
    model::{Tool, Toolset},
    platforms::{ParameterTypes, PlatformId},
    schema::{self, Validator, scalars},
};

/// Everything that the toolset's own platform has against a tool, and advice.
pub fn check_tool(toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
    let rules = toolset.rules();
    let mut findings = Vec::from_iter(rules.name_rule().problem(&tool.name).map(|it| it.error().in_field("name")));
    findings.extend(toolset.check_tool(tool));
    let field = format!("description.{}", toolset.model_language().code());
    if toolset.model_description(tool).trim().is_empty() && findings.iter().all(|it| it.field.as_ref() != Some(&field))
    {
        findings.push(message!("lint-no-description").warning().in_field(field));
    }
    findings.extend(check_input_schema(toolset.platform, &toolset.curated(tool).input_schema));
    findings
}

/// The part of [`check_tool`] that is about the schema.
pub fn check_input_schema(platform: PlatformId, text: &JsonText) -> Vec<Finding> {
    let schema = match text.parse_object() {
        Ok(keywords) => Value::Object(keywords),
        Err(error) => return vec![error.in_field(schema::FIELD).into()],
    };
    let mut findings = Validator::problems(&schema);
    findings.extend(schema.as_object().and_then(root::not_an_object));
    if platform.profile().parameter_types == ParameterTypes::Scalars {
        findings.extend(scalars::from_schema(&schema).1);
    }
    findings.extend(advice::advise(&schema));
    findings.into_iter().map(|finding| finding.in_field(schema::FIELD)).collect()
}
