//! Past runs, and sending one again.

use tooldesk_core::{
    Result, message,
    model::{Run, RunId, Trigger},
    wire::HIDDEN,
};

use crate::{
    Desk, Job, OpenTool,
    calls::{Options, Retries, Target},
};

/// What history keeps of a masked run.
pub(crate) fn kept_of(run: &Run) -> Run {
    let mut kept = run.clone();
    kept.cut_for_history();
    kept
}

impl Desk {
    /// Rebuilds a run from its arguments and destination, with the tool as it is now and a new time and id.
    pub async fn send_again(&self, job: &Job, id: RunId, trigger: Trigger, retries: Retries) -> Result<Run> {
        let vault = self.vault()?;
        let stored = vault.run(id)?;
        let source = self.source(stored.toolset)?;
        let (mut tools, mut arguments) = (Vec::new(), Vec::new());
        for (index, call) in stored.run.calls.into_iter().enumerate() {
            if call.arguments.0.contains(HIDDEN) {
                return Err(message!("history-arguments-masked").into());
            }
            // By id first, since the tool may have been renamed.
            let by_id = stored.tools.get(index).and_then(|id| vault.tool(*id).ok());
            tools.push(by_id.map_or_else(|| source.tool(&call.tool), |tool| Ok(OpenTool::from(tool)))?);
            arguments.push(call.arguments);
        }
        let Run { destination, instance, .. } = stored.run;
        let target = Target { source, tools, destination, instance, unsaved: Default::default() };
        // These arguments were sent once, valid or not, so the user has made that choice.
        let options = Options { validate: false, retries, ..Options::new(trigger) };
        self.caller(job, target).await?.send(job, &arguments, options).await
    }
}
