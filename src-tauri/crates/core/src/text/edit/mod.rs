//! Changes the value that a YAML or JSON text holds, and as little as possible of the text.
//!
//! The editor walks the text's tree beside the old value and the new one. It copies what is the same, so that it needs
//! to understand only what changes.

mod anchors;
mod block;
mod flow;
mod habits;
mod pairing;
mod scalars;
mod slots;
mod spelling;

use std::{collections::HashSet, ops::Range};

use anchors::Anchors;
use habits::Habits;
pub use pairing::{Matching, is_same, pair};
use serde_json::Value;
use slots::EntrySlot;
use spelling::{Speller, ValuePosition};

use super::tree::{Collection, Quoting, Syntax, SyntaxEntry, SyntaxKind, SyntaxLayout, SyntaxNode, SyntaxTree};

/// How the entries of a collection are told apart, by the keys that lead to it.
pub type Rules = fn(&[String]) -> Matching;

/// The text, which holds `old`, changed to hold `new`, with what it reads back as. `None` if that cannot be done.
pub fn edit(text: &str, old: &Value, new: &Value, rules: Rules) -> Option<(String, Value)> {
    let newline = if text.split_inclusive('\n').next()?.ends_with("\r\n") { "\r\n" } else { "\n" };
    let ended = if text.ends_with('\n') { text.to_owned() } else { format!("{text}{newline}") };
    let tree = SyntaxTree::of(&ended)?;
    let habits = Habits::of(&tree);
    // What follows a block scalar can become part of it, and then the second try does without them.
    [true, false].into_iter().find_map(|writes_block_scalars| {
        let run = |handed_on| {
            let speller = Speller { tree: &tree, habits: &habits, writes_block_scalars };
            let (out, anchors) = (String::with_capacity(ended.len()), Anchors::handing_on(handed_on));
            let mut editor = Editor { tree: &tree, speller, rules, newline, path: Vec::new(), anchors, out, at: 0 };
            editor.node(&tree.root, old, new, ValuePosition::root(&tree))?;
            editor.copy_to(ended.len());
            Some((editor.out, editor.anchors.missed))
        };
        let (mut edited, missed) = run(HashSet::new())?;
        if !missed.is_empty() {
            edited = run(missed)?.0;
        }
        // Parsers differ on a block scalar that ends with no line break.
        let may_be_in_scalar = is_block(&tree.root) && edited.lines().next_back() != text.lines().next_back();
        if !text.ends_with('\n') && !may_be_in_scalar {
            edited.truncate(edited.trim_end_matches(['\r', '\n']).len());
        }
        let read_back = super::parse(&edited).ok().filter(|value| value == new)?;
        Some((edited, read_back))
    })
}

struct Editor<'a> {
    tree: &'a SyntaxTree<'a>,
    speller: Speller<'a>,
    rules: Rules,
    newline: &'static str,
    /// The keys that lead to the present node.
    path: Vec<String>,
    anchors: Anchors<'a>,
    out: String,
    /// The text before this has been copied or left out.
    at: usize,
}

fn is_block(node: &SyntaxNode) -> bool {
    node.collection().is_some_and(|collection| collection.layout == SyntaxLayout::Block)
}

fn is_block_scalar(node: &SyntaxNode) -> bool {
    matches!(node.quoting(), Some(Quoting::Literal | Quoting::Folded))
}

impl<'a> Editor<'a> {
    fn source(&self, range: Range<usize>) -> &'a str {
        &self.tree.text[range]
    }

    fn copy_to(&mut self, end: usize) {
        if end > self.at {
            self.out.push_str(self.source(self.at..end));
            self.at = end;
        }
    }

    /// New text, which gets the file's line breaks.
    fn write(&mut self, text: &str) {
        self.out.push_str(&text.replace('\n', self.newline));
    }

    fn node(&mut self, node: &'a SyntaxNode<'a>, old: &Value, new: &Value, place: ValuePosition) -> Option<()> {
        let is_unchanged = is_same(old, new);
        if is_unchanged && !node.is_dependent {
            return Some(());
        }
        let is_patched = node.collection().is_some_and(|collection| self.can_patch(node, collection, old, new));
        let anchor = self.keep_properties(node, is_unchanged || is_patched);
        match &node.kind {
            SyntaxKind::Alias(target) => self.alias(node, *target, new, is_unchanged, place),
            SyntaxKind::Collection(collection) if is_patched => self.collection(node, collection, old, new, place)?,
            _ if is_unchanged && (self.speller.writes_block_scalars || !is_block_scalar(node)) => {}
            _ => self.replace(node, None, new, place),
        }
        if let Some(anchor) = anchor {
            self.define(anchor, new);
        }
        Some(())
    }

    /// Whether it stays a collection of its kind, with a layout that is worth keeping.
    fn can_patch(&self, node: &SyntaxNode, collection: &Collection, old: &Value, new: &Value) -> bool {
        let is_emptied = match (old, new) {
            (Value::Object(_), Value::Object(members)) if collection.is_map => members.is_empty(),
            (Value::Array(_), Value::Array(items)) if !collection.is_map => items.is_empty(),
            _ => return false,
        };
        match collection.layout {
            SyntaxLayout::Block => !is_emptied,
            SyntaxLayout::Flow if collection.entries.is_empty() => {
                !self.source(node.span.start + 1..node.span.end - 1).trim().is_empty()
            }
            SyntaxLayout::Flow => true,
            SyntaxLayout::Pair => false,
        }
    }

    fn collection(
        &mut self,
        node: &'a SyntaxNode<'a>,
        collection: &'a Collection<'a>,
        old: &Value,
        new: &Value,
        outer: ValuePosition,
    ) -> Option<()> {
        let (entries, matching) = (&collection.entries, (self.rules)(&self.path));
        let merged = self.merged(entries);
        let slots = match (old, new) {
            (Value::Object(old), Value::Object(new)) => slots::of_map(entries, old, new, &merged, matching)?,
            _ => slots::of_list(old.as_array().filter(|old| old.len() == entries.len())?, new.as_array()?, matching),
        };
        let place = outer.inside(self.tree, node, collection);
        if slots.iter().map(|slot| slot.from.map(|(index, _)| index)).eq((0..entries.len()).map(Some)) {
            return entries.iter().zip(&slots).try_for_each(|(entry, slot)| self.entry(entry, slot, place));
        }
        let are_alike = !collection.is_map || matching.has_free_keys;
        match collection.layout {
            SyntaxLayout::Block => self.rearrange_block(node, &slots, are_alike, place),
            _ => self.rearrange_flow(node, &slots, are_alike, place),
        }
    }

    /// An entry that the text has.
    fn entry(&mut self, entry: &'a SyntaxEntry<'a>, slot: &EntrySlot, place: ValuePosition) -> Option<()> {
        let (_, old) = slot.from?;
        let Some((key, name)) = entry.key.as_ref().zip(slot.key) else {
            return self.node(&entry.value, old, slot.value, place);
        };
        if key.name != name {
            self.copy_to(key.span.start);
            self.write(&self.speller.key(name, key.quoting, place));
            self.at = key.span.end;
        }
        self.path.push(name.to_owned());
        self.node(&entry.value, old, slot.value, place)?;
        self.path.pop().map(drop)
    }

    /// Writes another value in the node's place, under `anchor` if one is given. The comments beside it stay.
    fn replace(&mut self, node: &'a SyntaxNode<'a>, anchor: Option<&str>, new: &Value, place: ValuePosition) {
        let key = self.path.last().filter(|_| !place.is_item).map(String::as_str);
        let is_empty = node.span.is_empty();
        let spelled = self.speller.in_place_of(node, key, new, place, || self.tree.margin(node.span.start));
        let head = [anchor.unwrap_or_default(), &spelled.head].join(" ").trim_matches(' ').to_owned();
        if is_empty && node.anchor.is_none() && node.tag.is_none() {
            self.copy_to(node.opening);
            if !place.is_item && !self.out.ends_with(':') {
                self.out.push(':');
            }
        }
        if place.is_flow {
            self.copy_to(node.span.start);
            self.write(&format!("{}{head}", if is_empty { " " } else { "" }));
            self.at = node.span.end;
            return;
        }
        let (beside, end) = self.comments_beside(node);
        let stays_in_place = !is_empty && !is_block(node) && !spelled.head.is_empty();
        let before = if is_block(node) { "" } else { self.source(node.opening..node.span.start) };
        let comments = match before.trim_end() {
            _ if stays_in_place => beside,
            "" => beside,
            before if beside.trim().is_empty() => before.to_owned(),
            before => format!("{before}{}{}{}", self.newline, " ".repeat(place.column), beside.trim_start()),
        };
        self.copy_to(if stays_in_place { node.span.start } else { node.opening });
        if head.is_empty() && place.is_item && comments.trim().is_empty() && node.anchor.is_none() {
            self.write(spelled.after_dash(place));
        } else {
            self.write(&format!("{}{head}", if stays_in_place || head.is_empty() { "" } else { " " }));
            self.out.push_str(&comments);
            self.write(&spelled.body);
        }
        self.at = end;
    }

    /// In a block: the comments that outlast the node, and the end of its last line.
    fn comments_beside(&self, node: &SyntaxNode) -> (String, usize) {
        let end = self.tree.line_end(node.span.end);
        if is_block(node) {
            self.comments_around_block(node)
        } else if is_block_scalar(node) {
            let header = self.source(node.span.start..self.tree.line_end(node.span.start));
            (header.trim_start_matches(|letter| !matches!(letter, ' ' | '\t')).to_owned(), end)
        } else {
            (self.source(node.span.end..end).to_owned(), end)
        }
    }
}
