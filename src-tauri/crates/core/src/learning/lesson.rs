use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Adoption;
use crate::{Finding, Message, Severity, message, model::Toolset};

/// The places that the user chose, as JSON pointers. `None` says that the request has no such place.
pub type ChosenPlaces = BTreeMap<LessonSubject, Option<String>>;

/// Of the request it holds names, and those values that an envelope may keep.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Lesson {
    pub title: Message,
    pub items: Vec<LessonItem>,
    /// What to do about a signature or a credential that was not proved.
    pub advice: Option<Message>,
    pub findings: Vec<Finding>,
    /// Adopting would change the toolset.
    pub adoptable: bool,
    pub adoption: Adoption,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LessonSubject {
    Signature,
    Credential,
    /// Whether the request is in its platform's own.
    Envelope,
    Variant,
    Tool,
    Arguments,
    Id,
    Time,
    Ids,
    Writing,
    Rows,
    Result,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LessonStanding {
    Proved,
    Guessed,
    /// The request speaks against it, or something is needed to check it.
    InDoubt,
}

/// One line of a lesson.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LessonItem {
    pub subject: LessonSubject,
    pub label: Message,
    /// Its argument `code`, as that of any message here, is drawn as code.
    pub text: Message,
    pub details: Vec<Message>,
    pub standing: LessonStanding,
    pub reason: Message,
    /// A JSON pointer into the request's body, or into the reply or its row.
    pub place: Option<String>,
    /// What the user may choose, the likeliest first.
    pub candidates: Vec<LessonCandidate>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LessonCandidate {
    pub place: Option<String>,
    pub text: Message,
}

impl Default for Lesson {
    fn default() -> Self {
        let (title, adoption) = (message!("learning-title-nothing"), Adoption::default());
        Self { title, items: Vec::new(), advice: None, findings: Vec::new(), adoptable: false, adoption }
    }
}

impl Lesson {
    pub fn item(&self, subject: LessonSubject) -> Option<&LessonItem> {
        self.items.iter().find(|item| item.subject == subject)
    }

    pub(super) fn conclude(&mut self, toolset: &Toolset) {
        let adopted = self.adoption.applied_to(toolset.clone());
        let is_sound = !self.findings.iter().any(Finding::is_error);
        self.adoptable = is_sound && (adopted != *toolset || self.adoption.misfiled_secret.is_some());
        let has_doubts = self.items.iter().any(|item| item.standing == LessonStanding::InDoubt);
        let has_call = toolset.webhook().is_none() || self.item(LessonSubject::Arguments).is_some();
        let is_whole = has_call && !has_doubts && self.findings.iter().all(|it| it.severity == Severity::Note);
        let only_ids_differ = Toolset { ids: toolset.ids.clone(), ..adopted } == *toolset;
        self.title = match (self.adoptable, is_whole) {
            (true, true) if only_ids_differ => message!("learning-title-other-ids"),
            (true, true) => message!("learning-title-can"),
            (true, false) => message!("learning-title-in-part"),
            (false, true) => message!("learning-title-already"),
            (false, false) => message!("learning-title-nothing"),
        };
        self.items.sort_by_key(|item| item.subject);
        self.findings.sort_by_key(|finding| finding.severity);
    }
}

impl LessonItem {
    pub(super) fn guessed(subject: LessonSubject, text: Message) -> Self {
        Self {
            subject,
            label: subject.label(),
            text,
            details: Vec::new(),
            standing: LessonStanding::Guessed,
            reason: message!("learning-guess"),
            place: None,
            candidates: Vec::new(),
        }
    }

    pub(super) fn at(subject: LessonSubject, place: Option<&str>) -> Self {
        Self { place: place.map(str::to_owned), ..Self::guessed(subject, subject.name_of(place)) }
    }

    pub(super) fn proved(self, proof: impl Into<Option<Message>>) -> Self {
        self.stands(LessonStanding::Proved, proof.into())
    }

    pub(super) fn in_doubt(self, doubt: impl Into<Option<Message>>) -> Self {
        self.stands(LessonStanding::InDoubt, doubt.into())
    }

    pub(super) fn with(mut self, details: impl IntoIterator<Item = Message>) -> Self {
        self.details.extend(details);
        self
    }

    fn stands(self, standing: LessonStanding, reason: Option<Message>) -> Self {
        match reason {
            Some(reason) => Self { standing, reason, ..self },
            None => self,
        }
    }
}

impl LessonSubject {
    pub(super) fn name_of(self, place: Option<&str>) -> Message {
        match (self, place) {
            (Self::Arguments, Some("")) => message!("learning-whole-body"),
            (_, Some("")) => message!("learning-whole-reply"),
            (_, Some(pointer)) => message!("learning-code", code = pointer),
            (Self::Tool, None) => message!("learning-not-in-body"),
            (_, None) => message!("learning-nowhere"),
        }
    }

    fn label(self) -> Message {
        match self {
            Self::Signature => message!("learning-signature"),
            Self::Credential => message!("learning-credential"),
            Self::Envelope => message!("learning-envelope"),
            Self::Variant => message!("learning-variant"),
            Self::Tool => message!("learning-tool"),
            Self::Arguments => message!("learning-arguments"),
            Self::Id => message!("learning-id"),
            Self::Time => message!("learning-time"),
            Self::Ids => message!("learning-ids"),
            Self::Writing => message!("learning-writing"),
            Self::Rows => message!("learning-rows"),
            Self::Result => message!("learning-result"),
            Self::Error => message!("learning-error"),
        }
    }
}

/// The first few, for a message.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 6;
    let names: Vec<_> = names.into_iter().take(MOST + 1).collect();
    let shown = names.iter().enumerate().map(|(index, name)| if index < MOST { name.as_ref() } else { "…" });
    shown.collect::<Vec<_>>().join(", ")
}
