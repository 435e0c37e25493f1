//! The entries that a collection is to have, each with the entry of the text that it comes from.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{Matching, SyntaxEntry, is_same, pair};
use crate::text::yaml_writer::{LONGEST_SIMPLE_KEY, double_quoted};

type Members = Map<String, Value>;

pub struct EntrySlot<'v> {
    /// The entry's index and its old value.
    pub from: Option<(usize, &'v Value)>,
    pub key: Option<&'v str>,
    pub value: &'v Value,
}

impl EntrySlot<'_> {
    pub fn index(&self) -> Option<usize> {
        self.from.map(|(index, _)| index)
    }
}

pub fn of_list<'v>(old: &'v [Value], new: &'v [Value], matching: Matching) -> Vec<EntrySlot<'v>> {
    let slot =
        |(index, value): (Option<usize>, _)| EntrySlot { from: index.map(|at| (at, &old[at])), key: None, value };
    pair(old, new, matching).into_iter().zip(new).map(slot).collect()
}

/// `merged` has what each merge key now brings in, by its index.
pub fn of_map<'v>(
    entries: &'v [SyntaxEntry],
    old: &'v Members,
    new: &'v Members,
    merged: &'v HashMap<usize, Option<Value>>,
    matching: Matching,
) -> Option<Vec<EntrySlot<'v>>> {
    let mut own = HashMap::new();
    for (index, entry) in entries.iter().enumerate().filter(|(index, _)| !merged.contains_key(index)) {
        own.insert(entry.name()?, (index, old.get(entry.name()?)?));
    }
    if !merged.is_empty()
        && let Some(slots) = with_merge_keys(entries, &own, new, merged, matching)
    {
        return Some(slots);
    }
    let slot = |(key, value): (&'v String, _)| EntrySlot { from: own.remove(key.as_str()), key: Some(key), value };
    let mut slots: Vec<_> = new.iter().map(slot).collect();
    if matching.has_free_keys && !own.is_empty() {
        find_renamed(&mut slots, own.into_values().collect());
    }
    // What a merge key brought in is spelled out, and the first of it takes over its comments.
    let merge_keys = (0..entries.len()).filter(|index| merged.contains_key(index));
    for (slot, index) in slots.iter_mut().filter(|slot| slot.from.is_none()).zip(merge_keys) {
        slot.from = Some((index, &Value::Null));
    }
    Some(slots)
}

/// A new key with the value of one that has gone is that one, unless it is so long that it needs other syntax.
fn find_renamed<'v>(slots: &mut [EntrySlot<'v>], mut gone: Vec<(usize, &'v Value)>) {
    gone.sort_by_key(|(index, _)| *index);
    let mut by_value = HashMap::<_, VecDeque<_>>::new();
    gone.into_iter().for_each(|from| by_value.entry(from.1.to_string()).or_default().push_back(from));
    let is_short = |key: &str| double_quoted(key).len() <= LONGEST_SIMPLE_KEY;
    for slot in slots.iter_mut().filter(|slot| slot.from.is_none() && slot.key.is_some_and(is_short)) {
        slot.from = by_value.get_mut(&slot.value.to_string()).and_then(VecDeque::pop_front);
    }
}

/// The merge keys stay, and what differs from them is overridden. That cannot take a key away, nor move it.
fn with_merge_keys<'v>(
    entries: &'v [SyntaxEntry],
    own: &HashMap<&str, (usize, &'v Value)>,
    new: &'v Members,
    merged: &'v HashMap<usize, Option<Value>>,
    matching: Matching,
) -> Option<Vec<EntrySlot<'v>>> {
    let (mut slots, mut inherited, mut order) = (Vec::new(), HashMap::new(), IndexSet::new());
    for (index, entry) in entries.iter().enumerate() {
        let key = entry.name()?;
        if let Some(value) = merged.get(&index) {
            let value = value.as_ref()?;
            for (key, member) in members_of(value) {
                new.get(key)?;
                inherited.entry(key).or_insert(member);
                order.insert(key.as_str());
            }
            slots.push(EntrySlot { from: Some((index, value)), key: Some(key), value });
        } else if let Some(value) = new.get(key) {
            order.insert(key);
            slots.push(EntrySlot { from: own.get(key).copied(), key: Some(key), value });
        }
    }
    for (key, value) in new.iter().filter(|(key, _)| !own.contains_key(key.as_str())) {
        if !inherited.get(key).is_some_and(|member| is_same(member, value)) {
            order.insert(key);
            slots.push(EntrySlot { from: None, key: Some(key), value });
        }
    }
    (!matching.has_free_keys || order.into_iter().eq(new.keys().map(String::as_str))).then_some(slots)
}

/// Those of a merge key's mapping, or of each in its list.
pub fn members_of(merged: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let sources = merged.as_array().map_or(std::slice::from_ref(merged), Vec::as_slice);
    sources.iter().filter_map(Value::as_object).flatten()
}
