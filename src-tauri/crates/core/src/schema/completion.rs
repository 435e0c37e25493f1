//! What may be typed at the cursor in a schema's text, which is seldom valid JSON at that moment.

use jsonc_parser::{Scanner, tokens::Token};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{ValueKind, holds_named_schemas, keywords::KEYWORDS};

const TYPES: [&str; 7] = ["string", "number", "integer", "boolean", "array", "object", "null"];
const FORMATS: [&str; 10] =
    ["date-time", "date", "time", "duration", "email", "uri", "uuid", "hostname", "ipv4", "ipv6"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SchemaCompletions {
    /// What has been typed of the word, without its opening quote.
    pub typed: String,
    pub quoted: bool,
    pub options: Vec<SchemaCompletion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SchemaCompletion {
    pub label: String,
    /// For a keyword, the value to write after it: the part before the cursor and the part after.
    pub value: Option<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Schema,
    NamedSchemas,
    SchemaList,
    Data,
}

struct Open {
    holds: Holds,
    is_object: bool,
    keys: Vec<String>,
    /// The last key is waiting for its value, or has it.
    in_value: bool,
    types: Vec<String>,
    property_names: Vec<String>,
}

impl Open {
    fn key(&self) -> &str {
        self.keys.last().filter(|_| self.in_value).map_or("", String::as_str)
    }

    fn inside(parent: Option<&Self>, is_object: bool) -> Self {
        let holds = match parent.map(|parent| (parent.holds, holds_named_schemas(parent.key()))) {
            None | Some((Holds::NamedSchemas | Holds::SchemaList, _) | (Holds::Schema, Some(false))) if is_object => {
                Holds::Schema
            }
            Some((Holds::Schema, Some(false))) => Holds::SchemaList,
            Some((Holds::Schema, Some(true))) if is_object => Holds::NamedSchemas,
            _ => Holds::Data,
        };
        Self { holds, is_object, keys: Vec::new(), in_value: false, types: Vec::new(), property_names: Vec::new() }
    }
}

/// `before` is the text up to the cursor.
pub fn complete(before: &str) -> SchemaCompletions {
    let (mut open, mut found) = (Vec::<Open>::new(), SchemaCompletions::default());
    let mut scanner = Scanner::new(before, &Default::default());
    // A word may start only after a bracket, a comma or a colon.
    let mut may_start = false;
    loop {
        let token = match scanner.scan() {
            Ok(None) => break,
            Ok(Some(Token::Word(word))) if scanner.token_end() == before.len() => {
                found.typed = word.to_owned();
                break;
            }
            Ok(Some(token)) => token,
            Err(_) => {
                let rest = before.get(scanner.token_start()..).unwrap_or_default();
                (found.quoted, found.typed) = (rest.starts_with('"'), rest.trim_start_matches('"').to_owned());
                break;
            }
        };
        may_start = matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
        follow(token, &mut open);
    }
    if may_start {
        found.options = options(&open);
    }
    found
}

fn follow(token: Token<'_>, open: &mut Vec<Open>) {
    match (token, open.last_mut()) {
        (token @ (Token::OpenBrace | Token::OpenBracket), last) => {
            let inner = Open::inside(last.as_deref(), token == Token::OpenBrace);
            open.push(inner);
        }
        (Token::CloseBrace | Token::CloseBracket, _) => match (open.pop(), open.last_mut()) {
            (Some(closed), Some(parent)) if parent.key() == "properties" => parent.property_names = closed.keys,
            (Some(closed), Some(parent)) if parent.key() == "type" => parent.types = closed.keys,
            _ => {}
        },
        (Token::Colon, Some(last)) => last.in_value = true,
        (Token::Comma, Some(last)) => last.in_value = false,
        (Token::String(text), Some(last)) if !last.in_value => last.keys.push(text.into_owned()),
        (Token::String(text), Some(last)) if last.key() == "type" => last.types = vec![text.into_owned()],
        _ => {}
    }
}

fn options(open: &[Open]) -> Vec<SchemaCompletion> {
    let (schema, listed) = match open {
        [.., last] if last.holds == Holds::Schema && !last.in_value => return keywords(last),
        [.., last] if last.holds == Holds::Schema => (last, None),
        [.., parent, last] if parent.holds == Holds::Schema && !last.is_object => (parent, Some(&last.keys)),
        _ => return Vec::new(),
    };
    let words = match (schema.key(), listed) {
        ("type", _) => TYPES.to_vec(),
        ("format", None) => FORMATS.to_vec(),
        ("required", Some(_)) => schema.property_names.iter().map(String::as_str).collect(),
        _ => Vec::new(),
    };
    let is_new = |word: &&str| listed.is_none_or(|listed| listed.iter().all(|known| known != word));
    words.into_iter().filter(is_new).map(|word| SchemaCompletion { label: word.to_owned(), value: None }).collect()
}

fn keywords(schema: &Open) -> Vec<SchemaCompletion> {
    let kinds = ValueKind::declared(&[("type".to_owned(), Value::from(schema.types.clone()))].into_iter().collect());
    (KEYWORDS.iter())
        .filter(|keyword| kinds.is_empty() || kinds.iter().any(|kind| keyword.about.includes(*kind)))
        .filter(|keyword| schema.keys.iter().all(|written| written != keyword.name))
        .filter_map(|keyword| {
            let (before, after) = keyword.template.split_once('|')?;
            Some(SchemaCompletion {
                label: keyword.name.to_owned(),
                value: Some((before.to_owned(), after.to_owned())),
            })
        })
        .collect()
}
