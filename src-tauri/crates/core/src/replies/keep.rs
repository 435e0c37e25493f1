//! A tool's `reply.keep`: one pass over the reply copies the chosen fields, digit for digit and in the reply's order.

use std::{collections::HashMap, iter};

use super::pointer::{self, Step};
use crate::{
    Finding, Result,
    json::{Cursor, compact_pieces, unquoted},
    limits, message,
    model::CallResult,
};

pub const FIELD: &str = "reply.keep";
/// How many pointers a finding names.
const NAMED: usize = 10;
/// What the model reads in place of JSON from which no fields can be taken.
const BROKEN: &str = "The endpoint accepted the call, but its reply is not valid JSON and is left out.";

/// The pointers, with their common starts joined. The first fork is the reply's root.
pub struct Keep<'p> {
    pointers: &'p [String],
    forks: Vec<Fork>,
    /// Where each pointer ends.
    ends: Vec<usize>,
}

#[derive(Default)]
struct Fork {
    parent: usize,
    named: HashMap<String, usize>,
    every: Option<usize>,
    is_end: bool,
}

pub struct KeptFields<'p> {
    pub text: String,
    pub unmatched: Vec<&'p str>,
}

/// What is wrong with the pointers before any call.
pub fn findings(pointers: Option<&[String]>) -> Vec<Finding> {
    let Some(pointers) = pointers else { return Vec::new() };
    let too_many = (pointers.len() > limits::KEPT_POINTERS)
        .then(|| message!("reply-keep-too-many", count = limits::KEPT_POINTERS));
    let errors = too_many.into_iter().chain(pointers.iter().filter_map(|it| pointer::parse(it).err())).take(NAMED);
    let empty = pointers.is_empty().then(|| message!("reply-keep-empty").warning());
    errors.map(|error| error.error()).chain(empty).map(|finding| finding.in_field(FIELD)).collect()
}

impl<'p> Keep<'p> {
    pub fn new(pointers: &'p [String]) -> Result<Self> {
        if let Some(problem) = findings(Some(pointers)).into_iter().find(Finding::is_error) {
            return Err(problem.into());
        }
        let (mut forks, mut ends) = (vec![Fork::default()], Vec::new());
        for written in pointers {
            let mut parent = 0;
            for step in pointer::parse(written)? {
                let new = forks.len();
                let next = match step {
                    Step::Every => *forks[parent].every.get_or_insert(new),
                    Step::Named(name) => *forks[parent].named.entry(name).or_insert(new),
                };
                forks.extend((next == new).then(|| Fork { parent, ..Fork::default() }));
                parent = next;
            }
            forks[parent].is_end = true;
            ends.push(parent);
        }
        Ok(Self { pointers, forks, ends })
    }

    /// `None` if the text is not a JSON object or list.
    pub fn of(&self, text: &str) -> Option<KeptFields<'p>> {
        let cursor = Cursor::in_container(text)?;
        let (reached, vacant) = (vec![false; self.forks.len()], vec![false; self.forks.len()]);
        let mut pass = Pass { forks: &self.forks, cursor, kept: String::new(), open: vec![0], reached, vacant };
        pass.value(0, true);
        let is_met = |end: usize| {
            let mut way = iter::successors(Some(end), |fork| (*fork > 0).then(|| self.forks[*fork].parent));
            pass.reached[end] || way.any(|fork| pass.vacant[fork])
        };
        let unmatched = self.pointers.iter().zip(&self.ends).filter(|(_, end)| !is_met(**end));
        let unmatched = unmatched.map(|(pointer, _)| pointer.as_str()).collect();
        Some(KeptFields { text: pass.kept, unmatched })
    }

    /// Narrows a successful result, and says what the user should know of that. An error stays whole.
    pub fn narrow(&self, result: &mut CallResult) -> Option<Finding> {
        let text = result.model_text.as_mut().filter(|text| result.ok && !text.trim().is_empty())?;
        let said = match self.of(text) {
            // One `NaN`, or a line of debug output, must not hand over the fields that were not chosen.
            None if text.trim_start().starts_with(['{', '[']) || text.contains("{\"") => {
                BROKEN.clone_into(text);
                message!("reply-keep-broken-json")
            }
            None => message!("reply-keep-not-json"),
            Some(KeptFields { text: kept, unmatched }) => {
                *text = kept;
                let more = if unmatched.len() > NAMED { ", …" } else { "" };
                let pointers = unmatched[..unmatched.len().min(NAMED)].join(", ") + more;
                match unmatched.len() {
                    _ if self.pointers.is_empty() => message!("reply-keep-empty"),
                    0 => return None,
                    all if all == self.pointers.len() => message!("reply-keep-none-matched", pointers = pointers),
                    _ => message!("reply-keep-unmatched", pointers = pointers),
                }
            }
        };
        Some(said.warning().in_field(FIELD))
    }
}

struct Pass<'k, 't> {
    forks: &'k [Fork],
    cursor: Cursor<'t>,
    kept: String,
    /// The forks that lead to each value that the cursor is inside, one level after another.
    open: Vec<usize>,
    /// For each fork, whether the reply has a value there.
    reached: Vec<bool>,
    /// The reply has null there, or no items, which is an answer for all that lies beyond.
    vacant: Vec<bool>,
}

impl Pass<'_, '_> {
    /// Takes the value that `open[first..]` lead to, and says whether it wrote it. Without `writes` it only notes what
    /// the pointers meet.
    fn value(&mut self, first: usize, writes: bool) -> bool {
        let (forks, mut ahead) = (self.forks, self.cursor);
        let is_null = ahead.peek() == b'n';
        let is_empty = ahead.peek() == b'[' && {
            ahead.token();
            ahead.is_at_close()
        };
        let (mut is_whole, mut goes_on) = (is_null, false);
        for index in &self.open[first..] {
            let fork = &forks[*index];
            is_whole |= fork.is_end;
            goes_on |= fork.every.is_some() || !fork.named.is_empty();
            self.reached[*index] = true;
            self.vacant[*index] |= is_null;
            if let Some(every) = fork.every.filter(|_| is_empty) {
                self.vacant[every] = true;
            }
        }
        let mut start = self.cursor;
        let is_entered = goes_on && start.is_at_open() || first == 0;
        if is_entered {
            self.members(first, writes && !is_whole);
        }
        if writes && is_whole || !is_entered {
            let text = start.value();
            self.cursor = start;
            if writes && is_whole {
                self.kept.extend(compact_pieces(text));
            }
        }
        writes && (is_whole || is_entered)
    }

    fn members(&mut self, first: usize, writes: bool) {
        let (bracket, last) = (self.cursor.token(), self.open.len());
        let has_names = self.open[first..].iter().any(|fork| !self.forks[*fork].named.is_empty());
        if writes {
            self.kept.push_str(bracket);
        }
        let (empty, mut place) = (self.kept.len(), 0_usize);
        while !self.cursor.is_at_close() {
            let key = (bracket == "{").then(|| self.cursor.token());
            let name = has_names.then(|| key.map_or_else(|| place.to_string().into(), unquoted));
            place += 1;
            for index in first..last {
                let fork = &self.forks[self.open[index]];
                self.open.extend(fork.every);
                self.open.extend(name.as_deref().and_then(|name| fork.named.get(name)));
            }
            if self.open.len() == last {
                self.cursor.value();
                continue;
            }
            let before = self.kept.len();
            if writes {
                self.kept.extend((before > empty).then_some(","));
                self.kept.extend(key.into_iter().flat_map(|key| [key, ":"]));
            }
            if !self.value(last, writes) {
                self.kept.truncate(before);
            }
            self.open.truncate(last);
        }
        let bracket = self.cursor.token();
        if writes {
            self.kept.push_str(bracket);
        }
    }
}
