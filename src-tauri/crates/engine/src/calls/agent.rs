//! A call that a model or an app asks for. Nobody watches it, so history gets it even when nothing is sent.

use tooldesk_core::{
    Finding, Problem, ProblemKind, Result,
    json::JsonText,
    limits, message,
    model::{Block, Call, CallResult, Destination, Mode, Permission, Run, RunId, RunState, Trigger},
    parameters::Aliases,
    platforms, replies,
};

use super::{CallTarget, Caller, Checked, Keeping, Options};
use crate::{Desk, Job, OpenTool, Source, Words, serve};

/// How much history keeps of a name that is no tool's.
const LONGEST_NAME: usize = 200;

pub(crate) struct AgentCall {
    pub desk: Desk,
    pub source: Source,
    pub destination: Destination,
    pub trigger: Trigger,
    /// As the agent wrote it.
    pub name: String,
    pub arguments: JsonText,
    /// The names under which the agent was offered the arguments.
    pub aliases: Aliases,
    /// Why `arguments` is not what the agent wrote.
    pub unreadable: Option<Problem>,
}

/// What the agent is told, and the call's place in history.
pub(crate) struct Answered {
    pub result: CallResult,
    pub run: Option<RunId>,
    pub state: RunState,
}

impl Answered {
    fn of(run: &Run, result: CallResult) -> Self {
        Self { result, run: run.id, state: run.state }
    }
}

/// A call that stopped before it was sent.
struct Stop {
    state: RunState,
    findings: Vec<Finding>,
    /// The request, if it got that far.
    preview: Option<Box<Run>>,
    /// What stopped it, unless its arguments did.
    error: Option<Box<Problem>>,
}

impl Stop {
    fn invalid(findings: Vec<Finding>) -> Self {
        Self { state: RunState::Invalid, findings, preview: None, error: None }
    }
}

impl From<Problem> for Stop {
    fn from(error: Problem) -> Self {
        let state = match error.kind {
            ProblemKind::Cancelled if error.code() == "cancelled" => RunState::Cancelled,
            ProblemKind::Cancelled => RunState::Declined,
            _ => RunState::Refused,
        };
        Self { state, findings: vec![error.clone().into()], preview: None, error: Some(Box::new(error)) }
    }
}

impl AgentCall {
    /// `origins` is asked about a secret's new origin, and `job` about all else.
    pub async fn make(&self, job: &Job, origins: &Job, tool: &OpenTool) -> Result<Answered> {
        let options = Options::new(self.trigger);
        match self.clear(job, origins, tool, options).await {
            Ok((caller, run, checked)) => {
                caller.say_where(job);
                let run = caller.make(job, run, &checked, options, Keeping::Whole).await?;
                let mut run = self.desk.withdraw_if_cancelled(job, run)?;
                if self.trigger == Trigger::Try
                    && let Some(reason) = why_unmade(&run)
                {
                    return Err(reason.clone().into());
                }
                // The model cannot tell that fields are missing, so whoever runs it is told.
                let of_fields = run.findings.iter().filter(|it| it.field.as_deref() == Some(replies::FIELD));
                of_fields.for_each(|finding| job.note(finding.message.clone()));
                let result = result_of(tool, &mut run);
                Ok(match self.deliverable(result) {
                    Some(result) => Answered::of(&run, result),
                    None => self.record_too_large(job, &caller, run),
                })
            }
            Err(mut stop) => {
                // An app takes any result for the tool's own answer. A model is to read why there is none, unless the
                // user is there to mend it and press again.
                let error = stop.error.take().filter(|_| matches!(self.trigger, Trigger::App | Trigger::Try));
                let answered = self.record(job, Some(tool), stop, None);
                error.map_or(Ok(answered), |error| Err(*error))
            }
        }
    }

    /// The result as the agent is to get it, unless it is too large for that.
    fn deliverable(&self, mut result: CallResult) -> Option<CallResult> {
        if !self.trigger.is_models() {
            return Some(result);
        }
        // An image reaches the model only as a block. Otherwise a platform's model reads one text.
        let has_image = result.blocks.iter().any(|block| matches!(block, Block::Image { .. }));
        if !serve::is_mcp(self.source.toolset()) && !has_image {
            result.blocks.clear();
        }
        serve::fits(&result.to_mcp()).then_some(result)
    }

    /// History has the run as it ended, and must have what the model read instead.
    fn record_too_large(&self, job: &Job, caller: &Caller, mut run: Run) -> Answered {
        let reason = message!("serve-result-too-large", limit = limits::SERVED_BYTES / limits::MIB);
        let result = CallResult::failure(Words::ENGLISH.say(&reason));
        job.note(reason.clone());
        run.state = RunState::Failed;
        run.findings.insert(0, reason.error());
        run.calls[0].result = Some(result.clone());
        if let Err(error) = self.source.record(&mut [(&mut run, &caller.tool_ids)]) {
            job.note(error.message);
        }
        Answered::of(&run, result)
    }

    /// Records a call that is turned away at the door. `told` is what the agent hears in place of the reason.
    pub fn refuse(&self, job: &Job, tool: Option<&OpenTool>, reason: Problem, told: &str) -> Answered {
        self.record(job, tool, reason.into(), Some(told))
    }

    /// Records a call whose arguments have been found wrong already.
    pub fn refuse_arguments(&self, job: &Job, tool: &OpenTool, problems: Vec<Finding>) -> Answered {
        self.record(job, Some(tool), Stop::invalid(problems), None)
    }

    /// Everything that comes before sending.
    async fn clear(
        &self,
        job: &Job,
        origins: &Job,
        tool: &OpenTool,
        options: Options,
    ) -> Result<(Caller, Run, Vec<Checked>), Stop> {
        if let Some(error) = &self.unreadable {
            return Err(Stop::invalid(vec![error.clone().into()]));
        }
        let target = CallTarget::new(self.source.clone(), tool.clone(), self.destination.clone());
        let mut caller = self.desk.caller(origins, target).await?;
        caller.call_secrets.hide_model_keys(&self.source, self.trigger)?;
        let begun = caller.begin(std::slice::from_ref(&self.arguments), options);
        let (run, checked) = begun.map_err(|error| Stop::invalid(vec![error.into()]))?;
        if run.state == RunState::Invalid {
            return Err(Stop::invalid(run.findings));
        }
        // Also where no approval is needed: it shows that a request can be made of these arguments.
        let preview = caller.preview(job, &run, &checked).await?;
        if caller.needs_approval() {
            let approved = caller.approve_previews(job, [&preview]).await.and_then(|()| self.still_allowed(tool));
            approved.map_err(|error| Stop { preview: Some(Box::new(preview)), ..error.into() })?;
        }
        Ok((caller, run, checked))
    }

    /// A question can stay open for long, and the tool be blocked or deleted meanwhile.
    fn still_allowed(&self, tool: &OpenTool) -> Result<()> {
        let (Some((vault, _)), Some(id)) = (self.source.in_vault(), tool.id) else { return Ok(()) };
        let now = vault.tool(id)?.entry.tool;
        if now.enabled && now.permission != Permission::Blocked {
            return Ok(());
        }
        Err(message!("agent-tool-withdrawn", tool = now.name).into())
    }

    fn record(&self, job: &Job, tool: Option<&OpenTool>, stop: Stop, told: Option<&str>) -> Answered {
        let Stop { state, findings, preview, .. } = stop;
        let mut run = Run {
            trigger: self.trigger,
            state,
            started_at: self.desk.now(),
            destination: self.destination.clone(),
            calls: vec![Call {
                id: String::new(),
                tool: String::new(),
                arguments: self.arguments.clone(),
                result: None,
            }],
            exchanges: preview.map(|preview| preview.exchanges).unwrap_or_default(),
            attempts_allowed: 1,
            findings,
            ..Run::default()
        };
        let mut name = tool.map_or(&self.name, |tool| &tool.tool().name).clone();
        // Without it nothing of the call can be shown or stored.
        let masker = match self.source.masker() {
            Ok(masker) => masker,
            Err(error) => return Answered::of(&run, CallResult::failure(Words::ENGLISH.say(&error.message))),
        };
        masker.mask_run(&mut run);
        // An explanation adds only the definition to the masked findings.
        let result = CallResult::failure(match told {
            Some(told) => masker.mask(told).into_owned(),
            None => masker.for_definitions().mask(&self.explain(tool, &run)).into_owned(),
        });
        let result = self.deliverable(result).unwrap_or_else(|| {
            let reason = message!("serve-refusal-too-large", limit = limits::SERVED_BYTES / limits::MIB);
            CallResult::failure(Words::ENGLISH.say(&reason))
        });
        run.calls[0].result = Some(result.clone());
        if tool.is_none() {
            masker.mask_in_place(&mut name);
            name.truncate(name.floor_char_boundary(LONGEST_NAME));
        }
        run.calls[0].tool = name;
        let arguments = &mut run.calls[0].arguments.0;
        if arguments.len() > limits::HISTORY_BYTES {
            arguments.truncate(arguments.floor_char_boundary(limits::HISTORY_BYTES));
            run.findings.push(message!("agent-arguments-cut", limit = limits::HISTORY_BYTES / limits::MIB).note());
        }
        let ids = Vec::from_iter(tool.and_then(|tool| tool.id));
        if let Err(error) = self.source.record(&mut [(&mut run, &ids)]) {
            job.note(message!("agent-not-recorded"));
            job.note(error.message);
        }
        Answered::of(&run, result)
    }

    /// Refused arguments come back with the schema, so that the agent can mend them.
    fn explain(&self, tool: Option<&OpenTool>, run: &Run) -> String {
        let schema = tool.filter(|_| run.state == RunState::Invalid);
        match schema.and_then(|tool| platforms::input_schema(self.source.toolset(), tool.tool()).ok()) {
            Some(schema) => {
                let (violations, schema) = (errors(run, &self.aliases), self.aliases.in_schema(schema));
                Words::ENGLISH.say(&message!("serve-invalid", violations = violations, schema = schema))
            }
            None if run.state == RunState::Declined => Words::ENGLISH.say(&message!("agent-declined")),
            None => Vec::from_iter(run.findings.iter().map(|finding| Words::ENGLISH.say(&finding.message))).join("\n"),
        }
    }
}

/// Why the call has not been made, if the user can mend that: it got no token, or they did not sign in to an MCP server.
fn why_unmade(run: &Run) -> Option<&Finding> {
    let is_reason = |it: &Finding| run.state == RunState::Refused || it.message.code == "oauth-sign-in-needed";
    run.findings.iter().find(|it| it.is_error() && is_reason(it))
}

fn errors(run: &Run, aliases: &Aliases) -> String {
    let say = |finding: &Finding| match finding.pointer.as_deref() {
        None | Some("") => format!("- {}", Words::ENGLISH.say(&finding.message)),
        Some(pointer) => format!("- {}: {}", aliases.in_pointer(pointer), Words::ENGLISH.say(&finding.message)),
    };
    run.findings.iter().filter(|finding| finding.is_error()).map(say).collect::<Vec<_>>().join("\n")
}

/// Takes the result out of a sent run's one call.
fn result_of(tool: &OpenTool, run: &mut Run) -> CallResult {
    let unanswered = match run.state {
        RunState::Cancelled => CallResult::failure(Words::ENGLISH.say(&message!("cancelled"))),
        // The agent goes on while the delivery may yet succeed.
        state if state != RunState::Failed && tool.tool().execution.mode == Mode::Background => {
            CallResult { ok: true, ..CallResult::default() }
        }
        _ => {
            let status = run.status().map(|status| format!("HTTP {status}\n")).unwrap_or_default();
            CallResult::failure((status + &errors(run, &Aliases::default())).trim_end())
        }
    };
    let result = run.calls.last_mut().and_then(|call| call.result.take());
    result.filter(|result| result.model_text.is_some() || !result.blocks.is_empty()).unwrap_or(unanswered)
}
