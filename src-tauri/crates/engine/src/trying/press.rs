//! The press: sends a choice's calls as `serve` would, and gives the model their results.

use tooldesk_core::{
    ProblemKind, Result,
    chat::{Asked, ChosenCall},
    message,
    model::{CallResult, Destination, Model, Trigger},
    parameters::follow_renamed_parameters,
};

use super::{SentCall, Tried, TryId, TryStep};
use crate::{
    Desk, Job, OpenTool, Source, Words,
    calls::{AgentCall, Answered},
};

impl Desk {
    /// `step` is the one that the user saw, so a repeated press never sends the model's next choice.
    /// What has been sent stays sent after any error: another press goes on from there.
    pub async fn send_choice(&self, job: &Job, id: TryId, step: usize, destination: Destination) -> Result<Tried> {
        let held = self.tries.get(id)?;
        let _pressed = held.press.try_lock().map_err(|_| message!("try-busy").because(ProblemKind::Conflict))?;
        let waiting = match held.steps().get(step..) {
            Some([last]) if !last.choice.calls.is_empty() => Some(last.clone()),
            _ => None,
        };
        let Some(TryStep { choice, mut sent, .. }) = waiting else { return Ok(held.shown()) };

        // No call is made unless the model can be asked afterwards, and each of the tools may still be called.
        let (source, open) = (self.source(held.asking.toolset)?, self.open_model(&held.asking.model.id)?);
        if !is_same_model(&open.model, &held.asking.model) {
            return Err(message!("try-model-edited", label = open.model.label).into());
        }
        let unsent = &choice.calls[sent.len()..];
        unsent.iter().try_for_each(|call| self.tool_now(&source, call).map(drop))?;
        let asker = self.asker_for(&source, open, held.asking.language)?;

        for call in unsent {
            job.check()?;
            let one =
                self.send_chosen(job, &source.refreshed()?, call, choice.exchange.started_at, &destination).await?;
            held.steps()[step].sent.push(one.clone());
            sent.push(one);
        }
        job.check()?;
        job.note(message!("try-asking", label = held.asking.model.label));
        let results = Vec::from_iter(
            sent.into_iter()
                .map(|SentCall { ok, model_text, .. }| Some(CallResult { ok, ..CallResult::success(model_text) })),
        );
        let asked = asker.answer(&choice, &results, job).await?;
        {
            let mut steps = held.steps();
            steps[step].failure = None;
            match asked {
                Asked::Chose { choice } => steps.push(choice.into()),
                Asked::Failed { fault } => steps[step].failure = Some(fault),
            }
        }
        Ok(held.shown())
    }

    /// It is found by its id: another may have its name by now. `None` for one that the model made up.
    fn tool_now(&self, source: &Source, call: &ChosenCall) -> Result<Option<OpenTool>> {
        let Some(offered) = &call.tool else { return Ok(None) };
        let gone = || message!("try-tool-deleted", tool = offered.name).into();
        let stored = match self.vault()?.tool(offered.id.ok_or_else(gone)?) {
            Ok(stored) if Some(stored.toolset) == source.id() => stored,
            Err(error) if error.code() != "vault-tool-gone" => return Err(error),
            _ => return Err(gone()),
        };
        let open = source.expand(OpenTool::from(stored)).value;
        match source.toolset().left_out(open.tool()) {
            Some(_) => Err(message!("try-tool-withdrawn", tool = open.tool().name).into()),
            None => Ok(Some(open)),
        }
    }

    async fn send_chosen(
        &self,
        job: &Job,
        source: &Source,
        chosen: &ChosenCall,
        chosen_at: i64,
        destination: &Destination,
    ) -> Result<SentCall> {
        let mut call = AgentCall {
            desk: self.clone(),
            source: source.clone(),
            destination: destination.clone(),
            trigger: Trigger::Try,
            name: chosen.name.clone(),
            arguments: chosen.arguments.clone(),
            aliases: Default::default(),
            unreadable: None,
        };
        let Answered { result, run, state } = match self.tool_now(source, chosen)? {
            // The user was shown that it would not be sent, so no edit of the tool since then lets it through.
            Some(tool) if !chosen.problems.is_empty() => call.refuse_arguments(job, &tool, chosen.problems.clone()),
            Some(tool) => {
                // The arguments follow their parameters' renames, as those of a saved case do.
                let vault = self.vault()?;
                if let Some(then) = tool.id.map(|id| vault.tool_at_time(id, chosen_at)).transpose()?.flatten() {
                    follow_renamed_parameters(&then, tool.tool(), [&mut call.arguments]);
                }
                call.make(job, job, &tool).await?
            }
            None => {
                let told = Words::ENGLISH.say(&message!("try-no-such-tool", tool = call.name));
                call.refuse(job, None, message!("serve-tool-absent").into(), &told)
            }
        };
        Ok(SentCall { run, state, ok: result.ok, model_text: result.model_text.unwrap_or_default() })
    }
}

/// A result goes only where the prompt went. The label and the key may have changed.
fn is_same_model(now: &Model, then: &Model) -> bool {
    (now.api, &now.base_url, &now.name) == (then.api, &then.base_url, &then.name)
}
