//! Which parameter of one schema is which of another. A schema gives its properties no ids, so this goes by evidence.

use std::collections::{HashMap, HashSet};

use crate::schema::list::ParameterRow;

/// What became of one object's parameters.
#[derive(Default)]
pub struct Changes {
    pub renamed: HashMap<String, String>,
    pub removed: HashSet<String>,
    pub added: Vec<String>,
    /// By the old name of the parameter that has them.
    pub inside: HashMap<String, Changes>,
}

/// Says that an old name and a new one fill the same place in the request.
pub type SameSlot<'a> = &'a dyn Fn(&str, &str) -> bool;

pub fn changes(old: &[ParameterRow], new: &[ParameterRow], same_slot: SameSlot<'_>) -> Changes {
    let mut pairs = Pairs { old, new, became: vec![None; old.len()], taken: vec![false; new.len()] };
    // One parameter may have taken the name that another gave up. Its own description, in its old row, tells.
    for (index, (was, is)) in old.iter().zip(new).enumerate() {
        let has_own_description = || old.iter().filter(|row| row.description == was.description).count() == 1;
        if was.name != is.name && !was.description.is_empty() && is_alike(was, is) && has_own_description() {
            pairs.join(index, index);
        }
    }
    let by_name: HashMap<_, _> = new.iter().enumerate().map(|(index, row)| (&row.name, index)).collect();
    for (index, row) in old.iter().enumerate() {
        by_name.get(&row.name).into_iter().for_each(|namesake| pairs.join(index, *namesake));
    }
    pairs.join_where(|was, is| same_slot(&was.name, &is.name));
    pairs.join_where(|was, is| !was.description.is_empty() && is_alike(was, is));

    let mut unsure = HashSet::new();
    for (index, was) in old.iter().enumerate() {
        let Some(successor) = pairs.successor(index) else { continue };
        let is = &new[successor];
        // The list adds rows at its end, so only there can a newcomer stand where a removed row stood.
        let is_last = !pairs.taken[successor..].contains(&true);
        if !is_last || (was.kind == is.kind && is_reworded(&was.description, &is.description)) {
            pairs.join(index, successor);
        } else if was.description.is_empty() || !is.description.is_empty() {
            unsure.insert(index);
        }
    }

    let added = new.iter().zip(&pairs.taken).filter(|(_, taken)| !**taken).map(|(row, _)| row.name.clone());
    let mut found = Changes { added: added.collect(), ..Changes::default() };
    for (index, (was, became)) in old.iter().zip(&pairs.became).enumerate() {
        let Some(is) = became.map(|index| &new[index]) else {
            // A value that may still be wanted stays where its user can see it.
            found.removed.extend((!unsure.contains(&index)).then(|| was.name.clone()));
            continue;
        };
        if was.name != is.name {
            found.renamed.insert(was.name.clone(), is.name.clone());
        }
        if let (Some(old), Some(new)) = (&was.children, &is.children) {
            found.inside.insert(was.name.clone(), changes(old, new, &|_, _| false));
        }
    }
    found
}

struct Pairs<'a> {
    old: &'a [ParameterRow],
    new: &'a [ParameterRow],
    /// For each old row, its new one.
    became: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairs<'_> {
    fn join(&mut self, was: usize, is: usize) {
        if self.became[was].is_none() && !self.taken[is] {
            (self.became[was], self.taken[is]) = (Some(is), true);
        }
    }

    fn join_where(&mut self, are_one: impl Fn(&ParameterRow, &ParameterRow) -> bool) {
        let free: Vec<_> = (0..self.new.len()).filter(|is| !self.taken[*is]).collect();
        for was in 0..self.old.len() {
            let fits = |is: &&usize| !self.taken[**is] && are_one(&self.old[was], &self.new[**is]);
            if let Some(is) = self.became[was].is_none().then(|| free.iter().find(fits)).flatten() {
                self.join(was, *is);
            }
        }
    }

    /// The new row that stands where this old one stood, if neither has a match.
    fn successor(&self, was: usize) -> Option<usize> {
        if self.became[was].is_some() {
            return None;
        }
        let place = self.became[..was].iter().rev().find_map(|above| *above).map_or(0, |above| above + 1);
        let is = self.new.get(place).filter(|_| !self.taken[place])?;
        // Of several rows that went from one place, a later one may be the better match.
        let rivals = (was + 1..self.old.len()).take_while(|row| self.became[*row].is_none());
        let newcomers = self.taken[place..].iter().take_while(|taken| !**taken).count();
        let rivals: Vec<_> = rivals.map(|row| likeness(&self.old[row], is)).collect();
        let is_outdone = rivals.len() >= newcomers && rivals.iter().any(|rival| *rival > likeness(&self.old[was], is));
        (!is_outdone).then_some(place)
    }
}

fn is_alike(was: &ParameterRow, is: &ParameterRow) -> bool {
    was.kind == is.kind && was.description == is.description
}

fn likeness(was: &ParameterRow, is: &ParameterRow) -> (bool, bool, bool) {
    (was.kind == is.kind, is.name.contains(&was.name) || was.name.contains(&is.name), was.required == is.required)
}

/// The new description has at least half of the old one's longer words.
fn is_reworded(old: &str, new: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| word.chars().count() > 3).map(str::to_lowercase).collect()
    };
    let (before, now) = (words(old), words(new));
    old.is_empty() || (!before.is_empty() && before.intersection(&now).count() * 2 >= before.len())
}
