//! What an entry has beyond what Tooldesk would write for it, and putting that back.
//!
//! A key goes back only if the entry still reads as the same tool. So an edit always wins, a default that was written
//! out stays written, and nothing of a deleted parameter returns.

use serde_json::{Map, Value};

/// How often one entry is read again. After many edits, what is still untried is left out and reported.
const MOST_TRIALS: usize = 400;

/// A header's value may be one of several kinds of reference, whose keys must not mix.
const WHOLE_MEMBERS: &str = "request_headers";

struct Key<'a> {
    path: Vec<&'a str>,
    value: &'a Value,
    /// The entry has nothing there.
    is_new: bool,
}

pub fn beyond(entry: &Value, written: &Value) -> Value {
    let mut others = Value::Object(Map::new());
    differences(entry, written, &mut Vec::new()).iter().for_each(|key| key.put_into(&mut others));
    others
}

/// Returns those of `names` that said something.
pub fn remove(others: &mut Value, names: &[&str]) -> Vec<String> {
    let removed = names.iter().filter_map(|name| others.as_object_mut()?.shift_remove_entry(*name));
    removed.filter(|(_, value)| !is_blank(value)).map(|(name, _)| name).collect()
}

/// Returns the paths of those that could not go back, and that no edit has replaced.
pub fn put_back(entry: &mut Value, others: &Value, reads_same: impl Fn(&Value) -> bool) -> Vec<String> {
    let keys = differences(others, entry, &mut Vec::new());
    let (mut waiting, mut left_out, mut trials) = (vec![&keys[..]], Vec::new(), 0..MOST_TRIALS);
    while let Some(some) = waiting.pop().filter(|some| !some.is_empty()) {
        let tried = trials.next().map(|_| {
            let mut tried = entry.clone();
            some.iter().for_each(|key| key.put_into(&mut tried));
            tried
        });
        match tried {
            Some(tried) if reads_same(&tried) => *entry = tried,
            Some(_) if some.len() > 1 => waiting.extend([&some[some.len() / 2..], &some[..some.len() / 2]]),
            _ => left_out.extend(some),
        }
    }
    let is_missed = |key: &&Key| key.is_new && key.value.is_object() && !is_blank(key.value) || trials.is_empty();
    left_out.into_iter().filter(is_missed).map(|key| key.path.join(".")).collect()
}

fn differences<'a>(ours: &'a Value, other: &Value, path: &mut Vec<&'a str>) -> Vec<Key<'a>> {
    let mut keys = Vec::new();
    for (name, value) in ours.as_object().into_iter().flatten() {
        let is_divisible = value.is_object() && path.last() != Some(&WHOLE_MEMBERS);
        path.push(name);
        match other.get(name) {
            Some(inner @ Value::Object(_)) if is_divisible => keys.extend(differences(value, inner, path)),
            Some(same) if same == value => {}
            known => keys.push(Key { path: path.clone(), value, is_new: known.is_none() }),
        }
        path.pop();
    }
    keys
}

impl Key<'_> {
    fn put_into(&self, entry: &mut Value) {
        *self.path.iter().fold(entry, |within, name| &mut within[name]) = self.value.clone();
    }
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.values().all(is_blank),
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || *other == false || other == "",
    }
}
