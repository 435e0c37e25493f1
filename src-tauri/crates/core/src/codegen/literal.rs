//! Users' text and JSON as literals. They reach generated code in no other way, not even in a comment.

use serde_json::Value;

use super::Runtime;

/// A list or object whose members fit in this many bytes goes on one line.
const ONE_LINE: usize = 80;

impl Runtime {
    /// A JSON string is a string in both languages. What could hide code from a reader is escaped too.
    pub(super) fn text(self, text: &str) -> String {
        let mut quoted = String::new();
        for letter in Value::from(text).to_string().chars() {
            if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}') {
                quoted += &format!("\\u{:04x}", u32::from(letter));
            } else {
                quoted.push(letter);
            }
        }
        quoted
    }

    pub(super) fn literal(self, value: &Value) -> String {
        self.nested(value, "")
    }

    /// On one line. The keys are users' text, and each string is code.
    pub(super) fn structure(self, value: &Value) -> String {
        let member = |(key, value): (&String, _)| match (self.key(key), self.structure(value)) {
            (key, code) if key == code && value.is_string() => code,
            (key, code) => format!("{key}: {code}"),
        };
        match value {
            Value::String(code) => code.clone(),
            Value::Array(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|it| self.structure(it))).join(", "))
            }
            Value::Object(members) => {
                let (line, pad) = (Vec::from_iter(members.iter().map(member)).join(", "), self.either(" ", ""));
                format!("{{{pad}{line}{pad}}}")
            }
            other => self.literal(other),
        }
    }

    fn nested(self, value: &Value, indent: &str) -> String {
        let inner = format!("{indent}{}", self.either("  ", "    "));
        let (open, members, close): (_, Vec<_>, _) = match (self, value) {
            (_, Value::Array(items)) => ("[", items.iter().map(|item| self.nested(item, &inner)).collect(), "]"),
            (_, Value::Object(members)) => {
                let member = |(key, value): (&String, _)| format!("{}: {}", self.key(key), self.nested(value, &inner));
                ("{", members.iter().map(member).collect(), "}")
            }
            (_, Value::String(text)) => return self.text(text),
            (Self::Python, Value::Null) => return "None".to_owned(),
            (Self::Python, Value::Bool(set)) => return if *set { "True" } else { "False" }.to_owned(),
            _ => return value.to_string(),
        };
        let line = members.join(", ");
        if line.len() + indent.len() > ONE_LINE || line.contains('\n') {
            return format!("{open}\n{inner}{},\n{indent}{close}", members.join(&format!(",\n{inner}")));
        }
        let pad = if self == Self::Node && open == "{" && !line.is_empty() { " " } else { "" };
        format!("{open}{pad}{line}{pad}{close}")
    }

    fn key(self, key: &str) -> String {
        match self {
            // Written plainly, this one sets the object's prototype.
            Self::Node if key == "__proto__" => format!("[{}]", self.text(key)),
            Self::Node if is_word(key) => key.to_owned(),
            _ => self.text(key),
        }
    }
}

/// JavaScript takes it as a key without quotes.
pub(super) fn is_word(key: &str) -> bool {
    key.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_') && !key.is_empty()
}
