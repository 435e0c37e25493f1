//! JSON as the user typed it: changing one part without restyling the rest, and finding a pointer's place in it.

use std::{collections::HashMap, ops::Range};

use jsonc_parser::{ast, common::Ranged};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Finding, Result,
    json::{JsonText, pointer_to},
};

fn tree(text: &str) -> Option<ast::Value<'_>> {
    jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).ok()?.value
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// Changes the value that `text` holds. Whatever the change leaves alone keeps its spelling and layout.
pub fn edit(text: &JsonText, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<JsonText> {
    let old = text.parse()?;
    let mut new = old.clone();
    change(&mut new)?;
    let source = text.as_str().trim_start_matches('\u{feff}');
    let edited = match tree(source) {
        _ if is_same(&old, &new) => return Ok(text.clone()),
        Some(node) => {
            let written = Writer { source }.write(&new, Some((&old, &node)), "", false);
            JsonText([&source[..node.start()], &written, &source[node.end()..]].concat())
        }
        None => JsonText::pretty(&new),
    };
    // The change may have passed a limit.
    edited.parse().map(|_| edited)
}

/// Equality, with the order of keys.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        _ => one == other,
    }
}

/// A value and its place in the text.
type Written<'a> = (&'a Value, &'a ast::Value<'a>);

/// A container's members with their keys, or its items.
fn members(value: &Value) -> Vec<(Option<&str>, &Value)> {
    match value {
        Value::Object(members) => members.iter().map(|(key, member)| (Some(key.as_str()), member)).collect(),
        Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
        _ => Vec::new(),
    }
}

fn written_members<'a>((value, node): Written<'a>) -> Vec<(Option<&'a str>, Written<'a>)> {
    match (value, node) {
        (Value::Object(members), ast::Value::Object(object)) => (object.properties.iter())
            .filter_map(|it| Some((Some(it.name.as_str()), (members.get(it.name.as_str())?, &it.value))))
            .collect(),
        (Value::Array(items), ast::Value::Array(array)) => {
            items.iter().zip(&array.elements).map(|it| (None, it)).collect()
        }
        _ => Vec::new(),
    }
}

struct Writer<'a> {
    source: &'a str,
}

impl Writer<'_> {
    fn write(&self, new: &Value, old: Option<Written<'_>>, indent: &str, in_one_line: bool) -> String {
        if let Some((_, node)) = old.filter(|(old, _)| is_same(old, new)) {
            return self.source[span(node)].to_owned();
        }
        let (now, before) = (members(new), old.map(written_members).unwrap_or_default());
        if now.is_empty() {
            return new.to_string();
        }
        let old_node = old.map(|(_, node)| node).filter(|_| !before.is_empty());
        let in_one_line = old_node.map_or(in_one_line, |node| !self.source[span(node)].contains('\n'));
        let inner = match before.first().filter(|_| !in_one_line) {
            Some((_, (_, first))) => self.indent_at(first.start()).to_owned(),
            None => format!("{indent}  "),
        };
        let has_same_keys = now.len() == before.len() && now.iter().zip(&before).all(|(a, b)| a.0 == b.0);
        if let Some(node) = old_node.filter(|_| has_same_keys) {
            let (mut text, mut done) = (String::new(), node.start());
            for ((_, member), (_, was)) in now.into_iter().zip(before) {
                text.extend([&self.source[done..was.1.start()], &self.write(member, Some(was), &inner, in_one_line)]);
                done = was.1.end();
            }
            return text + &self.source[done..node.end()];
        }
        let by_key: HashMap<_, _> = before.iter().filter_map(|(key, was)| Some(((*key)?, *was))).collect();
        let parts = now.iter().enumerate().map(|(index, (key, member))| {
            // A renamed member is found by its position.
            let in_place = before.get(index).map(|(_, was)| *was).filter(|(was, _)| is_same(was, member));
            let was = key.and_then(|key| by_key.get(key).copied()).or(in_place);
            let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();
            label + &self.write(member, was, &inner, in_one_line)
        });
        let (open, close) = if new.is_object() { ('{', '}') } else { ('[', ']') };
        let parts: Vec<_> = parts.collect();
        match in_one_line {
            true => format!("{open}{}{close}", parts.join(", ")),
            false => format!("{open}\n{inner}{}\n{indent}{close}", parts.join(&format!(",\n{inner}"))),
        }
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = self.source[..offset].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }
}

/// A finding and the text to underline for it, in UTF-16 units as an editor counts.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LocatedFinding {
    pub from: usize,
    pub to: usize,
    pub finding: Finding,
}

/// Places findings by their pointer, or by the line and column of a syntax error. A pointer to something that is
/// missing falls on the nearest thing that is there.
pub fn locate(text: &JsonText, findings: Vec<Finding>) -> Vec<LocatedFinding> {
    let source = text.as_str().trim_start_matches('\u{feff}');
    let mut spans = HashMap::new();
    if let Some(root) = tree(source).filter(|_| findings.iter().any(|finding| finding.pointer.is_some())) {
        index(&root, String::new(), None, &mut spans);
    }
    let span_of = |finding: &Finding| {
        let parents = std::iter::successors(finding.pointer.as_deref(), |pointer| Some(pointer.rsplit_once('/')?.0));
        let by_pointer = parents.filter_map(|pointer| spans.get(pointer)).next().cloned();
        by_pointer.or_else(|| syntax_error_span(source, finding)).unwrap_or(0..0)
    };
    let spans: Vec<_> = findings.iter().map(span_of).collect();
    let mut offsets: Vec<_> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
    offsets.sort_unstable();
    let (mut done, mut units) = (0, usize::from(source.len() < text.0.len()));
    let in_units: HashMap<_, _> = (offsets.into_iter())
        .map(|offset| {
            units += source[done..offset].encode_utf16().count();
            done = offset;
            (offset, units)
        })
        .collect();
    let located = |(finding, span): (_, Range<usize>)| LocatedFinding {
        from: in_units[&span.start],
        to: in_units[&span.end],
        finding,
    };
    findings.into_iter().zip(spans).map(located).collect()
}

/// A scalar is underlined whole; an object or array by its key, or else its opening bracket.
fn index(node: &ast::Value<'_>, pointer: String, key: Option<Range<usize>>, spans: &mut HashMap<String, Range<usize>>) {
    let opening = key.unwrap_or(node.start()..node.start() + 1);
    let underlined = match node {
        ast::Value::Object(object) => {
            for member in &object.properties {
                index(&member.value, pointer_to(&pointer, member.name.as_str()), Some(span(&member.name)), spans);
            }
            opening
        }
        ast::Value::Array(array) => {
            for (position, item) in array.elements.iter().enumerate() {
                index(item, format!("{pointer}/{position}"), None, spans);
            }
            opening
        }
        scalar => span(scalar),
    };
    spans.insert(pointer, underlined);
}

fn syntax_error_span(source: &str, finding: &Finding) -> Option<Range<usize>> {
    let from_zero = |name: &str| Some(finding.message.args.get(name)?.parse::<usize>().ok()?.saturating_sub(1));
    let line: usize = source.split_inclusive('\n').take(from_zero("line")?).map(str::len).sum();
    let last = source.trim_end().char_indices().next_back()?.0;
    let start = source[line..].char_indices().nth(from_zero("column")?).map_or(last, |(at, _)| last.min(line + at));
    Some(start..source.ceil_char_boundary(start + 1))
}
