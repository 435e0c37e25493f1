//! The cases that were asked for, and those whose captures they need.

use indexmap::IndexMap;
use serde_json::Value;
use tooldesk_core::{
    Finding, Result,
    cases::{self, CaseCapture, CasePlan, CaseStep},
    model::{Case, Destination},
    wire::Secrets,
};

use crate::{OpenTool, Source, calls::CallTarget, source::SourceStore};

/// The cases of some tools, and how to run them.
pub struct Suite {
    pub source: Source,
    pub tools: Vec<OpenTool>,
    pub only: Option<Only>,
    pub destination: Destination,
    /// Typed into the form of `tools`, and for no other tool.
    pub unsaved: Secrets,
    /// How many run at once.
    pub jobs: usize,
    pub fast_forward: bool,
}

/// Which cases to run.
pub enum Only {
    Name(String),
    Uid(String),
}

impl Only {
    fn takes(&self, case: &Case) -> bool {
        match self {
            Self::Name(name) => *name == case.name,
            Self::Uid(uid) => *uid == case.uid,
        }
    }
}

/// A suite with its plan. Its tools start with the others that capture.
pub(super) struct Lineup {
    pub suite: Suite,
    pub plan: CasePlan,
    others: usize,
    /// Each tool's, kept apart so that a target does not copy them.
    cases: Vec<Vec<Case>>,
}

impl Lineup {
    pub fn new(mut suite: Suite) -> Result<Self> {
        let others = suite.source.capturing_besides(&suite.tools)?;
        let count = others.len();
        suite.tools.splice(..0, others);
        let Suite { source, tools, only, .. } = &suite;
        let is_chosen = |tool, case: &Case| tool >= count && only.as_ref().is_none_or(|only| only.takes(case));
        // An environment that has gone stops the run later, and leaves the list of cases as it is.
        let scope = source.scope(&suite.destination).unwrap_or_else(|_| source.scope_anywhere());
        let plan = CasePlan::new(scope, &Vec::from_iter(tools.iter().map(|it| &it.entry)), is_chosen);
        let cases = suite.tools.iter_mut().map(|open| std::mem::take(&mut open.entry.cases)).collect();
        Ok(Self { suite, plan, others: count, cases })
    }

    pub fn tool(&self, step: &CaseStep) -> &OpenTool {
        &self.suite.tools[step.tool]
    }

    pub fn case(&self, step: &CaseStep) -> &Case {
        &self.cases[step.tool][step.case]
    }

    pub fn target(&self, step: &CaseStep, source: Source) -> CallTarget {
        let Suite { destination, unsaved, .. } = &self.suite;
        let unsaved = if step.tool < self.others { Secrets::new() } else { unsaved.clone() };
        CallTarget { unsaved, ..CallTarget::new(source, self.tool(step).clone(), destination.clone()) }
    }

    /// The source in which the step's names have these values.
    pub fn source(&self, step: &CaseStep, value: impl Fn(&str) -> Value) -> Source {
        let captured: IndexMap<_, _> = step.needs.iter().map(|need| (need.name.clone(), value(&need.name))).collect();
        self.suite.source.with_captured(captured, self.awaited(step).cloned().collect())
    }

    /// The names that the step's request goes without, since its own case is to capture them.
    pub fn awaited(&self, step: &CaseStep) -> impl Iterator<Item = &String> {
        let (options, is_shaped) = (&self.suite.source.given().options, step.shapes_request);
        self.case(step).capture.keys().filter(move |name| is_shaped && !options.contains_key(*name))
    }

    /// The same before the run, when each name stands for itself.
    pub fn source_unrun(&self, step: &CaseStep) -> Source {
        self.source(step, |name| format!("{{{{{name}}}}}").into())
    }
}

impl Source {
    /// It reads no other tool, so its cost does not grow with the toolset.
    pub(crate) fn capturing_tools(&self) -> Result<Vec<OpenTool>> {
        Ok(match &self.store {
            SourceStore::Vault { vault, id, .. } => {
                vault.tools_with_captures(*id)?.into_iter().map(OpenTool::from).collect()
            }
            SourceStore::File { bundle, .. } => {
                bundle.tools.iter().filter(|entry| entry.captures().next().is_some()).map(OpenTool::from).collect()
            }
        })
    }

    fn capturing_besides(&self, tools: &[OpenTool]) -> Result<Vec<OpenTool>> {
        // A form may have renamed its tool, and a file's tools have only names.
        let key = |open: &OpenTool| open.id.ok_or_else(|| open.tool().name.clone());
        let mut others = self.capturing_tools()?;
        if !others.is_empty() {
            let known: std::collections::HashSet<_> = tools.iter().map(key).collect();
            others.retain(|open| !known.contains(&key(open)));
        }
        Ok(others)
    }

    pub fn captures(&self) -> Result<Vec<CaseCapture>> {
        Ok(self.capturing_tools()?.iter().flat_map(|open| open.entry.captures()).collect())
    }

    /// What lint says about these tools' cases.
    pub fn case_findings(&self, tools: &[OpenTool]) -> Result<Vec<Finding>> {
        let others = self.capturing_besides(tools)?;
        let [tools, others] = [tools, &others].map(|all| Vec::from_iter(all.iter().map(|open| &open.entry)));
        Ok(cases::findings(self.scope_anywhere(), &tools, &others))
    }
}
