//! What a merge did to one field, and the user's answers to its questions.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MergeSide {
    Mine,
    Theirs,
}

/// Answers by [`FieldChange::key`].
pub type MergeChoices = HashMap<String, MergeSide>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FieldChangeKind {
    /// This and the next two: changed only there, and taken.
    Added,
    Removed,
    Changed,
    /// Changed only here.
    Kept,
    /// Changed on both sides.
    Conflict,
    /// Theirs would let the tool do more, or be called with less asking.
    Loosens,
}

/// One field in which the two sides differ.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FieldChange {
    /// Stands for the field with these two values, so that an answer never applies to others. Questions only.
    pub key: String,
    /// The model's field, as `description` or `input_schema`.
    pub field: String,
    /// Where in that field, by the names that the user knows: `ru`, `gift_note.description`, `fixed.X-Tenant`.
    pub item: String,
    pub kind: FieldChangeKind,
    /// A text as it is, anything else as JSON. Absent where that side lacks it.
    pub mine: Option<String>,
    pub theirs: Option<String>,
    /// The side that the result has.
    pub side: MergeSide,
    /// It is a question that the user has not answered.
    pub open: bool,
}

impl FieldChange {
    pub fn is_question(&self) -> bool {
        matches!(self.kind, FieldChangeKind::Conflict | FieldChangeKind::Loosens)
    }

    /// Their value was not taken, and will be offered again.
    pub fn is_pending(&self) -> bool {
        self.open && self.side == MergeSide::Mine
    }

    /// `description.en`
    pub fn place(&self) -> String {
        if self.item.is_empty() { self.field.clone() } else { format!("{}.{}", self.field, self.item) }
    }

    /// Says that it is pending, and why.
    pub fn finding(&self) -> Option<crate::Finding> {
        let brief =
            |value: &Option<String>| value.as_deref().map_or("—".into(), |text| crate::excerpt::excerpt(text, 200));
        let (place, mine, theirs) =
            self.is_pending().then(|| (self.place(), brief(&self.mine), brief(&self.theirs)))?;
        let message = match self.kind {
            FieldChangeKind::Loosens => {
                crate::message!("sync-held-back", change = format!("{place}: {mine} → {theirs}"))
            }
            _ => crate::message!("merge-conflict", place = place, mine = mine, theirs = theirs),
        };
        Some(message.warning())
    }
}
