//! JSON values as YAML. Serde serialisers see exact numbers only as a private struct, so the digits are written here.

use std::fmt::Write;

use serde_json::Value;

use super::{conflicts, yaml::typed_scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YamlStyle {
    Plain,
    /// As Drupal's own export spells it, so that a config folder shows no needless changes.
    Symfony,
}

/// Longer keys need YAML's explicit `?` form.
pub(super) const LONGEST_SIMPLE_KEY: usize = 1000;

pub fn to_yaml(value: &Value, style: YamlStyle) -> String {
    let mut writer = Writer { text: String::new(), style };
    writer.node(value, 0);
    writer.text
}

struct Writer {
    text: String,
    style: YamlStyle,
}

impl Writer {
    /// Writes from the current column, which is `indent` for a collection, to the end of the node's last line.
    fn node(&mut self, value: &Value, indent: usize) {
        match value {
            Value::Object(members) if !members.is_empty() => {
                for (index, (key, member)) in members.iter().enumerate() {
                    self.indent(if index == 0 { 0 } else { indent });
                    self.key(key, indent);
                    if is_block(member) {
                        self.text.push('\n');
                        self.indent(indent + 2);
                    } else {
                        self.text.push(' ');
                    }
                    self.node(member, indent + 2);
                }
                return;
            }
            Value::Array(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.indent(if index == 0 { 0 } else { indent });
                    self.text.push_str("- ");
                    self.node(item, indent + 2);
                }
                return;
            }
            Value::String(text) if indent > 0 && suits_literal_block(text) => return self.literal_block(text, indent),
            Value::String(text) => self.inline(text),
            Value::Object(_) if self.style == YamlStyle::Symfony => self.text.push_str("{  }"),
            other => drop(write!(self.text, "{other}")),
        }
        self.text.push('\n');
    }

    fn indent(&mut self, width: usize) {
        self.text.extend(std::iter::repeat_n(' ', width));
    }

    fn key(&mut self, key: &str, indent: usize) {
        let start = self.text.len();
        self.inline(key);
        if self.text.len() - start > LONGEST_SIMPLE_KEY {
            self.text.insert_str(start, "? ");
            self.text.push('\n');
            self.indent(indent);
        }
        self.text.push(':');
    }

    fn literal_block(&mut self, text: &str, indent: usize) {
        self.text.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
        for line in text.lines() {
            self.indent(if line.is_empty() { 0 } else { indent });
            self.text.push_str(line);
            self.text.push('\n');
        }
    }

    fn inline(&mut self, text: &str) {
        if text.contains(needs_escape) {
            self.text.push_str(&double_quoted(text));
        } else if self.style.suits_plain(text) {
            self.text.push_str(text);
        } else {
            self.text.push_str(&single_quoted(text));
        }
    }
}

pub(super) fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub(super) fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '\n' => quoted.push_str("\\n"),
            '"' | '\\' => quoted.extend(['\\', letter]),
            _ if needs_escape(letter) => drop(write!(quoted, "\\u{:04x}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

impl YamlStyle {
    /// Whether YAML 1.1 and 1.2 parsers alike read it back as this text.
    pub(super) fn suits_plain(self, text: &str) -> bool {
        let is_old_boolean = ["y", "n", "yes", "no", "on", "off"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_uuid = text.len() == 36
            && text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && text.starts_with(char::is_alphanumeric);
        let has_syntax = match self {
            Self::Plain => text.contains(": ") || text.contains(" #") || text.ends_with([':', ' ']),
            Self::Symfony => text.contains(|letter: char| letter.is_whitespace() || "'\":{}[],&*#?".contains(letter)),
        };
        (is_uuid || text.starts_with(|first: char| first.is_alphabetic() || "_$/".contains(first)))
            && !has_syntax
            && !is_old_boolean
            && typed_scalar(text).is_none()
    }
}

fn is_block(value: &Value) -> bool {
    value.as_object().is_some_and(|members| !members.is_empty())
        || value.as_array().is_some_and(|items| !items.is_empty())
}

pub(super) fn needs_escape(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn suits_literal_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && !text.contains(|letter| letter != '\n' && needs_escape(letter))
        && text.lines().all(|line| !line.ends_with(' '))
        && !conflicts::has_marker(text)
}
