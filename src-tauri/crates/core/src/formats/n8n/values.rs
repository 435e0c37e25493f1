//! What a node's text leaves to the model or to the workflow.

use std::{cell::Cell, sync::LazyLock};

use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use crate::{
    formats::{requests::MOST_PARAMETERS, text},
    limits,
    platforms::http::styles,
};

static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\{\{(.*?)\}\}"));
static FROM_AI: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)^\s*(?:/\*.*?\*/)?\s*\$fromAI\((.*)\)\s*$"));
/// A request escapes its values anyway.
static ESCAPED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^\s*(?:JSON\.stringify|encodeURIComponent)\((.*)\)\s*$"));
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)\$fromAI\(\s*['"`]?([A-Za-z0-9_-]*)"#));
static CALL_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)^\s*(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`([^`]*)`|([^,()'"`]+))\s*(?:,|$)"#)
});
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{([A-Za-z0-9_]+)\}"));
/// A gap's number, between characters that are kept for private use.
pub static MARK: LazyLock<Regex> = LazyLock::new(|| pattern("\u{e000}([0-9]+)\u{e001}"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[derive(Clone)]
pub enum Gap {
    Model(NodeParameter),
    /// An expression that the workflow computes.
    Workflow,
}

#[derive(Clone)]
pub struct NodeParameter {
    /// Empty where n8n made it up.
    pub name: String,
    pub schema: Value,
    pub is_required: bool,
}

impl NodeParameter {
    fn new(name: &str, kind: &str, description: &str) -> Self {
        let mut schema = match kind {
            "number" | "boolean" => json!({"type": kind}),
            "json" => json!({}),
            _ => json!({"type": "string"}),
        };
        if !description.is_empty() {
            schema["description"] = description.into();
        }
        Self { name: name.to_owned(), schema, is_required: true }
    }
}

/// The gaps of one node. A mark stands for each in its text, so that the text can be parsed.
pub struct Gaps<'a> {
    all: Vec<Gap>,
    /// The definitions by name, for a node that has placeholders.
    placeholders: Option<Map<String, Value>>,
    parameters: &'a Value,
    /// How many bytes of descriptions the placeholders have taken.
    copied: Cell<usize>,
    /// The key of a value that the model gives and code then works on.
    pub reworked: Option<String>,
}

impl<'a> Gaps<'a> {
    pub fn new(parameters: &'a Value, has_placeholders: bool) -> Self {
        let listed = parameters["placeholderDefinitions"]["values"].as_array().into_iter().flatten();
        let named = listed.map(|it| (styles::text(&it["name"]).trim_matches(['{', '}']).to_owned(), it.clone()));
        Self {
            all: Vec::new(),
            placeholders: has_placeholders.then(|| named.collect()),
            parameters,
            copied: Cell::new(0),
            reworked: None,
        }
    }

    pub fn are_too_many(&self) -> bool {
        self.all.len() > MOST_PARAMETERS || self.copied.get() > limits::JSON_BYTES
    }

    pub fn placeholder(&self, name: &str) -> NodeParameter {
        let defined = self.placeholders.as_ref().and_then(|all| all.get(name)).unwrap_or(&Value::Null);
        let description = defined["description"].as_str().filter(|_| !self.are_too_many()).unwrap_or_default();
        self.copied.set(self.copied.get() + description.len());
        NodeParameter::new(name, defined["type"].as_str().unwrap_or_default(), description)
    }

    /// The node's setting, marked.
    pub fn setting(&mut self, key: &str) -> String {
        self.marked(&self.parameters[key])
    }

    /// Only a text that starts with `=` has expressions.
    pub fn marked(&mut self, value: &Value) -> String {
        let text = styles::text(value).replace(['\u{e000}', '\u{e001}'], "");
        let text = match text.strip_prefix('=') {
            None => text,
            Some(template) => {
                let gap = |found: &Captures| {
                    let parameter = from_ai(&ESCAPED.replace(&found[1], "$1"));
                    if let (None, Some(key)) = (&parameter, KEY.captures(&found[1])) {
                        self.reworked = Some(key[1].to_owned());
                    }
                    self.mark(parameter.map_or(Gap::Workflow, Gap::Model))
                };
                EXPRESSION.replace_all(template, gap).into_owned()
            }
        };
        if self.placeholders.is_none() {
            return text;
        }
        PLACEHOLDER
            .replace_all(&text, |found: &Captures| self.mark(Gap::Model(self.placeholder(&found[1]))))
            .into_owned()
    }

    pub fn mark(&mut self, gap: Gap) -> String {
        self.all.extend((!self.are_too_many()).then_some(gap));
        format!("\u{e000}{}\u{e001}", self.all.len().saturating_sub(1))
    }

    /// JSON's escapes can spell a mark that stands for nothing.
    pub fn get(&self, mark: &Captures) -> &Gap {
        mark[1].parse().ok().and_then(|index: usize| self.all.get(index)).unwrap_or(&Gap::Workflow)
    }

    /// The parameter that is the whole of this text.
    pub fn alone(&self, marked: &str) -> Option<&NodeParameter> {
        match self.get(&MARK.captures(marked).filter(|found| &found[0] == marked.trim())?) {
            Gap::Model(parameter) => Some(parameter),
            Gap::Workflow => None,
        }
    }

    pub fn has_model(&self, marked: &str) -> bool {
        MARK.captures_iter(marked).any(|found| matches!(self.get(&found), Gap::Model(_)))
    }

    pub fn has_workflow(&self, marked: &str) -> bool {
        MARK.captures_iter(marked).any(|found| matches!(self.get(&found), Gap::Workflow))
    }

    /// With `{name}` for each parameter.
    pub fn shown(&self, marked: &str) -> String {
        let name = |found: &Captures| match self.get(found) {
            Gap::Model(parameter) => format!("{{{}}}", parameter.name),
            Gap::Workflow => "…".to_owned(),
        };
        MARK.replace_all(marked, name).into_owned()
    }
}

/// `$fromAI(key, description, type, default)`, if the expression is only that.
fn from_ai(expression: &str) -> Option<NodeParameter> {
    let mut rest = FROM_AI.captures(expression)?.get(1)?.as_str();
    let mut arguments = Vec::new();
    while !rest.trim().is_empty() {
        let (whole, [argument]) = CALL_ARGUMENT.captures(rest)?.extract();
        arguments.push(argument.trim().replace("\\'", "'").replace("\\\"", "\""));
        rest = &rest[whole.len()..];
    }
    let argument = |index: usize| arguments.get(index).map_or("", String::as_str);
    let is_made_up = expression.contains("n8n-auto-generated") || argument(0).ends_with("_Value");
    let mut parameter = NodeParameter::new(if is_made_up { "" } else { argument(0) }, argument(2), argument(1));
    if arguments.len() > 3 {
        let typed = text::parse(argument(3)).ok().filter(|_| parameter.schema["type"] != "string");
        parameter.schema["default"] = typed.unwrap_or_else(|| argument(3).into());
    }
    Some(parameter)
}
