//! A rewrite that is kept in the stored schema.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{LintStanding, LintTarget, LintVerdict, Remark, adapt, verdict::judges};
use crate::{
    Finding, Result,
    json::JsonText,
    model::{Tool, Toolset},
    schema::{self, scalars},
};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SchemaFix {
    /// `None` for the toolset's own platform.
    pub target: Option<LintTarget>,
    /// `None` for all that have a safe fix.
    pub finding: Option<Finding>,
}

/// A verdict that a fix for another target changes.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FixEffect {
    /// The name of a target, or of the toolset's platform.
    pub target: &'static str,
    pub label: &'static str,
    pub before: LintStanding,
    pub after: LintStanding,
}

impl SchemaFix {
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
                Some(target) => *schema = adapt::rewrite(target, schema, &is_chosen).schema,
                None => scalars::json_in_string(schema, |pointer| is_at(Some(pointer))),
            }
            Ok(())
        })
    }

    /// What becomes of the other verdicts once `tool` has the `fixed` schema.
    pub fn effects(&self, toolset: &Toolset, tool: &Tool, fixed: &JsonText) -> Vec<FixEffect> {
        let fixed = Tool { input_schema: fixed.clone(), ..tool.clone() };
        let effects = judges().filter(|target| *target != self.target).map(|target| {
            let [before, after] = [tool, &fixed].map(|tool| LintVerdict::of(target, toolset, tool));
            let target = target.map_or(toolset.platform.name(), LintTarget::name);
            FixEffect { target, label: before.label, before: before.standing, after: after.standing }
        });
        effects.filter(|effect| effect.before != effect.after).collect()
    }
}
