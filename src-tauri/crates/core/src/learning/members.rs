//! The values of a body or a reply, each with its place, and the choice of one among them.

use std::cmp::Reverse;

use serde_json::Value;

use super::{ChosenPlaces, LessonCandidate, LessonItem, LessonSubject, constants};
use crate::{
    Finding,
    credentials::{is_among, words},
    json, message,
    wire::Masker,
};

/// An object or a list with more is data, and no envelope.
pub const MOST_CHILDREN: usize = 100;
/// The shallowest are looked at first.
const MOST_MEMBERS: usize = 5000;
const MOST_OFFERED: usize = 20;

#[derive(Clone)]
pub struct Member<'v> {
    pub pointer: String,
    /// An item of a list goes by the list's key.
    pub key: &'v str,
    pub value: &'v Value,
    /// The words of the key.
    pub words: Vec<String>,
    /// Those of the key of the object that holds it.
    pub outer_words: Vec<String>,
    /// It stands inside something that describes a person or a conversation.
    pub is_personal: bool,
    /// It stands inside something that is named as a credential.
    pub is_private: bool,
}

impl<'v> Member<'v> {
    pub fn root(value: &'v Value) -> Self {
        let (pointer, words, outer_words) = Default::default();
        Self { pointer, key: "", value, words, outer_words, is_personal: false, is_private: false }
    }

    /// Itself and what it holds, level by level.
    pub fn all(value: &'v Value, masker: &Masker) -> Vec<Self> {
        let (mut all, mut next) = (vec![Self::root(value)], 0);
        while next < all.len() && all.len() < MOST_MEMBERS {
            all.extend(all[next].children(masker));
            next += 1;
        }
        all
    }

    /// Less those whose key may not be shown or kept.
    pub fn children(&self, masker: &Masker) -> Vec<Self> {
        if !self.value.is_object() && !self.value.is_array() {
            return Vec::new();
        }
        let is_personal = self.is_personal || constants::holds_personal(self);
        let is_private = self.is_private || constants::holds_credentials(self);
        let inner = |step: &str, value| Self {
            pointer: json::pointer_to(&self.pointer, step),
            value,
            is_personal,
            is_private,
            ..self.clone()
        };
        match self.value {
            Value::Array(items) => (items.iter().take(MOST_CHILDREN).enumerate())
                .map(|(index, item)| inner(&index.to_string(), item))
                .collect(),
            Value::Object(members) => (members.iter().take(MOST_CHILDREN))
                .filter(|(key, _)| constants::is_plain_key(key, masker))
                .map(|(key, value)| Self {
                    key,
                    words: words(key),
                    outer_words: self.words.clone(),
                    ..inner(key, value)
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// A string's content, or a number's digits.
    pub fn text(&self) -> Option<&'v str> {
        match self.value {
            Value::Number(number) => Some(number.as_str()),
            other => other.as_str(),
        }
    }

    /// Whether its key ends in one of these words.
    pub fn ends_in(&self, list: &str) -> bool {
        self.words.last().is_some_and(|word| is_among(list, word))
    }

    /// Whether the word before the last is one of these, as `call` is in both `call_id` and `call.id`.
    pub fn belongs_to(&self, list: &str) -> bool {
        self.outer_words.iter().chain(&self.words).rev().nth(1).is_some_and(|word| is_among(list, word))
    }

    /// Whether that place is this one, or inside it.
    pub fn holds(&self, pointer: &str) -> bool {
        pointer.strip_prefix(&self.pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// The steps that the two places share, less those that only this one takes.
    pub fn nearness(&self, other: &Member) -> i32 {
        let shared = self.pointer.split('/').zip(other.pointer.split('/')).take_while(|(a, b)| a == b).count();
        2 * shared as i32 - self.pointer.split('/').count() as i32
    }
}

/// Settles each subject's place.
pub struct Chooser<'a> {
    choices: &'a ChosenPlaces,
    /// The places of the toolset's own envelope, where that fits the request.
    pub usual: ChosenPlaces,
    pub findings: Vec<Finding>,
}

/// The place of one subject, if it has one, and its line of the lesson.
pub struct Picked<'m, 'v> {
    pub member: Option<&'m Member<'v>>,
    pub item: LessonItem,
}

impl<'a> Chooser<'a> {
    pub fn new(choices: &'a ChosenPlaces) -> Self {
        Self { choices, usual: ChosenPlaces::new(), findings: Vec::new() }
    }

    pub fn has_choice(&self, subject: LessonSubject) -> bool {
        self.choices.contains_key(&subject)
    }

    /// The user's choice, or else the usual place, or else the one with the best score above zero.
    pub fn pick<'m, 'v>(
        &mut self,
        subject: LessonSubject,
        scored: impl Iterator<Item = (i32, &'m Member<'v>)>,
    ) -> Picked<'m, 'v> {
        let mut ranked: Vec<_> = scored.collect();
        ranked.sort_by_key(|(score, _)| Reverse(*score));
        let may_be_absent = !matches!(subject, LessonSubject::Arguments | LessonSubject::Result);
        let named_in = |choices: &ChosenPlaces| match choices.get(&subject)? {
            Some(pointer) => ranked.iter().find(|(_, it)| it.pointer == *pointer).map(|(_, it)| Some(*it)),
            None => may_be_absent.then_some(None),
        };
        let chosen = named_in(self.choices);
        if let Some(place) = self.choices.get(&subject).filter(|_| chosen.is_none()) {
            let known = super::lesson::listed(ranked.iter().map(|(_, it)| format!("{:?}", it.pointer)));
            let place = place.as_deref().unwrap_or("none");
            self.findings.push(message!("learning-no-such-place", place = place, known = known).error());
        }
        let best = ranked.first().filter(|(score, _)| *score > 0).map(|(_, it)| *it);
        let member = chosen.or_else(|| named_in(&self.usual)).unwrap_or(best);

        let place = member.map(|it| it.pointer.as_str());
        let mut offered: Vec<_> = ranked.iter().take(MOST_OFFERED).map(|(_, it)| Some(it.pointer.as_str())).collect();
        offered.extend(place.filter(|_| !offered.contains(&place)).map(Some));
        offered.extend(may_be_absent.then_some(None));
        let candidate =
            |place: Option<&str>| LessonCandidate { place: place.map(str::to_owned), text: subject.name_of(place) };
        let mut item =
            LessonItem { candidates: offered.into_iter().map(candidate).collect(), ..LessonItem::at(subject, place) };
        if chosen.is_some() {
            item.reason = message!("learning-chosen");
        }
        Picked { member, item }
    }
}

/// The points, where the sign is there.
pub fn points(is_there: bool, points: i32) -> i32 {
    if is_there { points } else { 0 }
}
