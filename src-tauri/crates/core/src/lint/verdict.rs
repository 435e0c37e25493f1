//! A tool's standing with its own platform and each target.

use serde::Serialize;
use ts_rs::TS;

use super::{LintTarget, Remark, SchemaRewrite, check_tool, for_export};
use crate::{
    Basis, Finding, message,
    model::{Tool, Toolset},
    names, schema,
};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LintStanding {
    #[default]
    AsItIs,
    /// The stored tool would be refused, and what the export writes would not.
    OnExport,
    Refused,
}

impl LintStanding {
    pub fn name(self) -> &'static str {
        match self {
            Self::AsItIs => "as_it_is",
            Self::OnExport => "on_export",
            Self::Refused => "refused",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LintVerdict {
    /// `None` for the toolset's own platform.
    pub target: Option<LintTarget>,
    pub label: &'static str,
    pub standing: LintStanding,
    pub remarks: Vec<Remark>,
}

impl LintVerdict {
    pub fn of_platform(toolset: &Toolset, tool: &Tool) -> Self {
        let remarks = check_tool(toolset, tool).into_iter().map(|finding| {
            let has_fix = finding.message.code == "schema-scalars-unsupported";
            Remark { rewrite: has_fix.then(|| SchemaRewrite::safe(message!("lint-fix-json-in-string"))), finding }
        });
        let remarks: Vec<_> = remarks.collect();
        let standing = if has_errors(&remarks) { LintStanding::Refused } else { LintStanding::AsItIs };
        Self { target: None, label: toolset.platform.profile().label, standing, remarks }
            .about(toolset.platform.name(), tool)
    }

    pub fn of_target(target: LintTarget, tool: &Tool) -> Self {
        let mut remarks = match tool.input_schema.parse() {
            Ok(schema) => target.remarks(&schema),
            Err(error) => vec![Finding::from(error).in_field(schema::FIELD).into()],
        };
        let mut standing =
            if has_errors(&remarks) { on_export(target, tool, &mut remarks) } else { LintStanding::AsItIs };
        if let Some(problem) = target.name_problem(&tool.name) {
            let name = names::valid_and_distinct(&[&tool.name], target.name_rule()).remove(0);
            let rewrite = Some(SchemaRewrite::lossy(message!("lint-fix-tool-name", name = name)));
            remarks.insert(0, Remark { finding: problem.error().in_field("name").per(Basis::Docs), rewrite });
            standing = standing.max(LintStanding::OnExport);
        }
        Self { target: Some(target), label: target.label(), standing, remarks }.about(target.name(), tool)
    }

    /// `None` stands for the toolset's own platform.
    pub(super) fn of(target: Option<LintTarget>, toolset: &Toolset, tool: &Tool) -> Self {
        target
            .map_or_else(|| Self::of_platform(toolset, tool), |target| Self::of_target(target, &toolset.curated(tool)))
    }

    fn about(mut self, target: &str, tool: &Tool) -> Self {
        for Remark { finding, .. } in &mut self.remarks {
            (finding.target, finding.tool) = (Some(target.to_owned()), Some(tool.name.clone()));
        }
        // What an export cannot mend comes first.
        self.remarks.sort_by_key(|remark| (remark.finding.severity, remark.rewrite.is_some()));
        self
    }
}

fn has_errors(remarks: &[Remark]) -> bool {
    remarks.iter().any(|remark| remark.finding.is_error())
}

/// Judges what the export writes, and corrects the remarks where its rewrites together end otherwise than each alone.
fn on_export(target: LintTarget, tool: &Tool, remarks: &mut Vec<Remark>) -> LintStanding {
    let Ok(adapted) = for_export(target, tool) else { return LintStanding::Refused };
    let left: Vec<_> = adapted.findings.into_iter().filter(Finding::is_error).collect();
    for Remark { finding, rewrite } in remarks.iter_mut().filter(|remark| remark.finding.is_error()) {
        let is_left = left.iter().any(|it| it.message.code == finding.message.code);
        if adapted.is_outside_dialect && !is_left && rewrite.as_ref().is_none_or(|rewrite| !rewrite.safe) {
            *rewrite = Some(SchemaRewrite::lossy(message!("lint-fix-json-schema")));
        } else if rewrite.is_none() && !is_left {
            *rewrite = Some(SchemaRewrite::dialect(message!("lint-fix-with-others")));
        }
    }
    let standing = if left.is_empty() { LintStanding::OnExport } else { LintStanding::Refused };
    let is_told =
        |it: &Finding| remarks.iter().any(|own| own.rewrite.is_none() && own.finding.message.code == it.message.code);
    let untold: Vec<_> = left.into_iter().filter(|it| !is_told(it)).map(Remark::from).collect();
    remarks.extend(untold);
    standing
}

/// The own platform, then each target.
pub(super) fn judges() -> impl Iterator<Item = Option<LintTarget>> {
    [None].into_iter().chain(LintTarget::ALL.map(Some))
}

pub fn verdicts(toolset: &Toolset, tool: &Tool) -> Vec<LintVerdict> {
    judges().map(|target| LintVerdict::of(target, toolset, tool)).collect()
}
