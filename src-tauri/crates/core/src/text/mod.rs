//! Text as people save and paste it, read into JSON values whose digits and key order are exact.

mod conflicts;
pub mod edit;
pub mod tree;
mod wrapping;
mod yaml;
mod yaml_writer;

pub use conflicts::refuse_conflicts;
use jsonc_parser::{
    ParseOptions, ParseStringErrorKind,
    errors::{ParseError, ParseErrorKind},
};
use serde_json::Value;
pub(crate) use wrapping::fenced_where;
pub use wrapping::unwrapped;
pub use yaml_writer::{YamlStyle, to_yaml};

use crate::{Problem, Result, json, limits, message};

/// Room for a schema of the greatest depth inside any format's envelope, and what the strict parser takes.
const DEEPEST: usize = 127;

/// The one document in `text`, or an array of them where there are several.
pub fn parse(text: &str) -> Result<Value> {
    check_size(text.len())?;
    check_lines(text)?;
    let mut documents = documents(&unwrapped(text))?;
    Ok(if documents.len() == 1 { documents.remove(0) } else { Value::Array(documents) })
}

/// Each JSON or YAML document of an unwrapped text. There is at least one.
pub(crate) fn documents(text: &str) -> Result<Vec<Value>> {
    let documents = match is_json(text).then(|| json_documents(text)) {
        Some(Err(error)) if error.code() == "json-invalid" && is_flow_yaml(text) => yaml::documents(text)?,
        Some(documents) => documents?,
        None => yaml::documents(text)?,
    };
    if documents.is_empty() { Err(message!("formats-empty").into()) } else { Ok(documents) }
}

/// A toolset file on one line. Any other text in braces is JSON, whose slips YAML would read as something else.
fn is_flow_yaml(text: &str) -> bool {
    let mut members = text.split(['{', ',']).map(str::trim_start);
    text.trim_start().starts_with('{') && members.any(|member| member.starts_with("tooldesk: "))
}

pub fn is_json(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with(['{', '[']) || start.starts_with("//") || start.starts_with("/*")
}

/// Refuses texts that together have too many values. What is wrong with only one of them is left to its reading.
pub fn check_values<'t>(texts: impl Iterator<Item = &'t str>) -> Result<()> {
    let mut total = 0;
    for text in texts {
        check_lines(text)?;
        let text = unwrapped(text);
        let counted = match is_json(&text) {
            true => json::survey(&text, limits::VALUES).map(|survey| survey.values),
            false => yaml::measure(&text).map(|measure| measure.values),
        };
        total += match counted {
            Err(error) if error.code().ends_with("too-many-values") => return Err(too_many_values()),
            counted => counted.unwrap_or(0),
        };
        if total > limits::VALUES {
            return Err(too_many_values());
        }
    }
    Ok(())
}

pub(crate) fn check_lines(text: &str) -> Result<()> {
    if text.len() > limits::LINES && text.lines().nth(limits::LINES).is_some() {
        return Err(message!("import-too-many-lines", count = limits::LINES).into());
    }
    Ok(())
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::IMPORT_BYTES {
        return Err(message!("formats-too-large", limit = limits::IMPORT_BYTES / limits::MIB).into());
    }
    Ok(())
}

fn too_many_values() -> Problem {
    message!("import-too-many-values", count = limits::VALUES).into()
}

fn too_deep() -> Problem {
    message!("json-too-deep", limit = limits::JSON_DEPTH).into()
}

fn json_documents(text: &str) -> Result<Vec<Value>> {
    let survey = || json::survey(text, limits::VALUES);
    // A value takes two bytes at least, so only a longer text must be counted before it is built.
    let (documents, survey) = if text.len() < 2 * limits::VALUES {
        crate::parallel::both(text.len(), || build_json(text), survey)
    } else {
        survey().map(|survey| (build_json(text), Ok(survey)))?
    };
    let (repeated, documents) = (survey?.repeated, documents?);
    repeated.map_or(Ok(documents), |repeat| Err(repeat.into()))
}

fn lenient_json() -> ParseOptions {
    ParseOptions {
        allow_missing_commas: false,
        allow_non_finite_numbers: false,
        // They would read the pattern `\d+` as `d+`.
        allow_extended_string_escapes: false,
        ..Default::default()
    }
}

fn build_json(text: &str) -> Result<Vec<Value>> {
    let strict = match serde_json::Deserializer::from_str(text).into_iter().collect() {
        Ok(documents) => return Ok(documents),
        Err(error) => error,
    };
    let read_strictly =
        text.split_inclusive('\n').take(strict.line().saturating_sub(1)).map(str::len).sum::<usize>() + strict.column();
    // The strict parser knows better what it expected, unless it stopped at a slip that the lenient one allows.
    // Only the lenient one points at where a comma belongs, which may be a line earlier.
    let strict_says_more =
        |error: &ParseError| read_strictly > error.range().start && *error.kind() != ParseErrorKind::ExpectedComma;
    match jsonc_parser::parse_to_ast(text, &Default::default(), &lenient_json()) {
        Ok(parsed) => match parsed.value.map(Value::from) {
            Some(value) if json::depth(&value) > DEEPEST => Err(too_deep()),
            value => Ok(value.into_iter().collect()),
        },
        Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => Err(too_deep()),
        Err(error) if strict.is_eof() || strict_says_more(&error) => Err(json::syntax_error(text, &strict)),
        Err(error) => {
            let (line, column, cause) = (error.line_display(), error.column_display(), error.kind());
            let expected = match cause {
                ParseErrorKind::ExpectedComma => "comma",
                ParseErrorKind::ExpectedColonAfterObjectKey => "colon",
                ParseErrorKind::String(ParseStringErrorKind::InvalidEscape) => "escape",
                _ => "other",
            };
            Err(match text.get(error.range().start..).and_then(|rest| rest.chars().next()) {
                Some(quote @ ('‘'..='„' | '«' | '»')) => {
                    message!("json-curly-quote", quote = quote, line = line, column = column)
                }
                _ => message!("json-invalid", expected = expected, cause = cause, line = line, column = column),
            }
            .into())
        }
    }
}
