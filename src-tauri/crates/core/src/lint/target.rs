use std::{borrow::Cow, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{
    anthropic, arguments, gemini, mcp, openai,
    pass::{Pass, Remark},
    root, spelling,
};
use crate::{
    Basis, Finding, Message, Problem, Result, message,
    names::{self, Rule},
    platforms::NameRule,
    schema::{FIELD, Inliner, Validator, walk_mut},
};

/// A model vendor's API, or MCP, as a judge of tool definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LintTarget {
    Openai,
    OpenaiStrict,
    Anthropic,
    AnthropicStrict,
    /// Gemini's `parameters`. The subset that its `parametersJsonSchema` takes is not published.
    Gemini,
    Mcp,
}

impl LintTarget {
    pub const ALL: [Self; 6] =
        [Self::Openai, Self::OpenaiStrict, Self::Anthropic, Self::AnthropicStrict, Self::Gemini, Self::Mcp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Openai => "openai",
            Self::OpenaiStrict => "openai-strict",
            Self::Anthropic => "anthropic",
            Self::AnthropicStrict => "anthropic-strict",
            Self::Gemini => "gemini",
            Self::Mcp => "mcp",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Openai => "OpenAI",
            Self::OpenaiStrict => "OpenAI strict",
            Self::Anthropic => "Anthropic",
            Self::AnthropicStrict => "Anthropic strict",
            Self::Gemini => "Gemini",
            Self::Mcp => "MCP",
        }
    }

    pub fn name_rule(self) -> Rule {
        let (longest, punctuation) = match self {
            Self::Openai | Self::OpenaiStrict => (64, "_-"),
            Self::Anthropic | Self::AnthropicStrict => (128, "_-"),
            Self::Gemini => (128, "_.:-"),
            Self::Mcp => (128, "_.-"),
        };
        Rule { letters: NameRule { longest, punctuation, upper_case: true }, letter_first: self == Self::Gemini }
    }

    pub fn name_problem(self, name: &str) -> Option<Message> {
        self.name_rule().problem(name)
    }

    fn argument_rule(self) -> Option<(Rule, Basis)> {
        match self {
            Self::Anthropic | Self::AnthropicStrict => {
                Some((NameRule { longest: 64, punctuation: "_.-", upper_case: true }.into(), Basis::Reported))
            }
            Self::Gemini => Some((names::PORTABLE_ARGUMENT, Basis::Sdk)),
            Self::Openai | Self::OpenaiStrict | Self::Mcp => None,
        }
    }

    /// Applies every rule once. `pass` decides which of them may change the schema.
    pub(super) fn run(self, pass: &mut Pass<'_>, schema: &mut Value) {
        spelling::check(pass, schema);
        root::object(pass, schema);
        match self {
            Self::Openai => openai::check(pass, schema),
            Self::OpenaiStrict => openai::check_strict(pass, schema),
            Self::Anthropic => root::no_combinators(pass, Basis::Docs, schema),
            Self::AnthropicStrict => anthropic::check_strict(pass, schema),
            Self::Gemini => gemini::check(pass, schema),
            Self::Mcp => mcp::check(pass, schema),
        }
        if let Some((rule, basis)) = self.argument_rule() {
            arguments::check(pass, basis, rule, schema);
        }
    }

    pub(super) fn remarks(self, schema: &Value) -> Vec<Remark> {
        let mut pass = Pass::new(self, Inliner::room_for(schema), &|_| false);
        self.run(&mut pass, &mut schema.clone());
        self.with_compile_errors(schema, pass)
    }

    /// The remarks of a pass that changed nothing.
    pub(super) fn with_compile_errors(self, schema: &Value, pass: Pass<'_>) -> Vec<Remark> {
        let (mut remarks, more) = pass.finish();
        // A rule that covers the same keyword explains it better, and may have a fix.
        let mut invalid = Validator::problems(&self.as_read(schema));
        invalid.retain(|it| {
            !remarks.iter().any(|Remark { finding, .. }| finding.is_error() && finding.pointer == it.pointer)
        });
        remarks.splice(..0, invalid.into_iter().map(Remark::from));
        // A rule rests on the vendor's documentation unless it says otherwise.
        remarks.iter_mut().for_each(|remark| _ = remark.finding.basis.get_or_insert(Basis::Docs));
        remarks.extend(more.map(Remark::from));
        remarks.into_iter().map(|remark| Remark { finding: self.mark(remark.finding), ..remark }).collect()
    }

    fn as_read(self, schema: &Value) -> Cow<'_, Value> {
        let mut schema = Cow::Borrowed(schema);
        match self {
            Self::Gemini => walk_mut(schema.to_mut(), |_, keywords| spelling::lower_type(keywords)),
            Self::Anthropic | Self::AnthropicStrict if schema.get("$schema").is_some() => {
                schema.to_mut().as_object_mut().and_then(|root| root.shift_remove("$schema"));
            }
            _ => {}
        }
        schema
    }

    pub(super) fn mark(self, finding: Finding) -> Finding {
        Finding { target: Some(self.name().to_owned()), ..finding.in_field(FIELD) }
    }
}

impl FromStr for LintTarget {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self> {
        (Self::ALL.into_iter().find(|target| target.name() == name)).ok_or_else(|| {
            message!("lint-target-unknown", name = name, known = Self::ALL.map(Self::name).join(", ")).into()
        })
    }
}

/// What the target has against this schema.
pub fn check_schema(target: LintTarget, schema: &Value) -> Vec<Finding> {
    target.remarks(schema).into_iter().map(|remark| remark.finding).collect()
}
