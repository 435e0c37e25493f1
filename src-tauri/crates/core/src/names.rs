//! Names that a platform takes, made from names that it does not.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

use crate::platforms::NameRule;

/// One valid name for each of `names`, all distinct and the same on every run. A valid name is kept.
pub fn valid_and_distinct(names: &[&str], rule: NameRule) -> Vec<String> {
    let is_valid = |name: &str| rule.problem(name).is_none();
    let spelled: Vec<_> =
        names.iter().map(|name| if is_valid(name) { (*name).to_owned() } else { spell(name, rule) }).collect();
    let mut sources: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (name, spelling) in names.iter().zip(&spelled) {
        sources.entry(spelling).or_default().insert(name);
    }
    // The mark comes from the original name, not its position, so reordering a file renames nothing.
    let wanted: Vec<_> = (names.iter().zip(&spelled))
        .map(|(name, spelling)| {
            let is_ambiguous = sources[spelling.as_str()].len() > 1 && name != spelling;
            if is_ambiguous || spelling.len() > rule.longest {
                with_suffix(spelling, &hex::encode(&Sha256::digest(name)[..3]), rule)
            } else {
                spelling.clone()
            }
        })
        .collect();
    number_repeats(&wanted, rule)
}

/// The first of each name keeps it.
fn number_repeats(names: &[String], rule: NameRule) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    (names.iter())
        .map(|name| {
            let number = last_numbers.entry(name).or_default();
            loop {
                *number += 1;
                if *number == 1 {
                    return name.clone();
                }
                let numbered = with_suffix(name, &number.to_string(), rule);
                if taken.insert(numbered.clone()) {
                    return numbered;
                }
            }
        })
        .collect()
}

/// The first of `name_2`, `name_3`, … that is not taken.
pub fn numbered(name: &str, rule: NameRule, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let mut numbered = (2..).map(|number: usize| with_suffix(name, &number.to_string(), rule));
    numbered.find(|name| !is_taken(name)).expect("the numbers never end")
}

fn with_suffix(name: &str, suffix: &str, rule: NameRule) -> String {
    format!("{}_{suffix}", &name[..name.floor_char_boundary(rule.longest - suffix.len() - 1)])
}

/// The name in the rule's letters, at any length. A phrase becomes snake case; an identifier keeps its case.
fn spell(name: &str, rule: NameRule) -> String {
    let is_phrase = !name.is_ascii() || name.trim().contains(' ');
    let mut latin = deunicode::deunicode(name).replace('\'', "");
    if is_phrase || !rule.upper_case {
        latin.make_ascii_lowercase();
    }
    let words: Vec<_> = (latin.split(|letter| !rule.allows(letter)))
        .filter(|word| word.contains(|letter: char| letter.is_ascii_alphanumeric()))
        .collect();
    if words.is_empty() { "tool".to_owned() } else { words.join("_") }
}
