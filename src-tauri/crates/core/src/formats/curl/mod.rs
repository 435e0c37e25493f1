//! curl commands, as documentation, browsers and scripts write them.

mod command;
mod form;
mod glob;
mod options;
mod shell;

use std::sync::LazyLock;

pub use command::{CurlBody, CurlCommand};
use command::{curl_arguments, wrapped_arguments};
use regex::{Captures, Regex};
use shell::Statement;

use super::{
    FileFormat, Identity, Imported, ImportedTool,
    requests::{self, ExampleBody, ExampleRequest, NamedValue, Variables, authorization, default_media_type},
};
use crate::{Problem, Result, message, model::Language, platforms::PlatformId};

/// Stands for a text that is in a file. No variable has this name, so it becomes an argument with no example.
pub const IN_FILE: &str = "{{@file}}";

pub(super) struct Curl;

impl FileFormat for Curl {
    fn name(&self) -> &'static str {
        "curl"
    }

    fn identity(&self) -> Identity {
        Identity::Request { may_move: false }
    }

    fn recognises_text(&self, text: &str) -> bool {
        recognises(text)
    }

    fn read_text(&self, text: &str, language: Language) -> Result<Imported> {
        read(text, language)
    }

    fn unwritable(&self) -> Problem {
        message!("formats-curl-per-call").into()
    }
}

/// Whether the first command is curl, or sets up a curl command that follows.
pub fn recognises(text: &str) -> bool {
    static PREPARES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:\w+=|\$(?:env:)?\w+ *=|(?i:export|set|@?echo|printf|cat|rem) [^:])"#)
            .expect("the pattern is valid")
    });
    static CURL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(?:^|[|;&(=]|\bdo|\bthen)\s*(?:\$ |sudo )?curl(?:\.exe)?\s").expect("the pattern is valid")
    });
    let mut lines = text.lines().map(|line| line.trim().trim_start_matches("$ "));
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else { return false };
    let words: Vec<_> = first.split_whitespace().take(8).map(str::to_owned).collect();
    curl_arguments(&words).is_some() || PREPARES.is_match(first) && CURL.is_match(text)
}

pub fn read(text: &str, language: Language) -> Result<Imported> {
    let mut imported = Imported::for_platform(PlatformId::Http);
    let mut variables = Variables::default();
    add_tools(text, &mut variables, language, &mut imported)?;
    if imported.entry_count() == 0 {
        return Err(message!("curl-no-url").into());
    }
    requests::finish(imported, &variables)
}

/// One for each request that the text's commands make.
pub(super) fn add_tools(
    text: &str,
    variables: &mut Variables,
    language: Language,
    imported: &mut Imported,
) -> Result<()> {
    for mut statement in shell::statements(text)? {
        statement.words.iter_mut().chain(&mut statement.input).for_each(|word| take_defaults(word, variables));
        let Some(arguments) = curl_arguments(&statement.words).or_else(|| wrapped_arguments(&statement.words)) else {
            if statement.words[0].starts_with('-') {
                return Err(message!("curl-line-not-continued").into());
            }
            let words =
                statement.words.iter().skip_while(|word| ["$", "export", "local", "readonly"].contains(&word.as_str()));
            words.map_while(|word| assignment(word)).for_each(|(name, value)| assign(name, value, variables));
            variables.check()?;
            continue;
        };
        let arguments = with_options_filled(arguments, variables);
        match options::options(&arguments) {
            Ok(options) => (options.split(|(option, _)| *option == "next"))
                .try_for_each(|options| add_request(options, &statement, variables, language, imported))?,
            Err(error) => add(imported, Err(error))?,
        }
    }
    Ok(())
}

/// The first request, with its variables as they are written.
pub fn first_command(text: &str) -> Result<CurlCommand> {
    let statements = shell::statements(text)?;
    let found = statements.iter().find_map(|it| Some((curl_arguments(&it.words)?, it.input.as_deref())));
    let (arguments, input) = found.unwrap_or_default();
    let options = options::options(arguments)?;
    CurlCommand::parse(options.split(|(option, _)| *option == "next").next().unwrap_or_default(), input)
}

fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| name.chars().all(shell::is_in_name))
}

/// The value may use the name's earlier one.
fn assign(name: &str, value: &str, variables: &mut Variables) {
    let filled = variables.fill(value);
    variables.set(name, &filled.text, filled.is_secret);
}

/// `${NAME:-default}` gives a name that has no value its default.
fn take_defaults(word: &mut String, variables: &mut Variables) {
    static DEFAULTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{\{(\w+):-([^{}]*)\}\}").expect("the pattern is valid"));
    let plain = DEFAULTED.replace_all(word, |found: &Captures| {
        let variable = format!("{{{{{}}}}}", &found[1]);
        if !variables.fill(&variable).is_known() {
            variables.set(&found[1], &found[2], false);
        }
        variable
    });
    *word = plain.into_owned();
}

/// A variable may hold options, as in `curl $FLAGS`.
fn with_options_filled(arguments: &[String], variables: &Variables) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in arguments {
        let is_alone = word.starts_with("{{") && word.ends_with("}}");
        let is_value = || words.last().is_some_and(|last| options::options(std::slice::from_ref(last)).is_err());
        match (is_alone && !is_value()).then(|| variables.fill(word).text).filter(|text| text.starts_with('-')) {
            Some(options) => words.extend(options.split_whitespace().map(str::to_owned)),
            None => words.push(word.clone()),
        }
    }
    words
}

fn add_request(
    options: &[(&str, &str)],
    statement: &Statement,
    variables: &mut Variables,
    language: Language,
    imported: &mut Imported,
) -> Result<()> {
    let defined = options.iter().filter(|(option, _)| *option == "variable").filter_map(|(_, it)| assignment(it));
    defined.for_each(|(name, value)| assign(name, value, variables));
    // curl sees values, not variables. An id in a URL and a secret wait, since what they came from says what they are.
    let filled = options.iter().map(|(option, value)| match (*option != "url").then(|| variables.fill(value)) {
        Some(filled) if !filled.is_secret || *option == "user" || !value.contains([':', '=']) => filled.text,
        _ => (*value).to_owned(),
    });
    let filled: Vec<_> = filled.collect();
    let options: Vec<_> = options.iter().zip(&filled).map(|((option, _), value)| (*option, value.as_str())).collect();
    let mut command = match CurlCommand::parse(&options, statement.input.as_deref()) {
        Ok(command) => command,
        Err(error) => return add(imported, Err(error)),
    };
    command.findings.extend(statement.has_raw_bytes.then(|| message!("curl-bytes-not-text").warning()));
    for (index, url) in command.urls.iter().enumerate() {
        filled.iter().filter(|_| index > 0).for_each(|value| variables.count_copy(value));
        variables.check()?;
        add(imported, example(&command, url).into_tool(variables, language))?;
    }
    variables.check()
}

fn add(imported: &mut Imported, tool: Result<ImportedTool>) -> Result<()> {
    imported.add(format!("curl {}", imported.entry_count() + 1), tool);
    crate::limits::check_tool_count(imported.entry_count())
}

fn example(command: &CurlCommand, url: &str) -> ExampleRequest {
    // A later header of the name replaces this.
    let implied = command.default_type.map(|kind| NamedValue::new("Content-Type", default_media_type(kind)));
    let headers =
        implied.into_iter().chain(command.headers.iter().map(|header| NamedValue::new(&header.name, &header.value)));
    ExampleRequest {
        headers: headers.collect(),
        body: match command.body.clone() {
            CurlBody::None => ExampleBody::None,
            CurlBody::Data(data) => ExampleBody::Raw(data),
            CurlBody::DataInFile => ExampleBody::InFile,
            CurlBody::File => ExampleBody::File,
            CurlBody::Parts(parts) => ExampleBody::Multipart(parts),
        },
        auth: command.user.as_ref().map(|user| match user.split_once(':') {
            Some((name, password)) => authorization::basic(name, password),
            None => authorization::user_alone(user),
        }),
        findings: command.findings.clone(),
        ..ExampleRequest::new(&command.method, url)
    }
}
