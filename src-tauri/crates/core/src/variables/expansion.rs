//! Values into text and into JSON, and what was met on the way.

use std::borrow::Cow;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Scope, Variable, lone_name, references};
use crate::{Finding, Message, Result, json::JsonText, limits, message};

#[derive(Clone, Debug)]
pub struct Expanded<T> {
    /// What could not be expanded is as it was written.
    pub value: T,
    pub notes: ExpansionNotes,
}

impl<T> Expanded<T> {
    /// Fails if a value could not stand where its name is.
    pub fn checked(self) -> Result<T> {
        self.notes.check().map(|()| self.value)
    }
}

#[derive(Clone, Debug, Default)]
pub struct ExpansionNotes {
    met: IndexSet<Met>,
    problems: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Met {
    name: String,
    field: Option<String>,
    is_defined: bool,
}

impl ExpansionNotes {
    /// Each name that was met, with a value or without.
    pub fn names(&self) -> IndexSet<&str> {
        self.met.iter().map(|met| met.name.as_str()).collect()
    }

    pub fn undefined(&self) -> IndexSet<&str> {
        self.met.iter().filter(|met| !met.is_defined).map(|met| met.name.as_str()).collect()
    }

    /// Whether the name was met in any other field than this one.
    pub fn is_outside(&self, name: &str, field: &str) -> bool {
        self.met.iter().any(|met| met.name == name && met.field.as_deref() != Some(field))
    }

    /// A warning for each name that stayed text. `word` may choose other words for one, or none.
    pub fn warnings_by(&self, word: impl Fn(&str) -> Option<Finding>) -> Vec<Finding> {
        let undefined = self.met.iter().filter(|met| !met.is_defined);
        undefined.filter_map(|met| Some(Finding { field: met.field.clone(), ..word(&met.name)? })).collect()
    }

    pub fn problems(&self) -> &[Finding] {
        &self.problems
    }

    /// The errors, then a warning for each name that stayed text.
    pub fn findings(&self) -> Vec<Finding> {
        let warnings = self.warnings_by(|name| Some(message!("variable-undefined", name = name).warning()));
        [self.problems.clone(), warnings].concat()
    }

    pub fn check(&self) -> Result<()> {
        self.problems.first().map_or(Ok(()), |problem| Err(problem.clone().into()))
    }

    /// All of them, as met in this field.
    pub fn in_field(self, field: &str) -> Self {
        let met = self.met.into_iter().map(|met| Met { field: Some(field.to_owned()), ..met }).collect();
        Self { met, problems: self.problems.into_iter().map(|problem| problem.in_field(field)).collect() }
    }

    pub fn append(&mut self, other: Self) {
        self.met.extend(other.met);
        self.problems.extend(other.problems);
    }
}

pub(super) struct Expansion<'a> {
    pub scope: Scope<'a>,
    /// The field that is being expanded.
    pub field: Option<String>,
    pub notes: ExpansionNotes,
    bytes: usize,
}

impl<'a> Scope<'a> {
    pub(super) fn expand<T>(self, work: impl FnOnce(&mut Expansion<'a>) -> T) -> Expanded<T> {
        let mut expansion = Expansion { scope: self, field: None, notes: ExpansionNotes::default(), bytes: 0 };
        Expanded { value: work(&mut expansion), notes: expansion.notes }
    }

    pub fn text(self, text: &str) -> Expanded<String> {
        self.escaped_text(text, str::to_owned)
    }

    /// For a place with a syntax of its own, such as a pattern.
    pub fn escaped_text(self, text: &str, escape: impl Fn(&str) -> String) -> Expanded<String> {
        self.expand(|it| it.text(text, |_, value| Ok(escape(value))))
    }

    /// Its strings, but not its keys. A string that is one reference becomes the value, with its type.
    pub fn json(self, json: &JsonText) -> Expanded<JsonText> {
        self.expand(|it| JsonText(it.json(&json.0)))
    }
}

/// A string as itself, and the rest as JSON.
pub(super) fn text_of(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed)
}

impl Expansion<'_> {
    pub fn value(&mut self, name: &str) -> Option<Value> {
        self.meet(name, |scope| scope.get(name))
    }

    /// For a place that no reply may fill.
    pub fn users_own(&mut self, name: &str) -> Option<Value> {
        self.meet(name, |scope| scope.users_own(name))
    }

    fn meet(&mut self, name: &str, find: impl FnOnce(&Scope) -> Option<Variable>) -> Option<Value> {
        if self.bytes > limits::JSON_BYTES {
            return None;
        }
        let value = find(&self.scope).map(|variable| variable.value);
        self.notes.met.insert(Met { name: name.to_owned(), field: self.field.clone(), is_defined: value.is_some() });
        self.bytes += value.as_ref().map_or(0, |value| text_of(value).len());
        if self.bytes > limits::JSON_BYTES {
            self.refuse(message!("variable-too-large", name = name, limit = limits::JSON_BYTES / limits::MIB));
            return None;
        }
        value
    }

    pub fn refuse(&mut self, problem: Message) {
        self.notes.problems.push(Finding { field: self.field.clone(), ..problem.error() });
    }

    /// Does the work, and keeps no note of it.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let notes = std::mem::take(&mut self.notes);
        let done = work(self);
        self.notes = notes;
        done
    }

    /// `write` gets the text so far, a name and the text after it. It gives what stands for the name, if anything does.
    pub fn replace(&mut self, text: &str, mut write: impl FnMut(&mut Self, [&str; 3]) -> Option<String>) -> String {
        let (mut whole, mut end) = (String::with_capacity(text.len()), 0);
        for reference in references(text) {
            whole.push_str(&text[end..reference.range.start]);
            end = reference.range.end;
            let written = write(self, [&whole, reference.name, &text[end..]]);
            whole.push_str(written.as_deref().unwrap_or(&text[reference.range]));
        }
        whole + &text[end..]
    }

    /// `escape` gets a name and the text of its value.
    pub fn text(&mut self, text: &str, escape: impl Fn(&str, &str) -> Result<String, Message>) -> String {
        self.replace(text, |this, [_, name, _]| {
            let value = this.value(name)?;
            escape(name, &text_of(&value)).map_err(|problem| this.refuse(problem)).ok()
        })
    }

    /// For a place whose writer escapes the whole text.
    pub fn plain(&mut self, text: &str) -> String {
        self.text(text, |_, value| Ok(value.to_owned()))
    }

    /// Works on the text, so that all else keeps its spelling. A reference outside a string is the value's JSON.
    pub fn json(&mut self, json: &str) -> String {
        if !json.contains("{{") {
            return json.to_owned();
        }
        let (mut whole, mut rest) = (String::with_capacity(json.len()), json);
        while !rest.is_empty() {
            let (outside, from_quote) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
            whole += &self.replace(outside, |this, [_, name, _]| Some(this.value(name)?.to_string()));
            let quoted;
            (quoted, rest) = from_quote.split_at(end_of_string(from_quote));
            let value =
                Some(quoted).filter(|it| !follows_key(rest) && it.contains("{{")).and_then(|it| self.quoted(it));
            whole += value.as_deref().unwrap_or(quoted);
        }
        whole
    }

    /// The JSON that replaces a string, if any does.
    fn quoted(&mut self, quoted: &str) -> Option<String> {
        let text: String = serde_json::from_str(quoted).ok()?;
        let value = match lone_name(&text) {
            Some(name) => self.value(name)?,
            None => Some(self.plain(&text)).filter(|new| *new != text)?.into(),
        };
        Some(value.to_string())
    }
}

/// `rest` is what comes after a string.
pub(super) fn follows_key(rest: &str) -> bool {
    rest.trim_start().starts_with(':')
}

/// `text` starts with a string's first quote, or is empty.
pub(super) fn end_of_string(text: &str) -> usize {
    let mut is_escaped = true;
    let last = text.bytes().position(|byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    last.map_or(text.len(), |last| last + 1)
}
