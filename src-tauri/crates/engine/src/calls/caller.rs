//! From a tool and its arguments to a masked run.

use std::sync::OnceLock;

use serde_json::{Map, Value};
use tooldesk_core::{
    Finding, Result,
    call::{CallInput, CallState},
    json::JsonText,
    message,
    model::{Call, Destination, Instance, Mode, Outcome, Permission, Run, RunId, RunState, ToolId, Trigger},
    parameters::ArgumentCheck,
    platforms::{self, ToolField, Transport},
    variables::{Expanded, ExpansionNotes},
    wire::{
        Masker, Secrets,
        address::{self, Reach},
    },
};

use super::{Approval, Attempts, CallSecrets, SecretLookup};
use crate::{
    Desk, Job, OpenTool, Source,
    sender::{Sender, exchange_of},
};

/// What to call, and where.
#[derive(Clone)]
pub struct CallTarget {
    pub source: Source,
    /// One for each call. Several make a batch.
    pub tools: Vec<OpenTool>,
    pub destination: Destination,
    /// An instance's `uid`. Without it, a configurable tool's first instance is used.
    pub instance: Option<String>,
    /// Secrets typed into the form and not saved yet.
    pub unsaved: Secrets,
}

impl CallTarget {
    pub fn new(source: Source, tool: OpenTool, destination: Destination) -> Self {
        Self { source, tools: vec![tool], destination, instance: None, unsaved: Secrets::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub trigger: Trigger,
    pub validate: bool,
    pub dry_run: bool,
    pub retries: Retries,
}

impl Options {
    pub fn new(trigger: Trigger) -> Self {
        Self { trigger, validate: true, dry_run: false, retries: Retries::AsAgent }
    }
}

/// What to do about a queued mode's further attempts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retries {
    /// Make one attempt, and queue nothing.
    None,
    /// Return after the first attempt, and leave the rest to the queue.
    Queue,
    /// Wait where the agent would: for a result, but not for a background operation.
    AsAgent,
    /// Play the whole window in seconds.
    FastForward,
}

impl Retries {
    /// Cases and probes make one attempt, unless a retry window is fast-forwarded.
    pub(crate) fn for_test(fast_forward: bool) -> Self {
        if fast_forward { Self::FastForward } else { Self::None }
    }
}

/// What history gets of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Nothing,
    /// That it is being sent. The caller records its end.
    Start,
    /// That too, then its end. Only such a call can wait in the queue, and only its run comes back masked.
    Whole,
}

/// A run that is not masked yet. It is for verdicts, and is never shown or stored.
pub struct RawRun(pub Run);

impl RawRun {
    pub fn masked(mut self, masker: &Masker) -> Run {
        masker.mask_run(&mut self.0);
        self.0
    }
}

/// One call's arguments, and what the schema and the platform make of them.
pub struct Checked {
    pub arguments: Map<String, Value>,
    pub violations: Vec<Finding>,
}

/// A target with its variables, URL and secrets settled, which can make any number of calls.
pub(crate) struct Caller {
    pub desk: Desk,
    pub source: Source,
    pub tools: Vec<OpenTool>,
    pub destination: Destination,
    pub url: String,
    pub instance: Option<Instance>,
    /// The ids that history files its runs under, one for each tool.
    pub tool_ids: Vec<ToolId>,
    pub call_secrets: CallSecrets,
    /// What an MCP call goes with, where that is not what opens its session. Only the checkup sets it.
    pub(crate) after_handshake: Option<Box<CallSecrets>>,
    pub sender: Sender,
    /// Says that the platform itself could not reach the URL.
    local_note: Option<Finding>,
    /// The names that its definitions have.
    names: ExpansionNotes,
    checks: Vec<OnceLock<Result<ArgumentCheck>>>,
    /// The queue reads secrets from the vault, so it cannot send what depends on an unsaved one.
    has_unsaved_secrets: bool,
}

impl Desk {
    /// One press of Send, with the arguments of each of the target's tools.
    pub async fn call(&self, job: &Job, target: CallTarget, arguments: &[JsonText], options: Options) -> Result<Run> {
        self.caller(job, target).await?.send(job, arguments, options).await
    }

    /// Refuses blocked tools, finds the secrets, and asks about a new origin. It does not ask for approval.
    pub(crate) async fn caller(&self, job: &Job, target: CallTarget) -> Result<Caller> {
        let secret_options = target.secret_options();
        let Expanded { value: CallTarget { source, tools, destination, instance, unsaved }, notes } = target.ready()?;
        let profile = source.toolset().platform.profile();
        let (first, others) = tools.split_first().ok_or(message!("call-nothing"))?;
        others.iter().try_for_each(|other| source.toolset().check_batch(first.tool(), other.tool()))?;
        if let Some(blocked) = tools.iter().find(|open| open.tool().permission == Permission::Blocked) {
            return Err(message!("call-blocked", tool = blocked.tool().name).into());
        }
        tools.iter().try_for_each(|open| source.toolset().check_call(open.tool()))?;
        let destination = source.current(destination)?;
        let url = source.url(Some(first.tool()), &destination)?;
        if url.starts_with('/') && profile.has(ToolField::HttpBinding) {
            return Err(message!("http-base-url-missing").into());
        }
        let parsed = (!source.toolset().has_program()).then(|| address::parse_url(&url)).transpose()?;
        let is_out_of_reach = |url: &_| !matches!(Reach::of_url(url), Reach::Public | Reach::Refused);
        // An environment is where a local address belongs.
        let is_live_url = profile.hosted && matches!(destination, Destination::Own);
        let local_note = parsed.filter(|url| is_live_url && is_out_of_reach(url)).map(|parsed| {
            message!("call-local", host = parsed.host_str().unwrap_or_default(), platform = profile.label).note()
        });
        let configurable = profile.has(ToolField::Instances) && first.tool().configurable;
        let mut instances = first.tool().instances.iter().filter(|_| configurable);
        let instance = match instance {
            None => instances.next().cloned(),
            Some(uid) => {
                Some(instances.find(|known| known.uid == uid).ok_or(message!("instance-gone", id = uid))?.clone())
            }
        };
        let lookup = SecretLookup::new(&source, Some(first), &destination)?.with_unsaved(&unsaved);
        let call_secrets = lookup.with_oauth(self, &url, lookup.for_call(job, &url, instance.as_ref()).await?)?;
        secret_options.iter().for_each(|secret| call_secrets.masker.learn_variable(secret));
        let tool_ids = match source.in_vault() {
            Some((vault, id)) => {
                tools.iter().map(|tool| tool.id.map_or_else(|| vault.new_tool_id(id), Ok)).collect::<Result<_>>()?
            }
            None => Vec::new(),
        };
        Ok(Caller {
            tool_ids,
            desk: self.clone(),
            sender: self.sender(&source)?,
            checks: tools.iter().map(|_| OnceLock::new()).collect(),
            has_unsaved_secrets: !unsaved.is_empty(),
            after_handshake: None,
            local_note,
            names: notes,
            source,
            tools,
            destination,
            url,
            instance,
            call_secrets,
        })
    }
}

impl Caller {
    pub(crate) fn needs_approval(&self) -> bool {
        self.guarded().next().is_some()
    }

    pub(super) fn guarded(&self) -> impl Iterator<Item = &str> {
        let tools = self.tools.iter().map(OpenTool::tool);
        tools.filter(|tool| tool.permission == Permission::NeedsApproval).map(|tool| tool.name.as_str())
    }

    /// The masked request that `make` would send, but for its time and id.
    pub(super) async fn preview(&self, job: &Job, run: &Run, checked: &[Checked]) -> Result<Run> {
        let options = Options { dry_run: true, ..Options::new(run.trigger) };
        let raw = Box::pin(self.make(job, run.clone(), checked, options, Keeping::Nothing)).await?;
        Ok(RawRun(raw).masked(&self.call_secrets.masker))
    }

    pub(super) async fn approve_previews(&self, job: &Job, previews: impl IntoIterator<Item = &Run>) -> Result<()> {
        self.call_secrets.oauth.iter().try_for_each(|client| client.check_signed_in())?;
        Approval::of(self.guarded(), previews, self.source.toolset(), self.tools[0].tool()).ask(job).await
    }

    /// Asks for the consent to the toolset's program, if it has one that lacks it.
    pub(crate) async fn agree_to_program(&self, job: &Job) -> Result<()> {
        let Some(program) = &self.call_secrets.program else { return Ok(()) };
        Box::pin(program.agree(&self.desk, job)).await
    }

    pub(super) fn say_where(&self, job: &Job) {
        job.note(message!("call-sending", url = self.call_secrets.masker.for_definitions().mask(&self.url)));
    }

    /// Reads the arguments of the tool at `index`, and validates them against the schema that the model gets.
    pub fn check(&self, index: usize, arguments: &JsonText, options: Options) -> Result<Checked> {
        let (toolset, tool) = (self.source.toolset(), self.tools[index].tool());
        let value = Value::Object(arguments.parse_object().map_err(|error| error.in_field("arguments"))?);
        let mut violations = Vec::new();
        if options.validate {
            let compile =
                || ArgumentCheck::new(platforms::input_schema(toolset, tool)?, toolset.withheld_arguments(tool));
            violations = match self.checks[index].get_or_init(compile) {
                Ok(check) => check.violations(&value, options.trigger.is_models()),
                Err(error) => vec![message!("call-schema-broken").error(), error.clone().into()],
            };
        }
        let Value::Object(arguments) = value else { unreachable!("it was made as an object") };
        Ok(Checked { arguments, violations: violations.into_iter().map(|found| found.for_tool(&tool.name)).collect() })
    }

    pub fn with_input<T>(&self, arguments: &[&Map<String, Value>], with: impl FnOnce(&CallInput) -> T) -> T {
        let calls: Vec<_> = self.tools.iter().map(OpenTool::tool).zip(arguments.iter().copied()).collect();
        with(&CallInput {
            toolset: self.source.toolset(),
            url: &self.url,
            calls: &calls,
            instance: self.instance.as_ref(),
        })
    }

    /// Asks for approval, says where it sends, makes the call and records it.
    pub async fn send(&self, job: &Job, arguments: &[JsonText], options: Options) -> Result<Run> {
        let (mut run, checked) = self.begin(arguments, options)?;
        if run.state == RunState::Running {
            if !options.dry_run {
                if self.needs_approval() {
                    self.approve_previews(job, [&self.preview(job, &run, &checked).await?]).await?;
                }
                self.agree_to_program(job).await?;
                self.say_where(job);
            }
            run = self.make(job, run, &checked, options, Keeping::Whole).await?;
        }
        Ok(run)
    }

    /// Makes the call in this process, without asking for approval or queueing.
    pub async fn call(&self, job: &Job, arguments: &[JsonText], options: Options, keeping: Keeping) -> Result<RawRun> {
        let (run, checked) = self.begin(arguments, options)?;
        let is_valid = run.state == RunState::Running;
        Ok(RawRun(if is_valid { self.make(job, run, &checked, options, keeping).await? } else { run }))
    }

    /// Puts a run into history as it is about to be sent, and gives its id there.
    pub(crate) fn record_sending(&self, run: &Run, keeping: Keeping) -> Option<RunId> {
        let (vault, id) = self.source.in_vault()?;
        let mut kept = (keeping != Keeping::Nothing).then(|| Run { state: RunState::Unknown, ..run.clone() })?;
        self.call_secrets.masker.mask_run(&mut kept);
        kept.cut_for_history();
        // A history that cannot take it stops no call. The record of the call's end reports that.
        vault.record_sending(id, &self.tool_ids, &kept).ok().or(run.id)
    }

    fn record_end(&self, mut run: Run, keeping: Keeping) -> Run {
        // The call was made, so its result is shown even if history cannot take it.
        if keeping == Keeping::Whole
            && run.state != RunState::NotSent
            && let Err(error) = self.source.record(&mut [(&mut run, &self.tool_ids)])
        {
            run.id = None;
            run.findings.extend([message!("call-not-recorded").warning(), error.message.warning()]);
        }
        run
    }

    /// A run with no calls yet.
    pub fn new_run(&self, trigger: Trigger) -> Run {
        let given = self.source.given();
        Run {
            trigger,
            started_at: self.desk.now(),
            destination: self.destination.clone(),
            instance: self.instance.as_ref().map(|instance| instance.id.clone()),
            instance_uid: self.instance.as_ref().map(|instance| instance.uid.clone()),
            secret: self.call_secrets.used.clone(),
            variables: given.options.clone().into_iter().collect(),
            captured: given.captured_for(&self.names),
            attempts_allowed: 1,
            ..Run::default()
        }
    }

    pub(super) fn begin(&self, arguments: &[JsonText], options: Options) -> Result<(Run, Vec<Checked>)> {
        let toolset = self.source.toolset();
        let mut run = self.new_run(options.trigger);
        let mut checked = Vec::new();
        for (index, (open, text)) in self.tools.iter().zip(arguments).enumerate() {
            let mut one = self.check(index, text, options)?;
            run.findings.append(&mut one.violations);
            let arguments = toolset.kept_arguments(open.tool(), &one.arguments);
            run.calls.push(Call { id: String::new(), tool: open.tool().name.clone(), arguments, result: None });
            run.apps.extend(toolset.app_uri(open.tool()).map(|uri| (index.to_string(), uri.to_owned())));
            checked.push(one);
        }
        if !run.findings.is_empty() {
            run.state = RunState::Invalid;
            self.call_secrets.masker.mask_run(&mut run);
            return Ok((run, checked));
        }
        for (tool, one) in self.tools.iter().map(OpenTool::tool).zip(&checked) {
            if !tool.enabled {
                run.findings.push(message!("call-disabled", tool = tool.name).note());
            }
            run.findings.extend(toolset.idle_in_call(tool));
            run.findings.extend(toolset.rules().check_arguments(tool, &one.arguments));
        }
        if matches!(options.trigger, Trigger::Window | Trigger::Terminal) {
            run.findings
                .extend(arguments.iter().flat_map(|text| self.source.scope_anywhere().names_sent_as_text(text)));
        }
        run.findings.extend(self.names.warnings(self.source.written(), &Default::default()));
        run.findings.extend(self.local_note.iter().chain(&self.call_secrets.findings).cloned());
        Ok((run, checked))
    }

    pub(super) async fn make(
        &self,
        job: &Job,
        mut run: Run,
        checked: &[Checked],
        options: Options,
        keeping: Keeping,
    ) -> Result<Run> {
        let whole = checked.iter().map(|one| self.with_picked_files(&one.arguments, run.trigger));
        let whole = whole.collect::<Result<Vec<_>>>().map_err(|error| error.in_field("arguments"))?;
        if let Transport::Mcp = self.source.toolset().rules().transport() {
            if !options.dry_run {
                self.agree_to_program(job).await?;
            }
            // Boxed, or each plain call would carry and copy these futures' tens of kilobytes.
            Box::pin(crate::mcp::call(self, job, &checked[0].arguments, &mut run, options.dry_run, keeping)).await?;
            if keeping == Keeping::Whole {
                self.call_secrets.masker.mask_run(&mut run);
            }
            return Ok(self.record_end(run, keeping));
        }
        let stamp = self.desk.stamp();
        let arguments: Vec<_> = whole.iter().map(AsRef::as_ref).collect();
        let state = self.with_input(&arguments, |input| CallState::new(input, &stamp))?;
        let mut attempts = Attempts::new(state, run, options.retries);
        attempts.leaves_raw = keeping != Keeping::Whole;
        attempts.written_at = Some(stamp.now);
        // A request that cannot be prepared is bad input, and must not reach the queue or history.
        if options.dry_run || attempts.state.plan.mode != Mode::Instant {
            let prepared = attempts.state.plan.outgoing.prepare(&self.call_secrets.secrets_with(None), stamp.now)?;
            if options.dry_run {
                let mut exchange = exchange_of(&prepared, stamp.millis());
                exchange.outcome = Outcome::NotSent;
                attempts.run.exchanges.push(exchange);
                return Ok(attempts.finish(RunState::NotSent, &self.call_secrets));
            }
        }

        let can_queue = keeping == Keeping::Whole && options.retries != Retries::None && !self.has_unsaved_secrets;
        if let Some(id) = self.source.id()
            && self.tools[0].id.is_some()
            && can_queue
            && attempts.state.plan.mode != Mode::Instant
        {
            return Box::pin(self.desk.enqueue(job, id, &self.tool_ids, attempts, &self.call_secrets, options.retries))
                .await;
        }
        Ok(self.record_end(attempts.make_all(self, job, options.retries, keeping).await?, keeping))
    }
}
