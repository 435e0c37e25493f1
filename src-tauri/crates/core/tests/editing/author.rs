//! Writes a value as people do, in many styles and with comments, and notes the lines of each entry.

use std::{collections::HashMap, ops::Range};

use serde_json::Value;
use tooldesk_core::json::pointer_to;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

pub struct Author<'d> {
    dice: &'d mut Dice,
    is_json: bool,
    step: usize,
    has_comments: bool,
    /// The values that have anchors, if it uses any.
    anchors: Option<Vec<String>>,
    pub text: String,
    /// By pointer, with the comments that are the entry's own.
    pub lines: HashMap<String, Range<usize>>,
    /// Each with the pointer of its entry, or for a loose one of the collection.
    pub comments: Vec<(String, String)>,
}

fn entries_of(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    }
}

impl<'d> Author<'d> {
    pub fn write(dice: &'d mut Dice, value: &Value, is_json: bool, has_anchors: bool) -> Self {
        let (step, has_comments, anchors) = (2 + dice.below(3), !is_json || dice.one_in(2), has_anchors.then(Vec::new));
        let (text, lines, comments) = Default::default();
        let mut author = Self { dice, is_json, step, has_comments, anchors, text, lines, comments };
        if is_json {
            author.flow(value, "", Some(0));
        } else {
            author.text += author.dice.pick(&["", "---\n", "# The shop's tools\n\n", "%YAML 1.2\n--- # shop\n"]);
            author.block(value, "", 0, false);
        }
        author.text += author.dice.pick(&["", "\n", "\n", "\n\n"]);
        author.lines.insert(String::new(), 0..author.line() + 1);
        if author.dice.one_in(4) {
            author.text = author.text.replace('\n', "\r\n");
        }
        author
    }

    fn line(&self) -> usize {
        self.text.matches('\n').count()
    }

    fn new_line(&mut self, column: usize) {
        self.text += &format!("\n{}", " ".repeat(column));
    }

    fn comment(&mut self, pointer: &str, before: &str) -> bool {
        let is_written = self.has_comments && self.dice.one_in(5);
        if is_written {
            let words = format!("note {}: [it's, \"so\"]", self.comments.len());
            let forms = [format!("# {words}"), format!("// {words}"), format!("/* {words} */")];
            self.text += &format!("{before}{}", forms[if self.is_json { 1 + self.dice.below(2) } else { 0 }]);
            self.comments.push((pointer.to_owned(), words));
        }
        is_written
    }

    /// What stands above an entry. Gives the entry's first line.
    fn lead(&mut self, parent: &str, pointer: &str, column: usize, is_first: bool) -> usize {
        let margin = format!("\n{}", " ".repeat(column));
        if !is_first && self.dice.one_in(5) {
            self.text.push('\n');
            if self.comment(parent, &margin) {
                self.text.push('\n');
            }
        }
        let first = self.line() + 1;
        self.comment(pointer, &margin);
        self.new_line(column);
        first
    }

    fn anchor_of(&self, value: &Value) -> Option<usize> {
        let (anchors, text) = (self.anchors.as_ref()?, value.to_string());
        anchors.iter().position(|known| *known == text)
    }

    /// An alias in the value's place, or perhaps an anchor before it.
    fn link(&mut self, value: &Value) -> (bool, String) {
        if let Some(index) = self.anchor_of(value) {
            return (true, format!(" *a{index}"));
        }
        let Some(anchors) = self.anchors.as_mut().filter(|_| self.dice.one_in(2)) else {
            return (false, String::new());
        };
        anchors.push(value.to_string());
        (false, format!(" &a{}", anchors.len() - 1))
    }

    fn block(&mut self, value: &Value, parent: &str, column: usize, follows_dash: bool) {
        for (index, (key, member)) in entries_of(value).into_iter().enumerate() {
            let pointer = pointer_to(parent, &key);
            let is_on_line = index == 0 && (follows_dash || parent.is_empty());
            let first = if is_on_line { self.line() } else { self.lead(parent, &pointer, column, index == 0) };
            if index == 0
                && value.as_object().is_some_and(|all| all.len() > 1)
                && self.anchors.is_some()
                && self.dice.one_in(3)
            {
                let merged = Value::from_iter([(key, member.clone())]);
                let (is_alias, link) = self.link(&merged);
                self.text += &format!("<<:{link}{}", if is_alias { String::new() } else { format!(" {merged}") });
                continue;
            }
            let opening = if value.is_object() { self.string(&key) + ":" } else { "-".to_owned() };
            self.text += &opening;
            self.block_value(member, &pointer, column, value.is_array());
            self.lines.insert(pointer, first..self.line() + 1);
        }
    }

    fn block_value(&mut self, value: &Value, pointer: &str, column: usize, is_item: bool) {
        let (is_alias, link) = self.link(value);
        self.text += &link;
        let inner = column + self.step;
        match value.as_str() {
            _ if is_alias => {}
            Some(text) if text.contains('\n') && !self.dice.one_in(4) => {
                return self.block_scalar(" |", text.lines().collect(), pointer, inner);
            }
            Some(text) if text.len() > 60 => {
                let (start, end) = text.split_at(text[..50].rfind(' ').unwrap());
                if self.dice.one_in(2) {
                    return self.block_scalar(" >-", vec![start, &end[1..]], pointer, inner);
                }
                self.text += &format!(" {start}\n{}{end}", " ".repeat(inner));
            }
            _ if entries_of(value).is_empty() || self.dice.one_in(1 + 8 / pointer.matches('/').count()) => {
                self.text.push(' ');
                let margin = self.dice.one_in(3).then_some(column + 1);
                self.flow(value, pointer, margin);
            }
            _ if is_item && link.is_empty() && !self.dice.one_in(6) => {
                self.text += &" ".repeat(self.step - 1);
                return self.block(value, pointer, inner, true);
            }
            _ => {
                self.comment(pointer, " ");
                let is_flush = value.is_array() && !is_item && self.dice.one_in(3);
                return self.block(value, pointer, if is_flush { column } else { inner }, false);
            }
        }
        self.comment(pointer, "  ");
    }

    fn block_scalar(&mut self, header: &str, lines: Vec<&str>, pointer: &str, column: usize) {
        self.text += header;
        self.comment(pointer, " ");
        for line in lines {
            self.new_line(column);
            self.text += line;
        }
    }

    /// With a `margin`, each entry has a line.
    fn flow(&mut self, value: &Value, parent: &str, margin: Option<usize>) {
        let entries = entries_of(value);
        if entries.is_empty() {
            let scalar = value.as_str().map_or(value.to_string(), |text| self.string(text));
            return self.text += &scalar;
        }
        let (padding, has_last_comma) = (self.dice.pick(&["", " "]), self.has_comments && self.dice.one_in(4));
        self.text.push(if value.is_object() { '{' } else { '[' });
        for (index, (key, member)) in entries.iter().enumerate() {
            let (pointer, inner) = (pointer_to(parent, key), margin.map(|margin| margin + self.step));
            let first = inner.map(|inner| self.lead(parent, &pointer, inner, index == 0)).unwrap_or_else(|| {
                self.text += if index == 0 { padding } else { " " };
                self.line()
            });
            if value.is_object() {
                let key = self.string(key);
                self.text += &format!("{key}: ");
            }
            let spread = inner.filter(|_| !self.dice.one_in(4));
            self.flow(member, &pointer, spread);
            if index + 1 < entries.len() || has_last_comma {
                self.text.push(',');
            }
            if margin.is_some() {
                self.comment(&pointer, " ");
            }
            self.lines.insert(pointer, first..self.line() + 1);
        }
        match margin {
            Some(margin) => self.new_line(margin),
            None => self.text += padding,
        }
        self.text.push(if value.is_object() { '}' } else { ']' });
    }

    fn string(&mut self, text: &str) -> String {
        let is_simple = text.starts_with(char::is_alphabetic) && !text.contains(|it: char| ":,{\n".contains(it));
        match self.dice.below(8) {
            0 if !self.is_json && !text.contains('\n') => format!("'{text}'"),
            2.. if !self.is_json && is_simple => text.to_owned(),
            _ => Value::from(text).to_string(),
        }
    }
}
