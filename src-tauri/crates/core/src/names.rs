//! Names that a platform or a vendor takes, made from names that it does not.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use crate::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameRule {
    pub longest: usize,
    /// What is allowed beside ASCII letters and digits.
    pub punctuation: &'static str,
    pub upper_case: bool,
}

impl NameRule {
    pub fn allows(&self, letter: char) -> bool {
        letter.is_ascii_lowercase()
            || letter.is_ascii_digit()
            || self.upper_case && letter.is_ascii_uppercase()
            || self.punctuation.contains(letter)
    }

    pub fn problem(&self, name: &str) -> Option<Message> {
        let letters = if self.upper_case { "A-Z a-z 0-9" } else { "a-z 0-9" };
        if name.is_empty() {
            Some(message!("name-missing"))
        } else if let Some(letter) = name.chars().find(|letter| !self.allows(*letter)) {
            Some(message!("name-character", character = letter, allowed = format!("{letters} {}", self.punctuation)))
        } else {
            (name.len() > self.longest).then(|| message!("name-too-long", length = name.len(), limit = self.longest))
        }
    }
}

/// A tool's name that every vendor takes.
pub const PORTABLE_TOOL: Rule =
    Rule { letters: NameRule { longest: 64, punctuation: "_-", upper_case: true }, letter_first: true };
/// An argument's name that every vendor takes.
pub const PORTABLE_ARGUMENT: Rule =
    Rule { letters: NameRule { longest: 64, punctuation: "_", upper_case: true }, letter_first: true };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub letters: NameRule,
    /// A name starts with a letter or an underscore.
    pub letter_first: bool,
}

impl From<NameRule> for Rule {
    fn from(letters: NameRule) -> Self {
        Self { letters, letter_first: false }
    }
}

impl Rule {
    fn starts_well(self, name: &str) -> bool {
        !self.letter_first || name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn problem(self, name: &str) -> Option<Message> {
        self.letters.problem(name).or_else(|| (!self.starts_well(name)).then(|| message!("lint-name-start")))
    }
}

/// One valid name for each of `names`, all distinct and the same on every run. A valid name is kept.
pub fn valid_and_distinct(names: &[&str], rule: impl Into<Rule>) -> Vec<String> {
    let rule = rule.into();
    respell(names, rule, |name| spell(name, rule.letters).unwrap_or_else(|| "tool".to_owned()))
}

/// A new name for each of a tool's arguments that some vendor refuses.
pub fn portable_arguments<'a>(names: impl IntoIterator<Item = &'a str>) -> IndexMap<String, String> {
    let (mut names, odd): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| PORTABLE_ARGUMENT.problem(name).is_none());
    if odd.is_empty() {
        return IndexMap::new();
    }
    let kept = names.len();
    names.extend(&odd);
    let made = respell(&names, PORTABLE_ARGUMENT, |name| {
        // In a filter such as `sent>=`, the sign is all that tells it from its neighbours.
        let signs = [("<=", "[lte]"), (">=", "[gte]"), ("!=", "[ne]"), ("<", "[lt]"), (">", "[gt]")];
        let worded = signs.iter().find_map(|(sign, word)| Some(format!("{}{word}", name.strip_suffix(sign)?)));
        spell(worded.as_deref().unwrap_or(name), PORTABLE_ARGUMENT.letters).unwrap_or_else(|| "argument".to_owned())
    });
    odd.into_iter().map(str::to_owned).zip(made.into_iter().skip(kept)).collect()
}

/// The names that a model has been told. It goes on using them, so each keeps its meaning while the things change.
#[derive(Default)]
pub struct Told {
    /// By the thing's own name, the oldest first. Things that have gone stay.
    names: IndexMap<String, String>,
    owners: HashMap<String, String>,
}

impl Told {
    /// The name to tell for each of `own`. One that is new here gets its `wanted` name, if that means nothing yet.
    pub fn assign(&mut self, own: &[&str], wanted: &[String], rule: Rule) -> Vec<String> {
        let present: HashSet<_> = own.iter().copied().collect();
        let reserved: HashSet<_> = wanted.iter().map(String::as_str).collect();
        let mut tell = |(own, wanted): (&&str, &String)| {
            if let Some(name) = self.names.get(*own) {
                return name.clone();
            }
            let name = match self.owners.get(wanted) {
                None => wanted.clone(),
                // The user has given it this very name, in place of the thing that had it.
                Some(owner) if own == wanted && !present.contains(owner.as_str()) => {
                    self.names.shift_remove(owner);
                    wanted.clone()
                }
                Some(_) => numbered(wanted, rule.letters, |it| self.owners.contains_key(it) || reserved.contains(it)),
            };
            self.names.insert((*own).to_owned(), name.clone());
            self.owners.insert(name.clone(), (*own).to_owned());
            name
        };
        own.iter().zip(wanted).map(&mut tell).collect()
    }

    pub fn name(&self, own: &str) -> Option<&str> {
        self.names.get(own).map(String::as_str)
    }

    /// The own name of what was told as `name`.
    pub fn owner(&self, name: &str) -> Option<&str> {
        self.owners.get(name).map(String::as_str)
    }

    /// Each own name that is told as another, in an order in which the new name is free.
    pub fn renames(&self) -> IndexMap<String, String> {
        let changed = self.names.iter().rev().filter(|(own, name)| own != name);
        changed.map(|(own, name)| (own.clone(), name.clone())).collect()
    }
}

fn respell(names: &[&str], whole_rule: Rule, spell: impl Fn(&str) -> String) -> Vec<String> {
    let spelling = |name: &&str| {
        let spelled = if whole_rule.letters.problem(name).is_none() { (*name).to_owned() } else { spell(name) };
        if whole_rule.starts_well(&spelled) { spelled } else { format!("_{spelled}") }
    };
    let (spelled, rule): (Vec<_>, _) = (names.iter().map(spelling).collect(), whole_rule.letters);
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
fn spell(name: &str, rule: NameRule) -> Option<String> {
    let is_phrase = !name.is_ascii() || name.trim().contains(' ');
    let mut latin = deunicode::deunicode(name).replace('\'', "");
    if is_phrase || !rule.upper_case {
        latin.make_ascii_lowercase();
    }
    let words: Vec<_> = (latin.split(|letter| !rule.allows(letter)))
        .filter(|word| word.contains(|letter: char| letter.is_ascii_alphanumeric()))
        .collect();
    (!words.is_empty()).then(|| words.join("_"))
}
