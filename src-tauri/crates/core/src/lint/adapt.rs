//! A schema rewritten for a target.

use std::{cell::RefCell, collections::HashMap};

use serde_json::{Value, json};

use super::{
    LintTarget,
    pass::{Pass, Remark},
};
use crate::{
    Basis, Finding, Result, Severity, message,
    model::Tool,
    schema::{FIELD, Inliner},
};

/// A tool's input schema as an export writes it. A verdict asks for the same, so that the two cannot disagree.
pub struct Adapted {
    pub schema: Value,
    /// Gemini's own dialect cannot hold it, so it is JSON Schema.
    pub is_outside_dialect: bool,
    /// As [`adapt`] gives them.
    pub findings: Vec<Finding>,
}

pub fn for_export(target: LintTarget, tool: &Tool) -> Result<Adapted> {
    let stored = tool.input_schema.parse_object().map_err(|error| error.in_field(FIELD))?;
    // A blank schema is how a tool says that it has no arguments, which needs no report.
    let stored = if stored.is_empty() { json!({"type": "object", "properties": {}}) } else { stored.into() };
    let (schema, findings) = adapt(target, &stored);
    if target != LintTarget::Gemini || !findings.iter().any(Finding::is_error) {
        return Ok(Adapted { schema, is_outside_dialect: false, findings });
    }
    let (schema, findings) = adapt(LintTarget::Mcp, &stored);
    let findings = [message!("formats-gemini-json-schema").warning()].into_iter().chain(findings);
    Ok(Adapted { schema, is_outside_dialect: true, findings: findings.map(|it| target.mark(it)).collect() })
}

/// The schema with every rewrite made. Each is reported: a note, or a warning where meaning is lost. An error is
/// something that no rewrite could mend.
pub fn adapt(target: LintTarget, schema: &Value) -> (Value, Vec<Finding>) {
    let Rewritten { schema: adapted, reports, last } = rewrite(target, schema, &|_| true);
    let left = last.map_or_else(|| target.remarks(&adapted), |pass| target.with_compile_errors(&adapted, pass));
    let reports = reports.into_iter().map(|report| target.mark(report));
    (adapted, reports.chain(left.into_iter().map(|remark| remark.finding)).collect())
}

/// The name that an export gives each argument whose own the target refuses. Its findings list only the first of them.
pub fn renamed_arguments(target: LintTarget, schema: &Value) -> HashMap<String, String> {
    let renames = RefCell::new(HashMap::new());
    rewrite(target, schema, &|remark| {
        let change = remark.rewrite.as_ref().map(|it| &it.message).filter(|it| it.code == "lint-fix-argument-name");
        renames.borrow_mut().extend(change.map(|it| (it.args["old"].clone(), it.args["new"].clone())));
        true
    });
    renames.into_inner()
}

pub(super) struct Rewritten<'a> {
    pub schema: Value,
    reports: Vec<Finding>,
    /// The last round, if it changed nothing.
    last: Option<Pass<'a>>,
}

/// Makes the chosen rewrites, and goes round again because one can uncover another.
pub(super) fn rewrite<'a>(target: LintTarget, schema: &Value, chosen: &'a dyn Fn(&Remark) -> bool) -> Rewritten<'a> {
    // A schema that is only partly written out is no better, and much larger.
    rewrite_within(target, schema, Inliner::room_for(schema), chosen)
        .or_else(|| rewrite_within(target, schema, 0, chosen))
        .expect("no room cannot run out")
}

/// `None` if the copies use up their `room`.
fn rewrite_within<'a>(
    target: LintTarget,
    schema: &Value,
    mut room: usize,
    chosen: &'a dyn Fn(&Remark) -> bool,
) -> Option<Rewritten<'a>> {
    const MOST_ROUNDS: usize = 6;
    let (mut schema, mut reports) = (schema.clone(), Vec::new());
    for _ in 0..MOST_ROUNDS {
        let mut pass = Pass::new(target, room, chosen);
        target.run(&mut pass, &mut schema);
        if pass.made == 0 {
            return Some(Rewritten { schema, reports, last: Some(pass) });
        }
        if room > 0 && pass.room == 0 {
            return None;
        }
        room = pass.room;
        let (remarks, more) = pass.finish();
        reports.extend(remarks.into_iter().filter_map(report).chain(more));
    }
    Some(Rewritten { schema, reports, last: None })
}

fn report(Remark { finding, rewrite }: Remark) -> Option<Finding> {
    let rewrite = rewrite?;
    let severity = if rewrite.lossy { Severity::Warning } else { Severity::Note };
    Some(Finding { severity, message: rewrite.message, basis: finding.basis.or(Some(Basis::Docs)), ..finding })
}
