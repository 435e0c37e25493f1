use std::{borrow::Cow, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{
    common, gemini,
    pass::{Pass, Remark},
    root, strict,
};
use crate::{
    Error, Finding, Message, Result, Severity, message,
    platforms::NameRule,
    schema::{FIELD, Validator, walk_mut},
};

/// A model vendor's API, or MCP, as a judge of tool definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "LintTarget")]
pub enum Target {
    Openai,
    OpenaiStrict,
    Anthropic,
    /// Gemini's `parameters`. The subset that its `parametersJsonSchema` takes is not published.
    Gemini,
    Mcp,
}

impl Target {
    pub const ALL: [Self; 5] = [Self::Openai, Self::OpenaiStrict, Self::Anthropic, Self::Gemini, Self::Mcp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Openai => "openai",
            Self::OpenaiStrict => "openai-strict",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
            Self::Mcp => "mcp",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Openai => "OpenAI",
            Self::OpenaiStrict => "OpenAI strict",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Mcp => "MCP",
        }
    }

    pub fn name_rule(self) -> NameRule {
        let (longest, punctuation) = match self {
            Self::Openai | Self::OpenaiStrict => (64, "_-"),
            Self::Anthropic => (128, "_-"),
            Self::Gemini => (128, "_.:-"),
            Self::Mcp => (128, "_.-"),
        };
        NameRule { longest, punctuation, upper_case: true }
    }

    /// [`Target::name_rule`], and Gemini's rule for the first character.
    pub fn name_problem(self, name: &str) -> Option<Message> {
        let starts_well = self != Self::Gemini || name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
        self.name_rule().problem(name).or_else(|| (!starts_well).then(|| message!("lint-name-start")))
    }

    /// Applies every rule once. `pass` decides which of them may change the schema.
    pub(super) fn run(self, pass: &mut Pass<'_>, schema: &mut Value) {
        common::spelling(self, pass, schema);
        root::object(pass, schema);
        match self {
            Self::Openai => common::array_items(self, pass, schema),
            Self::OpenaiStrict => strict::check(pass, schema),
            Self::Anthropic => root::no_combinators(self, pass, schema),
            Self::Gemini => gemini::check(pass, schema),
            Self::Mcp => {}
        }
    }

    pub(super) fn remarks(self, schema: &Value) -> Vec<Remark> {
        let mut pass = Pass::new(&|_| false);
        self.run(&mut pass, &mut schema.clone());
        self.with_compile_errors(schema, pass.remarks)
    }

    fn with_compile_errors(self, schema: &Value, mut remarks: Vec<Remark>) -> Vec<Remark> {
        // A rule that covers the same keyword explains it better, and may have a fix.
        let mut invalid = Validator::problems(&self.as_read(schema));
        invalid.retain(|it| remarks.iter().all(|remark| remark.finding.pointer != it.pointer));
        remarks.splice(..0, invalid.into_iter().map(Remark::from));
        remarks.into_iter().map(|remark| Remark { finding: self.mark(remark.finding), ..remark }).collect()
    }

    fn as_read(self, schema: &Value) -> Cow<'_, Value> {
        let mut schema = Cow::Borrowed(schema);
        match self {
            Self::Gemini => walk_mut(schema.to_mut(), |_, keywords| common::lower_type(keywords)),
            Self::Anthropic if schema.get("$schema").is_some() => {
                schema.to_mut().as_object_mut().and_then(|root| root.shift_remove("$schema"));
            }
            _ => {}
        }
        schema
    }

    fn mark(self, finding: Finding) -> Finding {
        Finding { target: Some(self.name().to_owned()), ..finding.in_field(FIELD) }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        (Self::ALL.into_iter().find(|target| target.name() == name)).ok_or_else(|| {
            message!("lint-target-unknown", name = name, known = Self::ALL.map(Self::name).join(", ")).into()
        })
    }
}

/// What the target has against this schema.
pub fn check_schema(target: Target, schema: &Value) -> Vec<Finding> {
    target.remarks(schema).into_iter().map(|remark| remark.finding).collect()
}

/// The schema as an export to the target writes it. Each rewrite is reported: a note, or a warning where meaning is
/// lost. An error is something that no rewrite could mend.
pub fn adapt(target: Target, schema: &Value) -> (Value, Vec<Finding>) {
    let Rewritten { schema: adapted, made, left } = rewrite(target, schema, &|_| true);
    let left = left.map_or_else(|| target.remarks(&adapted), |left| target.with_compile_errors(&adapted, left));
    let reports = made.into_iter().filter_map(|remark| {
        let rewrite = remark.rewrite?;
        let severity = if rewrite.lossy { Severity::Warning } else { Severity::Note };
        Some(target.mark(Finding { severity, message: rewrite.message, ..remark.finding }))
    });
    let findings = reports.chain(left.into_iter().map(|remark| remark.finding)).collect();
    (adapted, findings)
}

pub(super) struct Rewritten {
    pub schema: Value,
    pub made: Vec<Remark>,
    /// What the rules still have against it, if the last round changed nothing.
    left: Option<Vec<Remark>>,
}

/// Makes the chosen rewrites, and goes round again because one can uncover another.
pub(super) fn rewrite(target: Target, schema: &Value, chosen: &dyn Fn(&Remark) -> bool) -> Rewritten {
    const MOST_ROUNDS: usize = 4;
    let (mut schema, mut made) = (schema.clone(), Vec::new());
    for _ in 0..MOST_ROUNDS {
        let mut pass = Pass::new(chosen);
        target.run(&mut pass, &mut schema);
        let is_made = |remark: &Remark| remark.rewrite.is_some() && chosen(remark);
        if !pass.remarks.iter().any(is_made) {
            return Rewritten { schema, made, left: Some(pass.remarks) };
        }
        made.extend(pass.remarks.into_iter().filter(is_made));
    }
    Rewritten { schema, made, left: None }
}
