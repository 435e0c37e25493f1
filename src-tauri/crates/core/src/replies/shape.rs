//! A reply's fields, to choose from: the items of each list are merged into one shape.

use std::{borrow::Cow, iter, sync::Arc};

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::{
    outline::{Folds, Outline, TreeLine, TreeMatch, TreePage},
    pointer::{self, Step},
    ticks::Tick,
    tree::{Glimpse, ReplyTree, in_any_case},
};
use crate::{cost::TokenStarts, json::unquoted, limits, model::ReplyFields};

/// All the values at one pointer.
pub(super) struct ShapeField {
    pub step: Step,
    parent: usize,
    pub children: Vec<usize>,
    /// In the tree.
    nodes: Vec<u32>,
    /// The one that stands for them.
    sample: u32,
    objects: usize,
}

pub struct ReplyShape {
    tree: Arc<ReplyTree>,
    /// The first is the reply itself.
    pub(super) fields: Vec<ShapeField>,
    /// A list's items have no row of their own: their fields stand under the list's.
    outline: Outline,
    /// The field of each node of the outline.
    pub(super) shown: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FieldRow {
    pub line: TreeLine,
    /// `None` stands for every member of an object that has too many to list.
    pub key: Option<String>,
    pub value: Glimpse,
    pub pointer: String,
    /// How many objects have it, and of how many, unless all do.
    pub share: Option<(usize, usize)>,
    pub tick: Tick,
}

impl ReplyShape {
    pub fn new(tree: Arc<ReplyTree>) -> Self {
        let mut shape = Self { tree: tree.clone(), fields: Vec::new(), outline: Outline::default(), shown: Vec::new() };
        shape.add(&tree, Step::Every, (0, 0), vec![0], true, &mut { limits::SHAPE_FIELDS });
        shape
    }

    /// Adds the field that has these nodes of the tree. `room` is how many more fields may be listed.
    fn add(
        &mut self,
        tree: &ReplyTree,
        step: Step,
        (parent, depth): (usize, usize),
        nodes: Vec<u32>,
        has_row: bool,
        room: &mut usize,
    ) {
        let starts_with = |node: &u32, byte| tree.member(*node).1.peek() == byte;
        let objects = nodes.iter().filter(|node| starts_with(node, b'{')).count();
        let has_lists = nodes.iter().any(|node| starts_with(node, b'['));
        let is_telling = |node: &&u32| {
            let mut cursor = tree.member(**node).1;
            let (is_container, token) = (cursor.is_at_open(), cursor.token());
            if is_container { !cursor.is_at_close() } else { token != "null" && token != r#""""# }
        };
        let sample = *nodes.iter().find(is_telling).unwrap_or(&nodes[0]);
        let index = self.fields.len();
        let row = has_row.then(|| self.outline.begin());
        self.shown.extend(row.map(|_| index));

        // A `*` meant for a list's items would take an object's members too, so what is both is chosen whole.
        let can_split = depth < limits::SHAPE_DEPTH && (objects > 0) != has_lists;
        let mut parts = if can_split { parts(tree, &nodes, has_lists) } else { Vec::new() };
        match room.checked_sub(parts.len()) {
            Some(left) => *room = left,
            None => parts.clear(),
        }
        self.fields.push(ShapeField { step, parent, children: Vec::new(), nodes, sample, objects });
        for (step, nodes) in parts {
            let child = self.fields.len();
            self.fields[index].children.push(child);
            self.add(tree, step, (index, depth + 1), nodes, !has_lists, room);
        }
        row.into_iter().for_each(|row| self.outline.close(row));
    }

    /// For each row's node, the tokens of all its values as a model gets chosen fields: with no idle space.
    pub fn tokens(&self, is_wanted: impl Fn() -> bool) -> Option<Vec<usize>> {
        let tree = self.tree.compact()?;
        let starts = TokenStarts::new(&tree.text, is_wanted)?;
        let sum = |nodes: &[u32]| nodes.iter().filter_map(|node| tree.tokens(*node, &starts)).sum::<usize>();
        Some(self.shown.iter().map(|field| sum(&self.fields[*field].nodes)).collect())
    }

    /// The fields from the reply's own down to this one.
    pub(super) fn way_to(&self, field: usize) -> Vec<usize> {
        let upward = iter::successors(Some(field), |field| Some(self.fields[*field].parent));
        let mut way: Vec<_> = upward.take_while(|field| *field > 0).collect();
        way.reverse();
        way
    }

    pub(super) fn steps_to(&self, field: usize) -> Vec<Step> {
        self.way_to(field).into_iter().map(|field| self.fields[field].step.clone()).collect()
    }

    pub fn rows(&self, reply: &ReplyFields, folds: &Folds, first: usize, count: usize) -> TreePage<FieldRow> {
        let chosen = pointer::valid_of(reply);
        self.outline.page(folds, first, count, |line| {
            let index = self.shown[line.node as usize];
            let (field, steps) = (&self.fields[index], self.steps_to(index));
            let (mut value, among) = (self.tree.glimpse(field.sample), self.fields[field.parent].objects);
            if value.kind == "object" && field.children.iter().any(|it| self.fields[*it].step != Step::Every) {
                value.count = field.children.len();
            }
            let is_named = field.step != Step::Every;
            FieldRow {
                line,
                key: self.tree.shown_key(field.sample).filter(|_| is_named),
                value,
                pointer: pointer::write(&steps),
                share: (is_named && field.nodes.len() < among).then_some((field.nodes.len(), among)),
                tick: Tick::of(&steps, &chosen),
            }
        })
    }

    /// Looks in what the rows show: keys and samples.
    pub fn find(&self, folds: Folds, query: &str, number: i64) -> Option<TreeMatch> {
        let wanted = in_any_case(query)?;
        let sample = |node: &u32| self.fields[self.shown[*node as usize]].sample;
        self.outline.find(folds, number, |node| self.tree.matches(sample(node), &wanted))
    }
}

/// What these objects or lists hold, by the step that leads to it. So many keys are ids, not fields, and merge as items do.
fn parts(tree: &ReplyTree, nodes: &[u32], are_lists: bool) -> Vec<(Step, Vec<u32>)> {
    let children = || nodes.iter().flat_map(|node| tree.outline.children(*node));
    let mut by_key = IndexMap::<Cow<str>, Vec<u32>>::new();
    let are_fields = !are_lists
        && children().all(|child| {
            by_key.entry(tree.member(child).0.map(unquoted).unwrap_or_default()).or_default().push(child);
            by_key.len() <= limits::SHAPE_KEYS
        });
    if are_fields {
        return by_key.into_iter().map(|(key, nodes)| (Step::Named(key.into_owned()), nodes)).collect();
    }
    Vec::from_iter(children().next().map(|_| (Step::Every, children().collect())))
}
