//! Past runs, and sending one again.

use serde::Serialize;
use serde_json::Value;
use tooldesk_core::{
    Message, Result,
    json::{JsonText, pointer_to},
    message,
    model::{Destination, Outcome, Run, RunId, RunState, ToolId, Toolset, ToolsetId, Trigger},
    parameters::{follow_fixed_parameters, follow_renamed_parameters},
    variables::Given,
    wire::HIDDEN,
};
use tooldesk_vault::{HistoryQuery, HistorySize, RunRow, StoredRun};
use ts_rs::TS;

use crate::{
    Desk, Job, OpenTool, Source,
    calls::{CallTarget, Options, Retries},
};

/// What a run is sent again with in place of its own.
#[derive(Clone, Default)]
pub struct Again {
    pub destination: Option<Destination>,
    /// `--var`, as it was typed.
    pub options: indexmap::IndexMap<String, String>,
}

/// A past run, as the test panel takes it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Reopened {
    pub toolset: ToolsetId,
    /// It may name an environment that has gone, as `instance` may an instance.
    pub destination: Destination,
    /// Its `uid`.
    pub instance: Option<String>,
    /// Several in a batch.
    pub calls: Vec<ReopenedCall>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReopenedCall {
    /// `None` is the toolset's new tool, which is still not saved.
    pub tool: Option<ToolId>,
    pub arguments: JsonText,
    /// The tool's saved schema, so that the arguments follow a parameter that is renamed from now on.
    pub schema: Option<JsonText>,
    /// JSON pointers to the values that held a secret. They are left out, for the user to enter again.
    pub hidden: Vec<String>,
}

/// What history keeps of a masked run.
pub(crate) fn kept_of(run: &Run) -> Run {
    let mut kept = run.clone();
    kept.cut_for_history();
    kept
}

impl Source {
    /// Adds masked runs to history in one transaction, and gives each its id. Each comes with its calls' tools.
    pub(crate) fn record(&self, runs: &mut [(&mut Run, &[ToolId])]) -> Result<()> {
        let Some((vault, id)) = self.in_vault() else { return Ok(()) };
        let kept: Vec<_> = runs.iter().map(|(run, _)| kept_of(run)).collect();
        let rows: Vec<_> = kept.iter().zip(runs.iter()).map(|(run, (_, tools))| (run, *tools)).collect();
        let ids = vault.record_runs(id, &rows)?;
        runs.iter_mut().zip(ids).for_each(|((run, _), id)| run.id = Some(id));
        Ok(())
    }
}

impl Desk {
    pub fn history(&self, query: &HistoryQuery) -> Result<Vec<RunRow>> {
        self.vault()?.history(query)
    }

    pub fn stored_run(&self, id: RunId) -> Result<StoredRun> {
        self.vault()?.run(id)
    }

    pub fn history_size(&self) -> Result<HistorySize> {
        self.vault()?.history_size()
    }

    /// One toolset's, or all. Queued runs stay.
    pub fn clear_history(&self, toolset: Option<ToolsetId>) -> Result<()> {
        self.vault()?.clear_history(toolset)
    }

    pub fn set_history_limit(&self, bytes: Option<i64>) -> Result<()> {
        self.vault()?.set_history_limit(bytes)
    }

    /// To the run's own destination and with its own values, unless there are others `instead`.
    pub async fn send_again(
        &self,
        job: &Job,
        id: RunId,
        instead: Again,
        trigger: Trigger,
        retries: Retries,
    ) -> Result<Run> {
        match self.vault()?.run(id)?.run.received {
            Some(_) => self.send_incoming_again(job, id, instead, trigger).await,
            None => self.rebuild_and_send(job, id, instead, trigger, retries).await,
        }
    }

    /// From the run's arguments, with the tool as it is now and a new time and id.
    pub(crate) async fn rebuild_and_send(
        &self,
        job: &Job,
        id: RunId,
        instead: Again,
        trigger: Trigger,
        retries: Retries,
    ) -> Result<Run> {
        let Reopened { toolset, destination, instance, calls } = self.reopen(id)?;
        let destination = instead.destination.unwrap_or(destination);
        let (mut tools, mut arguments) = (Vec::new(), Vec::new());
        for call in calls {
            if !call.hidden.is_empty() {
                return Err(message!("history-arguments-masked").into());
            }
            tools.push(OpenTool::from(self.vault()?.tool(call.tool.ok_or(message!("history-tool-unsaved"))?)?));
            arguments.push(call.arguments);
        }
        let before = self.vault()?.run(id)?.run;
        let target = CallTarget {
            source: self.source(toolset)?.with_given(Given::of_run(&before, instead.options)?.into()),
            tools,
            destination,
            instance,
            unsaved: Default::default(),
        };
        let caller = self.caller(job, target).await?;
        // Arguments that were sent once, valid or not, were the user's choice. The rest meet the same check as before.
        if before.exchanges.iter().all(|exchange| exchange.outcome == Outcome::NotSent)
            && matches!(before.trigger, Trigger::Serve | Trigger::App | Trigger::Try)
            && let Some(violation) = caller.check(0, &arguments[0], Options::new(before.trigger))?.violations.first()
        {
            return Err(violation.clone().into());
        }
        caller.send(job, &arguments, Options { validate: false, retries, ..Options::new(trigger) }).await
    }

    /// A tool is found by its id alone: another may have its name by now.
    pub fn reopen(&self, id: RunId) -> Result<Reopened> {
        let vault = self.vault()?;
        let StoredRun { toolset, tools, run } = vault.run(id)?;
        if run.state == RunState::Refused && tools.is_empty() {
            return Err(message!("history-tool-unknown").into());
        }
        let new_tool = vault.find_new_tool_id(toolset)?;
        // Format 1 has no id for a tool that was not saved, so there the ids are not known to line up.
        let is_complete = tools.len() == run.calls.len();
        let calls = run.calls.into_iter().enumerate().map(|(index, mut call)| {
            let (tool, schema) = match tools.get(index).filter(|_| is_complete).map(|id| (*id, vault.tool(*id))) {
                Some((id, Ok(stored))) => {
                    // The arguments follow their parameters' renames, as those of a saved case do.
                    if let Some(then) = vault.tool_at_time(id, run.started_at)? {
                        follow_renamed_parameters(&then, &stored.entry.tool, [&mut call.arguments]);
                    }
                    let (settings, tool) = (vault.toolset(toolset)?.toolset, &stored.entry.tool);
                    follow_fixed_parameters((&Toolset::default(), tool), (&settings, tool), [&mut call.arguments]);
                    (Some(id), Some(settings.curated(tool).input_schema.clone()))
                }
                Some((id, _)) if Some(id) == new_tool => (None, None),
                Some((_, Err(error))) if error.code() != "vault-tool-gone" => return Err(error),
                _ => return Err(message!("history-tool-deleted", tool = call.tool).into()),
            };
            let (arguments, hidden) = without_hidden(call.arguments);
            Ok(ReopenedCall { tool, arguments, schema, hidden })
        });
        let calls = calls.collect::<Result<_>>()?;
        Ok(Reopened { toolset, destination: run.destination, instance: run.instance_uid.or(run.instance), calls })
    }
}

/// Says how far a search looks, since a call that it does not find may hold the text further on.
pub fn search_reach(query: &HistoryQuery) -> Option<Message> {
    query.reach().map(|count| message!("history-search-reach", count = count))
}

/// A blank is not an entry: the form puts one in each required field.
pub fn still_hidden(arguments: &JsonText, mut hidden: Vec<String>) -> Vec<String> {
    let arguments = arguments.parse().ok();
    hidden.retain(|pointer| arguments.as_ref().and_then(|all| all.pointer(pointer)).is_none_or(|value| value == ""));
    hidden
}

fn without_hidden(arguments: JsonText) -> (JsonText, Vec<String>) {
    fn take(value: &mut Value, pointer: &str, hidden: &mut Vec<String>) -> bool {
        match value {
            Value::String(text) if text.contains(HIDDEN) => {
                hidden.push(pointer.to_owned());
                text.clear();
                return true;
            }
            // An item stays, empty, so that the others keep their places.
            Value::Array(items) => {
                (0..).zip(items).for_each(|(index, item)| _ = take(item, &format!("{pointer}/{index}"), hidden));
            }
            Value::Object(members) => members.retain(|key, member| {
                let is_named_by_secret = key.contains(HIDDEN);
                hidden.extend(is_named_by_secret.then(|| pointer_to(pointer, key)));
                !is_named_by_secret && !take(member, &pointer_to(pointer, key), hidden)
            }),
            _ => {}
        }
        false
    }
    if !arguments.0.contains(HIDDEN) {
        return (arguments, Vec::new());
    }
    let mut hidden = Vec::new();
    match arguments.parse() {
        Ok(mut value) => {
            take(&mut value, "", &mut hidden);
            (JsonText::pretty(&value), hidden)
        }
        // A number was masked, and what is left is not JSON.
        Err(_) => (JsonText(arguments.0.replace(HIDDEN, "")), vec![String::new()]),
    }
}
