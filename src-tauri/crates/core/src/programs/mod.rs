//! A toolset whose server is a program on this computer: its command and variables, and what is wrong with them.

mod line;
mod output;

pub use line::{CommandLine, is_invisible, join, quote, split};
pub use output::OutputLines;

use crate::{
    Finding, Result,
    credentials::references_in,
    message,
    model::{Auth, FixedValue, HttpPlace, Tool, Toolset},
};

impl Toolset {
    /// Refuses settings by which no program could be started.
    pub fn check_program(&self) -> Result<()> {
        let mut findings = self.command_findings().into_iter().chain(self.fixed_findings());
        findings.find(Finding::is_error).map_or(Ok(()), |problem| Err(problem.into()))
    }

    pub(crate) fn command_findings(&self) -> Vec<Finding> {
        let Some((program, arguments)) = self.command.split_first() else { return Vec::new() };
        // A path may have spaces, but then it starts with a folder.
        let is_whole_line = program.split_once(' ').is_some_and(|(first, _)| !first.contains(['/', '\\']));
        let is_variable = |name: &str| self.fixed.iter().any(|fixed| fixed.is_at(HttpPlace::Env, name));
        let is_for_shell = |argument: &&String| {
            ["|", "||", "&&", ">", ">>", "<", "2>&1"].contains(&argument.as_str())
                || argument.starts_with('$') && !references_in(argument).any(|(_, name)| is_variable(name))
        };
        let of_command = [
            program.trim().is_empty().then(|| message!("program-unnamed").error()),
            self.command.iter().any(|word| word.contains('\0')).then(|| message!("program-nul").error()),
            is_whole_line.then(|| message!("program-command-is-text").error()),
            arguments.iter().find(is_for_shell).map(|it| message!("program-no-shell", argument = quote(it)).warning()),
        ];
        let of_others = [
            (!self.base_url.trim().is_empty()).then(|| message!("program-and-url").error().in_field("base_url")),
            (self.auth != Auth::None).then(|| message!("program-auth-idle").warning().in_field("auth")),
            self.environments
                .iter()
                .any(|it| it.address().is_some())
                .then(|| message!("program-environments-idle").warning().in_field("environments")),
        ];
        let of_command = of_command.into_iter().flatten().map(|finding| finding.in_field("command"));
        of_command.chain(of_others.into_iter().flatten()).collect()
    }

    /// About one of the fixed values of a toolset that has a program.
    pub(crate) fn variable_finding(&self, fixed: &FixedValue) -> Option<Finding> {
        let name = &fixed.name;
        let namesakes = self.fixed.iter().filter(|other| other.is_at(HttpPlace::Env, name));
        Some(match fixed.place {
            HttpPlace::Env if name.is_empty() => message!("http-fixed-unnamed").error(),
            HttpPlace::Env if name.contains(|letter: char| "= ".contains(letter) || is_invisible(letter)) => {
                message!("program-variable-name", name = quote(name)).error()
            }
            HttpPlace::Env if fixed.value.as_ref().is_some_and(|it| it.contains('\0')) => {
                message!("program-nul").error()
            }
            HttpPlace::Env if namesakes.count() > 1 => message!("program-variable-repeated", name = name).error(),
            HttpPlace::Env => return None,
            _ => message!("program-fixed-idle", name = name).warning(),
        })
    }
}

/// The argument with the toolset's own variables in place of each `${NAME}`. Any other name stays text.
pub fn with_variables<'a>(argument: &str, value_of: impl Fn(&str) -> Option<&'a str>) -> String {
    let (mut filled, mut end) = (String::new(), 0);
    for (range, value) in references_in(argument).filter_map(|(range, name)| Some((range, value_of(name)?))) {
        filled.extend([&argument[end..range.start], value]);
        end = range.end;
    }
    filled + &argument[end..]
}

/// One program serves all the tools, so none has values of its own.
pub(crate) fn tool_findings(tool: &Tool) -> Vec<Finding> {
    let finding = |fixed: &FixedValue| match fixed.place {
        HttpPlace::Env => message!("program-variable-of-tool", name = fixed.name).error(),
        _ => message!("program-fixed-idle", name = fixed.name).warning(),
    };
    tool.http.fixed.iter().map(|fixed| finding(fixed).in_field("http.fixed")).collect()
}
