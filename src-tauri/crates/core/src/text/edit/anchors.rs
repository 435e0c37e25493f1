//! An alias stays only while it still means what its place should hold, so an edit changes no other place.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use serde_json::{Map, Value};

use super::{Editor, Quoting, Syntax, SyntaxEntry, SyntaxKind, SyntaxNode, ValuePosition, is_same, slots::members_of};
use crate::text::yaml::typed_scalar;

/// An anchor is known by its place in the old text.
#[derive(Default)]
pub struct Anchors<'a> {
    /// What each name means at this point of the new text.
    values: HashMap<&'a str, Value>,
    written: HashSet<usize>,
    /// Those whose value changed while an alias still needs the old one.
    pub missed: HashSet<usize>,
    /// Those that go to the first such alias, so that the later ones can stay.
    handed_on: HashSet<usize>,
}

impl Anchors<'_> {
    pub fn handing_on(handed_on: HashSet<usize>) -> Self {
        Self { handed_on, ..Self::default() }
    }
}

impl<'a> Editor<'a> {
    /// Leaves out an anchor that is now elsewhere, and the tag of a value that goes. Gives the anchor if it stays.
    pub(super) fn keep_properties(&mut self, node: &SyntaxNode, keeps_tag: bool) -> Option<(usize, &'a str)> {
        let Anchors { written, handed_on, .. } = &self.anchors;
        let has_moved = |anchor: &Range<usize>| written.contains(&anchor.start) || handed_on.contains(&anchor.start);
        let moved = node.anchor.clone().filter(has_moved);
        let kept = node.anchor.clone().filter(|_| moved.is_none());
        let mut left_out: Vec<_> = moved.into_iter().chain(node.tag.clone().filter(|_| !keeps_tag)).collect();
        left_out.sort_by_key(|range| range.start);
        for range in left_out {
            self.copy_to(range.start);
            self.at = range.end;
            // One of the spaces around it goes too.
            if self.out.trim_end_matches(' ').ends_with([':', '-']) {
                self.out.truncate(self.out.trim_end_matches(' ').len());
            } else if self.tree.text[range.end..].starts_with(' ') {
                self.at += 1;
            }
        }
        kept.map(|anchor| (anchor.start, self.source(anchor.start + 1..anchor.end)))
    }

    pub(super) fn define(&mut self, (anchor, name): (usize, &'a str), value: &Value) {
        self.anchors.written.insert(anchor);
        self.anchors.values.insert(name, value.clone());
    }

    pub(super) fn alias(
        &mut self,
        node: &'a SyntaxNode<'a>,
        target: Option<usize>,
        new: &Value,
        is_unchanged: bool,
        place: ValuePosition,
    ) {
        let name = self.alias_name(node);
        if self.anchors.values.get(name).is_some_and(|value| is_same(value, new)) {
            return;
        }
        match target.filter(|_| is_unchanged) {
            Some(anchor) if !self.anchors.written.contains(&anchor) => {
                self.replace(node, Some(&format!("&{name}")), new, place);
                self.define((anchor, name), new);
            }
            missed => {
                self.anchors.missed.extend(missed);
                self.replace(node, None, new, place);
            }
        }
    }

    fn alias_name(&self, node: &SyntaxNode) -> &'a str {
        self.source(node.span.start + 1..node.span.end)
    }

    /// What each merge key brings in now, by its index. It is `None` where an anchor has gone.
    pub(super) fn merged(&self, entries: &[SyntaxEntry]) -> HashMap<usize, Option<Value>> {
        let merge_keys = entries.iter().enumerate().filter(|(_, it)| self.tree.syntax == Syntax::Yaml && it.is_merge());
        let is_mapping =
            |value: &Value| value.as_array().map_or(value.is_object(), |all| all.iter().all(Value::is_object));
        merge_keys.map(|(index, entry)| (index, self.meaning(&entry.value).filter(is_mapping))).collect()
    }

    /// What the node would mean if it were copied here.
    fn meaning(&self, node: &SyntaxNode) -> Option<Value> {
        Some(match &node.kind {
            SyntaxKind::Alias(_) => self.anchors.values.get(self.alias_name(node))?.clone(),
            SyntaxKind::Scalar(quoting, text) => {
                let is_text =
                    *quoting != Quoting::Plain || node.tag.clone().is_some_and(|tag| self.source(tag) == "!!str");
                typed_scalar(text).filter(|_| !is_text).unwrap_or_else(|| text.as_ref().into())
            }
            SyntaxKind::Collection(list) if !list.is_map => {
                list.entries.iter().map(|entry| self.meaning(&entry.value)).collect::<Option<_>>()?
            }
            SyntaxKind::Collection(mapping) => {
                let mut members = Map::new();
                for entry in &mapping.entries {
                    let value = self.meaning(&entry.value)?;
                    if entry.is_merge() {
                        members_of(&value).for_each(|(key, member)| _ = members.entry(key).or_insert(member.clone()));
                    } else {
                        members.insert(entry.name()?.to_owned(), value);
                    }
                }
                members.into()
            }
        })
    }
}
