//! What is wrong with a toolset's variables and environments, and which names stay text.

use indexmap::{IndexMap, IndexSet};

use super::{ExpansionNotes, Scope, check_host, name_problem, references, scope::value_of};
use crate::{
    Finding, Problem,
    json::JsonText,
    message,
    model::{Case, Tool, Toolset},
};

impl Toolset {
    /// The errors in its variables and in where its environments send calls.
    pub fn variable_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::from_iter(problems(&self.variables, "variables"));
        for (index, environment) in self.environments.iter().enumerate() {
            let place = format!("environments.{index}");
            findings.extend(problems(&environment.variables, &format!("{place}.variables")));
            findings.extend(Scope::new(self, Some(environment)).origin().err().map(|error| {
                let field = format!("{place}.{}", error.field.as_deref().unwrap_or_default());
                error.in_field(field).into()
            }));
        }
        findings
    }

    /// What its platform has against its settings, once they are expanded.
    pub fn check_settings(&self) -> Vec<Finding> {
        let settings = Scope::anywhere(self).all_settings();
        let of_platform = self.rules().check_toolset(&settings.value);
        with_causes(of_platform, &settings.notes, ("base_url", &settings.value.base_url))
    }

    /// What its platform has against a tool, once that is expanded.
    pub fn check_tool(&self, tool: &Tool) -> Vec<Finding> {
        let scope = Scope::anywhere(self);
        let (settings, tool) = (scope.all_settings().value, scope.tool(tool));
        let url = self.rules().endpoint(&settings, &tool.value);
        with_causes(self.rules().check_tool(&settings, &tool.value), &tool.notes, ("url", &url))
    }
}

/// A URL that is wrong because of a variable says so, and not that it is no URL.
fn with_causes(mut findings: Vec<Finding>, notes: &ExpansionNotes, (field, url): (&str, &str)) -> Vec<Finding> {
    let is_about_url = |finding: &Finding| finding.is_error() && finding.field.as_deref() == Some(field);
    if notes.problems().iter().any(is_about_url) {
        findings.retain(|finding| !is_about_url(finding));
    } else if let Some((finding, cause)) = findings.iter_mut().find(|it| is_about_url(it)).zip(check_host(url).err()) {
        finding.message = cause.message;
    }
    findings.extend_from_slice(notes.problems());
    findings
}

fn problems<'a>(all: &'a IndexMap<String, JsonText>, place: &'a str) -> impl Iterator<Item = Finding> + 'a {
    all.iter().filter_map(move |(name, value)| {
        let problem = name_problem(name).map(Problem::from).or_else(|| value_of(value).err())?;
        Some(problem.in_field(format!("{place}.{name}")).into())
    })
}

/// Why a name has no value where it was met.
pub fn undefined(toolset: &Toolset, name: &str) -> Finding {
    let definers = toolset.environments.iter().filter(|it| it.variables.contains_key(name));
    match Vec::from_iter(definers.map(|it| it.name.as_str())).join(", ") {
        environments if environments.is_empty() => message!("variable-undefined", name = name).warning(),
        environments => message!("variable-elsewhere", name = name, environments = environments).warning(),
    }
}

impl ExpansionNotes {
    /// A warning for each name that stayed text, but for those that cases capture.
    pub fn warnings(&self, toolset: &Toolset, captured: &IndexSet<String>) -> Vec<Finding> {
        self.warnings_by(|name| (!captured.contains(name)).then(|| undefined(toolset, name)))
    }
}

impl Scope<'_> {
    /// A warning for each variable in arguments that the user typed, who may expect its value there.
    pub fn names_sent_as_text(self, arguments: &JsonText) -> Vec<Finding> {
        let names: IndexSet<_> = references(&arguments.0).map(|it| it.name).collect();
        let defined = names.into_iter().filter(|name| self.get(name).is_some());
        defined.map(|name| message!("variable-in-arguments", name = name).warning().in_field("arguments")).collect()
    }

    /// The names in a tool and its cases.
    pub fn notes_of(self, tool: &Tool, cases: &[Case]) -> ExpansionNotes {
        let mut notes = self.tool(tool).notes;
        for case in cases.iter().filter(|case| case.has_braces()) {
            notes.append(case.expanded(self).notes.in_field(&format!("cases.{}", case.name)));
        }
        notes
    }
}
