//! Hides secrets in what is shown, stored or handed to a model. It is the last step: verdicts come first.

mod covers;
mod escapes;
mod fingerprints;
mod patterns;
mod run;
mod search;

use std::{
    borrow::Cow,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use self::{
    covers::{Cover, covers},
    patterns::Look,
    search::SecretSearch,
};
pub use self::{
    escapes::without_json_escapes,
    fingerprints::{Fingerprint, Fingerprints},
};
use crate::{
    json::JsonText,
    model::{HIDDEN, Secret, SecretKind},
};

#[derive(Clone, Default)]
pub struct Masker {
    sets: Vec<Arc<Fingerprints>>,
    /// Secrets that came to be known during the work, as a token does. Clones share them.
    learned: Arc<Mutex<Option<Arc<Fingerprints>>>>,
    /// The secrets that a finding can name.
    named: Vec<(Fingerprint, SecretKind)>,
    /// Secrets that are more ordinary than this are passed over.
    least: Look,
}

impl Masker {
    pub fn new<'s>(secrets: impl IntoIterator<Item = (&'s SecretKind, &'s Secret)>) -> Self {
        let named =
            Vec::from_iter(secrets.into_iter().flat_map(|(kind, secret)| {
                Fingerprint::of(kind, secret).into_iter().map(|print| (print, kind.clone()))
            }));
        let own = Arc::new(named.iter().map(|(print, _)| *print).collect());
        Self { named, ..Self::default().and(own) }
    }

    /// Hides these secrets too.
    pub fn and(mut self, more: Arc<Fingerprints>) -> Self {
        if !more.is_empty() {
            // Each set is a pass over the text, and a toolset's usually has all of a call's.
            if self.sets.len() == 1 && !self.named.is_empty() && self.named.iter().all(|(it, _)| more.contains(it)) {
                self.sets.clear();
            }
            self.sets.push(more);
        }
        self
    }

    /// From now on this masker hides the secret, and so does each of its clones.
    pub fn learn(&self, kind: &SecretKind, secret: &Secret) {
        self.learn_prints(Fingerprint::of(kind, secret));
    }

    /// The same for a captured value or a `--var`. It is put into definitions, so it counts there however ordinary it looks.
    pub fn learn_variable(&self, secret: &Secret) {
        let mut prints = Fingerprint::of(&SecretKind::Credential, secret);
        prints.iter_mut().for_each(|print| print.look = print.look.max(Look::Number));
        self.learn_prints(prints);
    }

    fn learn_prints(&self, prints: Vec<Fingerprint>) {
        let mut learned = self.learned();
        if !learned.as_ref().is_some_and(|known| prints.iter().all(|print| known.contains(print))) {
            *learned = Some(Arc::new(learned.iter().flat_map(|known| known.iter()).chain(prints).collect()));
        }
    }

    fn learned(&self) -> MutexGuard<'_, Option<Arc<Fingerprints>>> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sets(&self) -> Cow<'_, [Arc<Fingerprints>]> {
        match self.learned().clone() {
            Some(learned) => Cow::Owned([&self.sets[..], &[learned]].concat()),
            None => Cow::Borrowed(&self.sets),
        }
    }

    /// For text that the user or an API's author wrote, where a secret that is an ordinary word is only that word.
    pub fn for_definitions(&self) -> Self {
        Self { least: Look::Number, ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty() && self.learned().is_none()
    }

    /// Whether `text` gives a secret away.
    pub fn finds_secret(&self, text: &str) -> bool {
        !self.covers(text, false).is_empty()
    }

    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        apply(text, &self.covers(text, false))
    }

    pub fn mask_in_place(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.mask(text) {
            *text = masked;
        }
    }

    pub fn mask_json(&self, json: &mut JsonText) {
        if let Cow::Owned(masked) = apply(&json.0, &self.covers(&json.0, true)) {
            json.0 = masked;
        }
    }

    fn search<'s>(&self, sets: &'s [Arc<Fingerprints>]) -> SecretSearch<'s> {
        SecretSearch { sets, least: self.least, depth: 0 }
    }

    fn covers(&self, text: &str, is_json: bool) -> Vec<Cover> {
        let sets = self.sets();
        let search = self.search(&sets);
        covers(search, text.as_bytes(), search.hits(text.as_bytes()).as_deref(), is_json)
    }
}

fn apply<'t>(text: &'t str, covers: &[Cover]) -> Cow<'t, str> {
    if covers.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for cover in covers {
        masked.push_str(&text[done..text.floor_char_boundary(cover.range.start).max(done)]);
        cover.write(&mut masked);
        done = text.ceil_char_boundary(cover.range.end);
    }
    Cow::Owned(masked + &text[done..])
}
