//! Strings in each of YAML's styles.

use std::collections::HashMap;

use super::{Quoting, spelling::ValueSpelling};
use crate::text::{
    YamlStyle, conflicts,
    yaml_writer::{double_quoted, needs_escape, single_quoted},
};

/// How long a folded line may get where the old ones were all shorter.
const LEAST_WIDTH: usize = 60;

pub fn suits_plain(text: &str, is_flow: bool) -> bool {
    let has_syntax = is_flow && text.contains([',', '[', ']', '{', '}', '?']);
    !has_syntax && !text.contains(needs_escape) && YamlStyle::Plain.suits_plain(text)
}

/// On one line: in the `wanted` style if the text allows it, else in `quotes`.
pub fn inline(text: &str, wanted: Quoting, quotes: Quoting, is_flow: bool) -> String {
    match if matches!(wanted, Quoting::Single | Quoting::Double) { wanted } else { quotes } {
        _ if wanted == Quoting::Plain && suits_plain(text, is_flow) => text.to_owned(),
        Quoting::Single if !text.contains(needs_escape) => single_quoted(text),
        _ => double_quoted(text),
    }
}

/// After `|` or `>`, if the text allows it. Folded lines break where the `old` ones did.
pub fn block(text: &str, is_folded: bool, column: usize, old: &[&str]) -> Option<ValueSpelling> {
    let content = text.strip_suffix('\n').unwrap_or(text);
    let is_blank = |line: &str| line.trim_matches([' ', '\t']).is_empty();
    if content.starts_with([' ', '\t', '\n'])
        || content.rsplit('\n').next().is_some_and(is_blank)
        || content.contains(|letter| !matches!(letter, '\n' | '\t') && needs_escape(letter))
        || conflicts::has_marker(content)
    {
        return None;
    }
    // An indented line would not be folded.
    let is_folded = is_folded && !content.lines().any(|line| line.starts_with([' ', '\t']));
    let (indent, folder, mut body) = (" ".repeat(column), Folder::new(old), String::new());
    for (index, line) in content.split('\n').enumerate() {
        if line.is_empty() || is_folded && index > 0 {
            body.push('\n');
        }
        if !line.is_empty() {
            let lines = if is_folded { folder.fold(line) } else { vec![line] };
            lines.into_iter().for_each(|line| body.extend(["\n", &indent, line]));
        }
    }
    let head = [if is_folded { ">" } else { "|" }, if text.ends_with('\n') { "" } else { "-" }].concat();
    Some(ValueSpelling { head, body })
}

/// Breaks a text into lines, so that those of an earlier version stay as they were.
pub struct Folder<'a> {
    by_first_word: HashMap<&'a str, Vec<&'a str>>,
    width: usize,
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

impl<'a> Folder<'a> {
    pub fn new(old: &[&'a str]) -> Self {
        let mut by_first_word = HashMap::<_, Vec<_>>::new();
        old.iter()
            .filter(|it| !it.is_empty())
            .for_each(|line| by_first_word.entry(first_word(line)).or_default().push(*line));
        let width = old.iter().map(|line| line.chars().count()).fold(LEAST_WIDTH, usize::max);
        Self { by_first_word, width }
    }

    pub fn fold<'t>(&self, mut text: &'t str) -> Vec<&'t str> {
        let mut lines = Vec::new();
        loop {
            let (line, rest) = text.split_at(self.old_line(text).unwrap_or_else(|| self.new_line(text)));
            lines.push(line);
            let Some(rest) = rest.strip_prefix(' ') else { return lines };
            text = rest;
        }
    }

    /// The length of the old line that the text starts with.
    fn old_line(&self, text: &str) -> Option<usize> {
        let fits = |line: &&&str| text.starts_with(**line) && can_break(text, line.len());
        self.by_first_word.get(first_word(text))?.iter().filter(fits).map(|line| line.len()).max()
    }

    /// It ends where an old line starts. A little more than the width saves a line of one word.
    fn new_line(&self, text: &str) -> usize {
        let (mut last_fitting, most) = (None, self.width + self.width / 5);
        let places = text.char_indices().map(|(at, _)| at).chain([text.len()]).enumerate();
        for (count, at) in places.filter(|(_, at)| can_break(text, *at)) {
            if count > most {
                return last_fitting.unwrap_or(at);
            } else if at == text.len() || self.old_line(&text[at + 1..]).is_some() {
                return at;
            } else if count <= self.width {
                last_fitting = Some(at);
            }
        }
        text.len()
    }
}

/// Only a lone space is read back from a line break.
fn can_break(text: &str, at: usize) -> bool {
    let is_letter = |letter: char| !matches!(letter, ' ' | '\t');
    let (before, after) = text.split_at(at);
    after.is_empty()
        || before.ends_with(is_letter) && after.strip_prefix(' ').is_some_and(|it| it.starts_with(is_letter))
}
