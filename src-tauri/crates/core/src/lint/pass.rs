//! A rule is written once: it reports a problem with its rewrite, and is told whether to make it. So a verdict, a fix
//! and an export cannot disagree.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Finding, Message,
    schema::{
        Place,
        rewrite::{self, Keywords},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Remark {
    pub finding: Finding,
    pub rewrite: Option<Rewrite>,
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
#[ts(rename = "SchemaRewrite")]
pub struct Rewrite {
    pub message: Message,
    /// It is offered as a fix of the stored schema. Any other is made in exports only.
    pub safe: bool,
    pub lossy: bool,
}

impl Rewrite {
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
    chosen: &'a dyn Fn(&Remark) -> bool,
    pub remarks: Vec<Remark>,
    renamed: HashMap<String, String>,
}

impl<'a> Pass<'a> {
    pub fn new(chosen: &'a dyn Fn(&Remark) -> bool) -> Self {
        Self { chosen, remarks: Vec::new(), renamed: HashMap::new() }
    }

    pub fn report(&mut self, finding: Finding) {
        self.remarks.push(finding.into());
    }

    /// Renames a keyword that holds subschemas. After the walk, [`Pass::follow_renames`] repoints references to them.
    pub fn rename(&mut self, place: &Place, schema: &mut Keywords, old: &str, new: &str) {
        rewrite::rename_key(schema, old, new);
        self.renamed.insert(place.pointer_to(old), new.to_owned());
    }

    pub fn follow_renames(&mut self, root: &mut Value) {
        rewrite::follow_renames(root, &std::mem::take(&mut self.renamed));
    }

    /// Reports the problem. True if the rule is to make the rewrite now.
    pub fn mends(&mut self, finding: Finding, rewrite: Rewrite) -> bool {
        let remark = Remark { finding, rewrite: Some(rewrite) };
        let chosen = (self.chosen)(&remark);
        self.remarks.push(remark);
        chosen
    }
}
