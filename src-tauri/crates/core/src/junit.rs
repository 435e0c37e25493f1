//! JUnit XML, for saved cases and for trials.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

/// Neighbours with the same `suite` make one.
pub struct TestCase {
    pub suite: String,
    pub name: String,
    pub duration_ms: f64,
    /// `None` if it passed.
    pub flaw: Option<Flaw>,
    pub reasons: Vec<String>,
    pub details: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Failure,
    Error,
    Skipped,
}

pub fn write(name: &str, cases: &[TestCase], duration_ms: f64) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, name, cases, duration_ms).expect("memory can be written");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write_suites(xml: &mut Writer<Vec<u8>>, name: &str, cases: &[TestCase], duration_ms: f64) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = totals(name, cases, duration_ms);
    xml.create_element("testsuites").with_attributes(borrowed(&all)).write_inner_content(|xml| {
        for cases in cases.chunk_by(|one, next| one.suite == next.suite) {
            let suite = totals(&cases[0].suite, cases, cases.iter().map(|case| case.duration_ms).sum());
            let element = xml.create_element("testsuite").with_attributes(borrowed(&suite));
            element.write_inner_content(|xml| cases.iter().try_for_each(|case| write_case(xml, case)))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_case(xml: &mut Writer<Vec<u8>>, case: &TestCase) -> io::Result<()> {
    let attributes =
        [("classname", legal(&case.suite)), ("name", legal(&case.name)), ("time", seconds(case.duration_ms))];
    let element = xml.create_element("testcase").with_attributes(borrowed(&attributes));
    let tag = match case.flaw {
        Some(Flaw::Failure) => "failure",
        Some(Flaw::Error) => "error",
        Some(Flaw::Skipped) => "skipped",
        None => return element.write_empty().map(drop),
    };
    let details = legal(&[&case.reasons[..], &case.details].concat().join("\n"));
    element.write_inner_content(|xml| {
        let outcome = xml.create_element(tag).with_attribute(("message", legal(&case.reasons.join(" ")).as_str()));
        outcome.write_text_content(BytesText::new(&details)).map(drop)
    })?;
    Ok(())
}

fn totals(name: &str, cases: &[TestCase], ms: f64) -> [(&'static str, String); 6] {
    let count = |flaw| cases.iter().filter(|case| case.flaw == Some(flaw)).count().to_string();
    [
        ("name", legal(name)),
        ("tests", cases.len().to_string()),
        ("failures", count(Flaw::Failure)),
        ("errors", count(Flaw::Error)),
        ("skipped", count(Flaw::Skipped)),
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
