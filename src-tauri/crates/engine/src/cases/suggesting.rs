//! Cases that start from a call which the user is looking at.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result,
    cases::{self, PickedFor},
    json::JsonText,
    message,
    model::{Case, Destination, Expect, Outcome, Run, ToolId},
};
use ts_rs::TS;

use crate::Desk;

/// A value in the tree of one of a run's texts.
#[derive(Deserialize, TS)]
pub struct PickedValue {
    /// The held text.
    pub text: u32,
    pub node: u32,
    pub purpose: PickedFor,
}

#[derive(Serialize, TS)]
pub struct ProposedCase {
    /// The saved case that it would replace.
    pub saved: Option<Case>,
    pub case: Case,
    pub pointer: String,
}

impl Desk {
    /// What the test panel starts from.
    pub fn first_arguments(&self, tool: ToolId, destination: &Destination) -> Result<JsonText> {
        let stored = self.vault()?.tool(tool)?;
        let source = self.source(stored.toolset)?;
        Ok(cases::first_arguments(stored.entry.cases.iter(), source.scope(destination)?, &source.captures()?)
            .unwrap_or_default())
    }

    /// A new case that makes the run's first call and expects what it got.
    pub fn case_of_run(&self, tool: ToolId, run: Run) -> Result<Case> {
        self.suggested(tool, &self.whole(run)?)
    }

    /// Adds the value to the case that made the run, or else to one that makes the same call, or else to a new one.
    pub fn add_to_case(&self, tool: ToolId, run: Run, picked: PickedValue) -> Result<ProposedCase> {
        let (run, stored) = (self.whole(run)?, self.vault()?.tool(tool)?);
        let suggested = self.suggested(tool, &run)?;
        let source = self.source(stored.toolset)?;
        let scope = source.scope(&run.destination).unwrap_or_else(|_| source.scope_anywhere());
        let first_instance = stored.entry.tool.instances.first().map(|instance| &instance.uid);
        let call_of = |case: &Case| {
            let instance = case.instance.as_ref().or(first_instance).cloned();
            (case.arguments.parse().ok(), instance, case.expect.ok)
        };
        let call = call_of(&suggested);
        let cases = &stored.entry.cases;
        let its_own = cases.iter().find(|case| run.case.as_ref() == Some(&case.uid));
        let saved = its_own.or_else(|| cases.iter().find(|case| call_of(&case.expanded(scope).value) == call)).cloned();

        let held = self.held.get(picked.text)?;
        let detail = held.tree().and_then(|tree| tree.detail(picked.node)).ok_or(message!("reply-not-held"))?;
        let captured: HashSet<_> = source.captures()?.into_iter().map(|capture| capture.name).collect();
        let is_taken = |name: &str| captured.contains(name) || source.scope_anywhere().get(name).is_some();
        let mut case = saved.clone().unwrap_or(suggested);
        case.add_picked(picked.purpose, (&run, &held.text, &detail.pointer), is_taken)?;
        Ok(ProposedCase { saved, case, pointer: detail.pointer })
    }

    fn suggested(&self, tool: ToolId, run: &Run) -> Result<Case> {
        let call = run.calls.first().ok_or(message!("call-nothing"))?;
        let instance = run.instance_uid.clone().or(run.instance.clone());
        Ok(Case { instance, expect: Expect::suggested(run), ..self.new_case(tool, Some(call.arguments.clone()))? })
    }

    /// Its first call, with the texts of which the page has only the start.
    fn whole(&self, mut run: Run) -> Result<Run> {
        run.calls.truncate(1);
        if let Some(result) = run.calls.first_mut().and_then(|call| call.result.as_mut()) {
            self.held.make_whole(0, result, &run.held)?;
        }
        let body = run.held.get(&format!("reply/{}", run.exchanges.len().saturating_sub(1)));
        if let Some((held, Outcome::Replied { reply })) = body.zip(run.exchanges.last_mut().map(|it| &mut it.outcome))
            && reply.media.is_none()
        {
            reply.body.clone_from(&self.held.get(held.id)?.text);
        }
        Ok(run)
    }
}
