//! A case run as JUnit XML: one suite for each tool.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{CaseReport, CasesReport};
use crate::{Message, grade::Grade};

type Say<'a> = &'a dyn Fn(&Message) -> String;

pub fn write(report: &CasesReport, say: Say) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, report, say).expect("memory can be written");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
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

fn write_suites(xml: &mut Writer<Vec<u8>>, report: &CasesReport, say: Say) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = totals(&report.toolset, &report.cases, report.duration_ms);
    xml.create_element("testsuites").with_attributes(borrowed(&all)).write_inner_content(|xml| {
        for cases in report.cases.chunk_by(|one, next| one.tool == next.tool) {
            let name = format!("{}.{}", report.toolset, cases[0].tool);
            let suite = totals(&name, cases, cases.iter().filter_map(|case| case.duration_ms).sum());
            let element = xml.create_element("testsuite").with_attributes(borrowed(&suite));
            element.write_inner_content(|xml| cases.iter().try_for_each(|case| write_case(xml, &name, case, say)))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_case(xml: &mut Writer<Vec<u8>>, suite: &str, case: &CaseReport, say: Say) -> io::Result<()> {
    let time = seconds(case.duration_ms.unwrap_or(0.0));
    let attributes = [("classname", legal(suite)), ("name", legal(&case.name)), ("time", time)];
    let element = xml.create_element("testcase").with_attributes(borrowed(&attributes));
    let Some(tag) = outcome_tag(case) else { return element.write_empty().map(drop) };
    let reasons: Vec<_> = case.reasons.iter().map(say).collect();
    let details = legal(&[&reasons[..], &case.details(say)].concat().join("\n"));
    element.write_inner_content(|xml| {
        let outcome = xml.create_element(tag).with_attribute(("message", legal(&reasons.join(" ")).as_str()));
        outcome.write_text_content(BytesText::new(&details)).map(drop)
    })?;
    Ok(())
}

fn outcome_tag(case: &CaseReport) -> Option<&'static str> {
    match case.result {
        Grade::Fail if case.unreachable => Some("error"),
        Grade::Fail => Some("failure"),
        Grade::Skip => Some("skipped"),
        Grade::Pass | Grade::Warn => None,
    }
}

fn totals(name: &str, cases: &[CaseReport], ms: f64) -> [(&'static str, String); 6] {
    let count = |tag| cases.iter().filter(|case| outcome_tag(case) == Some(tag)).count().to_string();
    [
        ("name", legal(name)),
        ("tests", cases.len().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", seconds(ms)),
    ]
}

fn borrowed<'a>(attributes: &'a [(&'a str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(name, value)| (*name, value.as_str()))
}

fn seconds(ms: f64) -> String {
    format!("{:.3}", ms.abs() / 1000.0)
}

/// XML has no way at all to write most control characters.
fn legal(text: &str) -> String {
    let forbidden = |letter| matches!(letter, '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    text.replace("\r\n", "\n").replace(forbidden, "\u{fffd}")
}
