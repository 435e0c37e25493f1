//! What each platform and model vendor would make of a tool.

mod advice;
mod common;
mod gemini;
mod pass;
mod root;
mod strict;
mod target;
mod verdict;

pub use pass::{Remark, Rewrite};
use serde_json::Value;
pub use target::{Target, adapt, check_schema};
pub use verdict::{Fix, Verdict, verdicts};

use crate::{
    Finding, message,
    model::{Tool, Toolset},
    platforms::ParameterTypes,
    schema::{self, Validator, scalars},
};

/// Everything that the toolset's own platform has against a tool, and advice.
pub fn check_tool(toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
    let rules = toolset.rules();
    let mut findings = Vec::from_iter(rules.name_rule().problem(&tool.name).map(|it| it.error().in_field("name")));
    findings.extend(rules.check_tool(toolset, tool));
    let field = format!("description.{}", toolset.model_language().code());
    if toolset.model_description(tool).trim().is_empty() && findings.iter().all(|it| it.field.as_ref() != Some(&field))
    {
        findings.push(message!("lint-no-description").warning().in_field(field));
    }
    let of_schema = match tool.input_schema.parse_object() {
        Ok(keywords) => check_own_schema(rules.profile().parameter_types, &Value::Object(keywords)),
        Err(error) => vec![error.into()],
    };
    findings.extend(of_schema.into_iter().map(|finding| finding.in_field(schema::FIELD)));
    findings
}

fn check_own_schema(types: ParameterTypes, schema: &Value) -> Vec<Finding> {
    let mut findings = Vec::from_iter(Validator::new(schema).err().map(Finding::from));
    findings.extend(schema.as_object().and_then(root::not_an_object));
    if types == ParameterTypes::Scalars {
        findings.extend(scalars::from_schema(schema).1);
    }
    findings.extend(advice::advise(schema));
    findings
}
