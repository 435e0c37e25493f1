//! A JSON text as a tree. It adds eight bytes for each value, and reads the text only for the rows that are asked for.

use std::{borrow::Cow, sync::Arc};

use regex::{Regex, RegexBuilder};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::outline::{Folds, Outline, TreeLine, TreeMatch, TreePage};
use crate::{
    cost::TokenStarts,
    json::{self, Cursor, compact_pieces, unquoted},
    limits,
};

/// Set in the start of a node that begins with its key.
const KEYED: u32 = 1 << 31;
const ROW_CHARS: usize = 200;
const DETAIL_CHARS: usize = 5000;

pub struct ReplyTree {
    pub(super) text: Arc<String>,
    starts: Vec<u32>,
    pub(super) outline: Outline,
}

/// A value in a line. Numbers are text, so they keep their digits.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Glimpse {
    #[ts(type = r#""object" | "array" | "string" | "number" | "boolean" | "null""#)]
    pub kind: &'static str,
    /// The start of a scalar, as JSON.
    pub text: String,
    /// An object's members or a list's items.
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ValueRow {
    pub line: TreeLine,
    /// An item of a list has none.
    pub key: Option<String>,
    pub value: Glimpse,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ValueDetail {
    pub pointer: String,
    /// More of a scalar than its row has.
    pub text: Option<String>,
}

impl ReplyTree {
    /// `None` unless the text is a JSON object or list that holds something.
    pub fn new(text: Arc<String>) -> Option<Self> {
        let mut cursor = Cursor::in_container(&text).filter(|_| text.len() < KEYED as usize)?;
        let (mut starts, mut outline, mut open) = (Vec::new(), Outline::default(), Vec::<(u32, bool)>::new());
        while cursor.peek() != 0 {
            if cursor.is_at_close() {
                outline.close(open.pop()?.0);
            } else {
                let is_keyed = open.last().is_some_and(|(_, is_object)| *is_object);
                starts.push(cursor.offset() as u32 | if is_keyed { KEYED } else { 0 });
                if is_keyed {
                    cursor.token();
                }
                let node = outline.begin();
                open.extend(cursor.is_at_open().then(|| (node, cursor.peek() == b'{')));
            }
            if open.len() > limits::TREE_DEPTH {
                return None;
            }
            cursor.token();
        }
        (starts.len() > 1).then_some(Self { text, starts, outline })
    }

    /// A node's key as it is written, and a cursor at its value.
    pub(super) fn member(&self, node: u32) -> (Option<&str>, Cursor<'_>) {
        let start = self.starts[node as usize];
        let mut cursor = Cursor::at(&self.text, (start & !KEYED) as usize);
        ((start & KEYED != 0).then(|| cursor.token()), cursor)
    }

    pub(super) fn glimpse(&self, node: u32) -> Glimpse {
        let token = self.member(node).1.token();
        let kind = json::type_name_of_text(token);
        let text = match kind {
            "object" | "array" => String::new(),
            "string" => Value::from(clipped(&unquoted(token), ROW_CHARS)).to_string(),
            _ => clipped(token, ROW_CHARS),
        };
        Glimpse { kind, text, count: self.outline.children(node).count() }
    }

    pub fn rows(&self, folds: &Folds, first: usize, count: usize) -> TreePage<ValueRow> {
        self.outline.page(folds, first, count, |line| ValueRow {
            line,
            key: self.shown_key(line.node),
            value: self.glimpse(line.node),
        })
    }

    pub(super) fn shown_key(&self, node: u32) -> Option<String> {
        self.member(node).0.map(|key| clipped(&unquoted(key), ROW_CHARS))
    }

    /// Looks in keys and scalars as they read, not as they are escaped.
    pub fn find(&self, folds: Folds, query: &str, number: i64) -> Option<TreeMatch> {
        let wanted = in_any_case(query)?;
        self.outline.find(folds, number, |node| self.matches(*node, &wanted))
    }

    pub(super) fn matches(&self, node: u32, wanted: &Regex) -> bool {
        let (key, cursor) = self.member(node);
        key.is_some_and(|key| wanted.is_match(&unquoted(key))) || scalar(cursor).is_some_and(|it| wanted.is_match(&it))
    }

    pub fn detail(&self, node: u32) -> Option<ValueDetail> {
        let text = scalar(self.known(node)?).map(|text| clipped(&text, DETAIL_CHARS));
        let pointer = self.outline.way_to(node).map(|(place, step)| {
            json::pointer_to("", &self.member(step).0.map_or_else(|| place.to_string().into(), unquoted))
        });
        Some(ValueDetail { pointer: pointer.collect(), text })
    }

    /// What a string says, or any other value as it is written.
    pub fn value(&self, node: u32) -> Option<Cow<'_, str>> {
        let mut cursor = self.known(node)?;
        Some(scalar(cursor).unwrap_or_else(|| cursor.value().into()))
    }

    /// A node's tokens, with its key and the punctuation up to the next value. `starts` must be those of this text.
    pub fn tokens(&self, node: u32, starts: &TokenStarts) -> Option<usize> {
        let start = |node: u32| self.starts.get(node as usize).map(|start| (start & !KEYED) as usize);
        Some(starts.within(start(node)?..start(self.outline.end(node)).unwrap_or(self.text.len())))
    }

    /// The same nodes, in a text with no idle space.
    pub(super) fn compact(&self) -> Option<Self> {
        Self::new(Arc::new(compact_pieces(&self.text).collect()))
    }

    fn known(&self, node: u32) -> Option<Cursor<'_>> {
        (node < self.outline.count()).then(|| self.member(node).1)
    }
}

fn scalar(mut cursor: Cursor<'_>) -> Option<Cow<'_, str>> {
    match cursor.peek() {
        b'{' | b'[' => None,
        b'"' => Some(unquoted(cursor.token())),
        _ => Some(cursor.token().into()),
    }
}

pub(super) fn in_any_case(query: &str) -> Option<Regex> {
    RegexBuilder::new(&regex::escape(query)).case_insensitive(true).build().ok().filter(|_| !query.is_empty())
}

fn clipped(text: &str, chars: usize) -> String {
    text.char_indices().nth(chars).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
