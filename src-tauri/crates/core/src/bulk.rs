//! One change to many tools, as a fresh import needs.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Message, Result,
    formats::stored_json,
    message,
    model::{Bilingual, Language, Mode, RetryWindow, Tool, ToolId, Toolset},
    platforms::{ToolField, http::template::UrlTemplate},
    schema::scalars,
    variables::Scope,
    wire::address,
};

/// What is absent stays as each tool has it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct BulkChange {
    /// `{name}` stands for each tool's system name.
    pub url: Option<String>,
    pub mode: Option<Mode>,
    pub timeout_s: Option<u32>,
    pub retry: Option<RetryWindow>,

    /// Turns each parameter that is not a string, number or boolean into JSON in a string.
    pub json_in_string: Option<bool>,
}

impl BulkChange {
    pub fn apply(&self, toolset: &Toolset, tool: &mut Tool) -> Result<()> {
        let profile = toolset.platform.profile();
        let refuse = |problem: Message, field: &str| Err(problem.error().in_field(field).into());
        let is_offered = |seconds| profile.offers_timeout(seconds);
        for (field, is_unusable) in [
            ("url", self.url.is_some() && !profile.has(ToolField::Url)),
            ("execution.mode", self.mode.is_some() && !profile.has(ToolField::Execution)),
            ("execution.retry", self.retry.is_some() && !profile.has(ToolField::Execution)),
            ("execution.timeout_s", self.timeout_s.is_some_and(|seconds| !is_offered(seconds))),
        ] {
            if is_unusable {
                return refuse(message!("formats-bulk-unusable", platform = profile.label, field = field), field);
            }
        }
        if let Some(template) = &self.url {
            let errors = |tool: &Tool| {
                let findings = toolset.check_tool(tool).into_iter();
                Vec::from_iter(findings.filter(|it| it.is_error() || it.message.code == "http-url-undeclared"))
            };
            let before = errors(tool);
            tool.url = template.trim().replace("{name}", &tool.name);
            let endpoint = Scope::anywhere(toolset).url(tool);
            address::parse_url(&endpoint).map_err(|error| error.in_field("url"))?;
            // Only an HTTP tool has arguments to fill other braces with.
            if let Some(name) =
                UrlTemplate::new(&endpoint).names().next().filter(|_| !profile.has(ToolField::HttpBinding))
            {
                return refuse(message!("formats-bulk-placeholder", name = name), "url");
            }
            if let Some(added) = errors(tool).into_iter().find(|it| !before.contains(it)) {
                return refuse(added.message, "url");
            }
        }
        let execution = &mut tool.execution;
        execution.mode = self.mode.unwrap_or(execution.mode);
        execution.timeout_s = self.timeout_s.unwrap_or(execution.timeout_s);
        execution.retry = self.retry.unwrap_or(execution.retry);
        if execution.mode == Mode::Instant && self.retry.is_some_and(|retry| retry != RetryWindow::None) {
            return refuse(message!("formats-bulk-instant", tool = tool.name), "execution.retry");
        }
        // As in the form, a mode that retries starts with the shortest window.
        if execution.mode != Mode::Instant
            && execution.retry == RetryWindow::None
            && (self.mode.is_some() || self.retry.is_some())
        {
            execution.retry = RetryWindow::FiveMinutes;
        }

        if self.json_in_string == Some(true) && needs_json_in_string(tool) {
            let mut schema = tool.input_schema.parse()?;
            scalars::json_in_string(&mut schema, |_| true);
            tool.input_schema = stored_json(&schema)?;
        }
        Ok(())
    }
}

/// Whether a list of scalars could not hold one of the tool's parameters.
pub fn needs_json_in_string(tool: &Tool) -> bool {
    let findings = tool.input_schema.parse().map(|schema| scalars::from_schema(&schema).1).unwrap_or_default();
    findings.iter().any(|finding| finding.message.code == "schema-scalars-unsupported")
}

/// One tool's line in the table of texts.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TextRow {
    pub id: ToolId,
    pub name: String,
    pub title: Bilingual,
    pub description: Bilingual,
    pub response_description: Bilingual,
    /// The system name as English words, to start a title from.
    pub suggested_title: String,
    /// The texts that the platform needs and the tool lacks, as `title.ru`.
    pub missing: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TextField {
    Title,
    Description,
    ResponseDescription,
}

/// One cell of that table.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct TextEdit {
    pub id: ToolId,
    pub field: TextField,
    pub language: Language,
    pub text: String,
}

impl TextRow {
    pub fn new(toolset: &Toolset, id: ToolId, tool: Tool) -> Self {
        let is_text = |field: &String| Language::ALL.iter().any(|it| field.ends_with(&format!(".{}", it.code())));
        let findings = toolset.rules().check_tool(toolset, &tool);
        let mut missing: Vec<_> = findings.into_iter().filter_map(|finding| finding.field).filter(is_text).collect();
        let for_model = format!("description.{}", toolset.model_language().code());
        let reads_description = toolset.platform.profile().has(ToolField::Description);
        if reads_description && toolset.model_description(&tool).trim().is_empty() && !missing.contains(&for_model) {
            missing.push(for_model);
        }
        let Tool { name, title, description, response_description, .. } = tool;
        Self { id, suggested_title: as_words(&name), name, title, description, response_description, missing }
    }
}

/// `findCustomer` and `find_customer` become "Find customer". Capitals that stand together stay.
fn as_words(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let mut words = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let follows_lower = index > 0 && letters[index - 1].is_lowercase();
        if !letter.is_alphanumeric() || letter.is_uppercase() && follows_lower {
            words.push(' ');
        }
        let starts_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        match letter {
            _ if !letter.is_alphanumeric() => {}
            _ if words.trim().is_empty() => words.push(letter.to_ascii_uppercase()),
            _ if starts_word => words.push(letter.to_ascii_lowercase()),
            _ => words.push(*letter),
        }
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl TextEdit {
    pub fn apply(&self, tool: &mut Tool) {
        let text = match self.field {
            TextField::Title => &mut tool.title,
            TextField::Description => &mut tool.description,
            TextField::ResponseDescription => &mut tool.response_description,
        };
        self.text.clone_into(text.get_mut(self.language));
    }
}
