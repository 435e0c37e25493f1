//! A toolset as an import or a sync finds it, and the steps that either leaves for the vault to take.

use std::collections::{HashMap, HashSet};

use super::Base;
use crate::model::{Link, SecretSlot, Tool, ToolEntry, ToolId, Toolset, Trial, Upstream};

#[derive(Clone, Debug, Default)]
pub struct Held {
    pub toolset: Toolset,
    /// In their order, then those in Deleted, the latest first.
    pub tools: Vec<HeldTool>,
    /// The one that was read last comes first.
    pub upstreams: Vec<Upstream>,
    /// The secrets that are set.
    pub secrets: HashSet<SecretSlot>,
    pub trials: Vec<Trial>,
    pub deleted_trials: Vec<Trial>,
    /// What the trials' tools have been called, the latest last.
    pub former_names: Vec<(String, ToolId)>,
}

#[derive(Clone, Debug)]
pub struct HeldTool {
    pub id: ToolId,
    pub entry: ToolEntry,
    pub deleted: bool,
    /// Where it came from is not known: it is from a format 1 vault, or from a file that is only run.
    pub untraced: bool,
    pub has_draft: bool,
    /// A sync disabled it, because the catalogue had stopped listing it.
    pub retired: bool,
}

impl Held {
    /// A toolset with no past. Its tools are numbered from 1.
    pub fn untraced(toolset: Toolset, tools: impl IntoIterator<Item = ToolEntry>) -> Self {
        let held = |(id, entry)| HeldTool {
            id: ToolId(id),
            entry,
            deleted: false,
            untraced: true,
            has_draft: false,
            retired: false,
        };
        Self { toolset, tools: (1..).zip(tools).map(held).collect(), ..Self::default() }
    }

    /// Those that are not in Deleted.
    pub fn live(&self) -> impl Iterator<Item = &HeldTool> + Clone {
        self.tools.iter().filter(|tool| !tool.deleted)
    }

    /// What each tool's upstreams, other than `except`, last said of it.
    pub(crate) fn said_elsewhere(&self, except: Option<&Upstream>) -> HashMap<ToolId, Vec<(&str, &ToolEntry)>> {
        let mut said = HashMap::<_, Vec<_>>::new();
        for upstream in self.upstreams.iter().filter(|it| except.is_none_or(|except| except.id != it.id)) {
            for (tool, link) in upstream.links.iter().filter_map(|link| Some((link.tool?, link))) {
                said.entry(tool).or_default().push((upstream.kind.as_str(), &link.said));
            }
        }
        said
    }
}

impl HeldTool {
    /// The base for an upstream that names this tool for the first time. Only what the user wrote here is defended.
    pub(crate) fn first_base<'a>(
        &'a self,
        said_elsewhere: Option<&'a ToolEntry>,
        blank: &'a mut ToolEntry,
    ) -> Base<'a, ToolEntry> {
        let schema = &self.entry.tool.input_schema;
        let has_parameters =
            |schema: serde_json::Value| schema["properties"].as_object().is_some_and(|it| !it.is_empty());
        if !schema.parse().is_ok_and(has_parameters) {
            blank.tool = Tool { input_schema: schema.clone(), ..std::mem::take(&mut blank.tool) };
        }
        Base::Overlaid(said_elsewhere.unwrap_or(if self.untraced { &self.entry } else { blank }))
    }
}

/// What happens to one tool, and to its link.
#[derive(Clone, Debug, Default)]
pub struct ToolStep {
    pub tool: Option<ToolId>,
    pub action: Action,
    /// Its link from now on, which the vault points at a tool that this step makes. Absent, it has none.
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Action {
    #[default]
    Leave,
    /// Makes it, changes it, or brings it back from Deleted.
    Save(Box<ToolEntry>),
    /// Saves it disabled, until the catalogue lists it again.
    Retire(Box<ToolEntry>),
    /// Moves it to Deleted.
    Delete,
}
