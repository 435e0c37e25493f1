//! What can be learned of JSON without building it: how many values it has, and whether an object repeats a key.

use std::{borrow::Cow, iter};

use jsonc_parser::{Scanner, tokens::Token};

use crate::{Problem, Result, excerpt::excerpt, message};

/// No parser here goes deeper, so neither does the survey.
const DEEPEST: usize = 512;
const QUOTED_CHARS: usize = 100;

/// The second use of a key in one object. A parser would keep one value and drop the other.
pub struct RepeatedKey {
    pub key: String,
    pub line: usize,
    column: usize,
}

impl From<RepeatedKey> for Problem {
    fn from(RepeatedKey { key, line, column }: RepeatedKey) -> Self {
        message!("json-repeated-key", key = key, line = line, column = column).into()
    }
}

pub struct Survey {
    pub values: usize,
    pub repeated: Option<RepeatedKey>,
}

/// Reads strict JSON, or JSON with comments, as far as its tokens are valid. It fails as soon as it has passed `most` values.
pub fn survey(text: &str, most: usize) -> Result<Survey> {
    let mut scanner = Scanner::new(text, &Default::default());
    let tokens = iter::from_fn(|| Some((scanner.scan().ok()??, scanner.token_start())));
    // The keys of all open objects with their offsets, and where each object's own begin.
    let (mut keys, mut open) = (Vec::<(Cow<str>, usize)>::new(), Vec::new());
    let (mut values, mut last_scalar, mut first_repeat) = (0_usize, None, None::<(usize, String)>);
    for (token, offset) in tokens {
        match token {
            Token::OpenBrace | Token::OpenBracket if open.len() == DEEPEST => return Err(super::too_deep()),
            Token::OpenBrace | Token::OpenBracket => {
                values += 1;
                open.push(keys.len());
            }
            Token::CloseBrace | Token::CloseBracket => {
                let start = open.pop().unwrap_or_default();
                keys[start..].sort_unstable();
                for pair in keys[start..].windows(2).filter(|pair| pair[0].0 == pair[1].0) {
                    let (key, offset) = &pair[1];
                    if first_repeat.as_ref().is_none_or(|(first, _)| offset < first) {
                        first_repeat = Some((*offset, excerpt(key, QUOTED_CHARS)));
                    }
                }
                keys.truncate(start);
            }
            Token::Colon => {
                if let Some(key) = last_scalar.take() {
                    values -= 1;
                    keys.push(key);
                }
            }
            Token::Comma | Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::String(text) => (values, last_scalar) = (values + 1, Some((text, offset))),
            Token::Word(text) | Token::Number(text) => {
                (values, last_scalar) = (values + 1, Some((text.into(), offset)))
            }
            Token::Boolean(_) | Token::Null => values += 1,
        }
        // The last scalar may turn out to be a key.
        if values.saturating_sub(1) > most {
            break;
        }
    }
    if values > most {
        return Err(too_many_values(most));
    }
    let repeated = first_repeat.map(|(offset, key)| {
        let (line, before) = (1..).zip(text[..offset].split('\n')).last().unwrap_or((1, ""));
        RepeatedKey { key, line, column: before.chars().count() + 1 }
    });
    Ok(Survey { values, repeated })
}

/// For a reply, which may be any text.
pub fn repeated_key(text: &str) -> Option<RepeatedKey> {
    let may_repeat = text.trim_start().starts_with(['{', '[']) && text.contains(':');
    may_repeat.then(|| survey(text, usize::MAX).ok()?.repeated)?
}

pub fn too_many_values(most: usize) -> Problem {
    message!("json-too-many-values", count = most).into()
}
