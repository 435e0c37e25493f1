//! A tool's standing with its own platform and each target, and the fixes on offer.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Remark, Rewrite, Target, check_tool, target};
use crate::{
    Finding, Result,
    json::JsonText,
    message,
    model::{Tool, Toolset},
    schema::{self, scalars},
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "LintVerdict")]
pub struct Verdict {
    /// `None` for the toolset's own platform.
    pub target: Option<Target>,
    pub label: &'static str,
    /// There is no error among the remarks.
    pub accepted: bool,
    pub remarks: Vec<Remark>,
}

impl Verdict {
    fn new(target: Option<Target>, label: &'static str, name: &str, tool: &Tool, mut remarks: Vec<Remark>) -> Self {
        for Remark { finding, .. } in &mut remarks {
            (finding.target, finding.tool) = (Some(name.to_owned()), Some(tool.name.clone()));
        }
        remarks.sort_by_key(|remark| remark.finding.severity);
        Self { target, label, accepted: !remarks.iter().any(|remark| remark.finding.is_error()), remarks }
    }

    pub fn of_platform(toolset: &Toolset, tool: &Tool) -> Self {
        let remarks = check_tool(toolset, tool).into_iter().map(|finding| {
            let has_fix = finding.message.code == "schema-scalars-unsupported";
            Remark { rewrite: has_fix.then(|| Rewrite::safe(message!("lint-fix-json-in-string"))), finding }
        });
        Self::new(None, toolset.platform.profile().label, toolset.platform.name(), tool, remarks.collect())
    }

    pub fn of_target(target: Target, tool: &Tool) -> Self {
        let name = target.name_problem(&tool.name).map(|problem| problem.error().in_field("name").into());
        let of_schema = match tool.input_schema.parse() {
            Ok(schema) => target.remarks(&schema),
            Err(error) => vec![Finding::from(error).in_field(schema::FIELD).into()],
        };
        Self::new(Some(target), target.label(), target.name(), tool, name.into_iter().chain(of_schema).collect())
    }
}

/// The own platform's verdict, then each target's.
pub fn verdicts(toolset: &Toolset, tool: &Tool) -> Vec<Verdict> {
    let of_targets = Target::ALL.map(|target| Verdict::of_target(target, tool));
    [Verdict::of_platform(toolset, tool)].into_iter().chain(of_targets).collect()
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(rename = "SchemaFix")]
pub struct Fix {
    /// `None` for the toolset's own platform.
    pub target: Option<Target>,
    /// `None` for all that have a safe fix.
    pub finding: Option<Finding>,
}

impl Fix {
    /// The schema's text with the fix made, and the rest as it was written.
    pub fn apply(&self, text: &JsonText) -> Result<JsonText> {
        let is_at = |pointer: Option<&str>| self.finding.as_ref().is_none_or(|it| it.pointer.as_deref() == pointer);
        let is_chosen = |remark: &Remark| {
            remark.is_fixable()
                && is_at(remark.finding.pointer.as_deref())
                && self.finding.as_ref().is_none_or(|it| it.message == remark.finding.message)
        };
        schema::text::edit(text, |schema: &mut Value| {
            match self.target {
                Some(target) => *schema = target::rewrite(target, schema, &is_chosen).schema,
                None => scalars::json_in_string(schema, |pointer| is_at(Some(pointer))),
            }
            Ok(())
        })
    }
}
