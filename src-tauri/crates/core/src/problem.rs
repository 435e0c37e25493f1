//! Errors and findings are data. The translations in `locales/` put them into words.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The code of a translated text, and its arguments. One named `count` or `…_count` is a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Message {
    #[ts(type = "string")]
    pub code: Cow<'static, str>,
    pub args: BTreeMap<String, String>,
}

/// Builds a [`Message`]. A test finds each use and checks it against both languages.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message {
            code: ::std::borrow::Cow::Borrowed($code),
            args: ::std::collections::BTreeMap::from([$((stringify!($name).to_owned(), $value.to_string())),*]),
        }
    };
}

impl Message {
    /// The argument that [`Problem::on_line`] sets.
    pub const ON_LINE: &str = "on_line";

    pub fn error(self) -> Finding {
        self.finding(Severity::Error)
    }

    pub fn warning(self) -> Finding {
        self.finding(Severity::Warning)
    }

    pub fn note(self) -> Finding {
        self.finding(Severity::Note)
    }

    pub fn finding(self, severity: Severity) -> Finding {
        Finding { severity, message: self, field: None, pointer: None, tool: None, target: None, basis: None }
    }

    /// A [`Problem`] of a kind other than bad input, which `into()` gives.
    pub fn because(self, kind: ProblemKind) -> Problem {
        Problem { kind, message: self, field: None, pointer: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Something worth knowing about a tool or a call. It never stops the work by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub severity: Severity,
    pub message: Message,
    /// The form field, as a dotted path into the model: `url`, `title.ru`, `input_schema`, `ids.org_id`.
    pub field: Option<String>,
    /// A JSON pointer into that field's JSON.
    pub pointer: Option<String>,
    pub tool: Option<String>,
    /// The lint target.
    pub target: Option<String>,
    /// For a vendor's rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub basis: Option<Basis>,
}

/// The kind of source that a vendor's rule rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// Its documentation, or a specification.
    Docs,
    Sdk,
    /// Users of other tools quote its refusal.
    Reported,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Docs => "docs",
            Self::Sdk => "sdk",
            Self::Reported => "reported",
        }
    }
}

impl Finding {
    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    pub fn for_tool(self, tool: impl Into<String>) -> Self {
        Self { tool: Some(tool.into()), ..self }
    }

    pub fn per(self, basis: Basis) -> Self {
        Self { basis: Some(basis), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// What went wrong, in the terms that decide an exit code or a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Input,
    /// Another process changed the same thing first.
    Conflict,
    /// The endpoint answered, but not with what the work needs.
    Failed,
    Unreachable,
    /// The vault or one of its secrets is locked, unreadable or cannot be written.
    Vault,
    /// The user cancelled, or declined a question.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: Message,
    pub field: Option<String>,
    pub pointer: Option<String>,
}

pub type Result<T, E = Problem> = std::result::Result<T, E>;

impl Problem {
    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    /// For a message that names no line itself. It is then worded with the line before it.
    pub fn on_line(mut self, line: usize) -> Self {
        self.message.args.insert(Message::ON_LINE.to_owned(), line.to_string());
        self
    }

    /// The line of the text that it is about.
    pub fn line(&self) -> Option<u32> {
        let Message { args, .. } = &self.message;
        args.get(Message::ON_LINE).or(args.get("line"))?.parse().ok()
    }

    pub fn code(&self) -> &str {
        &self.message.code
    }

    /// The keyring is locked, absent or failing, so the same work may succeed later.
    pub fn is_from_keyring(&self) -> bool {
        self.code().starts_with("vault-keyring-")
    }
}

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        message.because(ProblemKind::Input)
    }
}

impl From<Finding> for Problem {
    fn from(finding: Finding) -> Self {
        Self { kind: ProblemKind::Input, message: finding.message, field: finding.field, pointer: finding.pointer }
    }
}

impl From<Problem> for Finding {
    fn from(error: Problem) -> Self {
        Self { field: error.field, pointer: error.pointer, ..error.message.error() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {:?}", self.message.code, self.message.args)
    }
}

impl std::error::Error for Problem {}
