//! A rule is written once: it reports a problem with its rewrite, and is told whether to make it. So a verdict, a fix
//! and an export cannot disagree.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap, HashSet},
};

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::LintTarget;
use crate::{
    Finding, Message, Severity, message,
    schema::{
        Inliner, Refs, SchemaPlace,
        rewrite::{self, Keywords},
        walk_mut,
    },
};

/// A generated schema can break one rule thousands of times.
const MOST_OF_A_KIND: usize = 100;
/// How often the rules go over one subschema, where each rewrite can uncover another.
const MOST_VISITS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Remark {
    pub finding: Finding,
    pub rewrite: Option<SchemaRewrite>,
}

impl From<Finding> for Remark {
    fn from(finding: Finding) -> Self {
        Self { finding, rewrite: None }
    }
}

impl Remark {
    pub fn is_fixable(&self) -> bool {
        self.rewrite.as_ref().is_some_and(|rewrite| rewrite.safe)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SchemaRewrite {
    pub message: Message,
    /// It is offered as a fix of the stored schema. Any other is made in exports only.
    pub safe: bool,
    pub lossy: bool,
}

impl SchemaRewrite {
    pub(super) fn safe(message: Message) -> Self {
        Self { message, safe: true, lossy: false }
    }

    pub(super) fn lossy(message: Message) -> Self {
        Self { message, safe: false, lossy: true }
    }

    /// It means the same to this target, but not in JSON Schema.
    pub(super) fn dialect(message: Message) -> Self {
        Self { message, safe: false, lossy: false }
    }

    pub(super) fn safe_if(exact: bool, message: Message) -> Self {
        if exact { Self::safe(message) } else { Self::lossy(message) }
    }
}

pub(super) struct Pass<'a> {
    pub target: LintTarget,
    chosen: &'a dyn Fn(&Remark) -> bool,
    remarks: Vec<Remark>,
    counts: BTreeMap<(Cow<'static, str>, Severity, bool), usize>,
    /// How many rewrites were made.
    pub made: usize,
    /// How many bytes rewrites may still copy.
    pub room: usize,
    renamed: HashMap<String, String>,
    /// The keywords that a rewrite would replace whole. What is inside them is judged after that.
    replaced: HashSet<String>,
}

impl<'a> Pass<'a> {
    pub fn new(target: LintTarget, room: usize, chosen: &'a dyn Fn(&Remark) -> bool) -> Self {
        let (remarks, counts, renamed, replaced) = Default::default();
        Self { target, chosen, remarks, counts, made: 0, room, renamed, replaced }
    }

    pub fn report(&mut self, finding: Finding) {
        if !self.is_replaced(&finding) {
            self.keep(finding.into(), false);
        }
    }

    /// Reports the problem. True if the rule is to make the rewrite now.
    pub fn mends(&mut self, finding: Finding, rewrite: SchemaRewrite) -> bool {
        if self.is_replaced(&finding) {
            return false;
        }
        let remark = Remark { finding, rewrite: Some(rewrite) };
        let chosen = (self.chosen)(&remark);
        self.made += usize::from(chosen);
        self.keep(remark, chosen);
        chosen
    }

    /// [`Pass::mends`], for a rewrite that leaves nothing of the keyword that the finding points at.
    pub fn replaces(&mut self, finding: Finding, rewrite: SchemaRewrite) -> bool {
        let pointer = finding.pointer.clone();
        let chosen = self.mends(finding, rewrite);
        self.replaced.extend(pointer.filter(|_| !chosen));
        chosen
    }

    pub fn leave_unjudged(&mut self, pointer: String) {
        self.replaced.insert(pointer);
    }

    fn is_replaced(&self, finding: &Finding) -> bool {
        let Some(pointer) = finding.pointer.as_deref().filter(|_| !self.replaced.is_empty()) else { return false };
        let ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]);
        ends.into_iter().any(|end| self.replaced.contains(&pointer[..end]))
    }

    fn keep(&mut self, remark: Remark, is_made: bool) {
        let is_lossy = remark.rewrite.as_ref().is_some_and(|rewrite| rewrite.lossy);
        let kind = (remark.finding.message.code.clone(), remark.finding.severity, is_made && is_lossy);
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        if *count <= MOST_OF_A_KIND {
            self.remarks.push(remark);
        }
    }

    /// The remarks, and a note of how many more were like them.
    pub fn finish(self) -> (Vec<Remark>, Option<Finding>) {
        let more: usize = self.counts.values().map(|count| count.saturating_sub(MOST_OF_A_KIND)).sum();
        (self.remarks, (more > 0).then(|| message!("lint-more", count = more).note()))
    }

    /// Renames a keyword that holds subschemas. After the walk, [`Pass::follow_renames`] repoints references to them.
    pub fn rename(&mut self, place: &SchemaPlace, schema: &mut Keywords, old: &str, new: &str) {
        rewrite::rename_key(schema, old, new);
        self.renamed.insert(place.pointer_to(old), new.to_owned());
    }

    pub fn follow_renames(&mut self, root: &mut Value) {
        rewrite::follow_renames(root, &std::mem::take(&mut self.renamed));
    }

    /// Runs rules that copy parts of the schema, as it is now, within the room that is left.
    pub fn copying(&mut self, schema: &mut Value, rules: impl FnOnce(&mut Self, &mut Value, &mut Inliner<'_>)) {
        let original = if rewrite::has_references(schema) { schema.clone() } else { Value::Null };
        let refs = Refs::new(&original);
        let mut inliner = Inliner::within(&refs, self.room);
        rules(self, schema, &mut inliner);
        self.room = inliner.room();
    }

    /// Applies `rules` to each subschema until they leave it is.
    pub fn settle(&mut self, schema: &mut Value, mut rules: impl FnMut(&mut Self, &SchemaPlace, &mut Keywords)) {
        walk_mut(schema, |place, keywords| {
            for _ in 0..MOST_VISITS {
                let before = self.made;
                rules(self, place, keywords);
                if self.made == before {
                    break;
                }
            }
        });
        self.follow_renames(schema);
    }
}
