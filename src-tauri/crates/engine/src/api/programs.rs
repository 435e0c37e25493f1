use serde::Serialize;
use tooldesk_core::{
    Finding,
    credentials::recognise,
    message,
    model::{HttpPlace, ToolsetId},
    programs,
};
use ts_rs::TS;

use crate::programs::ProgramStatus;

commands! { |desk, job|
    /// Of the saved settings.
    program_status(toolset: ToolsetId) -> ProgramStatus = desk.program_status(job, &desk.source(toolset)?).await;
    /// Asks, and starts nothing.
    allow_program(toolset: ToolsetId) -> () = desk.allow_program(job, &desk.source(toolset)?).await;
    withdraw_consent(toolset: ToolsetId) -> bool = desk.withdraw_consent(toolset);
    read_command(line: String) -> ReadCommand = programs::split(&line).map(ReadCommand::from);
    write_command(command: Vec<String>) -> WrittenCommand = Ok(WrittenCommand {
        line: programs::join(&command),
        words: command.iter().map(|word| programs::quote(word).into_owned()).collect(),
    });
}

#[derive(Serialize, TS)]
struct ReadCommand {
    command: Vec<String>,
    /// Those that stood before the program.
    variables: Vec<PastedVariable>,
    findings: Vec<Finding>,
}

#[derive(Serialize, TS)]
struct PastedVariable {
    name: String,
    value: String,
    is_credential: bool,
}

#[derive(Serialize, TS)]
struct WrittenCommand {
    line: String,
    /// The program and each argument, as a consent shows them.
    words: Vec<String>,
}

impl From<programs::CommandLine> for ReadCommand {
    fn from(programs::CommandLine { command, variables, has_open_quote }: programs::CommandLine) -> Self {
        let variable = |(name, value): (String, String)| PastedVariable {
            is_credential: recognise(HttpPlace::Env, &name, &value).is_some(),
            name,
            value,
        };
        let findings = Vec::from_iter(has_open_quote.then(|| message!("program-quote-open").warning()));
        Self { command, variables: variables.into_iter().map(variable).collect(), findings }
    }
}
