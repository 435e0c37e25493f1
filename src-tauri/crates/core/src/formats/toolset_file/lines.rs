//! The line of a toolset file that an error is about.

use std::cell::OnceCell;

use super::text::tree::{SyntaxNode, SyntaxTree};
use crate::Problem;

/// It reads the text only at the first error, and once for all.
pub struct Lines<'t> {
    text: &'t str,
    read: OnceCell<Option<(SyntaxTree<'t>, Vec<usize>)>>,
}

impl<'t> Lines<'t> {
    /// `text` is unwrapped.
    pub fn of(text: &'t str) -> Self {
        Self { text, read: OnceCell::new() }
    }

    pub fn of_settings(&self, error: Problem) -> Problem {
        let place = place_of(&error).to_owned();
        self.mark(error, |root| Some(find(root, root.span.start, &place)))
    }

    /// `place` is the tool's own, which the places in its errors start with.
    pub fn of_tool(&self, error: Problem, index: usize, place: &str) -> Problem {
        let within = place_of(&error).strip_prefix(place).unwrap_or_default().to_owned();
        self.mark(error, |root| {
            let tools = root.entries().iter().find(|entry| entry.name() == Some("tools"))?;
            let tool = tools.value.entries().get(index).unwrap_or(tools);
            Some(find(&tool.value, tool.start, &within))
        })
    }

    fn mark(&self, error: Problem, offset: impl FnOnce(&SyntaxNode) -> Option<usize>) -> Problem {
        let read = || Some((SyntaxTree::of(self.text)?, self.text.match_indices('\n').map(|(at, _)| at).collect()));
        let line = match self.read.get_or_init(read) {
            Some((tree, breaks)) => offset(&tree.root).map(|offset| breaks.partition_point(|at| *at < offset)),
            None => self.text.lines().position(|line| !line.trim().is_empty() && !line.starts_with('#')),
        };
        match line {
            Some(index) => error.on_line(index + 1),
            None => error,
        }
    }
}

fn place_of(error: &Problem) -> &str {
    match error.code() {
        "formats-version" => "tooldesk",
        "platform-unknown" => "platform",
        "program-command-is-text" => "command",
        _ => error.message.args.get("place").or(error.field.as_ref()).map_or("", String::as_str),
    }
}

/// Where the entry at `place` starts, or else the nearest that holds it. A key may itself have dots.
fn find(node: &SyntaxNode, start: usize, place: &str) -> usize {
    let step = match place.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((index, rest)) => index.parse().ok().and_then(|index: usize| Some((node.entries().get(index)?, rest))),
        None => {
            let place = place.strip_prefix('.').unwrap_or(place);
            let named = node.entries().iter().filter_map(|entry| Some((entry, place.strip_prefix(entry.name()?)?)));
            named.filter(|(_, rest)| rest.is_empty() || rest.starts_with(['.', '['])).min_by_key(|(_, rest)| rest.len())
        }
    };
    step.map_or(start, |(entry, rest)| find(&entry.value, entry.start, rest))
}
