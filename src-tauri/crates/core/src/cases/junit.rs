//! A case run as JUnit XML: one suite for each tool.

use super::{CaseReport, CasesReport};
use crate::{
    Message,
    grade::Grade,
    junit::{self, Flaw, TestCase},
};

type Say<'a> = &'a dyn Fn(&Message) -> String;

pub fn write(report: &CasesReport, say: Say) -> String {
    let test_case = |case: &CaseReport| TestCase {
        suite: format!("{}.{}", report.toolset, case.tool),
        name: case.name.clone(),
        duration_ms: case.duration_ms.unwrap_or(0.0),
        flaw: match case.result {
            Grade::Fail if case.unreachable => Some(Flaw::Error),
            Grade::Fail => Some(Flaw::Failure),
            Grade::Skip => Some(Flaw::Skipped),
            Grade::Pass | Grade::Warn => None,
        },
        reasons: case.reasons.iter().map(say).collect(),
        details: case.details(say),
    };
    junit::write(&report.toolset, &Vec::from_iter(report.cases.iter().map(test_case)), report.duration_ms)
}

/// What stands until the run ends, in case it never does. Each case that has no result yet is an error.
pub fn write_unfinished(toolset: &str, cases: &[CaseReport], say: Say) -> String {
    let mut cases = cases.to_vec();
    for case in cases.iter_mut().filter(|case| case.reasons.iter().any(|it| it.code == "proof-case-not-run")) {
        (case.result, case.unreachable, case.reasons) =
            (Grade::Fail, true, vec![crate::message!("proof-case-unknown")]);
    }
    let summary = cases.iter().map(|case| case.result).collect();
    let toolset = toolset.to_owned();
    write(&CasesReport { ok: false, toolset, summary, duration_ms: 0.0, cases, had_none_to_send: false }, say)
}
