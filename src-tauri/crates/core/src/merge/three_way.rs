//! The merge itself, over trees.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{
    FieldChange, FieldChangeKind, MergeChoices, MergeSide,
    guards::loosens,
    schemas,
    tree::{self, Node, identical},
};

#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    pub base: &'a Value,
    pub mine: &'a Value,
    pub theirs: &'a Value,
    /// Other upstreams' words. Where mine is one of these, it is not the user's own.
    pub unedited: &'a [Value],
    /// Even what only they have changed is a question.
    pub asks_all: bool,
    /// Tells apart the questions about different tools.
    pub scope: &'a str,
    pub choices: &'a MergeChoices,
}

pub(super) struct Outcome {
    pub merged: Value,
    /// Theirs, but for the pending fields, which stay as they were so that they are asked about again.
    pub next_base: Value,
    pub changes: Vec<FieldChange>,
}

/// A field's base, mine and theirs. Each may be absent.
type Three<'a> = [Option<&'a Value>; 3];

pub(super) fn three_way(sides: Sides) -> Outcome {
    let mut walk = Walk { sides, path: Vec::new(), changes: Vec::new() };
    let [merged, next_base] = walk.field([Some(sides.base), Some(sides.mine), Some(sides.theirs)]);
    let mut merged = merged.unwrap_or_default();
    for key in ["input_schema", "output_schema"] {
        if let Some(schema) = merged.get_mut(key) {
            schemas::keep_used_definitions(schema, [&sides.mine[key], &sides.theirs[key]]);
        }
    }
    Outcome { merged, next_base: next_base.unwrap_or_default(), changes: walk.changes }
}

struct Walk<'a> {
    sides: Sides<'a>,
    path: Vec<&'a str>,
    changes: Vec<FieldChange>,
}

impl<'a> Walk<'a> {
    /// Gives the merged value and the next base.
    fn field(&mut self, three: Three<'a>) -> [Option<Value>; 2] {
        let [base, mine, theirs] = three;
        if is_identical(mine, theirs) {
            return [mine.cloned(), theirs.cloned()];
        }
        let all = |is: fn(&Value) -> bool| three.iter().flatten().all(|value| is(value));
        let present = base.zip(mine).zip(theirs).filter(|_| all(Value::is_object));
        match (tree::node_of(&self.path, &three), present) {
            (Node::Record, Some(_)) => self.members(three).map(|members| Some(members.into())),
            (Node::Schema, Some(((base, mine), theirs)))
                if !self.sides.asks_all && schemas::are_akin(base, mine, theirs) =>
            {
                let [mut merged, next_base] = self.members(three);
                schemas::drop_orphaned_requirements(&mut merged, [mine, theirs]);
                [Some(merged.into()), Some(next_base.into())]
            }
            (Node::Members, _) if all(Value::is_object) => {
                let [merged, next_base] = self.members(three);
                let unless_empty = |members: Map<_, _>, side: Option<_>| {
                    (!members.is_empty() || side.is_some()).then(|| members.into())
                };
                [unless_empty(merged, if mine == base { theirs } else { mine }), unless_empty(next_base, theirs)]
            }
            (Node::Set, _) if all(Value::is_array) && base != mine && base != theirs && mine != theirs => {
                let merged = merge_sets(three);
                self.record(FieldChangeKind::Changed, [mine, Some(&merged)], MergeSide::Theirs);
                [Some(merged), theirs.cloned()]
            }
            _ => self.leaf(three),
        }
    }

    fn members(&mut self, three: Three<'a>) -> [Map<String, Value>; 2] {
        let (mut merged, mut next_base) = (Map::new(), Map::new());
        let [base, mine, theirs] = three.map(keys);
        for key in in_order(&base, &mine, &theirs) {
            self.path.push(key);
            let [value, said] = self.field(three.map(|side| side?.get(key)));
            self.path.pop();
            merged.extend(value.map(|value| (key.to_owned(), value)));
            next_base.extend(said.map(|said| (key.to_owned(), said)));
        }
        let in_their_order = theirs.iter().filter_map(|key| next_base.swap_remove_entry(*key)).collect::<Vec<_>>();
        [merged, in_their_order.into_iter().chain(next_base).collect()]
    }

    fn leaf(&mut self, [base, mine, theirs]: Three) -> [Option<Value>; 2] {
        if mine == theirs {
            // They differ only in the order of their keys.
            return [if is_identical(base, mine) { theirs } else { mine }.cloned(), theirs.cloned()];
        }
        let path = &self.path;
        let is_edited = mine != base && self.sides.unedited.iter().all(|said| tree::at(said, path) != mine);
        let (kind, side) = match (mine, theirs) {
            _ if theirs == base => (FieldChangeKind::Kept, MergeSide::Mine),
            _ if loosens(path, mine, theirs) => (FieldChangeKind::Loosens, MergeSide::Mine),
            _ if self.sides.asks_all => (FieldChangeKind::Conflict, MergeSide::Mine),
            _ if is_edited => (
                FieldChangeKind::Conflict,
                if loosens(path, theirs, mine) { MergeSide::Theirs } else { MergeSide::Mine },
            ),
            (None, _) => (FieldChangeKind::Added, MergeSide::Theirs),
            (_, None) => (FieldChangeKind::Removed, MergeSide::Theirs),
            _ => (FieldChangeKind::Changed, MergeSide::Theirs),
        };
        let change = self.record(kind, [mine, theirs], side);
        let merged = if change.side == MergeSide::Mine { mine } else { theirs };
        [merged.cloned(), if change.is_pending() { base } else { theirs }.cloned()]
    }

    /// `side` holds unless it is a question that the user has answered.
    fn record(&mut self, kind: FieldChangeKind, [mine, theirs]: [Option<&Value>; 2], side: MergeSide) -> &FieldChange {
        let Sides { scope, choices, .. } = self.sides;
        let mut change = FieldChange {
            key: String::new(),
            field: self.path.first().copied().unwrap_or_default().to_owned(),
            item: tree::legible(&self.path, [self.sides.mine, self.sides.theirs]),
            kind,
            mine: shown(mine),
            theirs: shown(theirs),
            side,
            open: false,
        };
        if change.is_question() {
            change.key = hex::encode(&Sha256::digest(json!([scope, self.path, mine, theirs]).to_string())[..12]);
            let answer = choices.get(&change.key).copied();
            (change.side, change.open) = (answer.unwrap_or(side), answer.is_none());
        }
        self.changes.push_mut(change)
    }
}

fn is_identical(one: Option<&Value>, other: Option<&Value>) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| identical(one, other))
}

fn keys(object: Option<&Value>) -> IndexSet<&str> {
    object.and_then(Value::as_object).into_iter().flat_map(Map::keys).map(String::as_str).collect()
}

/// Their order, unless the user has one of their own. A key that only the other side has follows its neighbour there.
fn in_order<'k>(base: &IndexSet<&'k str>, mine: &IndexSet<&'k str>, theirs: &IndexSet<&'k str>) -> Vec<&'k str> {
    let is_reordered = |side: &IndexSet<&str>| !side.iter().filter_map(|key| base.get_index_of(key)).is_sorted();
    let is_mine_first = is_reordered(mine) || theirs.iter().eq(base);
    let (first, second) = if is_mine_first { (mine, theirs) } else { (theirs, mine) };
    let mut ranked: Vec<_> = first.iter().enumerate().map(|(rank, key)| (rank + 1, *key)).collect();
    let mut rank = if second.is_disjoint(first) { first.len() } else { 0 };
    for key in second {
        match first.get_index_of(key) {
            Some(index) => rank = index + 1,
            None => ranked.push((rank, key)),
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, key)| key).collect()
}

fn merge_sets(three: Three) -> Value {
    let [base, mine, theirs] = three.map(|side| side.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
    let kept = mine.iter().filter(|name| theirs.contains(name) || !base.contains(name));
    let added = theirs.iter().filter(|name| !mine.contains(name) && !base.contains(name));
    kept.chain(added).cloned().collect()
}

fn shown(value: Option<&Value>) -> Option<String> {
    match value? {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Object(members) if members.contains_key("uid") && !members.contains_key("type") => {
            shown(Some(&members.iter().filter(|(key, _)| *key != "uid").map(|(key, it)| (key, it.clone())).collect()))
        }
        other => Some(format!("{other:#}")),
    }
}
