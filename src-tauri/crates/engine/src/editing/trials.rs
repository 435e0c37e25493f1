//! A toolset's trials as the user keeps them. A trial is found by its id.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::Serialize;
use tooldesk_core::{
    Finding, Message, Problem, ProblemKind, Result, limits, message,
    model::{ExpectedTool, Language, Tool, ToolsetId, Trial, TrialUids, tools_by_label},
    platforms::model_view::as_seen,
    trials::unfit_arguments,
    wire::Masker,
};
use tooldesk_vault::Writer;
use ts_rs::TS;

use crate::{Desk, Source, Words, source::SourceStore};

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpenTrial {
    pub trial: Trial,
    /// Why it cannot be run, as when its tool has gone or the model does not see it.
    pub problem: Option<Message>,
}

/// A trial, with the tool that it expects or the reason why there is no such tool.
pub(crate) type Resolved = (Trial, Result<Option<Arc<Tool>>, Message>);

impl Source {
    /// In their order. Only their own tools are read.
    pub fn trials(&self) -> Result<Vec<OpenTrial>> {
        Ok(self.trials_with_tools()?.into_iter().map(|(open, _)| open).collect())
    }

    fn trials_with_tools(&self) -> Result<Vec<(OpenTrial, Option<Arc<Tool>>)>> {
        let resolved = self.resolved_trials()?;
        let masker = if resolved.is_empty() { Masker::default() } else { self.masker()?.for_definitions() };
        let mut reasons = HashMap::new();
        let open = |(trial, tool): Resolved| {
            let problem = match tool.clone() {
                _ if holds_secret(&trial, &masker) => Some(message!("trial-secret")),
                Err(problem) => Some(problem),
                Ok(tool) => tool.and_then(|tool| {
                    let unseen = || as_seen(self.toolset(), &tool).err();
                    let reason = reasons.entry(tool.name.clone()).or_insert_with(unseen).as_ref()?;
                    let [en, ru] = Language::ALL.map(|language| Words(language).say(reason));
                    Some(message!("trial-tool-unseen", trial = trial.label(), tool = tool.name, en = en, ru = ru))
                }),
            };
            (OpenTrial { trial, problem }, tool.ok().flatten())
        };
        Ok(resolved.into_iter().map(open).collect())
    }

    pub(crate) fn resolved_trials(&self) -> Result<Vec<Resolved>> {
        let (trials, labels) = match &self.store {
            SourceStore::Vault { vault, id, .. } => (vault.trials(*id)?, HashMap::new()),
            SourceStore::File { bundle, .. } => (bundle.trials.clone(), tools_by_label(bundle.tools.iter())),
        };
        let find = |expected: &ExpectedTool| match (&self.store, expected.id) {
            (SourceStore::File { bundle, .. }, _) => {
                Ok(labels.get(&*expected.name).map(|at| bundle.tools[*at].tool.clone()))
            }
            (SourceStore::Vault { .. }, None) => Ok(None),
            (SourceStore::Vault { vault, .. }, Some(id)) => match vault.tool(id) {
                Err(error) if error.code() == "vault-tool-gone" => Ok(None),
                found => found.map(|stored| Some(stored.entry.tool)),
            },
        };
        let (mut tools, mut resolved) = (HashMap::new(), Vec::new());
        for mut trial in trials {
            let label = trial.label();
            let Some(expected) = &mut trial.expect.tool else {
                resolved.push((trial, Ok(None)));
                continue;
            };
            let key = (expected.id, expected.name.clone());
            if !tools.contains_key(&key) {
                tools.insert(key.clone(), find(expected)?.map(Arc::new));
            }
            let tool = match (&tools[&key], &self.store, expected.id) {
                (Some(tool), ..) => {
                    expected.name.clone_from(&tool.name);
                    Ok(Some(tool.clone()))
                }
                (None, SourceStore::Vault { vault, .. }, Some(id)) => Err(match vault.is_in_deleted(id)? {
                    true => message!("trial-tool-deleted", trial = label, tool = expected.name),
                    false => message!("trial-tool-destroyed", trial = label, tool = expected.name),
                }),
                _ => Err(message!("trial-tool-unknown", trial = label, tool = expected.name)),
            };
            resolved.push((trial, tool));
        }
        Ok(resolved)
    }

    /// For lint. Only a trial that names a tool which the toolset never had is an error.
    pub fn trial_findings(&self) -> Result<Vec<Finding>> {
        let (scope, mut findings) = (self.scope_anywhere(), Vec::new());
        let linked = self.in_vault().map(|(vault, id)| vault.file_state(id)).transpose()?.flatten();
        let unknown_in_file = linked.map(|(_, state)| state.unknown_trial_tools).unwrap_or_default();
        for (OpenTrial { trial, problem }, tool) in self.trials_with_tools()? {
            // Any other finding would quote its prompt, which may hold a secret.
            if let Some(problem) = problem {
                findings.push(if problem.code == "trial-tool-unknown" { problem.error() } else { problem.warning() });
                continue;
            }
            if let Some((old, new)) = unknown_in_file.get(&trial.prompt).zip(trial.tool_name()) {
                findings.push(message!("trial-tool-renamed", trial = trial.label(), old = old, new = new).warning());
            }
            let arguments = trial.expect.arguments.as_ref().map_or("", |it| it.as_str());
            if [&trial.prompt, &trial.system, arguments].iter().any(|text| scope.text(text).value != *text) {
                findings.push(message!("trial-variable", trial = trial.label()).warning());
            }
            findings.extend(tool.iter().flat_map(|tool| unfit_arguments(&trial, self.toolset(), tool)));
        }
        Ok(findings.into_iter().map(|finding| finding.in_field("trials")).collect())
    }
}

fn holds_secret(trial: &Trial, masker: &Masker) -> bool {
    let arguments = trial.expect.arguments.as_ref().map_or("", |it| it.as_str());
    [&trial.prompt, &trial.system, arguments].iter().any(|text| masker.finds_secret(text))
}

/// Whether both say the same, whatever their tool is called.
fn are_alike(one: &Trial, other: &Trial) -> bool {
    (&one.prompt, &one.system, &one.expect.arguments, one.share, one.tool_key())
        == (&other.prompt, &other.system, &other.expect.arguments, other.share, other.tool_key())
}

impl Desk {
    /// `replaces` is the trial as it was opened, so that a change made elsewhere since is not overwritten. A save that
    /// is repeated changes nothing.
    pub fn save_trial(&self, toolset: ToolsetId, replaces: Option<&Trial>, trial: Trial) -> Result<Trial> {
        let mut trial = trial.checked()?;
        if holds_secret(&trial, &self.source(toolset)?.masker()?.for_definitions()) {
            return Err(message!("trial-secret").into());
        }
        self.vault()?.write(|tx| {
            let all = tx.trials(toolset)?;
            let stored = replaces.and_then(|old| all.iter().find(|it| it.uid == old.uid));
            // One whose tool has gone can still be edited.
            if stored.is_none_or(|stored| stored.expect.tool != trial.expect.tool) {
                trial.expect.tool = live_tool(tx, toolset, &trial)?;
            }
            let same = if replaces.is_some() { stored } else { all.iter().find(|it| are_alike(it, &trial)) };
            if let Some(same) = same.filter(|same| are_alike(same, &trial)) {
                return Ok(same.clone());
            }
            trial.uid = match replaces {
                Some(old) if stored.is_some_and(|stored| are_alike(stored, old)) => old.uid.clone(),
                Some(_) => return Err(message!("trial-changed").because(ProblemKind::Conflict)),
                None => {
                    limits::check_trial_count(all.len() + 1)?;
                    let deleted = tx.deleted_trials(toolset)?;
                    let taken: HashSet<_> = all.iter().chain(&deleted).map(|it| it.uid.as_str()).collect();
                    TrialUids::default().next(&trial.prompt, |uid| taken.contains(uid))
                }
            };
            tx.put_trial(toolset, &trial).map(|()| trial)
        })
    }

    pub fn delete_trial(&self, toolset: ToolsetId, uid: &str) -> Result<()> {
        self.vault()?.write(|tx| tx.delete_trial(toolset, uid, self.now()))
    }

    /// Undoes its deletion. It has its id and its place again.
    pub fn restore_trial(&self, toolset: ToolsetId, uid: &str) -> Result<()> {
        self.vault()?.write(|tx| match tx.deleted_trials(toolset)?.iter().find(|it| it.uid == uid) {
            Some(trial) => {
                limits::check_trial_count(tx.trials(toolset)?.len() + 1)?;
                tx.put_trial(toolset, trial)
            }
            None if tx.trials(toolset)?.iter().any(|it| it.uid == uid) => Ok(()),
            None => Err(message!("trial-changed").because(ProblemKind::Conflict)),
        })
    }
}

/// The trial's tool with both its id and its name.
fn live_tool(tx: &Writer, toolset: ToolsetId, trial: &Trial) -> Result<Option<ExpectedTool>> {
    let Some(ExpectedTool { id, name }) = &trial.expect.tool else { return Ok(None) };
    let found = match id {
        Some(id) => Some(tx.tool(*id).map_err(|error| error.in_field("expect.tool"))?),
        None => tx.find_tool(toolset, name)?,
    };
    let unknown = || Problem::from(message!("trial-tool-unknown", trial = trial.label(), tool = name));
    let stored = found.filter(|it| it.toolset == toolset).ok_or_else(|| unknown().in_field("expect.tool"))?;
    Ok(Some(ExpectedTool { id: Some(stored.id), name: stored.entry.tool.name }))
}
