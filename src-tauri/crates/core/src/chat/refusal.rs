//! Finds the tool and the field that a vendor's error is about.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{Offer, RefusedDefinition, complaint::Complaint, inquiry::quoted};
use crate::{json, message, schema::FIELD};

/// Gemini names every fault of every definition.
const MOST_REFUSALS: usize = 100;
const SCHEMA_KEYS: [&str; 3] = ["parameters", "input_schema", "parametersJsonSchema"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// `tools[3].function.parameters`, `tools.2.custom.input_schema` or `function_declarations[1].parameters.properties[x]`.
static PATH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:(?:tools\[\d+\]\.)?function_?[dD]eclarations|tools)(?:\[(\d+)\]|\.(\d+))((?:\.[\w$-]+|\[[^\]]*\])*)")
});
static STEP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.([\w$-]+)|\[([^\]]*)\]"));
/// `function 'get_order'` or `` `get_order` functionDeclaration``.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)(?:function|tool):? ['"`]([^'"`]+)['"`]|`([^`]+)` functionDeclaration"#));
/// OpenAI's `In context=('properties', 'paths')`.
static CONTEXT: LazyLock<Regex> = LazyLock::new(|| pattern(r"In context=\(((?:'[^']*',? ?)*)\)"));
static UNKNOWN_KEYWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r#"Unknown name "([^"]+)""#));

pub(super) fn refused(offer: &Offer, complaint: &Complaint) -> Vec<RefusedDefinition> {
    if !matches!(complaint.status, 200 | 400 | 422) {
        return Vec::new();
    }
    let texts = offer.texts();
    let about = |words: &str, path: &str| {
        let (index, steps) = place(offer, words, path)?;
        let (definition, written) = (offer.definitions.get(index)?, json::parse_reply(texts.get(index)?).ok()?);
        let words = quoted(words.trim_start_matches(['*', ' ']));
        let finding = message!("chat-definition-refused", words = words).error().for_tool(&definition.tool.name);
        let finding = match steps.split_first() {
            Some((field, _)) if field == "name" || field == "description" => finding.in_field(field),
            Some((field, steps)) if SCHEMA_KEYS.iter().any(|key| is_same_key(key, field)) => {
                let mut keys = follow(SCHEMA_KEYS.iter().find_map(|key| written.get(key))?, steps);
                if let [properties, argument, ..] = &mut keys[..]
                    && properties == "properties"
                {
                    *argument = definition.own_name(argument).to_owned();
                }
                finding.in_field(FIELD).at(json::pointer_of(keys))
            }
            _ => finding,
        };
        Some(RefusedDefinition { tool: definition.tool.clone(), finding })
    };
    match PATH.is_match(&complaint.words) {
        true => complaint.words.lines().filter_map(|line| about(line, line)).take(MOST_REFUSALS).collect(),
        false => Vec::from_iter(about(&complaint.words, &complaint.param)),
    }
}

/// The definition's index, and the steps into it as the vendor spells them.
fn place(offer: &Offer, words: &str, path: &str) -> Option<(usize, Vec<String>)> {
    let either = |found: &regex::Captures| Some(found.get(1).or(found.get(2))?.as_str().to_owned());
    let (index, mut steps) = match PATH.captures(path) {
        Some(found) => {
            let steps = STEP.captures_iter(&found[3]).filter_map(|step| either(&step));
            (either(&found)?.parse().ok()?, Vec::from_iter(steps.skip_while(|it| it == "function" || it == "custom")))
        }
        None if words.to_lowercase().contains("schema") => {
            let index = NAME.captures_iter(words).find_map(|found| offer.index_of(&either(&found)?))?;
            (index, vec![SCHEMA_KEYS[0].to_owned()])
        }
        None => return None,
    };
    if let Some(context) = CONTEXT.captures(words) {
        steps.extend(context[1].split('\'').skip(1).step_by(2).map(str::to_owned));
    }
    steps.extend(UNKNOWN_KEYWORD.captures(words).map(|found| found[1].to_owned()));
    Some((index, steps))
}

/// Protocol buffers spell `anyOf` as `any_of`.
fn is_same_key(key: &str, step: &str) -> bool {
    key.replace('_', "").eq_ignore_ascii_case(&step.replace('_', ""))
}

/// The keys that the steps lead through, as far as the schema has them.
fn follow(mut schema: &Value, mut steps: &[String]) -> Vec<String> {
    let mut keys = Vec::new();
    while let [step, rest @ ..] = steps {
        steps = rest;
        let position = step.parse::<usize>().ok();
        let found = match (schema, position, rest) {
            (Value::Array(items), Some(index), _) => items.get(index).map(|item| (step.clone(), item)),
            // Google's parser reads a map as a list of pairs: `properties[2].value`.
            (Value::Object(members), Some(index), [value, after @ ..]) if value == "value" => {
                steps = after;
                members.iter().nth(index).map(|(key, member)| (key.clone(), member))
            }
            (Value::Object(members), ..) => (members.get_key_value(step))
                .or_else(|| members.iter().find(|(key, _)| is_same_key(key, step)))
                .map(|(key, member)| (key.clone(), member)),
            _ => None,
        };
        let Some((key, inner)) = found else { break };
        keys.push(key);
        schema = inner;
    }
    keys
}
