//! Expressions that take a value out of a request, in either language.

use std::collections::BTreeSet;

use super::{Runtime, literal::is_word};
use crate::{json, platforms::webhook::TemplateNode, signing::TimestampForm};

pub(super) struct Writer {
    pub runtime: Runtime,
    /// The template's small functions that the expressions so far have called.
    pub helpers: BTreeSet<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

/// A member of a variable.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    pub variable: &'static str,
    pub steps: Vec<Step>,
}

/// The steps of a pointer into this body, which alone can tell the key `"0"` from an index.
pub(super) fn steps(body: &TemplateNode, pointer: &str) -> Vec<Step> {
    let mut node = Some(body);
    let step = |token: &str| {
        let index = token.parse().unwrap_or_default();
        let (step, inner) = match node {
            Some(TemplateNode::List(items)) => (Step::Index(index), items.get(index)),
            Some(TemplateNode::EachCall(item)) => (Step::Index(index), Some(&**item)),
            Some(TemplateNode::Object(members)) => {
                let member = members.iter().find(|(key, _)| json::pointer_to("", key)[1..] == *token);
                (Step::Key(member.map(|(key, _)| key.clone()).unwrap_or_default()), member.map(|(_, node)| node))
            }
            _ => (Step::Index(index), None),
        };
        node = inner;
        step
    };
    pointer.split('/').skip(1).map(step).collect()
}

/// Matches a timestamp of this form, in both languages.
pub(super) fn time_pattern(form: TimestampForm) -> &'static str {
    match form {
        TimestampForm::Seconds => "[0-9]{10}",
        TimestampForm::Milliseconds => "[0-9]{13}",
        TimestampForm::Iso8601 => "[0-9-]{10}T[0-9:]{8}(?:[.][0-9]+)?(?:Z|[+-][0-9:]{5})",
    }
}

impl Writer {
    /// A call of one of the template's helpers.
    pub fn call(&mut self, helper: &'static str, arguments: &str) -> String {
        self.helpers.insert(helper);
        format!("{helper}({arguments})")
    }

    pub fn header(&self, name: &str) -> String {
        let name = self.runtime.text(&name.to_ascii_lowercase());
        self.runtime.either(format!(r#"request.headers[{name}] ?? """#), format!(r#"request.headers.get({name}, "")"#))
    }

    /// The one group of a pattern that the whole of this text must match.
    pub fn part(&mut self, text: String, pattern: &str) -> String {
        if pattern == "(.*)" { text } else { self.call("part", &format!("{text}, {}", self.runtime.text(pattern))) }
    }

    /// The first of these that the request has. No missing member throws.
    pub fn first_of(&mut self, paths: &[Path]) -> String {
        let Some((Path { variable, steps }, others)) = paths.split_first() else { return String::new() };
        let otherwise = (!others.is_empty()).then(|| self.first_of(others));
        let runtime = self.runtime;
        let literal = |step: &Step| match step {
            Step::Key(key) => runtime.text(key),
            Step::Index(index) => index.to_string(),
        };
        match (runtime, steps.as_slice(), otherwise) {
            (Runtime::Node, _, otherwise) => {
                let access = |(index, step): (usize, &Step)| {
                    let is_known = index == 0 && *variable == "event";
                    match step {
                        Step::Key(key) if is_word(key) => format!("{}.{key}", if is_known { "" } else { "?" }),
                        _ => format!("{}[{}]", if is_known { "" } else { "?." }, literal(step)),
                    }
                };
                let members: String = steps.iter().enumerate().map(access).collect();
                format!("{variable}{members}{}", otherwise.map(|it| format!(" ?? {it}")).unwrap_or_default())
            }
            (_, [], _) => (*variable).to_owned(),
            (_, [key @ Step::Key(_)], None) if *variable == "event" => format!("event.get({})", literal(key)),
            (_, _, otherwise) => {
                let arguments = steps.iter().map(literal).chain(otherwise.map(|it| format!("otherwise={it}")));
                self.call("dig", &format!("{variable}, {}", Vec::from_iter(arguments).join(", ")))
            }
        }
    }
}
