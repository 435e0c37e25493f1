//! Which item of a list before a change is which after it.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Matching {
    /// What an item is known by, the surest first.
    pub marks: &'static [fn(&Value) -> Option<String>],
    /// An item that stands where another has gone is that one, changed.
    pub by_place: bool,
    /// A mapping's keys are the author's own: their order counts, and one can be renamed.
    pub has_free_keys: bool,
}

/// Equal, with the keys in the same order.
pub fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(one, other)| one.0 == other.0 && is_same(one.1, other.1))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        _ => one == other,
    }
}

/// For each new item, the index of the old one that it is.
pub fn pair(old: &[Value], new: &[Value], matching: Matching) -> Vec<Option<usize>> {
    let are_same = |(old, new): &(&Value, &Value)| is_same(old, new);
    let start = old.iter().zip(new).take_while(are_same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(are_same).count();
    let unknown = (start..new.len() - end).map(|_| None);
    let mut pairs: Vec<_> = (0..start).map(Some).chain(unknown).chain((old.len() - end..old.len()).map(Some)).collect();
    let mut is_free: Vec<_> = (0..old.len()).map(|index| (start..old.len() - end).contains(&index)).collect();
    for mark in matching.marks {
        let mut marked = HashMap::<_, VecDeque<_>>::new();
        for (index, item) in old.iter().enumerate().filter(|(index, _)| is_free[*index]) {
            mark(item).into_iter().for_each(|mark| marked.entry(mark).or_default().push_back(index));
        }
        for (pair, item) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = mark(item).and_then(|mark| marked.get_mut(&mark)?.pop_front());
            pair.iter().for_each(|index| is_free[*index] = false);
        }
    }
    let mut next = 0;
    for pair in pairs.iter_mut().filter(|_| matching.by_place) {
        if pair.is_none() && is_free.get_mut(next).is_some_and(std::mem::take) {
            *pair = Some(next);
        }
        next = pair.map_or(next, |index| index + 1);
    }
    pairs
}

/// For each of `count` old entries, whether it keeps its place. As many do as the new `order` allows.
pub fn staying(order: impl Iterator<Item = usize>, count: usize) -> Vec<bool> {
    // The least index that ends a rising run of each length.
    let (mut ends, mut before) = (Vec::new(), vec![None; count]);
    for index in order {
        let length = ends.partition_point(|end| *end < index);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut stays = vec![false; count];
    std::iter::successors(ends.last().copied(), |index| before[*index]).for_each(|index| stays[index] = true);
    stays
}
