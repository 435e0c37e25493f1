//! Decides on each value that a sweep meets, and keeps the list that the user sees.

use std::{collections::HashSet, ops::Range, sync::Arc};

use aho_corasick::{AhoCorasick, MatchKind};
use indexmap::IndexMap;

use crate::{
    Message,
    credentials::{self, CredentialReason, SeenValue, ValueFate, ValueSpot, is_placeholder},
    excerpt::excerpt,
    message,
    model::{Auth, CredentialRuling, HttpPlace, Rulings, Secret, ToolEntry},
    parallel::in_parallel,
};

/// How many ordinary values of one tool are listed.
const MOST_ORDINARY: usize = 100;

/// A value to decide on.
pub(super) struct Site<'a> {
    pub spot: ValueSpot,
    pub name: &'a str,
    pub value: &'a str,
    pub reason: Option<CredentialReason>,
    /// What becomes of a credential here.
    pub fate: ValueFate,
}

pub(super) struct Judge<'a> {
    rulings: &'a Rulings,
    /// Texts that secret variables went into.
    marked: Arc<HashSet<String>>,
    /// Finds the credentials that are known already.
    known: Option<AhoCorasick>,
    /// A random look alone is enough.
    guesses: bool,
    /// The credentials so far that could not be ordinary text elsewhere.
    found: Vec<String>,
    seen: IndexMap<String, SeenValue>,
}

impl ValueSpot {
    pub(super) fn of(place: HttpPlace) -> Self {
        match place {
            HttpPlace::Path => Self::Path,
            HttpPlace::Query => Self::Query,
            HttpPlace::Header => Self::Header,
            HttpPlace::Cookie => Self::Cookie,
            HttpPlace::Env => Self::Env,
            HttpPlace::Body | HttpPlace::WholeBody => Self::Body,
        }
    }

    fn key(self, name: &str) -> String {
        let name = if self == Self::Header { name.to_ascii_lowercase() } else { name.to_owned() };
        format!("{}:{name}", format!("{self:?}").to_ascii_lowercase())
    }
}

impl ValueFate {
    pub fn message(self) -> Message {
        match self {
            Self::Ordinary => message!("formats-fate-ordinary"),
            Self::Secret => message!("formats-fate-secret"),
            Self::Dropped => message!("formats-fate-dropped"),
            Self::Stays => message!("formats-fate-stays"),
            Self::Unset => message!("formats-fate-unset"),
        }
    }
}

impl SeenValue {
    pub fn why(&self) -> Message {
        match self.reason.filter(|_| self.fate != ValueFate::Ordinary) {
            None => message!("formats-reason-ruled"),
            Some(CredentialReason::Place) => message!("formats-reason-place"),
            Some(CredentialReason::Variable) => message!("formats-reason-variable"),
            Some(CredentialReason::Name) => message!("formats-reason-name"),
            Some(CredentialReason::Jwt) => message!("formats-reason-jwt"),
            Some(CredentialReason::KnownKey) => message!("formats-reason-known_key"),
            Some(CredentialReason::Random) => message!("formats-reason-random"),
            Some(CredentialReason::Holds) => message!("formats-reason-holds"),
            Some(CredentialReason::Placeholder) => message!("formats-reason-placeholder"),
        }
    }

    /// Whether a ruling is about it. One may give its name alone.
    pub fn is_named(&self, ruled: &str) -> bool {
        is_named(&self.key, ruled)
    }

    /// It was taken for a credential, or the user has had a say.
    pub fn is_notable(&self) -> bool {
        self.reason.is_some() || self.fate != ValueFate::Ordinary
    }
}

fn is_named(key: &str, ruled: &str) -> bool {
    let name = key.split_once(':').map_or(key, |(_, name)| name);
    [key, name, name.rsplit('/').next().unwrap_or(name)].iter().any(|it| it.eq_ignore_ascii_case(ruled))
}

/// A word, a number or a short text may be a password in one place and mean nothing in another.
pub(super) fn is_distinctive(value: &str) -> bool {
    let has = |test: fn(char) -> bool| value.contains(test);
    value.len() >= 16 || value.len() >= 8 && has(char::is_alphabetic) && has(|letter| letter.is_ascii_digit())
}

impl<'a> Judge<'a> {
    pub fn new(rulings: &'a Rulings, marked: &[Secret], guesses: bool) -> Self {
        let marked: HashSet<_> = marked.iter().map(|text| text.expose().to_owned()).collect();
        let found = marked.iter().filter(|text| is_distinctive(text) && !text.contains("{{")).cloned().collect();
        Self { rulings, marked: Arc::new(marked), known: None, guesses, found, seen: IndexMap::new() }
    }

    /// Judges the items side by side, since what one reveals bears on the others only in the next sweep.
    pub fn each<T: Send>(&mut self, items: &mut [T], sweep: impl Fn(&mut Self, &mut T) + Sync) {
        let found = in_parallel(items.iter_mut().collect(), |item| {
            let (marked, known) = (self.marked.clone(), self.known.clone());
            let mut judge = Self { marked, known, found: Vec::new(), seen: IndexMap::new(), ..*self };
            sweep(&mut judge, item);
            judge.found
        });
        self.found.extend(found.into_iter().flatten());
    }

    /// From now on, a value that repeats a credential is one. Says whether there are any.
    pub fn look_for_repeats(&mut self) -> bool {
        let found: HashSet<_> = self.found.drain(..).collect();
        let mut builder = AhoCorasick::builder();
        self.known =
            (!found.is_empty()).then(|| builder.match_kind(MatchKind::LeftmostLongest).build(found).ok()).flatten();
        self.known.is_some()
    }

    /// Where a text has a known credential, or a key of a known form.
    pub fn keys_in(&self, text: &str) -> Vec<Range<usize>> {
        let repeats = self.known.iter().flat_map(|known| known.find_iter(text)).map(|found| found.range());
        repeats.chain(credentials::keys_in(text)).collect()
    }

    pub fn repeats(&self, value: &str) -> bool {
        self.known.as_ref().is_some_and(|known| known.is_match(value))
    }

    /// When only repeats are left to find, a tool with none, and with no escape that could hide one, needs no second look.
    pub fn is_done_with(&self, ToolEntry { tool, cases, .. }: &ToolEntry) -> bool {
        let may_repeat = |text: &str| self.repeats(text) || text.contains(['\\', '%']);
        let json = cases.iter().map(|case| &case.arguments).chain([&tool.input_schema]).chain(&tool.output_schema);
        let json = json.chain(tool.other_keys.values());
        let texts = [&tool.title, &tool.description].into_iter().flat_map(|text| [&text.en, &text.ru]);
        let fixed = tool.http.fixed.iter().filter_map(|fixed| fixed.value.as_ref());
        let user = if let Some(Auth::Basic { username }) = &tool.http.auth { Some(username) } else { None };
        let mut all =
            json.map(|json| &json.0).chain(texts).chain(fixed).chain(user).chain([&tool.url, &tool.agent_description]);
        self.known.is_some() && !all.any(|text| may_repeat(text))
    }

    pub fn is_marked(&self, value: &str) -> bool {
        self.marked.contains(value)
    }

    pub fn reason(&self, place: HttpPlace, name: &str, value: &str) -> Option<CredentialReason> {
        let recognised =
            credentials::recognise(place, name, value).filter(|it| self.guesses || *it != CredentialReason::Random);
        let repeats = || self.repeats(value).then_some(CredentialReason::Holds);
        self.is_marked(value).then_some(CredentialReason::Variable).or(recognised).or_else(repeats)
    }

    /// The same, for a value that no call sends: documentation is full of made-up passwords and ids.
    pub fn reason_in_sample(&self, name: &str, value: &str) -> Option<CredentialReason> {
        let is_sure = |reason: &CredentialReason| match reason {
            CredentialReason::Name => is_distinctive(value) && !value.contains(' '),
            CredentialReason::Holds => !self.keys_in(value).is_empty(),
            _ => true,
        };
        self.reason(HttpPlace::Body, name, value).filter(|reason| is_sure(reason) && !is_placeholder(value))
    }

    pub fn has_rulings(&self) -> bool {
        !self.rulings.is_empty()
    }

    /// The later of two rulings wins.
    pub fn ruling(&self, spot: ValueSpot, name: &str) -> Option<CredentialRuling> {
        let key = self.has_rulings().then(|| spot.key(name))?;
        self.rulings.iter().rev().find(|(ruled, _)| is_named(&key, ruled)).map(|(_, ruling)| *ruling)
    }

    /// Lists the value, and says whether it is to be taken out of the definition.
    pub fn takes(&mut self, Site { spot, name, value, reason, fate }: Site) -> bool {
        let ruling = self.ruling(spot, name);
        let is_credential = ruling.map_or(reason.is_some(), |ruling| ruling == CredentialRuling::Secret);
        let fate = if is_credential { fate } else { ValueFate::Ordinary };
        let is_known = !is_placeholder(value);
        if is_credential && is_known && fate != ValueFate::Stays && spot != ValueSpot::Text {
            let token = value.split_once(' ').map(|(_, token)| token).filter(|token| !token.contains(' '));
            let parts = [value].into_iter().chain(token).filter(|part| is_distinctive(part));
            self.found.extend(parts.map(str::to_owned));
        }
        let is_notable = is_credential || reason.is_some();
        if is_known && (is_notable || ruling.is_some() || self.seen.len() < MOST_ORDINARY) {
            let shown = if is_notable { start_of(value) } else { excerpt(value, 40) };
            let key = spot.key(name);
            let seen = SeenValue { key: key.clone(), spot, name: name.to_owned(), shown, reason, ruling, fate };
            if self.seen.get(&key).is_none_or(|earlier| !earlier.is_notable() || earlier.fate == ValueFate::Stays) {
                self.seen.insert(key, seen);
            }
        }
        is_credential && fate != ValueFate::Stays
    }

    /// Lists what stands in a value's place, and says whether the value is to be a secret that is not set.
    pub fn leaves_unset(&mut self, spot: ValueSpot, name: &str, written: &str) -> bool {
        let (key, ruling, reason) = (spot.key(name), self.ruling(spot, name), Some(CredentialReason::Placeholder));
        let fate = if ruling == Some(CredentialRuling::Ordinary) { ValueFate::Ordinary } else { ValueFate::Unset };
        // The rest of it may be real.
        let rest = credentials::references_in(written)
            .fold(written.to_owned(), |rest, (at, _)| rest.replace(&written[at], ""));
        let is_partly_real =
            rest.split([' ', ':', '/', '@', '=', '&', ';', ',']).any(credentials::looks_like_credential)
                || credentials::named_in(written).any(|it| !credentials::stands_for_value(it));
        let shown = if is_partly_real { start_of(written) } else { excerpt(written, 60) };
        self.seen.insert(key.clone(), SeenValue { key, spot, name: name.to_owned(), shown, reason, ruling, fate });
        fate == ValueFate::Unset
    }

    /// Goes on with `list`, and puts there what `sweep` meets.
    pub fn listing<T>(&mut self, list: &mut Vec<SeenValue>, sweep: impl FnOnce(&mut Self) -> T) -> T {
        self.seen = list.drain(..).filter(SeenValue::is_notable).map(|seen| (seen.key.clone(), seen)).collect();
        let result = sweep(self);
        list.extend(self.seen.drain(..).map(|(_, seen)| seen));
        result
    }
}

/// Enough to know a long credential by, and nothing of a short one.
pub fn start_of(value: &str) -> String {
    let length = value.chars().count();
    if length < 16 {
        "••••".to_owned()
    } else {
        value.chars().take((length / 5).min(6)).chain(['…']).collect()
    }
}
